"""How the core reaches standing orders."""

from typing import Any

from bot.features.orders import cards, plans, playing
from bot.features.orders.state import Book, unplayed
from bot.rules import access
from bot.rules.asks import Ask, StandingOrder
from bot.rules.cards import ORDERS
from bot.rules.entry import Entry
from bot.rules.feature import Feature, Panel
from bot.rules.handles import Reaction
from bot.rules.table import MAIN, Act, AnyCharacter, AnyTable, Seat, Viewer
from bot.rules.text import joined
from bot.rules.turns import FLOOR

_UNPLAYED = "⚠ The turn that you prepared wasn't played."


class OrdersFeature(Feature):
    key = "orders"
    cog = "orders"
    state = Book
    state_is_on_boards = False
    state_is_undone = False

    def standing_orders(self, table: AnyTable, ask: Ask[Any], *, late: bool) -> list[StandingOrder]:
        if not Book.of(table).orders:
            return []
        if isinstance(ask.subject, Reaction) and not late:
            return playing.for_a_reaction(table, ask.subject)
        if isinstance(ask.subject, Seat) and ask.key != FLOOR:
            return playing.for_a_turn(table, ask, "silent" if late else "next")
        return []

    def after_move(self, table: AnyTable, act: Act, entry: Entry) -> None:
        playing.drop_the_outdated(table)
        playing.drop_the_sent(table, act, entry)

    def board(self, table: AnyTable, act: Viewer) -> Panel:
        plays = access.is_gm(table, act) or access.active(table, act.user)
        return Panel(tools=[ORDERS] if plays and table.encounter else [])

    def gm_screen(self, table: AnyTable, act: Viewer) -> Panel:
        return Panel(buttons=[ORDERS] if table.encounter else [])

    def turn_card(self, table: AnyTable, act: Viewer, character: AnyCharacter) -> Panel:
        plan = playing.unplayed_this_turn(table, act, character)
        if plan is None:
            return Panel()
        line = joined(_UNPLAYED, plans.obstacle(table, act, character, plan), by=" ")
        if not plan.post:
            return Panel([line])
        return Panel([f"{line} Post & roll… has its words."], [cards.post_button(character)])

    def unsent_post(self, table: AnyTable, act: Act, character: AnyCharacter) -> str:
        plan = playing.unplayed_this_turn(table, act, character)
        return plan.post if plan and act.may_repeat(plan.origin) else ""

    def inbox(self, table: AnyTable, act: Viewer) -> list[str]:
        if table.selected != MAIN or not Book.of(table).orders:
            return []
        own = [each for each in access.visible(table, act) if access.plays(table, act, each)]
        if any((plan := unplayed(table, act, each)) and plan.post for each in own):
            return ["A post that you prepared wasn't sent. /orders has it."]
        return []

    def member_left(self, table: AnyTable, user: int) -> None:
        for orders in Book.of(table).orders:
            if orders.origin.author == user:
                orders.stand_down()

    def imported(self, table: AnyTable) -> list[str]:
        """A file could otherwise have the bot act, post and spend in anyone's name."""
        were_any = [orders.stand_down() for orders in Book.of(table).orders]
        return (
            ["Standing orders don't come with it, though prepared posts do."]
            if any(were_any)
            else []
        )
