"""Attacks in a stat block. Each becomes a stat that rolls to hit, and one that rolls its damage."""

import re

from bot.rules.stat_blocks import words
from bot.rules.stat_blocks.found import DAMAGE, SIGNED, Reading, Stat, is_dice

_ROLL = (
    r"[0-9]{0,2}[dD][0-9]{1,3}(?:k[hl]1)?(?: ?[-+] ?(?:[0-9]{0,2}[dD])?[0-9]{1,3}(?![\w/])){0,6}"
)
_WORD = r"(?!(?:or|and)\b)[^\W\d_](?:[^\W\d_]|['’/-])*"
_NAME = rf"(?P<name>{_WORD}(?: {_WORD}){{0,3}}?)"
_LABEL = rf"(?:{words.ATTACKS}:? ?(?:\[[^\[\]]*\] ?)?)"
_COUNT = r"(?:\+?[0-9]{1,2} ?(?:[x×] ?)?)?"
_START = rf"(?:^|(?<=[,;.|:)] )|(?<=,)|(?<= or )|(?<= and )){_LABEL}?{_COUNT}"
_NOTE = r"(?: \([^()]*\))?"
_BONUS = r"(?P<hit>[-+][0-9]{1,2})(?:/[-+][0-9]{1,2})*"
_END = r"[^,;.|]*"
_OWN = r"(?P<own> ?\+ ?(?:[0-9]/[0-9]|½)? ?(?i:db|dm)\b)?"

KIND = r"(?i:(?:melee|ranged)(?:(?: or |/)ranged)?(?: weapon| spell)?)"
_AIMED = r"(?=[-+][0-9]{1,2}(?: to hit|, r(?:each|ange) ))"
# A PDF may lose the tt of Attack, which it prints as one sign.
_IN_A_SENTENCE = re.compile(
    rf"(?:^|(?<=[.)] )(?=[A-ZÀ-Þ]))(?:Actions |[RC]: |(?:Melee |Ranged )?Attack: )?"
    rf"(?!(?:Weapon )?Attack(?: Roll)?:|(?:Magical )?{KIND} A\w* ?\w*(?: Roll)?:"
    r"|Melee/Ranged:|To Hit:)"
    rf"(?:\+[1-3] )?(?P<name>[^\W\d_][^\d.:(),]{{0,40}}?)(?:,? \+[1-3])?{_NOTE}"
    r"(?i:[.:] ?[^\d.:]{0,34}(?:a(?:tt| )ack|ataque|attaque|angriff)[^\d.:]{0,30}:? ?"
    rf"| (?:- )?{KIND}(?: attack(?: roll)?:?|:) ?{_AIMED}"
    rf"|[.:] (?:{KIND}|to hit): {_AIMED}"
    r"|[.:]? (?=\S+ (?:to hit|vs\b))"
    rf"|[.:] (?=[-+][0-9]{{1,2}}(?: hit, {_ROLL}|, [0-9]+ \({_ROLL}\))))"
    r"(?P<hit>[-+][0-9]{1,2})\b"
)
_WITHOUT_A_NAME = re.compile(r"[-+][0-9]{1,2}(?: to hit)?, (?:reach|range) [0-9]")
_DAMAGE_DONE = re.compile(
    r"(?:(?:\. |, |; )(?:\w+ ?: ?)?|Hit:? ?)"
    rf"(?:(?:[0-9]+ ?)?\((?P<a>{_ROLL})\)|(?P<b>{_ROLL})|(?P<flat>[0-9]+)(?=(?: \w+)? damage))"
    rf"(?: \w+ (?:damage,? plus|\+) [0-9]+ \((?P<more>{_ROLL})\) \w+(?: damage)?(?=\.|$))?"
)
_A_CIRCUMSTANCE = re.compile(r" to hit (?:in|if|when|while|against)\b| vs\.? (?!ac\b|touch)[a-z]")
"""With no damage, `-1 to hit in daylight` and `+2 vs. fear` are no attacks."""
_DAMAGE_IN_BRACKETS = re.compile(rf"^ to hit(?:, r[^().:]{{1,30}}\.?)? \(({_ROLL}[^()]*)\)")
_IN_A_LIST = [
    re.compile(_START + _NAME + pattern)
    for pattern in (
        rf"{_NOTE}:? {_BONUS}(?: melee| ranged| to hit)? \((?P<damage>{_ROLL})(?P<rest>[^()]*)\)",
        rf"{_NOTE}:? {_BONUS}{_NOTE}(?: \[[^\[\]]*\])?(?:,| -)? (?i:damage:? )?"
        rf"(?P<damage>{_ROLL})(?P<rest>{_END})",
        rf":? (?P<hit>[0-9]{{1,3}})%{_NOTE}, (?:\w+:? )?(?P<damage>{_ROLL}){_OWN}(?P<rest>{_END})",
        rf" \({_BONUS}, (?P<damage>{_ROLL})(?P<rest>[^()]*)\)",
        rf": [A-Z][a-z]+(?: [A-Z][a-z]+)? \| (?P<damage>{_ROLL})(?P<rest>{_END})(?P<hit>)",
        rf" \((?P<damage>{_ROLL})(?![0-9])(?P<rest>[^()]*)\)"
        r"(?= or | and | [a-z]+ \(| ?[,;.|]|$)(?P<hit>)",
    )
]
"""In turn: `bite +4 (1d6)`, `Bite +4, Damage 1d6`, `Bite 50%, 1D6`, `bite (+4, 1d6)`,
`Bite: Close | 1d6` and `bite (d6)`."""
_DICE_FIRST = re.compile(rf"(?:(?<=[:,] )|(?<= or ))({_ROLL}) ({_WORD}(?: {_WORD})?)(?= or |,|$)")
_WITH_STRENGTH = re.compile(rf"{_NAME} ?: ?Str ?\+ ?(?P<damage>{_ROLL})")
_PLAIN_DAMAGE = re.compile(rf"(?:[0-9]+ ?\()?({_ROLL})\)?(?: [^-+].*)?")


