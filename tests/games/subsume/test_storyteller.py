import pytest

from bot.features.away import absence
from bot.games.subsume import (
    advantages,
    amending,
    checks,
    interludes,
    progress,
    roll_card,
    scene_settings,
    storyteller,
)
from bot.rules import damage, editing, encounters, tokens, turn_moves
from tests.playtest import ANN, BEN, CAT, GM, read

HEALTHY = "+1 Healthy Body, Healthy Mind"


def parts(entry):
    return [str(part) for part in entry.parts]


@pytest.fixture
def duel(game):
    game.player(ANN, "Ann", "Door 1/2, Dust 1/1, Wax 1/9", "Gran", held=1)
    game.do(
        GM, storyteller.npc, "Warden", "Chain 1/2, Fog 2/3, Glare 1/0", None, False, "Keys", "Vain"
    )
    return game


@pytest.mark.parametrize(
    ("pays", "start", "stance", "total", "bank", "pool"),
    [
        ("whole use", 4, "chain", 9, 3, 0),
        ("whole use", 0, "chain", 9, 0, 2),
        ("whole use", 1, "chain, fog", 7, 0, 3),
        ("whole use", 1, "glare, keys", 8, 1, 0),
        ("whole use", 1, "chain x2", 8, 0, 2),
        ("whole use", 0, "chain x2", 9, 0, 2),
        ("whole use", 0, "-fog, vain", 14, 4, 0),
        ("whole use", 0, "-fog, chain", 12, 3, 2),
        ("one point", 2, "fog", 8, 0, 1),
        ("one point", 5, "fog", 8, 2, 0),
    ],
)
def test_a_stance_pays_for_itself_or_feeds_the_pool(duel, pays, start, stance, total, bank, pool):
    duel.table.settings.token_pays, duel.table.bank.count = pays, start
    duel.do(GM, storyteller.stance, "Warden", stance)
    duel.check(ANN, 10)
    assert (duel.total, duel.bank, duel.pool) == (total, bank, pool)


@pytest.mark.parametrize("pays", ["whole use", "one point"])
@pytest.mark.parametrize("bank", [0, 4])
def test_a_subsumed_characters_condition_still_frees_its_power(duel, pays, bank):
    duel.player(BEN, "Paula", "Electric 1/1, Move 1/9")
    duel.do(GM, interludes.start)
    duel.do(BEN, progress.condition, "electric", "Touch shocks, except in storms")
    duel.check(BEN, 1, "move")
    duel.table.settings.token_pays, duel.table.bank.count = pays, bank
    duel.do(GM, storyteller.stance, "Paula", "electric free")
    duel.check(ANN, 10)
    assert (duel.total, duel.bank, duel.pool) == (9, bank, 0)


def test_the_storyteller_cannot_spend_what_this_turn_brought(duel):
    duel.do(GM, storyteller.stance, "Warden", "chain")
    duel.do(GM, encounters.start)
    duel.check(ANN, 10, "door", keep_turn=True)
    duel.check(ANN, 10)
    assert (duel.bank, duel.pool) == (2, 4)
    assert "Storyteller 2 → 2 (+1 Dust, -1 Warden: Chain)" in read(duel.check(ANN, 10, "dust"))


def test_a_friend_adds_and_pays_the_same_way(duel):
    duel.do(GM, storyteller.stance, "Warden", "fog", True)
    duel.check(ANN, 10)
    assert (duel.total, duel.pool) == (12, 3)


def test_a_stance_stops_when_cleared_or_its_owner_is_out(duel):
    duel.do(GM, storyteller.stance, "Warden", "chain")
    duel.do(GM, damage.harm, "Warden", 5, "social")
    assert parts(duel.check(ANN, 10)) == []
    duel.do(GM, damage.heal, "Warden", 1)
    duel.do(GM, storyteller.stance, "Warden")
    assert parts(duel.check(ANN, 10)) == []


def test_storyteller_characters_take_no_turns(duel):
    duel.do(GM, encounters.start, opponents="Warden")
    duel.refuses("takes no turns", GM, turn_moves.take, "Warden")
    duel.refuses("only through /subsume stance", GM, checks.check, who="Warden")
    duel.do(ANN, turn_moves.done)
    assert duel.table.encounter.round == 2


