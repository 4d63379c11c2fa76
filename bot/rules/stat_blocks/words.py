"""The few words by which the parts of a stat block are known."""

import re

ABILITIES = ("STR", "DEX", "CON", "INT", "WIS", "CHA")

_SYNONYMS = (
    ("hp", "hit points"),
    ("ac", "armor class", "armour class"),
    ("hd", "hit dice"),
)

VITAL = re.compile(r"hp|hit points|a?ac|armou?r( class)?|hd|hit dice|speed|move(ment)?", re.I)
"""These are kept even when words follow the number, as in `Armour 2 point hide`."""
ARMOUR = re.compile(r"(?:AC|(?i:armou?r class)):? -?[0-9]")
HIT_DICE = re.compile(r"hd|hit dice", re.I)
FRACTIONAL = re.compile(r"(.* )?(challenge( rating)?|cr|hd|hit dice|range|reach)", re.I)
"""After one of these, `1/4` isn't 1 left of 4."""
GROUP = re.compile(
    r"(?:attributes|abilities|ability scores|approaches|characteristics|skills|senses"
    r"|stat(?:istic)?s|defen[cs]es|secondary characteristics)[:.]? +(?=\D)",
    re.I,
)
"""It heads a list of stats, and is no part of the first one's name."""
SAVES = re.compile(
    r"(?:saving throws|saves|jets de sauvegarde|tiradas de salvación|rettungswürfe)[:.]? +(?=\D)",
    re.I,
)
SAVES_BELOW = re.compile(r"(saving throws|saves):?( \(.*\))?", re.I)
THINGS_BELOW = re.compile(r"(items|inventory|gear|equipment|attacks|weapons|spells):?", re.I)
DEEDS_BELOW = re.compile(r"(.* )?(standard|free|bonus|legendary|lair) actions?:?", re.I)
"""A bare `Actions` may head ratings, as in Blades in the Dark."""
ONE_OF_EACH = re.compile(r"parry|block|dr", re.I)
"""A character may have one of these for each weapon, or each part of the body."""
ATTACKS = r"(?i:(?:atk|att?|attacks?|weapons?|melee|ranged)\b)"
SPENT = re.compile(
    r"hp|[mfs]p|.* points|health|life|vitality|stamina|stress|sanity|san|mana|luck|wounds|hope"
    r"|willpower|str|dex|wil",
    re.I,
)
"""After one of these, `7/12` is surely 7 left of 12."""
_LABELS = re.compile(
    r"(?-i:[a-z])|about|total|desc|(.* )?(page|(?-i:pp?|pg)\.)|(?-i:X?MM|X?PHB)"
    r"|(multi-?)?attacks?|atk|att|#att?|melee|ranged|hit|special|source|range|area|burst|cone|radius"
    r"|(?-i:reach)|reach .+|(?-i:damage)|.*_(id|index|number|order)"
    r"|vs\.? ac|.* ((?-i:x)|has|have|had)( .*)?"
    r"|(?!(spell( save)?|class|save) dc).*\bdc|(no\.|number) app.*",
    re.I,
)
"""The number after one of these belongs to something else."""
NOT_STATS = re.compile(
    r"(?:(?:damage |condition )?(?:immun|resistanc|vulnerab|weakness)\w*|resist|languages?"
    r"|gear|equipment|items|treasure|(?-i:LOOT)|feats|edges|hindrances|special \w+"
    r"|notes|traits|(?:dis)?advantages|quirks|perks|stunts|aspects"
    r"|(?:\w+ ){0,3}(?:spells|cantrips|spell-like abilities|spellcasting)"
    r"|[0-9](?:st|nd|rd|th)[- ]level)\b[:.]? +(?=[^-+0-9\s:=])(?!d[0-9])|(?:no\.|number) app",
    re.I,
)
"""It heads a list of other things, which may have numbers of their own."""

_JOINING = re.compile(
    r"\b(?:the|an?|and|or|to|of|in|on|for|with|within|if|is|are|its?|by|at|as|that|can|when|from"
    r"|has|have|per|plus|vs|each|all|they|their|you|must|into|until|against"
    r"|de|la|le|les|el|los|que|una?|une|et|en|der|das|und|mit)\b"
)
_NAME = re.compile(
    r"(?!(?:The|An?|At|It|Its|They|This|These|Each|If|When|Can|Has) )(?:No\. |[^\W\d_½¼])"
    r"(?:[^\d.:;()\[\]+=<>]|\([^\d()]+\))*(?:[0-9]{1,2}|(?<!\w{5})\.)?"
)
_ASIDE = re.compile(r"\([^()]*\)")


def joining_words(text: str) -> int:
    """How many of the small words that sentences have, and names seldom do."""
    return len(_JOINING.findall(_ASIDE.sub("", text)))


def is_cut_from_a_sentence(name: str) -> bool:
    parts = name.replace(".", " ").split()
    is_broken_off = any(map(_JOINING.fullmatch, parts[:1] + parts[-1:]))
    return is_broken_off or joining_words(name) > 1


def looks_like_a_name(name: str) -> bool:
    """`Sleight of Hand` and `passive Perception` do, and `The mech stands` doesn't."""
    own = _ASIDE.sub("", name) if VITAL.match(name) else name
    parts = re.sub(r"^(\w{3}) (?:mod|save)$", r"\1", own).split()
    small = [each for each in parts if each.islower() and not _JOINING.fullmatch(each)]
    return bool(_NAME.fullmatch(name)) and len(small) < 2 and not _LABELS.fullmatch(name)


def heads_a_list(line: str) -> bool:
    """Of stats, saves or attacks."""
    return bool(GROUP.match(line) or SAVES.match(line) or re.match(f"{ATTACKS}:", line))


def synonyms(name: str) -> tuple[str, ...]:
    """In lower case, with the name itself."""
    return next((each for each in _SYNONYMS if name.lower() in each), (name.lower(),))
