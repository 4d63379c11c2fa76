"""However a hurt character's check comes to be rolled, its kind is asked for first."""

import pytest

from bot.games.subsume import checks, open_checks, roll_card
from bot.rules import damage, encounters
from tests.playtest import ANN, BEN, GM, read


@pytest.fixture
def ann(game):
    game.player(ANN, "Ann", "Door 1/2")
    return game


def hurt(game):
    game.do(GM, damage.harm, "Ann", 1, "physical")
    game.do(GM, damage.harm, "Ann", 3, "social")


def test_someone_who_is_hurt_while_their_check_is_open_is_asked(ann):
    ann.player(BEN, "Ben", "Tide 1/0")
    ann.do(ANN, checks.check, ask=True)
    check = ann.number
    hurt(ann)
    ann.do(BEN, open_checks.decline, check)
    asked = ann.do(GM, open_checks.decline, check)
    assert [ping.users for ping in asked.pings] == [(ANN,)] and not ann.table.rolled
    assert ann.do(ANN, open_checks.show, check).buttons[0].label == "Physical: -1 for damage"
    ann.refuses("isn't yours", BEN, open_checks.set_kind, check, "none")
    ann.do(ANN, open_checks.set_kind, check, "physical", dice=[10])
    assert ann.total == 9


def test_roll_now_asks_first(ann):
    hurt(ann)
    ann.do(GM, checks.call, "Ann")
    card = ann.do(GM, open_checks.roll_now, ann.number)
    ann.do(GM, open_checks.set_kind, *card.buttons[2].args, dice=[10])
    assert ann.total == 7


def test_autopilot_waits_for_both_its_kind_and_its_approval(ann):
    hurt(ann)
    ann["Ann"].sheet.autopilot = 0
    asked = ann.do(ANN, checks.autopilot, 2)
    check = ann.number
    assert {ping.users for ping in asked.pings} == {(ANN,), (GM,)}
    ann.do(ANN, open_checks.set_kind, check, "social")
    ann.refuses("has been given its kind", ANN, open_checks.set_kind, check, "none")
    ann.do(GM, open_checks.judge, check, "approve", dice=[10])
    assert ann.total == 9


def test_at_the_deadline_the_worst_damage_counts(ann):
    hurt(ann)
    ann.do(GM, checks.call, "Ann")
    assert "-3 Social damage" in read(ann.expire(dice=[10]))


def test_a_check_that_is_called_with_no_kind_does_not_take_the_encounters(ann):
    hurt(ann)
    ann.do(GM, encounters.start, kind="social")
    ann.do(GM, checks.call, "Ann", "sheer luck", "none")
    assert "-3 Social damage" not in ann.view(ANN, roll_card.show)
    ann.check(ANN, 10, "door")
    assert ann.total == 11


def test_a_call_from_before_an_encounter_is_still_asked_its_kind(ann):
    hurt(ann)
    ann.do(GM, checks.call, "Ann", "talks her way in")
    ann.do(GM, encounters.start, kind="physical")
    assert "Pick the kind" in ann.do(ANN, roll_card.show).lines[0]
    assert ann.do(ANN, checks.check, "door").title == "Ann is hurt"
    ann.check(ANN, 10, "door", kind="social")
    assert ann.total == 8
