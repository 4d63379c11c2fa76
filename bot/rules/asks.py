"""Waiting on people: a turn, a reaction, a prompt, or anything else that someone is asked for.

A game or a feature only lists what is pending, in an `AskKind`. The rest is done here: finding
the place, pinging, listing in /inbox, reminding and passing. A deadline counts only the time in
which its ask had arrived and the bot was running.
"""

from abc import ABC, abstractmethod
from collections.abc import Callable, Collection, Iterable, Sequence
from dataclasses import dataclass, field, replace
from typing import Any, Generic, TypeVar

from bot.rules import hours, scenes
from bot.rules.blocks import Line, moment
from bot.rules.cards import Button
from bot.rules.entry import Entry, Ping
from bot.rules.game import game_of
from bot.rules.registry import features
from bot.rules.table import HOME, HOUR, Act, AnyTable, Asked, Patience, Place

T = TypeVar("T")

RETRY_AFTER = 24 * HOUR
"""An ask that still hasn't arrived by then is put into a new message."""
GRACE = HOUR
"""A deadline leaves someone this long after their quiet hours."""


@dataclass(frozen=True, slots=True)
class Ask(Generic[T]):
    key: str
    """Unique at the table, and the same for as long as it waits: `prompt 12`."""
    subject: T
    """Whatever its kind needs in order to word it or to pass it."""
    wanted: Sequence[Ping]
    """Who has yet to answer, and what is asked of them."""
    buttons: Sequence[Button] = ()
    patience: Patience = field(default_factory=Patience)
    """If this changes, its clock starts again."""
    place: Place | None = None
    """Where to ask. By default, it is where the move was made."""
    stays_private: bool = False
    """If the move was made in a private place, it is asked there and not in `place`."""
    words: str = ""
    """A few of the asker's own, for /inbox. They stay in a private place."""

    @property
    def users(self) -> list[int]:
        return list(dict.fromkeys(user for ping in self.wanted for user in ping.users))

    def only_of(self, users: Collection[int]) -> "Ask[T]":
        wanted = [replace(p, users=tuple(u for u in p.users if u in users)) for p in self.wanted]
        return replace(self, wanted=[ping for ping in wanted if ping.users])


@dataclass(frozen=True, slots=True)
class StandingOrder:
    """A move that someone has left ready, which answers an ask without waiting for them."""

    user: int
    """It is made as their move, and can do only what they could."""
    answers: Ping
    """Those of the ask's `wanted` who needn't be asked."""
    move: Callable[[AnyTable, Act], Entry]
    failed: Callable[[AnyTable], None] = lambda _table: None
    """What to do if the move is refused."""


class AskKind(ABC, Generic[T]):
    """One sort of ask. Those of a kind that begin together in one place share a message."""

    shows_deadline = True
    """Whether the message that asks says when time is up."""
    is_an_event = False
    """Whether answers join the card that asked. Each puts the ask's key in its `Entry.events`."""
    waits_for_silence = False
    """Whether nobody is asked until its reminder, which anything done in the scene puts off."""
    passed_by_person = False
    """Whether `time_up` can go on without some of those wanted, and keep waiting for the rest."""
    pings_the_mover = True
    """Whether someone is pinged for an ask that their own move has just made."""
    passed_together = False
    """Whether `time_up` takes all that are due at once, or one at a time."""

    @abstractmethod
    def pending(self, table: AnyTable) -> list[Ask[T]]:
        """All that waits in the selected scene now, oldest first."""

    def opened(self, table: AnyTable, entry: Entry, asks: list[Ask[T]]) -> list[Ping]:
        """Give `entry`, the message that asks, its buttons. Returns whom it pings."""
        for ask in asks:
            for button in ask.buttons:
                entry.offer(button)
        return [ping for ask in asks for ping in ask.wanted]

    def status(self, table: AnyTable, ask: Ask[T], due: int) -> Line:
        """A line for the message that asks."""
        return ["⏳ Time is up ", moment(due), "."]

    def open_up(self, table: AnyTable, ask: Ask[T]) -> None:
        """Someone outside its private place is to answer it. Let them, without its words."""
        return

    def reminded_together(self, one: Ask[T], other: Ask[T]) -> bool:
        return False

    def reminder(self, table: AnyTable, asks: list[Ask[T]]) -> Entry:
        """Its headline is for the log. Only its pings and its buttons are posted."""
        entry = Entry(headline="A reminder")
        entry.pings = self.opened(table, entry, asks)
        return entry

    def time_up(self, table: AnyTable, act: Act, asks: list[Ask[T]]) -> Entry:
        """Go on without the answer. A kind whose asks have a `limit` must do this."""
        raise NotImplementedError


