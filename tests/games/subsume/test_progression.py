import pytest

from bot.features.growth import granting
from bot.games.subsume import (
    amending,
    checks,
    interludes,
    life,
    offers,
    open_checks,
    progress,
    storyteller,
)
from bot.rules import characters, damage, editing
from tests.playtest import ANN, BEN, GM, read

PAULA = "Electric 1/1, Skin 1/1, Move 1/2"


@pytest.fixture
def game(game):
    game.do(GM, interludes.start)
    return game


def autopilot(game, hours, die=10):
    game.do(ANN, checks.autopilot, hours)
    return game.do(GM, open_checks.judge, game.number, "approve", dice=[die])


@pytest.mark.parametrize(
    ("start", "hours", "threshold", "die", "modifier", "after", "bank"),
    [
        ("Swim 1/2", 8, "total", 2, 5, "Swim 1/3", 2),
        ("Swim 1/2", 8, "total", 19, 5, "Swim 1/3", 2),
        ("Swim 1/2", 7, "total", 10, 4, "Swim 1/2", 2),
        ("Swim 1/2", 8, "gain", 10, 5, "Swim 1/2", 2),
        ("Swim 1/2", 10, "gain", 10, 6, "Swim 1/3", 2),
        ("Swim 1/2", 40, "total", 10, 21, "Swim 1/3", 2),
        ("Swim 1/0", 4, "total", 10, 5, "Swim 1/1", 0),
    ],
)
def test_samuel_swims_on_autopilot(game, start, hours, threshold, die, modifier, after, bank):
    game.player(ANN, "Samuel", start)
    game.table.settings.autopilot_threshold = threshold
    game.refuses("hasn't learned", ANN, checks.autopilot, hours)
    game.do(ANN, progress.learn_autopilot, "swim")
    autopilot(game, hours, die)
    assert (game.total - die, game.powers("Samuel"), game.bank) == (modifier, after, bank)


def test_autopilot_lapses_if_the_storyteller_never_approves(game):
    game.player(ANN, "Samuel", "Swim 1/2")
    game.do(ANN, progress.learn_autopilot, "swim")
    assert "⚠ Swim (+1 / -2) will become (+1 / -3)." in read(game.do(ANN, checks.autopilot, 8))
    game.refuses("approves the hours", ANN, open_checks.roll_now, game.number)
    game.table.asked["interlude"].remind_at = None
    game.expire()
    assert not game.table.checks and not game.table.rolled and game.powers("Samuel") == "Swim 1/2"


def test_thomson_lets_fate_work_things_out(game):
    game.player(ANN, "Thomson", "Paper 1/1, Write 1/2")
    game.do(ANN, progress.fate, "write", "paper")
    assert game.powers("Thomson") == "Paper 1/0, Write 1/4"


def test_paula_conditions_on_storms_and_then_shocks_for_free(game):
    game.player(ANN, "Paula", PAULA)
    game.do(ANN, progress.condition, "electric, skin", "Touch shocks, except in storms")
    assert game.powers("Paula") == "Electric 1/3, Skin 1/3, Move 1/2"
    game.check(ANN, 10, "electric free")
    assert (game.total, game.bank) == (11, 0)
    game.refuses("conditioned", ANN, checks.check, "move free")


def test_paula_conditions_on_a_rake_for_four_not_five(game):
    game.player(ANN, "Paula", PAULA)
    game.do(ANN, progress.condition, "electric, move", "Rides power lines with a rake")
    assert game.powers("Paula") == "Electric 1/3, Skin 1/1, Move 1/4"


def test_a_refused_condition_gives_back_its_cost_and_the_pick(game):
    game.player(ANN, "Paula", PAULA)
    game.do(ANN, progress.condition, "skin", "Only on Tuesdays")
    refusal = (progress.refuse_condition, game["Paula"].id, game.number)
    game.refuses("Only the Storyteller", ANN, *refusal)
    game.do(GM, *refusal)
    assert game.powers("Paula") == PAULA
    game.do(ANN, progress.fate, "skin", "move")


