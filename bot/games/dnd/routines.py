"""Reading the actions of a stat block that are made of others: Multiattack, and spellcasting."""

import re
from collections.abc import Sequence

from bot.games.dnd import catalogue, powers
from bot.games.dnd.actions import Action, Time
from bot.rules.names import exact

MULTIATTACK = "Multiattack"
_NUMBERS = {"a": 1, "one": 1, "two": 2, "three": 3, "four": 4, "five": 5, "six": 6, "seven": 7}
_NUMBER = "|".join(_NUMBERS)
_GROUP = re.compile(
    r"(At Will|Cantrips \(at will\)|(?P<uses>\d)/Day(?P<each> Each)?|\d\w\w level \(\d slots?\)):",
    re.I,
)
_SPELL = re.compile(r"(?P<name>[^,(]+)(?:\((?P<aside>[^)]*)\))?")
_DC = re.compile(r"spell save DC (\d\d?)", re.I)
_HIT = re.compile(r"([+-]\d\d?) to hit with spell attacks", re.I)

Step = tuple[int, list[str]]
"""How many times, and the actions that it could be."""


def casting_figures(text: str) -> dict[str, int]:
    found = {}
    if dc := _DC.search(text):
        found["Spell DC"] = int(dc[1])
        found["Spell attack"] = int(dc[1]) - 8
    if hit := _HIT.search(text):
        found["Spell attack"] = int(hit[1])
    return found


def _casting(name: str, spell: str, aside: str) -> Action:
    level = re.search(r"level (\d)", aside)
    aim = "self" if "self only" in aside else "foe"
    return Action(name=name, casts=spell, level=int(level[1]) if level else None, aim=aim)


def spell_list(text: str, skipped: list[str]) -> tuple[list[Action], list[str]]:
    """Those with uses of their own, and those that take slots."""
    actions: list[Action] = []
    prepared: list[str] = []
    groups = list(_GROUP.finditer(text))
    for group, following in zip(groups, [*groups[1:], None], strict=True):
        listed = text[group.end() : following.start() if following else None]
        for match in _SPELL.finditer(listed):
            written = match["name"].strip(" .*")
            name = exact(written, catalogue.spell_names())
            if name is None:
                skipped += [written] if written else []
            elif "slot" in group[1]:
                prepared.append(name)
            else:
                uses = int(group["uses"] or 0)
                actions.append(_casting(name, name, match["aside"] or "").but(uses=uses))
    return actions, prepared


def has_a_spell_list(text: str) -> bool:
    return _GROUP.search(text) is not None


def spells_cast(name: str, text: str) -> list[Action]:
    """For `The priest casts Bless, Healing Word, or Sanctuary`. They share its uses."""
    start = re.match(
        r"(?:While [^,]*, )?The [\w -]+? (?:casts|uses Spellcasting to cast) (?:the )?", text, re.I
    )
    if start is None:
        return []
    listed = re.split(
        r"\. |, (?:requiring|using|and)| using | in response| spell\b", text[start.end() :]
    )[0]
    found = []
    for match in _SPELL.finditer(re.sub(r",? or ", ", ", listed)):
        written = match["name"].strip(" .")
        spell = exact(re.sub(r" on (?:itself|.*)$", "", written), catalogue.spell_names())
        if spell:
            aside = f"{match['aside'] or ''} {'self only' if 'on itself' in written else ''}"
            found.append(_casting(spell, spell, aside))
    is_once = "can't take this action again" in text
    found = [each.but(uses=1, per="turn") if is_once else each for each in found]
    return found if found[1:] else [each.but(name=name) for each in found]


def basic_actions(name: str, text: str) -> list[Action]:
    """For `The goblin takes the Disengage or Hide action`."""
    match = re.fullmatch(
        r"The [\w -]+? (?:takes|can take) the ([\w, ]+) action(?: as a bonus action.*)?\.?",
        text,
        re.I,
    )
    known = [
        each
        for each in (powers.DISENGAGE, powers.HIDE, powers.DASH)
        if match and each.name in match[1]
    ]
    return [each.but(name=f"{name}: {each.name}") for each in known]


def routines(name: str, text: str, known: Sequence[str]) -> list[Action]:
    """One for each way of making it. The first has its own name."""
    if not known:
        return []
    longest_first = sorted(known, key=len, reverse=True)
    one = f"(?:{'|'.join(re.escape(each) for each in longest_first)})"
    main, _replace, swap = text.partition("can replace")
    found: dict[str, list[str]] = {}
    for way in re.split(r",? or it makes|,? or (?=(?:it )?uses )|\. Or ", main, flags=re.I):
        steps = _steps(way, one, known)
        for choice in range(max((len(options) for _times, options in steps), default=0)):
            picks = [(times, options[min(choice, len(options) - 1)]) for times, options in steps]
            routine = [pick for times, pick in picks for _time in range(times)]
            earlier = next(iter(found.values()), routine)
            new = next((each for each in routine if each not in earlier), "")
            found.setdefault(f"{name}: {new}" if found else name, routine)
    for written in re.findall(one, swap, re.I) if found else ():
        other = exact(written, known) or ""
        found.setdefault(f"{name} with {other}", [*found[name][:-1], other])
    return [Action(name=label[:64], routine=routine[:12]) for label, routine in found.items()]


def is_doubtful(text: str) -> bool:
    """Whether it has a wording that `routines` doesn't read, so that the GM should check it."""
    wordings = r"replace (?!one)|\band \w[\w ]* in any combination|\b(?:if|unless|after|as many)\b"
    return re.search(wordings, text.replace("if available", ""), re.I) is not None


def _steps(text: str, one: str, known: Sequence[str]) -> list[Step]:
    several = rf"{one}(?:(?:,? or|,) {one})*"
    counted = (
        rf"\b(?P<times>{_NUMBER}) (?:other )?"
        r"(?:(?:melee |ranged )?attacks?,? using |(?:attacks? )?with (?:its|his|her) )?"
    )
    used = r"\buses? (?:either |its |Spellcasting to cast )?"
    steps = []
    for match in re.finditer(
        rf"(?:{counted}|{used})(?P<names>{several})(?P<twice> twice)?", text, re.I
    ):
        options = [exact(each, known) or "" for each in re.findall(one, match["names"], re.I)]
        times = _NUMBERS[match["times"].lower()] if match["times"] else 1 + bool(match["twice"])
        steps.append((times, options))
    return steps


def any_attacks(name: str, text: str, actions: Sequence[Action]) -> list[Action]:
    """For `makes two melee attacks`, which names none."""
    match = re.search(rf"makes ({_NUMBER}) (melee |ranged )?attacks(?:\.|$)", text, re.I)
    if match is None:
        return []
    how = (match[2] or "").strip().lower()
    fitting = [
        a
        for a in actions
        if a.attack and a.time == "action" and (not how or a.attack in (how, "either"))
    ]
    return [
        Action(
            name=f"{name}: {each.name}"[:64] if place else name,
            routine=[each.name] * _NUMBERS[match[1].lower()],
        )
        for place, each in enumerate(fitting)
    ]


def time_of(spell: str) -> Time:
    found = catalogue.spell(spell)
    return found.time if found else "action"
