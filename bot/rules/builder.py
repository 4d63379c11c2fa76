"""The private card on which a roll is put together from menus.

A game writes one function that makes a `Builder`: it declares each menu and gets back what is
picked there, says what the roll would be, and offers the moves. That function runs for every
drawing, and again when a button is tapped. The card's menus hold all its state.
"""

from collections.abc import Callable, Iterable, Iterator, Sequence
from contextlib import contextmanager
from dataclasses import dataclass, replace
from fractions import Fraction
from functools import partial
from typing import Generic, TypeVar

from bot.rules import access, groups, posts, secrecy, seen, turns
from bot.rules.blocks import Block, Part, Sum
from bot.rules.cards import (
    BOARD,
    MENU_OPTIONS,
    Arg,
    Button,
    Card,
    Form,
    Menu,
    Option,
    Question,
    tag,
)
from bot.rules.entry import Entry
from bot.rules.errors import NoChange, RuleError
from bot.rules.game import game_of
from bot.rules.handles import Distance
from bot.rules.registry import features
from bot.rules.table import Act, AnyCharacter, AnyTable, Character, SheetT, Table, Viewer
from bot.rules.text import joined, percent

T = TypeVar("T")
T_co = TypeVar("T_co", covariant=True)

PRESS = ".go"
"""Added to a builder's action, it names the action of its buttons."""
_MORE = "more-"
ALL = "all"
SPREAD = "spread"


@dataclass(frozen=True, slots=True)
class Choice(Generic[T_co]):
    value: T_co
    label: str
    hint: str = ""
    key: str = ""
    """What stands for it in the menu, if its label can change from one drawing to the next."""
    is_foe: bool = False
    """A group that spreads out shares these among its members."""

    @property
    def id(self) -> str:
        return self.key or tag(self.label)


@dataclass(frozen=True, slots=True)
class TurnMove:
    """A card's main action, as a post or a prepared turn makes it."""

    move: Callable[[bool], Entry]
    """It is told whether to end the turn."""
    questions: Sequence[Question]


