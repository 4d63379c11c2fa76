"""What a feature provides. The core reaches a feature only through this."""

from collections.abc import Callable, Collection, Iterator, Mapping, Sequence
from dataclasses import dataclass, field
from typing import Any, Self

from bot.rules.asks import Ask, AskKind, StandingOrder
from bot.rules.blocks import Block
from bot.rules.cards import MOST_MENUS, Button, Card, Menu
from bot.rules.drawing import Drawing
from bot.rules.entry import Entry
from bot.rules.handles import Brought, Distance, Task
from bot.rules.model import Model
from bot.rules.table import Act, Alarm, AnyCharacter, AnyTable, Viewer


class TableState(Model):
    """What a feature stores once for a table. Every field needs a default."""

    @classmethod
    def of(cls, table: AnyTable) -> Self:
        return next(each for each in table.states.values() if type(each) is cls)


class SceneState(Model):
    """What a feature stores for each scene, and that ends with it. Every field needs a default."""

    @classmethod
    def of(cls, table: AnyTable) -> Self:
        """In the selected scene."""
        return next(each for each in table.scene_states.values() if type(each) is cls)


@dataclass(slots=True)
class Panel:
    """A feature's part of the board, or of the GM's screen."""

    lines: list[Block] = field(default_factory=list)
    """Plain lines go near the top, and sections go under the characters."""
    buttons: list[Button] = field(default_factory=list)
    """For what needs doing now."""
    tools: list[Button] = field(default_factory=list)
    """For what can be opened at any time. They are on a member's own board, or under More…"""
    menu: Menu | None = None
    """For a turn's card. Where there is no room, it becomes a button with the same action."""
    drawing: Drawing | None = None
    """For the board."""

    def add_to(self, card: Card) -> None:
        """For a turn's card."""
        card.lines[:0] = self.lines
        card.buttons += self.buttons
        if self.menu and len([each for each in card.menus if each.options]) < MOST_MENUS:
            card.menus = [*card.menus, self.menu]
        elif self.menu:
            first = sum(each.style == "main" for each in card.buttons)
            card.buttons.insert(first, Button(self.menu.prompt, self.menu.action, self.menu.args))


@dataclass(frozen=True, slots=True)
class PageKind:
    """Something long that a feature keeps outside the table's document. See `core.pages`."""

    name: str
    word: str
    """What users call one."""
    body: type[Model]
    readers: Callable[[AnyTable, int], Collection[int]] = lambda _table, _page: ()
    """The characters whose players can read the page with that id, however secret it is."""


