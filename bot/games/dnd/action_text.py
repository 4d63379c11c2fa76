"""Reading an action from a stat block's wording, in the 2014 or the 2024 style.

One that says more than `clauses` knows is `ruled`.
"""

import re

from bot.games.dnd import clauses, words
from bot.games.dnd.actions import AREA, Action, Rider
from bot.games.dnd.clauses import ABILITY, DAMAGE, ROLL, Found, damage_in
from bot.rules.names import exact

_ATTACK = re.compile(
    r"(?P<how>Melee or Ranged|Melee|Ranged)(?: Weapon| Spell)? Attack(?: Roll)?:? ?"
    r"(?P<hit>[+-] ?\d{1,2})"
    rf"(?: to hit)?(?P<aside> \([^)]*\))?(?P<where>.*?)(?:Hit: ?|(?={DAMAGE}))",
    re.I,
)
_SAVE = re.compile(
    rf"(?P<ability>{ABILITY}) Saving Throw: DC (?P<dc>\d\d?)(?P<where>.*?)(?:First )?Failure: ",
    re.I,
)
_OLD_SAVE = re.compile(
    rf"(?P<where>.*?)must (?:make|succeed on) an? DC (?P<dc>\d\d?) (?P<ability>{ABILITY}) saving "
    r"throw(?:, taking| or take| or(?= be)|\. On a failed save, (?:a|the) \w+ takes)",
    re.I,
)
_FEET = re.compile(
    r"(?:reach|range|within) \d+(?:/\d+)? ?(?:ft|feet)|\d+-foot[\w, -]{0,30}?(?:cone|line|sphere|"
    r"emanation|cylinder|cube)",
    re.I,
)


def read(name: str, text: str) -> Action:
    """With no time or uses, which come from its heading."""
    draft = Found()
    rest = text
    where = ""
    if match := _ATTACK.match(text):
        how = match["how"].lower()
        draft.fields["attack"] = "either" if " or " in how else how
        draft.fields["hit"] = int(match["hit"].replace(" ", ""))
        if match["aside"] and "Grappled by" in match["aside"]:
            draft.fields["does"] = "maul"
        elif match["aside"]:
            draft.fields["ruled"] = True
    elif match := _SAVE.search(text) or _OLD_SAVE.match(text):
        draft.fields["save"] = words.BY_FULL_NAME[match["ability"].title()]
        draft.fields["dc"] = int(match["dc"])
        draft.fields["ruled"] = match.start() > 0 and not _is_only_colour(text[: match.start()])
        draft.fields["targets"] = AREA if re.search(r"\beach\b", match["where"], re.I) else 1
    else:
        return _without_a_roll(name, text)
    where, rest = match["where"], text[match.end() :]
    rest = clauses.take(draft, rest)
    if re.search(r"Success: Half damage|half as much damage on a success", rest, re.I):
        clauses.half(draft, match)
    if re.match(r"(?:until|for|while)\b", rest, re.I):
        draft.rider.pop("gives", None)  # The bot wouldn't know when to end it.
    if re.search(r"\b(?:Grappled|Charmed) by\b|that (?:is|has the) \w+", where):
        needed = [each for each in words.CONDITIONS if each in where]
        draft.fields["needs"] = needed[:4]
    return _finished(name, draft, where, is_whole=not rest)


def _is_only_colour(opening: str) -> bool:
    return bool(
        re.fullmatch(
            r"The [\w -]+? (?:exhales|hurls|throws|magically|spits|emits|roars)[^.]*\. ?", opening
        )
    )


def _finished(name: str, draft: Found, where: str, *, is_whole: bool) -> Action:
    rider = draft.rider
    if size := re.search(rf"one ({'|'.join(words.SIZES)}) or smaller", where, re.I):
        rider.setdefault("size", size[1].title())
    has_rider = rider.get("gives") or rider.get("damage")
    fields = draft.fields | {
        "damage": draft.damage[:4],
        "rider": Rider(**rider) if has_rider else None,
    }
    fields["ruled"] = fields.get("ruled", False) or not is_whole
    figures = ", ".join(_FEET.findall(where))
    return Action(name=name, figures=figures[:100], **fields)


_MOVES = re.compile(
    r"(?:While underwater, )?The [\w -]+? (?:can )?(teleports|jumps|moves|flies|swims) up to "
    r"(\d+ feet|(?:half )?its (?:\w+ )?Speed)"
    r"(?: to an unoccupied space it can see| by spending 10 feet of movement"
    r"| straight toward an enemy it can (?:see|sense)| without provoking Opportunity Attacks)*\.?",
    re.I,
)
_PARRIES = re.compile(r"adds (\d\d?) to its AC against (?:that|one melee) attack", re.I)
_HEALS = re.compile(rf"The [\w -]+? regains ({ROLL}) Hit Points\.?", re.I)


def _without_a_roll(name: str, text: str) -> Action:
    if match := _PARRIES.search(text):
        return Action(name=name, aim="self", does="parry", bonus=int(match[1]))
    if match := _HEALS.fullmatch(text):
        return Action(name=name, aim="self", heal=damage_in(match[1]).dice)
    if match := _MOVES.fullmatch(text):
        does = "disengage" if "without provoking" in text else ""
        does = "teleport" if match[1].lower() == "teleports" else does
        figures = f"{match[1].capitalize()} {match[2]}"
        return Action(name=name, aim="self", does=does, figures=figures)
    roll = re.search(DAMAGE, text, re.I)
    return Action(
        name=name, aim="self", ruled=True, figures=str(damage_in(roll[0]).dice) if roll else ""
    )


def type_or_condition(typed: str) -> str | None:
    return exact(typed, (*words.DAMAGE_TYPES, *words.CONDITIONS, "Exhaustion"))
