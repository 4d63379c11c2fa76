import pytest

from bot.games.subsume import amending, checks, open_checks, scene_settings, storyteller
from bot.rules import damage, encounters, tokens, turn_moves
from tests.playtest import ANN, BEN, GM, read


@pytest.mark.parametrize(
    ("die", "modifier", "title", "chance"),
    [
        (10, 0, "❌ Failure · 10", 50),
        (11, 0, "✅ Success · 11", 50),
        (20, 0, "✅ Success · 20", 50),
        (20, 1, "🌟 Critical success · 21", 55),
        (1, 10, "✅ Success · 11", 100),
        (2, -12, "❌ Failure · -10", 0),
    ],
)
def test_the_total_alone_decides(game, die, modifier, title, chance):
    game.player(ANN, "Ann", "Door 1/2")
    card = read(game.check(ANN, die, modifier=modifier))
    assert card[0] == title and card[2].startswith(f"{die} on the d20")
    assert card[-1] == f"Had a {chance}% chance"


@pytest.mark.parametrize(
    ("typed", "total", "held", "bank"),
    [
        ("door", 12, 2, 3),
        ("door*", 12, 1, 0),
        ("door x2", 14, 1, 3),
        ("DOOR×2", 14, 1, 3),
        ("echo*", 11, 2, 0),
        ("echo x2", 12, 1, 0),
        ("dull", 10, 2, 1),
        ("door, echo; gran", 14, 2, 3),
        ("-door", 7, 5, 0),
        ("−door, –gran", 6, 6, 0),
        ("-gran, door*", 11, 2, 0),
        ("door, -door", 9, 5, 3),
        ("-door, door x2", 11, 4, 3),
        ("gran, -gran", 10, 3, 0),
    ],
)
def test_what_each_way_of_using_adds_and_costs(game, typed, total, held, bank):
    game.player(ANN, "Ann", "Door 2/3, Echo 1/0, Dull 0/1", "Gran", held=2)
    game.check(ANN, 10, typed, why="so it goes")
    assert (game.total, game.held("Ann"), game.bank) == (total, held, bank)


@pytest.mark.parametrize(
    ("typed", "phrase"),
    [
        ("door, door", "counts once"),
        ("-door, -door", "counts once"),
        ("door, -door, door x2", "counts once"),
        ("door*", "has 0 to spend"),
        ("echo x2", "has 0 to spend"),
        ("-door, dust*", "has 0 to spend"),
        ("-echo", "worth nothing"),
        ("gran*", "isn't a power"),
        ("-door*", "costs nothing"),
        ("door free", "conditioned"),
        ("d", "could be Door or Dust"),
        ("doer", "Did you mean Door?"),
        ("door x3", "There is no power"),
        ("*", "There is no power"),
    ],
)
def test_illegal_uses_are_refused(game, typed, phrase):
    game.player(ANN, "Ann", "Door 1/2, Echo 1/0, Dust 1/1", "Gran")
    game.refuses(phrase, ANN, checks.check, typed, why="so it goes")


def test_one_token_cannot_pay_for_two_powers(game):
    game.player(ANN, "Ann", "Door 1/2, Dust 1/1", held=1)
    game.refuses("has 0 to spend", ANN, checks.check, "door*, dust*")


def test_a_name_that_looks_like_a_mark_is_still_a_name(game):
    game.player(ANN, "Ann", "Star* 1/2, Set free 1/1")
    game.check(ANN, 5, "star*, set free")
    assert (game.total, game.bank) == (7, 3)


@pytest.mark.parametrize(
    ("held", "typed", "left", "bank"),
    [(1, "door*", 0, 2), (5, "door*", 2, 0), (3, "door x2", 0, 3)],
)
def test_a_token_can_pay_one_point_instead(game, held, typed, left, bank):
    game.player(ANN, "Ann", "Door 1/3", held=held)
    game.set("token pays", "one point")
    game.check(ANN, 10, typed)
    assert (game.held("Ann"), game.bank) == (left, bank)


@pytest.mark.parametrize("die", [3, 19])
def test_armin_gains_two_tokens_pass_or_fail(game, die):
    game.player(ANN, "Armin", "Body 1/2")
    game.check(ANN, die, "-body", why="swells at the wrong moment")
    assert (game.total, game.held("Armin"), game.bank) == (die - 2, 2, 0)


