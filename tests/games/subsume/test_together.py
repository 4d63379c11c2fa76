"""Playing on each other's checks."""

import pytest

from bot.features.away import absence
from bot.games.subsume import checks, offers, open_checks, scene_settings, similar
from bot.rules import characters, damage, encounters, tokens, turn_moves, turns
from bot.rules.cards import tag
from tests import deadlines
from tests.playtest import ANN, BEN, CAT, GM, read


@pytest.fixture
def party(game):
    game.player(ANN, "Ann", "Door 1/2, Dust 1/1", held=1)
    game.player(BEN, "Ben", "Fire 2/1, Wax 1/5", held=1)
    game.player(CAT, "Cat", "Ink 1/1")
    return game


def ask(game, user=ANN, typed=None):
    game.do(user, checks.check, typed, ask=True)
    return game.number


def lend(game, user, check, *names, role="adds", dice=()):
    fields = {role: [tag(name) for name in names]}
    return game.do(user, open_checks.lend, check, role, fields=fields, dice=dice)


def test_it_rolls_when_all_have_answered_and_each_owner_pays(party):
    check = ask(party, typed="door")
    lend(party, BEN, check, "Fire*")
    party.do(GM, open_checks.decline, check)
    assert (party.held("Ben"), party.bank) == (1, 0)
    entry = lend(party, CAT, check, "Ink", role="hinders", dice=[10])
    assert read(entry)[3:6] == ["+1 Door", "+2 Ben: Fire (token)", "-1 Cat: Ink (hinders)"]
    assert (party.total, party.held("Ben"), party.held("Cat"), party.bank) == (12, 0, 0, 3)
    assert not deadlines.running(party.table)


def test_silence_is_a_pass_after_a_day(party):
    lend(party, BEN, ask(party), "Fire x2")
    party.expire(dice=[5])
    assert (party.now, party.total, party.held("Ben"), party.bank) == (24 * 3600, 9, 0, 1)


def test_the_roller_owns_the_clock(party):
    check = ask(party)
    party.refuses("isn't yours", BEN, open_checks.roll_now, check)
    party.refuses("isn't yours", BEN, open_checks.withdraw, check)
    party.refuses("another character", ANN, open_checks.lend, check, "adds")
    party.do(ANN, open_checks.roll_now, check, dice=[5])
    party.refuses("already been rolled", ANN, open_checks.roll_now, check)


def test_an_open_check_reserves_its_tokens(party):
    check = ask(party, typed="door*")
    party.refuses("promised", ANN, tokens.spend, 1)
    party.refuses("promised", GM, tokens.give, "Ann", -1)
    party.refuses("has a check open", ANN, checks.check)
    with pytest.raises(Exception, match="can't be lent"):
        lend(party, ANN, ask(party, BEN), "Dust*")
    party.do(ANN, open_checks.withdraw, check)
    party.do(ANN, tokens.spend, 1)


def test_a_token_that_came_after_the_check_was_declared_cannot_help_it(party):
    check = ask(party)
    party.do(GM, tokens.give, "Cat", 1)
    options = party.do(CAT, open_checks.show, check).menus[0].options
    assert [option.label for option in options] == ["Ink (+1)"]


def test_an_open_check_holds_its_turn_but_not_the_others(party):
    party.do(GM, encounters.start)
    check = ask(party)
    party.check(BEN, 10)
    party.check(CAT, 10)
    assert party.table.encounter.round == 1
    party.do(ANN, open_checks.roll_now, check, dice=[5])
    assert party.table.encounter.round == 2


def test_a_skipped_turns_open_check_does_not_cost_the_next_turn(game):
    game.player(ANN, "Ann", "Door 1/2")
    game.player(BEN, "Ben", "Fire 1/1")
    game.do(GM, encounters.start)
    game.check(BEN, 10)
    check = ask(game)
    game.do(GM, encounters.skip, "Ann")
    game.do(ANN, open_checks.roll_now, check, dice=[5])
    assert len(turns.waiting(game.table)) == 2


def test_leaving_the_scene_takes_ones_part_in_open_checks(party):
    check = ask(party)
    lend(party, BEN, check, "Fire*")
    party.do(GM, damage.harm, "Ben", 5, "mental")
    assert party.table.checks[0].uses == []
    party.do(ANN, characters.retire, None)
    assert not party.table.checks and "check" not in str(list(party.table.asked))


def test_only_those_in_the_encounter_are_present(party):
    party.do(GM, encounters.start)
    party.do(CAT, encounters.remove, "Cat")
    check = ask(party)
    assert party.table.checks[0].asked == [BEN, GM]
    party.refuses("in the scene", CAT, open_checks.lend, check, "adds")


