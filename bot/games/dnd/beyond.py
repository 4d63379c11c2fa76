"""Reading a D&D Beyond character, whose totals have to be worked out from its modifiers."""

import re

from bot.games.dnd import action_text, derived, dice, pasting, words
from bot.games.dnd.dice import Roll
from bot.games.dnd.drafts import Draft, standard_weapon
from bot.games.dnd.loose import Loose
from bot.games.dnd.words import ABILITIES, FULL_NAMES, Ability

_LIGHT, _MEDIUM, _HEAVY, _SHIELD = 1, 2, 3, 4
# What a player has customised is listed under these numbers.
_AC_OVERRIDE, _AC_BONUSES, _ARMOUR_OVERRIDE = 1, (2, 3), 4
_NAME, _DAMAGE_BONUS, _HIT_BONUS, _HIT_OVERRIDE = 8, 10, 12, 13
_PACT_WEAPON, _HEX_WEAPON, _WEAPON_TRAINING, _DEDICATED = 28, 29, 33, 48
_SAVE_OVERRIDE, _SAVE_BONUSES, _SAVE_TRAINING = 38, (39, 40), 41
_HALF, _PROFICIENT, _EXPERT = 2, 3, 4


def _slug(name: str) -> str:
    return re.sub(r"\W+", "-", name.lower()).strip("-")


