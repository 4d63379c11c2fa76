"""What a game tells the shared commands, by subject. `Game` brings the four together."""

from abc import ABC, abstractmethod
from collections.abc import Callable, Mapping, Sequence
from dataclasses import replace
from typing import TYPE_CHECKING, Any, ClassVar, Generic, Literal, TypeVar

from bot.rules.blocks import Block
from bot.rules.cards import Button, Card, Form, Question
from bot.rules.entry import Entry
from bot.rules.errors import RuleError
from bot.rules.handles import (
    Brought,
    Called,
    Damage,
    Difficulty,
    Gear,
    Pool,
    Reacting,
    Reaction,
    Task,
    Track,
)
from bot.rules.orders import ANYONE, Order
from bot.rules.stock import Stockroom, of_game
from bot.rules.table import Act, AnyCharacter, AnyTable, Seat, Viewer
from bot.rules.text import limited

if TYPE_CHECKING:
    from bot.rules.asks import AskKind
    from bot.rules.builder import Builder

TableT = TypeVar("TableT", bound=AnyTable)


class SheetHooks(ABC, Generic[TableT]):
    """Making, showing and editing a character."""

    stats_box: str = "stats"
    """The key of the Join form's question that the `stats` of /character create fills in."""

    @abstractmethod
    def join_form(self, table: TableT, act: Act) -> Form:
        """What the Join button asks of a new player."""

    @abstractmethod
    def sheet(self, table: TableT, act: Viewer, character: AnyCharacter) -> Card:
        """A sheet, apart from its tracks and pools."""

    @abstractmethod
    def tracks(self, table: TableT, character: AnyCharacter | None) -> list[Track]:
        """A character's damage tracks, or with None the table's own."""

    @abstractmethod
    def pools(self, table: TableT, act: Act, character: AnyCharacter | None) -> list[Pool]:
        """A character's token pools, or with None the shared ones."""

    @abstractmethod
    def is_out(self, table: TableT, character: AnyCharacter) -> bool:
        """Whether damage has taken them out of the scene."""

    def opponent_form(self, table: TableT, act: Act) -> Form | None:
        """What the GM's screen asks for a new opponent. See `characters.opponent_form`."""
        return None

    def create(
        self, table: TableT, act: Act, name: str, stats: str | None, npc: bool, hidden: bool
    ) -> Entry | Form:
        """For /character create. By default it opens the form, with what was typed filled in."""
        form = self.opponent_form(table, act) if npc or hidden else self.join_form(table, act)
        if form is None:
            raise RuleError("This game makes a GM's character with its own command. See /help.")
        if stats and self.stats_box not in [each.key for each in form.questions]:
            raise RuleError("This game's form has no box for stats. Leave that option out.")
        typed = {"name": name, "hidden": "yes" if hidden else "", self.stats_box: stats}
        filled = [
            replace(
                each, value=limited(typed.get(each.key), each.label, each.limit or 3) or each.value
            )
            for each in form.questions
        ]
        return replace(form, questions=filled)

    def stock(self, table: TableT) -> Stockroom:
        return of_game(table.game)

    def own_damage(self, table: TableT, *, healing: bool) -> Damage | None:
        """What /harm or /heal does when it names no track, if the game has a rule for that."""
        return None

    def from_stock(
        self, table: TableT, act: Act, name: str, parts: Mapping[str, Any], *, npc: bool
    ) -> AnyCharacter:
        """Make one of those in `data/<key>/stock.toml`, from its `sheet`. It rolls no dice."""
        raise NotImplementedError

    def read_sheet(self, document: dict[str, Any]) -> Brought | None:
        """For /character import: another tool's JSON, or None if it isn't one that this reads."""
        return None

    def renew(self, table: TableT, character: AnyCharacter, sheet: Any, entry: Entry) -> None:
        """They have been imported again. Give them the new sheet, but keep what play has done."""
        character.sheet = sheet

    def ratings(self, table: TableT, character: AnyCharacter) -> Mapping[str, int]:
        """The numbers that only the rules or a GM may raise, once the character has been played.

        A player's move that raises one waits for a GM's tap, unless its entry is `earned`.
        Give True for something that has no number, and the request shows only its name.
        """
        return {}

    def granted(self, table: TableT, character: AnyCharacter, before: Any, entry: Entry) -> None:
        """A GM has granted a request to grow, or an import. `before` is the sheet as it was."""
        return

    def tasks(self, table: TableT, act: Act, character: AnyCharacter | None) -> list[Task]:
        """What this user can do now with a character that they manage, or with None as the GM."""
        return []

    def edit_questions(self, table: TableT, act: Act, character: AnyCharacter) -> list[Question]:
        """Up to three questions that the Edit form adds to name and portrait."""
        return []

    def edit(self, table: TableT, act: Act, character: AnyCharacter, entry: Entry) -> None:
        """Apply the answers to `edit_questions`."""
        return

    def reserved_names(self, table: TableT) -> Sequence[str]:
        """Names of things that `who` can mean, which no character may take."""
        return ()

    def known_conditions(self, table: TableT) -> Sequence[str]:
        """Those that its rules act on, when /condition add puts one on a character."""
        return ()

    def vocabulary(self, table: TableT) -> Sequence[str]:
        """Its own names that a sheet stores once they are used. Typing one gives no secret away."""
        tracks = [track.name for each in table.characters for track in self.tracks(table, each)]
        return [*tracks, *self.known_conditions(table)]

    def coin(self, table: TableT, character: AnyCharacter | None) -> Pool | None:
        """The pool that /coin uses for them, or with None for the party, if the game has one."""
        return None

    def gear(self, table: TableT, character: AnyCharacter) -> Gear | None:
        """The list that /item uses, if the game's sheet has one."""
        return None

    def status(self, table: TableT, character: AnyCharacter) -> list[str]:
        """Short public facts for the board and the sheet, such as "stunned"."""
        return []

    def stats(self, table: TableT, character: AnyCharacter) -> Mapping[str, int | str]:
        """What /roll can read from the sheet as @name: numbers, or dice."""
        return {}


