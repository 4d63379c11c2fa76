"""Each user's orders for each of their characters."""

from typing import Literal

from pydantic import Field

from bot.rules import access
from bot.rules.errors import RuleError
from bot.rules.feature import TableState
from bot.rules.model import NAME_LIMIT, Anonymous
from bot.rules.posts import POST_LIMIT
from bot.rules.references import Amount, CharacterId, Number, Origin, Words, Written
from bot.rules.table import NARRATOR, Act, AnyCharacter, AnyTable

EVERY = NARRATOR
"""In place of a character's id: all those of the GM's that have no orders of their own."""
ORDERS_LIMIT = 1000
SET_ASIDE_LIMIT = 20

React = Literal["ask", "plain", "risky"]
"""With risky, they are asked only if it could take them out."""
Slot = Literal["next", "silent"]


class Plan(Written):
    """A turn as it was put together on one of the game's cards."""

    encounter: Number
    round: Amount
    action: Anonymous = ""
    """One of `Game.turn_builders`. With none, they do nothing but post."""
    args: list[Anonymous] = Field(default_factory=list, max_length=4)
    picks: dict[Anonymous, list[Anonymous]] = Field(default_factory=dict, max_length=5)
    answers: dict[Anonymous, str] = Field(default_factory=dict, max_length=4)
    group_way: Anonymous = ""
    stamp: Anonymous = ""
    """Stands for the cost that they were shown, and for whom a group would spread among."""
    post: str = Field(default="", max_length=POST_LIMIT)
    lapsed: bool = False
    """It wasn't played and won't be. It is kept to say so, and for its post."""


class Orders(Written):
    character: CharacterId
    for_copies: bool = False
    """They are for the group that was copied from that character."""
    react: React | None = None
    way: str = Field(default="", max_length=2 * NAME_LIMIT)
    next: Plan | None = None
    silent: Plan | None = None
    set_aside: list[Words] = Field(default_factory=list, max_length=SET_ASIDE_LIMIT)
    """Unplayed posts that a turn prepared in another place replaced, maybe without seeing them."""

    @property
    def key(self) -> tuple[int, bool]:
        return self.character, self.for_copies

    def plan(self, slot: Slot) -> Plan | None:
        return self.next if slot == "next" else self.silent

    def keep(self, slot: Slot, plan: Plan | None) -> None:
        if slot == "next":
            old = self.next
            if plan and old and old.post and not old.origin.shares_place(plan.origin):
                unsent = Words(origin=old.origin, text=old.post)
                self.set_aside = [*self.set_aside, unsent][-SET_ASIDE_LIMIT:]
            self.next = plan
        else:
            self.silent = plan

    def stand_down(self) -> bool:
        """Nothing more is played, but a post is kept. Returns whether anything would have been."""
        was_in_force = bool(self.react or self.silent or (self.next and not self.next.lapsed))
        self.react = None
        self.silent = None
        if self.next:
            self.next.lapsed = True
        return was_in_force


class Book(TableState):
    orders: list[Orders] = Field(default_factory=list, max_length=ORDERS_LIMIT)


def key_of(character: AnyCharacter | None) -> tuple[int, bool]:
    """A group shares its orders."""
    if character is None:
        return EVERY, False
    return character.group or character.id, character.group is not None


def of_user(table: AnyTable, user: int, character: AnyCharacter | None) -> Orders | None:
    for orders in Book.of(table).orders:
        if orders.origin.author == user and orders.key == key_of(character):
            return orders
    return None


def in_force(table: AnyTable, character: AnyCharacter) -> list[Orders]:
    """Of those who play them now. A GM's for every character come last."""
    users = access.players_of(table, character)
    found = [of_user(table, user, character) for user in users]
    if character.owner is None:
        found += [of_user(table, user, None) for user in users]
    return [each for each in found if each]


def to_change(table: AnyTable, act: Act, character: AnyCharacter | None) -> Orders:
    if orders := of_user(table, act.user, character):
        return orders
    book = Book.of(table)
    in_play = {key_of(None), *(key_of(each) for each in table.characters if not each.retired)}
    book.orders = [
        each for each in book.orders if each.key in in_play or each.next or each.set_aside
    ]
    if len(book.orders) >= ORDERS_LIMIT:
        raise RuleError(f"A table keeps up to {ORDERS_LIMIT:,} sets of orders. Retire someone.")
    who, for_copies = key_of(character)
    origin = Origin(author=act.user, secret=True, own=True)
    orders = Orders(origin=origin, character=who, for_copies=for_copies)
    book.orders.append(orders)
    return orders


def unplayed(table: AnyTable, act: Act, character: AnyCharacter) -> Plan | None:
    orders = of_user(table, act.user, character)
    return orders.next if orders and orders.next and orders.next.lapsed else None
