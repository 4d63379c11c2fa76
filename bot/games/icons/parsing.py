"""Powers and specialties as people type them."""

import re
from collections.abc import Collection
from functools import cache

from bot.games.icons.catalogue import (
    ALSO,
    ATTACKS,
    CREATION,
    ELEMENTS,
    MAGIC,
    OTHER_ELEMENT_NAMES,
    OTHER_NAMES,
    POWERS,
    TOP,
    TWO_KINDS,
)
from bot.games.icons.state import Power
from bot.rules.errors import RuleError
from bot.rules.names import exact, known_or_new, pick, pick_name
from bot.rules.text import fold, named, quoted, split_list, tidy, within

POWER_LIMIT = 12
EXTRA_LIMIT = 12
SPECIALTY_LIMIT = 12
RANKS = {"Specialist": 1, "Expert": 2, "Master": 3}
RULED_SPECIALTIES = ("Medicine", "Leadership", "Occult", "Electronics", "Mechanics", "Science")
"""Rules look for these by name, so a slip in one is asked about."""

_WARDS = ("Resistance", "Immunity")
_ITEM = re.compile(r"(?:[^,;\n(]|\([^()]*\)?)+")
_INSIDE = re.compile(r"\(([^()]*)\)?")
_LEVEL = re.compile(r"(.*?)[ :]*([-+]?[0-9]{1,9})?")


@cache
def spellings() -> dict[str, tuple[str, str]]:
    """Each name that a power goes by, to its catalogue name and its choice or material."""
    found = {name: (name, "") for name in POWERS}
    for name, rule in POWERS.items():
        for choice in (*rule.choosable, *rule.materials):
            if rule.called:
                found[rule.called.format(choice)] = (name, choice)
    return found


@cache
def _other_spellings() -> dict[str, tuple[str, str]]:
    """By their letters alone. These must be typed in full, and aren't suggested."""
    found = dict(OTHER_NAMES)
    for name in ("Wizardry", "Extra Body Parts"):
        found |= {choice: (name, choice) for choice in POWERS[name].choosable}
    for name in ("Detection", "Resistance", "Immunity"):
        found |= {f"{choice} {name}": (name, choice) for choice in POWERS[name].choosable}
    return {_letters(name): meant for name, meant in (found | spellings()).items()}


def _letters(name: str) -> str:
    return fold(name).replace("-", "")


def find(typed: str) -> tuple[str, str]:
    name, colon, choice = typed.partition(":")
    found = _other_spellings().get(_letters(name)) or pick(name, spellings(), "power")
    return (found[0], _choice(found[0], choice)) if colon else found


def powers(typed: str | None) -> list[Power]:
    found = [power(item) for item in map(tidy, _ITEM.findall(typed or "")) if item]
    if len(found) > POWER_LIMIT:
        raise RuleError(f"A sheet holds up to {POWER_LIMIT} powers. Leave some out.")
    for each in found:
        kinds = {other.choice for other in found if other.name == each.name}
        each.apart = each.name in TWO_KINDS and len(kinds - {""}) > 1
    titles = [each.title for each in found]
    if twice := next((title for title in titles if titles.count(title) > 1), None):
        raise RuleError(f"{twice} is there twice. Keep the higher, and add 2 to it.")
    return found


def power(item: str, level: int | None = None) -> Power:
    """Such as `Fire Control 7 (Attacking, Defending, device)`."""
    match = _LEVEL.fullmatch(tidy(_INSIDE.sub(" ", item)))
    assert match is not None
    name, choice = find(match[1])
    rule = POWERS[name]
    if match[2] is None and level is None and rule.levelled:
        raise RuleError(f"{name} needs a level from 1 to {TOP}, as in {name} 5.")
    level = within(int(match[2] or level or 1), f"The level of {name}", 1, TOP)
    made = Power(name=name, level=level, choice=rule.materials.get(choice, choice))
    made.extras = [choice] if choice in rule.materials else []
    for word in split_list(",".join(_INSIDE.findall(item))):
        _detail(made, word)
    if len(made.extras) > EXTRA_LIMIT:
        raise RuleError(f"A power takes up to {EXTRA_LIMIT} extras. Leave some out.")
    picks = sum(each in rule.extras for each in made.extras)
    if rule.picks == "level" and picks > level:
        raise RuleError(f"{name} {level} has {level} picks, not {picks}. Leave some out.")
    return made


