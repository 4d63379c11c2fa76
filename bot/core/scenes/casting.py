"""Who is in a scene. Everyone who is in no other is in the main one."""

from collections.abc import Sequence

from bot.rules import access, scenes, secrecy
from bot.rules.cards import BOARD, SCENES, Button, Option
from bot.rules.entry import Entry
from bot.rules.errors import RuleError
from bot.rules.table import MAIN, Act, AnyCharacter, AnyTable
from bot.rules.text import listed

STEP_IN = Button("Step in", "scene.step", ("in",), "main")
STEP_OUT = Button("Step out", "scene.step", ("out",))


def cast(table: AnyTable, act: Act, who: str | Sequence[int], remove: bool = False) -> Entry:
    key = table.selected
    scene = scenes.here(table)
    if scene is None and act.private:
        raise RuleError("This private place has no scene yet. Use /scene start, with its cast.")
    if scene is None and remove:
        raise RuleError("To leave the main scene, use /scene cast in another.", SCENES)
    everyone = [c for c in scenes.cast(table) if c.owner and not c.retired] if remove else None
    named = access.find_all(table, act, who, players(table) if everyone is None else everyone)
    for character in named:
        access.managed(table, act, character.id)
    if not named:
        raise RuleError("That names nobody. Give characters, with commas between them.")
    moving = [each for each in named if (each.scene == key) == remove]
    if not moving:
        state = "Not in this scene" if remove else "In this scene already"
        raise RuleError(f"{state}: {listed(each.name for each in named)}.", SCENES)
    for character in moving:
        scenes.send(table, character, MAIN if remove else key)
    entry = Entry(headline=scene.name if scene else "The main scene")
    entry.audience = "table" if secrecy.in_the_open(moving) else "gm"
    tell(entry, moving, "Leaving: {}" if remove else "Joining: {}")
    if table.encounter and not remove:
        for character in secrecy.in_the_open(moving)[:2]:
            add = Button(f"Seat {character.name}", "encounter.add", (character.id,), spare=True)
            entry.buttons.append(add)
    return entry


def step(table: AnyTable, act: Act, way: str) -> Entry:
    return cast(table, act, [access.acting(table, act).id], way == "out")


def from_menu(table: AnyTable, act: Act, key: str) -> Entry:
    return cast(table, act, [int(each) for each in act.fields[key]], key == "out")


def with_directions(table: AnyTable, act: Act, refusal: RuleError) -> RuleError:
    """A refusal that points to the board may only mean that they are in the wrong place."""
    character = access.active(table, act.user) if BOARD in refusal.buttons else None
    if character is None or not character.owner or character.scene == table.selected:
        return refusal
    return RuleError(f"{refusal} {character.name} is in another scene: did you mean that?", SCENES)


def players(table: AnyTable) -> list[AnyCharacter]:
    """Each player's active character."""
    return [c for c in table.characters if c.owner and access.active(table, c.owner) is c]


def names(table: AnyTable, act: Act) -> list[str]:
    everyone = [access.EVERYONE] if access.is_gm(table, act) else []
    return [*access.managed_names(table, act), *everyone]


def tell(entry: Entry, characters: Sequence[AnyCharacter], line: str) -> None:
    entry.about += [each.id for each in characters]
    seen = secrecy.in_the_open(characters)
    # The hidden are on a line of their own, which only GMs will get.
    for group in (seen, [each for each in characters if each not in seen]):
        if group:
            entry.lines.append(line.format(listed(group)))


def options(
    table: AnyTable, characters: Sequence[AnyCharacter], chosen: Sequence[str] = ()
) -> list[Option]:
    """Players' characters first, since a menu may not hold them all."""
    return [
        Option(
            str(each.id),
            each.name,
            "In an encounter" if scenes.is_fighting(table, each) else "",
            str(each.id) in chosen,
        )
        for each in sorted(characters, key=lambda each: each.owner is None)
    ]
