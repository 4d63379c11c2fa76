"""The values of a Foundry actor, with its active effects applied and its formulas worked out."""

import re

from bot.games.dnd.dice import Roll
from bot.games.dnd.loose import Loose

_MULTIPLY, _ADD, _DOWNGRADE, _UPGRADE = 1, 2, 3, 4
_TERM = re.compile(r"([+-]*)(?:(\d{0,2})d(\d{1,3})|(\d{1,6}))")
_DEPTH = 4


def system(document: Loose) -> Loose:
    """Before version 2 it was called `data`."""
    return document["system"] or document["data"]


def is_in_use(item: Loose) -> bool:
    own = system(item)
    if own["equipped"].value is False:
        return False
    return not (own["attunement"].text in ("1", "required") and not own["attuned"])


class Values:
    def __init__(self, actor: Loose) -> None:
        self._system = system(actor)
        self.known: dict[str, str] = {}
        """What a formula can name besides what the file holds, such as `prof`."""
        self.unread: list[str] = []
        effects = list(actor["effects"])
        version = (
            actor["_stats.systemVersion"].text or actor["flags.exportSource.systemVersion"].text
        )
        # Before version 3, an item's effects were copied to its actor.
        for item in actor["items"] if version[:1] not in ("", "0", "1", "2") else ():
            passed_on = [
                e for e in item["effects"] if e["transfer"] and e["type"].text != "enchantment"
            ]
            effects += passed_on if is_in_use(item) else []
        # One that runs out, such as a Rage or a spell, is no part of the sheet.
        lasting = [
            e
            for e in effects
            if not (e["disabled"] or e["duration.seconds"] or e["duration.rounds"])
        ]
        self._changes = [change for each in lasting for change in each["changes"]]

    def text(self, path: str) -> str:
        """A value that is words or a formula. Whatever is added is joined on."""
        found = self._system[path].text
        for change in self._changes_to(path):
            is_added = change["mode"].number in (0, _ADD) and not path.endswith(".calc")
            found = (
                f"{found} + {change['value'].text}" if is_added and found else change["value"].text
            )
        return found

    def number(self, path: str, start: int | None = None) -> int:
        found = self.total(self._system[path].text) if start is None else start
        for change in self._changes_to(path):
            amount = self.total(change["value"].text)
            by_mode = {0: found + amount, _ADD: found + amount, _MULTIPLY: found * amount}
            by_mode |= {_DOWNGRADE: min(found, amount), _UPGRADE: max(found, amount)}
            found = max(-9999, min(9999, by_mode.get(change["mode"].number, amount)))
        return found

    def _changes_to(self, path: str) -> list[Loose]:
        theirs = [each for each in self._changes if each["key"].text.partition(".")[2] == path]
        return sorted(theirs, key=lambda each: each["priority"].number or 10 * each["mode"].number)

    def total(self, formula: str) -> int:
        return self.roll(formula).bonus

    def roll(self, formula: str) -> Roll:
        """Its first dice, and its numbers added up. One that is more than a sum counts as 0."""
        text = re.sub(r"\[[^\]]*\]|\s", "", formula[:300])
        for _depth in range(_DEPTH):
            text = re.sub(r"@([\w.-]*\w)", lambda match: self._named(match[1]), text)[:600]
        text = re.sub(r"max\((-?\d+),(-?\d+)\)", lambda m: str(max(int(m[1]), int(m[2]))), text)
        text = re.sub(r"min\((-?\d+),(-?\d+)\)", lambda m: str(min(int(m[1]), int(m[2]))), text)
        if _TERM.sub("", text):
            self.unread.append(formula)
            return Roll(0, 0)
        found = Roll(0, 0)
        for signs, many, sides, number in _TERM.findall(text):
            if number:
                found = found.plus(int(number) * (-1) ** signs.count("-"))
            elif found.many or "-" in signs:
                self.unread.append(f"{many}d{sides} in {formula}")
            else:
                found = Roll(int(many or 1), int(sides), found.bonus)
        return found

    def _named(self, path: str) -> str:
        return self.known.get(path) or self._system[path].text or "?"
