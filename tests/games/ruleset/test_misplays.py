"""A file that passes `check` plays as it reads, and one that wouldn't is refused with its line."""

import pytest

from bot import ruleset_examples
from bot.games.ruleset.freeform import creation
from bot.games.ruleset.play import afterwards, items, loading, move_card, typed_move
from bot.games.ruleset.play.typed_move import move as typed
from bot.rules import tasks
from bot.rules.cards import tag
from bot.rules.errors import RuleError
from tests.games.ruleset.test_rulesets import kept, loaded
from tests.playtest import ANN, BEN, GM, Playtest, read

GAME = """
title = "Plain"
stats = [{ names = ["Grit", "Wit"], default = 2, points = 6 }]
tracks.Hurt = { size = 3, takes_out = true }
pools = { Coin = { start = 3 }, Aimed = {} }
lists.Gear = { most = 2, fields = { wear = 0, damage = "1d4" } }
[rolls.Try]
dice.Die = "1d6"
total = "@Die"
outcomes = [{ name = "Yes", when = "@total >= 4", tone = "good" }, { name = "No" }]
spends.Again = { reroll = ["Die"] }
"""
FULL = '{ lists.Gear = ["Axe", "Bow"] }'


def plays(rules, steps, ann="{}", bo="{}", top=""):
    cast = f"characters = {{ Ann = {ann}, Bo = {bo}, Cy = {{}} }}"
    text = f'{top}{GAME}{rules}\n[[examples]]\nname = "It"\n{cast}\nsteps = [{steps}]'
    assert ruleset_examples.report(text.encode())


def do_task(game, label, **answers):
    def task(table, act):
        (found,) = (e for e in tasks.offered(table, act, table.characters[0]) if e.label == label)
        return found.move()

    return game.do(ANN, task, fields={key: [value] for key, value in answers.items()})


@pytest.mark.parametrize(
    ("budget", "refused", "allowed"),
    [
        ("points = 6", "Grit 5", "Grit 4"),
        ("array = [4, 1]", "Grit 4", "Grit 4, Wit 1"),
        ("start_most = 1", "Grit 1", "Grit 1, Wit 1"),
    ],
)
def test_a_budget_counts_the_defaults_of_stats_that_are_left_out(budget, refused, allowed):
    game = loaded(GAME.replace("points = 6", budget), allowed)
    game.refuses("Each that you leave out is 2", BEN, creation.create, "Bo", refused)


STRIKE = """
[moves]
Strike = { target = true, item = ["Gear"], do = [{ next = "Wound" }] }
[moves.Wound]
follows = true
target = true
item = ["Gear"]
optional = ["item"]
do = [{ change = "Hurt", by = 1, on = "target" }]
"""


def test_a_follow_up_keeps_its_target_and_its_item():
    steps = """
    { move = "Strike", target = "Bo", item = "Axe" },
    { move = "Wound", target = "Cy", refused = "keeps its target, Bo" },
    { move = "Wound", item = "Bow", refused = "keeps its item, Axe" },
    { move = "Wound", target = "Bo", item = "Axe", holds = "@{target Hurt} = 1" },
    """
    plays(STRIKE, steps, FULL)


def test_a_follow_up_offers_no_other_target_or_item():
    game = loaded(GAME + STRIKE)
    game.do(BEN, creation.create, "Bo")
    do_task(game, "Edit Gear", **{tag("Gear"): "Axe\nBow"})
    game.do(ANN, typed, "Strike", target="Bo, Bow")
    assert typed_move.target_names(game.table, game.act(ANN, {"name": ["Wound"]})) == ["Bow"]
    card = game.do(ANN, move_card.build, game["Ann"].id, tag("Wound"))
    assert [[each.label for each in menu.options] for menu in card.menus[1:]] == [["Bow"]]


