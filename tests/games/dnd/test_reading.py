"""Pasted sheets and stat blocks, and other tools' files. All of them are made up."""

import pytest

from bot.games.dnd import derived, importing, pasting, repertoire, views, weapons
from bot.games.dnd.state import Sheet
from bot.rules.errors import RuleError

NEW = """Mire Stalker
Large Monstrosity, Unaligned
AC 14 Initiative +2 (12)
HP 45 (6d10 + 12)
Speed 30 ft., Swim 30 ft.
Str 18 +4 +4 Dex 14 +2 +4 Con 15 +2 +2
Int 3 −4 −4 Wis 12 +1 +1 Cha 6 −2 −2
Resistances Cold
CR 3 (XP 700; PB +2)
Actions
Multiattack. The stalker makes two Snap attacks.
Snap. Melee Attack Roll: +6, reach 5 ft. Hit: 11 (2d6 + 4)
Piercing damage. If the target is a Medium or smaller creature, it has the Prone condition.
Bog Breath (Recharge 5–6). Constitution Saving Throw: DC 12, each creature in a 15-foot Cone.
Failure: 10 (3d6) Poison damage. Success: Half damage.
"""
OLD = """> ## Mire Stalker
> *Large monstrosity, unaligned*
> - **Armor Class** 14 (natural armor)
> - **Hit Points** 45 (6d10 + 12)
> - **Speed** 30 ft., swim 30 ft.
> |STR|DEX|CON|INT|WIS|CHA|
> |:---:|:---:|:---:|:---:|:---:|:---:|
> |18 (+4)|14 (+2)|15 (+2)|3 (-4)|12 (+1)|6 (-2)|
> - **Saving Throws** Dex +4
> - **Damage Resistances** cold
> - **Challenge** 3 (700 XP)
> ### Actions
> ***Multiattack.*** The stalker makes two snap attacks.
> ***Snap.*** *Melee Weapon Attack:* +6 to hit, reach 5 ft., one target. *Hit:* 11 (2d6 + 4) \
piercing damage. If the target is Medium or smaller, it is knocked prone.
> ***Bog Breath (Recharge 5-6).*** Each creature in a 15-foot cone must make a DC 12 \
Constitution saving throw, taking 10 (3d6) poison damage on a failed save, or half as much \
damage on a successful one.
"""


SCORES = "\n".join(NEW.splitlines()[5:7])
IN_HTML = "<table><tr><td>" + "</td><td>".join(SCORES.split()) + "</td></tr></table>"
IN_ROWS = """| | Str. | Dex. | Con. | Int. | Wis. | Cha. |
|-|-|-|-|-|-|-|
| **Score** | 18 | 14 | 15 | 3 | 12 | 6 |
| **Modifier** | +4 | +2 | +2 | -4 | +1 | -2 |
| **Saving Throw** | +4 | +4 | +2 | -4 | +1 | -2 |"""


@pytest.mark.parametrize(
    "text",
    [
        NEW,
        OLD,
        NEW.replace("\n", "\r\n"),
        NEW.replace(" ", "\xa0"),
        NEW.replace(SCORES, IN_HTML),
        NEW.replace(SCORES, IN_ROWS),
        NEW.replace("(12)\nHP", "(12) HP").replace("12)\nSpeed", "12) Speed"),
        NEW.replace("AC 14", "Armor Class:\n14").replace("HP 45", "Hit Points:\n45"),
        NEW.replace("Actions\n", "").replace("AC 14", "Actions\nAC 14"),
        NEW.replace("Snap. Melee", "**Snap**: Melee\n").replace("11 (2d6 + 4)", "(2d6 + 4)"),
        NEW.replace("Snap. ", "#### Snap\n"),
        NEW.replace("\n", " "),
        NEW.replace("Resistances", "Source: My own notes\nResistances"),
        OLD.replace(".***", ":***"),
        NEW.replace("attacks.\nSnap", "attacks. Snap"),
    ],
)
def test_a_stat_block_reads_the_same_in_any_layout(text):
    skipped = []
    sheet = pasting.read(text, skipped)
    figures = derived.figures(sheet)
    assert [figures[each] for each in ("AC", "HP", "Dex save", "Int save")] == [14, 45, 4, -4]
    assert (sheet.resists, sheet.fixed["XP"], sheet.size, skipped) == (["Cold"], 700, "Large", [])
    assert [views.figures_of(sheet, each) for each in repertoire.written(sheet)] == [
        "Snap ×2",
        "+6 to hit, 2d6+4 Piercing, Prone",
        "Con DC 12, 3d6 Poison",
    ]
    breath = sheet.actions[2]
    assert (breath.recharge, breath.half) == (5, True)
    assert not any(each.ruled for each in sheet.actions)


