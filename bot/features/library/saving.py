"""Taking something from a table, for a library."""

from bot.core import pages
from bot.core.pages import Page, Shelf
from bot.core.storage import character_files
from bot.features.library.entries import Rules, Saved, SetUp, Voice
from bot.features.posts.state import Voices
from bot.rules import access, groups
from bot.rules.cards import Arg, Option, tag
from bot.rules.errors import RuleError
from bot.rules.game import game_of
from bot.rules.names import untag
from bot.rules.registry import features
from bot.rules.table import Act, AnyTable, Viewer


def needed(table: AnyTable, act: Act, shelf: Shelf, kind: str, which: Arg) -> list[Page]:
    return [pages.find(table, act, shelf, "oracle", which)] if kind == "oracle" else []


def saved_from(table: AnyTable, act: Viewer, shelf: Shelf, kind: str, which: Arg) -> Saved:
    if kind == "oracle":
        page = pages.find(table, act, shelf, "oracle", which)
        pages.require_author(table, act, page, "save")
        return Saved(kind, "", page.title, shelf.bodies[page.id])
    access.require_gm(table, act, "save that to a library")
    if kind == "opponent":
        return _opponent(table, act, which)
    if kind == "voice":
        voices = Voices.of(table).portraits
        name = untag(str(which), voices, "voice")
        return Saved(kind, "", name, Voice(portrait=voices[name]).model_dump_json())
    if kind == "setup":
        return _set_up(table)
    rules = game_of(table).rules_text(table)
    if rules is None:
        raise RuleError("This table has no ruleset to save.")
    return Saved("ruleset", "", rules[0], Rules(text=rules[1]).model_dump_json())


def on_offer(table: AnyTable, act: Viewer) -> list[list[Option]]:
    """For two menus. Each value is a kind, and which one of that kind."""
    if not access.is_gm(table, act):
        return []
    whole = [Option("setup 0", "This table's set-up", "Its settings, rules, macros and coins")]
    if rules := game_of(table).rules_text(table):
        whole.append(Option("ruleset 0", rules[0], "Ruleset"))
    whole += [Option(f"voice {tag(n)}", n, "Voice") for n in reversed(Voices.of(table).portraits)]
    own = [c for c in reversed(access.visible(table, act)) if c.owner is None and not c.group]
    return [[Option(f"opponent {each.id}", each.name, "Opponent") for each in own], whole]


def _opponent(table: AnyTable, act: Viewer, who: Arg) -> Saved:
    """Unhurt, and with nothing spent."""
    character = access.find(table, act, who, retired=True)
    if character.owner is not None:
        raise RuleError(f"{character.name} is a player's. A library keeps your own characters.")
    game = game_of(table)
    fresh = character.model_copy(deep=True)
    fresh.name = groups.stem(character)
    game.start_fresh(table, fresh)
    for track in game.tracks(table, fresh):
        track.store(0)
    return Saved(
        "opponent", table.game, fresh.name, character_files.file_of(table, fresh).model_dump_json()
    )


def _set_up(table: AnyTable) -> Saved:
    of_features = {each.key: each.set_up(table) for each in features()}
    body = SetUp(
        settings=table.settings.model_dump(mode="json"),
        of_the_game=game_of(table).set_up(table),
        of_features={key: each for key, each in of_features.items() if each},
    )
    return Saved("setup", table.game, table.title, body.model_dump_json())
