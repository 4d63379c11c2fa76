"""Freeform, or a ruleset, as the shared commands see it."""

from collections.abc import Callable, Mapping, Sequence
from functools import lru_cache, partial
from typing import Any

from bot.games.ruleset import set_up, views
from bot.games.ruleset.freeform import creation, do_menu, initiative, roll_card
from bot.games.ruleset.language import files
from bot.games.ruleset.language.formulas import key
from bot.games.ruleset.mends import with_mended_rules
from bot.games.ruleset.play import afterwards, belongings, events, items, loading, move_card, stats
from bot.games.ruleset.play import do_menu as ruleset_menu
from bot.games.ruleset.play.values import Values
from bot.games.ruleset.state import Person, RulesetTable, Sheet
from bot.games.ruleset.upgrades import with_origins
from bot.rules import access, characters, sheets
from bot.rules.blocks import Block, Items
from bot.rules.builder import Builder
from bot.rules.cards import Button, Card, Form, Question, tag
from bot.rules.entry import Entry
from bot.rules.game import Game
from bot.rules.handles import Called, Damage, Gear, Pool, Reacting, Reaction, Task, Track
from bot.rules.model import NOTES_LENGTH
from bot.rules.names import exact
from bot.rules.orders import ANYONE, BY_SIDES, IN_ORDER
from bot.rules.situation import Where
from bot.rules.stat_blocks import MODIFIER
from bot.rules.stock import Stock, Stockroom
from bot.rules.table import Act, Viewer
from bot.rules.text import paragraphs

_ORDERS = {"anyone": ANYONE, "sides": BY_SIDES, "initiative": IN_ORDER, "none": ANYONE}