def test_a_helpers_power_slips_too(party):
    check = ask(party)
    lend(party, BEN, check, "Wax")
    party.do(GM, open_checks.decline, check)
    party.do(CAT, open_checks.decline, check, dice=[1])
    assert party.powers("Ben") == "Fire 2/1, Wax 1/6"


def test_hindering_can_be_turned_off(party):
    party.set("hindering", "off")
    party.refuses("doesn't allow", BEN, open_checks.lend, ask(party), "hinders")
    party.refuses("doesn't allow", BEN, offers.offer, "fire", hinder=True)


def test_nobodys_power_is_used_without_an_offer(party):
    party.refuses("There is no power", ANN, checks.check, "fire")
    party.do(BEN, offers.offer, "fire*", "once", to="Ann")
    party.refuses("There is no power", CAT, checks.check, "fire")
    party.refuses("owner's terms", ANN, checks.check, "fire x2")
    party.check(ANN, 10, "Ben: Fire")
    assert (party.total, party.held("Ben"), party.bank) == (12, 0, 0)
    party.refuses("There is no power", ANN, checks.check, "fire")


def test_an_offer_for_once_serves_one_open_check(party):
    party.do(BEN, offers.offer, "fire", "once")
    check = ask(party, typed="fire")
    party.refuses("There is no power", CAT, checks.check, "fire")
    party.do(ANN, open_checks.withdraw, check)
    party.check(CAT, 10, "fire")


@pytest.mark.parametrize("still_open", [False, True])
@pytest.mark.parametrize(
    ("terms", "typed", "total"), [({"to": "Cat"}, "fire", 12), ({"hinder": True}, None, 8)]
)
def test_an_offer_for_once_outlasts_help_that_it_had_no_part_in(
    party, terms, typed, total, still_open
):
    check = ask(party)
    party.do(BEN, offers.offer, "fire", "once", **terms)
    lend(party, BEN, check, "Fire")
    if not still_open:
        party.do(ANN, open_checks.roll_now, check, dice=[10])
    party.check(CAT, 10, typed)
    assert (party.total, party["Ben"].sheet.offers) == (total, [])


def test_an_offer_for_once_stands_while_its_owner_uses_that_power(party):
    party.do(BEN, offers.offer, "fire", "once")
    ask(party, BEN, "fire")
    party.check(ANN, 10, "fire")
    assert party.total == 12


def test_offers_lapse_with_their_round_or_scene(party):
    party.do(GM, encounters.start)
    party.do(BEN, offers.offer, "fire", "round")
    party.do(BEN, offers.offer, "wax", "scene")
    for user in (ANN, BEN, CAT):
        party.do(user, turn_moves.done)
    assert [offer.lasts for offer in party["Ben"].sheet.offers] == ["scene"]
    party.do(GM, encounters.end)
    assert party["Ben"].sheet.offers == []


def test_a_standing_hindrance_applies_itself_while_it_can_be_paid(party):
    party.do(BEN, offers.offer, "fire*", hinder=True)
    party.check(ANN, 10)
    assert (party.total, party.held("Ben")) == (8, 0)
    party.check(ANN, 10)
    assert party.total == 10


def test_a_held_scene_opens_every_check_and_waits_for_the_storyteller(party):
    party.do(GM, scene_settings.hold)
    party.do(ANN, checks.check, "door")
    assert party.table.checks[0].asked == [BEN, CAT, GM]


def test_a_call_is_no_turn_and_rolls_plain_at_its_deadline(party):
    party.set("reaction deadline", "12")
    party.do(GM, encounters.start)
    party.do(GM, checks.call, "Ann", "dodges", "physical", modifier=-2, harm=2)
    party.refuses("Only the Storyteller", ANN, open_checks.withdraw, party.number)
    party.expire(dice=[10])
    assert (party.total, party["Ann"].sheet.damage) == (9, {"physical": 2})
    assert len(turns.waiting(party.table)) == 3


def test_a_disadvantage_that_nobody_approved_is_left_out(party):
    party.set("disadvantages", "approved")
    party.do(ANN, checks.check, "-door, dust", why="jams")
    party.expire(dice=[10])
    assert (party.total, party.held("Ann")) == (11, 1)


def test_stacey_and_david_burn_a_tree(game):
    game.player(ANN, "Stacey", "Burn 1/0")
    game.player(BEN, "David", "Fire 1/1")
    game.do(BEN, offers.offer, "fire")
    game.check(ANN, 10, "burn, fire", alike="burn, fire")
    assert (game.total, game.bank) == (13, 1)
    game.check(ANN, 10, "burn, fire")
    assert game.total == 13