Pending = tuple[AskKind[Any], Ask[Any]]


def pending(table: AnyTable) -> dict[str, Pending]:
    """By key, in the selected scene."""
    kinds = [*(kind for feature in features() for kind in feature.asks), *game_of(table).asks]
    found = ((kind, ask) for kind in kinds for ask in kind.pending(table))
    return {ask.key: (kind, _patient_with_the_absent(table, ask)) for kind, ask in found}


def _patient_with_the_absent(table: AnyTable, ask: Ask[T]) -> Ask[T]:
    """Someone whom a file names hasn't been asked until they take their seat."""
    for ping in ask.wanted if table.invited else ():
        if ping.users and all(
            user in table.invited and user not in table.names for user in ping.users
        ):
            return replace(ask, patience=Patience())
    return ask


def standing_orders(table: AnyTable, ask: Ask[Any], *, late: bool = False) -> list[StandingOrder]:
    """Those that could answer it now. With `late`, those for when its time has run out."""
    return [order for each in features() for order in each.standing_orders(table, ask, late=late)]


def settle(table: AnyTable, act: Act, entry: Entry) -> None:
    """After any move: forget the asks that are over, and make those that are new."""
    waiting = pending(table)
    forget_all_but(table, waiting)
    for key, asked in table.asked.items():
        is_ordered = not asked.in_person and standing_orders(table, waiting[key][1])
        asked.order_at = (asked.order_at or act.now) if is_ordered else None
    unasked = [
        waiting[key]
        for key, asked in table.asked.items()
        if asked.unannounced and asked.order_at is None and waiting[key][1].users
    ]
    new = [each for key, each in waiting.items() if key not in table.asked]
    _announce_all(table, act, entry, [*unasked, *_open(table, act, entry, new)])
    _wind(table, act, waiting.values())


def find_new_orders(table: AnyTable, act: Act) -> None:
    """A new order holds in every scene, though `settle` looks only at the move's own."""
    for _scene in scenes.each(table):
        for key, (_kind, ask) in pending(table).items():
            asked = table.asked.get(key)
            if asked and not asked.in_person and standing_orders(table, ask):
                asked.order_at = asked.order_at or act.now


def start(table: AnyTable, act: Act, entry: Entry, kind: AskKind[T], ask: Ask[T]) -> None:
    """Make an ask now, or make it again. `settle` does this unasked for any new one."""
    new: list[Pending] = [(kind, _patient_with_the_absent(table, ask))]
    _announce_all(table, act, entry, _open(table, act, entry, new))


def forget_all_but(table: AnyTable, keys: Collection[str]) -> None:
    table.asked = {key: asked for key, asked in table.asked.items() if key in keys}


def wind(table: AnyTable, act: Act) -> None:
    """Start again the clocks whose patience has changed, in every scene."""
    for _scene in scenes.each(table):
        _wind(table, act, pending(table).values())


def adopt(table: AnyTable) -> None:
    """For a table from an earlier format, where everything that waits was announced already."""
    for _scene in scenes.each(table):
        waiting = pending(table)
        forget_all_but(table, waiting)
        for key, (kind, ask) in waiting.items():
            if kind.waits_for_silence:
                continue  # It begins with the table's next move.
            asked = table.asked.setdefault(key, Asked(place=ask.place or Place(channel=HOME)))
            asked.patience = ask.patience


def is_here(table: AnyTable, act: Act, key: str) -> bool:
    """Whether it can be answered from this place, which one that was asked in private can't."""
    asked = table.asked.get(key)
    if asked is None or not asked.place.private or asked.place.channel == act.channel:
        return True
    return act.user in asked.outside and not act.private


def is_elsewhere(table: AnyTable, key: str) -> bool:
    """Whether something that a game keeps for the whole table waits in another scene."""
    return any(key in play.asked for play in scenes.others(table))


def deadline(table: AnyTable, key: str) -> int | None:
    """When it will be passed, if its clock is running."""
    asked = table.asked.get(key)
    is_stopped = table.paused is not None or table.halted is not None
    if asked is None or asked.undelivered != "no" or is_stopped:
        return None
    return asked.due


def ping_in(place: Place, act: Act, ping: Ping) -> Ping:
    return replace(ping, channel=None if place.channel == act.channel else place.channel)


