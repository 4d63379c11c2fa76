import pytest

from bot.rules import stat_blocks
from bot.rules.errors import RuleError
from bot.rules.names import ratings_among
from bot.rules.text import ratings

BLOCK = """Bog Imp
Small fiend (swamp), chaotic evil
Armor Class 13 (slime, shield)
Hit Points 9 (2d6 + 2)
Speed 25 ft.
STR\tDEX\tCON
8 (−1)\t14 (+2)\t12 (+1)
Skills Stealth +4
Challenge 1/4 (50 XP)
Claw. Melee Weapon Attack: +4 to hit, reach 5 ft., one target. Hit: 4 (1d4 + 2) slashing damage."""
BOTH = {"STR": 8, "DEX": 14}


def values(text):
    return {each.name: each.value for each in stat_blocks.read(text).stats}


@pytest.mark.parametrize(
    "text",
    [
        "STR 8 DEX 14",
        "STR 8 (-1) DEX 14 (+2)",
        "STR: 8\r\nDEX = 14\r\n",
        "STR8; DEX+14",
        "STR DEX\n8 14",
        "STR DEX 8 14",
        "STR\tDEX\n8\t14",
        "\ufeffSTR,DEX\n8,14",
        '"STR";"DEX"\n"8";"14"',
        "Name,STR,CON,DEX\nImp,8,,14",
        "Stat,Value\nSTR,8\nDEX,14",
        "STR\n8 (−1)\nDEX\n14 (+2)",
        "| STR | DEX |\n|---|---|\n| 8 | 14 |",
        "- **STR** 8\n- **DEX**\u00a014",
        "Value,Stat\n8,STR\n14,DEX",
        '"Stat","Value"\n"STR","8.0"\n"DEX","１４"',
        "8 STR, 14 DEX",
        "STR 3D6 (8), DEX 2D6+6\n(14).",
        "| Name | Cost | Regular | Half |\n|-|-|-|-|\n| STR | 1 | 8 | 4 |\n| DEX | 2 | 14 | 7 |",
        "| | Imp |\n|-|-|\n| Characteristics | STR 8, DEX 14 |",
        '```statblock\ncolumns: 2\nSTR: "8"\nDEX: 14\nsources:\n  - name: A\n    desc: 94\n```',
        "| Skill | Base | 1/2 | 1/5 |\n|-|-|-|-|\n| STR | 8 | 4 | 1 |\n| DEX | 14 | 7 | 2 |",
        "Imp\nSTR: 8 -1\nDEX: 14 2\n\nItems\nRope\nRations 8",
        "Imp\nSTR\nDEX\n8 (-1) 14 (+2)",
    ],
)
def test_each_way_of_writing_the_same_two_stats(text):
    assert values(text) == BOTH


@pytest.mark.parametrize(
    ("text", "meant"),
    [
        ("Longsword 1d8, Bow 1d6 + 2", {"Longsword": "1d8", "Bow": "1d6 + 2"}),
        ("Wild: {1d8, 1d6}kh1", {"Wild": "{1d8, 1d6}kh1"}),
        ("Spot Hidden 45%", {"Spot Hidden": 45}),
        ("DB +1D4 Spot Hidden 45% Dodge 30%", {"DB": "1D4", "Spot Hidden": 45, "Dodge": 30}),
        ("DB -1d4, Luck 50", {"DB": "-1d4", "Luck": 50}),
        (
            "Spear (d6 damage) 3 HP 1 Armor\nClose, Reach\nHorde, Small",
            {"HP": 3, "Armor": 1, "Damage": "d6"},
        ),
        ("STR 3 HP 1 Armor 2", {"STR": 3, "HP": 1, "Armor": 2}),
        ("Gold 1,000", {"Gold": 1000}),
        ("Slot 1 3, Spell Slot 2: 4, D20 5", {"Slot 1": 3, "Spell Slot 2": 4, "D20": 5}),
        ("Body Mind\n3 4", {"Body": 3, "Mind": 4}),
    ],
)
def test_values(text, meant):
    assert values(text) == meant


