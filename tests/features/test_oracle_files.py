"""Random tables as people keep them."""

import io
import json
from datetime import date

import openpyxl
import pytest

from bot.features.notes.notes import merge
from bot.features.oracles import oracle_files
from bot.rules.errors import RuleError

WEATHER = ("1d6", [(1, 3, "Rain"), (4, 5, "Fog, thick"), (6, 6, "Sun")])
EVEN = ("1d3", [(1, 1, "Rain"), (2, 2, "Fog, thick"), (3, 3, "Sun")])


def read(content, file_name="t.txt"):
    content = content if isinstance(content, bytes) else content.encode()
    (found,) = oracle_files.from_file("T", file_name, content).found
    return found.oracle.dice, found.oracle.rows


@pytest.mark.parametrize(
    ("file_name", "text", "expected"),
    [
        ("t.txt", "Rain\n\nFog, thick\nSun\n", EVEN),
        ("t.txt", "Weather:\r\nRain\r\nFog, thick\r\nSun", EVEN),
        ("t.md", "# Weather\nRoll at dawn.\n- Rain\n* **Fog**,\n  thick\n• Sun", EVEN),
        ("t.md", "---\ntags: rpg\ntitle: Sky\n---\n# Sky\n- Rain\n- Fog, thick\n- Sun", EVEN),
        ("t.txt", "d3 The sky is...\nRain\nFog, thick\nSun", EVEN),
        ("t.txt", "the sky\nRain\nFog, thick\nSun", EVEN),
        ("sky.csv", 'Sky\nRain\n"Fog, thick"\nSun', EVEN),
        ("t.csv", 'Sky,Odds of it\nResult,Weight\nRain,3\n"Fog, thick",2\nSun,1\nTotal,6', WEATHER),
        ("t.csv", 'd2,d6,Sky\n1,1-3,Rain\n,4-5,"Fog, thick"\n2,6,Sun', WEATHER),
        ("t.txt", "Rain,3\nFog, thick,2\nSun,1", WEATHER),
        ("t.txt", "Rain;1;3\nFog, thick;4;5\nSun;6;6", WEATHER),
        ("t.txt", "d6\n3 or less: Rain\n4-5: Fog, thick\n6+: Sun", WEATHER),
        (
            "t.txt",
            "!import-table --Sky --show\n!import-table-item --Sky --Rain --3 --\n"
            "!import-table-item --Sky --Fog, thick --2 --\n!import-table-item --Sky --Sun --1 --",
            WEATHER,
        ),
        ("t.md", "1. Rain\n1. Fog, thick\n1. Sun", EVEN),
        ("t.txt", "1) Rain\n2) Fog, thick\n3) Sun", EVEN),
        ("t.txt", "1 Rain\n2 Fog, thick\n3 Sun", EVEN),
        ("t.txt", "d6 Weather\n01-03 Rain\n04 – 05: Fog, thick\n06. Sun", WEATHER),
        ("t.txt", "- 1–3 Rain\n- 4–5 Fog, thick\n- 6 Sun", WEATHER),
        ("t.txt", "1-3\nRain\n4-5\nFog, thick\n6\nSun", WEATHER),
        ("t.txt", "Roll\tResult\n1-3\tRain\n4-5\tFog, thick\n6\tSun", WEATHER),
        (
            "t.md",
            "| d6 | Sky |\n|:-:|---|\n| 1-3 | Rain |\n| 4–5 | Fog, thick |\n| 6 | Sun |",
            WEATHER,
        ),
        ("t.md", "|d6|Sky|d6|Sky|\n|-|-|-|-|\n|1-3|Rain|6|Sun|\n|4-5|Fog, thick|||", WEATHER),
        ("t.md", "| Sky |\n|---|\n| Rain |\n| Fog, thick |\n| Sun |", EVEN),
        ("t.csv", 'Roll,Result\n1-3,Rain\n4-5,"Fog, thick"\n6,Sun\n', WEATHER),
        ("t.csv", 'Roll,Result\n**1-3**,Rain\n**4-5**,"Fog, thick"\n**6**,Sun\n', WEATHER),
        ("sky.csv", '```csv\nSky\nRain\n"Fog, thick"\nSun\n```', EVEN),
        ("t.csv", "My table;\n;\nWurf;Wetter\n1-3;Rain\n4-5;Fog, thick\n6;Sun\n", WEATHER),
        ("t.csv", 'min,max,text\n1,3,Rain\n4,5,"Fog, thick"\n6,6,Sun', WEATHER),
        ("t.csv", 'Result,Weight\nRain,3\n"Fog, thick",2\nSun,1', WEATHER),
        ("t.csv", 'Result,Roll\nSun,6\nRain,1-3\n"Fog, thick",4-5', WEATHER),
        ("t.csv", 'Rain\n"Fog, thick"\nSun', EVEN),
        ("t.json", '["Rain", "Fog, thick", "Sun"]', EVEN),
        ("t.txt", "Rain; Fog, thick; Sun", EVEN),
        ("t.txt", "Sky\n\uf0b7\tRain\n\uf0b7\tFog, thick\n\uf0b7\tSun", EVEN),
        ("t.txt", "a)\tRain\nb)\tFog, thick\nc)\tSun", EVEN),
        ("t.md", "1\\. Rain\n\n&#x200B;\n\n2\\. Fog, thick\n\n3\\. Sun", EVEN),
        ("t.md", "Source:: me\n\nRain\nFog, thick %% why? %%\n%%\nHail\n%%\nSun", EVEN),
        ("t.txt", "#1 Rain\n#2 Fog, thick\n42\n#3 Sun", EVEN),
        ("t.txt", "Sky\n1: Rain; 2: Fog, thick; 3: Sun", EVEN),
        ("t.md", "# Sky\n### 1. Rain\n### 2. Fog, thick\n### 3. Sun", EVEN),
        ("t.txt", "Sky (d6): 1-3 Rain 4-5 Fog, thick 6 Sun", WEATHER),
        ("t.txt", "Roll 1d6\n1,2,3 Rain\n4 or 5: Fog, thick\nNat 6: Sun", WEATHER),
        ("t.txt", "// Sky\nRain\nFog, thick\nSun", EVEN),
        ("t.txt", "Rain\nFog, thick\nSun\n\nIdeas:\nmore snow", EVEN),
        ("t.txt", "1.\tRain\n1.\tFog, thick\n1.\tSun", EVEN),
        ("t.txt", "Roll.\nd3\nSky\n1\nRain\n2\nFog, thick\n3\nSun\nThen walk on.", EVEN),
        ("t.csv", 'desc\nRain\n"Fog, thick"\nSun', EVEN),
        ("t.md", "| d3 | 1 | 2 | 3 |\n|-|-|-|-|\n| Sky | Rain | Fog, thick | Sun |", EVEN),
        ("t.md", "# Sky (d3)\n## 1. Rain\n## 2. Fog, thick\n## 3. Sun\n# Gear\n- A\n- B", EVEN),
        ("t.md", "|N|Sky|\n|-|-|\n|1|Rain|\n|2|Fog, thick|\n|3|Sun|\n\n- Wet\n- Dry", EVEN),
        ("t.txt", "1-3\nRain\n\n4-5\nFog, thick\n\n6\nSun", WEATHER),
        ("t.txt", "W6\n1 bis 3: Rain\n4 bis 5: Fog, thick\n6: Sun", WEATHER),
        ("t.txt", "1->3 Rain\n4->5 Fog, thick\n6 Sun", WEATHER),
        ("t.md", "- Rain (1-3)\n- Fog, thick (4-5)\n- Sun (6)", WEATHER),
        ("t.csv", 'name,results\nRain,1-3\n"Fog, thick",4-5\nSun,6', WEATHER),
        ("t.md", "|k6|Sky|\n|-|-|\n|3 ou menos|Rain|\n|4 or 5|Fog, thick|\n|⚅|Sun|", WEATHER),
        ("t.md", "|Chance|Sky|\n|-|-|\n|$1-3$|Rain|\n|4-5|Fog, thick|\n|Nat 6|Sun|", WEATHER),
        (
            "t.md",
            "# Sky\n|d6|Sky|\n|-|-|\n|1-3|Rain|\n\n"
            "# More\n|d6|Sky|\n|-|-|\n|4-5|Fog, thick|\n|6|Sun|",
            WEATHER,
        ),
    ],
)
def test_every_way_of_writing_one_table_reads_alike(file_name, text, expected):
    for encoding in ("utf-8", "utf-8-sig", "utf-16"):
        assert read(text.encode(encoding), file_name) == expected