def from_sentences(line: str, found: Reading) -> str:
    """As fifth edition writes them. It gives back what stands before the first."""
    line = re.sub(r"(?<=: \+) (?=[0-9]{1,2} to hit)", "", line)
    matches = list(_IN_A_SENTENCE.finditer(line))
    ends = [*(each.start() for each in matches[1:]), len(line)]
    for match, end in zip(matches, ends, strict=False):
        text = _DAMAGE_IN_BRACKETS.sub(r". Hit: \1", line[match.end() : end])
        if _A_CIRCUMSTANCE.match(text) and not re.search(_ROLL, text):
            found.skipped.append(match[0] + text)
            continue
        done = _DAMAGE_DONE.search(text)
        # Dice that come after some other effect belong to that effect.
        if done and re.search(r": (?![0-9(])", text[: done.start()]):
            done = None
        damage = "+".join(filter(None, done.groups())) if done else ""
        _add(match["name"].strip(" -"), match["hit"], damage, found)
        if rest := (text[done.end() :] if done else text).strip(" ,."):
            found.skipped.append(f"{match['name']} … {rest}")
    before = line[: matches[0].start()] if matches else line
    if _WITHOUT_A_NAME.search(before):
        found.skipped.append(before.strip())
        return ""
    return before


def is_one(line: str) -> bool:
    return bool(_IN_A_SENTENCE.match(line))


def from_strength(line: str, found: Reading) -> str:
    """As Savage Worlds writes one: `Bite: Str+d6`."""
    match = _WITH_STRENGTH.match(line)
    if not match:
        return line
    _add(match["name"], "", f"@Strength+{match['damage']}", found)
    if rest := line[match.end() :].strip(" ,."):
        found.skipped.append(f"{match['name']} … {rest}")
    return ""


def from_list(line: str, found: Reading) -> str:
    """It gives back the line without them."""

    def take(match: re.Match[str]) -> str:
        name = match["name"]
        if (
            words.VITAL.fullmatch(name.removesuffix(" ½"))
            or words.GROUP.match(f"{name} x")
            or name.lower().startswith("damage")
            or name == "x"  # As in 3x +4.
            or name.isnumeric()  # Such as the ½ of a small monster's Hit Dice.
            or words.is_cut_from_a_sentence(name)
        ):
            return match[0]
        # Without the sheet's damage bonus, the dice would be wrong.
        own = match.groupdict().get("own") or ""
        if match["rest"].startswith(" damage") and not match["hit"]:
            found.skipped.append(name)
            name = "Damage"  # As Dungeon World's monsters have it.
        # A weapon that rolls one die or another needs someone to choose.
        is_open = own or match["rest"].startswith((" or ", "+", "x", "×", "*"))
        _add(name, match["hit"], "" if is_open else match["damage"], found)
        if rest := ((match["damage"] + own if is_open else "") + match["rest"]).strip(" ,"):
            found.skipped.append(f"{name} … {rest}")
        return ", "

    if re.match(f"{words.ATTACKS}:", line):
        line = _DICE_FIRST.sub(r"\2 (\1)", line)
    for pattern in _IN_A_LIST:
        line = pattern.sub(take, line)
    return re.sub(r"(?<=, ) ?(?:or|and) ", "", line)


def from_row(name: str, hit: str, damage: str, found: Reading) -> None:
    dice = _PLAIN_DAMAGE.fullmatch(damage)
    hit = hit.rstrip("%") if re.fullmatch(r"[-+][0-9]{1,2}|[0-9]{2}%?", hit) else ""
    if name and (hit or dice):
        _add(name, hit, dice[1] if dice else "", found)


def _add(name: str, hit: str, damage: str, found: Reading) -> None:
    """A signed `hit` is added to a d20, and any other is a chance."""
    found.pasted = found.pasted or bool(hit)
    damage = damage.replace(" ", "")
    if hit:
        value = f"1d20{hit}" if SIGNED.fullmatch(hit) else int(hit)
        found.attacks.append(Stat(name, value, f"{name} {hit}"))
    if damage.isdigit() or is_dice(damage):
        name += DAMAGE if hit else ""
        found.attacks.append(
            Stat(name, int(damage) if damage.isdigit() else damage, f"{name} {damage}")
        )