@pytest.mark.parametrize("breaks", ["\n", "\r\n", " "])
def test_a_stat_block_with_or_without_its_line_breaks(breaks):
    text = BLOCK.replace("\n", breaks).replace("\t", "\t" if breaks == "\n" else " ")
    reading = stat_blocks.read(text)
    assert values(text) == {
        **{"Armor Class": 13, "Hit Points": 9, "Speed": 25},
        **{"STR": 8, "DEX": 14, "CON": 12, "Stealth": 4},
        **{"Claw": "1d20+4", "Claw damage": "1d4+2"},
    }
    assert [each.modifier for each in reading.stats[3:6]] == [-1, 2, 1]
    assert all(word in str(reading.skipped) for word in ("Imp", "slime", "1/4", "slashing"))


@pytest.mark.parametrize(
    "text",
    [
        "Sneak 1.5",
        "Sneak 1,5",
        "Sneak - 3",
        "Gold 1 200",
        "Sneak 1d",
        "Sneak 1d8",
        "HP 7/12",
        "Body Mind 3 4",
    ],
)
def test_a_typed_list_refuses_what_it_cannot_use(text):
    with pytest.raises(RuleError, match="I can't read"):
        ratings(f"Charm 2, {text}", "A skill", 9, [])


def test_a_game_with_its_own_names_skips_the_rest_of_a_paste_but_not_a_slip():
    names, skipped = ["Prowess", "Strength"], []
    assert ratings_among("Prowess 5 Str 7 Stamina 12", names, "ability", skipped) == {
        "Prowess": 5,
        "Strength": 7,
    }
    assert skipped == ["Stamina 12"]
    with pytest.raises(RuleError, match="Did you mean Strength"):
        ratings_among("Prowess 5 Strenght 7", names, "ability", [])


def everything(text):
    mods = {f"{e.name} mod": e.modifier for e in stat_blocks.read(text).stats if e.modifier}
    return values(text) | mods


@pytest.mark.parametrize(
    "text",
    [
        "Score\tMod\tSave\nStr\t8\t-1\t-1\nDex\t15\t+2\t+4",
        "\tMod\tSave\nStr\t8\t−1\t−1\tDex\t15\t+2\t+4",
        "Imp\nMOD SAVE\nStr 8 -1-1 Dex 15+2+4",
        "Score Mod Save Str 8 −1 −1 Dex 15 +2 +4",
        "|STAT|SCORE|MOD|SAVE|\n|-|-|-|-|\n|Str|8|-1|-1|\n|Dex|15|+2|+4|",
        "||Str|Dex|\n|-|-|-|\n|Score|8|15|\n|Mod|-1|+2|\n|Save|-1|+4|",
        "Imp\nStr 8 (-1), Dex 15 (+2)\nSaving Throws Str -1, Dex +4",
        "Str 8 (-1)\nDex 15 (+2)\n\n# Saves\nStr: -1\nDex: 4",
    ],
)
def test_each_score_keeps_its_modifier_and_its_save(text):
    assert everything(text) == {
        **{"Str": 8, "Str mod": -1, "Str save": -1},
        **{"Dex": 15, "Dex mod": 2, "Dex save": 4},
    }


@pytest.mark.parametrize(
    ("text", "meant"),
    [
        (
            "AC 7 [12], HD 2 (9hp), THAC0 18 [+1], ML 8",
            {"AC": 7, "AAC": 12, "HD": 2, "HP": 9, "THAC0": 18, "Attack bonus": 1, "ML": 8},
        ),
        ("HD 3+1 (14hp)", {"HD": 3, "HD mod": 1, "HP": 14}),
        ("筋力 12、敏捷 14", {"筋力": 12, "敏捷": 14}),
        ("4 HP, 1 Armor, 12 WIL, pike (d8)", {"HP": 4, "Armor": 1, "WIL": 12, "pike": "d8"}),
        ("Careful: Fair (+2)\nQuick: Poor (-1)", {"Careful": 2, "Quick": -1}),
        ("Good (+3) Lore, Will\nFair (+2) Shoot", {"Lore": 3, "Will": 3, "Shoot": 2}),
        (
            "Ape\nST 13 [30]\nSkills: Climbing-14; Stealth-12.",
            {"ST": 13, "Climbing": 14, "Stealth": 12},
        ),
        ("Axe 1d6*2, Maul 1d8*3", {"Axe": "1d6*2", "Maul": "1d8*3"}),
        ("Will to live: 3\nMana: 7/12\nGrit: 2", {"Will to live": 3, "Mana": 12, "Grit": 2}),
    ],
)
def test_the_ways_of_particular_games(text, meant):
    assert values(text) == meant