@pytest.mark.parametrize(
    ("text", "dice"),
    [
        ("01-95 a\n96–00 b", "1d100"),
        ("01-99 a\n00 b", "1d100"),
        ("00-49 a\n50-99 b", "1d100-1"),
        ("2-6 a\n7 b\n8-12 c", "2d6"),
        ("3-10 a\n11-18 b", "3d6"),
        ("d12 + d8\n2-10 a\n11-20 b", "1d12+1d8"),
        ("11-16 a\n21-36 b\n41-66 c", "d66"),
        ("# Things (d20)\n1-4 a\n5-6 b", "1d6"),
    ],
)
def test_the_rows_decide_the_dice(text, dice):
    assert read(text)[0] == dice


@pytest.mark.parametrize(
    "text", ["3 goblins\n10 gold\n2 wolves", "1-4 rats\nA cat\n2d6 bats", "1,000 gp\n2,500 gp"]
)
def test_numbers_that_are_part_of_the_results_stay_there(text):
    assert [row[2] for row in read(text)[1]] == text.splitlines()


@pytest.mark.parametrize(
    ("file_name", "content", "message"),
    [
        ("t.txt", "1-3 a\n\n5-6 b", "gap at 4, before line 3"),
        ("t.txt", "1-4 a\n3-6 b", "line 2 overlaps line 1 at 3–4"),
        ("t.txt", "5. a\n6. b\n7. c", "nothing for 1–4, before line 1"),
        ("t.txt", "- a\n- b\nStray\n- c", "Line 3"),
        ("t.csv", "Roll,Result\n04-Jan,a\n5,b", "made it a date"),
        ("t.csv", "1,a\n2,\n3,c", "line 2 is blank"),
        ("t.txt", "Café".encode("cp1252"), "UTF-8"),
        ("t.json", '{"name": "x"}', "no random table"),
        ("t.json", '{"results": [1]}', "Export it again"),
        ("t.txt", "\n", "no rows"),
    ],
)
def test_a_fault_is_named_with_its_line(file_name, content, message):
    with pytest.raises(RuleError, match=message):
        read(content, file_name)


