"""Where two powers meet, and where an effect should end."""

import json

import pytest

from bot.games.icons import (
    actions,
    creation,
    defending,
    determination,
    levels,
    resolving,
    roll_card,
    timeline,
    upgrades,
)
from bot.games.icons.declaring import Aim
from bot.games.icons.rolling import Effort
from bot.rules import copies, encounters, turn_moves, turns
from bot.rules.entry import Entry
from tests.games.icons.conftest import faces
from tests.playtest import ANN, GM, read


def fight(game, first):
    game.do(GM, encounters.start, opponents="Foe", first=first)


def end_panel(game, who):
    def move(table, act):
        turns.finish(table, turns.seat_of(table, table.character(game[who].id)))
        return Entry(headline="Done")

    game.do(game[who].owner or GM, move)


def stunt(game, power, acts_as):
    return game.do(ANN, determination.spend, "stunt", acts_as, power)


def defend(game, *rolls, **more):
    return game.do(ANN, defending.defend, dice=faces(rolls), **more)


def nullify(game, power, roll=5):
    """By a third character, on Ann."""
    game.hero("Power Nullification 8, Power Theft 8", name="Ben", user=3, prowess=8)
    return game.use("Power Nullification", roll, target="Ann", option=power, who="Ben")


def test_a_page_waits_for_its_attacks_to_be_answered(game):
    game.hero("Coordination Boost 6")
    game.villain()
    fight(game, "players")
    game.use("Coordination Boost")
    game["Ann"].sheet.effect("boost").pages = 1
    end_panel(game, "Ann")
    game.attack("bashing", target="Ann", who="Foe")
    assert game.table.encounter.round == 1 and game.level("dodge") == 6
    assert "Page 2 begins." in read(defend(game, 0))
    assert game.level("dodge") == 2


def test_the_field_can_be_kept_up_after_the_last_attack_of_a_page(game):
    game.hero("Force Field 4", strength=6, willpower=6)
    game.villain(prowess=5, strength=5)
    fight(game, "players")
    end_panel(game, "Ann")
    game.attack("bashing", target="Ann", who="Foe")
    assert "Keep the field up…" in [b.label for b in defend(game, -5, 0).buttons]
    assert game.level("armour") == 0
    game.use("Force Field", -3)
    assert game.level("armour") == 3


@pytest.mark.parametrize("first", ["players", "opponents"])
def test_a_stunt_lasts_through_the_foes_panels_and_no_longer(game, first):
    game.hero("Blast 6 (Blasting)")
    game.villain()
    fight(game, first)
    if first == "opponents":
        end_panel(game, "Foe")
    stunt(game, "Blast", "Force Field")
    end_panel(game, "Ann")
    game.attack("bashing", target="Ann", who="Foe")
    assert "Ann: Damage 3 - 6 Force Field: no effect" in read(defend(game, -1))
    game.do(ANN, lambda table, act: turn_moves.take(table, act, None))
    assert game.level("armour") == 0


def test_a_stunt_is_the_first_thing_that_the_panel_offers(game):
    game.hero("Blast 6 (Blasting)")
    game.villain()
    stunt(game, "Blast", "Blinding")
    assert game.view(ANN, roll_card.panel, game["Ann"].id)[0] == "Blinding, at level 6"


SUSTAINED = [
    ("Mind Control 6", "Mind Control", {"target": "Foe"}, "Foe", "controlled"),
    ("Possession 6", "Possession", {"target": "Foe"}, "Foe", "possessed"),
    ("Emotion Control 6 (Fear)", "Emotion Control", {"target": "Foe"}, "Foe", "Fear"),
    ("Illusion 6", "Illusion", {"target": "Foe"}, "Foe", "deceived"),
    ("Telekinesis 6", "Telekinesis", {"target": "Foe", "option": "grab"}, "Foe", "partial hold"),
    ("Invisibility 6", "Invisibility", {"target": "Foe"}, "Foe", "shared"),
    ("Strength Boost 6", "Strength Boost", {}, "Ann", "boost"),
    ("Transformation 6 (A tell)", "Transformation", {"option": "Solid"}, "Ann", "altered"),
    ("Power Duplication 6", "Power Duplication", {"target": "Foe"}, "Ann", "copied"),
    ("Magic 3 (Mind Control, Flight)", "Mind Control", {"target": "Foe"}, "Foe", "controlled"),
]


@pytest.mark.parametrize("how", ["nullified", "stolen"])
@pytest.mark.parametrize(("typed", "power", "aim", "bearer", "effect"), SUSTAINED)
def test_an_effect_ends_with_the_power_that_keeps_it(game, how, typed, power, aim, bearer, effect):
    game.dice = lambda sides: 3
    game.hero(typed)
    game.villain("Flight 2", willpower=2)
    game.use(power, **aim)
    assert effect in game.states(bearer)
    game.hero("Power Nullification 9, Power Theft 8", name="Ben", user=3, prowess=4)
    title = game["Ann"].sheet.powers[0].title
    if how == "stolen":
        game.use("Power Theft", target="Ann", who="Ben")
    else:
        game.use("Power Nullification", target="Ann", option=title, who="Ben")
    assert effect not in game.states(bearer)


