import random
from collections import Counter
from itertools import product

import pytest

from bot.games.icons import (
    actions,
    defending,
    determination,
    levels,
    outcomes,
    timeline,
    views,
)
from bot.games.icons.catalogue import CONDITIONS, CREATION, POWERS, SUB_TABLES
from bot.games.icons.declaring import options
from bot.games.icons.state import Effect, Power
from bot.rules import damage, encounters
from bot.rules.errors import RuleError
from tests.games.icons.conftest import Icons, faces
from tests.playtest import ANN, BEN, GM, read, words


def test_the_catalogue_is_whole():
    counts = Counter(rule.type for rule in POWERS.values())
    assert list(counts.values()) == [18, 11, 9, 9, 8, 9, 7] and len(SUB_TABLES) == 16
    assert (sum(r.group for r in POWERS.values()), sum(r.double for r in POWERS.values())) == (
        10,
        16,
    )
    rollable = {
        (kind, name) for kind, rows in CREATION.powers.items() for row in rows for name in row
    }
    assert rollable == {(rule.type, name) for name, rule in POWERS.items()}
    assert [name for name, rule in POWERS.items() if not rule.automated] == [
        "Alter-Ego",
        "Flight",
        "Leaping",
    ]


def prepare_for(game, way, power, who, other):
    """What a use needs to have anything to work on."""
    if way.while_on:
        game.use(power.title, option="on", who=who)
    first = way.moderate[0] if way.moderate else None
    on = game[who if first and first.on == "self" else other]
    names = way.on[:1]
    if first and first.do == "release":
        names = list(outcomes.released(power, first))[:1]
    elif first and first.do == "end":
        names = [first.name]
    elif first and first.do == "revert":
        names = ["altered"]
    elif first and first.do == "dismiss":
        game.use(power.title, option=next(iter(power.rule.uses)), difficulty=3, who=who)
    on.sheet.effects += [Effect(name=name, by=game[who].id, level=3) for name in names]


@pytest.mark.parametrize("villainous", [False, True])
@pytest.mark.parametrize("name", POWERS)
def test_every_power_is_used_in_every_way(name, villainous):
    rule, rng = POWERS[name], random.Random(name)
    assert words([rule.text])[0] in words(views.reference(name).lines)
    who, other = ("Foe", "Ann") if villainous else ("Ann", "Foe")
    start = Icons(lambda sides: rng.randint(1, sides))
    start.hero("Flight 5")
    start.villain("Flight 5")
    used = set()
    start[other].sheet.lost_strength = start[other].sheet.damage = 1
    varied = [[], rule.options] if rule.options else [[]]
    for choice, variant in product(rule.choosable[:7] or [""], varied):
        extras = ["Blast", "Growth"] if rule.any_power else [*rule.extras, *variant]
        level = 10 if rule.picks == "level" else 6
        power = Power(name=name, level=level, choice=choice, extras=extras)
        for key, way in actions.uses(power).items() or [(None, None)]:
            game = Icons(start.dice)
            game.table, game.number = start.table.model_copy(deep=True), start.number
            game[who].sheet.powers = [power]
            if way and way.against == 0:
                game.do(GM, timeline.effect, who, "stunned", 1)
            if way:
                prepare_for(game, way, power, who, other)
            option = next(iter(options(power, way)), key) if way and way.asks else key
            option = "Flight" if way and way.against == "power" else option
            target = other if way and way.has_target else None
            entry = game.use(power.title, target=target, option=option, difficulty=3, who=who)
            assert power.title in entry.headline or name in entry.headline
            if game.table.threats:
                assert game.do(ANN, defending.defend).outcome
            game.pages(2)
            used.add(key)
            steps = (
                [s for d in range(4) for s in way.steps(d) if s.do == "condition"] if way else []
            )
            assert all(
                step.name in CONDITIONS or set(way.asks) <= set(CONDITIONS) for step in steps
            )
    assert used >= set(rule.uses)