class TurnHooks(ABC, Generic[TableT]):
    """Who may act, what waits on whom, and the events of an encounter."""

    kinds: Sequence[str] = ()
    """The kinds of encounter that it tells apart."""
    order: Order = ANYONE
    round: str = "round"
    """What it calls a round."""
    out_of_turn: Literal["mark", "refuse"] = "mark"
    """What `turns.begin_action` does about someone who acts when it isn't their turn."""
    chapter_task: ClassVar[str] = ""
    """The label of a GM's task that its rules tie to a new chapter. /chapter start offers it."""
    asks: Sequence["AskKind[Any]"] = ()
    """The ways in which it waits on people, besides turns and `reactions`."""

    difficulty: Difficulty | None = Difficulty()
    """For /call. None if no roll of its own has one."""

    @abstractmethod
    def turn_card(self, table: TableT, act: Viewer, character: AnyCharacter) -> Card:
        """The private card from which a player plays their turn."""

    def turn_builders(self, table: TableT) -> Mapping[str, Callable[..., "Builder"]]:
        """Those on which a turn can be prepared, by their actions. The first is opened first.

        Each must set `Builder.cost`. With none, a prepared turn is a post and nothing more.
        """
        return {}

    def rehearse_turn(self, table: TableT, character: AnyCharacter) -> None:
        """On a spare table: take off whatever stops them only because they have had this turn."""
        return

    def reacting(self, table: TableT, character: AnyCharacter | None) -> Reacting | None:
        """If its reactions have a `plain` answer. None stands for all the GM's characters."""
        return None

    def own_orders(
        self, table: TableT, character: AnyCharacter
    ) -> tuple[list[Block], list[Button]]:
        """For /orders, if the game keeps standing orders that it plays inside another's move."""
        return [], []

    def could_fall(self, table: TableT, character: AnyCharacter, way: str) -> bool:
        """Whether all that waits on them could take them out, if every plain answer failed."""
        return True

    def call_names(self, table: TableT, character: AnyCharacter) -> Sequence[str]:
        """What /call can ask them to roll, besides dice."""
        return ()

    def called_card(
        self, table: TableT, act: Act, character: AnyCharacter, called: Called
    ) -> "Builder | None":
        """For a roll that is no part of their turn. With None, a call must name its dice."""
        return None

    def takes_difficulty(self, table: TableT, character: AnyCharacter, what: str) -> bool:
        """Override it if only some of the things that a GM can call for have one."""
        return True

    def seal_latest_roll(self, table: TableT) -> None:
        """It answered a secret call. Whatever it stored as `Written` is made secret unasked."""
        return

    def takes_turns(self, table: TableT, character: AnyCharacter) -> bool:
        return True

    def up(self, table: TableT, waiting: list[Seat]) -> list[Seat]:
        """Which of those yet to act may go now. Override it for exceptions to `order`."""
        assert table.encounter is not None
        return self.order.up(table.encounter, waiting)

    def initiative(
        self, table: TableT, act: Act, character: AnyCharacter
    ) -> tuple[int, str] | None:
        """A newcomer's score in a rolled order, and how it came about. None seats them last.

        Roll it with `act.dice.for_character(sheets.is_kept(table, character))`.
        """
        return None

    def tie_break(self, table: TableT, character: AnyCharacter) -> int:
        """Of two with the same initiative, the one with more of this goes first."""
        return 0

    def reactions(self, table: TableT) -> list[Reaction]:
        """All that waits for an answer now, oldest first."""
        return []

    def must_react(self, table: TableT, character: AnyCharacter) -> bool:
        """Whether `turn_card` is for something that they owe first, which is no turn."""
        return any(r.before_turn and r.character is character for r in self.reactions(table))

    def board(self, table: TableT) -> tuple[list[Block], list[Button]]:
        """What the game adds to the public board."""
        return [], []

    def ending(self, table: TableT) -> str:
        """Why the encounter is decided, if it is. Nobody has a turn until the GM says more."""
        return ""

    def joined(self, table: TableT, act: Act, character: AnyCharacter) -> None:
        """A character has entered the encounter for the first time."""
        return

    def start_question(self, table: TableT) -> Question | None:
        """One more for the Start encounter form. `encounter_started` reads it with `act.answer`."""
        return None

    def encounter_started(self, table: TableT, act: Act, entry: Entry) -> None:
        return

    def round_started(self, table: TableT, act: Act, entry: Entry) -> None:
        return

    def turn_started(self, table: TableT, act: Act, character: AnyCharacter, entry: Entry) -> None:
        """They took the turn, or the order came to them, in the move that `entry` records."""
        return

    def turn_ended(self, table: TableT, act: Act, character: AnyCharacter, entry: Entry) -> None:
        """Once after each `turn_started`, even for a turn that was skipped or cut short."""
        return

    def encounter_ended(self, table: TableT, act: Act, entry: Entry) -> None:
        return

    def scene_ended(self, table: TableT, act: Act, entry: Entry) -> None:
        """A scene is ended while it has no encounter. With one, `encounter_ended` is called."""
        return