def test_tony_climbs_with_tiny_arms_once_approved(game):
    game.player(ANN, "Tony", "Dinosaur 1/1")
    game.set("disadvantages", "approved")
    game.do(ANN, checks.check, "-dinosaur", why="tiny arms")
    game.do(GM, open_checks.judge, game.number, "approve", dice=[12])
    assert (game.total, game.held("Tony")) == (11, 1)


def test_jordan_needs_a_reason_and_a_sensible_one(game):
    game.player(ANN, "Jordan", "Thin 1/2")
    game.refuses("needs its story", ANN, checks.check, "-thin")
    game.set("disadvantages", "approved")
    before = game.table
    game.do(ANN, checks.check, "-thin", why="makes the bystanders thin")
    game.refuses("Only the Storyteller", ANN, open_checks.judge, game.number, "approve")
    game.do(GM, open_checks.judge, game.number, "refuse")
    assert game.table == before


@pytest.mark.parametrize(("die", "held"), [(12, 0), (13, 2)])
def test_laura_earns_from_imposed_lead_only_on_a_success(game, die, held):
    game.player(ANN, "Laura", "Lead 1/2")
    game.refuses("needs its story", GM, checks.call, "Laura", disadvantage="Lead")
    game.do(GM, checks.call, "Laura", "turns heavy in the water", disadvantage="Lead")
    game.check(ANN, die)
    assert (game.total, game.held("Laura"), game.bank) == (die - 2, held, 0)


@pytest.mark.parametrize(("kind", "total"), [("physical", 9), ("mental", 12), ("none", 12)])
def test_three_physical_damage_slows_the_run_for_the_train(game, kind, total):
    game.player(ANN, "Ann", "Door 1/2")
    game.do(GM, damage.harm, "Ann", 3, "physical")
    game.check(ANN, 12, kind=kind)
    assert game.total == total


def test_four_damage_is_bearable_and_a_fifth_removes(game):
    game.player(ANN, "Ann", "Door 1/2")
    game.do(GM, damage.harm, "Ann", 4, "social")
    game.do(GM, damage.harm, "Ann", 4, "mental")
    game.check(ANN, 12, kind="physical")
    assert "Ann: Removed from the scene." in read(game.do(GM, damage.harm, "Ann", 9, "social"))
    assert game["Ann"].sheet.damage["social"] == 5
    game.refuses("removed from the scene", ANN, checks.check)
    assert "Ann: Back in the scene." in read(game.do(GM, damage.heal, "Ann", 1, "social"))


@pytest.mark.parametrize(("die", "offers"), [(2, [1]), (12, [1]), (20, [1, 2])])
def test_healing_with_time_offers_the_storyteller_an_amount(game, die, offers):
    game.player(ANN, "Ann", "Time 1/1")
    game.do(GM, damage.harm, "Ann", 2, "physical")
    assert (
        game.check(ANN, die, "time", heal="Ann", kind="mental").buttons[-1].label
        == "Heal or amend…"
    )
    card = game.do(GM, amending.card, game.number)
    assert [b.args[1] for b in card.buttons if b.action == "subsume.heal"] == offers
    assert game["Ann"].sheet.damage == {"physical": 2}


def test_a_token_is_not_spent_in_the_turn_that_it_arrived(game):
    game.player(ANN, "Ann", "Door 1/2, Dust 1/1")
    game.do(GM, encounters.start)
    game.check(ANN, 10, "-door", why="jams", keep_turn=True)
    game.refuses("turn that they arrived", ANN, checks.check, "dust*")
    game.refuses("came this turn", ANN, tokens.spend, 1)
    game.do(ANN, turn_moves.done)
    game.check(ANN, 10, "dust*")
    assert game.held("Ann") == 1


