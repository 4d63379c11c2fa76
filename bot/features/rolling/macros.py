"""Saved rolls. They belong to a user, not to a table."""

from collections.abc import Mapping

from bot.dice import limits
from bot.dice.tree import DiceError
from bot.rules.cards import Block, Button, Card, bold
from bot.rules.errors import RuleError
from bot.rules.names import exact, fold, ranked
from bot.rules.rolls import expression_of, with_stats
from bot.rules.text import listed, named, quoted, tidy

LIMIT = 100


def is_roll(text: str) -> bool:
    try:
        limits.read(text)
    except DiceError:
        return False
    return True


def check(saved: Mapping[str, str], name: str, dice: str) -> tuple[str, str, str | None]:
    """The name and roll to save, and the name of the macro that they replace."""
    name, dice = named(name), tidy(dice)
    if not name[0].isalpha() or is_roll(name) or ";" in name:
        raise RuleError("A macro's name starts with a letter, has no ; and isn't itself a roll.")
    expression_of(with_stats(dice, lambda _name: 2))
    replaced = exact(name, saved)
    if replaced is None and len(saved) >= LIMIT:
        raise RuleError(f"You can keep up to {LIMIT} macros. Use /macro delete on one.")
    return name, dice, replaced


def expand(saved: Mapping[str, str], typed: str) -> str:
    """Replace a macro's name, at the start of the text or after a semicolon, with its roll."""
    by_form = {fold(name): dice for name, dice in saved.items()}
    rolls, hash_sign, note = typed.partition(" # ") if not exact(typed, saved) else (typed, "", "")
    text = ";".join(_expand_one(by_form, part) for part in rolls.split(";")) + hash_sign + note
    if text == typed and typed[:1].isalpha() and (near := ranked(typed, saved)):
        raise RuleError(f"{quoted(typed)} isn't a roll. Did you mean {listed(near[:3], 'or')}?")
    return text


def list_card(saved: Mapping[str, str]) -> Card:
    lines: list[Block] = [[bold(name), f" {dice}"] for name, dice in saved.items()]
    return Card(
        "Your macros",
        lines or ["None yet. Keep one with /macro save."],
        again=Button("", "macro.list"),
    )


def _expand_one(by_form: dict[str, str], part: str) -> str:
    for end in range(min(len(part), 130), 0, -1):
        rest = part[end:]
        if (
            not rest[:1].isalnum()
            and part[end - 1] != " "
            and (dice := by_form.get(fold(part[:end])))
        ):
            if rest.strip() and "#" in dice.lstrip("0123456789").removeprefix("#"):
                raise RuleError("That macro ends in a # note, so nothing can follow it.")
            return dice + rest
    return part