@pytest.mark.parametrize("powers", ["Chain 1/11", "Chain 2", "Chain 1/x", "1/2", "A, a"])
def test_unreadable_powers_are_refused(game, powers):
    game.refuses("", GM, storyteller.npc, "Warden", powers)


@pytest.mark.parametrize(
    ("enemies", "numbers"),
    [("3", ["+1 Numbers"]), ("4", []), ("5", ["-1 Opponents: Numbers"]), (None, [])],
)
def test_three_players_and_an_ally_count_heads(game, enemies, numbers):
    for user, name in ((ANN, "Ann"), (BEN, "Ben"), (CAT, "Cat")):
        game.player(user, name, "none")
    game.do(GM, storyteller.npc, "Ally", "none")
    game.do(GM, encounters.start, opponents=enemies)
    game.do(GM, encounters.add, "Ally", "players")
    assert parts(game.check(ANN, 10)) == [HEALTHY, *numbers]


def test_numbers_is_recounted_when_someone_drops(duel):
    duel.player(BEN, "Ben", "none")
    duel.do(GM, encounters.start, opponents="Warden")
    duel.do(GM, damage.harm, "Ben", 5, "mental")
    assert parts(duel.check(ANN, 10)) == [HEALTHY, f"-1 Opponents: {advantages.HEALTHY}"]


def test_an_ambush_gives_surprise_for_a_round_and_first_move_throughout(duel):
    duel.do(GM, encounters.start, surprise="opponents")
    first_move = "-1 Opponents: First Move"
    assert parts(duel.check(ANN, 10)) == [HEALTHY, first_move, "-1 Opponents: Surprise"]
    assert parts(duel.check(ANN, 10)) == [HEALTHY, first_move]


def test_healthy_is_decided_when_the_encounter_starts(duel):
    duel.player(BEN, "Ben", "none")
    duel.do(GM, damage.harm, "Ben", 1, "social")
    duel.do(GM, encounters.start, kind="physical")
    duel.do(GM, damage.heal, "Ben", 1)
    duel.do(BEN, encounters.remove, "Ben")
    duel.do(BEN, encounters.add, "Ben")
    duel.do(GM, damage.harm, "Ann", 1, "social")
    assert (parts(duel.check(ANN, 10)), parts(duel.check(BEN, 10))) == ([HEALTHY], [])


def test_tactical_needs_two_of_a_trained_team(duel):
    duel.player(BEN, "Ben", "none")
    duel.player(CAT, "Cat", "none")
    duel.do(GM, interludes.start)
    duel.do(GM, interludes.train, "Ann, Ben")
    duel.do(GM, encounters.start)
    assert "+1 Tactical" in parts(duel.check(ANN, 10))
    assert "+1 Tactical" not in parts(duel.check(CAT, 10))
    duel.do(ANN, encounters.remove, "Ann")
    assert "+1 Tactical" not in parts(duel.check(BEN, 10))


def test_a_player_who_is_away_leaves_numbers_but_not_their_team(duel):
    duel.player(BEN, "Ben", "none")
    duel.do(GM, interludes.start)
    duel.do(GM, interludes.train, "Ann, Ben")
    duel.do(GM, encounters.start, opponents="1")
    duel.do(BEN, absence.away)
    assert parts(duel.check(ANN, 10)) == [HEALTHY, "+1 Tactical"]
    duel.do(GM, damage.harm, "Ben", 5, "social")
    assert parts(duel.check(ANN, 10)) == [HEALTHY]


def test_a_rival_stays_healthy_while_their_player_is_away(duel):
    duel.player(BEN, "Ben", "none")
    duel.do(GM, encounters.start)
    duel.do(GM, encounters.add, "Ben", "opponents")
    duel.do(BEN, absence.away)
    assert "-1 Opponents: Healthy Body, Healthy Mind" in parts(duel.check(ANN, 10))