@pytest.mark.parametrize(
    ("on", "target", "holds"),
    [
        ("self", "Bo", '"@Aimed = 1", "@{target Coin} = 4"'),
        ("self", "Cy, Bo", '"@Aimed = 1", "@{target Coin} = 4"'),
        ("self", "Ann", '"@Aimed = 0", "@Coin = 4"'),
        ("target", "Ann", '"@Aimed = 0", "@Coin = 4"'),
        ("target", "Bo", '"@{target Aimed} = 1", "@Coin = 4"'),
        ("party", "Bo", '"@Aimed = 0", "@Coin = 6", "@{target Coin} = 3"'),
    ],
)
def test_a_procedures_target(on, target, holds):
    rules = f"""
[procedures.Tip]
do = [{{ change = "Aimed", to = "@targeted" }}, {{ change = "Coin", by = 1, on = "target" }}]
[moves]
Go = {{ target = true, targets = 2, do = [{{ run = "Tip", on = "{on}" }}] }}
"""
    plays(rules, f'{{ move = "Go", target = "{target}", holds = [{holds}] }}')


@pytest.mark.parametrize("field", ["wear d6", "wear 0.5", "wear: 1/2", "wear ½", "damage 1d6 + 2"])
def test_a_field_that_cannot_be_read_is_refused_wherever_it_is_written(field):
    text = f"Axe ({field})"
    game = loaded(GAME + '[moves]\nTake = { words = "What?", do = [{ add = "Gear" }] }')
    game.refuses("takes a whole number", ANN, typed, "Take", why=text)
    with pytest.raises(RuleError, match="takes a whole number"):
        do_task(game, "Edit Gear", **{tag("Gear"): text})
    for rules in (
        f'[templates]\nKit.lists.Gear = ["{text}"]',
        f'[moves]\nTake.do = [{{ add = "Gear", text = "{text}" }}]',
    ):
        with pytest.raises(RuleError, match=r"Line 13.*takes a whole number"):
            kept(GAME + rules)


def test_words_in_an_items_brackets_are_no_field():
    game = loaded(GAME)
    do_task(game, "Edit Gear", **{tag("Gear"): "Cloak (wear outdoors, 2 pockets, damage d6)"})
    assert game["Ann"].sheet.items


LEAP = """
choices.Far = { least = 3, most = 5 }
[moves]
Leap.roll = "Try"
Chase = { roll = "Try", target = true, opposed = "Leap" }
"""


def test_nothing_gives_a_number_choice_less_than_its_least():
    text = GAME.replace('"@Die"', '"@Die + @Far"') + LEAP
    assert "Leap (Far: 3): Yes 100" in loading.odds_report(text.encode())[1]
    game = loaded(text)
    game.refuses("option of Leap", ANN, typed, "Leap", options="Far: None")
    game.do(BEN, creation.create, "Bo")
    game.do(ANN, typed, "Chase", target="Bo", options="4", dice=[1])

    def at_the_deadline(table, act):
        return afterwards._answer_for_them(table, table.rolls[0], act)

    assert game.do(GM, at_the_deadline, dice=[1]).outcome == "Yes · 4"


def test_a_load_cannot_go_with_counts():
    with pytest.raises(RuleError, match=r"Line 6, at lists.Gear.counts: a load ignores"):
        kept(GAME.replace("most = 2", 'most = 2, load = "wear", counts = "uses"'))


BUY = '{ change = "Coin", by = -1 }, { add = "Gear", text = "Rope" }'
OPTION = '{ costs.Coin = 1, do = [{ add = "Gear", text = "Rope" }] }'


@pytest.mark.parametrize(
    ("rules", "first", "last"),
    [
        (f"[moves.Buy]\ndo = [{BUY}]", "", 'move = "Buy"'),
        (f'[moves.Buy]\nroll = "Try"\ndo = [{BUY}]', "", 'move = "Buy"'),
        (f'[procedures.P]\ndo = [{BUY}]\n[moves.Buy]\ndo = [{{ run = "P" }}]', "", 'move = "Buy"'),
        (f"[moves.Buy]\nchoices.What.options.It = {OPTION}", "", 'move = "Buy", options = "It"'),
        (f"[moves.Buy]\nchoose.It = {OPTION}", '{ move = "Buy" },', 'choose = "It"'),
        (
            f'spends.It = {OPTION}\n[moves.Buy]\nroll = "Try"',
            '{ move = "Buy", dice = [1] },',
            'spend = "It"',
        ),
    ],
    ids=range(6),
)
def test_nothing_is_paid_for_an_item_that_has_no_room(rules, first, last):
    plays(rules, f'{first} {{ {last}, refused = "no room", holds = "@Coin = 3" }}', FULL)


