"""Reading a sheet that is typed or pasted: `Fighter 5, Str 16, Dex 12, AC 18, HP 44`."""

import re

from bot.games.dnd import block_parts, building, catalogue, dice, stat_blocks, words
from bot.games.dnd.state import FIGURE_SIZE, SPELL_LIMIT, TOP_LEVEL, WEAPON_LIMIT, Sheet, Weapon
from bot.games.dnd.words import ABILITIES, Ability
from bot.rules.errors import RuleError
from bot.rules.names import exact
from bot.rules.text import fold, within

_OTHER_NAMES = {
    "AC": ("Armor Class", "Armour Class"),
    "HP": ("Hit Points", "Max HP", "HP max", "Hit Point Maximum", "Maximum Hit Points"),
    "Initiative": ("Init",),
    "Proficiency": ("Proficiency Bonus", "PB", "Prof"),
    "Spell DC": ("Spell save DC", "Save DC"),
    "Spell attack": ("Spell attack bonus", "Spell attack modifier"),
    **{words.save(short): (f"{name} save",) for short, name in words.FULL_NAMES.items()},
}
_FIGURES = {
    fold(other): name for name in words.FIGURES for other in (name, *_OTHER_NAMES.get(name, ()))
}
_SCORES = {fold(n): short for short, name in words.FULL_NAMES.items() for n in (short, name)}
_RANGES = {
    "AC": (1, 50),
    "HP": (1, 9999),
    "Speed": (0, 500),
    "Attacks": (1, 10),
    "XP": (0, FIGURE_SIZE),
}
_NUMBERED = re.compile(
    r"(?P<name>.*?[a-z]):? ?(?P<sign>[+-])? ?(?P<number>\d{1,6})(?P<rest>\D.*)?", re.I
)
_HEADING = re.compile(r"(?P<heading>[A-Za-z0-9 ()&]{1,30}): *(?P<rest>[A-Za-z].*)")
_WITH_FIGURES = re.compile(
    r"(?P<name>.+?):? \(?(?P<hit>[+-]\d\d?)(?: to hit)?,? \(?(?P<dice>\d*d\d+(?: ?[+-] ?\d+)?)"
    r"(?: (?:bludgeoning|piercing|slashing))?\)?",
    re.I,
)
_MAGIC = re.compile(r"\+([1-3]) (.+)|(.+?),? \+([1-3])")


def read(
    text: str, skipped: list[str], classes: dict[str, int] | None = None, species: str = ""
) -> Sheet:
    """`classes` and `species` are from the form, and count only if the text gives none."""
    if stat_blocks.is_one(text):
        return stat_blocks.read(text, skipped)
    if name := exact(text, catalogue.monster_names()):
        return monster(name)
    whole = "\n".join(block_parts.lines_of(text))
    own_classes, whole = _classes_in(whole)
    own_species, whole = _species_in(whole)
    sheet = building.usual_sheet(own_classes or classes or {}, own_species or species)
    scores, whole = _score_row(whole)
    items = items_of(whole)
    _require_one_creature(whole)
    usual = sheet.model_copy(deep=True)
    # With its class and scores it is a sheet from elsewhere, and we make no choice for it.
    is_their_own = bool(own_classes and (scores or any(map(score_in, items))))
    if is_their_own:
        sheet = Sheet(classes=usual.classes, species=usual.species, size=usual.size)
    sheet.scores |= scores
    sheet.weapons = []
    sheet.spells = []
    for item in items:
        if not _take(sheet, item):
            skipped.append(item)
    named = [each.base or each.name for each in sheet.weapons]
    if named or is_their_own:
        sheet.masteries = named[: building.masteries_allowed(sheet)]
    sheet.weapons = sheet.weapons or usual.weapons
    if not (is_their_own and sheet.spells):
        sheet.spells = list(dict.fromkeys([*sheet.spells, *usual.spells]))[:SPELL_LIMIT]
    if is_their_own and not (sheet.armour or "AC" in sheet.fixed):
        sheet.armour = usual.armour
        sheet.shield = sheet.shield or usual.shield
    for ability, score in sheet.scores.items():
        within(score, words.FULL_NAMES[ability], 1, 30)
    return sheet