def test_an_action_that_has_no_name_is_listed_as_skipped():
    skipped = []
    pasting.read(NEW.replace("Actions\n", "Actions\nIt bites for 1d4 at dawn\n"), skipped)
    assert skipped == ["It bites for 1d4 at dawn"]


def test_a_resistance_keeps_its_condition_over_a_line_break():
    skipped = []
    text = NEW.replace("Resistances Cold", "Resistances cold; slashing\nfrom nonmagical attacks")
    assert pasting.read(text, skipped).resists == ["Cold"]
    assert skipped == ["slashing from nonmagical attacks"]


def test_what_follows_a_stat_block_is_no_part_of_its_last_action():
    skipped = []
    sheet = pasting.read(NEW.replace("CR 3", "CR ½") + "Description\nIt lives in bogs.", skipped)
    assert (sheet.challenge, sheet.actions[2].ruled) == ("1/2", False)
    assert skipped == ["All from “Description” on"]
    with pytest.raises(RuleError, match="more than one stat block"):
        pasting.read(NEW + OLD, [])


def test_a_heading_or_a_wrapped_line_that_only_looks_like_an_entry():
    text = NEW.replace("Actions\n", "Wet. It swims.\nEnvironment: Bog\nActions\n")
    text += "Counter. If it is hit\nwith a Melee Attack Roll, it hisses."
    names = [each.name for each in pasting.read(text, []).actions]
    assert names == ["Multiattack", "Snap", "Bog Breath", "Counter", "Wet"]


def test_a_character_on_one_line_is_no_monster_for_naming_a_challenge():
    sheet = pasting.read("Druid 4, Wis 16, HP 30, AC 14, Wild Shape CR 1/2 (no flying)", [])
    assert sheet.classes == {"Druid": 4}


def test_nothing_after_an_unknown_clause_is_applied():
    text = NEW.replace("a Medium or smaller creature", "wet")
    snap = pasting.read(text, []).actions[1]
    assert snap.ruled and snap.rider is None and "wet" in snap.text


def test_a_typed_sheet_lists_what_it_skipped():
    skipped = []
    sheet = pasting.read("Level 5 Dwarf Cleric\nWis 18, AC 17, HP 12/40\nMace +1, a goat", skipped)
    figures = derived.figures(sheet)
    assert [figures[each] for each in ("AC", "HP", "Spell DC")] == [17, 40, 15]
    assert (sheet.species, sheet.weapons[0].magic, skipped) == ("Dwarf", 1, ["a goat"])


def imported(document):
    sheet = Sheet.model_validate(importing.read(document).sheet)
    attacks = [*(weapons.attack_with(sheet, each) for each in sheet.weapons), *sheet.actions]
    return derived.figures(sheet), [views.figures_of(sheet, each) for each in attacks]


def beyond(level=5):
    sword = {"name": "Longsword", "type": "Longsword", "filterType": "Weapon", "categoryId": 2}
    sword |= {"attackType": 1, "damage": {"diceString": "1d8"}}
    mail = {"name": "Scale Mail", "filterType": "Armor", "armorClass": 14, "armorTypeId": 2}
    big = 1_700_000_001
    given = [
        {"type": "proficiency", "subType": "martial-weapons"},
        {"type": "proficiency", "subType": "wisdom-saving-throws"},
        {"type": "replace-weapon-ability", "subType": "charisma-score"},
    ]
    return {
        "data": {
            "name": "Vesna",
            "stats": [{"id": n, "value": v} for n, v in enumerate((8, 16, 14, 10, 12, 18), 1)],
            "baseHitPoints": 3 + 5 * level,
            "race": {"fullName": "Human"},
            "classes": [
                {"level": level, "isStartingClass": True, "definition": {"name": "Warlock"}}
            ],
            "modifiers": {"class": given},
            "inventory": [
                {"id": big, "equipped": True, "definition": sword},
                {"id": big + 1, "equipped": True, "definition": mail},
            ],
            "characterValues": [
                {"typeId": 29, "value": True, "valueId": str(big)},
                {"typeId": 41, "value": 4, "valueId": "3"},
            ],
        }
    }