def test_foundrys_rows_count_for_more_than_its_formula():
    results = [
        {"text": "<p>[[/r 1d4]] &amp; @RollTable[x]{Beasts}</p>", "range": [1, 1]},
        {"text": "Gems", "range": [2, 2], "type": 1, "collection": "RollTable"},
    ]
    rows = [(1, 1, "[[1d4]] & [[Beasts]]"), (2, 2, "[[Gems]]")]
    assert read(json.dumps({"name": "x", "formula": "1d3", "results": results})) == ("1d2", rows)


def test_datasworn_gives_each_oracle_a_name_and_keeps_its_rolls_on_others():
    def oracle(key, **row):
        rows = [
            {"min": None, "max": None, "text": "-"},
            {"min": 1, "max": 100, "text": "[A](id:x)"} | row,
        ]
        return {
            "name": key,
            "contents": {"n": {"_id": key, "name": "Name", "dice": "1d100", "rows": rows}},
        }

    again = [{"oracle": "Elf", "auto": True, "number_of_rolls": 2}]
    package = {"oracles": {"a": oracle("Elf"), "b": oracle("Orc", oracle_rolls=again)}}
    found = oracle_files.from_file("All", "x.json", json.dumps(package).encode()).found
    assert [(each.name, each.oracle.rows[0][2]) for each in found] == [
        ("Elf: Name", "A"),
        ("Orc: Name", "A: [[Elf: Name]]; [[Elf: Name]]"),
    ]


@pytest.mark.parametrize(
    ("typed", "rows"),
    [
        ("a, b (c, d), 1,000 gp", ["a", "b (c, d)", "1,000 gp"]),
        ("a, b; [[{d4,d6}kh1]]", ["a, b", "[[{d4,d6}kh1]]"]),
        ("1-2 a | 3 b", ["a", "b"]),
        ("1-3 a, 4-5 b, 2 of them, 6 c", ["a", "b, 2 of them", "c"]),
        ("1-3 a 4-5 b 6 c", ["a", "b", "c"]),
        ("1. a 2. b, cold 3. c", ["a", "b, cold", "c"]),
        ("2 a; 3 b; 4 c", ["2 a", "3 b", "4 c"]),
        ("- a\n  - b\n  - c\n- d", ["a - b - c", "d"]),
    ],
)
def test_rows_typed_on_one_line(typed, rows):
    assert [row[2] for row in oracle_files.from_typing("T", typed).found[0].oracle.rows] == rows