def test_a_boost_is_halved_with_its_power_and_slumps_if_it_is_cut_short(game):
    game.hero("Strength Boost 8")
    game.use("Strength Boost")
    nullify(game, "Strength Boost", roll=0)
    assert game.level("strength") == 4
    game.do(GM, timeline.effect, "Ann", "Strength Boost", level=0)
    assert game.level("strength") == 2


def test_duplicates_go_with_the_power_and_come_back_if_the_gm_overrules(game):
    def copies_left():
        return sum(bool(c.sheet.made_by) and not c.retired for c in game.table.characters)

    game.hero("Duplication 4")
    game.use("Duplication")
    nullify(game, "Duplication")
    assert copies_left() == 0
    game.do(GM, resolving.overrule, "moderate")
    assert copies_left() == 2


def test_what_a_stunt_leaves_is_kept_by_the_power_that_was_stretched(game):
    game.hero("Telepathy 6")
    game.villain()
    stunt(game, "Telepathy", "Mind Control")
    game.use("Mind Control", 0, target="Foe")
    game.pages(3)
    assert game.states() == ["controlled"]
    nullify(game, "Telepathy")
    assert game.states() == []


def test_a_control_that_was_stored_without_a_source_gets_one(game):
    game.hero("Mind Control 6, Strength Boost 6")
    game.villain()
    game.use("Mind Control", 0, target="Foe")
    game.use("Strength Boost")
    now = json.loads(game.table.model_dump_json())
    old = json.loads(json.dumps(now))
    for each in old["characters"]:
        del each["sheet"]["effects"][0]["source"]
    assert upgrades.with_sources(old) == now


@pytest.mark.parametrize(("typed", "power", "aim", "bearer", "effect"), SUSTAINED[:3])
def test_a_mind_is_kept_from_one_chapter_to_the_next(game, typed, power, aim, bearer, effect):
    game.hero(typed)
    game.villain()
    game.use(power, 0, **aim)
    game.do(GM, timeline.chapter)
    assert game.states(bearer) == [effect]


def test_a_ward_that_the_bot_cannot_apply_says_so(game):
    assert "the GM applies it" in " ".join(read(game.hero("Immunity (Bad Poetry)")))
    assert "the GM applies it" not in " ".join(read(game.villain("Immunity (Paralysis)")))


@pytest.mark.parametrize(
    ("power", "rolls", "states", "damage"),
    [
        ("Paralysis", [0], ["paralysed"], 0),
        ("Affliction", [], ["afflicted"], 0),
        ("Life Drain", [], [], 4),
    ],
)
def test_at_close_range_there_is_no_roll_to_touch(game, power, rolls, states, damage):
    game.hero(f"{power} 4 (Close range)", prowess=1)
    game.villain("Aura 5", prowess=10)
    game.use("Aura", who="Foe")
    game.use(power, *rolls, target="Foe")
    assert (game.states(), game.damage(), game.damage("Ann")) == (states, damage, 0)


@pytest.mark.parametrize(
    "power", ["Phasing", "Gaseous Form", "Liquid Form", "Teleportation", "Dimension Travel"]
)
@pytest.mark.parametrize("grip", ["wrestling", "Binding"])
def test_no_hold_keeps_someone_who_flows_or_vanishes(game, power, grip):
    game.hero("Binding 8", prowess=8, coordination=8)
    game.villain(f"{power} 8")
    game.attack(grip, 0)
    assert game.states() == ["complete hold"]
    game.use(power, who="Foe")
    assert game.states() == []


@pytest.mark.parametrize("power", ["Phasing", "Teleportation"])
def test_a_wrestler_who_phases_or_vanishes_lets_go(game, power):
    game.hero(f"{power} 8", prowess=8)
    game.villain()
    game.attack("wrestling", 0)
    game.use(power)
    assert game.states() == []


@pytest.mark.parametrize(("shape", "strength"), [("Another shape", 3), ("Liquid", 3), ("Solid", 4)])
def test_a_transformation_ray_s_choice_holds(game, shape, strength):
    game.hero("Transformation Ray 2")
    game.villain("Solid Form 8, Transformation 8 (A tell)")
    game.use("Solid Form", who="Foe")
    game.use("Transformation Ray", 0, target="Foe", option=shape)
    assert game.level("strength", "Foe") == strength
    for option in ("revert", "Gaseous"):
        game.refuses(
            "picked Foe's shape", GM, actions.use, "Transformation", Aim(option=option), who="Foe"
        )
    game.pages(2)
    assert game.level("strength", "Foe") == 8