@pytest.mark.parametrize(("side", "tactical"), [("players", True), ("opponents", False)])
def test_a_storyteller_character_can_train_as_an_ally(duel, side, tactical):
    duel.do(GM, interludes.start)
    duel.do(GM, interludes.train, "Ann, Warden")
    duel.do(GM, encounters.start)
    duel.do(GM, encounters.add, "Warden", side)
    found = [part for part in parts(duel.check(ANN, 10)) if "Tactical" in part]
    assert found == (["+1 Tactical"] if tactical else [])


def test_a_trained_team_of_opponents_counts_against_the_players_unless_one_is_hidden(duel):
    duel.do(GM, storyteller.npc, "Hound", "none")
    duel.do(GM, interludes.start)
    duel.do(GM, interludes.train, "Warden, Hound")
    duel.do(GM, encounters.start, opponents="Warden, Hound")
    assert "-1 Opponents: Tactical" in parts(duel.check(ANN, 10))
    duel["Hound"].hidden = True
    assert "-1 Opponents: Tactical" not in parts(duel.check(ANN, 10))
    assert duel["Hound"].id not in [each for team in duel.seen_by(ANN).teams for each in team]


def test_a_hidden_character_is_not_announced_as_training(duel):
    duel.do(GM, storyteller.npc, "Lurker", "none", hidden=True)
    duel.do(GM, interludes.start)
    assert interludes.trainee_names(duel.table, duel.act(GM)) == ["Ann", "Warden"]
    duel.refuses("Lurker is hidden", GM, interludes.train, "Ann, Lurker")


@pytest.mark.parametrize(
    ("kind", "expected"),
    [
        (None, ["A Solid Plan"]),
        ("physical", ["A Solid Plan", "Resources"]),
        ("mental", ["A Solid Plan", "Leverage", "Resources"]),
        ("social", ["A Solid Plan", "Leverage", "Resources", "The Receipts"]),
    ],
)
def test_granted_advantages_apply_where_the_book_says(duel, kind, expected):
    for name in ("a solid", "leverage", "resources", "the receipts", "well prepared"):
        duel.do(GM, advantages.grant, name)
    if kind:
        duel.do(GM, encounters.start, kind=kind)
    labels = [part.label for part in duel.check(ANN, 10).parts]
    assert [label for label in labels if "Healthy" not in label] == expected


def test_well_prepared_is_picked_for_a_check_once_granted(duel):
    duel.refuses("There is no", ANN, checks.check, "well prepared")
    duel.do(GM, advantages.grant, "well prepared", "Ann")
    assert parts(duel.check(ANN, 10, "well prepared")) == ["+1 Well Prepared"]
    duel.do(GM, advantages.grant, "well prepared", "Ann", remove=True)
    duel.refuses("There is no", ANN, checks.check, "well prepared")


def test_an_advantage_can_be_taken_from_someone_who_has_been_subsumed(duel):
    duel.do(GM, advantages.grant, "a solid plan", "Ann")
    duel.check(ANN, 1, "wax")
    assert advantages.removable(duel.table, duel.act(GM)) == [("A Solid Plan", "Ann")]
    duel.refuses("There is no", GM, advantages.grant, "resources", "Ann")
    duel.do(GM, advantages.grant, "a solid plan", "Ann", remove=True)
    assert duel.table.scene.grants == []


def test_stakes_apply_themselves_and_the_bot_proposes_the_end(duel):
    duel.do(GM, encounters.start, kind="mental")
    duel.do(GM, scene_settings.set_stakes, harm=1, obstacle=2)
    duel.do(GM, scene_settings.set_obstacle, 3, 2)
    assert "Ann: Mental 0 → 1" in read(duel.check(ANN, 2))
    assert "Obstacle 0 → 2" in read(duel.check(ANN, 15))
    assert "The players have failed too often." in read(duel.check(ANN, 2))
    duel.do(GM, scene_settings.play_on)
    won = duel.check(ANN, 15)
    assert "The obstacle is overcome." in read(won) and won.pings[0].users == (GM,)
    assert duel.table.encounter is not None


@pytest.mark.parametrize(("who", "side"), [("Ann", "player"), ("Warden", "opponent")])
def test_a_fallen_side_proposes_the_end(duel, who, side):
    duel.do(GM, encounters.start, kind="social", opponents="Warden")
    assert f"No {side} is left standing." in read(duel.do(GM, damage.harm, who, 5))


