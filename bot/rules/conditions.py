"""Named conditions running out. They have no effect of their own: people apply them."""

from bot.rules import scenes
from bot.rules.blocks import Remark
from bot.rules.entry import Entry
from bot.rules.table import AnyCharacter, AnyTable, Condition
from bot.rules.text import bracketed, counted, joined

CONDITION_LIMIT = 20


def describe(condition: Condition, round_word: str) -> str:
    left = {
        "turns": counted(condition.left, "turn"),
        "rounds": counted(condition.left, round_word),
        "scene": "this scene",
    }.get(condition.lasts, "")
    return bracketed(condition.name, joined(left, condition.origin.mark, by=", "))


def in_the_open(held: list[Condition]) -> list[Condition]:
    return [each for each in held if not each.origin.secret]


def turn_ended(character: AnyCharacter, told: Entry, entry: Entry) -> None:
    """`told` gets what the table may know. Each counts once a round, however the order changes."""
    for condition in [each for each in character.conditions if each.lasts == "turns"]:
        if not condition.counted:
            condition.counted = True
            _count(
                character.conditions,
                condition,
                character,
                entry if condition.origin.mark else told,
            )


def round_ended(table: AnyTable, entry: Entry) -> None:
    """For whoever had no turn in it, a round counts as one."""
    for character, held in _held(table):
        for condition in [each for each in held if each.lasts in ("turns", "rounds")]:
            if not condition.counted:
                _count(held, condition, character, entry)
            condition.counted = False


def scene_ended(table: AnyTable, entry: Entry) -> None:
    for character, held in _held(table):
        for condition in [each for each in held if each.lasts != "until removed"]:
            _end(held, condition, character, entry)


def _held(table: AnyTable) -> list[tuple[AnyCharacter | None, list[Condition]]]:
    return [(None, table.scene_conditions), *((c, c.conditions) for c in scenes.cast(table))]


def _count(
    held: list[Condition], condition: Condition, character: AnyCharacter | None, entry: Entry
) -> None:
    condition.left = max(0, condition.left - 1)
    if not condition.left:
        _end(held, condition, character, entry)


def _end(
    held: list[Condition], condition: Condition, character: AnyCharacter | None, entry: Entry
) -> None:
    held.remove(condition)
    text = f"{condition} ends"
    origin = condition.origin
    if character is None:
        entry.note(f"{text}.", secret=origin.secret)
    elif not character.retired:
        remark = Remark(subject=str(character), text=text)
        elsewhere = origin.private_to not in (None, character.scene)
        entry.note(remark, secret=origin.secret or elsewhere)
