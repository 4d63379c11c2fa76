"""A small party in each game, with the cards that it can open, for the tests of properties."""

import importlib
import random

from bot.games.dnd import build_card, catalogue, testing, turn_card
from bot.games.dnd import creation as dnd
from bot.games.frameworks import creation as frameworks
from bot.games.frameworks import roll_card as frameworks_card
from bot.games.icons import creation as icons
from bot.games.icons import roll_card as icons_card
from bot.games.icons.catalogue import POWERS
from bot.games.moc import buying
from bot.games.moc import creation as moc
from bot.games.moc import roll_card as moc_card
from bot.games.rituals import creation as rituals
from bot.games.rituals import roll_card as rituals_card
from bot.games.ruleset.freeform import creation as freeform
from bot.games.ruleset.freeform import definitions
from bot.games.ruleset.freeform import roll_card as freeform_card
from bot.games.ruleset.play import afterwards, move_card, spending
from bot.games.subsume import creation as subsume
from bot.games.subsume import roll_card as subsume_card
from bot.games.subsume import storyteller
from bot.rules import tokens
from bot.rules.cards import tag
from tests.games.icons.test_random_play import any_power
from tests.playtest import ANN, BEN, GM, Playtest

CAST = {"Ann": ANN, "Ben": BEN, "Foe": GM}


def party(key, seed):
    rng = random.Random(f"{key} {seed}")
    game = Playtest(key, lambda sides: rng.randint(1, sides))
    if key == "freeform":
        game.do(GM, definitions.track, "Health", 10)
        game.do(GM, definitions.pool, "Fortune")
    for name, user in CAST.items():
        _make(game, rng, key, name, user)
    return game, rng


def _make(game, rng, key, name, user):
    npc = user == GM
    match key:
        case "subsume" if npc:
            game.do(GM, storyteller.npc, name, "Talons 2/1")
        case "subsume":
            game.do(user, subsume.fall, name, "Echo, Rust, Moth, Door, Salt", "Sister", "Haggling")
            game.do(GM, tokens.give, name, 2)
        case "icons":
            typed = ", ".join(str(any_power(rng, each)) for each in rng.sample(list(POWERS), 8))
            game.do(user, icons.create, name, {"willpower": 5}, typed, "Science", npc)
            game[name].sheet.qualities = ["Stubborn"]
        case "moc":
            game.do(user, moc.create, name, 2, 2, 1, 1, npc=npc)
            game.do(user, buying.skill, "Climbing", 2, characteristic="Strength")
            game.do(user, buying.power_set, "Flames", "limited", "low", "body", "Blast", "Wall")
            game.do(user, buying.persistent, "Curses", "low", "adjustment", effect="Green")
        case "rituals":
            traits = "Determination 2, Magical Resistance 1"
            game.do(user, rituals.create, name, traits, "Flames 2", npc, lasting="Mirage 1")
            game[name].sheet.xp = 40
        case "frameworks":
            game.do(user, frameworks.create, name, "Sneak 3, Charm 2", "Climb", npc=npc)
            game.do(user, frameworks.modifier, "Shadow cloak", "Sneak", 1)
        case "dnd" if npc:
            game.do(GM, dnd.create, name, rng.choice(list(catalogue.monster_names())), npc)
        case "dnd":
            rules = catalogue.rules()
            species, kind = rng.choice(list(rules.species)), rng.choice(list(rules.classes))
            game.do(user, dnd.create, name, f"{species}, {kind} {rng.choice([1, 3, 5, 5, 9, 17])}")
        case "freeform":
            game.do(user, freeform.create, name, "Agility 2, Might -1", npc)
        case _:
            ((_command, options),) = importlib.import_module(f"tests.samples.{key}").player(name)
            game.do(user, freeform.create, name, options["stats"], npc)


def builders(table, character):
    """Each card that the character can open now: its function, and then its arguments."""
    who, sheet = character.id, character.sheet
    others = [each for each in table.characters if each is not character]
    match table.game:
        case "subsume":
            return [(subsume_card.build, who)]
        case "icons":
            owed = [(icons_card.defence, who, t.id) for t in table.threats if t.target == who]
            return owed or [(icons_card.test, who), *[(icons_card.panel, who)] * 4]
        case "moc":
            owed = [(moc_card.build, who, each.id) for each in table.attacks_on(character)]
            return owed or [(moc_card.build, who)]
        case "rituals" if who in table.under_way:
            ritual = table.under_way[who]
            return [
                (rituals_card.test, who) if ritual.left else (rituals_card.finish, who, ritual.id)
            ]
        case "rituals":
            casts = [(rituals_card.cast, who, tag(n)) for n, p in sheet.powers.items() if p.level]
            return [(rituals_card.test, who), *casts]
        case "frameworks":
            rivals = [(each.id, c.number) for each in others if (c := each.sheet.last_check)]
            return [(frameworks_card.build, who, *each) for each in [(), *rivals]]
        case "dnd":
            return [*[(turn_card.build, who)] * 4, (testing.build, who), (build_card.build, who)]
        case "freeform":
            return [(freeform_card.build, who), (freeform_card.damage_card, who, others[0].id)]
        case _:
            owed = afterwards.owed_by(table, character)
            answers = [
                (move_card.build, who, tag(afterwards.answer_name(table, r)), r.id) for r in owed
            ]
            later = afterwards.choose_card, spending.card
            open_rolls = [r for r in table.rolls if r.sides[0].character == who][-1:]
            return answers or [
                *[(move_card.build, who)] * 3,
                *((card, who, r.id) for card in later for r in open_rolls),
            ]