def test_two_edits_that_agree_are_kept_once():
    assert merge(["a"], ["a", "b"], ["a", "b"]) == ["a", "b"]


def test_a_column_of_how_many_is_no_roll():
    assert read("Monster,Number\nWolves,2d4\nBats,1d6", "t.csv")[1][0] == (1, 1, "Wolves · 2d4")


def test_obsidians_block_ids_do_not_join_two_tables():
    table = "| d2 | {} |\n|-|-|\n| 1 | Rain |\n| 2 | Fog |\n^{}\n\n"
    text = table.format("Sky", "sky") + table.format("Sea", "sea")
    found = oracle_files.from_file("T", "t.md", text.encode()).found
    assert [(each.name, len(each.oracle.rows)) for each in found] == [("Sky", 2), ("Sea", 2)]


def test_lists_under_bare_titles_are_tables_of_their_own():
    text = "Sky\nRain.\nFog.\nSun.\n\nSea\nCalm.\nSwell.\nStorm."
    found = oracle_files.from_file("T", "t.txt", text.encode()).found
    assert [(each.name, len(each.oracle.rows)) for each in found] == [("Sky", 3), ("Sea", 3)]


def spreadsheet(*rows):
    book, file = openpyxl.Workbook(), io.BytesIO()
    for row in rows:
        book.active.append(row)
    book.save(file)
    return file.getvalue()


def test_a_spreadsheet():
    content = spreadsheet(["d6", "Sky"], ["1-3", "Rain"], ["4-5", "Fog, thick"], [6, "Sun"])
    assert read(content, "t.xlsx") == WEATHER


@pytest.mark.parametrize(
    ("file_name", "content", "message"),
    [
        ("t.csv", "1,Café\n2,Inn".encode("cp1252"), "CSV UTF-8"),
        ("t.xlsx", b"PK and no more", "Save it again"),
        ("t.xlsx", spreadsheet(["d6", "Sky"], [date(2026, 1, 3), "Rain"]), "made it a date"),
        ("t.xlsx", spreadsheet(list(range(51))), "up to 50 columns"),
        ("t.rst", b"Sky\n===\nRain\nFog", "don't read .rst"),
        ("t.txt", b"65 Rain\n90 Fog\n99 Sun", "gap"),
        ("t.txt", b"2-=Rain. 3-5=Fog. 6+=Sun.", "several rows"),
    ],
    ids=range(7),
)
def test_a_file_that_cannot_be_read_says_why(file_name, content, message):
    with pytest.raises(RuleError, match=message):
        read(content, file_name)


@pytest.mark.parametrize("encoding", ["utf-16-le", "utf-16-be"])
def test_utf_16_is_read_only_with_its_mark(encoding):
    text = "一本剣\n盾\n"
    assert read(f"\ufeff{text}".encode(encoding), "t.txt") == read(text.encode(), "t.txt")
    with pytest.raises(RuleError, match="choose UTF-8"):
        read(text.encode(encoding), "t.txt")


@pytest.mark.parametrize(
    "text",
    [
        "d6 Item d6 Item\n1 A 4 D\n2 B 5 E\n3 C 6 F",
        "Weather\n\nA\nB\nC\nD\nE\nF",
        "1. A  4. D\n2. B  5. E\n3. C  6. F",
        "| | | | |\n|-|-|-|-|\n|1|A|2|B|\n|3|C|4|D|\n|5|E|6|F|",
        "1. A\n1. B\n2. C\n1. D\n1. E\n1. F",
    ],
)
def test_rows_come_in_the_order_of_their_rolls(text):
    assert read(text) == ("1d6", [(n, n, each) for n, each in enumerate("ABCDEF", 1)])


def test_a_grid_of_six_by_six_is_rolled_with_d66():
    rows = [f"|{tens}|" + "|".join(f"r{tens}c{ones}" for ones in "123456") for tens in "123456"]
    dice, found = read("\n".join(["|2d6|1|2|3|4|5|6|", "|-" * 7, *rows]), "t.md")
    assert (dice, len(found), found[8]) == ("d66", 36, (23, 23, "r2c3"))


