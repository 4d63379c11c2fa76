import pytest

from bot.games.moc import activation, buying, creation, resources, roll_card, rolling
from bot.games.moc.dice_pool import Ask
from bot.rules import damage, encounters, tokens
from tests.playtest import ANN, BEN, GM, read


def roll(game, count, target=None, **ask):
    """Ann rolls, and it must take exactly this many dice."""
    return read(game.do(ANN, rolling.roll, Ask(**ask), target, dice=[1] * count))


def refused(game, phrase, **ask):
    game.refuses(phrase, ANN, rolling.roll, Ask(**ask))


def test_the_card(game):
    entry = game.do(
        ANN, rolling.roll, Ask(beads=1, threshold=3, characteristic="Strength"), 8, dice=[7, 7]
    )
    assert read(entry) == [
        "✅ Success · 8",
        "Ann · Base pool",
        "Two 7s make 8, against 8",
        "2d10: 7 7",
        "+4 base pool",
        "-3 threshold, no skill",
        "+1 beads (Strength 4)",
        "Ann: Beads 4 → 3",
        "Had a 52% chance",
    ]
    assert roll(game, 4, 5)[0] == "❌ Failure · 4"
    assert roll(game, 4)[0] == "🎲 Effect Number · 4"


def test_a_threshold_spares_the_skilled_and_leaves_one_die(game):
    game.do(ANN, buying.skill, "Codes", 5, 2)
    assert "+5 Codes skill" in roll(game, 5, using="cod", threshold=2)
    assert "Ann · Surgery, unskilled" in roll(game, 2, using="Surgery", threshold=2)
    assert "+2 one die at least (house rule)" in roll(game, 1, threshold=5)
    refused(game, "Did you mean Codes", using="Coeds")


def test_beads_are_capped_by_the_characteristic_and_the_purse(game):
    refused(game, "Reasoning 2 allows 2 beads", using="reasoning", beads=3)
    refused(game, "No characteristic that fits allows more than 2", using="mind", beads=3)
    assert "Ann: Beads 4 → 0" in roll(game, 8, using="Strength", beads=4)
    refused(game, "has Beads 0, and that takes 1", beads=1)


@pytest.mark.parametrize(("luck", "most"), [(1, 0), (2, 1), (3, 1), (4, 2)])
def test_beads_at_double_cost_are_still_capped_by_the_characteristic(game, luck, most):
    game["Ann"].sheet.secondaries["luck"] = luck
    game.do(GM, damage.harm, "Ann", 1, "Fatigue")
    card = game.do(ANN, roll_card.build, game["Ann"].id, fields={"trait": ["luck"]})
    offered = [each.value for menu in card.menus for each in menu.options]
    assert sum(each.startswith("beads") for each in offered) == most
    refused(game, "At Spirit 0, each die takes 2", using="Luck", beads=most + 1)
    roll(game, 4 + most, using="Luck", beads=most)
    assert game["Ann"].sheet.held("beads") == 4 - 2 * most


def test_tokens_and_fatigue(game):
    assert "Ann: Body tokens 3 → 2" in roll(game, 8, using="Strength", tokens=1)
    assert "Ann: Fatigue 0 → 1 (no Body tokens left)" in roll(game, 10, using="Speed", tokens=2)
    assert [game["Ann"].sheet.primary(each) for each in ("body", "mind", "spirit")] == [2, 1, 0]
    refused(game, "Spirit at 0", using="Luck", tokens=1)
    game.refuses("Spirit at 0", ANN, tokens.spend, 1, "Spirit")
    assert "Ann: Fatigue 1 → 2 (no Mind tokens left)" in read(game.do(ANN, tokens.spend, 2, "Mind"))
    game.do(GM, resources.new_scene)
    assert (game["Ann"].sheet.held("mind"), game["Ann"].sheet.fatigue) == (2, 2)
    assert "Ann: Fatigue 2 → 0" in read(game.do(ANN, resources.rest))
    game.refuses("rested already", ANN, resources.rest)


@pytest.mark.parametrize(("scope", "other"), [("limited", 3), ("normal", 4), ("expanded", 4)])
def test_a_set_must_be_active_and_costs_each_use(game, scope, other):
    game.do(ANN, buying.power_set, "Fire", scope, "standard", powers="Blast")
    refused(game, "isn't active", using="Blast")
    game.do(ANN, activation.activate, "Fire")
    game.refuses("1 of 1 instance", ANN, activation.activate, "Fire")
    assert "Ann: Endurance 6 → 5" in roll(game, 6, using="Blast")
    assert "Ann · Fire: smoke" in roll(game, other + 2, using="fire: smoke", beads=2)
    assert "Ann: Fatigue 0 → 1" in roll(game, 6, using="Blast", pay="fatigue")
    assert "Ann: Endurance 4 → 3" in roll(game, 4, using="Blast")
    game.do(ANN, tokens.spend, 3, "Endurance")
    refused(game, "Pay with Fatigue", using="Blast")
    game.do(ANN, damage.harm, "Ann", 2, "Fatigue")
    refused(game, "can pay no more", using="Blast", pay="fatigue")


def test_a_limited_sets_secondary(game):
    game.do(ANN, buying.power_set, "Gun", "limited", "high", secondary="Stun")
    game.do(ANN, activation.activate, "Gun")
    assert "-2 secondary power" in roll(game, 7, using="Stun")


