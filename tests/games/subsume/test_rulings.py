"""Where the text decides a corner of play, or a ruling has to."""

import pytest

from bot.core import waiting
from bot.games.subsume import (
    advantages,
    amending,
    checks,
    connections,
    interludes,
    open_checks,
    progress,
    roll_card,
    scene_settings,
    similar,
    storyteller,
)
from bot.rules import damage, encounters, tokens, turns
from tests.playtest import ANN, BEN, GM, read, words


@pytest.fixture
def pair(game):
    game.player(ANN, "Ann", "Echo 1/0, Glass 1/0, Door 1/0")
    game.player(BEN, "Ben", "Tide 1/0")
    return game


def labels(entry):
    return [button.label for button in entry.buttons]


def pinged(entry):
    return {user for ping in entry.pings for user in ping.users}


@pytest.mark.parametrize(("role", "total"), [("adds", 13), ("hinders", 7)])
def test_the_storyteller_lends_a_characters_power_to_one_check(pair, role, total):
    pair.do(GM, storyteller.npc, "Ghoul", "Claw 3/0")
    pair.do(ANN, checks.check, why="runs", ask=True)
    check = pair.table.open_check(pair["Ann"].id).id
    (menu,) = [m for m in pair.do(GM, open_checks.show, check).menus if m.key == role]
    assert [option.label.split(" (")[0] for option in menu.options] == ["Ghoul: Claw"]
    pair.do(GM, open_checks.lend, check, role, fields={role: [menu.options[0].value]})
    pair.do(ANN, open_checks.roll_now, check, dice=[10])
    assert pair.total == total
    pair.check(ANN, 10, why="again")
    assert pair.total == 10


def test_damage_is_never_left_out_of_a_check_in_silence(pair):
    pair.do(GM, damage.harm, "Ann", 3, "physical")
    card = pair.do(ANN, roll_card.show)
    assert "Pick the kind" in card.lines[0] and "Roll" not in labels(card)
    assert pair.do(ANN, checks.check, why="leaps").title == "Ann is hurt"
    assert not pair.table.rolled


def test_damage_that_an_earlier_release_left_out_can_still_be_counted(pair):
    pair.check(ANN, 12, why="leaps")
    pair.table.rolled[-1].uncounted = {"physical": 3}
    pair.do(ANN, amending.count_damage, pair.number)
    assert pair.total == 9


def test_a_called_check_deals_damage_of_its_own_kind(pair):
    pair.do(GM, scene_settings.set_stakes, 2, "physical")
    pair.do(GM, checks.call, "Ann", "a scream", "mental")
    entry = pair.check(ANN, 2)
    assert pair["Ann"].sheet.damage == {"mental": 2}
    assert "mental" in " ".join(read(entry)).lower()


def test_a_hidden_opponent_does_nothing_to_numbers(pair):
    pair.do(GM, storyteller.npc, "Ghoul", "Claw 1/0")
    pair.do(GM, storyteller.npc, "Lurker", "Claw 1/0", hidden=True)
    pair.do(GM, encounters.start, kind="physical", opponents="Ghoul, Lurker")
    preview = [line for line in pair.view(ANN, roll_card.show) if "Numbers" in line]
    entry = pair.check(ANN, 10, why="swings")
    assert preview and set(preview) <= set(read(entry))
    assert "Lurker" not in str(read(entry))
    assert not any(term.veil for term in pair.table.rolled[-1].circumstances)


@pytest.mark.parametrize(("used", "total"), [("Echo, Door", 12), ("Echo, Glass", 13)])
def test_only_powers_claimed_together_are_similar(pair, used, total):
    pair.do(ANN, similar.claim, "Echo, Glass")
    pair.do(ANN, similar.claim, "Door, Glass")
    pair.check(ANN, 10, used)
    assert pair.total == total


def test_a_solid_plan_outlasts_an_encounter_until_it_breaks(pair):
    pair.do(GM, advantages.grant, "A Solid Plan")
    pair.do(GM, encounters.start, kind="physical")
    pair.do(GM, encounters.end)
    pair.check(ANN, 10, why="goes on")
    assert pair.total == 11
    pair.do(GM, advantages.grant, "A Solid Plan", remove=True)
    pair.check(ANN, 10, why="improvises")
    assert pair.total == 10


@pytest.mark.parametrize("hurt", [False, True])
def test_an_unhurt_opponent_is_healthy(pair, hurt):
    pair.do(GM, storyteller.npc, "Ghoul", "Claw 1/0")
    if hurt:
        pair.do(GM, damage.harm, "Ghoul", 1, "physical")
    pair.do(GM, encounters.start, kind="physical", opponents="Ghoul")
    pair.check(ANN, 10, why="swings")
    healthy = [t.amount for t in pair.table.rolled[-1].circumstances if "Healthy" in t.label]
    assert healthy == ([1] if hurt else [1, -1])