def test_strength_boost_eight_lasts_eight_pages_then_slumps_for_eight(game):
    game.hero("Strength Boost 8", strength=4)
    game.use("strength boost")
    seen = []
    for _ in range(17):
        seen.append(game.level("strength"))
        game.pages(1)
    assert seen == [8] * 8 + [3] * 8 + [4]
    with pytest.raises(RuleError, match="once a chapter"):
        game.use("strength boost")


def test_a_slump_never_takes_strength_to_zero(game):
    game.hero("Strength Boost 2", strength=1)
    game.use("strength boost")
    game.pages(2)
    assert game.level("strength") == 1


@pytest.mark.parametrize(
    ("power", "abilities", "expected"),
    [
        (
            "Density 7",
            {"strength": 4, "coordination": 5},
            {"strength": 7, "armour": 7, "coordination": 3},
        ),
        ("Density 10", {"strength": 10}, {"strength": 10, "coordination": 0}),
        ("Growth 3", {"strength": 6}, {"strength": 7, "armour": 3, "evade": 2, "dodge": 2}),
        ("Shrinking 5", {}, {"strength": 3, "dodge": 5}),
        ("Shrinking 10", {}, {"dodge": 6}),
        ("Solid Form 2", {"strength": 5}, {"strength": 6, "armour": 2}),
        ("Liquid Form 8", {}, {"strength": 3, "armour": 8}),
        ("Aquatic 5", {"awareness": 6}, {"coordination": 5, "awareness": 6}),
        ("Stretching 2", {}, {"prowess": 2}),
        ("Swinging 6", {}, {"dodge": 6, "evade": 3}),
    ],
)
def test_forms_change_levels_while_they_are_on(game, power, abilities, expected):
    game.hero(power, **abilities)
    before, stamina = (
        {name: game.level(name) for name in expected},
        levels.stamina(game["Ann"].sheet),
    )
    entry = game.use(power.rpartition(" ")[0])
    assert {name: game.level(name) for name in expected} == expected
    assert levels.stamina(game["Ann"].sheet) == stamina
    assert ("Size: 15 ft" in read(entry)) == (power == "Growth 3")
    game.use(power.rpartition(" ")[0])
    assert {name: game.level(name) for name in expected} == before


@pytest.mark.parametrize(
    ("powers", "name", "level"),
    [
        ("Invulnerability 3, Force Field 5, Extra Body Parts 4 (Carapace)", "armour", 5),
        ("Fire Control 6 (Attacking, Defending)", "Blast", 6),
        ("Fire Control 6 (Attacking, Moving)", "armour", 0),
        ("Time Control 4 (Paralysis, Fast Attack)", "Paralysis", 4),
        ("Wizardry 8 (Magic, Force Field, Flight)", "armour", 3),
        ("Super-Speed 8 (Defending)", "evade", 8),
        ("Strength Increase", "strength", 5),
    ],
)
def test_powers_stand_in_for_others_and_only_the_best_armour_counts(game, powers, name, level):
    game.hero(powers)
    assert game.level(name) == level


def test_wizardry_gives_one_use_a_page_and_magic_fails_in_a_hold(game):
    game.hero("Wizardry 3 (Magic, Growth, Invisibility)")
    game.do(GM, encounters.start)
    game.use("growth")
    with pytest.raises(RuleError, match="one use a page"):
        game.use("invisibility")
    game.do(GM, timeline.effect, "Ann", "partial hold")
    with pytest.raises(RuleError, match="free hands"):
        game.use("invisibility")


@pytest.mark.parametrize("level", [1, 2])
def test_duplicates_number_the_level_and_vanish_with_the_original(game, level):
    game.hero(f"Duplication {level}")
    game.use("duplication")
    copies = game.table.characters[1:]
    assert [each.name for each in copies] == ["Ann 1", "Ann 2"][:level]
    game.do(GM, damage.harm, "Ann", 6)
    assert [each.name for each in game.table.characters if not each.retired] == ["Ann"]


