"""Reading a ruleset, its odds, and loading one into a live table."""

import json
from collections import Counter
from dataclasses import replace
from fractions import Fraction
from itertools import product

import pytest

import data
from bot.dice.cup import Cup
from bot.features.conditions import conditions
from bot.games.ruleset.freeform import creation, definitions
from bot.games.ruleset.language import files, judging
from bot.games.ruleset.play import declaring, effects, items, loading, moves
from bot.games.ruleset.play.declaring import Declared
from bot.games.ruleset.play.typed_move import move as typed
from bot.rules import damage, encounters
from bot.rules.errors import RuleError
from bot.rules.game import game_of
from tests import reference
from tests.playtest import ANN, GM, Playtest, read

SMALL = """
title = "Small"
gm = "Keeper"
[[stats]]
names = ["Grit"]
most = 3
[tracks]
Hurt = { size = "3 + @Grit", takes_out = true }
[pools]
Luck = { start = 2, least = -1 }
[rolls.Try]
dice = { Die = "1d6" }
total = "@Die + @stat + @bonus"
outcomes = [{ name = "Yes", when = "@total >= 5", tone = "good" }, { name = "No" }]
[moves.Dare]
roll = "Try"
stats = ["Grit"]
results.No.do = [{ change = "Hurt", by = 1 }]
"""


def kept(text):
    return files.packed(text.encode())


@pytest.mark.parametrize(
    ("old", "new", "message"),
    [
        ('"Small"', "Small", "line 2.*\nPut quotes around text"),
        ('"Small"', "“Small”", "straight ones"),
        ("takes_out", "take_out", "Line 8, at tracks.Hurt.take_out: .* Did you mean takes_out?"),
        ('title = "Small"', "", "At title: this is needed"),
        ("most = 3", "array = 3", "Line 6, at stats.1.array: Input should be a valid list"),
        ("3 + @Grit", "3 + @Gritt", "Line 8, at tracks.Hurt.size: .* Did you mean Grit?"),
        ("3 + @Grit", "3 + @Hurt", "Line 8, at tracks.Hurt.size: there is no value"),
        ("3 + @Grit", "1d6", "No dice can be rolled there"),
        ("3 + @Grit", "3 + Grit", "Line 8, at tracks.Hurt.size: .*👉Grit"),
        ("@total >= 5", "@total>=5", "Line 14, at rolls.Try.outcomes.1.when: .*spaces around"),
        ('{ name = "No" }', '{ name = "No", when = "1 = 1" }', "except the last"),
        ('roll = "Try"', 'roll = "Tyr"', "Line 16, at moves.Dare.roll: .* Did you mean Try?"),
        ("results.No", "results.Nope", "Line 18, at moves.Dare.results.Nope: .*outcome"),
        (", by = 1", "", "Line 18, at moves.Dare.results.No.do.1: a change takes by or to"),
        ('change = "Hurt"', 'chnage = "Hurt"', "Did you mean change?"),
        ("Luck =", "Grit =", "the name Grit is taken"),
        ('"1d6"', '"1d6; 1d6"', "one value"),
        ("[pools]", "#" * 140_000, "up to 128 KiB"),
        ("[pools]", "x = " + "[" * 20_000, "isn't TOML"),
    ],
    ids=range(19),
)
def test_a_fault_names_its_place_its_cause_and_a_mend(old, new, message):
    with pytest.raises(RuleError, match=message):
        kept(SMALL.replace(old, new))


def test_a_file_from_windows_reads_the_same_and_one_that_is_not_utf8_says_so():
    windows = files.packed(SMALL.replace("\n", "\r\n").encode("utf-8-sig"))
    assert files.book(windows) == files.book(kept(SMALL))
    with pytest.raises(RuleError, match="Save it as UTF-8"):
        files.packed(SMALL.encode("utf-16"))


def test_the_schema_for_editors_is_current():
    assert json.loads(reference.SCHEMA.read_text(encoding="utf-8")) == reference.schema()