def test_hours_on_autopilot_that_nobody_approves_lapse(pair):
    pair["Ann"].sheet.autopilot = 0
    pair.do(ANN, checks.autopilot, 100)
    pair.expire()
    assert not pair.table.rolled and not pair.table.all_checks


def test_a_progression_that_is_owed_is_listed_reminded_and_warned_of(pair):
    pair.do(GM, interludes.start)
    pair.do(BEN, progress.forgo, "Ben")
    owed = {user: waiting.lines(pair.table, pair.act(user)) for user in (GM, ANN, BEN)}
    assert owed == {GM: [], ANN: ["Choose Ann's progression for this interlude"], BEN: []}
    assert pinged(pair.expire()) == {ANN}
    assert "Yet to choose: Ann." in words(pair.do(GM, interludes.end).lines)
    ended = pair.do(GM, interludes.end, pair.table.interlude.id)
    assert "No progression: Ann." in read(ended)


def test_once_the_obstacle_is_overcome_turns_wait_for_the_storyteller(pair):
    pair.do(GM, encounters.start, kind="physical")
    pair.do(GM, scene_settings.set_obstacle, 1)
    pair.do(GM, scene_settings.set_stakes, 2, "physical", 2)
    assert pinged(pair.check(ANN, 15, why="breaks it")) == {GM}
    assert not turns.up(pair.table)
    pair.refuses("Turns wait", BEN, checks.check, why="late")
    assert "players" in " ".join(read(pair.do(GM, encounters.end))).lower()


def test_a_removed_character_who_heals_themselves_is_pointed_out(pair):
    pair.do(GM, damage.harm, "Ann", 5, "physical")
    assert GM in pinged(pair.do(ANN, damage.heal, "Ann", 1, "physical"))
    assert pair["Ann"].sheet.damage == {"physical": 4}


def test_a_second_check_in_a_turn_is_pointed_out(pair):
    pair.do(GM, encounters.start, kind="physical")
    assert GM not in pinged(pair.check(ANN, 10, why="one", keep_turn=True))
    second = pair.check(ANN, 10, why="two", keep_turn=True)
    assert GM in pinged(second) and "Ann has made 2 checks in this round." in read(second)


def test_a_storyteller_characters_advantage_counts_on_one_check_and_only_once(pair):
    pair.do(GM, storyteller.npc, "Ghoul", "none", advantages="Quick, Sly")
    pair.do(GM, storyteller.stance, "Ghoul", "quick")
    pair.do(ANN, checks.check, ask=True)
    check = pair.number
    (option,) = pair.do(GM, open_checks.show, check).menus[1].options
    assert (option.label, option.hint) == ("Ghoul: Sly (-1)", "Free")
    pair.do(GM, open_checks.lend, check, "hinders", fields={"hinders": [option.value]})
    pair.do(ANN, open_checks.roll_now, check, dice=[10])
    assert (pair.total, pair.pool) == (8, 0)


def test_nobody_adds_another_power_to_autopilot(pair):
    pair["Ann"].sheet.autopilot = 0
    pair.do(ANN, checks.autopilot, 2)
    pair.do(GM, open_checks.judge, pair.number, "approve", dice=[10])
    pair.refuses("Autopilot uses its one power", GM, amending.amend, add="glass")


def test_striking_a_group_forgets_every_claim_that_made_it(pair):
    for claim in ("Echo, Glass", "Door, Glass", "Door, Tide"):
        pair.do(ANN, similar.claim, claim)
    pair.check(ANN, 10, "Echo, Glass, Door")
    pair.do(GM, amending.amend, strike="Similar")
    assert [similar.names(pair.table, each) for each in pair.table.similar] == ["Door and Tide"]
    pair.check(ANN, 10, "Echo, Glass, Door")
    assert pair.total == 13


def test_a_struck_similarity_stays_struck_when_its_powers_are_amended(pair):
    pair.check(ANN, 10, "Echo, Glass, Door", alike="Echo, Glass, Door")
    pair.do(GM, amending.amend, strike="Similar")
    pair.do(GM, amending.amend, strike="Door")
    assert pair.total == 12