@pytest.mark.parametrize(
    ("power", "option"), [("Astral Projection", "on"), ("Shrinking", "microscopic")]
)
def test_two_who_have_left_the_world_the_same_way_can_fight(game, power, option):
    game.hero(f"{power} 9")
    game.villain(f"{power} 9")
    game.use(power, option=option)
    assert "Foe: It passes through them." in read(game.attack("bashing"))
    game.hero(name="Ben", user=3)
    game.refuses("can't touch the world", ANN, actions.attack, Aim("Ben"))
    game.use(power, option=option, who="Foe")
    assert "effect -1" in game.attack("bashing", -1).outcome
    game.attack("bashing", 0)
    game.attack("bashing", target="Ann", who="Foe")
    assert defend(game, 0).outcome == "Avoided · effect 0"
    assert (game.damage(), game.damage("Ann")) == (3, 0)


def test_someone_whose_body_dies_is_trapped_in_astral_form(game):
    game.hero("Astral Projection 5, Mental Blast 6", strength=1)
    game.villain()
    game.use("Astral Projection")
    game.do(GM, timeline.effect, "Ann", "dying")
    assert "Ann dies, and is trapped in astral form." in read(game.pages(1))
    game.refuses("can't change", ANN, actions.use, "Astral Projection", Aim())
    game.attack("Mental Blast", 2)
    assert game.damage() == 4


def test_someone_who_adapts_picks_which_attack_to_become(game):
    game.hero("Material Duplication 2", strength=8)
    game.villain("Blast 3 (Blasting, Fire), Strike 5 (Slashing, Electrical)")
    game.use("Material Duplication", option="adapt")
    game.attack("Blast", target="Ann", who="Foe")
    game.attack("Strike", target="Ann", who="Foe")
    card = game.do(ANN, roll_card.defence, game["Ann"].id, resolving.FIRST)
    assert "copied" in [menu.key for menu in card.menus]
    defend(game, -1, copied=False)
    defend(game, -1)
    assert game.damage("Ann") == 3 and game.level("Electrical Form") == 2


def test_an_affliction_goes_on_in_someone_who_is_knocked_out(game):
    game.hero("Affliction 5", strength=8)
    game.villain()
    game.attack("Affliction", 0)
    game.attack("bashing", 0)
    assert levels.is_out(game["Foe"].sheet) and game.states() == ["afflicted"]
    game.pages(1, 0)
    assert game.states() == ["afflicted", "dying"]


def test_invisibility_that_is_shared_hides_them_until_it_is_let_go(game):
    game.villain("Invisibility 6")
    game.villain(name="Pal")
    game.hero()
    game.use("Invisibility", 0, target="Pal", option="share", who="Foe")
    assert "Unseen foe" in " ".join(read(game.attack("bashing", 0, target="Pal")))
    game.use("Invisibility", target="Pal", option="release", who="Foe")
    assert game.states("Pal") == []


def test_radar_finds_the_invisible(game):
    game.hero("Supersenses 1 (Additional Radar)")
    game.villain("Invisibility 6")
    game.use("Invisibility", who="Foe")
    assert game.attack("bashing", 0).outcome == "Moderate success · effect 0"


@pytest.mark.parametrize(
    ("powers", "using", "damage"),
    [
        ("Blast 5 (Blasting), Blast 4 (Shooting)", "Blast: Shooting", 4),
        ("Blast 5 (Blasting), Blast 4 (Shooting)", "Blast: Blasting", 5),
        ("Blast 4 (Shooting), Fire Control 5 (Attacking, Moving)", "Blast", 4),
        ("Blast 4 (Shooting), Fire Control 5 (Attacking, Moving)", "Fire Control", 5),
        ("Claws 5", "Claws", 5),
        ("Tentacles 4", "Tentacles", 4),
    ],
)
def test_an_attack_goes_by_the_sheet_s_own_words(game, powers, using, damage):
    game.hero(powers)
    game.villain()
    game.attack(using, 0)
    assert game.damage() == damage


def test_damage_cut_to_exactly_nothing_can_stun_but_not_kill(game):
    game.hero("Strike 5 (Slashing)")
    game.villain("Invulnerability 5")
    assert "against a stun" in " ".join(read(game.attack("Strike", 5, -5)))
    assert "dying" not in game.states()


def test_an_illusion_is_believed_until_there_is_a_reason_to_doubt(game):
    game.hero("Illusion 3")
    game.villain(awareness=10)
    game.use("Illusion", target="Foe")
    assert game.states() == ["deceived"]
    game.use("Illusion", 0, target="Foe", option="hold")
    assert game.states() == []