@pytest.mark.parametrize(
    ("text", "dice", "ranges"),
    [
        ("|d4|d6|Sky|\n|-|-|-|\n|1-3|1-2|a|\n||3-6|b|\n|4|1-5|c|\n||6|d|", "1d24", [6, 12, 5, 1]),
        ("|2d6 + luck|Sky|\n|-|-|\n|1-5|a|\n|6-10|b|\n|11+|c|", "2d6", [4, 5, 2]),
        ("Sky\na (50%)\nb (30%)\nc (20%)", "1d100", [50, 30, 20]),
        ("d66 Finds\n11-26 a\n31-46 b\n51-66 c", "d66", [16, 16, 16]),
        ("50% A\n30% B\n20% C", "1d100", [50, 30, 20]),
        ("|d%|Sky|\n|-|-|\n|1-50|a|\n|51-99|b|\n|0|c|", "1d100", [50, 49, 1]),
        ("|Foe|Weight|CR|Source|\n|-|-|-|-|\n|a|3|1|x|\n|b|1|2|y|", "1d4", [3, 1]),
        ("# Every 1d4 hours\n1-3 a\n4-6 b", "1d6", [3, 3]),
        ("Child (1-12)\nTeen (13-19)\nElder (20-90)", "1d3", [1, 1, 1]),
        ("|Place|People|\n|-|-|\n|a|1-100|\n|b|101-800|", "1d2", [1, 1]),
        ("|Price|Item|\n|-|-|\n|$5|a|\n|$10|b|", "1d2", [1, 1]),
        ("Nothing\n1-6 gp\n2-12 gp\n3-18 gp", "1d4", [1, 1, 1, 1]),
        ("1. Go to 4. It is dark\n2. Go to 5. It is cold\n3. Go to 6. It is hot", "1d3", [1, 1, 1]),
        ("|Item|Weight|Price|\n|-|-|-|\n|a|70|1|\n|b|30|2|", "1d100", [70, 30]),
        ("|Foe|Levels|\n|-|-|\n|a|1-4|\n|b|5-10|\n|c|11-20|", "1d3", [1, 1, 1]),
        ("|Foe|Many|\n|-|-|\n|a|1-4|\n|b|2-8|\n|c|3-18|", "1d3", [1, 1, 1]),
        ("1 a rope\n2 a torch\n3 a map\n4 a 50 gp gem", "1d4", [1, 1, 1, 1]),
        ("1. Gain 4 gold\n2. Gain 5 gold\n3. Gain 6 gold", "1d3", [1, 1, 1]),
        ("|Name|Weight|Price|\n|-|-|-|\n|a|0|1|\n|b|9|2|", "1d2", [1, 1]),
        ("Red dragon,3\nBlue dragon,2\nGreen dragon,1", "1d6", [3, 2, 1]),
        ("Red dragon (1-3)\nBlue dragon (4-5)\nGreen dragon (6)", "1d6", [3, 2, 1]),
        ("50% Red dragon\n30% Blue dragon\n20% Green dragon", "1d100", [50, 30, 20]),
        ("Orcs, rank 1-2\nOgres, rank 3-4\nGiants, rank 5-6", "1d3", [1, 1, 1]),
    ],
)
def test_each_row_has_the_odds_that_its_author_meant(text, dice, ranges):
    found, rows = read(text, "t.md")
    assert (found, [high - low + 1 for low, high, _text in rows]) == (dice, ranges)


def test_a_table_after_one_that_ends_in_00_is_another():
    text = "|d%|A|\n|-|-|\n|01-99|a|\n|00|b|\n\n|d2|B|\n|-|-|\n|1|c|\n|2|d|"
    found = oracle_files.from_file("T", "t.md", text.encode()).found
    assert [each.oracle.dice for each in found] == ["1d100", "1d2"]


@pytest.mark.parametrize(
    ("text", "first"),
    [
        ("Rats,2d4\nWolves,1d6\nOgre,1d2", "Rats · 2d4"),
        (
            "Mist,You can see no road.\nRain,It pours.\nSun,It shines.",
            "Mist · You can see no road.",
        ),
        ("Foe,Notes\n" + "Rat,Small\n" * 5, "Rat · Small"),
        ("Monster,Many\nRats,2d4\nWolves,1d6", "Rats · 2d4"),
    ],
)
def test_a_first_row_is_a_heading_only_if_it_looks_like_one(text, first):
    assert read(text, "t.csv")[1][0][2] == first


def test_wrapped_paragraphs_under_their_names():
    long = "A tinker with a cart full of pots and pans asks the party for help with"
    text = f"Tinker\n{long}\na wheel.\nPeddler\n{long}\na mule.\nHe pays well."
    assert read(text)[1] == [
        (1, 1, f"Tinker {long} a wheel."),
        (2, 2, f"Peddler {long} a mule. He pays well."),
    ]


