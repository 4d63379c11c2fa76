"""Taking out what the program that a text came from has added to it. Each line keeps its number."""

import re
from itertools import pairwise

from bot.features.oracles import oracle_ranges
from bot.features.oracles.oracle_ranges import in_cell
from bot.rules import pasted

FILLER = "\0"
"""It stands for a line that has joined the one above, where a blank would end the list."""

_NOT_TEXT = re.compile(
    r"\s*(?:\^[\w-]+|`dice[+-]?: [^`]*`|\{[:#][^{}]*\}|<!--.*-->|\w+:: .*"
    r"|(?:#[a-z][\w/-]* )+#[a-z][\w/-]*|&#x200B;|&nbsp;|\u200b"
    r"|</?(?!t(able|[rdh]|body|head))\w+[^<>]*>)\s*"
)
"""Lines that mean something only to Obsidian, Reddit or a site that is built from the file."""
_COMMENT = re.compile(r"(?P<kept>%%\w+%%)|%%[^%]*%%")
"""Obsidian's. Roll20 writes a sign as <%%91%%>, and %%NAME%% is a blank to fill in."""
_QUOTED = re.compile(r"^(?:> ?)+(?:\[!\w+\][-+]?)?(?![0-9=])")
_SEVERAL = re.compile(r"[0-9]{1,2}(?:(?:,[0-9]{1,2})+(?=[:.)]? )| or [0-9]{1,2}(?=[:.)] ))")
_REWRITES = [
    (re.compile(pattern), replacement)
    for pattern, replacement in (
        # Obsidian's links, rolls and block ids.
        (r"\[\[([^\[\]|]*?)\\?\|([^\[\]|]*)\]\]", r"\2"),
        (r"`dice: ?([0-9]*d[0-9]+(?: ?[-+] ?[0-9]+)?)`", r"[[\1]]"),
        (r" \^[\w-]+$", ""),
        # A word processor's bullets and letters.
        (r"^(?:[\uf0b7\uf0a7•]|[a-z][.)])\t", "- "),
        (r"^o\t", "  - "),
        # A comment that serves as a heading.
        (r"^// ", "# "),
        # What stands round a row's number.
        (r"^Nat(?:ural)? (?=[0-9]+:)", ""),
        (r"^([0-9]+)\\(?=[-.)])", r"\1"),
    )
]


def lines_of(text: str) -> list[str]:
    text = _COMMENT.sub(_line_breaks_of, "\n".join(text.splitlines()))
    if all(re.search(rf"^#{number}\b", text, re.M) for number in (1, 2, 3)):
        text = re.sub(r"^#(?=[0-9]+\b)", "", text, flags=re.M)
    return _with_lone_ranges_joined(list(map(_cleaned, text.split("\n"))))


def _line_breaks_of(comment: re.Match[str]) -> str:
    return comment["kept"] or "\n" * comment[0].count("\n")


def _cleaned(line: str) -> str:
    if folded := re.fullmatch(r"\s*<summary>(.*)</summary>\s*", line):
        return f"{pasted.plain(folded[1])}:"
    line = _QUOTED.sub("", pasted.without_dice_roller(line)).rstrip()
    if _NOT_TEXT.fullmatch(line):
        return ""
    for pattern, replacement in _REWRITES:
        line = pattern.sub(replacement, line)
    if (several := _SEVERAL.match(line)) and (rolls := in_cell(several[0])):
        line = rolls[0] + line[several.end() :]
    return line


def _with_lone_ranges_joined(lines: list[str]) -> list[str]:
    """A table that is copied from a web page or a PDF may have each cell on a line of its own."""
    written = [place for place, line in enumerate(lines) if line.strip()]
    lone = {place: match for place in written if (match := in_cell(lines[place].strip()))}
    spans = oracle_ranges.spans(list(lone.values()))
    in_step = oracle_ranges.followers(spans)
    if in_step < 2 or in_step * 2 < len(spans):
        return lines
    mended = list(lines)
    for place, below in pairwise(written):
        if place in lone and below not in lone:
            mended[place] = f"{lines[place].strip().rstrip('.):')}: {lines[below].strip()}"
            mended[below] = FILLER
    return mended
