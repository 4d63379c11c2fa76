"""The ready characters are ones that the rules could have made."""

from collections import Counter

from bot.games.subsume import creation, storyteller
from bot.rules import stock

SHELF = stock.of_game("subsume")


def test_each_has_a_legal_fall_and_three_advantages_of_each_kind():
    for ready in SHELF.characters:
        sheet = creation.ready_sheet(ready.sheet)
        assert [(p.bonus, p.give_out) for p in sheet.powers] == [(1, n) for n in (0, 1, 1, 2, 2)]
        assert list(Counter(each.category for each in sheet.advantages).values()) == [3, 3, 3]


def test_no_two_share_a_power():
    sheets = [creation.ready_sheet(each.sheet) for each in SHELF.characters]
    sheets += [storyteller.npc_sheet(**each.sheet) for each in SHELF.opponents]
    names = [name for sheet in sheets for name in sheet.slots]
    assert len(names) == len(set(names))