class LifecycleHooks(ABC, Generic[TableT]):
    """What happens to a table between and after its moves."""

    @abstractmethod
    def forget(self, table: TableT, character: AnyCharacter) -> None:
        """Blank a retired character's sheet, and drop any state that holds its player's words.

        Like `conceal`, it is called once in each scene.
        """

    @abstractmethod
    def new_table(self, title: str) -> TableT:
        """With nobody at it."""

    def opened(self, table: TableT) -> None:
        """A new table has been started."""
        return

    def rules_text(self, table: TableT) -> tuple[str, str] | None:
        """The title and the text of the ruleset that this table plays, if it has one."""
        return None

    def load_rules(self, table: TableT, act: Act, text: str) -> Entry:
        raise RuleError("This game has its own rules. A ruleset is for a freeform table.")

    def set_up(self, table: TableT) -> dict[str, Any]:
        """What a GM's template keeps of this table besides its settings, as JSON."""
        return {}

    def take_set_up(self, table: TableT, act: Act, saved: dict[str, Any], entry: Entry) -> None:
        """The reverse. `saved` may have come in a file, so check it as if it were typed."""
        return

    def start_fresh(self, table: TableT, character: AnyCharacter) -> None:
        """For a new copy: take off what its original has suffered or spent, besides its tracks."""

    def lingers(self, table: TableT, character: AnyCharacter) -> bool:
        """Whether something that a retired copy began still runs, and would be erased with it."""
        return False

    def adopt(self, table: TableT, act: Act, character: AnyCharacter) -> None:
        """Cut an imported sheet's ties to its old table, and refuse a build that isn't legal."""
        return

    def setting_changed(self, table: TableT, act: Act, key: str, entry: Entry) -> None:
        """Refuse a new value that doesn't fit the rest of the table, or warn about it."""
        return

    def retired(self, table: TableT, act: Act, character: AnyCharacter, entry: Entry) -> None:
        return

    def after_move(self, table: TableT, act: Act, entry: Entry) -> None:
        """Draw the consequences of any move, whichever command made it."""
        return


class SecrecyHooks(LifecycleHooks[TableT]):
    """What players may not see. `rules.seen` applies it to cards, refusals and exports alike."""

    keeps_sheets: bool = False
    """It can keep a GM's sheets from players, where the table's `gm_sheets` setting asks."""
    secret_fields: Sequence[str] = ()
    """The fields of a GM's sheet that players don't see even if it is open. Each has a default."""

    def public_sheet(self, table: TableT, character: AnyCharacter) -> Any:
        """What stands in for a kept sheet: just its tracks, and what play has shown of it."""
        return character.sheet

    def vague_sheet(self, table: TableT, character: AnyCharacter) -> Any:
        """The same, where players get only a word for its tracks."""
        return self.blank_sheet(table, character)

    def empty_sheet(self, table: TableT) -> Any:
        """For someone who has only a name so far. None if the game has no such sheet."""
        return None

    def blank_sheet(self, table: TableT, character: AnyCharacter) -> Any:
        """What `forget` leaves. It is tried on an empty table, so that it drops nothing else."""
        copy = character.model_copy(deep=True)
        self.forget(self.new_table(table.title).model_copy(update={"characters": [copy]}), copy)
        return copy.sheet

    def conceal(self, table: TableT, gone: set[int]) -> None:
        """Take any other secret out of a player's copy. It is called once in each scene.

        `gone` are the hidden characters. Whatever refers to them by `CharacterId` goes unasked.
        """
        return

    def leave_out_of_files(self, table: TableT) -> None:
        """Also drop what a player's cards are worked out from, but don't show. Once a scene."""
        return