class Feature:
    """One subject that every table has, whichever game it plays.

    Its state is kept secret, moved between scenes, undone, exported and forgotten according to
    the types in `rules.references`. So most features override only `board`.
    """

    key: str
    cog: str | None = None
    """The module in `cogs` that declares its commands and buttons."""
    help: str = ""
    """Its /help page, unless `data/help.toml` covers it."""
    state: type[TableState] | None = None
    scene_state: type[SceneState] | None = None
    state_is_on_boards: bool = True
    """Whether a change to `state` should redraw every scene's board."""
    state_is_undone = True
    """Whether undo takes back a change to `state`."""
    pages: PageKind | None = None
    asks: Sequence[AskKind[Any]] = ()
    """The ways in which it waits on people."""

    def board(self, table: AnyTable, act: Viewer) -> Panel:
        """For the public board, whose viewer is NOBODY, and for each user's own."""
        return Panel()

    def gm_screen(self, table: AnyTable, act: Viewer) -> Panel:
        return Panel()

    def sheet(self, table: AnyTable, act: Viewer, character: AnyCharacter) -> Panel:
        """For a character's sheet, below the game's own lines."""
        return Panel()

    def tasks(self, table: AnyTable, act: Act, character: AnyCharacter) -> list[Task]:
        """For the Do… menu on a sheet, after the game's own."""
        return []

    def inbox(self, table: AnyTable, act: Viewer) -> list[str]:
        """What /inbox should tell this user of, apart from `asks`."""
        return []

    def turn_card(self, table: AnyTable, act: Viewer, character: AnyCharacter) -> Panel:
        """For the private card from which a turn is played."""
        return Panel()

    def prepared_turn_card(self, table: AnyTable, act: Viewer, character: AnyCharacter) -> Panel:
        """For the card on which their next turn is put together."""
        return Panel()

    def unsent_post(self, table: AnyTable, act: Act, character: AnyCharacter) -> str:
        """Words that this user wrote earlier for this turn. Its form opens with them."""
        return ""

    def carried(self, table: AnyTable, character: AnyCharacter, item: str) -> int:
        """How many of something they have, for a game whose rules use one up."""
        return 0

    def use_up(self, table: AnyTable, character: AnyCharacter, item: str) -> None:
        """One of what is `carried`."""
        return

    def turn_cancelled(self, table: AnyTable, character: AnyCharacter) -> None:
        """The turn that was prepared for them won't be played, or they have missed it."""
        return

    def distance(
        self, table: AnyTable, actor: AnyCharacter, other: AnyCharacter, *, planned: bool
    ) -> Distance | None:
        """How far one is from the other, if this feature knows. See `builder.distance`."""
        return None

    def take_in(self, table: AnyTable, act: Act, character: AnyCharacter, brought: Brought) -> None:
        """Keep its part of a new character from another tool. The rest goes in `act.skipped`."""
        return

    def standing_orders(self, table: AnyTable, ask: Ask[Any], *, late: bool) -> list[StandingOrder]:
        """The moves that it has ready for this ask. See `asks.standing_orders`."""
        return []

    def after_move(self, table: AnyTable, act: Act, entry: Entry) -> None:
        """Draw the consequences of any move, whichever command made it."""
        return

    def encounter_ended(self, table: AnyTable, act: Act, entry: Entry) -> None:
        """A GM has ended it, and its scene goes on."""
        return

    def has_written(self, table: AnyTable, act: Act, *, post: bool) -> bool:
        """This user has posted, or typed a message. Returns whether it was waiting for that."""
        return False

    def scene_opening(self, table: AnyTable, act: Act) -> None:
        """This place is about to have a scene of its own. The main one is still selected."""
        return

    def alarm(self, table: AnyTable, act: Act, alarm: Alarm) -> Entry:
        """Act on one that it put in `table.alarms`."""
        raise LookupError(f"{self.key} sets no alarms")

    def reserved_names(self, table: AnyTable) -> Sequence[str]:
        """Names that no player's character may take."""
        return ()

    def vocabulary(self, table: AnyTable) -> Sequence[str]:
        """Its own names that it stores once they are used. Typing one gives no secret away."""
        return ()

    def conceal(self, table: AnyTable, act: Act) -> None:
        """Take out of a player's copy of the table any secret that isn't `Written`."""
        return

    def held_about(self, table: AnyTable, user: int) -> Mapping[str, Any]:
        """For /privacy export: whatever is this user's and isn't `Written`."""
        return {}

    def member_left(self, table: AnyTable, user: int) -> None:
        """They have been kicked, or are about to be forgotten."""
        return

    def before_forgetting(self, table: AnyTable, act: Act, user: int) -> None:
        """Hand on whatever the table should keep, since their words and sheets are about to go."""
        return

    def set_up(self, table: AnyTable) -> dict[str, Any]:
        """What a GM's template keeps of how this table is set up, as JSON."""
        return {}

    def take_set_up(self, table: AnyTable, act: Act, saved: dict[str, Any], entry: Entry) -> None:
        """The reverse. `saved` may have come in a file, so check it as if it were typed."""
        return

    def faults(self, table: AnyTable) -> Iterator[str]:
        """Each way in which an imported table is beyond what play could have made."""
        return iter(())

    def imported(self, table: AnyTable) -> list[str]:
        """Drop what mustn't come from a file. Returns a line for the preview about each loss."""
        return []
