"""The clauses that stat blocks use for what a hit or a failed save does.

They are taken from the front, and reading stops at the first that isn't known. So nothing is
applied that depends on a condition that wasn't understood.
"""

import re
from collections.abc import Callable, Iterable
from typing import Any

from bot.games.dnd import dice, words
from bot.games.dnd.actions import Damage
from bot.games.dnd.effects import HOUR, MINUTE


def _any_of(names: Iterable[str]) -> str:
    return f"(?:{'|'.join(names)})"


ABILITY = _any_of(words.BY_FULL_NAME)
_CONDITION = _any_of(words.CONDITIONS)
_SIZE = _any_of(words.SIZES)
_KIND = _any_of(words.DAMAGE_TYPES)
ROLL = r"(?:(?:\d+ ?)?\(\d*d\d+(?: ?[+-] ?\d+)?\)|\d*d\d+(?: ?[+-] ?\d+)?|\d+)"
DAMAGE = rf"{ROLL} {_KIND} damage"
_IT = r"(?:the target|the creature|it)"
_MONSTERS = r"the [\w' -]{1,30}?'s?"
_CONDITIONS = rf"{_CONDITION}(?:(?:,? and|,) {_CONDITION})*"

_JOINT = re.compile(r"(?:[\s.,;—]|and\b|plus\b(?! \d))+", re.I)


class Found:
    """The fields of an action, as they are found."""

    def __init__(self) -> None:
        self.fields: dict[str, Any] = {}
        self.damage: list[Damage] = []
        self.rider: dict[str, Any] = {}

    def give(self, *tags: str) -> None:
        self.rider["gives"] = list(dict.fromkeys([*self.rider.get("gives", []), *tags]))

    def hurt(self, text: str, **more: Any) -> None:
        """After a second save, damage is that save's."""
        if "save" in self.rider:
            self.rider.setdefault("damage", []).append(damage_in(text))
        else:
            self.damage.append(damage_in(text).model_copy(update=more))


def damage_in(text: str) -> Damage:
    written = re.search(r"\d*d\d+(?: ?[+-] ?\d+)?", text) or re.search(r"\d+", text)
    kind = re.search(_KIND, text, re.I)
    roll = dice.tidied(written[0]) if written else None
    if roll is None:
        raise ValueError("those dice are too large")
    return Damage(dice=roll, kind=kind[0].title() if kind else "")


def _conditions(text: str) -> list[str]:
    return [each.title() for each in re.findall(_CONDITION, text, re.I)]


Clause = Callable[[Found, re.Match[str]], object]
_CLAUSES: list[tuple[re.Pattern[str], Clause]] = []


def _clause(pattern: str, then: Clause = lambda _draft, _match: None) -> None:
    _CLAUSES.append((re.compile(pattern, re.I), then))


def _set(**values: Any) -> Clause:
    return lambda draft, _match: draft.fields.update(values)


def _rides(**values: Any) -> Clause:
    return lambda draft, _match: draft.rider.update(values)


def _gives(*tags: str) -> Clause:
    return lambda draft, _match: draft.give(*tags)


def _when(only: str) -> Clause:
    return lambda draft, match: draft.hurt(match[2], only=only, instead=match[1].lower() == "or")


def _until(draft: Found, match: re.Match[str]) -> None:
    whose = "their" if match["whose"].lower() in ("its", "the target's") else "my"
    draft.rider["until"] = f"{whose} {match['moment'].lower()}"


def _lasts(draft: Found, match: re.Match[str]) -> None:
    draft.fields["rounds"] = int(match[1]) * (MINUTE if match[2].lower() == "minute" else HOUR)


def _repeats(draft: Found, _match: re.Match[str]) -> None:
    draft.rider["repeats"] = draft.rider.get("save") or draft.fields.get("save")


def _second_save(draft: Found, match: re.Match[str]) -> None:
    draft.rider.update(save=words.BY_FULL_NAME[match["ability"].title()], dc=int(match["dc"]))


def _second_failure(draft: Found, match: re.Match[str]) -> None:
    _repeats(draft, match)
    draft.rider.update(then=_conditions(match[1]), then_repeats=bool(match[2]))


def half(draft: Found, _match: re.Match[str]) -> None:
    (draft.rider if "save" in draft.rider else draft.fields)["half"] = True


def _charge(draft: Found, match: re.Match[str]) -> None:
    draft.rider["charge"] = True
    if match[1]:
        draft.rider["size"] = match[1].title()