def test_adapting_to_a_flame_thrower(game):
    game.hero("Material Duplication 5")
    game.villain()
    game.use("material", option="adapt")
    game.attack("blasting", who="Foe", target="Ann", damage=7, element="fire")
    game.do(ANN, defending.defend, dice=faces([-1]))
    assert (game.damage("Ann"), game.level("Fire Form"), game.level("armour")) == (0, 5, 5)


def test_copied_powers_stop_at_the_level_and_give_way_to_the_next_set(game):
    game.hero("Power Duplication 4")
    game.villain("Flight 9, Blast 2")
    game.villain("Leaping 3", name="Toad")
    game.use("power", 0, target="Foe")
    assert (game.level("Flight"), game.level("Blast"), game.level("Flight", "Foe")) == (4, 2, 9)
    game.use("power", 0, target="Toad")
    assert (game.level("Flight"), game.level("Leaping")) == (0, 3)


def test_theft_drains_cumulatively_but_caps_the_thief(game):
    game.hero("Power Theft 4")
    game.villain("Fire Control 7")
    for left in (3, 0):
        game.use("power theft", 0, target="Foe")
        assert (game.level("Fire Control"), game.level("Fire Control", "Foe")) == (4, left)


def test_stolen_flight_starts_returning_after_sixty_pages(game):
    game.hero("Power Theft 6")
    game.villain("Flight 4")
    game.use("power theft", 0, target="Foe")
    for pages, held in ((60, 4), (1, 3), (3, 0)):
        game.pages(pages)
        assert (game.level("Flight"), game.level("Flight", "Foe")) == (held, 4 - held)


@pytest.mark.parametrize(("roll", "kept"), [(2, 5), (5, 7), (-5, 0)])
def test_a_stunned_force_field_keeps_the_effort_within_its_level(game, roll, kept):
    game.hero("Force Field 7")
    game.do(GM, timeline.effect, "Ann", "stunned", 2)
    assert game.level("armour") == 0
    game.use("force field", roll)
    assert game.level("armour") == kept
    game.pages(2)
    assert game.level("armour") == 7


def test_deep_space_takes_four_needs(game):
    game.hero("Life Support 3 (Cold, Breathing, Vacuum)")
    game.hero("Life Support 4 (Cold, Breathing, Vacuum, Radiation)", name="Ben", user=BEN)
    with pytest.raises(RuleError, match="needs Cold, Breathing, Radiation and Vacuum"):
        game.use("life support", option="space")
    assert "Deep space does them no harm." in read(
        game.use("life support", option="space", who="Ben")
    )


@pytest.mark.parametrize(("level", "healed"), [(10, [1] * 10), (3, [0, 0, 0, 1, 0, 0, 1, 0, 0, 1])])
def test_regeneration_spreads_evenly(game, level, healed):
    game.hero(f"Regeneration {level}", strength=10)
    game.do(GM, damage.harm, "Ann", 12)
    assert [len(game.pages(1).changes) for _ in range(10)] == healed


@pytest.mark.parametrize(("level", "days", "regained"), [(3, 7, 3), (7, 1, 1), (9, 7, 9)])
def test_regeneration_restores_strength_at_the_faster_rate(game, level, days, regained):
    game.hero(f"Regeneration {level}", strength=10)
    game.do(GM, damage.harm, "Ann", 9, "strength")
    game.do(GM, timeline.chapter, days=days)
    assert game["Ann"].sheet.lost_strength == 9 - regained


def test_the_bomb_becomes_a_vision_for_two_determination(game):
    game.hero("Precognition 7")
    entry = game.use("precognition", -1, option="warning", difficulty=5, determined="major")
    assert "It was only a vision" in str(read(entry)) and game["Ann"].sheet.determination == 3


def test_foresight_comes_after_the_roll_and_runs_out(game):
    game.hero("Precognition 1")
    game.villain()
    game.attack("bashing", -3)
    game.do(ANN, determination.spend, "foresight")
    assert (game.damage(), game["Ann"].sheet.determination) == (3, 3)
    game.attack("bashing", -1)
    game.refuses("1 time an issue", ANN, determination.spend, "foresight")