def test_a_beyond_file():
    figures, attacks = imported(beyond())
    assert [figures[each] for each in ("AC", "HP", "Wis save", "Con save")] == [16, 38, 4, 8]
    assert attacks == ["+7 to hit, 1d8+4 Slashing"]


def test_a_foundry_file():
    die = {"identifier": "die", "scale": {"1": {"faces": 6}, "5": {"faces": 8}}}
    monk = {"identifier": "monk", "levels": 5}
    monk["advancement"] = [{"type": "ScaleValue", "configuration": die}]
    fist = {
        "equipped": True,
        "proficient": 1,
        "type": {"value": "simpleM"},
        "damage": {"base": {"custom": {"enabled": True, "formula": "1@scale.monk.die + @mod"}}},
        "activities": {"a": {"type": "attack", "attack": {"ability": "dex"}}},
    }
    scores = zip(("str", "dex", "con", "int", "wis", "cha"), (10, 18, 12, 8, 16, 10), strict=True)
    figures, attacks = imported(
        {
            "name": "Oru",
            "type": "character",
            "_stats": {"systemVersion": "5.2.4"},
            "system": {
                "abilities": {n: {"value": v, "proficient": int(n == "dex")} for n, v in scores},
                "attributes": {"hp": {"max": 33}, "ac": {"calc": "unarmoredMonk"}},
            },
            "items": [
                {"name": "Monk", "type": "class", "system": monk},
                {"name": "Fist", "type": "weapon", "system": fist},
            ],
        }
    )
    assert [figures[each] for each in ("AC", "HP", "Dex save")] == [17, 33, 7]
    assert attacks == ["+7 to hit, 1d8+4"]


def test_a_file_with_impossible_numbers_is_refused():
    assert importing.read({"name": "Nobody"}) is None
    with pytest.raises(RuleError, match="out of range"):
        importing.read(beyond(level=99))


def test_a_condition_whose_end_is_not_understood_is_left_to_the_gm():
    text = NEW.replace("the Prone condition.", "the Blinded condition until the moon sets.")
    snap = pasting.read(text, []).actions[1]
    assert snap.ruled and snap.rider is None


def test_a_sheet_from_elsewhere_gains_nothing_that_it_does_not_list():
    skipped = []
    text = "Wizard 4\n8/14/13/17/12/10\n22hp, AC: 12 (15 w/ mage armor)\nRapier +5 1d8+3\n"
    sheet = pasting.read(text + "Tasha's Hideous Laughter", skipped)
    figures = derived.figures(sheet)
    assert [figures[each] for each in ("HP", "AC", "Initiative")] == [22, 12, 2]
    assert (sheet.features, sheet.skills, sheet.spells) == ([], {}, ["Hideous Laughter"])
    assert [(each.hit, each.damage) for each in sheet.weapons] == [(5, "1d8+3")] and not skipped


def test_a_spell_that_is_named_on_the_form_joins_the_usual_ones():
    assert {"Fire Bolt", "Grease"} <= {*pasting.read("Grease", [], {"Wizard": 3}).spells}


def test_a_foundry_monsters_attack_says_that_it_has_more_to_it():
    text = "<p>[[/attack]]. [[/damage]]. The target has the &amp;Reference[Prone] condition.</p>"
    tail = {"damage": {"base": {"number": 1, "denomination": 8}}, "description": {"value": text}}
    scores = {each: {"value": 14} for each in ("str", "dex", "con", "int", "wis", "cha")}
    actor = {"name": "Newt", "type": "npc", "system": {"abilities": scores}}
    actor["items"] = [{"name": "Tail", "type": "weapon", "system": tail}]
    (action,) = Sheet.model_validate(importing.read(actor).sheet).actions
    assert action.ruled and action.text == "The target has the Prone condition."