@pytest.mark.parametrize(
    ("file_name", "text", "message"),
    [
        ("t.txt", "d4\n1\n2\n3\n4\nSky\nRain\nFog\nSun\nHail", "apart from its results"),
        ("t.txt", "01/25 Rain\n26/50 Fog\n51/100 Sun", "seems to start with a range"),
        (
            "t.csv",
            "name,rows\nSky,1: a | 2: b | 3: c | 4: d\nSea,1: e | 2: f | 3: g | 4: h",
            "whole",
        ),
    ],
)
def test_odds_that_cannot_be_read_are_not_made_even(file_name, text, message):
    with pytest.raises(RuleError, match=message):
        read(text, file_name)


def test_an_empty_column_sets_two_lists_apart():
    text = "Cures,Effect,,Banes,Effect\nMint,Heals,,Yew,Harms\nSage,Calms,,Rue,Stings"
    cures, banes = oracle_files.from_file("T", "t.csv", text.encode()).found
    assert (cures.name, cures.oracle.rows[0][2]) == ("Cures", "Mint · Heals")
    assert (banes.name, banes.oracle.rows[1][2]) == ("Banes", "Rue · Stings")


def test_obsidians_code_for_a_roll_is_no_part_of_a_result():
    text = "|d2|Foes|\n|-|-|\n|1|`dice: 1d4\\|avg` (`1d4`) rats|\n|2|A bat|"
    assert read(text, "t.md")[1][0] == (1, 1, "(1d4) rats")


@pytest.mark.parametrize(
    ("file_name", "text", "meant"),
    [
        (
            "t.csv",
            "Foe,Day,Night\nWolf,1-4,1\nOrc,5-6,2-3\nGhoul,—,4-6",
            {"Day": ("1d6", 2), "Night": ("1d6", 3)},
        ),
        (
            "t.csv",
            "d2,Sky,,d3,Mood\n1,Rain,,1,Calm\n2,Fog,,2,Sad\n,,,3,Shy",
            {"Sky": ("1d2", 2), "Mood": ("1d3", 3)},
        ),
        (
            "t.txt",
            "Elf names\nAel\nBre\nCor\n\nOrc names\nDur\nEg\nFen",
            {"Elf names": ("1d3", 3), "Orc names": ("1d3", 3)},
        ),
        (
            "t.txt",
            "Elf names: Ael, Bre, Cor\nOrc names: Dur, Eg, Fen, Gor",
            {"Elf names": ("1d3", 3), "Orc names": ("1d4", 4)},
        ),
    ],
)
def test_tables_that_share_rows_or_lines_are_kept_apart(file_name, text, meant):
    found = oracle_files.from_file("T", file_name, text.encode()).found
    assert {each.name: (each.oracle.dice, len(each.oracle.rows)) for each in found} == meant
    assert "It says" not in str([each.remarks for each in found])


def test_lines_between_a_whole_run_of_numbers_join_their_rows_with_a_remark():
    text = "1 A pack of\n2d4 wolves\n2 A chest with\n50 gp\n3 A door.\nIt bites."
    (found,) = oracle_files.from_file("T", "t.txt", text.encode()).found
    texts = [row[2] for row in found.oracle.rows]
    assert texts == ["A pack of 2d4 wolves", "A chest with 50 gp", "A door. It bites."]
    assert found.remarks == ["Joined to the row above: line 2, 4 and 6."]


@pytest.mark.parametrize("file_name", ["t.txt", "t.csv"])
@pytest.mark.parametrize(
    "rows",
    [
        ["[[2d6*10]] gp and [[1d4*100]] sp", "A rope"],
        ["50 GP", "A rope", "A map", "A torch"],
        ["nothing", "1d4 goblins", "1d6 wolves", "2d6 bandits"],
        ["10% off", "20% off", "30% off", "40% off"],
        ["Orcs at level 1-2", "Ogres at level 3-5", "Giants at level 6-10"],
        ["Meet %%NAME%% at the inn", "Follow %%NAME%%"],
        ["Level 1-4", "Level 5-10", "Level 11-16"],
        ["Natural 20 on the next roll", "#1 fan", "1 or 2 goblins"],
        ["%%NAME%% is here", "1+1 HD orc", "2+2 HD wolf"],
        ["#Blessed", "Lucky", "Cursed"],
        ["Encounter", "Treasure", "Trap"],
        [
            "A tinker with a cart full of pots and pans asks the party for help",
            "some coins",
            "A map",
        ],
    ],
)
def test_results_that_only_look_like_titles_or_odds_stay_as_they_are(file_name, rows):
    assert read("\n".join(rows), file_name)[1] == [(n, n, row) for n, row in enumerate(rows, 1)]