def test_a_refused_condition_withdraws_the_free_offers_that_rested_on_it(game):
    game.player(ANN, "Paula", PAULA)
    game.player(BEN, "Ben", "none")
    game.do(GM, progress.condition, "move", "With a rake", "Paula")
    game.do(GM, progress.condition, "skin, move", "Only on Tuesdays", "Paula")
    refusal = (progress.refuse_condition, game["Paula"].id, game.number)
    game.do(ANN, offers.offer, "electric, skin free, move free")
    assert "free offer" in str(read(game.do(GM, *refusal)))
    assert [each.slot for each in game["Paula"].sheet.offers] == [0, 2]
    game.check(BEN, 10, "Paula: Electric, Paula: Move")
    assert (game.total, game.bank) == (12, 1)


def test_a_stance_pays_for_a_power_whose_condition_is_refused(game):
    game.player(ANN, "Paula", PAULA)
    game.player(BEN, "Ben", "none")
    game.do(ANN, progress.condition, "skin", "Only on Tuesdays")
    refusal = (progress.refuse_condition, game["Paula"].id, game.number)
    game.do(GM, storyteller.set_power, "Paula", "move", give_out=10)
    game.do(GM, storyteller.stance, "Paula", "skin free")
    game.do(GM, *refusal)
    game.check(BEN, 10)
    assert (game.total, game.pool) == (9, 1)


def test_lisa_dampens_sharp(game):
    game.player(ANN, "Lisa", "Atom 1/1, Sharp 1/1")
    entry = game.do(ANN, progress.dampen, "sharp", "atom")
    assert game.powers("Lisa") == "Atom 2/1, Sharp 0/3"
    assert "Lisa: Sharp (+1 / -1) → (0 / -3)" in read(entry)


def test_jed_gives_up_his_dog_and_then_crosses_the_yakuza(game):
    game.player(ANN, "Jed", "Skip 1/2", "Tony", "Ruffus", "Robert")
    game.do(ANN, progress.sacrifice, "skip", "ruffus")
    assert game.powers("Jed") == "Skip 1/1"
    assert life.lists(game["Jed"])["Relationships"] == "Tony, Robert"
    game.refuses("was sacrificed", GM, life.gain, "hobby", "ruffus", "Jed")

    game.refuses("has had this interlude's", ANN, progress.sacrifice, "skip", burden="Yakuza")
    game.do(GM, progress.sacrifice, "skip", burden="Yakuza", who="Jed")
    assert game.powers("Jed") == "Skip 1/0"
    sheet = game.view(ANN, characters.sheet)
    assert sheet[sheet.index("Relationships") + 3] == "-1 Yakuza"
    game.check(ANN, 10, "-yakuza")
    assert (game.total, game.held("Jed")) == (9, 0)
    game.refuses("There is no advantage", GM, life.lose, "yakuza", "Jed")


def test_only_a_sacrifice_of_the_last_advantage_closes_its_category(game):
    game.player(ANN, "Jed", "Skip 1/2", "Tony")
    game.do(GM, life.lose, "tony", "Jed")
    game.do(ANN, life.gain, "relationship", "Robert")
    game.do(ANN, progress.sacrifice, "skip", "robert")
    game.refuses("closed Relationships", GM, life.gain, "relationship", "Sue", "Jed")
    game.do(GM, life.gain, "work", "Sorting", "Jed")
    game.refuses("closed Relationships", ANN, life.trade, "sorting", "Sue", "relationship")


@pytest.mark.parametrize(
    ("move", "args", "phrase"),
    [
        (progress.fate, ("door", "door"), "two different"),
        (progress.fate, ("door", "echo"), "gives out nothing"),
        (progress.dampen, ("dull", "door"), "no bonus left"),
        (progress.sacrifice, ("echo", "gran"), "gives out nothing"),
        (progress.sacrifice, ("door",), "one of the two"),
        (progress.sacrifice, ("door", "gran", "Debt"), "one of the two"),
        (progress.condition, ("door", " "), "say in text"),
    ],
)
def test_picks_that_cannot_be_paid_are_refused(game, move, args, phrase):
    game.player(ANN, "Ann", "Door 1/2, Echo 1/0, Dull 0/1", "Gran")
    game.refuses(phrase, ANN, move, *args)


def test_a_pick_is_not_banked(game):
    game.player(ANN, "Ann", "Door 1/2, Dust 1/1")
    game.do(GM, interludes.end, game.table.interlude.id)
    game.refuses("in an interlude", ANN, progress.fate, "door", "dust")