@pytest.mark.parametrize(
    "line",
    [
        "Bow. Ranged Attack Roll: +4, range 80/320 ft. Hit: 5 (1d6 + 2) Piercing damage.",
        "***Bow.** Ranged Weapon Attack:* +4 to hit, range 80/320 ft.,\none target. *Hit:* 5 "
        "(1d6 + 2) piercing damage plus 2 (1d4) fire damage if it is lit.",
        "ATK 2 Bow +4 (1d6+2) or 1 howl",
        "Ranged [one-action] Bow +4 (deadly), Damage 1d6+2 piercing",
        "- Bow: +4, 1d6+2 piercing",
        "| Weapon | To hit | Damage | Range |\n|-|-|-|-|\n| Bow | +4 | 1d6+2 piercing | 80 |",
    ],
)
def test_an_attack_becomes_two_rolls(line):
    assert values(f"Imp\nHP 7\n\n{line}") == {"HP": 7, "Bow": "1d20+4", "Bow damage": "1d6+2"}


@pytest.mark.parametrize(
    "line",
    [
        "Gas: All within close DC 12 CON or blinded for 1d4 rounds.",
        "Weaknesses fire 5, cold 2",
        "Save As: Fighter: 6",
        "Damage: 2d6/2d6",
        "Thresholds: 13/26",
        "Peril 1/4 (50 XP)",
        "The beast stands 15 ft. tall.",
        "Stealth-2",
        "Tribes\n1. Oak\n2. Ash",
        "Str\tDex\n16\t13\n17\t14",
        "| d4 | Mood |\n|-|-|\n| 1 | Sly |\n| 2 | Sad |",
        "| Item | Weight | Cost |\n|-|-|-|\n| Rope | 2 | 5 |\n| Lamp | 1 | 3 |",
    ],
)
def test_what_is_not_surely_a_stat_is_listed_and_not_kept(line):
    reading = stat_blocks.read(f"Imp\nHP 7\n\n{line}")
    assert [each.name for each in reading.stats] == ["HP"]
    assert reading.skipped[1:]


@pytest.mark.parametrize(
    ("lines", "listed"),
    [
        ("- Halberd: Heavy, Reach 2, Push 1, 1d10 slashing", "Push 1"),
        ("- Sting (12): 1d+2 imp; Cost 3", "Cost 3"),
        ("- 55 (Brawling), 1D8+4 (1D8+DB), AP -2", "AP -2"),
        ("Swamp Bestiary p. 41", "41"),
        ("### Bonus Actions\n- Shift decoy 20ft", "decoy"),
        (
            "Phases:\n| Step | Cue | Change |\n|-|-|-|\n| 1 | Hurt | Hides |\n| 2 | Wet | Grows |",
            "1",
        ),
        ("| Kind | Level | Spell |\n|-|-|-|\n| Rite | 1 | Mire |\n| Rite | 2 | Fog |", "Mire"),
    ],
)
def test_the_numbers_of_other_things_are_listed_and_not_kept(lines, listed):
    reading = stat_blocks.read(f"Imp\nHP 7\n\n{lines}")
    assert [each.name for each in reading.stats] == ["HP"]
    assert listed in str(reading.skipped)


@pytest.mark.parametrize("above", ["", "\n \n"])
@pytest.mark.parametrize(
    ("title", "meant"),
    [
        ("# Bog Knight 6", {}),
        ("**Bog Knight** — Size 2", {"Size": 2}),
        ("Bog Knight Creature –1", {"Creature": -1}),
    ],
)
def test_a_title_is_no_part_of_a_stat(above, title, meant):
    text = f"{above}{title}\nHP 7\nAC 12"
    assert values(text) == {**meant, "HP": 7, "AC": 12}
    assert "Bog Knight" in str(stat_blocks.read(text).skipped)