def monster(name: str) -> Sheet:
    """Its actions stay in the catalogue."""
    block = catalogue.monster(name)
    assert block is not None
    return block.model_copy(update={"actions": [], "monster": name}).model_copy(deep=True)


def _require_one_creature(text: str) -> None:
    """Or else the last one's figures would take the place of the first one's."""
    creatures = set()
    for line in text.splitlines():
        figures = dict(filter(None, map(figure_in, items_of(line))))
        if "AC" in figures and "HP" in figures:
            creatures.add((figures["AC"], figures["HP"]))
    if len(creatures) > 1:
        raise RuleError("That seems to be more than one stat block. Paste one at a time.")


def _classes_in(text: str) -> tuple[dict[str, int], str]:
    names = "|".join(catalogue.rules().classes)
    between = r"(?: [A-Za-z-]+){0,3}?"
    found: dict[str, int] = {}

    def take(match: re.Match[str]) -> str:
        name = match["name"].title()
        found[name] = within(int(match["level"]), f"A {name}'s level", 1, TOP_LEVEL)
        return f"{match.groupdict().get('between') or ''},"

    for pattern in (
        rf"\b(?P<name>{names})(?: \([^)]*\))?:? (?:level |lvl )?(?P<level>\d{{1,3}})\b",
        rf"\b(?:level|lvl):? (?P<level>\d{{1,3}})(?P<between>{between}) (?P<name>{names})\b",
        rf"\b(?P<level>\d{{1,3}})(?:st|nd|rd|th)[ -]level(?P<between>{between}) "
        rf"(?P<name>{names})\b",
    ):
        text = re.sub(pattern, take, text, flags=re.I)
    alone = re.search(
        rf"(?:^|[,;:\n] ?)(?P<name>{names})(?: \([^)]*\))? ?(?:$|(?=[,;\n]))", text, re.I
    )
    if alone and not found:
        level = re.search(r"(?<!\w )\blevel:? (\d{1,3})\b(?! slots)", text, re.I)
        found[alone["name"].title()] = within(
            int(level[1]) if level else 1, "A level", 1, TOP_LEVEL
        )
        text = text.replace(alone[0], ",").replace(level[0] if level else "\0", ",")
    return found, text


def _species_in(text: str) -> tuple[str, str]:
    names = sorted(catalogue.rules().species, key=len, reverse=True)
    match = re.search(rf"(?<![\w-])(?:{'|'.join(names)})(?= ?(?:[,;\n(]|$))", text, re.I)
    if match is None:
        return "", text
    return exact(match[0], names) or "", text.replace(match[0], ",", 1)


def _score_row(text: str) -> tuple[dict[Ability, int], str]:
    """Scores that stand under their names, or all on one line with no commas."""
    flat = " ".join(text.split("\n"))
    row = stat_blocks.SCORE_ROW.search(flat)
    if bare := re.search(r"(?<![\w/])\d\d?(?: ?/ ?\d\d?){5}(?![\w/])", text):
        numbers = map(int, bare[0].split("/"))
        return dict(zip(ABILITIES, numbers, strict=True)), text.replace(bare[0], ",")
    if row is None:
        names = "|".join(each for each in _SCORES)
        return {}, re.sub(
            rf"(?<=[\d)]) (?=(?:{names}|AC|HP|Speed)\b:? [+-]?\d)", ", ", text, flags=re.I
        )
    return stat_blocks.scores_in(row[0])[0], f"{text[: row.start()]}\n{text[row.end() :]}"


def items_of(text: str) -> list[str]:
    """A heading such as `Spells:` goes, unless it says what the rest of its line are saves of."""
    found = []
    for line in text.splitlines():
        match = _HEADING.fullmatch(line.strip())
        are_saves = bool(match and re.match("sav(es|ing)", match["heading"], re.I))
        for item in re.split(
            r"(?:[,;]|(?<!\d) ?/ | / )(?![^(]*\))", match["rest"] if match else line
        ):
            item = item.strip(" .")
            if are_saves:
                item = re.sub(r"^(\w+)", r"\1 save", item)
            if item and not item.endswith(":"):
                found.append(item)
    return found