def test_three_owners_raise_a_skeleton_for_one_bonus(game):
    game.player(ANN, "Mike", "Bone 1/2")
    game.player(BEN, "Marcus", "Marrow 1/0")
    game.player(CAT, "Paula", "Calcium 1/1")
    game.do(ANN, similar.claim, "bone, marrow")
    game.do(CAT, similar.claim, "calcium, marrow")
    check = ask(game, typed="bone")
    lend(game, BEN, check, "Marrow")
    game.do(GM, open_checks.decline, check)
    lend(game, CAT, check, "Calcium", dice=[10])
    assert (game.total, game.bank) == (14, 3)


def test_a_double_tap_is_not_a_pair(party):
    party.do(ANN, similar.claim, "door, fire")
    party.check(ANN, 10, "door x2")
    assert party.total == 12
    party.refuses("Only the Storyteller", ANN, similar.claim, "door", remove=True)
    party.do(GM, similar.claim, "door", remove=True)
    assert party.table.similar == []


@pytest.mark.parametrize("ending", [(encounters.end, None, "sure"), (encounters.remove, "Ann")])
def test_an_open_check_ends_with_its_rollers_part_in_the_encounter(party, ending):
    party.do(GM, encounters.start)
    ask(party)
    assert "Ann's check lapses." in read(party.do(GM, *ending))
    assert not party.table.checks and "check" not in str(list(party.table.asked))


def test_a_call_takes_the_scenes_stakes_and_cannot_be_slipped_out_of(party):
    party.set("disadvantages", "approved")
    party.do(GM, damage.harm, "Ben", 1, "social")
    party.do(GM, scene_settings.set_stakes, 2, "mental")
    party.do(GM, checks.call, "Ann", "reels", disadvantage="dust")
    call = party.number
    party.refuses("Answer that first", ANN, checks.check, heal="Ben")
    party.do(ANN, checks.check, "-door", why="jams")
    party.do(GM, open_checks.judge, call, "refuse")
    party.check(ANN, 5)
    assert (party.total, party["Ann"].sheet.damage) == (4, {"mental": 2})


def test_a_refused_answer_to_a_call_takes_its_modifier_with_it(party):
    party.set("disadvantages", "approved")
    party.do(GM, checks.call, "Ann", modifier=-1)
    call = party.number
    party.do(ANN, checks.check, "-door", why="jams", modifier=3)
    party.do(GM, open_checks.judge, call, "refuse")
    party.check(ANN, 10, modifier=3)
    assert party.total == 12


@pytest.mark.parametrize(("role", "total"), [("adds", 13), ("hinders", 9)])
def test_what_an_ally_lent_to_a_call_outlasts_a_refused_answer(party, role, total):
    party.set("disadvantages", "approved")
    party.do(CAT, offers.offer, "ink", "once")
    party.do(GM, checks.call, "Ann")
    call = party.number
    lend(party, BEN, call, "Fire*", role=role)
    party.do(ANN, checks.check, "-door, ink", why="jams")
    party.do(GM, open_checks.judge, call, "refuse")
    party.check(ANN, 10, "ink")
    assert (party.total, party.held("Ben"), party.bank) == (total, 0, 1)


def test_take_turn_answers_a_call_without_taking_the_floor(party):
    party.do(GM, encounters.start)
    party.do(GM, checks.call, "Ann")
    assert party.do(ANN, turn_moves.take_and_act).title == "Ann's check"
    assert turns.current(party.table) is None


def test_a_power_that_two_allies_lend_is_not_guessed(party):
    party.player(5, "Dee", "Fire 1/1")
    party.do(BEN, offers.offer, "fire")
    party.do(5, offers.offer, "fire")
    party.refuses("Did you mean Ben: Fire or Dee: Fire", ANN, checks.check, "fire")


def test_help_stays_on_the_check_of_someone_who_goes_away(party):
    party.do(GM, encounters.start)
    party.do(CAT, encounters.remove, "Cat")
    check = ask(party)
    lend(party, BEN, check, "Fire")
    party.do(ANN, absence.away)
    party.refuses("in the scene", CAT, open_checks.lend, check, "adds")
    assert "+2 Ben: Fire" in read(party.do(GM, open_checks.roll_now, check, dice=[9]))


@pytest.mark.parametrize("fighting", [False, True])
def test_an_offer_stands_while_its_maker_is_away(party, fighting):
    if fighting:
        party.do(GM, encounters.start)
    party.do(BEN, offers.offer, "fire")
    party.do(BEN, absence.away)
    assert "+2 Ben: Fire" in read(party.check(ANN, 9, "Ben: Fire"))