NOTES = """### Mire Stalker
*Large monstrosity, CR 3 (700 XP)*
- **AC** 14 (natural armor) | **HP** 45 (6d10+12) | **Speed** 30 ft.
- **STR** 18 (+4) **DEX** 14 (+2) **CON** 15 (+2) **INT** 3 (-4) **WIS** 12 (+1) **CHA** 6 (-2)
- **Damage Resistances** cold | **Damage Immunities** poison
- **Actions:**
  - **Wail.** Everyone hears it.
  - **Snap.** *Melee Weapon Attack:* +6 to hit, reach 5 ft. Hit: 11 (`dice: 2d6+4`) piercing damage.
"""
WITHOUT_SPACES = """Mire Stalker
Large monstrosity, unaligned
Armor Class14 (natural armor)
Hit Points45 (6d10 + 12)
Speed30 ft.
STR DEX CON INT WIS CHA
18 (+4) 14 (+2) 15 (+2) 3 (-4) 12 (+1) 6 (-2)
Damage Resistancescold
Damage Immunitiespoison
Challenge3 (700 XP)
Actions
Wail.Everyone hears it.
Snap.Melee Weapon Attack: +6 to hit, reach 5 ft. Hit: 11 (2d6 + 4) piercing damage.
"""


@pytest.mark.parametrize("text", [NOTES, WITHOUT_SPACES])
def test_a_monster_from_a_gms_notes_or_a_page_that_copies_without_spaces(text):
    sheet = pasting.read(text, [])
    assert (sheet.challenge, sheet.fixed["AC"], sheet.fixed["HP"]) == ("3", 14, 45)
    assert (sheet.resists, sheet.immune) == (["Cold"], ["Poison"])
    wail, snap = sheet.actions
    assert (wail.name, snap.hit, snap.damage[0].dice) == ("Wail", 6, "2d6+4")


def test_a_characters_figures_between_bars_and_not_their_familiars():
    vitals = "AC 15 | HP 31 (4d10+9) | Speed 30 ft.\nFamiliar: Owl (AC 11, HP 1)"
    sheet = pasting.read(f"Bo\nFighter 4\n\n{vitals}\n\nSTR 16, DEX 12", [])
    assert (sheet.fixed["AC"], sheet.fixed["HP"]) == (15, 31)


@pytest.mark.parametrize(
    "head",
    [
        "AC 14 (hide) · HP 45 (6d10+12) · Speed 30 ft.",
        "AC 14, HP 45, Speed 30 ft.",
        "Armor Class. 14\nHit Points. 45\nSpeed. 30 ft.",
    ],
)
def test_a_short_block_keeps_its_figures_and_an_attack_with_no_kind(head):
    scores = "STR = 18, DEX = 14, CON = 15, INT = 3, WIS = 12, CHA = 6"
    attack = "Snap: +6 to hit, reach 5 ft., 2d6+4 piercing damage."
    sheet = pasting.read(f"Stalker\n{head}\n{scores}\n{attack}\nCR 3", [])
    assert [sheet.fixed[name] for name in ("AC", "HP", "Speed")] == [14, 45, 30]
    assert sheet.actions[0].name == "Snap"


def test_the_part_of_a_formula_that_is_left_out_is_listed():
    skipped = []
    sheet = pasting.read(OLD.replace("14 (natural armor)", "11 + the spell's level"), skipped)
    assert sheet.fixed["AC"] == 11
    assert skipped == ["All but the 11 of AC 11 + the spell's level"]


def test_two_creatures_in_short_lines_are_not_mixed():
    with pytest.raises(RuleError, match="Paste one at a time"):
        pasting.read("Ghoul, AC 13, HP 8\nGiant, AC 15, HP 32", [])


def test_an_attack_that_wraps_before_the_word_attack():
    text = WITHOUT_SPACES.replace("Snap.Melee Weapon Attack:", "Snap. Melee Weapon\nAttack:")
    assert [(each.name, each.hit) for each in pasting.read(text, []).actions][1:] == [("Snap", 6)]
