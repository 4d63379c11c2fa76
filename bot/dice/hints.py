"""What to tell someone whose habits come from another roller.

The dialects are those of Avrae, Dice Maiden, Foundry, Roll20 and Rollem.
"""

import re

from bot.dice.tree import Dice, Explode, Expression, Keep, Part

LABEL = "I can't read that. For a label, put a space before it."

_RECIPES = "/help recipes shows how to roll common games."
_GAMES = "alien|bnw|conan|cod|cpd|cpr|dh|dheart|ess|ex|fitd|gbs?|hs[hkn]|lf|mm|ol|sil|sr|sw|tdh"
_GAMES += "|vtm|wfrp|wit|wng|wod|ww|yz|dndstats"
_SHORTHAND = re.compile(rf"[0-9]*(?:{_GAMES})(?:[0-9]\w*)?\b")
_GAME_AS_LABEL = re.compile(r"(?:alien|cp[dr]|fitd|gbs?|hs[hkn]|wit|wng|dh)$")

_FOREIGN = {
    r"km[0-9]": "To keep the middle dice, drop both ends: 3d20dl1dh1.",
    r"ms[<>=0-9]": "For a margin of success, subtract the target: 3d6-10.",
    r"sf[<>=0-9]|b[0-9]": "To take one off for each failure, write 6d10>=8f1.",
    r"ds[0-9]|i[0-9]": f"Dice here can't count double or implode. {_RECIPES}",
    r"c[0-9]": "Dice aren't highlighted by range. To count them, write 4d6>=5.",
}
FOREIGN = re.compile(rf" *(?:{'|'.join(_FOREIGN)})")

_AFTER_A_TERM = {
    **_FOREIGN,
    r"[)}\]]": "That bracket closes nothing. Take it out, or add its partner.",
    r",": "Put ; between rolls, and no comma in a number.",
    r"[({]": "To multiply, put * before the bracket. For a label, put a space.",
    r"\^|\*": "There are no powers. Multiply instead.",
    r"\.": "Dice and their modifiers take whole numbers.",
    r"x *[0-9]": "To multiply, write *. To repeat, put the count first: 3#1d20.",
    r"@": "Put + before a stat, or for that many dice, write (@name)d6.",
    r"[<>=≤≥]": "A roll has one target: 1d20+4 >= 15.",
    r"(?:even|odd|mt?)\b": "Dice can be counted by a comparison only: 4d6>=5.",
    r"!|(?:k[hl]?|d[hl]|p[hl]|r[or]?|xo?|mi|ma|t|f|cs)(?![a-z])": (
        "That modifier goes straight after its dice: 4d6kh3+2."
    ),
    r"[a-z]{1,3}[0-9]": "I don't know that modifier. /help dice lists them.",
}


def no_operand(rest: str) -> str:
    """Why `rest` isn't the start of a roll."""
    if _SHORTHAND.match(rest):
        return f"That is another bot's shorthand for a game. {_RECIPES}"
    if rest.startswith("*"):
        return _AFTER_A_TERM[r"\^|\*"]
    if re.match(r"dc\b", rest):
        return "For a coin, roll d2."
    return "I expected dice or a number there, as in 1d20+5."


def after_a_number(rest: str) -> str | None:
    """For the letters in `4cod` or `5k3`."""
    if re.match(r"k[0-9]", rest):
        return "That is dice to some, and roll and keep to others. Write 5d3, or 5d10!!k3."
    if _SHORTHAND.match(rest) or re.match(r"dc\b", rest):
        return no_operand(rest)
    return "Dice are a whole number, d, and the sides: 3d6." if rest.startswith("d") else None


def after_a_term(rest: str) -> str:
    """Why `rest` can't follow dice or a number."""
    return next((hint for start, hint in _AFTER_A_TERM.items() if re.match(start, rest)), LABEL)


def in_words(label: str) -> str | None:
    """For a label that is meant to change the roll."""
    if match := re.match(r" *(keep|drop) +(?:the +)?(?:[0-9]+ +)?(high|low)(?:est)?\b", label):
        return (
            f"As a label that would change nothing. Write it as in 4d6{match[1][0]}{match[2][0]}1."
        )
    return None


def other_readings(expression: Expression) -> list[str]:
    """Where rollers differ: how it was read here, and how to spell the other reading."""
    found = [hint for part in expression.parts for hint in _of_part(part)]
    for pool in expression.pools:
        if isinstance(pool, Dice):
            found += _of_dice(pool)
    return found


def _of_part(part: Part) -> list[str]:
    text = part.text.lower()
    found = []
    if signed := re.match(r"([-+])d(20|%)(?![0-9])", text):
        read = "one die" if signed[1] == "+" else "minus one die"
        word, other = ("advantage", "adv") if signed[1] == "+" else ("disadvantage", "dis")
        # In a percentile game, low is good.
        tens = f"2d10{'kl' if signed[1] == '+' else 'kh'}1*10+d10-10"
        found.append(f"{read}. For {word}, write {f'd20 {other}' if signed[2] == '20' else tens}")
    if text.endswith(" !") and part.label:
        found.append("! explodes. For a comment, write # in its place")
    if _GAME_AS_LABEL.match(part.label.lower()):
        found.append(f"{part.label} is only a label. {_RECIPES[:-1]}")
    if each := re.search(r"([2-9]|[0-9]{2})d[0-9]+(\+\+|--)([0-9]+)", text):
        whole = f"{each[2][0]}{int(each[1]) * int(each[3])}"
        found.append(f"{each[2]} adds once. To change each die, write {whole}")
    return found


def _of_dice(dice: Dice) -> list[str]:
    found = []
    kinds = [type(each) for each in dice.modifiers]
    if dice.sides in (66, 666):
        digits = "d6*10+d6" if dice.sides == 66 else "d6*100+d6*10+d6"
        found.append(f"one die of {dice.sides} sides. For a d6 a digit, write {digits}")
    if kinds[:2] == [Explode, Keep] and (lone := re.search(r"(?<!!)!(?=k)", dice.text)):
        joined = f"{dice.text[: lone.end()]}!{dice.text[lone.end() :]}"
        found.append(f"each new die stands alone. To add it to its own first, write {joined}")
    if (face := re.search(r"!([0-9]+)", dice.text)) and int(face[1]) != dice.sides:
        found.append(f"only a {face[1]} explodes. For that or more, write !>={face[1]}")
    if (dice.many, dice.sides) == (1, 20) and re.search("c[sf]", dice.text):
        found.append("a count, not a critical range. A natural 20 or 1 is marked anyway")
    elif dice.many == 1 and (count := re.search(r"(?<=[0-9%])[<>]=?[0-9]+$", dice.text)):
        spaced = f"{dice.text[: count.start()]} {count[0]}"
        found.append(f"a count, 1 or 0. For a success or a failure, write {spaced}")
    elif strict := re.search(r"(?<![<>])([<>])([0-9]+)", dice.text):
        found.append(f"{strict[2]} itself is out. To take it in, write {strict[1]}={strict[2]}")
    return found