class Builder:
    def __init__(self, act: Act, title: str, action: str, *args: Arg) -> None:
        """`action` is what `Desk.builder` registered the game's function as, and `args` are its."""
        self.title = title
        self.lines: list[Block] = []
        self.menus: list[Menu] = []
        self.buttons: list[Button] = []
        """Those that follow the offered moves."""
        self.footer = ""
        self.terms = ""
        """What must be unchanged for a move to be made, if that isn't simply all of `lines`."""
        self.cost: list[str] = []
        """What the main action takes. A prepared turn is played only while this is unchanged."""
        self.aimed_at: list[AnyCharacter] = []
        """Those who are picked in its menus."""
        self.turn_move: TurnMove | None = None
        self.refusal = ""
        """Why the picks can't be rolled, if they can't."""
        self._act = act
        self.action = action
        self.args = args
        self._moves: dict[str, tuple[str, bool, Callable[[], Entry | Form]]] = {}
        self._unread = {key for key, picked in act.fields.items() if picked}
        self._mob: tuple[AnyTable, list[AnyCharacter], str] | None = None
        self._over: Callable[[], bool] = lambda: True
        self._foes: dict[str, list[str]] = {}
        self._post_alone: Callable[[], Entry] | None = None
        self.as_shown: Callable[[], Builder] | None = None
        """This same card made from the user's copy of the table, if this one isn't."""

    def one(
        self, key: str, prompt: str, choices: Iterable[Choice[T]], default: T | None = None
    ) -> T | None:
        picked = self._menu(key, prompt, choices, [] if default is None else [default], many=False)
        return picked[0] if picked else None

    def required(self, key: str, prompt: str, choices: list[Choice[T]]) -> T:
        """As `one`, starting on the first choice."""
        return self._menu(key, prompt, choices, [choices[0].value], many=False)[0]

    def many(
        self, key: str, prompt: str, choices: Iterable[Choice[T]], default: Iterable[T] = ()
    ) -> list[T]:
        untouched = [] if key in self._act.fields else list(default)
        return self._menu(key, prompt, choices, untouched, many=True)

    def odds(self, what: str, chance: Fraction, parts: Iterable[Part] = ()) -> None:
        self.lines.append(Sum(summary=f"{what} · {percent(chance)} chance", parts=list(parts)))

    def offer(
        self, name: str, label: str, move: Callable[[], Entry | Form], *, main: bool = True
    ) -> None:
        """A button that makes a move. `name` is one word, and goes in its id."""
        self._moves[name] = label, main, move

    def offer_action(
        self,
        table: AnyTable,
        actor: AnyCharacter,
        name: str,
        label: str,
        move: Callable[[], Entry],
        *,
        main: bool = True,
        over: Callable[[], bool] = lambda: True,
    ) -> None:
        """As `offer`, but on the actor's turn it ends that too, and a second button keeps it.

        The main one is also what goes with a post, and what a whole group does. `over` is
        asked after the move, for a game in which a turn can hold several actions.
        """

        def and_end_turn() -> Entry:
            entry = move()
            if over():
                turns.end_with(table, actor, entry)
            return entry

        if turns.done_buttons(table, actor):
            self.offer(f"{name}_end", label, and_end_turn, main=main)
            self.offer(name, f"{label}, keep turn", move, main=False)
        else:
            self.offer(name, label, move, main=main)
        if main:
            mob = turns.yet_to_act(table, actor) or turns.fellows(table, actor)
            self._mob = (table, mob, name) if mob[1:] else None
            self._over = over
            self.offer_post(table, actor, lambda end: and_end_turn() if end else move())

    def offer_post(
        self,
        table: AnyTable,
        actor: AnyCharacter,
        move: Callable[[bool], Entry],
        *extra: Question,
        name: str = "post",
        label: str = "Post & roll…",
        may_end_turn: bool = True,
    ) -> None:
        """A form for a post that goes with the move. `move` is told whether to end the turn.

        Read the answers to `extra` with `typed`.
        """
        self.turn_move = TurnMove(move, extra)
        if secrecy.any_hidden(actor):
            return
        act = self._act
        text = self.typed("post")
        end = self.typed("end")
        unsent = "".join(each.unsent_post(table, act, actor) for each in features())
        questions = [replace(posts.question("post", required=not extra), value=unsent), *extra]
        if may_end_turn and turns.done_buttons(table, actor):
            questions.append(posts.END_TURN)

        def post_and_move() -> Entry | Form:
            if text is None and not any(each.key in act.fields for each in extra):
                return Form(self.title, questions, self.action + PRESS, self._press_args(name))
            post = posts.draft(table, act, actor, text) if text and text.strip() else None
            entry = move(end is None or bool(end))
            if post and entry.audience != "table":
                raise RuleError("That move is secret, and a post isn't. Make them one at a time.")
            if post:
                posts.attach(table, act, entry, post).name = str(actor)
            return entry

        self.offer(name, label, post_and_move, main=False)
        if text and text.strip():
            self._post_alone = lambda: posts.alone(
                table, act, actor, posts.draft(table, act, actor, text)
            )

    def offer_post_with_main(self, table: AnyTable, actor: AnyCharacter) -> None:
        """As `offer_post`, for a card whose main move is no part of a turn."""
        main = next((move for _label, is_main, move in self._moves.values() if is_main), None)
        if main is None:
            return

        def made(_ends_turn: bool) -> Entry:
            result = main()
            if not isinstance(result, Entry):
                raise RuleError("That roll asks a question first. Roll it, and then post.")
            return result

        self.offer_post(table, actor, made, may_end_turn=False)

    def typed(self, key: str) -> str | None:
        """The answer to `form`, or None until it has been asked."""
        self._unread.discard(key)
        return self._act.answer(key) if key in self._act.fields else None

    def form(self, name: str, *questions: Question) -> Form:
        """For a move to return when it needs words first. Submitting runs that move again."""
        return Form(self.title, questions, self.action + PRESS, self._press_args(name))

    @contextmanager
    def refusals(self) -> Iterator[None]:
        """Shows why the picks can't be rolled, on a card that still has its menus."""
        try:
            yield
        except RuleError as refusal:
            self.refusal = str(refusal)
            self.lines.insert(0, f"⚠ {refusal}")
            self.buttons[:0] = refusal.buttons

    def picks(self) -> dict[str, list[str]]:
        """What is chosen in each menu, defaults included."""
        return {menu.key: [o.value for o in menu.options if o.chosen] for menu in self.menus}

    def group_ways(self) -> dict[str, str]:
        """The ways in which the actor's whole group can do this, each with its label."""
        if self._mob is None:
            return {}
        ways = {ALL: f"All {len(self._mob[1])} act"}
        if any(foes[1:] for foes in self._foes.values()):
            ways[SPREAD] = "All, spread out"
        return ways

    def foes(self) -> list[str]:
        """Among whom a group would spread out."""
        return [each for foes in self._foes.values() for each in foes]

    def adopt(self, action: str, *args: Arg, then: Callable[[Entry], Entry]) -> None:
        """For a feature that shows a game's card as its own. `then` is given each move's entry."""

        def followed(move: Callable[[], Entry | Form]) -> Entry | Form:
            result = move()
            return then(result) if isinstance(result, Entry) else result

        ours = [menu for menu in self.menus if menu.action == self.action]
        self.menus = [replace(menu, action=action, args=args) for menu in ours]
        self.action = action
        self.args = args
        self.buttons = []
        self._moves = {
            name: (label, main, partial(followed, move))
            for name, (label, main, move) in self._moves.items()
        }

    def card(self) -> Card:
        moves = [
            Button(label, self.action + PRESS, self._press_args(name), "main" if main else "plain")
            for name, (label, main, _move) in self._moves.items()
        ]
        moves[:0] = [
            Button(label, self.action + PRESS, self._press_args(name), "main")
            for name, label in self.group_ways().items()
        ]
        buttons = [*sorted(moves, key=lambda button: button.style != "main"), *self.buttons]
        return Card(self.title, list(self.lines), buttons, self.menus, footer=self.footer)

    def press(self, name: str, stamp: str) -> Entry | Card | Form:
        """Make an offered move, unless it is no longer the one that the card showed."""
        if name in self._moves and not self._unread and self._is_stamped(stamp):
            return self._moves[name][-1]()
        again = self._shown().card()
        again.lines.insert(0, "⚠ Things have changed, so nothing was rolled. Look again.")
        if not self._act.answer("post").strip():
            return again
        # What they wrote meanwhile must not be lost.
        if self._post_alone is None:
            raise RuleError("Things have changed, so nothing was rolled or posted.", BOARD)
        entry = self._post_alone()
        entry.aside = again
        return entry

    def press_for_all(
        self, name: str, stamp: str, build: Callable[[Act, int], "Builder"]
    ) -> Entry | Card | Form:
        """A group's turn. `build` makes this same card for another of them."""
        if name not in (ALL, SPREAD) or self._mob is None or self._unread:
            return self.press(name, stamp)
        if not self._is_stamped(stamp):
            return self.press(name, stamp)
        return self.act_together(name, build)

    def act_together(self, name: str, build: Callable[[Act, int], "Builder"]) -> Entry:
        """In one of `group_ways`."""
        assert self._mob is not None
        (table, mob, action) = self._mob
        act = self._act
        noted = turns.begin_action(table, act, mob[0])

        def act_as(part: Act, member: AnyCharacter) -> Entry:
            turn = mob.index(member)
            aims = {key: [ids[turn % len(ids)]] for key, ids in self._foes.items() if ids}
            card = build(
                replace(part, fields={**act.fields, **(aims if name == SPREAD else {})}), member.id
            )
            # Their target may have fallen to an earlier one, and then they don't pick another.
            if action not in card._moves or card._unread:
                raise NoChange(f"{member.name} can't do that now.")
            try:
                entry = card._moves[action][-1]()
            except RuleError as refusal:
                raise NoChange(str(refusal), *refusal.buttons) from None
            assert isinstance(entry, Entry)
            return entry

        entry = groups.for_each(act, mob, act_as, "{} together")
        entry.notes += [each for each in noted if each not in entry.notes]
        if self._over():
            turns.end_with(table, mob[0], entry, whole_group=True)
        return entry

    def _is_stamped(self, stamp: str) -> bool:
        shown = stamp.partition("-")[0]
        return shown == self._stamp() or shown == self._shown()._stamp()

    def _shown(self) -> "Builder":
        return self.as_shown() if self.as_shown else self

    def _stamp(self) -> str:
        return tag(self.terms or str(self.lines))

    def _press_args(self, name: str) -> tuple[Arg, ...]:
        # A button works once, so the journal number tells one drawing of it from the next.
        return name, f"{self._stamp()}-{self._act.number}", *self.args

    def _menu(
        self, key: str, prompt: str, choices: Iterable[Choice[T]], default: list[T], *, many: bool
    ) -> list[T]:
        by_id = {choice.id: choice for choice in choices}
        sent = self._act.fields.get(key, [])
        pages = [int(each.removeprefix(_MORE)) for each in sent if each.startswith(_MORE)]
        if all(each in by_id for each in sent):
            self._unread.discard(key)
        picked = [c for c in by_id.values() if c.id in sent]
        if default and not picked:
            picked = [c for c in by_id.values() if c.value in default]
        if not many:
            picked = picked[:1]
        if characters := [each.value for each in picked if isinstance(each.value, Character)]:
            self.aimed_at += characters
            self._foes[key] = [c.id for c in by_id.values() if c.is_foe]
        ids = {choice.id for choice in picked}
        options = [Option(c.id, c.label, c.hint, c.id in ids) for c in by_id.values()]
        shown = _page(options, max(pages, default=0))
        self.menus.append(Menu(key, prompt, shown, self.action, self.args, many))
        return [choice.value for choice in picked]


