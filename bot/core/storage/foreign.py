"""Saying what a file seems to be, when it isn't what a command takes."""

from collections.abc import Collection, Iterator
from contextlib import contextmanager

from bot.rules.errors import RuleError

_SEEMS = "That seems to be"
_PASTE = "A fifth-edition table imports those. In another game, paste the stats into Join."
_BY_KEYS = [
    ({"tuppers"}, "a Tupperbox export. Use /character import."),
    ({"members", "version"}, "a PluralKit export. Use /character import."),
    ({"results", "formula"}, "a random table from Foundry. Use /oracle add."),
    ({"oracles"}, "Datasworn's oracles. Use /oracle add."),
    ({"system", "items"}, f"an actor from Foundry. {_PASTE}"),
    ({"classes", "modifiers"}, f"a character from D&D Beyond. {_PASTE}"),
    ({"success", "data"}, f"a character from D&D Beyond. {_PASTE}"),
    ({"guild", "messages"}, "an export of a Discord channel, which I can't bring in."),
    (
        {"user", "macros", "tables"},
        "a copy of your data from /privacy export, which is only to read.",
    ),
]
_OURS = {
    "table": "/table import",
    "character": "/character import",
    "library": "Import, on /library",
}
_BY_SUFFIX = {
    ("pdf",): "a PDF. Copy the text out of it, and paste that.",
    (
        "doc",
        "docx",
        "odt",
        "rtf",
        "pages",
    ): "a word processor's file. Copy the text out, and paste that.",
    (
        "xls",
        "ods",
        "numbers",
    ): "a spreadsheet of a kind that I can't read. Save it as .xlsx or CSV.",
    ("png", "jpg", "jpeg", "gif", "webp", "heic"): "a picture, and I can't read words in one.",
    ("zip", "rar", "7z"): "an archive. Unpack it, and attach the file that is in it.",
    ("html", "htm"): "a web page or a book. Copy the text out of it, and paste that.",
    ("toml",): "a ruleset. Use /ruleset load.",
}


def by_keys(document: Collection[str]) -> str:
    """Of a JSON object. Blank if it is like nothing known."""
    return next((f"{_SEEMS} {what}" for keys, what in _BY_KEYS if keys <= set(document)), "")


def of_ours(found: object, wanted: str) -> str:
    """For one of Tablekeep's own, whose `tablekeep` key says that it is of another kind."""
    if isinstance(found, str) and found in _OURS and found != wanted:
        return f"That file holds a {found}, not a {wanted}. Use {_OURS[found]}."
    return ""


def by_name(file_name: str) -> str:
    suffix = file_name.lower().rpartition(".")[2]
    return next((f"{_SEEMS} {what}" for known, what in _BY_SUFFIX.items() if suffix in known), "")


@contextmanager
def explained(file_name: str) -> Iterator[None]:
    """Where a file's name says more than its refusal does, the name is used."""
    try:
        yield
    except Unreadable as refusal:
        raise RuleError(by_name(file_name) or str(refusal)) from None


class Unreadable(RuleError):
    """The file isn't of the kind that was wanted at all."""
