"""A move starts on the right picks, and asks for those that it can't guess."""

import pytest

from bot.core.storage import exports
from bot.games.ruleset.freeform import creation
from bot.games.ruleset.mends import with_mended_rules
from bot.games.ruleset.play import afterwards, items, move_card
from bot.games.ruleset.play.typed_move import move as typed
from bot.rules import damage, encounters, mentions, turns
from bot.rules.cards import Card, tag
from bot.rules.errors import RuleError
from bot.rules.handles import Called
from tests.frozen.freeze import FROZEN
from tests.games.ruleset.test_misplays import GAME, plays
from tests.games.ruleset.test_rulesets import kept
from tests.games.ruleset.test_shipped_rulesets import NOTHING, choose, held, table, value
from tests.playtest import ANN, BEN, GM, Playtest, read

HIT = [6, 1, 2]


def give(game, name, *texts):
    for text in texts:
        items.add(game.table, game.act(ANN), game["Ann"], name, text)


def card(game, move, who="Ann", **fields):
    act = game.act(ANN if who == "Ann" else BEN, fields)
    return move_card.build(game.table, act, game[who].id, tag(move))


def chosen(built):
    return [each.label for menu in built.menus[1:] for each in menu.options if each.chosen]


def names(holder, name):
    return [text for text, _count, _rank in held(holder, name)]


def test_heal_rolls_the_lower_stat_only_for_your_own_wound():
    game = table("ironsworn", "Wits 3, Iron 1")
    for stat, target, total in (
        (None, None, 7),
        (None, "Ann", 7),
        ("wits or iron", None, 7),
        (None, "Ben", 9),
        ("Wits", "Ben", 9),
    ):
        entry = game.do(ANN, typed, "Heal", stat, target=target, dice=HIT)
        assert entry.outcome == f"Strong hit · {total}"


def test_a_released_copy_of_heal_is_mended_too():
    released = exports.read_table((FROZEN / "ironsworn/2.1/table.json").read_bytes()).table
    game = Playtest("ironsworn")
    game.table.ruleset = with_mended_rules(released)["ruleset"]
    for user, name in ((ANN, "Ann"), (BEN, "Ben")):
        game.do(user, creation.create, name, "Wits 3, Iron 1")
    for stat, target, total in ((None, None, 7), (None, "Ben", 9), ("Wits", "Ben", 9)):
        entry = game.do(ANN, typed, "Heal", stat, target=target, dice=HIT)
        assert entry.outcome == f"Strong hit · {total}"


def test_why_names_only_a_first_journey_or_a_new_one():
    game = table("ironsworn", "")
    move = "Undertake a Journey"
    assert isinstance(game.do(ANN, typed, move), Card)
    game.do(ANN, typed, move, why="North", dice=HIT)
    game.do(ANN, typed, move, why="We press on", dice=HIT)
    game.do(ANN, typed, move, target="A new one", why="South", dice=HIT)
    assert isinstance(game.do(ANN, typed, move), Card)
    game.refuses("North, South or A new one", ANN, typed, move, why="We press on")
    game.refuses("needs a name", ANN, typed, move, target="A new one")
    game.do(ANN, typed, move, target="South", why="We press on", dice=HIT)
    assert held(game.table.shared, "Journeys") == [("North", 16, 2), ("South", 16, 2)]


def test_why_names_only_a_first_foe_or_a_new_one():
    game = table("ironsworn", "")
    for target, why in ((None, None), (None, "I charge"), ("A new one", "Wolf"), (None, None)):
        game.do(ANN, typed, "Enter the Fray", "Heart", target=target, why=why, dice=HIT)
    assert names(game.table.shared, "Foes") == ["The foe", "Wolf"]


def test_a_vow_asks_for_its_words():
    game = table("ironsworn", "")
    assert "Roll…" in [each.label for each in game.do(ANN, typed, "Swear").buttons]
    game.refuses("needs its words", ANN, typed, "Swear", options="Epic")


def test_why_starts_a_new_item_unless_the_file_says_otherwise():
    rules = """
[moves.Pack]
item = ["Gear"]
optional = ["item"]
words = "What?"
do = [{ add = "Gear", when = "@picked = 0" }]
"""
    steps = '{ move = "Pack", why = "Axe" }, { move = "Pack", why = "Bow", holds = "@Gear = 2" }'
    plays(rules, steps)


def test_a_spell_needs_naming_and_takes_the_targets_that_it_should():
    game = table("dungeonworld", "Level 9", Class="Cleric")
    give(game, "Spells", "Cure Light Wounds", "Bless", "Magic Missile", "Fireball")
    cast = "Cast a Cleric Spell"
    assert "Ann" in [each.label for menu in card(game, cast).menus for each in menu.options]
    game.refuses("to target: Cure Light Wounds, Bless", ANN, typed, cast, target="Ben")
    game.refuses("needs a target", ANN, typed, cast, target="Cure Light Wounds")
    for spell in ("Bless", "Magic Missile", "Cure Light Wounds"):
        game.refuses("takes one target", ANN, typed, cast, target=f"{spell}, Ann, Ben")
    game.do(ANN, typed, cast, target="Fireball, Ann, Ben", dice=[5, 5, 3, 3])
    game.do(ANN, typed, cast, target="Cure Light Wounds, Ann", dice=[5, 5, 4])
    assert (value(game, "HP"), value(game, "HP", "Ben")) == (15, 11)