def test_amending_keeps_the_die_and_corrects_tokens_and_stakes(duel):
    duel.do(GM, encounters.start, kind="physical")
    duel.do(GM, scene_settings.set_stakes, harm=1, obstacle=2)
    duel.check(ANN, 8, "door, dust*")
    assert (duel.total, duel.bank, duel.held("Ann"), duel.table.scene.obstacle) == (11, 2, 0, 2)
    card = read(duel.do(GM, amending.amend, strike="door, dust"))
    assert card[0] == "❌ Failure · 9" and "which was Success · 11" in card[2]
    assert (duel.bank, duel.held("Ann"), duel.table.scene.obstacle) == (0, 1, 0)
    assert (duel["Ann"].sheet.damage, duel.table.scene.failures) == ({"physical": 1}, 1)
    duel.do(GM, amending.amend, add="gran", modifier=1)
    assert (duel.total, duel["Ann"].sheet.damage, duel.table.scene.failures) == (11, {}, 0)


def test_a_veto_takes_back_the_tokens_and_keeps_the_result(duel):
    duel.check(ANN, 12, "-door", why="jams")
    duel.do(ANN, tokens.spend, 2)
    card = read(duel.do(GM, amending.amend, veto=True))
    assert (duel.total, duel.held("Ann")) == (10, 0)
    assert "Ann: Tokens is 1 token short, which is let go." in card


def test_striking_a_power_undoes_its_slip(duel):
    duel.check(ANN, 1, "wax")
    assert duel["Ann"].owner is None
    duel.do(GM, amending.amend, strike="wax")
    assert duel["Ann"].owner == ANN and duel.powers("Ann").endswith("Wax 1/9")


def test_striking_a_similarity_forgets_it(duel):
    duel.check(ANN, 10, "door, dust", alike="door, dust")
    duel.do(GM, amending.amend, strike="Similar: Door, Dust")
    assert (duel.total, duel.table.similar) == (12, [])


def test_amending_is_the_storytellers_and_spends_no_players_token(duel):
    duel.refuses("can't be amended", GM, amending.amend, modifier=1)
    duel.check(ANN, 10)
    duel.refuses("Only the Storyteller", ANN, amending.amend, modifier=1)
    duel.refuses("Only their owner", GM, amending.amend, add="door*")
    duel.refuses("needs its story", GM, amending.amend, add="-door")
    duel.refuses("changes nothing", GM, amending.amend)


def test_a_renamed_power_still_counts_once(duel):
    duel.check(ANN, 10, "door")
    duel.do(GM, storyteller.set_power, "Ann", "door", rename="Gate")
    duel.refuses("counts once", GM, amending.amend, add="gate")


def test_a_rolls_buttons_heal_once_and_touch_no_later_encounter(duel):
    duel.do(GM, damage.harm, "Ann", 3, "mental")
    duel.do(GM, encounters.start)
    duel.check(ANN, 20, "door", heal="Ann", kind="physical")
    number = duel.number
    duel.do(GM, amending.heal, number, 2, "mental")
    duel.refuses("done its healing", GM, amending.heal, number, 1, "mental")
    assert "Obstacle 0 → 2" in read(duel.do(GM, amending.wear_down, number, 2))
    duel.do(GM, encounters.end)
    duel.do(GM, encounters.start)
    duel.refuses("is over", GM, amending.wear_down, number, 2)


def test_hidden_opponents_count_for_nothing_until_they_are_revealed(duel):
    duel.do(GM, storyteller.npc, "Shade", "none", hidden=True)
    duel.do(GM, encounters.start, opponents="Warden, Shade")
    assert "Numbers" not in str(duel.view(ANN, roll_card.build))
    rolled = duel.check(ANN, 10)
    assert "unseen" not in str(read(rolled)) and "Numbers" not in str(read(rolled, for_gm=True))
    duel.do(GM, editing.edit, "Shade", hidden=False)
    assert "Opponents: Numbers" in str(duel.view(ANN, roll_card.build))
