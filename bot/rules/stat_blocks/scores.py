"""The six ability scores, which every site and book lays out in a way of its own.

The layout needn't be understood. Each modifier follows from its score, so the numbers show which
of them is which.
"""

import re

from bot.rules.stat_blocks.found import Reading, modifier_of
from bot.rules.stat_blocks.words import ABILITIES

# A PDF's small capitals come out with a space in them, as in `S tr`.
_NAME = "|".join(f"{name[0]} ?{name[1:]}" for name in ABILITIES)
_HEADING = r"\b(?:abilit(?:y|ies)|scores?|mod(?:ifier)?s?|saves?|saving throws?)\b"
_BETWEEN = rf"(?:[\s|,;:/()\[\]·•]|-(?![0-9])|(?<=[a-z])\.|{_HEADING})"
_TOKEN = rf"\b(?:{_NAME})\b|(?<![\w.])[-+]?[0-9]{{1,2}}(?![\w%])|(?<=[0-9])[-+][0-9]{{1,2}}\b"
_RUN = re.compile(
    rf"(?:[\s|]|{_HEADING}){{0,60}}(?P<tokens>\bS ?TR\b(?:{_BETWEEN}{{0,80}}(?:{_TOKEN})){{11,23}})"
    r"(?:[)\]]|[ |]|,(?= ))*",
    re.I,
)


def set_out(text: str, found: Reading) -> str:
    """With a line for each score. Text whose numbers don't agree is left as it is."""
    run = _RUN.search(text)
    if run is None:
        return text
    tokens = re.findall(_TOKEN, run["tokens"], re.I)
    names = [each.replace(" ", "") for each in tokens if each[0].isalpha()]
    scores = [int(each) for each in tokens if each.isdigit()]
    signed = [int(each) for each in tokens if each[0] in "+-"]
    if sorted(map(str.upper, names)) != sorted(ABILITIES) or len(scores) != len(names):
        return text
    modifiers = list(map(modifier_of, scores))
    if not signed and all(each[0].isalpha() for each in tokens[: len(names)]):
        after = [""] * len(names)
    elif signed == modifiers:
        after = [f"({each:+})" for each in modifiers]
    elif saves := _saves(signed, modifiers):
        after = [f"{own:+} {save:+}" for own, save in zip(modifiers, saves, strict=True)]
    else:
        return text
    found.pasted = True
    lines = (
        f"{name} {score} {rest}" for name, score, rest in zip(names, scores, after, strict=True)
    )
    return "\n\n".join([text[: run.start()], *map(str.strip, lines), text[run.end() :]])


def _saves(signed: list[int], modifiers: list[int]) -> list[int]:
    """Each follows its modifier, or they are in a row under them all. If both fit, neither does."""
    if len(signed) != 2 * len(modifiers):
        return []
    half = len(modifiers)
    layouts = [(signed[::2], signed[1::2]), (signed[:half], signed[half:])]
    fitting = {tuple(saves) for own, saves in layouts if own == modifiers}
    return list(fitting.pop()) if len(fitting) == 1 else []