@pytest.mark.parametrize(
    ("text", "meant"),
    [
        ("# Might 3\n# Wits 2\n# Grit 1", {"Might": 3, "Wits": 2, "Grit": 1}),
        ("# Level 3\nHP 7\nAC 12", {"Level": 3, "HP": 7, "AC": 12}),
        ("Imp\nHP 7\nSummon Creature 2", {"HP": 7, "Summon Creature": 2}),
        ("Imp\nActions\nProwl 2", {"Prowl": 2}),
        ("Imp\nAC 12\nHit Dice: ½ (1d4 hit points)", {"AC": 12}),
        ("**Bog Imp CL 3**\nSmall\nHP 7", {"CL": 3, "HP": 7}),
        ("Imp: 4 HP, 12 PSY, claws d4/d6", {"HP": 4, "PSY": 12}),
        ("Imp\nHP 7\nAt rank 1, it flies", {"HP": 7}),
        ("Imp\nHP 7\nAxe\nHurt: 4\nBow\nHurt: 2", {"HP": 7}),
        ("---\nhp: '7'\nstats:\n- grit: '2'\n---", {"hp": 7, "grit": 2}),
        (
            "Imp\n<table>\n<tr><th>STR</th>\n<th>DEX</th></tr><tr><td>8</td><td>14</td></tr></table>",
            BOTH,
        ),
        (
            "Imp\n| STR | 8 | -1 | DEX 14 | +2 |\n| INT | 3 | -4 |",
            {**BOTH, "INT": 3},
        ),
        ("Imp\nHP 7\nSave Target 12", {"HP": 7, "Save Target": 12}),
        ("Imp\nSmall\nSTR 8, DEX 14, 2d6 coins", BOTH),
        ("Imp\nSmall\nSIZ: 2D6 (7), POW: 3D6 (11)", {"SIZ": 7, "POW": 11}),
        ("Imp\nSmall\nST 9 {-10}; DX 12 {40}", {"ST": 9, "DX": 12}),
        ("Imp\n<pre>AC 12\nHP 7</pre>", {"AC": 12, "HP": 7}),
        ("Imp\nAC (no cloak) 12\nAC (cloak) 13", {"AC (no cloak)": 12, "AC (cloak)": 13}),
        ("Imp\nSmall\nLore: Good (+3) from Scholar +2, Trained +1", {"Lore": 3}),
        (
            "- Parry:\n  - Axe: 9\n- Axe: 13\n- Body:\n  - Might: 2",
            {"Parry Axe": 9, "Axe": 13, "Might": 2},
        ),
        (
            "| Name | Base | Bonus |\n|-|-|-|\n| Wits | 3 | +4 |\n| Grit | 1 | +1 |",
            {"Wits": 3, "Wits mod": 4, "Grit": 1, "Grit mod": 1},
        ),
        (
            "\t\tScore\tMod\tSaving\nstr\t \t9\t\t-1\t\t2\ndex\t\t12\t\t1\t\t1",
            {"str": 9, "str mod": -1, "str save": 2, "dex": 12, "dex mod": 1, "dex save": 1},
        ),
    ],
)
def test_each_stat_keeps_its_own_name_and_number(text, meant):
    assert values(text) == meant


SIX = [
    ("STR", 8, -1),
    ("DEX", 15, 4),
    ("CON", 10, 0),
    ("INT", 3, -4),
    ("WIS", 9, 1),
    ("CHA", 12, 1),
]


def each_score(pattern, between="\n"):
    return between.join(
        pattern.format(name=name, score=score, mod=f"{(score - 10) // 2:+}", save=f"{save:+}")
        for name, score, save in SIX
    )


@pytest.mark.parametrize(
    ("text", "has_saves"),
    [
        ("Mod\nSave\n" + each_score("{name}\n{score}\n{mod}\n{save}"), True),
        (each_score("{name} (Mod/Save)") + "\n" + each_score("{score} ({mod}/{save})"), True),
        (
            "\n".join(each_score(f"{{{row}}}", "|") for row in ("name", "score", "mod", "save")),
            True,
        ),
        (each_score("{name} {score} {mod} {save}", " ").replace("STR", "S TR"), True),
        (each_score("{name} {mod} ({score})", ", "), False),
        (each_score("{name}", "|") + "\n" + each_score("{score} [{mod}]", "|"), False),
        (each_score("{name}", "/") + ": " + each_score("{score}", "/"), False),
    ],
)
def test_the_six_scores_in_any_layout(text, has_saves):
    meant = {name: score for name, score, _save in SIX}
    saves = {f"{name} save": save for name, _score, save in SIX if has_saves}
    assert values(f"Imp\nHP 7\n{text}\nSpeed 30 ft.") == {"HP": 7, **meant, **saves, "Speed": 30}


def test_six_scores_whose_modifiers_follow_another_rule_keep_them():
    text = each_score("{name} {score} (+1)", ", ")
    assert [each.modifier for each in stat_blocks.read(text).stats] == [1] * 6


