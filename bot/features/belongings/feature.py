"""How the core reaches items and coin."""

from collections.abc import Iterator, Sequence
from typing import Any

from bot.features.belongings import cards, coin, holders, items, money, stacks
from bot.features.belongings.state import (
    NAME_LENGTH,
    NOTE_LENGTH,
    Belongings,
    Stack,
)
from bot.rules import seen
from bot.rules.cards import Card
from bot.rules.entry import Entry
from bot.rules.feature import Feature, Panel
from bot.rules.handles import Brought, Task
from bot.rules.references import Words
from bot.rules.table import Act, AnyCharacter, AnyTable, Viewer


class BelongingsFeature(Feature):
    key = "belongings"
    cog = "belongings"
    state = Belongings
    state_is_on_boards = False

    def board(self, table: AnyTable, act: Viewer) -> Panel:
        return Panel(tools=[cards.OPEN])

    def gm_screen(self, table: AnyTable, act: Viewer) -> Panel:
        return Panel(tools=[items.list_button(None)])

    def sheet(self, table: AnyTable, act: Viewer, character: AnyCharacter) -> Panel:
        lines = cards.on_a_sheet(table, act, character)
        return Panel(lines, [items.list_button(character)] if lines else [])

    def tasks(self, table: AnyTable, act: Act, character: AnyCharacter) -> list[Task]:
        def open_card() -> Card:
            return seen.draw(
                table, act, lambda copy, viewer: cards.list_card(copy, viewer, character.id)
            )

        return [] if character.temporary else [Task("Items and coin", open_card)]

    def carried(self, table: AnyTable, character: AnyCharacter, item: str) -> int:
        return sum(each.count for each in stacks.called(table, character, item))

    def use_up(self, table: AnyTable, character: AnyCharacter, item: str) -> None:
        for stack in stacks.called(table, character, item)[:1]:
            stacks.take(table, character, stack, 1)

    def take_in(self, table: AnyTable, act: Act, character: AnyCharacter, brought: Brought) -> None:
        items.take_in(table, act, character, brought.items)
        if brought.coin:
            coin.take_in(table, act, character, brought.coin)

    def after_move(self, table: AnyTable, act: Act, entry: Entry) -> None:
        stacks.settle_stale_notes(table, entry)

    def vocabulary(self, table: AnyTable) -> Sequence[str]:
        return money.STANDARD_NAMES

    def conceal(self, table: AnyTable, act: Act) -> None:
        state = Belongings.of(table)
        the_gms = {each.id for each in table.characters if holders.is_the_gms(each)}
        state.stacks = [each for each in state.stacks if each.holder not in the_gms]
        state.purses = {key: each for key, each in state.purses.items() if key not in the_gms}

    def before_forgetting(self, table: AnyTable, act: Act, user: int) -> None:
        """What their characters held goes to the stash. An item that they named loses its name."""
        for holder in (None, *table.characters):
            is_theirs = holder is not None and holder.owner == user
            for stack in stacks.held(table, holder):
                is_their_word = stack.name.origin.author == user
                if is_theirs or is_their_word:
                    stacks.take(table, holder, stack, stack.count)
                    stack.name = Words() if is_their_word else stack.name
                    heir = None if is_theirs else holder
                    stacks.stored_for(table, act, heir, stack).count += stack.count
            if is_theirs:
                coin.bequeath(table, holder)

    def set_up(self, table: AnyTable) -> dict[str, Any]:
        return {"coins": coin.rates(table)} if Belongings.of(table).denominations else {}

    def take_set_up(self, table: AnyTable, act: Act, saved: dict[str, Any], entry: Entry) -> None:
        coin.adopt(table, entry, money.denominations(str(saved.get("coins", ""))))

    def faults(self, table: AnyTable) -> Iterator[str]:
        state = Belongings.of(table)
        worths = coin.worths(table)
        if min(worths.values()) != 1 or any(
            set(each) - worths.keys() for each in state.purses.values()
        ):
            yield "its coin doesn't match its denominations"
        if len({each.id for each in state.stacks}) < len(state.stacks):
            yield "it lists an item twice"
        if not all(map(_is_modest, state.stacks)):
            yield "an item's name or notes are too long"


def _is_modest(stack: Stack) -> bool:
    is_short = all(len(each.text) <= NOTE_LENGTH for each in stack.notes)
    return is_short and len(stack.name.text) <= NAME_LENGTH
