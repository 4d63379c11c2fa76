"""A sheet as it is put together from another tool's file."""

import re
from dataclasses import dataclass, field

from bot.games.dnd import catalogue, creation, derived, dice, features, pasting, weapons, words
from bot.games.dnd.dice import Roll
from bot.games.dnd.state import FEATURE_LIMIT, SPELL_LIMIT, WEAPON_LIMIT, Sheet, Weapon
from bot.rules.names import exact
from bot.rules.text import fold

_SUBCLASS_WORDS = (
    *("Berserker", "Lore", "Life", "Land", "Champion", "Open Hand", "Devotion", "Hunter", "Thief"),
    *("Draconic", "Fiend", "Evo"),
)
"""Each is in the name of one of the document's subclasses, in the 2014 rules too."""


@dataclass(slots=True)
class Draft:
    name: str = ""
    sheet: Sheet = field(default_factory=Sheet)
    wanted: dict[str, int] = field(default_factory=dict)
    """The figures that the other tool would show."""
    attacks: list[tuple[Weapon, int, Roll]] = field(default_factory=list)
    """Each weapon, with the bonus to hit and the damage that it would show."""
    items: dict[str, int] = field(default_factory=dict)
    coin: dict[str, int] = field(default_factory=dict)
    skipped: list[str] = field(default_factory=list)
    is_a_monster: bool = False

    def add_class(self, name: str, level: int, subclass: str) -> None:
        known = exact(name, catalogue.rules().classes)
        self.sheet.classes[known or name or "Class"] = level
        ours = catalogue.rules().classes[known].subclass if known else ""
        word = next((each for each in _SUBCLASS_WORDS if each in ours), "")
        if word and re.search(rf"\b{word}" + ("" if word == "Evo" else r"\b"), subclass):
            self.sheet.features.append(ours)
        elif subclass:
            self.skipped.append(subclass)
        if known is None:
            self.skipped.append(f"{name}'s features")

    def set_species(self, name: str) -> None:
        """`Elf, High` is a High Elf, and a Hill Dwarf is a Dwarf. A Half-Orc is no Orc."""
        written = set(re.findall(r"[\w-]+", name.lower()))
        known = sorted(catalogue.rules().species, key=len, reverse=True)
        found = next((each for each in known if {*each.lower().split()} <= written), "")
        self.sheet.species = found or name
        self.sheet.size = features.species(self.sheet).size
        if name and not found:
            self.skipped.append(f"{name}'s traits")

    def add_feature(self, name: str, *, is_a_feat: bool = False) -> None:
        plain = re.sub(
            r"^(?:Fighting Style|Metamagic|Invocations?|Eldritch Invocations?)\W+| \(.*\)$",
            "",
            name,
        )
        known = exact(plain, pasting.choices())
        subclasses = [each.subclass for each in catalogue.rules().classes.values()]
        if known and known not in (*self.sheet.features, *subclasses):
            self.sheet.features = [*self.sheet.features, known][:FEATURE_LIMIT]
        elif is_a_feat and not known and "Ability Score" not in name:
            self.skipped.append(name)

    def add_spell(self, name: str) -> None:
        known = catalogue.spell_called(name)
        if known is None or len(self.sheet.spells) >= SPELL_LIMIT:
            self.skipped.append(name)
        elif known not in self.sheet.spells:
            self.sheet.spells.append(known)

    def add_weapon(self, name: str, base: str, magic: int, hit: int, damage: Roll) -> None:
        name = name.replace(",", "") or base or "Weapon"
        if exact(name, [each.name for each, _hit, _damage in self.attacks]):
            return
        if len(self.attacks) >= WEAPON_LIMIT:
            self.skipped.append(name)
            return
        known = standard_weapon(base) or standard_weapon(name) or ""
        weapon = Weapon(
            name=name, base="" if known == name else known, magic=max(-9, min(9, magic))
        )
        self.attacks.append((weapon, max(-99, min(99, hit)), damage))

    def add_item(self, name: str, count: int) -> None:
        if name:
            self.items[name] = min(9999, self.items.get(name, 0) + max(1, count))

    def finished(self) -> Sheet:
        """Wherever the rules here would give another number, the other tool's is set by hand."""
        sheet = self.sheet
        sheet.fixed |= self.wanted
        sheet = Sheet.model_validate(sheet.model_dump())
        creation.keep_only_what_differs(sheet)
        for weapon, hit, damage in self.attacks:
            ours = weapons.attack_with(sheet, weapon)
            if derived.total(derived.hit_parts(sheet, ours)) != hit:
                weapon.hit = hit
            if dice.read(ours.damage[0].dice).plus(derived.modifier_for(sheet, ours)) != damage:
                weapon.damage = dice.tidied(str(damage))
            sheet.weapons.append(weapon)
        creation.make_it_fit(sheet)
        return sheet

    def modifier(self, ability: words.Ability) -> int:
        return derived.modifier(self.sheet, ability)

    def set_slots(self, caster_level: int) -> None:
        row = catalogue.rules().slots[min(20, caster_level) - 1] if caster_level > 0 else []
        for level in words.SPELL_LEVELS:
            self.wanted[words.slots(level)] = row[level - 1] if level <= len(row) else 0


def standard_weapon(name: str) -> str | None:
    """`Crossbow, Light` and `lightcrossbow` are the Light Crossbow."""
    turned = " ".join(reversed(name.split(",")))
    return next(
        (each for each in catalogue.rules().weapons if fold(each) in (fold(name), fold(turned))),
        None,
    )
