"""An item's fields. Its text holds all that is its own: `Sword (damage d6) ×2`.

So they go wherever the text does, and are changed in the same box.
"""

import re
from dataclasses import dataclass, replace
from functools import lru_cache

from bot.games.ruleset.language.model import Listing
from bot.rules.names import exact
from bot.rules.stat_blocks import is_dice
from bot.rules.text import bracketed

_PARTS = re.compile(r"(?P<name>.+?)(?: \((?P<aside>[^()]*)\))?(?: [x×](?P<count>[1-9][0-9]{0,3}))?")
_FIELD = re.compile(r"(.+?):? (\S+)")
_WHOLE = re.compile("[-+]?[0-9]{1,6}")
_FIGURES = re.compile(r"[ :=]+(?=[-+−.]?(?:[0-9¼½¾⅓⅔@]|[dD][0-9%]))")


@dataclass(frozen=True, slots=True)
class Record:
    name: str
    remarks: tuple[str, ...] = ()
    """What its brackets hold, fields included."""
    count: int = 1

    def __str__(self) -> str:
        several = f" ×{self.count}" if self.count > 1 else ""
        return bracketed(self.name, ", ".join(self.remarks)) + several


@lru_cache(maxsize=4096)
def parsed(text: str) -> Record:
    match = _PARTS.fullmatch(text)
    if match is None:
        return Record(text)
    remarks = (each.strip() for each in (match["aside"] or "").split(","))
    return Record(match["name"], tuple(filter(None, remarks)), int(match["count"] or 1))


def entry_of(listing: Listing, text: str) -> str | None:
    """Its name in the catalogue, if it is there."""
    if text in listing.catalogue:
        return text
    return exact(parsed(text).name, listing.catalogue) if listing.catalogue else None


def fields(listing: Listing, text: str) -> dict[str, int | str]:
    """Its own, or else the catalogue's, or else the usual ones."""
    entry = listing.catalogue.get(entry_of(listing, text) or "", {})
    found = {name: entry.get(name, usual) for name, usual in listing.fields.items()}
    for remark in parsed(text).remarks:
        name, value = _field_in(listing, remark)
        if name and _suits(listing, name, value):
            found[name] = int(value) if _WHOLE.fullmatch(value) else value
    return found


def misfit(listing: Listing, text: str) -> str | None:
    """What is wrong, if its brackets give a field figures that `fields` would pass over."""
    for remark in parsed(text).remarks if listing.fields else ():
        name, value = _field_in(listing, remark)
        if name and _suits(listing, name, value):
            continue
        for gap in _FIGURES.finditer(remark):
            if name := exact(remark[: gap.start()], listing.fields):
                takes_dice = isinstance(listing.fields[name], str)
                kind = "a whole number or dice, with no spaces" if takes_dice else "a whole number"
                return f"{name} takes {kind}. Write it as in ({name} {listing.fields[name]})."
    return None


def _suits(listing: Listing, name: str, value: str) -> bool:
    takes_dice = isinstance(listing.fields[name], str)
    return bool(_WHOLE.fullmatch(value)) or (takes_dice and is_plain_dice(value))


def is_plain_dice(text: str) -> bool:
    return "@" not in text and is_dice(text)


def with_field(listing: Listing, text: str, name: str, value: int) -> str:
    record = parsed(text)
    others = tuple(each for each in record.remarks if _field_in(listing, each)[0] != name)
    plain = replace(record, remarks=others)
    if fields(listing, str(plain))[name] == value:
        return str(plain)
    return str(replace(record, remarks=(*others, f"{name} {value}")))


def identity(listing: Listing, text: str) -> Record:
    """What stays the same when its fields or its count change."""
    record = parsed(text)
    return Record(record.name, tuple(e for e in record.remarks if not _field_in(listing, e)[0]))


def _field_in(listing: Listing, remark: str) -> tuple[str | None, str]:
    match = _FIELD.fullmatch(remark)
    return (exact(match[1], listing.fields), match[2]) if match else (None, "")
