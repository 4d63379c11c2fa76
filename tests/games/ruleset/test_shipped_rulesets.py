"""The four rulesets, against their reference documents."""

import pytest

from bot.core.storage import exports
from bot.features.conditions import conditions
from bot.games.ruleset.freeform import creation
from bot.games.ruleset.language import files
from bot.games.ruleset.mends import with_mended_rules
from bot.games.ruleset.play import afterwards, items, spending
from bot.games.ruleset.play.typed_move import move as typed
from bot.rules import damage, encounters, tokens, turn_moves, turns
from bot.rules.cards import tag
from bot.rules.game import game_of
from tests.frozen.freeze import FROZEN
from tests.playtest import ANN, BEN, GM, Playtest, read

MINUS, BLANK, PLUS = 1, 2, 3
NOTHING = [BLANK] * 4


def table(key, stats, **fields):
    game = Playtest(key)
    game.do(ANN, creation.create, "Ann", stats, fields={tag(k): [v] for k, v in fields.items()})
    game.do(BEN, creation.create, "Ben", stats)
    return game


def after(game, user, card, label, item=None, dice=()):
    """Press a button of the card for choices or spends, on the latest roll."""
    who = game["Ann" if user == ANN else "Ben"].id

    def press(table, act):
        built = card(table, act, who, table.rolls[-1].id)
        (button,) = (each for each in built.card().buttons if each.args[:1] == (tag(label),))
        return built.press(*button.args[:2])

    return game.do(user, press, dice=dice, fields={"item": [tag(item)]} if item else {})


def choose(game, label, user=ANN, dice=()):
    return after(game, user, afterwards.choose_card, label, dice=dice)


def spend(game, label, item=None, user=ANN, dice=()):
    return after(game, user, spending.card, label, item, dice)


def value(game, name, who="Ann"):
    return game_of(game.table).stats(game.table, game[who])[name]


def held(holder, name):
    return [(each.text, each.count, each.rank) for each in holder.items if each.list == name]


@pytest.mark.parametrize(
    ("difficulty", "outcome"), [(4, "Fail"), (3, "Tie"), (1, "Success"), (0, "Success with style")]
)
def test_fate_outcomes(difficulty, outcome):
    game = table("fate", "Quick 2")
    entry = game.do(
        ANN, typed, "Overcome", "Quick", difficulty=difficulty, dice=[PLUS, PLUS, MINUS, BLANK]
    )
    assert entry.outcome == f"{outcome} · 3"
    assert bool(held(game["Ann"].sheet, "Boosts")) == (difficulty == 0)


def test_fate_invokes_after_the_roll_free_and_paid():
    game = table("fate", "Clever 3", Trouble="Too curious")
    game.do(ANN, typed, "Create an Advantage", "Clever", why="Thick smoke", dice=NOTHING)
    assert held(game.table.shared, "Situation") == [("Thick smoke", 2, 1)]
    assert (
        game.do(ANN, typed, "Overcome", "Clever", difficulty=5, dice=NOTHING).outcome == "Fail · 3"
    )
    assert spend(game, "Free +2", "Thick smoke").outcome == "Tie · 5"
    assert (
        spend(game, "Invoke to reroll", "Too curious", dice=[PLUS] * 4).outcome
        == "Success with style · 9"
    )
    assert (value(game, "Fate points"), held(game.table.shared, "Situation")[0][1]) == (2, 1)
    assert "Things have changed" in str(spend(game, "Invoke for +2", "Too curious").lines)
    assert spend(game, "Invoke to reroll", "Thick smoke", dice=[MINUS] * 4).outcome == "Fail · 1"
    assert held(game["Ann"].sheet, "Boosts") == [], "the boost goes with the outcome that gave it"


