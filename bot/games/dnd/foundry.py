"""Reading an actor from Foundry's dnd5e system, of any version from 1 on."""

import re

from bot.games.dnd import (
    action_text,
    catalogue,
    derived,
    dice,
    features,
    foundry_features,
    foundry_words,
    pasting,
    words,
    written_actions,
)
from bot.games.dnd.actions import Action, Damage
from bot.games.dnd.dice import Roll
from bot.games.dnd.drafts import Draft, standard_weapon
from bot.games.dnd.foundry_values import Values, is_in_use, system
from bot.games.dnd.loose import Loose
from bot.games.dnd.words import ABILITIES, Ability
from bot.rules.names import exact


class Reader:
    def __init__(self, actor: Loose) -> None:
        self._actor = actor
        self._own = system(actor)
        self._values = Values(actor)
        self._draft = Draft(name=actor["name"].text, is_a_monster=actor["type"].text == "npc")
        self._sheet = self._draft.sheet
        first = self._own["details.originalClass"].text
        self._classes = sorted(self._items("class"), key=lambda each: each["_id"].text != first)

    def _items(self, *kinds: str) -> list[Loose]:
        return [each for each in self._actor["items"] if each["type"].text in kinds]

    def read(self) -> Draft:
        draft = self._draft
        self._who_they_are()
        self._sheet.scores = {
            each: self._values.number(f"abilities.{each.lower()}.value") for each in ABILITIES
        }
        known = self._values.known
        known |= {f"abilities.{each.lower()}.mod": str(draft.modifier(each)) for each in ABILITIES}
        known["prof"] = known["attributes.prof"] = str(derived.proficiency(self._sheet))
        known["details.level"] = str(self._sheet.level)
        self._scales()
        self._skills_and_saves()
        draft.wanted["HP"] = self._hit_points()
        draft.wanted["AC"] = self._armour_class()
        self._spells()
        for item in self._items("feat"):
            # An older file doesn't say which of them are feats.
            is_untyped = not system(item)["type"] and not draft.is_a_monster
            is_unknown = is_untyped and not exact(item["name"].name, features.of(self._sheet))
            is_a_feat = is_unknown or system(item)["type.value"].text == "feat"
            draft.add_feature(item["name"].name, is_a_feat=is_a_feat)
        for item in self._items("weapon"):
            if draft.is_a_monster or system(item)["equipped"]:
                self._weapon(item)
        if draft.is_a_monster:
            self._monsters_features()
        else:
            for item in self._items(*foundry_words.GEAR):
                draft.add_item(item["name"].name, system(item)["quantity"].number)
            draft.coin = {
                n: self._own[f"currency.{n}"].number for n in ("pp", "gp", "ep", "sp", "cp")
            }
        draft.skipped += self._values.unread
        return draft

    def _who_they_are(self) -> None:
        sheet = self._sheet
        for item in self._classes:
            own = system(item)
            key = own["identifier"].text or item["name"].text.lower()
            named = [s for s in self._items("subclass") if system(s)["classIdentifier"].text == key]
            subclass = named[0]["name"].name if named else own["subclass"].name
            name = exact(key, catalogue.rules().classes) or item["name"].name
            self._draft.add_class(name, own["levels"].number, subclass)
        for kind, held in (
            ("dr", sheet.resists),
            ("di", sheet.immune),
            ("ci", sheet.immune),
            ("dv", sheet.vulnerable),
        ):
            listed = self._own[f"traits.{kind}"]
            names = filter(None, map(action_text.type_or_condition, sorted(listed["value"].flags)))
            held += [each for each in names if not (listed["bypasses"] and each in words.PHYSICAL)]
        sheet.masteries = list(
            filter(
                None,
                map(standard_weapon, sorted(self._own["traits.weaponProf.mastery.value"].flags)),
            )
        )
        if not self._draft.is_a_monster:
            races = self._items("race")
            self._draft.set_species(
                races[0]["name"].name if races else self._own["details.race"].name
            )
            return
        sheet.size = foundry_words.SIZES.get(self._own["traits.size"].text, "Medium")
        sheet.kind = exact(self._own["details.type.value"].text, words.CREATURE_TYPES) or "Humanoid"
        rating = self._own["details.cr"]
        whole = max(1, min(30, rating.number))
        fraction = (
            foundry_words.FRACTIONS.get(rating.value)
            if isinstance(rating.value, int | float)
            else None
        )
        sheet.challenge, sheet.fixed["XP"] = fraction or (str(whole), foundry_words.XP[whole - 1])
        sheet.fixed["Proficiency"] = 2 + (whole - 1) // 4
        sheet.fixed["Speed"] = self._own["attributes.movement.walk"].number
        for name, path in ((words.LEGENDARY, "legact"), (words.RESISTANCE, "legres")):
            if most := self._own[f"resources.{path}.max"].number:
                sheet.fixed[name] = most

    def _scales(self) -> None:
        """Such as `@scale.monk.die`."""
        for item in self._classes:
            own = system(item)
            key = own["identifier"].text
            self._values.known[f"classes.{key}.levels"] = own["levels"].text
            for each in (a for a in own["advancement"] if a["type"].text == "ScaleValue"):
                name = each["configuration.identifier"].text or re.sub(
                    r"\W+", "-", each["title"].text.lower()
                )
                for level in range(1, min(20, own["levels"].number) + 1):
                    if step := each[f"configuration.scale.{level}"]:
                        sides = step["faces"].number or step["die"].number
                        # With no number it is `d8`, and a formula may put its own in front.
                        dice = f"{step['number'].text}d{sides}"
                        value = dice if sides else step["value"].text
                        self._values.known[f"scale.{key}.{name}"] = value
                        self._values.known[f"scale.{key}.{name}.die"] = f"d{sides}"

    def _skills_and_saves(self) -> None:
        values = self._values
        proficiency = derived.proficiency(self._sheet)
        for key, skill in foundry_words.SKILLS.items():
            if rank := min(
                2, values.number(f"skills.{key}.value", self._own[f"skills.{key}.value"].number)
            ):
                self._sheet.skills[skill] = 2 if rank == 2 else 1
        for ability in ABILITIES:
            path = f"abilities.{ability.lower()}"
            total = self._draft.modifier(ability) + proficiency * values.number(
                f"{path}.proficient"
            )
            total += values.total(values.text(f"{path}.bonuses.save"))
            total += values.total(values.text("bonuses.abilities.save"))
            self._draft.wanted[words.save(ability)] = total

    def _hit_points(self) -> int:
        values = self._values
        if self._own["attributes.hp.max"].is_set:
            return values.number("attributes.hp.max")
        total = 0
        for own in map(system, self._classes):
            sides = Loose((own["hd.denomination"].text or own["hitDice"].text).lstrip("d")).number
            for gains in (
                each["value"] for each in own["advancement"] if each["type"].text == "HitPoints"
            ):
                for level in range(1, min(20, own["levels"].number) + 1):
                    gain = gains[str(level)]
                    rolled = {"max": sides, "avg": sides // 2 + 1}.get(gain.text, gain.number)
                    total += max(1, rolled + self._draft.modifier("Con")) if gain else 0
        total += self._sheet.level * values.total(values.text("attributes.hp.bonuses.level"))
        return total + values.total(values.text("attributes.hp.bonuses.overall"))

    def _armour_class(self) -> int:
        values = self._values
        dex = self._draft.modifier("Dex")
        way = values.text("attributes.ac.calc")
        worn: dict[str, tuple[str, Loose]] = {}
        for item in (each for each in self._items("equipment") if system(each)["equipped"]):
            kind = system(item)["type.value"].text or system(item)["armor.type"].text
            if kind in ("light", "medium", "heavy", "shield"):
                worn.setdefault("shield" if kind == "shield" else "suit", (kind, item))
        self._sheet.shield = "shield" in worn
        armour, shield = 10, 0
        if "suit" in worn:
            kind, item = worn["suit"]
            own = system(item)
            self._sheet.armour = (
                pasting.armour_in(own["type.baseItem"].text)
                or pasting.armour_in(item["name"].text)
                or ""
            )
            armour = self._worth(item)
            dex = (
                0
                if kind == "heavy"
                else min(dex, own["armor.dex"].number)
                if own["armor.dex"].is_set
                else dex
            )
        if "shield" in worn:
            shield = self._worth(worn["shield"][1])
        if not way:
            return values.number("attributes.ac.value")
        if way == "flat":
            return values.number("attributes.ac.flat")
        armour = values.number("attributes.ac.armor", armour) if "suit" not in worn else armour
        values.known |= {"attributes.ac.armor": str(armour), "attributes.ac.dex": str(dex)}
        total = armour + dex
        if way in foundry_words.UNARMOURED:
            base, added = foundry_words.UNARMOURED[way]
            total = (
                base + self._draft.modifier("Dex") + (self._draft.modifier(added) if added else 0)
            )
        elif way == "natural":
            total = values.number("attributes.ac.flat")
        elif way == "custom":
            total = values.total(values.text("attributes.ac.formula")) or total
        return values.number(
            "attributes.ac.value", total + shield + values.number("attributes.ac.bonus")
        )

    def _worth(self, item: Loose) -> int:
        own = system(item)
        return own["armor.value"].number + own["armor.magicalBonus"].number * is_in_use(item)

    def _spells(self) -> None:
        shares = []
        for item in self._classes:
            key = system(item)["identifier"].text
            parts = [
                item,
                *(s for s in self._items("subclass") if system(s)["classIdentifier"].text == key),
            ]
            named = [
                system(each)["spellcasting.progression"].text or system(each)["spellcasting"].text
                for each in parts
            ]
            way = next((each for each in reversed(named) if each in foundry_words.SHARES), "")
            is_new = system(item)["source.rules"].text == "2024"
            shares += (
                [
                    (
                        system(item)["levels"].number,
                        foundry_words.SHARES[way],
                        way == "artificer" or (is_new and way == "half"),
                    )
                ]
                if way
                else []
            )
        levels = self._own["details.spellLevel"].number if self._draft.is_a_monster else 0
        for level, share, rounds_up in shares:
            is_alone = len(shares) == 1 and level >= share
            levels += (level + (share - 1) * (rounds_up or is_alone)) // share
        self._draft.set_slots(levels)
        for level in words.SPELL_LEVELS:
            if (override := self._own[f"spells.spell{level}.override"]).is_set:
                self._draft.wanted[words.slots(level)] = override.number
        if self._draft.is_a_monster:
            self._draft.wanted = {
                n: v for n, v in self._draft.wanted.items() if v or not n.startswith("Level")
            }
        for item in self._items("spell"):
            key = system(item)["identifier"].text.replace("-", " ")
            self._draft.add_spell(exact(key, catalogue.spell_names()) or item["name"].name)

    def _weapon(self, item: Loose) -> None:
        values = self._values
        own = system(item)
        attack = next(
            (each for each in own["activities"] if each["type"].text == "attack"), Loose()
        )
        kind = own["type.value"].text or own["weaponType"].text
        is_ranged = (
            kind.endswith("R")
            or own["actionType"].text == "rwak"
            or attack["attack.type.value"].text == "ranged"
        )
        named = exact(attack["attack.ability"].text or own["ability"].text, ABILITIES)
        abilities = [each for each in ABILITIES if each == named]
        if attack["attack.ability"].text == "spellcasting":
            abilities = [derived.casting_ability(self._sheet)]
        usual: list[Ability] = (
            ["Str", "Dex"] if "fin" in own["properties"].flags else ["Dex" if is_ranged else "Str"]
        )
        modifier = max(map(self._draft.modifier, abilities or usual))
        values.known["mod"] = str(modifier)
        base = own["type.baseItem"].text or own["baseItem"].text
        is_trained = bool(own["proficient"])
        if not own["proficient"].is_set:
            training = self._own["traits.weaponProf.value"].flags
            is_trained = (
                kind == "natural" or self._draft.is_a_monster or bool({kind[:3], base} & training)
            )
        magic = own["magicalBonus"].number * ("mgc" in own["properties"].flags and is_in_use(item))
        way = "rwak" if is_ranged else "mwak"
        hit = modifier + magic + derived.proficiency(self._sheet) * is_trained
        hit += values.total(
            attack["attack.bonus"].text or own["attackBonus"].text or own["attack.bonus"].text
        )
        hit += values.total(values.text(f"bonuses.{way}.attack"))
        damage = self._damage(own, attack, modifier)
        if not damage:
            self._draft.skipped.append(item["name"].name)
            return
        roll = damage[0][0].plus(magic + values.total(values.text(f"bonuses.{way}.damage")))
        name = item["name"].name
        is_standard = standard_weapon(base) or standard_weapon(name)
        if is_standard and not (self._draft.is_a_monster or damage[1:]):
            self._draft.add_weapon(name, base, magic, hit, roll)
            return
        parts = [
            Damage(dice=str(each), kind=k)
            for each, k in [(roll, damage[0][1]), *damage[1:4]]
            if dice.tidied(str(each))
        ]
        action = Action(
            name=name.replace(",", "") or "Attack",
            attack="ranged" if is_ranged else "melee",
            hit=max(-99, min(99, hit)),
            damage=parts,
        )
        is_a_monsters = self._draft.is_a_monster
        self._add(
            foundry_features.with_its_rest(action, item)
            if is_a_monsters
            else action.but(properties=["Attack"])
        )

    def _add(self, action: Action) -> None:
        if not exact(action.name, [each.name for each in self._sheet.actions]):
            self._sheet.actions.append(action)

    def _damage(self, own: Loose, attack: Loose, modifier: int) -> list[tuple[Roll, str]]:
        """Since version 4 it is in fields, and the ability's modifier goes without saying."""
        found = []
        for part in own["damage.parts"]:
            formula, kind = [*part, Loose(), Loose()][:2]
            found.append((self._values.roll(formula.text), kind.text))
        with_base = attack["damage.includeBase"].value is not False and own["damage.base"]
        for place, part in enumerate(
            [own["damage.base"]] * bool(with_base) + list(attack["damage.parts"])
        ):
            formula = (
                f"{part['number'].text}d{part['denomination'].text}" if part["denomination"] else ""
            )
            formula = (
                part["custom.formula"].text
                if part["custom.enabled"]
                else f"{formula} + {part['bonus'].text or 0}"
            )
            roll = self._values.roll(formula)
            is_implied = with_base and not place and roll.many and "@mod" not in formula
            if roll != Roll(0, 0):
                found.append(
                    (roll.plus(modifier if is_implied else 0), min(part["types"].flags, default=""))
                )
        return [(roll, exact(kind, words.DAMAGE_TYPES) or "") for roll, kind in found]

    def _monsters_features(self) -> None:
        written = [foundry_features.written(each) for each in self._items("feat")]
        attacks = list(self._sheet.actions)
        written_actions.take_actions(
            self._sheet, written, self._draft.skipped, keeps_text=True, besides=attacks
        )