class RulesetGame(Game[RulesetTable]):
    table = RulesetTable
    upgrades = (with_origins, with_mended_rules)
    asks = (afterwards.OwnChoices(), afterwards.FollowUps())
    keeps_sheets = True
    secret_fields = ("notes",)

    def __init__(self, key: str, ruleset: str = "") -> None:
        rules = files.book(ruleset).rules
        self.key = key
        self.ruleset = ruleset
        self.title = rules.title
        self.gm = rules.gm
        self.round = rules.round
        self.order = _ORDERS[rules.order]
        self.house_rules = rules.house_rules
        self.needs_gm = rules.needs_gm
        if rules.moves and all(each.difficulty is None for each in rules.rolls.values()):
            self.difficulty = None
        self.help = f"{rules.help}\n# Credit\n{rules.credit}" if ruleset else ""

    @property
    def package(self) -> str:
        return "freeform"

    def at(self, table: RulesetTable) -> "RulesetGame":
        return self if table.ruleset == self.ruleset else _playing(self.key, table.ruleset)

    def opened(self, table: RulesetTable) -> None:
        if self.ruleset:
            loading.install(table, self.ruleset)

    def join_form(self, table: RulesetTable, act: Act) -> Form:
        return creation.form(table)

    def opponent_form(self, table: RulesetTable, act: Act) -> Form:
        return characters.opponent_form(creation.form(table, budget=False))

    def create(
        self, table: RulesetTable, act: Act, name: str, stats: str | None, npc: bool, hidden: bool
    ) -> Entry:
        return creation.create(table, act, name, stats, npc, hidden)

    def from_stock(
        self, table: RulesetTable, act: Act, name: str, parts: Mapping[str, Any], *, npc: bool
    ) -> Person:
        return creation.from_stock(table, act, name, parts, npc=npc)

    def ratings(self, table: RulesetTable, character: Person) -> Mapping[str, int]:
        return stats.ratings(table, character)

    def sheet(self, table: RulesetTable, act: Viewer, character: Person) -> Card:
        return views.sheet(table, act, character)

    def tracks(self, table: RulesetTable, character: Person | None) -> list[Track]:
        own = Values(table, character)
        names = [n for n, rule in table.tracks.items() if rule.shared == (character is None)]
        return [track for track in map(own.track, names) if track.top]

    def pools(self, table: RulesetTable, act: Act, character: Person | None) -> list[Pool]:
        own = Values(table, character)
        shared = character is None
        return [own.pool(n) for n, rule in table.pools.items() if (rule.holder != "each") == shared]

    def coin(self, table: RulesetTable, character: Person | None) -> Pool | None:
        return belongings.coin(table, character)

    def gear(self, table: RulesetTable, character: Person) -> Gear | None:
        return belongings.gear(table, character)

    def is_out(self, table: RulesetTable, character: Person) -> bool:
        if character.conditions:
            own = Values(table, character)
            if any(own.rules.conditions[each].takes_out for each in own.conditions):
                return True
        # The turn order asks this many times a move, so only a marked track is sized.
        return any(
            rule.takes_out
            and (marked := character.sheet.damage.get(name))
            and 0 < Values(table, character).size(name) <= marked
            for name, rule in table.tracks.items()
        )

    def status(self, table: RulesetTable, character: Person) -> list[str]:
        if not table.ruleset:
            return []
        public = [each for each in character.sheet.items if items.listing(table, each.list).public]
        return [*views.boxes(table, character), *(items.described(table, each) for each in public)]

    def board(self, table: RulesetTable) -> tuple[list[Block], list[Button]]:
        if not table.ruleset:
            return [], []
        rows: list[Block] = [Items(items=marked)] if (marked := views.boxes(table, None)) else []
        here = Act(where=Where(table.selected))
        return rows + views.lists(table, here, items.seen(table, here, None)), []

    def reserved_names(self, table: RulesetTable) -> Sequence[str]:
        shared = [name for name, rule in table.tracks.items() if rule.shared]
        return shared + [name for name, rule in table.pools.items() if rule.holder != "each"]

    def turn_card(self, table: RulesetTable, act: Viewer, character: Person) -> Card:
        for roll in afterwards.owed_by(table, character):
            if act.may_repeat(roll.origin):
                name = afterwards.answer_name(table, roll)
                return move_card.build(table, act, character.id, tag(name), roll.id).card()
        build = move_card.build if table.rules.moves else roll_card.build
        return build(table, act, character.id).card()

    def turn_builders(self, table: RulesetTable) -> Mapping[str, Callable[..., Builder]]:
        if table.rules.moves:
            return {"move.card": move_card.build}
        return {"freeform.build": roll_card.build}

    def reacting(self, table: RulesetTable, character: Person | None) -> Reacting | None:
        stats = afterwards.answering_stats(table)
        return None if stats is None else Reacting(ways=stats)

    def could_fall(self, table: RulesetTable, character: Person, way: str) -> bool:
        return afterwards.could_fall(table, character, way)

    def call_names(self, table: RulesetTable, character: Person) -> list[str]:
        return move_card.call_names(table, character) or list(table.plain_stats(character.sheet))

    def called_card(
        self, table: RulesetTable, act: Act, character: Person, called: Called
    ) -> Builder:
        build = move_card if move_card.call_names(table, character) else roll_card
        built: Builder = build.called_for(table, act, character, called)
        return built

    def takes_difficulty(self, table: RulesetTable, character: Person, what: str) -> bool:
        fitting = move_card.fitting(table, character, what).values()
        return not fitting or any(move_card.has_difficulty(table, move) for move in fitting)

    def reactions(self, table: RulesetTable) -> list[Reaction]:
        answers = afterwards.reactions(table) if table.rolls else []
        return [*answers, *(roll_card.awaited(table, blow) for blow in table.blows)]

    def edit_questions(self, table: RulesetTable, act: Act, character: Person) -> list[Question]:
        sheet = character.sheet
        stats = "\n".join(f"{name}: {n}" for name, n in creation.written(table, sheet).items())
        return [
            Question("stats", "Stats", creation.LIST_LENGTH, "Strength 3", stats, long=True),
            Question("notes", "Notes", NOTES_LENGTH, value=sheet.notes, long=True),
        ]

    def edit(self, table: RulesetTable, act: Act, character: Person, entry: Entry) -> None:
        sheet = character.sheet
        before = creation.written(table, character.sheet)
        creation.read_stats(
            table, act, act.answer("stats"), sheet, any_name=character.owner is None
        )
        stats.fill_in(table, sheet)
        entry.changes += sheets.differences(before, creation.written(table, sheet))
        sheet.notes = paragraphs(act.answer("notes"), "Notes", NOTES_LENGTH)

    def initiative(
        self, table: RulesetTable, act: Act, character: Person
    ) -> tuple[int, str] | None:
        return initiative.roll(table, act, character) if self.order is IN_ORDER else None

    def encounter_started(self, table: RulesetTable, act: Act, entry: Entry) -> None:
        events.happen(table, act, entry, events.seated(table), table.rules.encounter_start)
        self.round_started(table, act, entry)

    def round_started(self, table: RulesetTable, act: Act, entry: Entry) -> None:
        events.happen(table, act, entry, events.seated(table), table.rules.round_start)

    def turn_started(self, table: RulesetTable, act: Act, character: Person, entry: Entry) -> None:
        if table.rules.turn_start and not self.is_out(table, character):
            events.happen(table, act, entry, [character], table.rules.turn_start)

    def turn_ended(self, table: RulesetTable, act: Act, character: Person, entry: Entry) -> None:
        events.happen(table, act, entry, [character], table.rules.turn_end)

    def own_damage(self, table: RulesetTable, *, healing: bool) -> Damage | None:
        name, what = (table.rules.heal, "heals") if healing else (table.rules.harm, "takes")
        return partial(events.by_procedure, table, name, what) if name else None

    def stock(self, table: RulesetTable) -> Stockroom:
        """A ruleset's templates take the place of the stock of their kind."""
        shelf = super().stock(table)
        own = Stockroom()
        for name, each in table.rules.templates.items():
            sheet = each.model_dump(include={"stats", "lists"})
            kind = own.opponents if each.npc else own.characters
            kind.append(Stock(name=name, about=each.about, sheet=sheet))
        own.characters = own.characters or shelf.characters
        own.opponents = own.opponents or shelf.opponents
        return own

    def tie_break(self, table: RulesetTable, character: Person) -> int:
        return initiative.bonus(table, character)

    def vocabulary(self, table: RulesetTable) -> Sequence[str]:
        rules = table.rules
        return [*super().vocabulary(table), *rules.lists, *rules.boxes, *table.pools]

    def setting_changed(self, table: RulesetTable, act: Act, key: str, entry: Entry) -> None:
        if key == "initiative":
            initiative.check(table, act, entry)

    def after_move(self, table: RulesetTable, act: Act, entry: Entry) -> None:
        items.take_revealed_words(table)
        events.after_move(table, act, entry)
        events.note_idle_secrets(table, act, entry)
        if entry.by_order and entry.events:
            afterwards.tell_of_next_moves(table, entry)

    def encounter_ended(self, table: RulesetTable, act: Act, entry: Entry) -> None:
        afterwards.lapse_with_their_encounters(table)
        events.scene_ended(table, act, entry)

    def scene_ended(self, table: RulesetTable, act: Act, entry: Entry) -> None:
        events.scene_ended(table, act, entry)

    def known_conditions(self, table: RulesetTable) -> Sequence[str]:
        return list(table.rules.conditions)

    def tasks(self, table: RulesetTable, act: Act, character: Person | None) -> list[Task]:
        own = [] if character else do_menu.for_gm(table, act)
        # A fallen character's sheet has no buttons, yet some moves are for just that moment.
        if (
            character
            and table.rules.moves
            and access.plays(table, act, character)
            and self.is_out(table, character)
        ):
            own.append(
                Task("Make a move", lambda: move_card.build(table, act, character.id).card())
            )
        return ruleset_menu.tasks_for(table, act, character) + own

    def gm_screen(self, table: RulesetTable, act: Viewer) -> tuple[list[Block], list[Button]]:
        lines: list[Block] = (
            [] if table.tracks else ["Nobody can be harmed until you add a track, from Do…"]
        )
        free = any(move.anyone for move in table.rules.moves.values())
        return lines, [Button("Move…", "move.card", (0,))] if free else []

    def stats(self, table: RulesetTable, character: Person) -> Mapping[str, int | str]:
        rules = table.rules
        own = Values(table, character)
        modifiers = [
            n + MODIFIER for n, group in rules.groups.items() if group.modifier is not None
        ]
        worked = [*rules.groups, *modifiers, *rules.derived, *rules.pools, *rules.tracks]
        return {**character.sheet.stats, **character.sheet.dice, **{n: own(key(n)) for n in worked}}

    def adopt(self, table: RulesetTable, act: Act, character: Person) -> None:
        character.sheet.follow_ups = []
        if table.ruleset:
            stats.fill_in(table, character.sheet)
            stats.start_pools(table, character)

    def rules_text(self, table: RulesetTable) -> tuple[str, str] | None:
        return set_up.rules_text(table)

    def load_rules(self, table: RulesetTable, act: Act, text: str) -> Entry:
        return set_up.load_rules(table, act, text)

    def set_up(self, table: RulesetTable) -> dict[str, Any]:
        return set_up.of(table)

    def take_set_up(
        self, table: RulesetTable, act: Act, saved: dict[str, Any], entry: Entry
    ) -> None:
        set_up.take(table, act, saved, entry)

    def empty_sheet(self, table: RulesetTable) -> Sheet:
        sheet = Sheet()
        stats.fill_in(table, sheet)
        return sheet

    def start_fresh(self, table: RulesetTable, character: Person) -> None:
        if table.ruleset:
            stats.freshen(table, character)
            stats.start_pools(table, character)

    def forget(self, table: RulesetTable, character: Person) -> None:
        character.sheet = Sheet()
        written = [each for each in table.shared.items if each.by == character.id]
        table.shared.items = [each for each in table.shared.items if each.by != character.id]
        table.rolls = [
            roll
            for roll in table.rolls
            if not any(character.id in (s.character, s.target, *s.others) for s in roll.sides)
            and not (written and not roll.waiting)
        ]

    def public_sheet(self, table: RulesetTable, character: Person) -> Sheet:
        sheet = character.sheet
        own = Values(table, character)
        sized = [n for n in table.tracks if exact(n, sheet.stats) or n in table.rules.tracks]
        return Sheet(
            stats={name: own.size(name) for name in sized if not table.tracks[name].shared},
            damage={name: n for name, n in sheet.damage.items() if name in table.tracks},
            tokens=sheet.tokens,
            boxes=sheet.boxes,
            items=[each for each in sheet.items if items.listing(table, each.list).public],
        )

    def leave_out_of_files(self, table: RulesetTable) -> None:
        table.rolls = []  # They hold what the dice were judged by.

    def conceal(self, table: RulesetTable, gone: set[int]) -> None:
        afterwards.conceal(table, gone)
        shared = table.shared
        shared.items = [e for e in shared.items if not items.names_someone_hidden(table, e)]


@lru_cache(maxsize=128)
def _playing(key: str, ruleset: str) -> RulesetGame:
    return RulesetGame(key, ruleset)
