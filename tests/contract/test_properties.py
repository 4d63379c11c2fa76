"""In every game: true chances, no dead ends, nothing lost, and no new thing by a slip."""

import re
from collections import Counter
from contextlib import suppress
from copy import copy
from dataclasses import replace
from itertools import combinations_with_replacement, product
from math import comb, factorial, prod

import pytest

from bot.core import waiting
from bot.dice.cup import Cup
from bot.features.growth import granting
from bot.games.frameworks import creation as frameworks
from bot.games.icons import creation as icons
from bot.games.moc import buying
from bot.games.rituals import creation as rituals
from bot.games.ruleset.freeform import creation as freeform
from bot.games.ruleset.freeform import definitions
from bot.games.subsume import life, storyteller
from bot.rules import builder, damage, editing, encounters, reactions, tasks, turns
from bot.rules.blocks import Sum
from bot.rules.builder import PRESS
from bot.rules.cards import Card
from bot.rules.entry import Entry
from bot.rules.errors import RuleError
from tests.contract.parties import CAST, builders, party
from tests.naming import unmarked_names
from tests.playtest import ANN, GM, read
from tests.walks import DEPTH

TYPED = ["Zephyr", "2", "3", "Blast", "Science"]
MOST_THROWS = 250


def open_any_card(game, rng):
    """A random card with random picks: its user, the card, and a move that presses its buttons."""
    up = [game.table.character(seat.character) for seat in turns.up(game.table)]
    owing = [each.character for each in reactions.pending(game.table)]
    character = rng.choice([*owing * 3, *up * 3, *(game[name] for name in CAST)])
    user, (build, *args) = character.owner or GM, rng.choice(builders(game.table, character))
    card = game.do(user, build, *args)
    for _ in range(3):
        menus = [
            each for each in card.menus if each.options and each.action == card.menus[0].action
        ]
        if menus:
            menu = rng.choice([menus[0], rng.choice(menus)])
            picks = shown_picks(card) | {menu.key: [rng.choice(menu.options).value]}
            card = game.do(user, build, *args, fields=picks)
    fields = shown_picks(card)

    def press(table, act, button):
        return builder.press(build, table, replace(act, fields=fields), *button.args[:2], *args)

    return user, card, press


def shown_picks(card):
    return {menu.key: [o.value for o in menu.options if o.chosen] for menu in card.menus}


def moves_on(card):
    return [each for each in card.buttons if each.action.endswith(PRESS)]


def any_answer(rng, question):
    if question.kind == "tick":
        return rng.choice([[], ["yes"]])
    if not question.required and rng.random() < 0.5:
        return as_it_came(question)
    if question.options:
        many = rng.randint(1, 2) if question.many else 1
        return [o.value for o in rng.sample(question.options, min(many, len(question.options)))]
    return [rng.choice(TYPED)]


def as_it_came(question):
    return [o.value for o in question.options if o.chosen] or [question.value][
        : bool(question.value)
    ]


_WORDED = {
    "Set scores or numbers": {"scores": "Str 7", "fixed": "AC {}"},
    "Add an action of my own": {"roll": "+5", "effect": "2d6 fire", "cost": "bonus"},
    "Spring a trap": {"dice": "2d6"},
    "Add a magic weapon": {"weapon": "Whip +1"},
}
"""For the tasks whose boxes take a wording of their own."""


def last_resort(task, fields, number):
    """The usual names may all be taken, and a menu's only option may be picked already."""
    taken = [key for key in ("name", "text") if set(fields.get(key, [])) & set(TYPED)]
    emptied = {q.key: [] for q in task.questions if q.many and not q.required}
    worded = {
        key: [text.format(number % 40 + 1)] for key, text in _WORDED.get(task.label, {}).items()
    }
    return emptied | {key: [f"Slot{number}"] for key in taken} | worded


def do_task(table, act, who, label):
    found = tasks.offered(table, act, who and table.character(who))
    return next(task for task in found if task.label == label).move()


def assert_owed_is_in_the_inbox(game):
    for reaction in reactions.pending(game.table):
        for user, text in ((user, ask.text) for ask in reaction.asks for user in ask.users):
            assert text in waiting.lines(game.table, game.act(user))
    for seat in (each for each in turns.up(game.table) if not each.held):
        user = game.table.character(seat.character).owner or GM
        assert any("turn" in line for line in waiting.lines(game.table, game.act(user)))


def unblock(game, rng):
    if reactions.pending(game.table):
        game.expire()
        return
    with suppress(RuleError):
        game.do(GM, *rng.choice([(encounters.skip,), (damage.heal, rng.choice([*CAST]), 9)]))


