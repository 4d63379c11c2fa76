"""Finding player characters, their powers, and who is in the scene with them."""

from bot.games.subsume.sheet import Person
from bot.games.subsume.state import SubsumeTable
from bot.rules import access, turns
from bot.rules.access import Who
from bot.rules.errors import RuleError
from bot.rules.names import pick
from bot.rules.table import Act


def played(character: Person) -> Person:
    if character.owner is None:
        raise RuleError(
            f"{character.name} is the Storyteller's, and acts only through /subsume stance."
        )
    return character


def in_scene(character: Person) -> Person:
    if played(character).sheet.is_out:
        raise RuleError(
            f"{character.name} has been removed from the scene, and returns when healed to 4."
        )
    return character


def actor(table: SubsumeTable, act: Act, who: Who | None) -> Person:
    """The user's own character, able to act."""
    return in_scene(access.acting(table, act, who))


def can_act(character: Person) -> bool:
    return character.owner is not None and not character.retired and not character.sheet.is_out


def allies(table: SubsumeTable, roller: Person) -> list[Person]:
    """Those present for a check: on their feet, and in the encounter just when its roller is."""
    # By their seats, since a character is still there while their player is away.
    is_seated = turns.seat_of(table, roller) is not None
    return [
        each
        for each in table.characters
        if can_act(each) and each is not roller and each.scene == roller.scene
        if (turns.seat_of(table, each) is not None) == is_seated
    ]


def slot_of(character: Person, power: str) -> int:
    return pick(power, character.sheet.slots, f"power of {character.name}'s")


def power_names(table: SubsumeTable, act: Act) -> list[str]:
    return list(access.asked_about(table, act).sheet.slots)


def player_names(table: SubsumeTable, act: Act) -> list[str]:
    named = access.by_name(access.visible(table, act))
    return [name for name, character in named.items() if character.owner is not None]


def call_names(table: SubsumeTable, act: Act) -> list[str]:
    return [*player_names(table, act), access.EVERYONE]