@pytest.mark.parametrize(
    "text",
    [
        "Orcs (6): AC 6; HD 2; hp 9 each; #AT 1; Save F1; ML 8.",
        "Orc (AC 6, HD 2, hp 9, ML 8, AL C) guards the door.",
        "2 Orcs AC 6 HD 2 hp 9 ML 8",
        "AC 6 / HD 2 / hp 9 - ML 8",
        "3 Orcs [AL C, AC 6, HD 2, hp 9, ML 8]",
        "**Orc** from area 15 (HD 2 AC 6 1d6 F1 hp 9 ML 8)",
        "Orcs are tall, grey and loud. AC 6 HD 2 hp 9 Saves D7 R8 H9 B10 S11, ML 8",
        "Orc\nThey nest in caves. The young have AC 9, HD 1, MV 6.\n\nOrc: AC 6, HD 2, hp 9, ML 8",
        "Orc—AC: 6, HD: 2, hp: 9, ML: 8",
        "Orc\nAC 6\nHD 2\nhp 9\nML 8\nA chief (AC 3, HD 4, MV 12).\nRaids 3, often",
    ],
)
def test_an_old_school_monster_has_only_its_own_stats(text):
    assert values(text) == {"AC": 6, "HD": 2, "hp": 9, "ML": 8}
    assert ratings(text, "A stat", 10, []) == values(text)


@pytest.mark.parametrize(
    ("text", "meant"),
    [
        ("Wolf (2 HP, 12 WIL, bite (d6))", {"HP": 2, "WIL": 12, "bite": "d6"}),
        ("Orc: AC 6, HD 4-7, CL/XP 4/120, MV 9", {"AC": 6, "CL": 4, "XP": 120, "MV": 9}),
        ("Imp\nHit Points:\n9 (2d8) Armor Class:\n10", {"Hit Points": 9, "Armor Class": 10}),
        ("Imp\nHit Points: 2d8 (9)\nAC - 15", {"Hit Points": 9, "AC": 15}),
        ("Imp\nHP 7\nSpeed 5 ft. Languages None CR 1 (XP 200)", {"HP": 7, "Speed": 5, "CR": 1}),
        ("Small, EvilAC 11 (hide)HP 7Speed 5 ft.", {"AC": 11, "HP": 7, "Speed": 5}),
        ("Imp\nHP;7\nTHAC0;19 [0]\nSize: 10' × 30' area", {"HP": 7}),
        ("Name\tAC\tHP\tDamage\nImp\t15\t7\t1d6", {"AC": 15, "HP": 7, "Damage": "1d6"}),
        ("Imp (AC 12, HP 4, Sword 1d6)", {"AC": 12, "HP": 4, "Sword": "1d6"}),
        ("Imp: AC 6, HD 1, axe 1d6, ML 7", {"AC": 6, "HD": 1, "axe": "1d6", "ML": 7}),
        ("Imp: AC 6; HD 1; D 1-8; SV Fort +4", {"AC": 6, "HD": 1, "Damage": "1d8", "Fort save": 4}),
        ("Claws 2d10 DMG I:60", {"Claws": "2d10", "I": 60}),
        ("Imp\nSmall\nHit Points (HP): 7", {"Hit Points": 7}),
    ],
)
def test_stats_that_run_into_their_neighbours(text, meant):
    assert values(text) == meant


@pytest.mark.parametrize(
    "text",
    [
        "_**Club**_ _Melee Weapon Attack:_ +4 to hit, reach 5 ft. _Hit:_ (1d6) damage.",
        "Club +1. Melee Weapon Attack: + 4 to hit, reach 5 ft. Hit: 3 (1d6) damage.",
        "+1 Club. Melee or Ranged Weapon\nAttack: +4 to hit, reach 5 ft. Hit: 3 (1d6) damage.",
        "Club. Melee Weapon A ack: +4 to hit, reach 5 ., one target. Hit: 3 (1d6) damage.",
        "Att 2 Club (+4, 1d6)",
        "#### Club\n*Melee/Ranged:* +4 to hit, 1d6 bludgeoning.",
        "**Club**\n\n*Melee Attack Roll:* +4, reach 5 ft.\n\n*Hit:* 3 (1d6) damage.",
        "**Club.** *Melee Attack Roll:* `dice: d20+4` (+4). *Hit:* `dice: 1d6` (`1d6`) damage.",
    ],
)
def test_an_attack_keeps_its_own_name(text):
    assert values(f"Imp\nHP 7\n\n{text}") == {"HP": 7, "Club": "1d20+4", "Club damage": "1d6"}