@pytest.mark.parametrize("seed", range(DEPTH))
@pytest.mark.walk
def test_every_move_that_a_card_offers_works(key, seed):
    (game, rng), made = party(key, seed), 0
    for step in range(120):
        # Not every step is a move, so the walk goes on until enough have been.
        if step >= 30 and made >= 8:
            break
        if step == 10:
            game.do(GM, encounters.start, opponents="Foe")
        try:
            user, card, press = open_any_card(game, rng)
        except RuleError:
            unblock(game, rng)
            continue
        for button in moves_on(card):
            assert not isinstance(copy(game).do(user, press, button), Card), button.label
        if moves_on(card):
            result = game.do(user, press, rng.choice(moves_on(card)))
            if isinstance(result, Entry):
                made += 1
                assert unmarked_names(game.table, result) == []
        assert_owed_is_in_the_inbox(game)
    assert made >= 8


def test_every_task_on_a_menu_can_be_done(key):
    (game, rng), done = party(key, 0), set()
    for _ in range(30):
        user, name = rng.choice([(GM, None), (GM, "Ann"), (GM, "Foe"), (ANN, "Ann")])
        if waiting_to_grow := game["Ann"].growth:
            game.do(GM, granting.refuse, waiting_to_grow.id)
        character = name and game[name]
        offered, results = tasks.offered(game.table, game.act(user), character), []
        for task in offered if rng.random() < 0.3 else rng.sample(offered, min(2, len(offered))):
            refusals = set()
            for attempt in range(200):
                fields, trial = {q.key: any_answer(rng, q) for q in task.questions}, copy(game)
                if attempt > 150 or (task.label in _WORDED and attempt > 3):
                    fields |= last_resort(task, fields, game.number)
                try:
                    trial.do(user, do_task, character and character.id, task.label, fields=fields)
                except RuleError as refusal:
                    refusals.add(str(refusal))
                else:
                    results.append(trial)
                    done.add(task.label)
                    break
            else:
                pytest.fail(f"{task.label} never worked: {refusals}")
        game = rng.choice(results or [game])
        assert_owed_is_in_the_inbox(game)
    assert len(done) >= 4


class Unthrown(Exception):
    pass


def throws(sides, many):
    """Each throw, with its chance. Beyond a pair, the order of dice doesn't matter."""
    if many <= 2:
        return [(f, sides**-many) for f in product(range(1, sides + 1), repeat=many)]
    if comb(sides + many - 1, many) > MOST_THROWS:
        raise OverflowError
    return [
        (f, factorial(many) / prod(map(factorial, Counter(f).values())) / sides**many)
        for f in combinations_with_replacement(range(1, sides + 1), many)
    ]


def share_that_succeeds(game, user, move, succeeds, thrown=(), weight=1.0):
    """Plays the move on every throw. Dice too rare to move a percentage all show 1."""
    left = list(thrown)

    def handful(sides, many):
        # In these two, later dice are for what follows a hit, except a d4 that is added to a d20.
        follows = game.table.game == "icons" or (game.table.game == "dnd" and sides != 4)
        if not left and weight > 0.0005 and not (thrown and follows):
            raise Unthrown(sides, many)
        return list(left.pop(0)) if left else [1] * many

    act = replace(game.act(user), dice=Cup(handful, handful))
    try:
        return weight * succeeds(move(game.copier()(), act))
    except Unthrown as needed:
        return sum(
            share_that_succeeds(game, user, move, succeeds, (*thrown, faces), weight * chance)
            for faces, chance in throws(*needed.args)
        )


def check_a_shown_chance(game, rng):
    user, card, press = open_any_card(game, rng)
    sums = [each.summary for each in card.lines if isinstance(each, Sum)]
    if not (moves_on(card) and sums and (shown := re.search(r"· (\d+)% chance", sums[0]))):
        return None
    button = moves_on(card)[0]
    if not isinstance(copy(game).do(user, press, button), Entry):
        return None  # It asks for words first.
    goals = {"massive": ["Massive"], "major": ["Major", "Massive"]}
    goal = next((words for word, words in goals.items() if word in sums[0]), None)

    def succeeds(entry):
        return entry.outcome.split()[0] in goal if goal else entry.tone in ("good", "great")

    true = share_that_succeeds(game, user, lambda *both: press(*both, button), succeeds)
    assert int(shown[1]) == pytest.approx(100 * true, abs=0.7), (sums, shown_picks(card))
    game.do(user, press, button)
    return int(shown[1])


