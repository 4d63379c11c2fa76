"""The steps that turn a stored table of one format into the next. They work on plain JSON."""

from typing import Any

from bot.rules.game import games, with_settings
from bot.rules.table import MAIN

Document = dict[str, Any]


def second_format(old: Document) -> Document:
    """An older table gains none of the new defaults, and no turn starts or ends again."""
    for seat in (old.get("encounter") or {}).get("seats", []):
        seat["event"] = (
            "ended" if seat.get("acted") else "started" if seat.get("claimed") else "none"
        )
    return with_settings(reaction_deadline=0, pictures="off", formatting="off", away_after=0)(old)


def third_format(old: Document) -> Document:
    """The main scene's play joins the other scenes', and what users wrote gains its origin."""
    per_scene = games()[old["game"]].play.model_fields
    main = {name: old.pop(name) for name in per_scene if name in old}
    old["stowed"] = {str(MAIN): main, **old.get("stowed", {})}
    for character in old.get("characters", []):
        character["conditions"] = _conditions(character.get("conditions", []))
    for play in old["stowed"].values():
        play["scene_conditions"] = _conditions(play.get("scene_conditions", []))
    for clock in old.get("story_clocks", []):
        keeper = clock.pop("keeper")
        clock["origin"] = {
            "author": keeper,
            "private_to": clock.pop("private_to", None),
            "secret": clock.pop("secret", False),
            "own": keeper not in old["gms"],
        }
    return old


def _conditions(held: list[Document]) -> list[Document]:
    for condition in held:
        condition["origin"] = {"secret": condition.pop("secret", False)}
    return held