def remarks(found: list[Power]) -> list[str]:
    """What was typed and is kept, but changes nothing."""
    said = []
    for each in found:
        if each.level > 1 and not each.rule.levelled:
            said.append(
                f"⚠ {each.title} has no level, so its {each.level} does nothing. {each.rule.text}"
            )
        if each.name in _WARDS and each.choice and not exact(each.choice, resistible()):
            said.append(
                f"⚠ The bot can't tell what {each.title} stops, so the GM applies it. "
                "It works by itself if it names a power, an element or a kind of attack."
            )
        for extra in each.extras if each.rule.any_power else ():
            if (given := Power.standing_in(extra, each.level)).rule.picks:
                said.append(
                    f"⚠ {given.title} has no picks when {each.name} gives it. "
                    "Choose a power that needs none, or stunt the effect that you want."
                )
    return said


@cache
def resistible() -> list[str]:
    """Everything that the bot can apply a Resistance or an Immunity to."""
    hostile = [name for name, rule in POWERS.items() if rule.is_hostile]
    through = ["Aura", "Wizardry", "Elemental Control"]
    titles = [title for title, (name, _choice) in spellings().items() if name in hostile + through]
    attacks = [key.title() for key, way in ATTACKS.items() if way.physical]
    kinds = [*ELEMENTS, *ALSO, "Physical", "Energy", *attacks]
    return list(dict.fromkeys([*POWERS["Resistance"].choosable, *titles, *kinds]))


def specialties(typed: str | None, had: Collection[str] = ()) -> dict[str, int]:
    found: dict[str, int] = {}
    for item in split_list(typed):
        name, _space, last = item.replace("(", " ").replace(")", " ").strip().rpartition(" ")
        rank = RANKS.get(last.title()) or (
            int(last) if re.fullmatch(r"[-+]?[0-9]{1,9}", last) else None
        )
        name = named(
            item if rank is None else item[: item.rindex(last)].strip(" (:"), "A specialty"
        )
        if not (exact(name, had)):
            name = known_or_new(name, [*RULED_SPECIALTIES, *CREATION.specialties])
        if exact(name, found):
            raise RuleError(f"{quoted(name)} is there twice. Give it once, as Expert or Master.")
        found[name] = within(1 if rank is None else rank, f"The rank of {name}", 1, 3)
    if len(found) > SPECIALTY_LIMIT:
        raise RuleError(f"A sheet holds up to {SPECIALTY_LIMIT} specialties. Leave some out.")
    return found


def _choice(name: str, typed: str) -> str:
    choices = resistible() if name in _WARDS else POWERS[name].choosable
    if POWERS[name].takes_any:
        return named(known_or_new(typed, choices), "That choice")
    return pick_name(typed, [*choices, *POWERS[name].materials], f"kind of {name}")


def _detail(made: Power, word: str) -> None:
    rule = made.rule
    extras = [*rule.extras, *rule.options]
    if rule.elemental:
        extras += ELEMENTS
        word = OTHER_ELEMENT_NAMES.get(word.strip().title(), word)
    if rule.may_be_magical:
        extras.append(MAGIC)
    choices = [] if made.choice else rule.choosable
    if exact(word, ["device"]):
        made.device = True
    elif material := exact(word, rule.materials):
        if made.material or made.choice not in ("", rule.materials[material]):
            raise RuleError(f"{made.title} isn't made of {material}. Write {material} Form.")
        made.choice = rule.materials[material]
        made.extras.insert(0, material)
    elif rule.frees and _letters(word.partition(":")[0]) in _other_spellings():
        made.extras.append(power(word, 1).full_title)
    elif choices and (exact(word, choices) or rule.takes_any):
        made.choice = _choice(made.name, word)
    elif rule.any_power:
        name, choice = find(word)
        if POWERS[name].any_power:
            raise RuleError(f"{made.name} can't stand in for itself. Choose another power.")
        made.extras.append(f"{name}: {choice}" if choice else name)
    elif (
        found := pick_name(word, [*choices, *extras, "device"], f"option of {made.name}")
    ) in choices:
        made.choice = found
    elif found == "device":
        made.device = True
    elif found not in made.extras or rule.rolls_picks or found == rule.repeats:
        made.extras.append(found)
