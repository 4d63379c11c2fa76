"""The shipped figures, and that every one of them can be played."""

import random

import pytest

from bot.games.dnd import building, catalogue, derived, features, repertoire, resources, typed
from bot.rules.errors import RuleError
from tests.games.dnd.conftest import Fifth
from tests.playtest import GM
from tests.walks import DEPTH


def test_most_monsters_actions_and_spells_resolve_fully():
    blocks = map(catalogue.monster, catalogue.monster_names())
    printed = [
        action
        for block in blocks
        for action in block.actions
        if not (action.casts or action.name.startswith(("Multiattack:", "Multiattack with")))
    ]
    spells = list(map(catalogue.spell, catalogue.spell_names()))
    assert sum(not each.ruled for each in printed) / len(printed) >= 0.85
    assert sum(not each.ruled for each in spells) / len(spells) >= 0.55


def arena(seed):
    rng = random.Random(seed)
    game = Fifth()
    game.dice = lambda sides: rng.randint(1, sides)
    game.hero("Fighter 5, HP 999")
    return game


def use(game, name):
    """Straight on a copy of the table, which is much quicker than a stored move."""
    table = game.table.model_copy(deep=True)
    action = repertoire.of(table.characters[1])[name]
    target = None if action.aim == "self" else "Ann"
    try:
        entry = typed.attack(table, game.act(GM), name, target, who="Foe")
    except RuleError as refusal:
        assert action.does in ("parry", "counter", "smite"), refusal
        return
    assert entry.body(for_gm=True) or entry.headline
    type(table).model_validate_json(table.model_dump_json())


def some_of(names):
    """The longer walks take them all."""
    return list(names)[:: 1 if DEPTH > 1 else 15]


@pytest.mark.walk
def test_every_monster_can_use_every_action():
    for name in some_of(catalogue.monster_names()):
        game = arena(name)
        game.foe(name)
        for action in repertoire.written(game["Foe"].sheet):
            use(game, action.name)


@pytest.mark.walk
def test_every_spell_can_be_cast():
    game = arena(0)
    game.foe("Wizard 20")
    for name in some_of(catalogue.spell_names()):
        game["Foe"].sheet.spells = [name]
        use(game, name)


@pytest.mark.parametrize("kind", catalogue.rules().classes)
def test_every_class_can_be_built_at_every_level_and_use_its_features(kind):
    species = list(catalogue.rules().species)
    points = [
        derived.hit_points(building.usual_sheet({kind: level}, "Human")) for level in range(1, 21)
    ]
    assert points == sorted(set(points))
    game = arena(kind)
    game.foe(f"{random.Random(kind).choice(species)}, {kind} 5")
    for name in repertoire.of(game["Foe"]).keys() - {"Potion of Healing"}:
        use(game, name)


@pytest.mark.parametrize(
    ("classes", "slots"),
    [
        ({"Wizard": 5}, [4, 3, 2]),
        ({"Paladin": 1}, [2]),
        ({"Ranger": 5}, [4, 2]),
        ({"Ranger": 4, "Sorcerer": 3}, [4, 3, 2]),
        ({"Warlock": 5, "Fighter": 2}, []),
    ],
)
def test_slots(classes, slots):
    assert derived.usual_slots(building.usual_sheet(classes, "Human")) == slots


def test_a_usual_fighter():
    sheet = building.usual_sheet({"Fighter": 5}, "Dwarf")
    figures = derived.figures(sheet)
    assert (sheet.scores["Str"], sheet.scores["Con"]) == (18, 16)
    assert [figures[n] for n in ("AC", "HP", "Attacks", "Str save")] == [19, 54, 2, 7]
    assert resources.left(sheet)["Second Wind"] == 3 and features.has(sheet, "Improved Critical")