def test_fate_attack_defence_stress_and_consequences():
    game = table("fate", "Forceful 3, Quick 1")
    game.do(GM, encounters.start)
    assert game.do(ANN, typed, "Attack", "Forceful", target="Ben", dice=[PLUS] * 4).outcome == "7"
    entry = game.do(BEN, typed, "Defend", "Quick", dice=[PLUS, BLANK, BLANK, BLANK])
    assert (
        entry.outcome == "Fail · 2"
        and "A hit of 5." in read(entry)
        and value(game, "Hit", "Ben") == 5
    )
    choose(game, "Trade 1 for a boost")
    game.refuses("doesn't cover", BEN, typed, "Absorb", options="3")
    game.do(BEN, typed, "Absorb", options="2, Mild", why="Sore ribs")
    sheet = game["Ben"].sheet
    assert (sheet.boxes, held(sheet, "Consequences")) == (
        {"Stress": [2]},
        [("Mild: Sore ribs", 1, 1)],
    )
    game.do(GM, damage.harm, "Ben", 2)
    game.refuses("can't take 2", BEN, typed, "Absorb", options="2")
    game.do(GM, damage.harm, "Ben", 11)
    assert not game_of(game.table).is_out(game.table, game["Ben"])
    assert "Ben: Removed from the scene." in read(game.do(GM, damage.harm, "Ben", 1))
    game.do(GM, encounters.end)
    assert game["Ben"].sheet.boxes == {} and held(game["Ann"].sheet, "Boosts") == []
    assert held(game["Ben"].sheet, "Consequences")


def test_fate_a_defender_can_invoke_and_the_hit_is_taken_back():
    game = table("fate", "Forceful 3", Trouble="Slow")
    game.do(BEN, typed, "Attack", "Forceful", target="Ann", dice=NOTHING)
    game.do(ANN, typed, "Defend", "Forceful", dice=[MINUS, BLANK, BLANK, BLANK])
    assert value(game, "Hit") == 1
    assert spend(game, "Invoke for +2", "Slow").outcome == "Success · 4"
    assert (value(game, "Hit"), value(game, "Fate points")) == (0, 2)


@pytest.mark.parametrize(
    ("user", "target", "answer", "points"),
    [
        (GM, "Ann", "Accept", (4, 3)),
        (GM, "Ann", "Refuse", (2, 3)),
        (BEN, "Ann", "Accept", (4, 2)),
        (ANN, None, "Accept", (4, 3)),
    ],
)
def test_fate_compels_and_refresh(user, target, answer, points):
    game = table("fate", "")
    game.do(user, typed, "Compel", target=target)
    choose(game, answer)
    assert (value(game, "Fate points"), value(game, "Fate points", "Ben")) == points
    game.do(ANN, typed, "New Session")
    assert value(game, "Fate points") == max(3, points[0])


@pytest.mark.parametrize(
    ("key", "stats", "message"),
    [
        ("fate", "Quick 3, Clever 3", "3, 2, 2, 1, 1 and 0"),
        ("blades", "Prowl 3", "over 2"),
        ("blades", "Prowl 2, Sway 2, Hunt 2, Wreck 2", "has 7"),
        ("blades", "Prwol 2", "Did you mean Prowl"),
        ("dungeonworld", "Str 16, Dex 16", "16, 15, 13"),
        ("ironsworn", "Luck 2", "no stat called"),
    ],
)
def test_a_new_character_keeps_to_the_budget(key, stats, message):
    Playtest(key).refuses(message, ANN, creation.create, "Ann", stats)


@pytest.mark.parametrize(
    ("stat", "dice", "outcome"),
    [
        ("Prowl", [6, 6], "Critical success · 6"),
        ("Prowl", [6, 1], "Full success · 6"),
        ("Prowl", [4, 5], "Partial success · 5"),
        ("Prowl", [3, 1], "Bad outcome · 3"),
        ("Wreck", [6, 6], "Full success · 6"),
        ("Wreck", [6, 2], "Bad outcome · 2"),
    ],
)
def test_blades_actions_criticals_and_zero_dice(stat, dice, outcome):
    entry = table("blades", "Prowl 2").do(ANN, typed, "Action", stat, dice=dice)
    assert entry.outcome == outcome and "Position: Risky · Effect: Standard" in read(entry)


def test_blades_pushing_assisting_resisting_and_trauma():
    game = table("blades", "Prowl 2, Skirmish 1")
    game.do(BEN, typed, "Assist", target="Ann")
    game.refuses("takes one", ANN, typed, "Action", "Prowl", options="Push yourself, Devil")
    game.do(ANN, typed, "Action", "Prowl", options="Push yourself, Desperate", dice=[1, 2, 3, 4])
    assert [value(game, "Stress"), value(game, "XP"), value(game, "Stress", "Ben")] == [2, 1, 1]
    game.do(ANN, typed, "Resist", "Prowess", dice=[6, 6])
    game.do(ANN, typed, "Resist", "Prowess", dice=[1, 2])
    assert value(game, "Stress") == 5
    game.do(ANN, typed, "Resist", "Insight", dice=[6, 2])
    assert (value(game, "Stress"), value(game, "Trauma")) == (0, 1)
    game.do(GM, damage.harm, "Ann", 9)
    assert (value(game, "Stress"), value(game, "Trauma")) == (0, 2)


