"""Fifth edition's and old-school monsters have a fixed set of stats, so any other is a scrap."""

import re

from bot.rules.stat_blocks.found import Reading

_ARMOUR = re.compile(r"ac|armou?r class", re.I)
_CHALLENGE = re.compile(r"(.* )?(cr|challenge)\b", re.I)
_PASSIVE = re.compile(r"passive perception", re.I)
_HIT_DICE = re.compile(r"(hd|hit dice)\b", re.I)
_MORALE = re.compile(r"morale|ml|mrl", re.I)
"""A player's character has none."""

_SCORES = (
    r"str(ength)?|dex(terity)?|con(stitution)?|int(elligence)?|wis(dom)?|ch(a|arisma)?"
    r"|fort(itude)?|ref(lex)?|will?|sanity|honou?r|willpower|luck"
)
_SKILLS = (
    r"acrobatics|animal handling|arcana|athletics|deception|history|insight|intimidation"
    r"|investigation|medicine|nature|perception|performance|persuasion|religion"
    r"|sleight of hand|stealth|survival"
)
_LIST_OF_SKILLS = re.compile(r"^[\W_]*skills(?![^\W_]).*", re.I | re.M)
_WAYS_TO_MOVE = r"walk|fly|swim|climb|burrow"
_USUAL = re.compile(
    rf"(sv )?({_SCORES})( mod| save)?|(passive )?({_SKILLS})"
    rf"|(({_WAYS_TO_MOVE}) )?(speed|move(ment)?|mv|mov|spd)|(speed )?({_WAYS_TO_MOVE})"
    r"|darkvision|blindsight|truesight|tremorsense|infravision|telepathy"
    r"|(max )?(hp|hit points)|(hd|hit dic?e)( mod)?|a?ac|armou?r( class)?"
    r"|cr|challenge( rating| level)?|level|xp( value)?|experience|proficiency( bonus)?"
    r"|init(iative)?|(spell )?save dc|attack bonus|damage|dmg|dam|act"
    r"|touch|flat footed|base atk"
    r"|morale|ml|thac0|(\w+ )?saves?|saving throws?|magic resistance|(?-i:[A-Z]{1,4})",
    re.I,
)
"""A short name in capitals, such as SAN, is some table's own stat and not a scrap of prose."""


def is_of_the_family(found: Reading) -> bool:
    """Games that have an armour class, or Wisdom and Charisma, share most of their stats."""
    names = {_bare(each.name).lower() for each in found.stats}
    return any(map(_ARMOUR.fullmatch, names)) or {"wis", "cha"} <= names or {"w", "ch"} <= names


def is_one(found: Reading) -> bool:
    names = [_bare(each.name) for each in found.stats]

    def has(name: re.Pattern[str]) -> bool:
        return any(map(name.fullmatch, names))

    def mentions(name: re.Pattern[str]) -> bool:
        """A value such as 1/4 or `2 to 4` is no whole number, and so is among the skipped."""
        return any(map(name.match, [*names, *found.skipped]))

    is_fifth_edition = mentions(_CHALLENGE) and has(_PASSIVE)
    is_old_school = mentions(_HIT_DICE) and has(_MORALE)
    return is_fifth_edition or is_old_school


def is_usual(name: str) -> bool:
    return bool(_USUAL.fullmatch(_bare(name)))


def drop_the_unusual(found: Reading, text: str) -> None:
    """Any name may stand among skills, on a line of only stats, or before a weapon's dice."""
    skills = " ".join(_LIST_OF_SKILLS.findall(text))
    written = {_letters_and_digits(each.typed) for each in found.stats}
    plain: set[str] = set()
    for line in text.splitlines():
        own = {_letters_and_digits(item) for item in re.split("[,;]", line)}
        if own <= written:
            plain |= own
    for stat in found.stats[:]:
        is_a_weapon = isinstance(stat.value, str) and "\n" not in text.strip()
        is_plain = stat.name in skills or _letters_and_digits(stat.typed) in plain
        if not (is_usual(stat.name) or is_plain or is_a_weapon):
            found.stats.remove(stat)
            found.skipped.append(stat.typed)


def _letters_and_digits(text: str) -> str:
    return re.sub(r"[\W_]+", "", text)


def _bare(name: str) -> str:
    """`hit_points` and `Speed (fly)` as `hit points` and `Speed`."""
    return re.sub(r" ?\([^()]*\)|\.", "", name).replace("_", " ").replace("-", " ")