class Reader:
    def __init__(self, character: Loose) -> None:
        self._it = character
        self._draft = Draft(name=character["name"].text)
        self._sheet = self._draft.sheet
        self._classes = sorted(character["classes"], key=lambda each: not each["isStartingClass"])
        self._worn = [each for each in character["inventory"] if each["equipped"]]
        self._modifiers = self._in_force()

    def read(self) -> Draft:
        draft = self._draft
        for each in self._classes:
            draft.add_class(
                each["definition.name"].name,
                each["level"].number,
                each["subclassDefinition.name"].name,
            )
        draft.set_species(self._it["race.fullName"].name)
        self._sheet.scores = {each: self._score(each) for each in ABILITIES}
        self._features()
        self._skills_and_saves()
        draft.wanted["HP"] = self._hit_points()
        draft.wanted["AC"] = self._armour_class()
        self._spells()
        for item in self._worn:
            if item["definition.filterType"].text == "Weapon":
                self._weapon(item)
        for item in self._it["inventory"]:
            draft.add_item(item["definition.name"].name, item["quantity"].number)
        draft.coin = {
            name: self._it[f"currencies.{name}"].number for name in ("pp", "gp", "ep", "sp", "cp")
        }
        return draft

    def _in_force(self) -> list[Loose]:
        found = [
            each
            for source in ("race", "background", "feat")
            for each in self._it[f"modifiers.{source}"]
        ]
        first = self._feature_ids(self._classes[:1])
        later = self._feature_ids(self._classes[1:])
        for each in self._it["modifiers.class"]:
            is_of_a_later_class = each["componentId"].number in later - first
            if not (is_of_a_later_class and each["availableToMulticlass"].value is False):
                found.append(each)
        for item in self._worn:
            granted = item["definition.grantedModifiers"]
            found += [
                each for each in granted if item["isAttuned"] or not each["requiresAttunement"]
            ]
        return found

    def _feature_ids(self, classes: list[Loose]) -> set[int]:
        return {
            feature["definition.id"].number for each in classes for feature in each["classFeatures"]
        }

    def _of(self, kind: str, *subjects: str) -> list[Loose]:
        return [
            m for m in self._modifiers if m["type"].text == kind and m["subType"].text in subjects
        ]

    def _worth(self, modifier: Loose) -> int:
        """Its number, and the modifier of any ability that it names."""
        place = modifier["statId"].number
        return modifier["value"].number + (
            self._draft.modifier(ABILITIES[place - 1]) if 1 <= place <= 6 else 0
        )

    def _bonus(self, *subjects: str) -> int:
        return sum(map(self._worth, self._of("bonus", *subjects)))

    def _custom(self, kind: int, about: object = None) -> Loose:
        for each in self._it["characterValues"]:
            if each["typeId"].number == kind and (
                about is None or each["valueId"].text == str(about)
            ):
                return each["value"]
        return Loose()

    def _score(self, ability: Ability) -> int:
        place = ABILITIES.index(ability) + 1
        subject = f"{FULL_NAMES[ability].lower()}-score"

        def listed(name: str) -> int:
            return sum(
                each["value"].number for each in self._it[name] if each["id"].number == place
            )

        higher = [
            m for m in self._of("bonus", "ability-score-maximum") if m["statId"].number == place
        ]
        most = 20 + sum(each["value"].number for each in higher)
        added = sum(each["value"].number for each in self._of("bonus", subject))
        score = min(max(most, listed("stats")), listed("stats") + added) + listed("bonusStats")
        return listed("overrideStats") or max(
            [score, *(m["value"].number for m in self._of("set", subject))]
        )

    def _features(self) -> None:
        for each in self._it["feats"]:
            self._draft.add_feature(each["definition.name"].name, is_a_feat=True)
        for source in ("class", "feat"):
            for each in self._it[f"options.{source}"]:
                self._draft.add_feature(each["definition.name"].name)
        for each in self._modifiers:
            if each["type"].text == "weapon-mastery":
                named = re.search(r"\((.*)\)", each["friendlySubtypeName"].text)
                self._sheet.masteries += filter(
                    None, [standard_weapon(named[1]) if named else None]
                )
        for kind, held in (("resistance", self._sheet.resists), ("immunity", self._sheet.immune)):
            lasting = (
                m for m in self._modifiers if m["type"].text == kind and not m["restriction"].text
            )
            held += dict.fromkeys(
                filter(None, (action_text.type_or_condition(m["subType"].text) for m in lasting))
            )
        if "Barbarian" in self._sheet.classes:  # Its file lists a Rage's as if they never ended.
            self._sheet.resists = [
                each for each in self._sheet.resists if each not in words.PHYSICAL
            ]

    def _skills_and_saves(self) -> None:
        sheet = self._sheet
        proficiency = derived.proficiency(sheet)
        for skill in words.SKILLS:
            if self._of("expertise", _slug(skill)):
                sheet.skills[skill] = 2
            elif self._of("proficiency", _slug(skill)):
                sheet.skills[skill] = 1
            if bonus := self._bonus(_slug(skill), "ability-checks"):
                usual = derived.check_parts(sheet, words.SKILLS[skill], skill)
                self._draft.wanted[skill] = derived.total(usual) + bonus
        for place, ability in enumerate(ABILITIES, 1):
            subjects = (f"{FULL_NAMES[ability].lower()}-saving-throws", "saving-throws")
            trained = proficiency if self._of("proficiency", *subjects) else 0
            if (own := self._custom(_SAVE_TRAINING, place)).is_set:
                by_rank = {_HALF: proficiency // 2, _PROFICIENT: proficiency}
                trained = 2 * proficiency if own.number == _EXPERT else by_rank.get(own.number, 0)
            total = self._draft.modifier(ability) + trained + self._bonus(*subjects)
            total += sum(self._custom(each, place).number for each in _SAVE_BONUSES)
            override = self._custom(_SAVE_OVERRIDE, place)
            self._draft.wanted[words.save(ability)] = override.number if override.is_set else total
        if bonus := self._bonus("initiative"):
            self._draft.wanted["Initiative"] = self._draft.modifier("Dex") + bonus

    def _hit_points(self) -> int:
        if self._it["overrideHitPoints"]:
            return self._it["overrideHitPoints"].number
        level = self._sheet.level
        total = self._it["baseHitPoints"].number + self._draft.modifier("Con") * level
        for each in self._of("bonus", "hit-points-per-level"):
            own = [c for c in self._classes if each["componentId"].number in self._feature_ids([c])]
            is_a_classes = own and any(each.value is m.value for m in self._it["modifiers.class"])
            total += each["value"].number * (own[0]["level"].number if is_a_classes else level)
        return total + self._it["bonusHitPoints"].number

    def _armour_class(self) -> int:
        dex = self._draft.modifier("Dex")
        pieces = [each["definition"] for each in self._worn if each["definition.armorTypeId"]]
        shields = [
            each["armorClass"].number for each in pieces if each["armorTypeId"].number == _SHIELD
        ]
        suits = [each for each in pieces if each["armorTypeId"].number != _SHIELD]
        self._sheet.shield = bool(shields)

        def worth(suit: Loose) -> int:
            added = {_LIGHT: dex, _MEDIUM: min(2, dex)}.get(suit["armorTypeId"].number, 0)
            return suit["armorClass"].number + added

        if suits:
            best = max(suits, key=worth)
            self._sheet.armour = (
                pasting.armour_in(best["baseArmorName"].text or best["name"].text) or ""
            )
            total = worth(best) + self._bonus("armored-armor-class")
        else:
            total = (
                10
                + dex
                + max(map(self._worth, self._of("set", "unarmored-armor-class")), default=0)
            )
            total += self._bonus("unarmored-armor-class")
        total = self._custom(_ARMOUR_OVERRIDE).number or total
        total += max(shields, default=0) + self._bonus("armor-class")
        total += sum(self._custom(each).number for each in _AC_BONUSES)
        return self._custom(_AC_OVERRIDE).number or total

    def _spells(self) -> None:
        casters = [
            each
            for each in self._classes
            if (each["definition.canCastSpells"] or each["subclassDefinition.canCastSpells"])
            and each["definition.name"].text != "Warlock"
        ]
        levels = 0
        for each in casters:
            rules = each["definition.spellRules"]
            share = max(1, rules["multiClassSpellSlotDivisor"].number)
            rounds_up = rules["multiClassSpellSlotRounding"].number == 2
            levels += (each["level"].number + (share - 1) * rounds_up) // share
        self._draft.set_slots(levels)
        if len(casters) == 1:
            rows = list(casters[0]["definition.spellRules.levelSpellSlots"])
            for row in rows[casters[0]["level"].number :][:1]:
                for level, many in zip(words.SPELL_LEVELS, row, strict=False):
                    self._draft.wanted[words.slots(level)] = many.number
        spells = [each for group in self._it["classSpells"] for each in group["spells"]]
        for each in (
            *spells,
            *(e for source in ("race", "class", "feat") for e in self._it[f"spells.{source}"]),
        ):
            self._draft.add_spell(each["definition.name"].name)
        if bonus := self._bonus("spell-attacks"):
            self._draft.wanted["Spell attack"] = (
                derived.figures(self._sheet)["Spell attack"] + bonus
            )
        if bonus := self._bonus("spell-save-dc"):
            self._draft.wanted["Spell DC"] = derived.figures(self._sheet)["Spell DC"] + bonus

    def _weapon(self, item: Loose) -> None:
        weapon = item["definition"]
        own = item["id"].number
        properties = {each["name"].text for each in weapon["properties"]}
        is_ranged = weapon["attackType"].number == 2
        roll = dice.read(
            dice.tidied(weapon["damage.diceString"].text or weapon["fixedDamage"].text) or "0"
        )
        abilities: list[Ability] = ["Dex"] if is_ranged else ["Str"]
        if "Finesse" in properties:
            abilities = ["Str", "Dex"]
        if "Monk" in self._sheet.classes and (
            weapon["isMonkWeapon"] or self._custom(_DEDICATED, own)
        ):
            abilities.append("Dex")
            roll = max(roll, self._martial_die(), key=lambda each: each.average)
        if self._custom(_HEX_WEAPON, own) or self._custom(_PACT_WEAPON, own):
            abilities += ["Cha"] * any(
                m["type"].text == "replace-weapon-ability" for m in self._modifiers
            )
        modifier = max(map(self._draft.modifier, abilities))
        category = "simple-weapons" if weapon["categoryId"].number == 1 else "martial-weapons"
        own_training = self._custom(_WEAPON_TRAINING, weapon["baseItemId"].number).number
        is_trained = (
            self._of("proficiency", category, _slug(weapon["type"].text))
            or self._custom(_PACT_WEAPON, own)
            or own_training >= _PROFICIENT
        )
        granted = [
            m
            for m in weapon["grantedModifiers"]
            if item["isAttuned"] or not m["requiresAttunement"]
        ]
        magic = sum(
            m["value"].number
            for m in granted
            if (m["type"].text, m["subType"].text) == ("bonus", "magic")
        )
        hit = modifier + magic + derived.proficiency(self._sheet) * bool(is_trained)
        hit += self._bonus(
            "weapon-attacks", "ranged-weapon-attacks" if is_ranged else "melee-weapon-attacks"
        )
        hit = self._custom(_HIT_OVERRIDE, own).number or hit + self._custom(_HIT_BONUS, own).number
        added = modifier + magic + self._custom(_DAMAGE_BONUS, own).number
        if not (is_ranged or "Two-Handed" in properties):
            added += sum(
                each["value"].number for each in self._of("damage", "one-handed-melee-attacks")
            )
        name = self._custom(_NAME, own).name or weapon["name"].name
        self._draft.add_weapon(name, weapon["type"].text, magic, hit, roll.plus(added))
        if any(each["type"].text == "damage" for each in granted):
            self._draft.skipped.append(f"{name}'s extra damage")

    def _martial_die(self) -> Roll:
        for feature in (each for known in self._classes for each in known["classFeatures"]):
            if feature["definition.name"].text == "Martial Arts":
                return dice.read(dice.tidied(feature["levelScale.dice.diceString"].text) or "0")
        return Roll(0, 0)