def test_progression_can_subsume(game):
    game.player(ANN, "Ann", "Door 1/9, Dust 1/1")
    assert "has subsumed Ann" in str(read(game.do(ANN, progress.fate, "door", "dust")))
    assert game.powers("Ann") == "Door 1/10, Dust 1/0"


@pytest.mark.parametrize("gains", [1, 3])
def test_gains_follow_the_time_that_has_passed(game, gains):
    game.player(ANN, "Ann", "Door 1/2")
    game.do(GM, interludes.end, game.table.interlude.id)
    game.do(GM, interludes.start, gains)
    for year in range(gains):
        game.do(ANN, life.gain, "work", f"Job {year}")
    game.refuses("This interlude allows", ANN, life.gain, "hobby", "Chess")


def test_a_friend_made_in_a_beat_is_traded_in_an_interlude(game):
    game.player(ANN, "Ann", "Door 1/2")
    game.do(GM, interludes.end, game.table.interlude.id)
    game.do(ANN, life.gain, "relationship", "Sue")
    game.refuses("in an interlude", ANN, life.gain, "work", "Welding")
    game.refuses("in an interlude", ANN, life.trade, "sue", "Welding", "work")
    game.do(GM, interludes.start)
    game.do(ANN, life.trade, "sue", "Welding", "work")
    assert life.lists(game["Ann"]) == {
        "Relationships": "none",
        "Work": "Welding",
        "Hobbies": "none",
    }
    assert [q.key for q in game.do(ANN, editing.edit_form).questions] == ["name", "portrait"]


@pytest.mark.parametrize(
    ("friends", "lost", "phrase"),
    [(["Tony"], "Sue", "was sacrificed"), ([], "Robert", "closed Relationships")],
)
def test_an_older_request_cannot_undo_a_sacrifice(game, friends, lost, phrase):
    game.player(ANN, "Jed", "Skip 1/2", *friends)
    game.do(GM, interludes.end, game.table.interlude.id)
    game["Jed"].played = True
    game.do(ANN, life.gain, "relationship", "Sue")
    game.do(GM, interludes.start)
    game.do(ANN, life.gain, "relationship", lost)
    game.do(ANN, progress.sacrifice, "skip", lost)
    game.refuses(phrase, GM, granting.grant, game["Jed"].growth.id)


def test_an_interlude_asks_about_clearing_damage(game):
    game.player(ANN, "Ann", "Door 1/2")
    game.do(GM, damage.harm, "Ann", 5, "social")
    game.do(GM, interludes.end, game.table.interlude.id)
    button = game.do(GM, interludes.start).buttons[-1]
    assert game["Ann"].sheet.is_out
    game.do(GM, interludes.rest, *button.args)
    assert game["Ann"].sheet.damage == {}


@pytest.mark.parametrize(
    ("start", "hours", "die", "amendment", "after", "owner"),
    [
        ("Swim 1/2", 8, 10, {"strike": "Autopilot"}, "Swim 1/2", ANN),
        ("Swim 1/2", 8, 10, {"strike": "Swim"}, "Swim 1/2", ANN),
        ("Swim 1/2", 8, 10, {"modifier": -3}, "Swim 1/3", ANN),
        ("Swim 1/2", 7, 10, {"strike": "Autopilot"}, "Swim 1/2", ANN),
        ("Swim 1/9", 36, 10, {"strike": "Autopilot"}, "Swim 1/9", ANN),
        ("Swim 1/8", 32, 1, {"strike": "Autopilot"}, "Swim 1/9", ANN),
        ("Swim 1/8", 32, 1, {"strike": "Swim"}, "Swim 1/8", ANN),
        ("Swim 1/9", 36, 1, {"strike": "Autopilot"}, "Swim 1/10", None),
        ("Swim 1/9", 36, 1, {"strike": "Swim"}, "Swim 1/9", ANN),
    ],
)
def test_a_struck_autopilot_takes_back_its_rise(game, start, hours, die, amendment, after, owner):
    game.player(ANN, "Samuel", start)
    game.do(ANN, progress.learn_autopilot, "swim")
    autopilot(game, hours, die)
    game.do(GM, amending.amend, **amendment)
    game.do(GM, amending.amend, modifier=1)
    assert (game.powers("Samuel"), game["Samuel"].owner) == (after, owner)
