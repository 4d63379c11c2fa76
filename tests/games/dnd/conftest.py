from functools import partial

import pytest

from bot.games.dnd import creation, derived, effects, resources, turn_card, typed
from bot.rules import builder, encounters, turns
from tests.playtest import ANN, BEN, GM, Playtest, read

USERS = {"Ann": ANN, "Ben": BEN}
PLAIN = "Str 16, Dex 14, Con 14, Int 16, Wis 16, Cha 16"


class Fifth(Playtest):
    """Heroes have +3 in all but Dexterity and Constitution, and only the feats that are named."""

    def __init__(self):
        super().__init__("dnd")

    def hero(self, stats, *features, name="Ann"):
        self.do(USERS[name], creation.create, name, f"{PLAIN}, {stats}")
        self[name].sheet.features = list(features)

    def foe(self, stats="AC 15, HP 200", name="Foe"):
        self.do(GM, creation.create, name, stats, True)

    def attack(self, using, *dice, by="Ann", at="Foe", **options):
        user = USERS.get(by, GM)
        return self.do(user, typed.attack, using, at, who=by, dice=dice, **options)

    def cast(self, spell, *dice, by="Ann", at="Foe", **options):
        user = USERS.get(by, GM)
        return self.do(user, typed.cast, spell, target=at, who=by, dice=dice, **options)

    def fight(self, *initiative, opponents="Foe"):
        return self.do(GM, encounters.start, opponents=opponents, dice=initiative)

    def next_turn(self, *dice):
        """The dice are for what happens as one turn ends and the next begins."""
        self.dice.will_roll(*dice)
        entry = self.do(GM, encounters.skip)
        assert not self.dice.faces
        return entry

    def turn(self, *dice, by="Ann", keep=False, **picks):
        """From the turn's card. Each pick is a menu's key, with a label or several."""
        user, who, fields = USERS.get(by, GM), self[by].id, {}
        for key, wanted in picks.items():
            for label in [wanted] if isinstance(wanted, str) else wanted:
                card = self.do(user, turn_card.build, who, fields=fields)
                options = next(menu.options for menu in card.menus if menu.key == key)
                fields.setdefault(key, []).append({o.label: o.value for o in options}[label])
        card = self.do(user, turn_card.build, who, fields=fields)
        moves = [each for each in card.buttons if each.action.endswith(".go")]
        assert moves, card.lines
        button = next(each for each in moves if not keep or "keep" in each.label)
        press = partial(builder.press, turn_card.build)
        return self.do(user, press, *button.args[:2], who, fields=fields, dice=dice)

    def is_up(self, name="Ann"):
        return self[name].id in [each.character for each in turns.up(self.table)]

    def taken(self, name="Foe"):
        return self[name].sheet.damage

    def hp(self, name="Ann"):
        return derived.hit_points_left(self[name].sheet)

    def left(self, pool, name="Ann"):
        return resources.left(self[name].sheet)[pool]

    def conditions(self, name="Foe"):
        return effects.conditions(self[name])


def said(entry):
    return "\n".join(read(entry))


@pytest.fixture
def game():
    game = Fifth()
    game.foe()
    return game