def test_a_vision_is_rolled_in_secret(game):
    game.hero("Precognition 7")
    entry = game.use("precognition", 3, difficulty=5)
    assert "Massive" not in str(read(entry)) and "detailed vision" in str(read(entry, for_gm=True))


def test_luck_is_a_pool_of_its_own_for_good_or_bad(game):
    game.hero("Probability Control 4 (Bad)")
    game.villain()
    game.attack("bashing", who="Foe", target="Ann")
    game.do(ANN, defending.defend, dice=faces([-2]))
    game.do(ANN, determination.spend, "bad luck")
    assert (game.damage("Ann"), game["Ann"].sheet.luck, game["Ann"].sheet.determination) == (
        0,
        3,
        4,
    )
    game.refuses("Luck needs", ANN, determination.spend, "focus", "strength", pool="luck")
    game.refuses(
        "Luck needs",
        ANN,
        actions.test,
        "strength",
        3,
        actions.Effort(determined="major", pool="luck"),
    )


def test_supersenses(game):
    game.hero("Supersenses 3 (Extended, Enhanced, Enhanced)")
    assert "They sense it as if at extended range." in read(
        game.use("supersenses", option="visual")
    )
    assert game.use("supersenses", 0, difficulty=3).outcome.endswith("effect 1")


def test_light_control_is_useless_in_the_dark(game):
    game.hero("Light Control 6 (Attacking, Shaping)")
    game.do(GM, timeline.effect, "Ann", "Light Control", level=0)
    assert game.level("Blast") == 0
    with pytest.raises(RuleError, match="at level 0"):
        game.use("light control")
    game.do(GM, timeline.effect, "Ann", "Light", remove=True)
    assert game.level("Blast") == 6


@pytest.mark.parametrize(
    ("power", "rolls", "states"),
    [
        ("Dimension Travel 8", [], []),
        ("Dimension Travel 3", [0], ["stunned"]),
        ("Dimension Travel 3", [3], []),
        ("Teleportation 7", [], []),
        ("Teleportation 2", [0], []),
        ("Teleportation 2", [-1], ["stunned"]),
    ],
)
def test_travel_stuns_or_needs_no_roll(game, power, rolls, states):
    game.hero(power)
    game.use(power[:-2], *rolls)
    assert game.states("Ann") == states


@pytest.mark.parametrize(("level", "rolls", "healer_lost"), [(8, [], 0), (3, [0], 0), (3, [-1], 1)])
def test_healing_strength_always_works_and_the_healer_pays_for_failure(
    game, level, rolls, healer_lost
):
    game.hero(f"Healing {level}")
    game.villain()
    game.do(GM, damage.harm, "Foe", 1, "strength")
    game.use("healing", *rolls, target="Foe", option="strength")
    assert (game["Foe"].sheet.lost_strength, game["Ann"].sheet.lost_strength) == (0, healer_lost)


def test_a_third_healing_in_a_day_costs_determination(game):
    game.hero("Healing 1")
    game.villain()
    game.do(GM, damage.harm, "Foe", 5)
    for _ in range(3):
        game.use("healing", target="Foe")
    game.do(GM, timeline.chapter, days=1)
    game.do(GM, damage.harm, "Foe", 5)
    game.use("healing", target="Foe")
    assert game["Ann"].sheet.determination == 4


@pytest.mark.parametrize(
    ("power", "option"),
    [("Dimension Travel 8", "travel"), ("ESP 8 (Other dimensions)", "dimension")],
)
def test_a_retry_that_needs_no_roll_takes_no_determined_effort(game, power, option):
    game.hero(power)
    name = game["Ann"].sheet.powers[0].title
    game.do(GM, timeline.effect, "Ann", name, 1, 2)
    game.use(name, -3, option=option)
    game.pages(1)
    assert "No roll is needed from level 8." in game.use(name, option=option).lines