def in_a_message(
    table: AnyTable, kind: AskKind[T], asks: list[Ask[T]], pings: list[Ping], buttons: list[Button]
) -> list[Ping]:
    """The same pings, as one message that goes once these asks are over."""
    status: Line = ""
    for ask in asks:
        table.asked[ask.key].on_card = True
        if kind.shows_deadline and (due := deadline(table, ask.key)):
            status = (
                ["⏳ Time is up ", moment(due), "."] if asks[1:] else kind.status(table, ask, due)
            )
    keys = tuple(ask.key for ask in asks)
    return [replace(ping, asks=keys, buttons=tuple(buttons), status=status) for ping in pings]


def keep_hours(act: Act, kind: AskKind[T], ask: Ask[T], asked: Asked) -> None:
    """Move its reminder and its deadline out of the quiet hours of those who are wanted."""
    if asked.remind_at is not None:
        unreminded = [user for user in ask.users if user not in asked.reminded_users]
        waking = hours.when_anyone_wakes(act.hours, unreminded, asked.remind_at)
        if asked.due is not None and waking > asked.remind_at:
            asked.due = max(asked.due, waking + after_reminder(asked.patience))
        asked.remind_at = waking
    if asked.due is not None:
        first = hours.when_anyone_wakes if kind.passed_by_person else hours.when_all_wake
        asked.due = first(act.hours, ask.users, asked.due, GRACE)


def after_reminder(patience: Patience) -> int:
    return max(1, patience.limit - patience.remind) * HOUR


def _open(table: AnyTable, act: Act, entry: Entry, new: list[Pending]) -> list[Pending]:
    """Start their clocks. Returns as much of them as standing orders don't answer."""
    left: list[Pending] = []
    for kind, ask in new:
        place = ask.place or act.place
        if ask.stays_private and act.private:
            place = act.place
        asked = Asked(place=place, for_silence=kind.waits_for_silence)
        table.asked[ask.key] = asked
        _start_clock(act, kind, ask, asked)
        if kind.is_an_event:
            entry.events.append(ask.key)
        if orders := standing_orders(table, ask):
            ask = _left_to_ask(ask, orders)
            asked.order_at = act.now
            asked.unannounced = not ask.users
        if not (asked.unannounced or asked.for_silence):
            left.append((kind, ask))
    return left


def _announce_all(table: AnyTable, act: Act, entry: Entry, unasked: list[Pending]) -> None:
    groups: dict[tuple[AskKind[Any], int], list[Ask[Any]]] = {}
    for kind, ask in unasked:
        asked = table.asked[ask.key]
        asked.unannounced = False
        groups.setdefault((kind, asked.place.channel), []).append(ask)
    for (kind, _channel), asks in groups.items():
        _announce(table, act, entry, kind, asks)


def _left_to_ask(ask: Ask[T], orders: list[StandingOrder]) -> Ask[T]:
    answered = [(user, each.answers.text) for each in orders for user in each.answers.users]
    wanted = [
        replace(ping, users=tuple(user for user in ping.users if (user, ping.text) not in answered))
        for ping in ask.wanted
    ]
    return replace(ask, wanted=wanted)


def _announce(
    table: AnyTable, act: Act, entry: Entry, kind: AskKind[T], asks: list[Ask[T]]
) -> None:
    message = Entry(headline="", audience=entry.audience)
    pings = kind.opened(table, message, asks)
    if not kind.pings_the_mover and not entry.by_order:
        pings = [replace(p, users=tuple(u for u in p.users if u != act.user)) for p in pings]
    pings = [ping for ping in pings if ping.users]
    if not pings:
        entry.buttons[:0] = [each for each in message.buttons if each not in entry.buttons]
        return
    place = table.asked[asks[0].key].place
    for ping in in_a_message(table, kind, asks, pings, message.buttons):
        entry.pings.append(ping_in(place, act, ping))
    entry.asked += [ask.key for ask in asks]


def _wind(table: AnyTable, act: Act, waiting: Iterable[Pending]) -> None:
    for kind, ask in waiting:
        asked = table.asked.get(ask.key)
        if asked and asked.patience != ask.patience:
            _start_clock(act, kind, ask, asked)


def _start_clock(act: Act, kind: AskKind[T], ask: Ask[T], asked: Asked) -> None:
    patience = ask.patience
    asked.patience = patience
    asked.since = act.now
    asked.remind_at = None
    asked.due = None
    if patience.remind and not asked.reminded and not 0 < patience.limit <= patience.remind:
        asked.remind_at = act.now + patience.remind * HOUR
    if patience.limit:
        left = after_reminder(patience) if asked.reminded else patience.limit * HOUR
        asked.due = act.now + left
    if act.hours:
        keep_hours(act, kind, ask, asked)