def _burns(draft: Found, match: re.Match[str]) -> None:
    draft.rider["burns"] = [damage_in(match[1])]


def _on_fire(draft: Found, _match: re.Match[str]) -> None:
    draft.give("is: burning")
    draft.rider["burns"] = [Damage(dice="1d4", kind="Fire")]
    draft.fields["rounds"] = MINUTE


def _next_roll(tag: str, until: str) -> Clause:
    def then(draft: Found, _match: re.Match[str]) -> None:
        draft.give(tag)
        draft.rider.update(until=until, once=True)

    return then


_RUN = (
    r"the [\w' -]+? moved (?:at least )?\d+\+? feet straight toward (?:it|the target) "
    r"immediately before the hit"
)
_ENDS_IT = "ending the effect on itself on a success"
_clause(
    rf"(plus|or) ({DAMAGE}) if the (?:attack roll|\w+) had Advantage(?: on the attack roll)?",
    _when("advantage"),
)
_clause(
    rf"(plus|or) ({DAMAGE}) if the \w+ (?:is Bloodied|has half of its hit points or fewer)",
    _when("bloodied"),
)
_clause(rf"(plus|or) ({DAMAGE}) if {_RUN}", _when("charge"))
_clause(rf"(plus|or) ({DAMAGE}) if the target is Grappled by the \w+", _when("grappled"))
_clause(rf"or {DAMAGE} if used with two hands(?: to make a melee attack)?")
_clause(rf"(?:plus )?({DAMAGE})(?! (?:if|at the|every))", lambda d, m: d.hurt(m[1]))
_clause(
    rf"{_IT} takes an extra ({DAMAGE})",
    lambda d, m: d.hurt(m[1], only="charge" if d.rider.get("charge") else ""),
)
_clause(
    rf"If (?:the )?target is (?:a )?(?:({_SIZE}) or smaller )?(?:creature )?and {_RUN}", _charge
)
_clause(
    rf"If the target is (?:a )?({_SIZE}) or smaller(?: creature)?(?=,)",
    lambda d, m: d.rider.update(size=m[1].title()),
)
_clause(r"If the target is a non-Undead creature(?=,)", _rides(spares=["Undead"]))
_clause(
    r"If the target is a creature that isn't an Undead or elf(?=,)",
    _rides(spares=["Undead", "Elf"]),
)
_clause(
    r"If the target is a creature(?: or a flammable object(?: that isn't being worn or carried)?)?"
    r"(?=,)"
)
_clause(r"If the target is a flammable object that isn't being worn or carried, it starts burning")
_clause(rf"{_IT} starts burning", _on_fire)
_clause(rf"{_IT} (?:is subjected to the following effect|must make the following saving throw)")
_clause(
    rf"(?P<ability>{ABILITY}) Saving Throw: DC (?P<dc>\d\d?)\. (?:First )?Failure:", _second_save
)
_clause(
    rf"{_IT} must (?:make|succeed on) an? DC (?P<dc>\d\d?) (?P<ability>{ABILITY}) saving throw"
    r"(?:, taking| or take| or(?= be))",
    _second_save,
)
_clause(
    r"on a failed save, or half as much damage on a successful one|Success: Half damage(?: only)?",
    half,
)
_clause(
    rf"(?:{_IT} )?(?:has the ({_CONDITIONS}) conditions?|"
    rf"(?:is|be|become) (?:knocked )?({_CONDITIONS})\b)",
    lambda d, m: d.give(*_conditions(m[0])),
)
_clause(
    r"\(escape DC (\d\d?)\)(?: from [\w' ]+)?",
    lambda d, m: d.rider.update(escape=int(m[1])),
)
_clause(rf"until (?:the|this) (?:grapple|poison|curse) ends|While {_CONDITION}(?=,)")
_clause(rf"{_IT} is cursed for (\d) (minute|hour)(?=\.)", _lasts)
_clause(rf"until the (?P<moment>start|end) of (?P<whose>its|{_MONSTERS}) next turn", _until)
_clause(r"This effect lasts(?= until)")
_clause(r"for (\d\d?) (minute|hour)s?(?=[.,]| or| and|$)", _lasts)
_clause(r"After (\d) (minute)s?, it succeeds automatically", _lasts)
_clause(
    rf"(?:{_IT} |a creature )?(?:can )?repeats? the sav(?:e|ing throw) at the end of each of its "
    rf"turns, {_ENDS_IT}|At the end of each of its turns, {_IT} repeats the save, {_ENDS_IT}",
    _repeats,
)
_clause(
    r"(?:when|at which point) it repeats the save|"
    rf"(?:{_IT} )?repeats the save at the end of its next turn(?: if it is still \w+)?, {_ENDS_IT}",
    _repeats,
)
_clause(
    rf"Second Failure: The target has the ({_CONDITION}) condition"
    r"(?:,? instead of the \w+ condition)?"
    rf"(, and it repeats the save at the end of each of its turns, {_ENDS_IT})?",
    _second_failure,
)
_clause(
    r"This effect ends for the target if it takes damage or a creature "
    r"within 5 feet of it takes an action to wake it",
    _rides(wakes=True),
)
_clause(rf"(?:{_IT} )?takes ({DAMAGE}) at the start of each of (?:its|{_MONSTERS}) turns", _burns)
_clause(
    rf"(?:{_IT} is|the [\w ]+? (?:can )?push(?:es)? the target) (?:pushed )?"
    r"(?:up to )?(\d+) feet (?:straight )?away(?: from (?:the [\w]+|itself))?",
    lambda d, m: d.give(f"push: {m[1]}"),
)
_clause(
    rf"(?:{_IT} is pulled|the [\w ]+? pulls the target) (?:up to )?(\d+) feet "
    r"straight toward (?:the \w+|itself)",
    lambda d, m: d.give(f"push: -{m[1]}"),
)
_clause(
    r"(?:its|the target's) Speed decreases by (\d+) feet", lambda d, m: d.give(f"speed: -{m[1]}")
)
_clause(r"(?:its|the target's) Speed is halved", _gives("is: half speed"))
_clause(r"(?:its|the target's) Speed is 0", _gives("speed: -999"))
_clause(rf"(?:{_IT} )?can't take Reactions", _gives("is: without reactions"))
_clause(rf"(?:{_IT} )?can't regain Hit Points", _gives("is: beyond healing"))
_clause(
    rf"{_IT} can take either an action or a Bonus Action on its turn, not both",
    _gives("is: sluggish"),
)
_clause(
    rf"{_IT} has Disadvantage on saving throws to maintain Concentration",
    _gives("disadvantage: save against losing Concentration"),
)
_clause(
    rf"{_IT} has Disadvantage on Strength-based D20 Tests "
    rf"and subtracts ({ROLL}) from its damage rolls",
    lambda d, m: d.give(
        *(f"disadvantage: Str {n}" for n in ("check", "save", "attack")),
        f"damage: -{damage_in(m[1]).dice}",
    ),
)
_clause(
    rf"(?:{_IT} )?has Disadvantage on the next attack roll it makes "
    "before the end of its next turn",
    _next_roll("disadvantage: attack", "their end"),
)
_clause(
    rf"the next attack roll made against the target before the start of {_MONSTERS} next turn "
    "has Advantage",
    _next_roll("is: exposed", "my start"),
)
_clause(
    rf"{_IT} (?:also )?has Disadvantage on ability checks and attack rolls",
    _gives("disadvantage: check", "disadvantage: attack"),
)
_clause(
    rf"{_IT} rolls (1d\d\d?) whenever it makes an ability check or attack roll and subtracts the "
    "number rolled from the D20 Test",
    lambda d, m: d.give(f"check: -{m[1]}", f"attack: -{m[1]}"),
)
_clause(rf"{_IT} takes a (-\d) penalty to AC", lambda d, m: d.give(f"ac: {m[1]}"))
_clause(
    r"Success: The target is immune to this [\w' -]+? for (?:the next )?24 hours",
    _set(does="inure"),
)
_clause(
    r"(?:its|the target's) Hit Point maximum decreases by an amount equal to the damage taken",
    _set(does="drain"),
)
_clause(r"Failure or Success:")
_clause(
    r"The [\w ]+? can't take this action again until the start of its next turn",
    _set(uses=1, per="turn"),
)
_clause(r"Hit or Miss: The [\w ]+? magically returns to [^.]*")
_clause(r"Being underwater doesn't grant Resistance to this \w+ damage")


def take(draft: Found, text: str) -> str:
    """Returns what is left."""
    while True:
        if joint := _JOINT.match(text):
            text = text[joint.end() :]
        found = ((pattern.match(text), then) for pattern, then in _CLAUSES)
        match, then = next((each for each in found if each[0]), (None, None))
        if match is None or then is None:
            return text
        then(draft, match)
        text = text[match.end() :]