def test_no_room_is_only_a_warning_after_the_dice_or_on_a_kept_sheet():
    rules = """
[moves]
Find = { roll = "Try", results.Yes.do = [{ add = "Gear", text = "Rope" }] }
Plant = { target = true, do = [{ add = "Gear", text = "Rope", on = "target" }] }
"""
    steps = """
    { move = "Find", dice = [6], says = "no room" },
    { move = "Plant", target = "Bo", says = "no room" },
    """
    plays(rules, steps, FULL, FULL.replace("{", "{ npc = true,"))


@pytest.mark.parametrize(
    ("kind", "twice"), [("most = 2", '"Torch", "torch"'), ('counts = "uses"', '"Oil ×2", "Oil"')]
)
def test_a_template_cannot_list_an_item_twice(kind, twice):
    with pytest.raises(RuleError, match=r"Line 13, at templates.Kit.lists.Gear: .* twice"):
        kept(GAME.replace("most = 2", kind) + f"[templates]\nKit.lists.Gear = [{twice}]")


@pytest.mark.parametrize(("by", "dice"), [("-1", ""), ('"-1d2"', ", 1")])
def test_a_roll_that_takes_its_maker_out_can_still_be_spent_on(by, dice):
    top = f"""
order = "initiative"
initiative = "@Grit"
turn_end = [{{ change = "Coin", by = {by} }}, {{ when = "@Hurt = 3", change = "Aimed", by = 1 }}]
"""
    rules = '[moves.Dare]\nroll = "Try"\nresults.No.do = [{ change = "Hurt", by = 3 }]'
    steps = f"""
    {{ then = "start encounter" }},
    {{ move = "Dare", dice = [1{dice}], holds = ["@Hurt = 3", "@Coin = 2", "@Aimed = 1"] }},
    {{ spend = "Again", dice = [6], holds = ["@Hurt = 0", "@Coin = 2", "@Aimed = 0"] }},
    """
    plays(rules, steps, '{ stats = "Grit 4" }', top=top)


def test_a_changed_field_or_count_is_shown_as_a_change():
    game = Playtest("freeform")
    rules = """
[moves]
Hack = { item = ["Gear"], do = [{ change = "item wear", by = 1 }] }
Drop = { item = ["Gear"], do = [{ remove = "item" }] }
"""
    game.do(GM, loading.load, kept(GAME + rules))
    game.do(ANN, creation.create, "Ann")
    for text in ("Axe (old)", "Torch ×2"):
        items.add(game.table, game.act(ANN), game["Ann"], "Gear", text)
    assert read(game.do(ANN, typed, "Hack", target="Axe"))[1:] == ["Ann: Axe wear 0 → 1"]
    assert read(game.do(ANN, typed, "Drop", target="Torch"))[1:] == ["Ann: Torch 2 → 1"]
    assert read(game.do(ANN, typed, "Drop", target="Torch"))[1:] == ["Ann: Gone from Gear: Torch"]


def test_clear_takes_one_box_if_it_names_one():
    rules = """
[boxes.Row]
count = 3
[moves]
Fill.do = [{ mark = "Row", box = 1 }, { mark = "Row", box = 2 }]
Ease.do = [{ clear = "Row", box = 2 }]
Wipe.do = [{ clear = "Row" }]
"""
    steps = """
    { move = "Fill" },
    { move = "Ease", holds = ["@{Row 1} = 1", "@{Row 2} = 0"] },
    { move = "Wipe", holds = ["@Row = 0"] },
    """
    plays(rules, steps, '{ stats = "Grit 4" }')