def test_blades_harm_moves_up_heat_rolls_over_and_anyone_rolls_fortune():
    game = table("blades", "")
    for _ in range(6):
        game.do(ANN, typed, "Suffer Harm", why="Cut")
    assert [rank for _text, _count, rank in held(game["Ann"].sheet, "Harm")] == [1, 1, 2, 2, 3, 4]
    game.do(GM, tokens.give, "Heat", 7)
    game.do(GM, tokens.give, "Heat", 4)
    assert (value(game, "Heat"), value(game, "Wanted")) == (2, 1)
    assert game.do(GM, typed, "Fortune", modifier=1, dice=[2, 5]).outcome == "Partial success · 5"


def test_dungeon_world_modifiers():
    game = table("dungeonworld", "")
    found = []
    for score in range(1, 19):
        game["Ann"].sheet.stats["Strength"] = score
        found.append(value(game, "Strength mod"))
    assert found == [-3] * 3 + [-2] * 2 + [-1] * 3 + [0] * 4 + [1] * 3 + [2] * 2 + [3]


def test_dungeon_world_damage_armor_forward_hold_and_xp():
    game = table("dungeonworld", "Strength 16, Constitution 15, Base HP 10, Damage 1d10")
    game.do(GM, creation.create, "Orc", "HP 12, Armor 2, Damage 1d6+2", npc=True)
    assert value(game, "HP") == 25
    assert (
        game.do(ANN, typed, "Hack and Slash", target="Orc", dice=[4, 4, 1]).outcome
        == "Success · 10"
    )
    choose(game, "Press for +1d6", dice=[5])
    assert value(game, "HP", "Orc") == 8
    game.do(GM, typed, "Deal Damage", target="Ann", dice=[3])
    game.do(BEN, typed, "Aid", target="Ann", options="1", dice=[3, 3])
    choose(game, "Aid: +1", BEN)
    assert game.do(ANN, typed, "Defend", dice=[2, 3]).outcome == "Partial success · 7"
    assert [value(game, each) for each in ("HP", "Forward", "Hold", "XP")] == [20, 0, 1, 0]
    game.do(ANN, typed, "Spend Hold")
    game.refuses("no hold", ANN, typed, "Spend Hold")
    game.do(GM, conditions.add, "Ann", "weak")
    assert game.do(ANN, typed, "Defy Danger", "Str", dice=[2, 3]).outcome == "Miss · 6"
    assert value(game, "XP") == 1


@pytest.mark.parametrize(
    ("momentum", "modifier", "dice", "outcome"),
    [
        (2, 0, [4, 6, 5], "Strong hit · 7"),
        (2, 0, [4, 7, 5], "Weak hit · 7"),
        (2, 0, [4, 7, 7], "Miss · Match · 7"),
        (2, 4, [6, 10, 9], "Weak hit · 10"),
        (-4, 0, [4, 3, 3], "Miss · Action die cancelled by momentum · Match · 3"),
        (-4, 0, [5, 3, 3], "Strong hit · Match · 8"),
    ],
)
def test_ironsworn_action_rolls(momentum, modifier, dice, outcome):
    game = table("ironsworn", "Edge 3")
    game["Ann"].sheet.tokens["Momentum"] = momentum
    assert game.do(ANN, typed, "Face Danger", "Edge", modifier, dice=dice).outcome == outcome


def test_ironsworn_burning_momentum_is_offered_only_where_it_helps():
    game = table("ironsworn", "Wits 2")
    game["Ann"].sheet.tokens["Momentum"] = 7
    entry = game.do(ANN, typed, "Gather Information", dice=[2, 3, 7])
    assert [each.label for each in entry.buttons] == ["Move…"] and value(game, "Momentum") == 8
    entry = game.do(ANN, typed, "Gather Information", dice=[2, 3, 7])
    assert entry.buttons[0].label == "Burn momentum…" and value(game, "Momentum") == 9
    assert spend(game, "Burn momentum").outcome == "Strong hit · 8"
    assert value(game, "Momentum") == 2 + 2