@pytest.mark.parametrize(("own", "hp"), [("", 16), ("\nBase HP: 8", 20)])
def test_a_class_gives_the_stats_that_the_join_form_leaves_blank(own, hp):
    game = Playtest("dungeonworld")
    usual = creation.form(game.table).questions[1].value
    stats = usual.replace("Constitution: ", "Constitution: 12") + own
    game.do(ANN, creation.create, "Ann", stats, fields={tag("Class"): ["Wizard"]})
    assert (value(game, "HP"), value(game, "Damage")) == (hp, "1d4")


def test_a_call_for_a_stat_and_use_gear_open_on_what_fits():
    game = table("dungeonworld", "")
    give(game, "Gear", "Mace", "Bandages")
    for stat in ("Strength", "Dexterity"):
        built = move_card.called_for(game.table, game.act(ANN), game["Ann"], Called(stat))
        assert built.title == "Ann · Defy Danger"
    assert chosen(card(game, "Use Gear"))[0] == "Bandages"


def test_a_monster_can_move_while_a_player_has_the_floor():
    game = table("dungeonworld", "")
    game.do(GM, creation.create, "Orc", "HP 6", npc=True)
    game.do(GM, encounters.start, opponents="Orc")
    turns.claim(game.table, game.act(ANN), game["Ann"])

    def strike(table, act):
        built = move_card.build(table, act, game["Orc"].id)
        return built.press(*built.card().buttons[0].args[:2])

    assert "3 damage" in str(read(game.do(GM, strike, dice=[3])))


def test_a_follower_starts_on_the_leaders_action_and_position():
    game = table("blades", "Prowl 2, Sway 1")
    lead = "Lead a Group Action"
    game.do(ANN, typed, lead, "Sway", target="Ben", options="Desperate, Great", dice=[6])
    built = card(game, "Follow the Lead", "Ben")
    assert chosen(built) == ["Sway", "Position: Desperate"] and "Effect: Great" in str(built.lines)
    entry = game.do(BEN, typed, "Follow the Lead", options="Limited", dice=[6])
    assert "Position: Desperate · Effect: Limited" in read(entry)


def test_severe_harm_two_extra_dice_and_overindulging():
    game = table("blades", "Prowl 1")
    game.do(ANN, typed, "Suffer Harm", options="Severe", why="Broken leg")
    assert "Severe harm" in str(read(game.do(ANN, typed, "Action", "Prowl", dice=[6])))
    both = [tag(f"Extra die: {each}") for each in ("Push yourself", "Devil's Bargain")]
    assert "takes one" in card(game, "Action", options=both).refusal
    game.do(GM, damage.harm, "Ann", 6)
    outcomes = [game.do(ANN, typed, "Indulge Vice", dice=[6, 6]).outcome for _ in range(2)]
    assert outcomes == ["Indulged · 6", "Overindulged · 6"]


def test_a_hit_opens_on_a_box_and_once_absorbed_cannot_be_traded():
    game = table("fate", "Forceful 3")
    game.do(BEN, typed, "Attack", "Forceful", target="Ann", dice=NOTHING)
    game.do(ANN, typed, "Defend", "Quick", dice=NOTHING)
    attack = game.table.rolls[-1].id

    def offered():
        built = afterwards.choose_card(game.table, game.act(BEN), game["Ben"].id, attack)
        return [each.label for each in built.card().buttons]

    assert chosen(card(game, "Absorb a Hit")) == ["Box: 3"]
    assert "Trade 1 for a boost" in offered()
    entry = game.do(ANN, typed, "Absorb", options="1, Mild", why="Cut arm")
    assert "Mild: Cut arm (free invokes 1)" in str(read(entry))
    assert offered() == ["No more"]


def test_a_gms_compel_is_in_their_name():
    game = table("fate", "")
    game.do(GM, typed, "Compel", target="Ann")
    (reaction,) = afterwards.reactions(game.table)
    assert mentions.plain(reaction.asks[0].text) == "Ann: answer GM's Compel."
    choose(game, "Accept")


@pytest.mark.parametrize(
    ("rules", "fault"),
    [
        ("moves.Go.or_self = true", "needs target = true"),
        ('moves.Go.copies = ["stat"]', "only a follow-up"),
        ('moves.Go = { follows = true, copies = ["Pace"] }', "Pace"),
        ('lists.Job = { catalogue.Cook = {}, starts.Cook = "Grit 1" }', "Add ask"),
        ('lists.Job = { ask = true, catalogue.Cook = {}, starts.Cook = "Luck 1" }', "Luck"),
    ],
)
def test_a_key_that_could_do_nothing_is_refused(rules, fault):
    with pytest.raises(RuleError, match=fault):
        kept(rules + GAME)