@pytest.mark.parametrize("name", ["Well Prepared", "A Solid Plan"])
def test_the_card_says_when_an_advantage_of_the_opponents_counts(pair, name):
    said = " ".join(read(pair.do(GM, advantages.grant, name, "Opponents")))
    assert "in an encounter" in said and "picks" not in said
    pair.check(ANN, 10, why="scouts")
    assert pair.total == 10
    pair.do(GM, encounters.start, kind="physical")
    assert f"-1 Opponents: {name}" in read(pair.check(ANN, 10, why="swings"))


@pytest.mark.parametrize(("used", "added"), [(None, "Echo, Glass"), ("Echo", "Glass")])
def test_similar_powers_that_are_amended_in_add_one_more(pair, used, added):
    pair.do(ANN, similar.claim, "Echo, Glass")
    pair.check(ANN, 10, used)
    pair.do(GM, amending.amend, add=added)
    assert pair.total == 13


@pytest.fixture
def fight(game):
    """Ann and the Storyteller each have one token from before her turn."""
    game.player(ANN, "Ann", "Door 1/2, Moth 1/2", held=1)
    game.do(GM, tokens.give, "Storyteller", 1)
    game.do(GM, storyteller.npc, "Ghoul", "Claw 1/2")
    game.do(GM, encounters.start, kind="physical")
    return game


@pytest.mark.parametrize(
    ("used", "amendments"),
    [
        ("-door", [{"veto": True}]),
        ("-door", [{"strike": "door"}]),
        ("door*", [{"strike": "door"}]),
        ("door*, -moth", [{"strike": "door"}]),
        ("door*, -moth", [{"strike": "door, moth"}]),
        (None, [{"add": "-door", "why": "it jams"}, {"strike": "door"}]),
    ],
)
def test_an_amendment_leaves_just_the_older_token_spendable(fight, used, amendments):
    fight.check(ANN, 15, used, why="it jams", keep_turn=True)
    for amendment in amendments:
        fight.do(GM, amending.amend, **amendment)
    fight.refuses("has 0 to spend", ANN, checks.check, "door*, moth*")
    held = fight.held("Ann")
    fight.check(ANN, 10, "moth*")
    assert fight.held("Ann") == held - 1


def test_striking_a_give_out_leaves_the_storytellers_older_token_spendable(fight):
    fight.check(ANN, 10, "door", keep_turn=True)
    fight.do(GM, amending.amend, strike="door")
    fight.do(GM, storyteller.stance, "Ghoul", "claw")
    fight.check(ANN, 10, why="again")
    assert (fight.bank, fight.pool) == (0, 0)


@pytest.mark.parametrize(
    ("opened", "now", "after"),
    [("1/4", "1/6", "1/7"), ("1/5", "1/4", "1/4"), ("5/4", "5/6", "5/7"), ("1/5", "1/5", "1/6")],
)
def test_a_natural_one_goes_by_the_numbers_that_a_power_has_at_the_roll(game, opened, now, after):
    game.player(ANN, "Ann", f"Door {opened}, Moth 1/1")
    game.do(ANN, checks.check, "door", ask=True)
    check = game.number
    if now != opened:
        game.do(GM, storyteller.set_power, "Ann", "door", give_out=int(now[-1]))
    game.do(ANN, open_checks.roll_now, check, dice=[1])
    assert game.powers("Ann") == f"Door {after}, Moth 1/1"
    game.do(GM, amending.amend, modifier=1)
    assert game.powers("Ann") == f"Door {after}, Moth 1/1"
    game.do(GM, amending.amend, strike="door")
    assert game.powers("Ann") == f"Door {now}, Moth 1/1"


@pytest.mark.parametrize(
    ("effect", "used", "bank"), [("give out", "door x2", 1), ("dominant", "moth, door x2", 2)]
)
def test_a_double_tap_by_the_point_needs_only_what_a_known_connection_leaves(
    game, effect, used, bank
):
    game.player(ANN, "Ann", "Door 1/2, Moth 1/2", held=1)
    game.set("token pays", "one point")
    game.set("connections", "secret")
    game.do(GM, connections.choose, "Ann", "door, moth", effect)
    game.refuses("takes 2 tokens", ANN, checks.check, used)
    game.do(GM, connections.reveal, "Ann")
    game.check(ANN, 10, used)
    assert (game.held("Ann"), game.bank) == (0, bank)


def test_a_stance_says_so_if_its_holder_has_left_the_encounter(pair):
    pair.do(GM, storyteller.npc, "Hound", "Bite 1/0")
    pair.do(GM, encounters.start, opponents="Hound")
    assert "counts for nothing" not in str(read(pair.do(GM, storyteller.stance, "Hound", "Bite")))
    pair.do(GM, encounters.remove, "Hound")
    assert "counts for nothing" in str(read(pair.do(GM, storyteller.stance, "Hound", "Bite")))