def test_loading_a_changed_ruleset_says_what_happens_and_loses_nothing():
    game = Playtest("freeform")
    game.do(GM, definitions.track, "hurt", 9)
    game.do(ANN, creation.create, "Ann", "grit 5, Wits 2")
    game.do(GM, damage.harm, "Ann", 2)
    game.refuses("Only the GM", ANN, loading.load, kept(SMALL))
    said = read(game.do(GM, loading.load, kept(SMALL)))
    assert "Ann: Grit 5 is outside the new limits, and stays." in said
    sheet = game["Ann"].sheet
    assert (sheet.stats, sheet.damage, sheet.tokens) == (
        {"Wits": 2, "Grit": 5},
        {"Hurt": 2},
        {"Luck": 2},
    )
    assert game_of(game.table).gm == "Keeper"
    assert game.do(ANN, typed, "dare", modifier=-3, dice=[1]).outcome == "No · 3"

    changed = SMALL.replace("Grit", "Nerve").replace("Hurt", "Harm").replace("Luck", "Hope")
    said = read(game.do(GM, loading.load, kept(changed)))
    assert "Out of the rules, but kept where held: Hurt" in said
    sheet = game["Ann"].sheet
    assert (sheet.stats["Grit"], sheet.stats["Nerve"], sheet.damage) == (5, 0, {"Hurt": 3})
    assert sheet.tokens == {"Luck": 2, "Hope": 2} and not game_of(game.table).is_out(
        game.table, game["Ann"]
    )


def test_a_formula_that_fails_in_play_is_named_and_never_breaks_a_sheet():
    game = Playtest("freeform")
    game.do(
        GM, loading.load, kept(SMALL.replace("3 + @Grit", "6 / @Grit").replace("1d6", "d(6/@Grit)"))
    )
    assert "Hurt 0/1" in read(game.do(ANN, creation.create, "Ann"))
    game.refuses("d(6/@Grit) can't be worked out", ANN, typed, "Dare")


def test_odds_that_would_be_slow_are_left_off():
    costly = SMALL.replace('"1d6"', '"60d100"').replace("@Die +", "@{Die kh9} + @{Die kl9} +")
    assert loading.odds_report(costly.encode())[1].endswith("too many throws for exact odds")


def brute_force(game, actor, declared):
    """Each outcome's share of all the throws, with every one of them rolled and judged."""
    doing, shapes = declaring.rehearsed(game.table, game.act(ANN), actor, declared), []

    def outcome(handful):
        doing.act = replace(doing.act, dice=Cup(handful, handful))
        moves.throw(doing)
        return judging.verdict(doing.roll, doing.judged()).outcome.name

    outcome(lambda sides, many: shapes.extend([sides] * many) or [1] * many)
    tally = Counter()
    for faces in product(*(range(1, sides + 1) for sides in shapes)):
        left = iter(faces)
        tally[outcome(lambda _sides, many, left=left: [next(left) for _ in range(many)])] += 1
    return {each.name: Fraction(tally[each.name], tally.total()) for each in doing.roll.outcomes}


@pytest.mark.parametrize("key", data.rulesets())
def test_each_moves_odds_equal_brute_force(key):
    game, seen = Playtest(key), set()
    game.do(ANN, creation.create, "Ann")
    ann, rules = game["Ann"], game.table.rules
    for place, name in enumerate(rules.stats[0].names):
        ann.sheet.stats[name] += place % 4 * (3 if rules.stats[0].modifier else 1)
    if "Downtime" in rules.conditions:  # Only then is there room for a project.
        effects.set_condition(game.table, game.act(ANN), ann, "Downtime", marked=True)
    rolled = [(name, move) for name, move in rules.moves.items() if move.roll]
    for turn, (name, move) in enumerate(rolled * 2):
        ann.sheet.tokens |= {"Momentum": turn % 9 - 6} if "Momentum" in rules.pools else {}
        free = move.model_copy(update={"needs": {}, "optional": ["target"]})
        declared = Declared(name, free, move.stats[turn % len(move.stats)] if move.stats else None)
        declared.modifier, declared.difficulty = turn % 3 - 1, turn % 4
        if move.item:
            holder = None if rules.lists[move.item[0]].shared else ann
            declared.item = items.add(game.table, game.act(ANN), holder, move.item[0], "It")
            items.find(game.table, declared.item).count = turn % 40
        for label, choice in declaring.choices_of(game.table, move).items():
            if choice.most is not None:
                declared.options[label] = [str(declaring.numbers(game.table, ann, choice)[0])]
        doing = declaring.rehearsed(game.table, game.act(ANN), ann, declared)
        # Many moves come to the same dice against the same numbers, and each case is slow.
        case = move.roll, str(sorted(doing.side.frozen.items()))
        if case not in seen and sum(roll == move.roll for roll, _numbers in seen) < 18:
            seen.add(case)
            assert declaring.chances(doing) == brute_force(game, ann, declared), name
    assert len(seen) >= 6