def test_an_effect_stops_a_persistent_power_until_fatigue_is_paid(game):
    game.do(ANN, buying.persistent, "Wings", "high", "movement", "inherent")
    game.refuses("Only the GM", ANN, activation.deactivate, "Wings")
    game.do(GM, activation.deactivate, "Wings", "Ann")
    game.do(ANN, buying.persistent, "Wings", "standard", "movement", "inherent")
    refused(game, "turned Wings off", using="Wings")
    assert "Ann: Fatigue 0 → 1" in read(game.do(ANN, activation.activate, "Wings"))
    assert "Pace 4 + 50% = 6 (house rule)" in roll(game, 4, using="Wings")


def test_superhuman_characteristics_and_adjustments_add_directly(game):
    game.do(ANN, buying.persistent, "Might", "high", "body", "superhuman", "Strength")
    assert "Ann: Endurance 6 → 5" in roll(game, 7, using="Might")
    game.do(GM, creation.adjust, "Ann", -2)
    assert "Ann: Endurance 5 → 4" in roll(game, 4, dice=2, boost="Might", modifier=1)
    refused(game, "makes 61 dice", dice=60, modifier=3)


@pytest.mark.parametrize(
    ("face", "title", "hurt"), [(8, "✅ Defended · 8", 0), (5, "❌ Defence beaten · 5", 3)]
)
def test_damage_is_attack_minus_defence_and_the_defender_takes_ties(game, face, title, hurt):
    game.do(BEN, rolling.roll, Ask(dice=1), against="Ann", dice=[8])
    game.refuses("Only Ann's player spends", GM, rolling.defend, Ask(beads=1), "Ann")
    assert game.do(ANN, rolling.defend, Ask(dice=1), dice=[face]).title == title
    assert game["Ann"].sheet.damage == hurt
    game.refuses("No attack on Ann", ANN, rolling.defend, Ask())


def test_the_gm_sizes_a_track(game):
    game.do(GM, damage.harm, "Ann", 4, "Damage")
    game.refuses("Only the GM", ANN, creation.rate, "Damage", 40)
    game.do(GM, creation.rate, "Damage", 4, "Ann")
    refused(game, "out of the scene")


def test_speed_sets_the_order_and_the_end_refills(game):
    game.do(GM, encounters.start, dice=[1, 2, 3, 5, 5, 1])
    assert [seat.initiative for seat in game.table.encounter.seats] == [6, 3]
    roll(game, 5, beads=1)
    game.refuses("in an encounter", ANN, resources.rest)
    assert "Ann: Beads 3 → 4" in read(game.do(GM, encounters.end))


def test_an_attack_on_a_hidden_character_is_secret(game):
    game.do(GM, creation.create, "Imp", 2, npc=True)
    game.do(GM, creation.create, "Shade", 2, hidden=True)
    entry = game.do(GM, rolling.roll, Ask(), against="Shade", who="Imp", dice=[1, 2])
    assert entry.audience == "gm" and not entry.pings and game.table.attacks
    assert not game.seen_by(ANN).attacks


def test_the_turn_card_pages_through_a_long_sheet(game):
    game.do(ANN, buying.power_set, "Fire", "normal", "low")
    for number in range(24):
        game.do(ANN, buying.skill, f"S{number}")
    more = game.do(ANN, roll_card.build, game["Ann"].id).menus[0].options[24]
    card = game.do(ANN, roll_card.build, game["Ann"].id, fields={"using": [more.value]})
    assert [each.label for each in card.menus[0].options] == [
        "Base pool",
        "S21",
        "S22",
        "S23",
        "More…",
    ]


def test_a_gift_cannot_overfill_a_pool(game):
    game.refuses("Beads holds up to 4, and 4 + 1 is 5", GM, tokens.give, "Ann", 1)
    game.do(ANN, tokens.spend, 2)
    game.refuses("room for 2", GM, tokens.give, "Ann", 3)
    assert "Ann: Beads 2 → 4" in read(game.do(GM, tokens.give, "Ann", 2))


def test_harm_means_damage_unless_told(game):
    assert "Ann: Damage 0 → 2" in read(game.do(GM, damage.harm, "Ann", 2))


def test_the_turn_card_suggests_four_targets(game):
    lines = game.view(ANN, roll_card.build, game["Ann"].id)
    reach = [line.partition(" ·")[0] for line in lines if line.startswith("Reach")]
    assert reach == ["Reach 6", "Reach 8", "Reach 10", "Reach 12"]


def test_each_instance_bought_can_be_active_at_once(game):
    game.do(ANN, buying.power_set, "Fire", "normal", "low", instances=4)
    for count in range(4):
        assert f"Ann: Active {count} → {count + 1}" in read(
            game.do(ANN, activation.activate, "Fire")
        )
    game.refuses("4 of 4 instances", ANN, activation.activate, "Fire")


def test_an_unanswered_attack_lapses_with_the_scene(game):
    game.do(BEN, rolling.roll, Ask(dice=1), against="Ann", dice=[8])
    assert "Ann's defence against 8 lapses." in read(game.do(GM, resources.new_scene))
    assert not game.table.attacks