def test_an_attack_with_no_name_is_skipped():
    text = "Imp\nHP 7\nActions\nMelee Weapon Attack: +4 to hit, reach 5 ft. Hit: 3 (1d6) damage."
    assert values(text) == {"HP": 7}


@pytest.mark.parametrize("name", ["OCR", "Party CR", "Foreign Languages French", "Natural AC"])
def test_a_typed_name_is_kept_whole_though_it_holds_a_stat_blocks_words(name):
    assert ratings(f"{name} 3", "A stat", 10) == {name: 3}


@pytest.mark.parametrize(
    "meant",
    [
        {"Max HP": 20, "Armor": 2, "Morale": 7},
        {"Melee AC": 15, "Ranged AC": 13, "HD": 2},
        {"Level": 3, "AC": 14, "HD": 3, "Morale": 9},
        {"BaseAC": 12, "MaxHP": 20, "Loot Sense": 2},
        {"Max CR": 3, "Armor Class (AC)": 12, "Mutant X": 1},
        {"Melee Attack": 3, "Wits": 1, "Grit": 2},
    ],
)
@pytest.mark.parametrize("between", [", ", "\n"])
def test_a_list_that_only_looks_like_a_stat_block_is_read_whole(meant, between):
    text = between.join(f"{name}: {value}" for name, value in meant.items())
    assert values(text) == meant


@pytest.mark.parametrize(
    ("text", "meant"),
    [
        ("Thief\nAC 6\nHD 3\nTHAC0 19\nLocks 25, Traps 20", {"Locks": 25, "Traps": 20}),
        ("Grunt\nAC 13\nHD 2\nMorale 8\nInstinct 3", {"Instinct": 3}),
        ("Orc\nAC 13\nHD 2\nML 8, Loyalty 9\nSaves: Death 12, Wands 13\nEvil", {"Loyalty": 9}),
        ("Orc\nAC 13\nHD 2\nML 8\nSaves: Death 12, Wands 13\nEvil", {"Death save": 12}),
        ("Orc\nHD 1d8 HP 5\nAC 14", {"HD": "1d8", "HP": 5}),
        ("Sword: d8, AC 15, HD 2, ML 7", {"Sword": "d8"}),
        ("| Weapon | Damage | Speed |\n|-|-|-|\n| Sword | 1d8 | 5 |", {"Sword": "1d8"}),
        ("Bob\nRole: Melee\nHP 10", {"HP": 10}),
        ("Bob\nSmall\nSkills: Melee: +3, Stealth: +2", {"Stealth": 2}),
        ("Orc\nHD 3-2 hp 9\nAC 6", {"HD": 3, "HD mod": -2, "hp": 9}),
    ],
)
def test_a_sheet_keeps_its_unusual_stats(text, meant):
    assert meant.items() <= values(text).items()


HEAD = "Bog Imp\nAC 13\nHP 9\nSpeed 25 ft.\nSTR 8, DEX 14\n"
OWN = {"AC": 13, "HP": 9, "Speed": 25, **BOTH}


@pytest.mark.parametrize(
    "line",
    [
        "Dread. 120ft, DC 21 WIS → Frightened 1 min",
        "Multiattack. 1 Hooves + 1 Horn",
        "Breath: 15ft cone, DC 15 DEX to halve 6d6 DMG",
        "Saves: +6 vs. charms and compulsions",
        "Ability Scores (3d6)",
        "Hate the sun: -1 to hit in full daylight.",
        "MM\n\n338",
    ],
)
def test_a_traits_numbers_are_no_stats(line):
    reading = stat_blocks.read(HEAD + line)
    assert {each.name: each.value for each in reading.stats} == OWN and reading.skipped[1:]


@pytest.mark.parametrize(
    ("line", "name", "damage"),
    [
        ("Bite. +7, 11 (2d6+4) Piercing", "Bite", "2d6+4"),
        ("Bite. +7, 11 (2d6+4) Piercing + 3 (1d6) Fire", "Bite", "2d6+4+1d6"),
        ("Slam: +7 hit, 1d6+1 B.", "Slam", "1d6+1"),
        (
            "Thorn. Magical Melee or Ranged Weapon Attack: +7 to hit. Hit: 6 (1d6 + 3) piercing.",
            "Thorn",
            "1d6+3",
        ),
    ],
)
def test_an_attack_in_shorthand(line, name, damage):
    assert values(HEAD + line) == OWN | {name: "1d20+7", f"{name} damage": damage}