def test_ironsworn_harm_debilities_and_momentum():
    game = table("ironsworn", "Iron 2")
    game["Ann"].sheet.tokens["Momentum"] = 10
    game.do(ANN, typed, "Endure Harm", options="4", dice=[6, 1, 9])
    game.do(ANN, typed, "Endure Harm", options="3", dice=[1, 10, 10])
    assert (value(game, "Health"), value(game, "Momentum")) == (0, 7)
    choose(game, "Wounded")
    assert value(game, "Momentum reset") == 1
    game.do(ANN, typed, "Make Camp", dice=[6, 1, 1])
    assert "While Wounded, Health can't rise." in read(choose(game, "Recuperate"))
    game.do(ANN, typed, "Heal", "Wits", dice=[6, 1, 2])
    assert (value(game, "Health"), game["Ann"].conditions) == (2, [])


def test_ironsworn_vows_fights_and_the_oracle():
    game = table("ironsworn", "Iron 3, Heart 2")
    for_everyone = [m for m in game.table.rules.moves.values() if not (m.only or m.follows)]
    assert len(for_everyone) == 35 + 1, "the book's, and a Sojourn's focus"
    game.do(ANN, typed, "Swear", why="Find the heir", options="Formidable", dice=[6, 1, 2])
    for _ in range(3):
        game.do(ANN, typed, "Reach a Milestone")
    assert game.do(ANN, typed, "Fulfill", dice=[3, 9]).outcome == "Miss · 3"
    choose(game, "Recommit")
    assert held(game["Ann"].sheet, "Vows") == [("Find the heir", 4, 4)]
    game.do(ANN, typed, "Reach a Milestone")
    game.do(ANN, typed, "Reach a Milestone")
    game.do(ANN, typed, "Fulfill", dice=[1, 1])
    assert (value(game, "Experience"), game["Ann"].sheet.items) == (4, [])

    game.do(ANN, typed, "Enter the Fray", "Heart", why="Wolf", dice=[6, 1, 2])
    game.do(BEN, typed, "Enter the Fray", "Heart", dice=[6, 1, 2])
    game.do(BEN, typed, "Strike", "Iron", dice=[6, 1, 2])
    assert held(game.table.shared, "Foes") == [("Wolf", 24, 2)]
    assert game.do(ANN, typed, "End the Fight", dice=[5, 2]).outcome == "Strong hit · 6"

    answers = [game.do(GM, typed, "Ask", "Likely", dice=[n]).outcome for n in (25, 26, 22, 100)]
    assert answers == ["No · 25", "Yes · 26", "No · Match · 22", "Yes · Match · 100"]
    assert "Pay the Price 33 · Things get worse." in read(game.do(ANN, typed, "Pay", dice=[33]))


def test_dungeon_world_has_no_move_out_of_turn():
    game = table("dungeonworld", "Strength 16")
    game.do(GM, encounters.start)
    game.do(ANN, turn_moves.done, "Ann")
    assert turns.OUT_OF_TURN not in read(game.do(ANN, typed, "Hack and Slash", dice=[1, 1]))


def test_an_option_that_needs_another_choice_is_offered_once_that_is_picked():
    game = table("blades", "Prowl 2")
    items.add(game.table, game.act(ANN), game["Ann"], "Abilities", "Daredevil")

    def offered(position):
        fields = {tag("Position"): [tag(f"Position: {position}")]}
        card = game.do(ANN, typed, "Action", fields=fields)
        return [option.label for menu in card.menus for option in menu.options]

    assert "Daredevil" in offered("Desperate") and "Daredevil" not in offered("Risky")


@pytest.mark.parametrize("key", ["fate", "dungeonworld", "ironsworn"])
def test_only_an_unedited_copy_of_a_released_file_is_mended(key):
    released = exports.read_table((FROZEN / key / "2.1/table.json").read_bytes()).table["ruleset"]
    mended = with_mended_rules({"ruleset": released})["ruleset"]
    assert mended != released and not files.book(mended).doubts
    edited = files.compressed(files.text_of(released) + "# Ours\n")
    assert with_mended_rules({"ruleset": edited})["ruleset"] == edited
