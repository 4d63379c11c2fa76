"""The arithmetic of coin: reading an amount, paying it with change, and sharing it out."""

import re
from collections import Counter
from collections.abc import Mapping

from bot.features.belongings.state import COIN_LIMIT, DENOMINATION_LIMIT, Denomination
from bot.rules.errors import RuleError
from bot.rules.names import exact, pick_name
from bot.rules.text import fold, limited, named, quoted

PLAIN = "coin"
CLASSIC = {"gp": 100, "sp": 10, "cp": 1, "pp": 1000}
STANDARD_NAMES = (PLAIN, *CLASSIC, "ep")

Amount = Counter[str]
Worths = Mapping[str, int]
"""Each denomination, in the smallest of them. The first is what a bare number means."""

_NUMBER = r"[0-9]{1,3}(?:,[0-9]{3})+(?![0-9])|[0-9]{1,9}"
_PART = re.compile(
    rf"\s*(?:and\s+|[,;+]\s*)?(?P<count>{_NUMBER})\s*(?P<unit>[^\s0-9,;+.=/-]*)\.?(?![0-9])"
)
_RATE = re.compile(rf"(?P<name>[^\s0-9,;+.=/:-]+)\s*[=:]?\s*(?P<worth>{_NUMBER})?")
_SPELT = {"gold": "gp", "silver": "sp", "copper": "cp", "platinum": "pp", "electrum": "ep"}


def parts(typed: str) -> list[tuple[int, str]]:
    """Each count with its unit, as typed."""
    text = limited(typed, "An amount")
    found = list(_PART.finditer(text))
    counts = [(int(each["count"].replace(",", "")), each["unit"]) for each in found]
    has_bare = any(not unit for _count, unit in counts)
    if not found or "".join(each[0] for each in found) != text or (found[1:] and has_bare):
        raise RuleError(f"I can't read {quoted(typed)} as an amount. Write 12, or 3 gp 5 sp.")
    if not any(count for count, _unit in counts):
        raise RuleError("An amount of 0 changes nothing. Write 12, or 3 gp 5 sp.")
    return counts


def read(typed: str, worths: Worths) -> Amount:
    amount = Amount()
    for count, unit in parts(typed):
        spellings = (unit, _SPELT.get(fold(unit), unit), unit.removesuffix("s"), f"{unit}s")
        known = next(filter(None, (exact(each, worths) for each in spellings)), None)
        amount[known or (pick_name(unit, worths, "coin") if unit else next(iter(worths)))] += count
    return +amount


def implied_by(typed: str) -> list[Denomination]:
    """For a table that has none yet: those that an amount plainly means."""
    units = {_SPELT.get(fold(unit), fold(unit)) for _count, unit in parts(typed)}
    if units <= {"", PLAIN, f"{PLAIN}s"}:
        return []
    if units <= {*CLASSIC, "ep"}:
        worths = CLASSIC | ({"ep": 50} if "ep" in units else {})
        return [Denomination(name=name, worth=worth) for name, worth in worths.items()]
    if len(units) == 1:
        return [Denomination(name=named(parts(typed)[0][1], "A coin's name"), worth=1)]
    return []


def denominations(typed: str) -> list[Denomination]:
    """From a list such as `gp 100, sp 10, cp 1`."""
    found: dict[str, int] = {}
    for row in filter(None, map(str.strip, re.split(r"[;\n]|,(?![0-9]{3})", typed))):
        match = _RATE.fullmatch(row)
        if match is None or exact(match["name"], found):
            raise RuleError(
                f"I can't read {quoted(row)}. Give each coin once, as one word and its worth in "
                "the smallest: gp 100, sp 10, cp 1."
            )
        found[named(match["name"], "A coin's name")] = int((match["worth"] or "1").replace(",", ""))
    if len(found) > DENOMINATION_LIMIT:
        raise RuleError(f"A table has up to {DENOMINATION_LIMIT} denominations. Leave some out.")
    if found and (min(found.values()) != 1 or max(found.values()) > COIN_LIMIT):
        raise RuleError(f"The smallest coin is worth 1, and the largest up to {COIN_LIMIT:,}.")
    return [Denomination(name=name, worth=worth) for name, worth in found.items()]


def value(amount: Mapping[str, int], worths: Worths) -> int:
    return sum(count * worths[name] for name, count in amount.items())


def after_paying(purse: Amount, price: Amount, worths: Worths) -> Amount | None:
    """None if it can't. It makes up any coins that it lacks with others, small ones first."""
    if value(purse, worths) < value(price, worths):
        return None
    left = purse - price
    owed = value(price - purse, worths)
    for name in sorted(left, key=worths.__getitem__):
        used = min(left[name], max(0, -(-owed // worths[name])))
        left[name] -= used
        owed -= used * worths[name]
    return left + in_fewest_coins(-owed, worths)


def share(purse: Amount, ways: int, worths: Worths) -> Amount:
    """One equal share. Coins that won't divide are broken into smaller ones."""
    whole = Amount({name: count // ways for name, count in purse.items()})
    rest = value(purse, worths) - ways * value(whole, worths)
    return whole + in_fewest_coins(rest // ways, worths)


def in_fewest_coins(total: int, worths: Worths) -> Amount:
    coins = Amount()
    for name in sorted(worths, key=worths.__getitem__, reverse=True):
        coins[name], total = divmod(total, worths[name])
    return +coins


def times(amount: Amount, number: int) -> Amount:
    return Amount({name: count * number for name, count in amount.items()})


def written(amount: Mapping[str, int], worths: Worths) -> str:
    largest_first = sorted(worths, key=worths.__getitem__, reverse=True)
    return " ".join(f"{amount[name]:,} {name}" for name in largest_first if amount.get(name)) or "0"