@pytest.mark.parametrize(
    ("text", "remark"),
    [
        ("Sky,Weight\nRain,3\nSun,1", "for each row's odds"),
        ("Item,Weight,Price\nAxe,3,1\nBow,1,2", "what each thing weighs"),
        ("Rats,2d4\nWolves,1d6\nOgre,1d2", "so line 1 is a result"),
        ("Sword,Sharp\nAxe,Heavy\nBow,Long", "Not read as rows: line 1"),
    ],
)
def test_a_guess_about_a_spreadsheet_is_told(text, remark):
    (found,) = oracle_files.from_file("T", "t.csv", text.encode()).found
    assert remark in " ".join(found.remarks)


FOES = "\nWolf,Forest" * 19
SKIES = ",Type,Notes\nRain,5,a,b\nSun,3,a,b\nSnow,0,a,b"


@pytest.mark.parametrize(
    ("text", "cause", "mended", "dice"),
    [
        ("Beast,Home" + FOES, "headings or a result", "Result,Home" + FOES, "1d19"),
        ("Bear,Cave" + FOES, "headings or a result", "Result,Home\nBear,Cave" + FOES, "1d20"),
        ("Name,Weight" + SKIES, "Odds or Load", "Name,Odds" + SKIES, "1d8"),
        ("Name,Weight" + SKIES, "Odds or Load", "Name,Load" + SKIES, "1d3"),
    ],
)
def test_a_spreadsheet_with_two_readings_is_refused_with_a_way_forward(text, cause, mended, dice):
    with pytest.raises(RuleError, match=cause):
        read(text, "t.csv")
    assert read(mended, "t.csv")[0] == dice


def test_a_product_in_code_gains_no_backslash():
    assert read("- `2d6*10` gp\n- A gem", "t.md")[1][0] == (1, 1, "2d6*10 gp")


def tables_in(text):
    found = oracle_files.from_file("T", "t.md", text.encode()).found
    return {each.name: each.oracle.rows for each in found}


def test_a_line_of_results_between_bars_under_each_heading():
    found = tables_in("# Start\nael | bre | cor | dun\n\n# End\nan | en | in | on | un")
    assert [text for _low, _high, text in found["Start"]] == ["ael", "bre", "cor", "dun"]
    assert found["End"][-1] == (5, 5, "un")


def test_an_oracle_with_a_row_for_each_likelihood():
    text = "# Ask\n| Odds | No | Yes |\n|-|-|-|\n| Likely | 1-2 | 3-6 |\n| Unlikely | 1-4 | 5-6 |"
    assert tables_in(text) == {
        "Ask: Likely": [(1, 2, "No"), (3, 6, "Yes")],
        "Ask: Unlikely": [(1, 4, "No"), (5, 6, "Yes")],
    }


def test_two_tables_side_by_side_under_obsidians_dice():
    text = (
        "| Free | `dice: 1d2` | Growth | `dice: 1d3` | Learning |\n|-|-|-|-|-|\n"
        "| Ride | 1 | Tall | 1 | Sail |\n| | 2 | Wide | 2 | Sing |\n| | | | 3 | Sew |"
    )
    assert tables_in(text) == {
        "Growth": [(1, 1, "Tall"), (2, 2, "Wide")],
        "Learning": [(1, 1, "Sail"), (2, 2, "Sing"), (3, 3, "Sew")],
    }
    first = oracle_files.from_file("T", "t.md", text.encode()).found[0]
    assert first.remarks == ["Columns not read: Free."]


def test_obsidians_grid_is_rolled_with_d66():
    rows = "".join(
        f"\n| {tens} |" + "".join(f" {tens}{c} |" for c in "abcdef") for tens in "123456"
    )
    head = "| `dice: 1d[[Looks#^looks]]\\|xy` | 1 | 2 | 3 | 4 | 5 | 6 |\n|-|-|-|-|-|-|-|"
    dice, found = read(head + rows, "t.md")
    assert (dice, found[7]) == ("d66", (22, 22, "2b"))