def test_a_formula_is_not_taken_for_its_first_number():
    text = "Imp\nAC 11 + the spell's level\nHP 30 + 10 for each spell level above 4\nSTR 8"
    reading = stat_blocks.read(text)
    assert {each.name: each.value for each in reading.stats} == {"HP": 30, "STR": 8}
    assert "AC 11 + the spell's level" in reading.skipped


def test_nothing_is_taken_from_a_second_creature():
    second = "Toad\nAC 11\nHP 4\nCON 12\nBite. +2, 3 (1d4+1) Piercing"
    reading = stat_blocks.read(f"{HEAD}Small fiend\nLanguages Bog\n\n{second}")
    assert {each.name: each.value for each in reading.stats} == OWN
    assert "A second creature, from AC 11 on" in reading.skipped


def test_two_columns_of_a_page_are_refused():
    left = ["Imp", "AC 13", "", "HP 9", "", "Speed 25 ft.", ""]
    right = [
        "HP 40",
        "Speed 30 ft.",
        "STR 18 DEX 10 CON 12",
        "",
        "INT 8 WIS 9 CHA 6",
        "Actions",
        "Bite.",
    ]
    text = "\n".join(f"{own:60}{other}" for own, other in zip(left, right, strict=True))
    with pytest.raises(RuleError, match="Copy one column at a time"):
        stat_blocks.read(text)


@pytest.mark.parametrize(
    ("text", "meant"),
    [
        ("**Bog ImpCR 2**\nXP 600\nAC 13", {"CR": 2, "XP": 600, "AC": 13}),
        ("Imp\nAC 13\nSpeed Speed 25 ft.", {"AC": 13, "Speed": 25}),
        (
            "Imp\nAC 13\nS8 D14 C12 I7 W9 Ch6",
            {"AC": 13, "S": 8, "D": 14, "C": 12, "I": 7, "W": 9, "Ch": 6},
        ),
        ("Tame, all have these statistics: AC 7, HD 1, ML 8", {"AC": 7, "HD": 1, "ML": 8}),
    ],
)
def test_a_stat_is_parted_from_what_touches_it(text, meant):
    assert values(text) == meant


@pytest.mark.parametrize(
    ("text", "meant"),
    [
        ("Imp\nHP 40 immune to fire and to cold\nAC 11", {"HP": 40, "AC": 11}),
        ("Imp\nHP 5 for each of the caster's levels\nAC 11", {"AC": 11}),
        ("Imp\nAC 14\n3x +4 2d4+1 force", {"AC": 14}),
        ("Imp\nAC 8, S +2, W\n-2, Ch -3", {"AC": 8, "S": 2, "W": -2, "Ch": -3}),
        ("3, lions (HD 2 AC 12 Claw d6)", {"HD": 2, "AC": 12, "Claw": "d6"}),
        ("Inmate, harmless (HD 1 AC 9 0 MV 12)", {"HD": 1, "AC": 9, "MV": 12}),
        ("Imp: 1 HD, AC 10, ATK dagger (1d4)", {"HD": 1, "AC": 10, "dagger": "1d4"}),
        ("Imp\nAC 15\nHit Dice: 1/2 (1d4 HP)", {"AC": 15, "HP": "1d4"}),
        (
            "Imp\nAC 8\nAttack: Fist +3 to hit, reach 5 feet (1d6+1 crushing damage)",
            {"AC": 8, "Fist": "1d20+3", "Fist damage": "1d6+1"},
        ),
    ],
)
def test_a_gms_quick_notes(text, meant):
    assert values(text) == meant


@pytest.mark.parametrize(
    ("line", "meant"),
    [
        ("Rage 3, resets on long rest", {"Rage": 3}),
        ("Gold 35, rope, torch, bedroll", {"Gold": 35}),
        ("Dart +4 to hit in melee, 1d4 piercing", {"Dart": "1d20+4", "Dart damage": "1d4"}),
        ("Elf\nDruid\n\nCombat\nAC 13\nHP 9\nCON 12", {"CON": 12}),
    ],
)
def test_a_sheets_own_stats_outlast_the_words_around_them(line, meant):
    assert values(HEAD + line) == OWN | meant


def test_a_typed_name_with_a_full_stop_inside_is_kept():
    assert values("Max.Load 120, Temp.Hit Points 5") == {"Max.Load": 120, "Temp.Hit Points": 5}