def loaded(text, stats="Grit 2"):
    game = Playtest("freeform")
    game.do(GM, loading.load, kept(text))
    game.do(ANN, creation.create, "Ann", stats)
    return game


@pytest.mark.parametrize("value", ['values.die = "@{Die kh1}"', 'values.grit = "@Grit + 1"'])
def test_two_names_that_fold_together_are_refused(value):
    with pytest.raises(RuleError, match=r"Line 13.* is taken"):
        kept(SMALL.replace("total =", f"{value}\ntotal ="))


def test_every_fault_is_listed_with_its_line():
    broken = SMALL.replace("@Grit", "@Gritt").replace('"Try"', '"Tyr"').replace("@Die", "@Dye")
    with pytest.raises(RuleError, match=r"(?s)Line 8.*Line 13.*Line 16"):
        kept(broken)


def test_adds_and_needs_read_the_stat():
    text = SMALL.replace("total =", 'adds.Again = "@stat"\ntotal =')
    text += 'needs."Too weak." = "@stat >= 2"'
    assert loaded(text).do(ANN, typed, "Dare", dice=[1]).outcome == "Yes · 5"
    loaded(text, "Grit 1").refuses("Too weak", ANN, typed, "Dare")


def test_a_choice_with_no_default_is_asked_for():
    text = SMALL.replace('total = "', 'choices.Aim.options = { High = 1 }\ntotal = "@Aim + ')
    game = loaded(text)
    assert "asks for Aim" in "\n".join(game.view(ANN, typed, "Dare"))
    assert game.do(ANN, typed, "Dare", options="High", dice=[1]).outcome == "No · 4"


def test_an_exact_name_wins_over_an_abbreviation():
    game = loaded(SMALL.replace("Grit", "STR").replace("Hurt", "Strength"), "STR 2")
    assert game["Ann"].sheet.stats == {"STR": 2}


def test_initiative_reads_all_that_a_sheet_has():
    text = 'order = "initiative"\ninitiative = "@Grit + 50 * @Ready"\n' + SMALL
    game = loaded(text + "[conditions.Ready]")
    game.do(ANN, conditions.add, "Ann", "Ready")
    game.do(GM, encounters.start)
    assert game.table.encounter.seats[0].initiative == 52


def test_a_characters_whole_name_wins_over_the_start_of_an_items():
    game = loaded(SMALL + 'target = true\nitem = ["Gear"]\n[lists.Gear]')
    game.do(GM, creation.create, "Bo", None, True)
    items.add(game.table, game.act(ANN), game["Ann"], "Gear", "Bow")
    assert "Ann · Dare → Bo" in read(game.do(ANN, typed, "Dare", target="Bo", dice=[6]))


def test_a_template_sets_pools_and_counts_and_an_examples_characters_are_checked():
    text = SMALL + '[lists.Gear]\ncounts = "sips"\n[[examples]]\nname = "Kit"\n'
    text += 'characters.Ann = { stats = "Luck 5", lists.Gear = ["Water ×8"] }\n'
    text += 'steps = [{ holds = "@Luck = 5" }]'
    game = loaded(text)
    parts = game.table.rules.examples[0].characters["Ann"].model_dump()
    sheet = creation.from_stock(game.table, game.act(GM), "Bo", parts, npc=True).sheet
    assert (sheet.tokens, sheet.stats) == ({"Luck": 5}, {"Grit": 0})
    assert [(each.text, each.count) for each in sheet.items] == [("Water", 8)]
    with pytest.raises(RuleError, match="no stat called “Bogus”"):
        kept(text.replace("Luck 5", "Bogus 2"))


def test_a_given_value_reads_the_usual_difficulty_or_is_refused():
    text = SMALL.replace("total =", 'difficulty = 4\ngiven.goal = "@difficulty"\ntotal =')
    text = text.replace(">= 5", ">= @goal")
    assert loaded(text).do(ANN, typed, "Dare", dice=[1]).outcome == "No · 3"
    with pytest.raises(RuleError, match="@difficulty would be 0 there"):
        kept(text.replace("difficulty = 4", 'difficulty = "@Grit"'))
    with pytest.raises(RuleError, match=r"choices\.Goal: that name is taken"):
        kept(text + "choices.Goal.options = { A = 1 }")