def test_each_region_whose_chances_add_up_to_100_is_a_table():
    text = "Region,Chance,Encounter\nMoor,75,Wolves\nMoor,25,Bees\nCliff,10,Roc\nCliff,90,Goats"
    found = oracle_files.from_file("T", "t.csv", text.encode()).found
    assert {each.name: each.oracle.rows for each in found} == {
        "Moor": [(1, 75, "Wolves"), (76, 100, "Bees")],
        "Cliff": [(1, 10, "Roc"), (11, 100, "Goats")],
    }


def test_stacked_tables_with_their_rolls_at_the_right_are_not_made_one_even_list():
    text = "Hair,\nColour,Basic\nBlack,1-3\nRed,4\nFair,5\nGrey,6\nEyes,\nColour,Basic\nBlue,1-6"
    with pytest.raises(RuleError, match="Column 2 seems to hold rolls"):
        read(text, "t.csv")


def test_a_table_for_unusual_dice_is_read_once_they_are_named():
    rows = "\n".join(f"{roll}. Foe {roll}" for roll in range(3, 15))
    with pytest.raises(RuleError, match="name the table's dice in its title"):
        read(f"# Foes\n{rows}")
    assert read(f"# Foes (2d4+1d6)\n{rows}")[0] == "2d4+1d6"


def test_bold_that_spans_a_rows_number_leaves_no_stars():
    text = "- **1-3 Rain**: all day\n- **4-5 Fog**: at dawn\n- **6** Sun"
    assert [row[2] for row in read(text, "t.md")[1]] == ["Rain: all day", "Fog: at dawn", "Sun"]


@pytest.mark.parametrize("price", ["", "?1,000 gp"])
def test_rows_that_still_start_with_ranges_never_get_even_odds(price):
    rows = [f"{rolls}?Thing{price}" for rolls in ("1-2", "3-4", "5-6", "7-8", "1-4", "5-8")]
    with pytest.raises(RuleError, match="seems to start with a range"):
        read("\n".join(["d8?Things", *rows]), "t.csv")


def test_a_table_that_counts_down():
    assert read("| Nr | Sky |\n|-|-|\n| 6 | Sun |\n| 5-4 | Fog, thick |\n| 3-1 | Rain |") == WEATHER


def test_a_folded_table_with_a_line_stuck_under_it():
    text = "| d4 | Sky | | |\n|-|-|-|-|\n| 1 | Rain | 3 | Sun |\n| 2 | Fog | 4 | Hail |\n![[a.pdf]]"
    assert [row[2] for row in read(text, "t.md")[1]] == ["Rain", "Fog", "Sun", "Hail"]


def test_steps_beside_a_table_are_offered_and_not_taken():
    steps = "\n".join(f"{step}. Do step {step}" for step in range(1, 18))
    text = f"# Steps\n{steps}\n\n# Toys\n| d2 | Toy |\n|-|-|\n| 1 | Top |\n| 2 | Kite |"
    reading = oracle_files.from_file("T", "t.md", text.encode())
    assert [each.oracle.dice for each in reading.found] == ["1d2"]
    assert "Not taken for random tables: Steps" in reading.faults[0]


@pytest.mark.parametrize(
    "above",
    [
        "# How to use:\n- Ask where it is from\n- Ask who wants it",
        "# Map\nHome | NPCs | Maps | Loot",
    ],
)
def test_advice_and_links_beside_a_table_are_no_table(above):
    assert read(f"{above}\n\n# Sky\n- Rain\n- Fog, thick\n- Sun", "t.md") == EVEN


@pytest.mark.parametrize(
    ("file_name", "text"),
    [
        ("t.txt", "Nothing\n1 wolf\n2-3 wolves\n4-6 wolves\nA bear\nA boar\nA deer"),
        ("t.csv", "Encounter,Qty\nDragon,1\nOgres,2-4\nA,2d6\nB,d4\nC,d4\nD,d4\nE,d4"),
    ],
)
def test_quantities_that_happen_to_follow_each_other_are_no_rolls(file_name, text):
    assert read(text, file_name)[0] == "1d7"


def test_a_lone_column_that_may_start_with_its_heading_says_so():
    parts = "\nCoil\nLens\nValve\nPump\nFuse\nDial"
    (found,) = oracle_files.from_file("T", "t.csv", f"Component{parts}".encode()).found
    assert found.remarks == ["I took “Component” for a result. If it is a heading, call it Result."]
    assert read(f"Result{parts}", "t.csv")[0] == "1d6"