def figure_in(item: str) -> tuple[str, int] | None:
    """`AC 18`, or `HP 30/44`, of which the maximum is meant."""
    match = _NUMBERED.fullmatch(re.sub(r"^(\d+) ?(HP|AC)$", r"\2 \1", item, flags=re.I))
    name = _FIGURES.get(fold(match["name"])) if match else None
    slots = re.fullmatch(r"(level [1-9] slots):? (\d\d?)", item, re.I)
    if slots:
        return _FIGURES[fold(slots[1])], int(slots[2])
    if match is None or name is None:
        return None
    number = int(f"{match['sign'] or ''}{match['number']}")
    rest = (match["rest"] or "").strip()
    if name == "HP" and (most := re.fullmatch(r"/ ?(\d{1,6})", rest)):
        number = int(most[1])
    elif rest and not re.fullmatch(r"(?:ft|feet)\.?|\(.*\)", rest):
        return None
    return name, within(number, name, *_RANGES.get(name, (-20, 99)))


def score_in(item: str) -> tuple[Ability, int] | None:
    match = _NUMBERED.fullmatch(item)
    if match is None or match["sign"] or fold(match["name"]) not in _SCORES:
        return None
    if not re.fullmatch(r" ?(?:\(?[+-] ?\d\d?\)?)?", match["rest"] or ""):
        return None
    ability = _SCORES[fold(match["name"])]
    return ability, within(int(match["number"]), words.FULL_NAMES[ability], 1, 30)


def weapon_in(item: str) -> Weapon | None:
    if figured := _WITH_FIGURES.fullmatch(item):
        weapon = weapon_in(figured["name"])
        if weapon and (roll := dice.tidied(figured["dice"])):
            weapon.hit = int(figured["hit"])
            weapon.damage = roll
            return weapon
    match = _MAGIC.fullmatch(item)
    plain = (match[2] or match[3]) if match else item
    base = exact(plain, catalogue.rules().weapons)
    if base is None:
        return None
    magic = int(match[1] or match[4]) if match else 0
    return Weapon(name=f"{base} +{magic}", base=base, magic=magic) if magic else Weapon(name=base)


def armour_in(item: str) -> str | None:
    known = catalogue.rules().armour
    name = re.sub(r"armou?r", "", item, flags=re.I)
    return exact(name, known) or exact(f"{name} Armor", known)


def choices() -> list[str]:
    """Every feature that is picked, and doesn't simply come with a level."""
    rules = catalogue.rules()
    of_classes = (n for each in rules.classes.values() for n in (each.subclass, *each.choices))
    return list(dict.fromkeys([*of_classes, *rules.feats]))


def _take(sheet: Sheet, item: str) -> bool:
    if score := score_in(item):
        sheet.scores[score[0]] = score[1]
    elif figure := figure_in(item):
        sheet.fixed[figure[0]] = figure[1]
    elif weapon := weapon_in(item):
        if not exact(weapon.name, [each.name for each in sheet.weapons]):
            sheet.weapons.append(weapon)
    elif armour := armour_in(item):
        sheet.armour = armour
    elif fold(item) == "shield" and not (sheet.spells or _casts_shield(sheet)):
        sheet.shield = True
    elif spell := catalogue.spell_called(item):
        sheet.spells = list(dict.fromkeys([*sheet.spells, spell]))
    elif skill := exact(item, words.SKILLS):
        sheet.skills.setdefault(skill, 1)
    elif feature := exact(item, choices()):
        sheet.features = list(dict.fromkeys([*sheet.features, feature]))
    else:
        return False
    if len(sheet.weapons) > WEAPON_LIMIT or len(sheet.spells) > SPELL_LIMIT:
        raise RuleError(
            f"A sheet holds {WEAPON_LIMIT} weapons and {SPELL_LIMIT} spells. Leave some out."
        )
    return True


def _casts_shield(sheet: Sheet) -> bool:
    """Shield is a spell too. In a list of spells, or for these two, that is what it means."""
    return next(iter(sheet.classes), "") in ("Wizard", "Sorcerer")


def in_order(scores: dict[Ability, int]) -> str:
    return ", ".join(f"{each} {scores.get(each, 10)}" for each in ABILITIES)