@pytest.mark.parametrize("pause", ["an ally goes", "an hour passes", "the check is open"])
def test_a_turn_that_is_taken_up_again_cannot_spend_its_own_tokens(game, pause):
    game.player(ANN, "Ann", "Door 1/2, Dust 1/1")
    game.player(BEN, "Ben", "Tide 1/1")
    game.do(GM, encounters.start)
    if pause == "the check is open":
        game.do(ANN, checks.check, "-door", why="jams", ask=True, keep_turn=True)
        check = game.number
        game.do(BEN, turn_moves.take)
        game.do(ANN, open_checks.roll_now, check, dice=[10])
    else:
        game.check(ANN, 10, "-door", why="jams", keep_turn=True)
    if pause == "an hour passes":
        game.expire()
    else:
        game.check(BEN, 10, why="runs")
    game.refuses("turn that they arrived", ANN, checks.check, "dust*")
    game.do(ANN, turn_moves.take)
    game.refuses("came this turn", ANN, tokens.spend, 1)
    game.do(ANN, turn_moves.done)
    if pause == "an hour passes":
        game.check(BEN, 10, why="runs")
    game.check(ANN, 10, "dust*")
    assert game.held("Ann") == 1


@pytest.fixture
def struck_down(game):
    """Ann's kept turn brings her and the Storyteller tokens, and removes her. Round 2 begins."""
    game.player(ANN, "Ann", "Door 1/2, Dust 1/1")
    game.player(BEN, "Ben", "Tide 1/1")
    game.do(GM, encounters.start, kind="physical")
    game.do(GM, damage.harm, "Ann", 4, "physical")
    game.do(GM, scene_settings.set_stakes, 1)
    game.check(ANN, 2, "dust, -door", why="jams", keep_turn=True)
    game.check(BEN, 15, why="runs")
    game.do(GM, damage.heal, "Ann", 1, "physical")
    assert (game.table.encounter.round, game.held("Ann"), game.bank) == (2, 2, 1)
    return game


def test_tokens_from_a_turn_that_damage_cut_short_are_spendable_next_round(struck_down):
    struck_down.check(ANN, 19, "dust*")
    assert struck_down.held("Ann") == 1


def test_the_storyteller_spends_next_round_what_a_turn_cut_short_gave_out(struck_down):
    struck_down.do(GM, storyteller.npc, "Warden", "Chain 1/2")
    struck_down.do(GM, storyteller.stance, "Warden", "Chain")
    struck_down.check(ANN, 19, why="rises")
    assert (struck_down.bank, struck_down.pool) == (0, 0)


@pytest.mark.parametrize("pause", ["leaves", "is removed", "the obstacle falls"])
def test_a_turn_that_is_interrupted_and_resumed_in_its_round_is_one_turn(game, pause):
    game.player(ANN, "Ann", "Door 1/2, Dust 1/1")
    game.player(BEN, "Ben", "Tide 1/1")
    game.do(GM, encounters.start)
    game.check(ANN, 10, "-door", why="jams", keep_turn=True)
    if pause == "leaves":
        game.do(ANN, encounters.remove, "Ann")
        game.do(ANN, encounters.add, "Ann")
    elif pause == "is removed":
        game.do(GM, damage.harm, "Ann", 5, "social")
        game.do(GM, damage.heal, "Ann", 5, "social")
    else:
        game.do(GM, damage.harm, "Obstacle", 5)
        game.do(GM, scene_settings.play_on)
    game.refuses("turn that they arrived", ANN, checks.check, "dust*")
    game.check(ANN, 10, why="finishes")
    game.check(BEN, 10, why="runs")
    game.check(ANN, 10, "dust*")
    assert game.held("Ann") == 1


def test_someone_who_left_in_mid_turn_spends_its_tokens_outside_the_encounter(game):
    game.player(ANN, "Ann", "Door 1/2, Dust 1/1")
    game.player(BEN, "Ben", "Tide 1/1")
    game.do(GM, encounters.start)
    game.check(ANN, 10, "-door", why="jams", keep_turn=True)
    game.do(ANN, encounters.remove, "Ann")
    game.check(ANN, 10, "dust*")
    assert game.held("Ann") == 1


@pytest.mark.parametrize("withdrawn", [False, True])
def test_a_token_taken_while_ones_check_is_open_stays_fresh_for_that_turn(game, withdrawn):
    game.player(ANN, "Ann", "Door 1/2")
    game.player(BEN, "Ben", "Tide 1/1")
    game.do(GM, tokens.give, "Pool", 1)
    game.do(GM, encounters.start)
    game.do(ANN, checks.check, why="runs", ask=True, keep_turn=True)
    check = game.number
    game.do(ANN, tokens.take)
    game.do(BEN, turn_moves.take)
    if withdrawn:
        game.do(ANN, open_checks.withdraw, check)
    else:
        game.do(ANN, open_checks.roll_now, check, dice=[10])
    game.check(BEN, 10, why="runs")
    game.refuses("turn that they arrived", ANN, checks.check, "door*")
    game.check(ANN, 10, why="waits")
    game.check(ANN, 10, "door*")
    assert game.held("Ann") == 0


