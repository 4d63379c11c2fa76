import pytest

from bot.core.table import settings
from bot.games.subsume import checks, storyteller
from bot.games.subsume.sheet import Trait
from bot.rules import tokens
from tests.playtest import GM, Playtest


class Subsume(Playtest):
    def __init__(self, dice=None):
        super().__init__("subsume", dice)

    def player(self, user, name, powers, *relationships, held=0):
        """A character with just the powers that an example gives, as `Body 1/2`."""
        self.do(GM, storyteller.npc, name, powers)
        self[name].owner, self.table.names[user] = user, name
        self[name].sheet.advantages = [
            Trait(name=n, category="relationship") for n in relationships
        ]
        if held:
            self.do(GM, tokens.give, name, held)

    def set(self, name, value):
        self.do(GM, settings.change_setting, name, value)

    def check(self, user, die, typed=None, **options):
        return self.do(user, checks.check, typed, dice=[die], **options)

    def powers(self, name):
        return ", ".join(f"{p.name} {p.bonus}/{p.give_out}" for p in self[name].sheet.powers)

    def held(self, name):
        return self[name].sheet.tokens.count

    @property
    def total(self):
        return self.table.rolled[-1].total

    @property
    def bank(self):
        return self.table.bank.count

    @property
    def pool(self):
        return self.table.pool.count


@pytest.fixture
def game():
    return Subsume()