@pytest.mark.parametrize(("spent", "left"), [(0, 5), (2, 3)])
def test_an_edit_that_is_taken_back_gives_back_what_it_cost(game, spent, left):
    def edit(powers):
        def move(table, act):
            entry = Entry(headline="Edited")
            creation.edit(act, table.characters[0], entry)
            return entry

        game.do(GM, move, fields={"powers": [powers]})

    game.hero("Flight 5")
    edit("Flight 5, Leaping 2, Burrowing 2, Aura 2")
    assert game["Ann"].sheet.determination == 2
    game["Ann"].sheet.determination -= spent
    edit("Flight 5")
    assert game["Ann"].sheet.determination == left
    edit("")
    assert game["Ann"].sheet.determination == left


def test_powers_are_copied_as_they_now_stand(game):
    game.hero("Power Duplication 8")
    game.villain("Flight 7, Power Theft 5")
    game.villain("Leaping 4", name="Pal")
    game.attack("Power Theft", 0, target="Pal", who="Foe")
    game.do(GM, timeline.effect, "Foe", "Flight", level=2)
    game.use("Power Duplication", 0, target="Foe")
    assert (game.level("Flight"), game.level("Leaping")) == (2, 4)


def test_luck_renews_while_it_is_held_down_and_pays_for_the_tests_that_follow(game):
    game.hero("Probability Control 4 (Good)")
    game.villain(prowess=6, strength=4)
    game["Ann"].sheet.luck = 0
    game.do(GM, timeline.effect, "Ann", "Probability Control", 1, 0)
    game.do(GM, timeline.issue)
    game.pages(1)
    game.attack("bashing", target="Ann", who="Foe")
    defend(game, 0, 0, effort=Effort(follow_ups=True))
    assert (game["Ann"].sheet.luck, game["Ann"].sheet.determination) == (2, 4)


def test_cosmic_power_asks_for_its_weakness(game):
    game.hero("Cosmic Power 3 (Flight, Leaping)")
    assert [each.kind for each in game["Ann"].sheet.todo] == ["flaw"]


def test_no_spell_is_cast_through_a_gag_not_even_as_a_stunt(game):
    game.hero("Magic 3 (Paralysis, Flight)")
    game.villain()
    stunt(game, "Wizardry", "Blinding")
    game.do(GM, timeline.effect, "Ann", "gagged")
    for spell in ("Paralysis", "Blinding"):
        game.refuses("free hands and voice", ANN, actions.attack, Aim("Foe"), spell)


def test_after_a_mind_breaks_free_a_new_try_takes_determined_effort(game):
    game.hero("Mind Control 6")
    game.villain()
    game.use("Mind Control", 0, target="Foe")
    game.use("Mind Control", -5, target="Foe", option="hold")
    game.refuses("determined effort", ANN, actions.use, "Mind Control", Aim("Foe"))


def test_a_copy_starts_fresh(game):
    game.villain("Strength Boost 6")
    game.use("Strength Boost", who="Foe")
    game.do(GM, timeline.effect, "Foe", "paralysed", 3)
    copy = copies.make_copy(game.table, game.act(GM), game["Foe"], temporary=True)
    assert (copy.sheet.effects, copy.sheet.used) == ([], {})


def test_shared_invisibility_is_left_behind_by_a_teleport(game):
    game.hero("Invisibility 6, Teleportation 7")
    game.villain()
    game.use("Invisibility", 0, target="Foe")
    game.use("Teleportation")
    assert game.states() == []


def test_wizardry_keeps_the_material_of_a_form(game):
    game.hero("Magic 3 (Fire Form, Flight)")
    assert game.level("Fire Form") == 3


def test_what_is_absorbed_heals_or_attacks_but_never_both(game):
    game.hero("Absorption 5 (Fire, Healing, Attack)")
    game.villain("Blast 4 (Blasting, Fire)")
    game["Ann"].sheet.damage = 3
    game.attack("Blast", target="Ann", who="Foe")
    defend(game, -1)
    assert game.damage("Ann") == 0
    game.attack("Blast", 0)
    assert (game.damage("Ann"), game.damage()) == (3, 4)


def test_a_suspension_that_a_stunt_began_can_be_released(game):
    game.hero("Flight 5")
    game.hero(name="Ben", user=3)
    stunt(game, "Flight", "Time Control (Suspension)")
    game.use("Time Control", target="Ben", option="suspend")
    game.use("Time Control", target="Ben", option="release")
    assert game.states("Ben") == []


def test_determination_resists_a_paralysis_that_is_sent_back(game):
    game.hero("Paralysis 5")
    game.villain("Reflection 8")
    effort = Effort(follow_ups=True)
    game.do(ANN, actions.attack, Aim("Foe"), "Paralysis", effort, dice=faces([0, 0, 0]))
    assert (game.states("Ann"), game["Ann"].sheet.determination) == ([], 4)