@pytest.mark.parametrize(("bens", "bank", "pool"), [(None, 2, 3), ("tide", 2, 0)])
def test_in_a_resumed_turn_the_storyteller_spends_only_what_other_turns_brought(
    game, bens, bank, pool
):
    game.player(ANN, "Ann", "Door 1/2")
    game.player(BEN, "Ben", "Tide 1/1")
    game.do(GM, storyteller.npc, "Warden", "Chain 1/3")
    game.do(GM, encounters.start, opponents="Warden")
    game.check(ANN, 10, "door", keep_turn=True)
    game.check(BEN, 10, bens, why="runs")
    game.do(GM, storyteller.stance, "Warden", "chain")
    game.check(ANN, 10, why="again")
    assert (game.bank, game.pool) == (bank, pool)


def test_old_tokens_stay_spendable_beside_fresh_ones_from_the_pool(game):
    game.player(ANN, "Ann", "Door 1/2, Dust 1/1", held=1)
    game.do(GM, tokens.give, "Pool", 1)
    game.do(GM, encounters.start)
    game.do(ANN, turn_moves.take)
    game.do(ANN, tokens.take)
    game.refuses("turn that they arrived", ANN, checks.check, "door*, dust*")
    game.check(ANN, 10, "door*")
    assert game.held("Ann") == 1


def test_outside_an_encounter_the_next_check_may_spend_it(game):
    game.player(ANN, "Ann", "Door 1/2")
    game.check(ANN, 10, "-door", why="jams")
    game.check(ANN, 10, "door*")
    assert game.held("Ann") == 1


def test_nobody_rolls_or_spends_for_another(game):
    game.player(ANN, "Ann", "Door 1/2", held=1)
    for user in (GM, BEN):
        game.refuses("isn't yours", user, checks.check, "door*", who="Ann")
        game.refuses("isn't yours", user, tokens.spend, 1, who="Ann")


@pytest.mark.parametrize(
    ("start", "typed", "die", "after"),
    [
        ("Door 5/1", "door", 1, "Door 6/1"),
        ("Door 1/5", "door", 1, "Door 1/6"),
        ("Door 5/5", "door", 1, "Door 5/6"),
        ("Door 7/5", "door x2", 1, "Door 8/5"),
        ("Door 1/5", "door*", 1, "Door 1/6"),
        ("Door 1/5", "-door", 1, "Door 1/6"),
        ("Door 1/5", "door, -door", 1, "Door 1/6"),
        ("Door 1/5, Dust 5/1", "door, dust", 1, "Door 1/6, Dust 6/1"),
        ("Door 4/4", "door", 1, "Door 4/4"),
        ("Door 1/5", "door", 2, "Door 1/5"),
        ("Door 1/5", None, 1, "Door 1/5"),
    ],
)
def test_a_natural_one_worsens_a_power_from_five(game, start, typed, die, after):
    game.player(ANN, "Ann", start, held=1)
    game.check(ANN, die, typed, why="slips")
    assert game.powers("Ann") == after


def test_a_natural_one_that_succeeds_still_slips(game):
    game.player(ANN, "Ann", "Door 5/1", held=1)
    assert game.check(ANN, 1, "door x2").outcome == "Success · 11"
    assert game.powers("Ann") == "Door 6/1"


def test_an_imposed_disadvantage_does_not_slip(game):
    game.player(ANN, "Ann", "Door 1/5")
    game.do(GM, checks.call, "Ann", "it opens", disadvantage="door")
    game.check(ANN, 1)
    assert game.powers("Ann") == "Door 1/5"


def test_at_ten_the_character_passes_to_the_storyteller_and_can_be_given_back(game):
    game.player(ANN, "Ann", "Door 1/4")
    assert "starting to change" in str(
        read(game.do(GM, storyteller.set_power, "Ann", "door", give_out=9))
    )
    game.check(ANN, 1, "door")
    assert game["Ann"].owner is None
    game.refuses("no character", ANN, checks.check)
    game.do(GM, storyteller.set_power, "Ann", "door", give_out=8)
    assert game["Ann"].owner == ANN