def press(
    build: Callable[..., Builder], table: AnyTable, act: Act, name: str, stamp: str, *args: Arg
) -> Entry | Card | Form:
    """The move behind a builder's buttons. `build` is the game's function."""
    builder = build(table, act, *args)
    builder.as_shown = lambda: build(*seen.seen_by(table, act), *args)
    # A builder's first argument is the character who acts.
    return builder.press_for_all(name, stamp, lambda part, who: build(table, part, who, *args[1:]))


def _page(options: list[Option], start: int) -> list[Option]:
    """A menu is short, so a long list shows what is chosen, some of the rest, and More…"""
    if len(options) <= MENU_OPTIONS:
        return options
    chosen = [option for option in options if option.chosen][: MENU_OPTIONS - 1]
    room = MENU_OPTIONS - 1 - len(chosen)
    rest = [place for place in range(start, len(options)) if not options[place].chosen]
    following = rest[room] if rest[room:] else 0
    return [*chosen, *(options[p] for p in rest[:room]), Option(f"{_MORE}{following}", "More…")]


def targets(
    table: Table[SheetT],
    act: Act,
    actor: AnyCharacter,
    allowed: Callable[[Character[SheetT]], bool] | None = None,
    verb: str = "",
) -> list[Choice[Character[SheetT]]]:
    """Whom to aim at, likeliest first. By default, any other who is neither hidden nor out.

    Someone who is hidden aims at nobody, since the answer would give them away.
    """
    if secrecy.any_hidden(actor):
        return []
    game = game_of(table)

    copied = {each.group for _seat, each in turns.standing(table)}

    def usual(each: Character[SheetT]) -> bool:
        return each is not actor and not (secrecy.any_hidden(each) or game.is_out(table, each))

    def is_offered(each: AnyCharacter) -> bool:
        # On the whole table nobody is left out, so that the move itself can say why not.
        if not isinstance(act, Viewer):
            return True
        is_only_a_model = each.id in copied and turns.seat_of(table, each) is None
        return each.scene == actor.scene and not is_only_a_model

    def likelihood(each: AnyCharacter) -> tuple[int, ...]:
        apart = each.scene != actor.scene, turns.seat_of(table, each) is None
        far = distance(table, actor, each)
        return *apart, each is actor, allied(table, actor, each), not far, far.steps if far else 0

    named = access.by_name(sorted(access.visible(table, act), key=likelihood))
    return [
        _as_target(table, actor, each, f"{verb} {name}".strip())
        for name, each in named.items()
        if (allowed or usual)(each) and is_offered(each)
    ]


def distance(
    table: AnyTable, actor: AnyCharacter, other: AnyCharacter, *, planned: bool = True
) -> Distance | None:
    """On the scene's map. With `planned`, from where the actor's turn will have taken them."""
    known = (each.distance(table, actor, other, planned=planned) for each in features())
    return next(filter(None, known), None)


def allied(table: AnyTable, one: AnyCharacter, other: AnyCharacter) -> bool:
    ours = turns.seat_of(table, one)
    theirs = turns.seat_of(table, other)
    if ours and theirs:
        return ours.side == theirs.side
    return (one.owner is None) == (other.owner is None)


def _as_target(
    table: AnyTable, actor: AnyCharacter, other: Character[SheetT], label: str
) -> Choice[Character[SheetT]]:
    choice = Choice(other, label, key=str(other.id))
    if other is actor:
        return replace(choice, hint="Yourself")
    far = distance(table, actor, other)
    choice = replace(choice, hint=far.words if far else "")
    if allied(table, actor, other):
        return replace(choice, hint=joined("Ally", choice.hint))
    if actor.group and turns.seat_of(table, other) and not game_of(table).is_out(table, other):
        return replace(choice, hint=joined("Opponent", choice.hint), is_foe=True)
    return choice
