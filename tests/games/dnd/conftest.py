import pytest

from bot.games.dnd import creation, derived, effects, resources, typed
from bot.rules import encounters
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
