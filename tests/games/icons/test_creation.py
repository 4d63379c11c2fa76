import random

import pytest
from pydantic import ValidationError

from bot.dice.cup import Cup, one_by_one
from bot.games.icons import buying, choices, creation, generating, parsing, weights
from bot.games.icons.catalogue import ABILITIES, SUB_TABLES
from bot.games.icons.state import Sheet, Todo
from bot.rules import stock
from bot.rules.cards import tag
from bot.rules.situation import Caller, When
from bot.rules.table import Act
from tests.playtest import ANN, Playtest
from tests.script import Script


def sums(*totals):
    return [face for total in totals for face in (total // 2, total - total // 2)]


def scripted(faces, then=None):
    left = iter(faces)
    return one_by_one(lambda sides: next(left, None) or then(sides))


def answer(game, label):
    stage = game.do(ANN, choices.card).menus[0].args
    return game.do(ANN, choices.choose, *stage, fields={"answer0": [tag(label)]})


def blank(**abilities):
    return Sheet(abilities=dict.fromkeys(ABILITIES, 3) | abilities)


@pytest.mark.parametrize(
    ("rolls", "origin", "abilities", "slots"),
    [
        ((6, 2, 8, 6, 5, 6, 11, 11), "Transformed", [1, 5, 4, 4, 4, 7], 5),
        ((7, 6, 5, 8, 8, 6, 7, 9), "Birthright", [4, 4, 5, 5, 4, 5], 4),
        ((3, *[2] * 6, *[7] * 6, 2), "Trained", [5] * 6, 0),
    ],
)
def test_rolled_examples(rolls, origin, abilities, slots):
    sheet, rng = blank(), random.Random(2)
    generating.roll_hero(sheet, scripted(sums(*rolls), lambda sides: rng.randint(1, sides)))
    assert (sheet.origin, list(sheet.abilities.values())) == (origin, abilities)
    assert (
        sum(p.rule.slots for p in sheet.powers) + sum(t.kind == "twice" for t in sheet.todo)
        == slots
    )


def test_life_drain_rolled_twice_merges_to_eight(game):
    game.hero()
    drain = [[*sums(9), first, 5, *sums(level, 7)] for first, level in ((4, 7), (5, 9))]
    generating.roll_powers(game["Ann"].sheet, scripted(drain[0] + drain[1]), 2)
    answer(game, "Keep one, at 8")
    assert list(map(str, game["Ann"].sheet.powers)) == ["Life Drain 8"]


@pytest.mark.parametrize(("awareness", "level"), [(3, 4), (8, 9), (9, 10), (10, None)])
def test_danger_sense_beats_awareness_without_rolling_for_ever(awareness, level):
    power = generating._roll_power(
        blank(awareness=awareness), one_by_one(lambda _: 1), "Danger Sense"
    )
    assert (power and power.level) == level


@pytest.mark.parametrize("face", [1, 6])
def test_dice_that_never_change_still_make_a_hero(face):
    game = Playtest("icons", lambda _sides: face)
    game.do(ANN, creation.generate, "Ann")
    assert sum(game["Ann"].sheet.abilities.values()) >= 20


@pytest.mark.parametrize(
    ("table", "dice", "row"),
    [
        ("element", [3, 6], "Gravity"),
        ("element", [4, 1], "Light"),
        ("body part", [3, 6], "Tentacles"),
        *(
            ("luck", dice, row)
            for dice, row in (
                ([6, 1], "Both"),
                ([1, 6], "Both"),
                ([5, 1], "Good"),
                ([1, 2], "Bad"),
                ([2, 2], ""),
            )
        ),
    ],
)
def test_three_ways_of_reading_two_dice(table, dice, row):
    assert SUB_TABLES[table].roll(scripted(dice)) == row


def test_a_bonus_power_replaces_another(game):
    game.hero("Fire Control 6 (Moving, Shaping), Leaping 2")
    game["Ann"].sheet.todo = [Todo(kind="bonus", detail="1")]
    answer(game, "Attacking (from Fire Control)")
    assert answer(game, "Leaping").headline == "Ann is ready"
    assert (game.level("Blast"), game.level("Leaping"), game["Ann"].sheet.determination) == (
        6,
        0,
        4,
    )


@pytest.mark.parametrize(
    ("powers", "abilities", "points"),
    [
        ("Flight 3, Blast 3, Aura 3", {"strength": 8}, 2),
        ("Teleportation 3", {}, 4),
        ("Strength Increase", {"strength": 4}, 6),
        ("Strength Increase", {"strength": 5}, 5),
        ("Strength Increase", {"strength": 7}, 5),
        ("Aquatic 3 (Water only)", {}, 6),
        ("Absorption 3 (Fire, Healing, All energy)", {}, 4),
        ("Immunity (Cold), Immunity (Heat)", {}, 3),
        ("Teleportation 3, Possession 3, Reflection 3", {"strength": 9}, 1),
    ],
)
def test_starting_determination(game, powers, abilities, points):
    game.hero(powers, **abilities)
    assert game["Ann"].sheet.determination == points


@pytest.mark.parametrize(
    ("options", "phrase"),
    [
        ({"powers": "Flight 11"}, "from 1 to 10"),
        ({"powers": "Flight"}, "needs a level"),
        ({"powers": "Flihgt 3"}, "Did you mean Flight"),
        ({"powers": "Flight 3 (Backwards)"}, "no option of Flight"),
        ({"powers": "Flight 3, flight 4"}, "twice"),
        ({"powers": "Life Support 1 (Cold, Heat)"}, "has 1 picks"),
        ({"abilities": {"strength": 0}}, "Strength must be from 1 to 10"),
        ({"specialties": "Law 4"}, "from 1 to 3"),
    ],
)
def test_illegal_heroes_are_refused_with_the_reason(game, options, phrase):
    game.refuses(phrase, ANN, creation.create, "Ann", **options)


def test_a_thousand_generated_heroes_are_legal_whatever_their_players_choose():
    empty, origins = Playtest("icons", Script()).table, set()
    for seed in range(1000):
        rng, table = random.Random(seed), empty.model_copy(deep=True)
        dice = one_by_one(lambda sides, rng=rng: rng.randint(1, sides))
        creation.generate(table, Act(Caller(ANN), when=When(number=2), dice=Cup(dice, dice)), "Ann")
        hero = table.characters[0]
        sheet = hero.sheet
        for _ in range(60):
            if not sheet.todo:
                break
            options = choices.ask(sheet, todo := sheet.todo.pop(0), dice)[1]
            assert len(options) <= 125
            choices._apply(hero, todo, rng.choice(list(options.values())), dice)
            Sheet.model_validate(sheet.model_dump())
        assert not sheet.todo and Sheet.model_validate_json(sheet.model_dump_json()) == sheet, seed
        assert sum(sheet.abilities.values()) >= 20 and sheet.specialties, seed
        assert sheet.determination == weights.starting_determination(sheet) >= 1, seed
        # What the sheet prints is what /icons create accepts, with all of its checks.
        assert parsing.powers("\n".join(map(str, sheet.powers))) == sheet.powers, seed
        assert not any(map(generating.picks_left, sheet.powers)), seed
        assert not generating.outdone(sheet), seed
        assert sheet.origin not in ("Trained", "Gimmick") or all(p.device for p in sheet.powers), (
            seed
        )
        origins.add(sheet.origin.split()[0])
    assert len(origins) == 6


def test_rolling_the_rest_always_finishes_a_hero():
    for seed in range(200):
        rng = random.Random(seed)
        game = Playtest("icons", lambda sides, rng=rng: rng.randint(1, sides))
        game.do(ANN, creation.generate, "Ann")
        game.do(ANN, choices.roll_the_rest, game["Ann"].id)
        sheet = game["Ann"].sheet
        assert not sheet.todo and not any(map(generating.picks_left, sheet.powers)), seed


@pytest.mark.parametrize(
    "broken",
    [
        {"powers": [{"name": "Alteration Ray", "choice": "Cheese"}]},
        {"powers": [{"name": "Wizardry", "extras": ["Ability Boost: Luck"]}]},
        {"effects": [{"name": "focused", "subject": "luck"}]},
        {"todo": [{"kind": "pick", "power": "Flight"}]},
        {"todo": [{"kind": "bonus", "detail": "many"}]},
    ],
)
def test_an_imported_sheet_that_could_not_be_played_is_invalid(broken):
    with pytest.raises(ValidationError):
        Sheet.model_validate(blank().model_dump() | broken)


def test_the_ready_heroes_are_within_point_buy_and_have_no_choice_left(game):
    for ready in stock.of_game("icons").characters:
        act = game.act(ANN)
        sheet = creation.from_stock(game.table, act, ready.name, ready.sheet, npc=False).sheet
        generating.ask_about_powers(sheet)
        assert buying.worth(sheet) <= buying.BUDGET and not sheet.todo
