import pytest

from bot.games.icons import actions, creation, levels, timeline
from bot.games.icons.declaring import Aim
from bot.games.icons.rolling import Effort
from tests.playtest import ANN, GM, Playtest


def faces(rolls):
    """The plus die and minus die for each roll from -5 to 5."""
    return [face for roll in rolls for face in (1 + max(roll, 0), 1 + max(-roll, 0))]


class Icons(Playtest):
    def __init__(self, dice=None):
        super().__init__("icons", dice)

    def hero(self, powers=None, name="Ann", user=ANN, specialties=None, **abilities):
        return self.do(user, creation.create, name, abilities, powers, specialties)

    def villain(self, powers=None, name="Foe", **abilities):
        return self.do(GM, creation.create, name, abilities, powers, npc=True)

    def use(self, power, *rolls, target=None, option=None, difficulty=None, who="Ann", **effort):
        aim = Aim(target, option, difficulty)
        user = self[who].owner or GM
        return self.do(user, actions.use, power, aim, Effort(**effort), who, dice=faces(rolls))

    def attack(self, using, *rolls, target="Foe", who="Ann", damage=None, element=None):
        aim, user = Aim(target, damage=damage, element=element), self[who].owner or GM
        return self.do(user, actions.attack, aim, using, Effort(), who, dice=faces(rolls))

    def pages(self, count, *rolls):
        return self.do(GM, timeline.pass_pages, count, dice=faces(rolls))

    def level(self, name, who="Ann"):
        sheet = self[who].sheet
        if name[0].islower():
            return (
                levels.armour(sheet).value
                if name == "armour"
                else levels.defence(sheet, name).value
            )
        held = levels.powers(sheet).get(name)
        return held.power.level if held else 0

    def damage(self, who="Foe"):
        return self[who].sheet.damage

    def states(self, who="Foe"):
        return [each.name for each in self[who].sheet.effects]


@pytest.fixture
def game():
    return Icons()