@pytest.mark.walk
def test_a_shown_chance_is_the_share_of_throws_that_succeed(key):
    (game, rng), checked = party(key, 0), []
    wanted = 2 * DEPTH
    for _ in range(30 * wanted):
        if len(checked) >= wanted and len(set(checked)) > 1:
            break
        with suppress(RuleError, OverflowError):
            if (chance := check_a_shown_chance(game, rng)) is not None:
                checked.append(chance)
    assert len(checked) >= wanted and len(set(checked)) > 1


@pytest.mark.parametrize("name", CAST)
def test_an_edit_that_only_renames_keeps_the_sheet(key, name):
    game, _rng = party(key, 0)
    before, form = game[name].sheet, game.do(CAST[name], editing.edit_form, name)
    fields = {question.key: as_it_came(question) for question in form.questions}
    game.do(CAST[name], editing.edit_from_form, *form.args, fields=fields | {"name": ["Zed"]})
    assert game["Zed"].sheet == before


@pytest.mark.parametrize("key", ["moc", "rituals", "freeform"])
def test_one_answer_changed_and_changed_back_loses_nothing_and_is_listed(key):
    (game, rng), tried = party(key, 0), 0
    user, who = (GM, None) if key == "freeform" else (ANN, game["Ann"].id)
    offered = tasks.offered(game.table, game.act(user), who and game["Ann"])
    for task in (each for each in offered if each.label.startswith("Change ")):
        came = {question.key: as_it_came(question) for question in task.questions}
        for question in task.questions * 3:
            trial, changed = copy(game), came | {question.key: any_answer(rng, question)}
            try:
                entry = trial.do(user, do_task, who, task.label, fields=changed)
            except RuleError:
                continue
            if trial.table != game.table:
                assert entry.changes, read(entry)
                trial.do(user, do_task, who, task.label, fields=came)
                assert trial.table == game.table, changed
                tried += 1
    assert tried >= 3


def slips(name):
    middle = len(name) // 2
    swapped = name[:middle] + name[middle + 1] + name[middle] + name[middle + 2 :]
    return [name.lower(), name[:-1], name[:middle] + name[middle + 1 :], swapped, name + name[-1]]


NAMING = [
    ("subsume", "Talons", GM, lambda t, a, n: storyteller.set_power(t, a, "Foe", n, 3, 1)),
    (
        "subsume",
        "Talons",
        GM,
        lambda t, a, n: storyteller.set_power(t, a, "Foe", n, 3, 1, new=True),
    ),
    ("subsume", "Sister", ANN, lambda t, a, n: life.gain(t, a, "relationship", n)),
    ("icons", "Telepathy", ANN, lambda t, a, n: icons.create(t, a, "New", {}, f"{n} 3")),
    ("icons", "Acrobatics", ANN, lambda t, a, n: icons.create(t, a, "New", {}, None, n)),
    ("moc", "Climbing", ANN, lambda t, a, n: buying.skill(t, a, n, 4)),
    ("moc", "Flames", ANN, lambda t, a, n: buying.power_set(t, a, n, "normal", "low")),
    ("moc", "Curses", ANN, lambda t, a, n: buying.persistent(t, a, n, "high", "other")),
    (
        "rituals",
        "Mirage",
        ANN,
        lambda t, a, n: rituals.describe(t, a, n, rituals.Description("area")),
    ),
    ("rituals", "Perception", ANN, lambda t, a, n: rituals.create(t, a, "New", f"{n} 2")),
    ("frameworks", "Sneak", ANN, lambda t, a, n: frameworks.improve(t, a, n)),
    ("frameworks", "Lockpick", ANN, lambda t, a, n: frameworks.unlock(t, a, n)),
    ("frameworks", "Shadow cloak", ANN, lambda t, a, n: frameworks.modifier(t, a, n, "Sneak", 2)),
    ("freeform", "Agility", ANN, lambda t, a, n: freeform.stat(t, a, n, 5)),
    ("freeform", "Health", GM, lambda t, a, n: definitions.track(t, a, n, 12)),
    ("freeform", "Fortune", GM, lambda t, a, n: definitions.pool(t, a, n, "gm")),
]


@pytest.mark.parametrize(("key", "name", "user", "move"), NAMING)
def test_a_near_miss_is_matched_or_asked_about(key, name, user, move):
    game, _rng = party(key, 0)
    for typed in slips(name):
        trial = copy(game)
        try:
            trial.do(user, move, typed)
        except RuleError as refusal:
            assert name.lower() in str(refusal).lower(), typed
        else:
            assert f'"{typed}"' not in trial.table.model_dump_json(), typed
