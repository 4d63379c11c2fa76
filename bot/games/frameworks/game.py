"""Frameworks as the shared commands see it."""

from collections.abc import Callable, Mapping
from functools import partial
from typing import Any

from bot.games.frameworks import (
    creation,
    do_menu,
    opposing,
    parsing,
    points,
    resting,
    roll_card,
    rolling,
    support,
    views,
)
from bot.games.frameworks.state import (
    WOUNDS,
    FrameworksPlay,
    FrameworksTable,
    Person,
    Sheet,
    with_origins,
)
from bot.rules import access, characters, sheets
from bot.rules.builder import Builder
from bot.rules.cards import Card, Form, Question
from bot.rules.entry import Entry
from bot.rules.game import Game
from bot.rules.handles import Called, Difficulty, Pool, Reacting, Reaction, Task, Track
from bot.rules.orders import IN_ORDER
from bot.rules.references import Origin
from bot.rules.table import Act, Viewer


class Frameworks(Game[FrameworksTable]):
    key = "frameworks"
    title = "Frameworks"
    table = FrameworksTable
    play = FrameworksPlay
    order = IN_ORDER
    difficulty = Difficulty("Penalty {}", 0, rolling.PENALTY_LIMIT)
    stats_box = "abilities"
    keeps_sheets = True
    secret_fields = ("notes",)
    upgrades = (dict, with_origins)  # Format 2 only adds fields with defaults.
    house_rules = (
        "The dice are d6s, and any 4 or more is Good (from an older edition).",
        "A Pair is two dice with one face. The GM says what an unpaid Penalty costs.",
        "Advantage adds a die. A Modifier adds dice or Penalties, and costs no points.",
        "Lockpick applies to every Crack.",
        "Opposed rolls compare the best die, then spare Pairs. The defender takes ties.",
        "A Rank gives 5 Build Points (from an older edition). The GM may award more.",
        "Ranks 1 to 6 cap Ratings at 3, 3, 4, 4, 5, 6.",
        "Three Wounds put a character out (from an older edition). They can still Save and Rest.",
        "A Check is opposed once each, or if aimed by its target alone. The GM rules on a lapse.",
        "Support takes an action, and adds a die to an ally's next roll. Up to three can help.",
        "After a Rest Check, the next waits for a scene to end or for the GM to let two days pass.",
        "Once a character has played, the GM grants a better Modifier, or points taken back.",
        "Stress has no effect of its own.",
        "The GM sets the turn order.",
    )

    def join_form(self, table: FrameworksTable, act: Act) -> Form:
        return views.join_form(table)

    def opponent_form(self, table: FrameworksTable, act: Act) -> Form:
        return characters.opponent_form(self.join_form(table, act))

    def from_stock(
        self, table: FrameworksTable, act: Act, name: str, parts: Mapping[str, Any], *, npc: bool
    ) -> Person:
        return creation.from_stock(table, act, name, parts, npc=npc)

    def ratings(self, table: FrameworksTable, character: Person) -> Mapping[str, int]:
        return points.ratings(table.settings, character.sheet)

    def sheet(self, table: FrameworksTable, act: Viewer, character: Person) -> Card:
        return views.sheet_card(table, act, character)

    def tracks(self, table: FrameworksTable, character: Person | None) -> list[Track]:
        if character is None:
            return []
        sheet = character.sheet
        limit = table.settings.stress_limit
        stress = min(sheet.stress, limit)
        return [
            resting.wounds(sheet),
            Track("Stress", stress, limit, limit, partial(setattr, sheet, "stress")),
        ]

    def pools(self, table: FrameworksTable, act: Act, character: Person | None) -> list[Pool]:
        if character is None or not sheets.readable(table, act, character):
            return []
        settings = table.settings
        sheet = character.sheet
        left = points.unspent(settings, sheet)
        return [Pool("Build Points", left, partial(points.award, settings, sheet))]

    def is_out(self, table: FrameworksTable, character: Person) -> bool:
        return character.sheet.wounds >= WOUNDS

    def turn_card(self, table: FrameworksTable, act: Viewer, character: Person) -> Card:
        return roll_card.build(table, act, character.id).card()

    def turn_builders(self, table: FrameworksTable) -> Mapping[str, Callable[..., Builder]]:
        return {"frameworks.pick": roll_card.build}

    def reacting(self, table: FrameworksTable, character: Person | None) -> Reacting:
        """A lost Save does no harm until someone deals it."""
        ways = list(parsing.abilities_of(character.sheet)) if character else []
        return Reacting("Oppose with my best Save", ways, can_fall=False)

    def call_names(self, table: FrameworksTable, character: Person) -> list[str]:
        return roll_card.call_names(table, character.sheet)

    def called_card(
        self, table: FrameworksTable, act: Act, character: Person, called: Called
    ) -> Builder:
        return roll_card.called_for(table, act, character, called)

    def reactions(self, table: FrameworksTable) -> list[Reaction]:
        return opposing.awaited(table, rolling.plain_save)

    def tasks(self, table: FrameworksTable, act: Act, character: Person | None) -> list[Task]:
        return (
            do_menu.for_character(table, act, character)
            if character
            else do_menu.for_gm(table, act)
        )

    def known_conditions(self, table: FrameworksTable) -> list[str]:
        return [resting.EXHAUSTED]

    def status(self, table: FrameworksTable, character: Person) -> list[str]:
        helpers = support.helpers(table, character)
        return [f"Support +{len(helpers)}"] if helpers else []

    def encounter_ended(self, table: FrameworksTable, act: Act, entry: Entry) -> None:
        resting.time_passes(table)

    def scene_ended(self, table: FrameworksTable, act: Act, entry: Entry) -> None:
        resting.time_passes(table)

    def edit_questions(self, table: FrameworksTable, act: Act, character: Person) -> list[Question]:
        return views.edit_questions(character.sheet)

    def edit(self, table: FrameworksTable, act: Act, character: Person, entry: Entry) -> None:
        creation.edit(table, act, character, entry)

    def stats(self, table: FrameworksTable, character: Person) -> Mapping[str, int]:
        sheet = character.sheet
        return {name: points.rating_of(sheet, name) for name in parsing.abilities_of(sheet)}

    def adopt(self, table: FrameworksTable, act: Act, character: Person) -> None:
        character.sheet.earlier_checks = []
        character.sheet.rested = False
        if check := character.sheet.last_check:
            check.target = None
            check.opposed_by = []
        if not access.is_gm(table, act):
            points.require_legal(table.settings, character.sheet)

    def start_fresh(self, table: FrameworksTable, character: Person) -> None:
        character.sheet.last_check = None

    def empty_sheet(self, table: FrameworksTable) -> Sheet:
        return Sheet(rank=1)

    def forget(self, table: FrameworksTable, character: Person) -> None:
        character.sheet = self.empty_sheet(table)

    def public_sheet(self, table: FrameworksTable, character: Person) -> Sheet:
        tracks = {"wounds": character.sheet.wounds, "stress": character.sheet.stress}
        return self.vague_sheet(table, character).model_copy(update=tracks)

    def vague_sheet(self, table: FrameworksTable, character: Person) -> Sheet:
        sheet = character.sheet
        return Sheet(rank=1, last_check=sheet.last_check, earlier_checks=sheet.earlier_checks)

    def conceal(self, table: FrameworksTable, gone: set[int]) -> None:
        # Its target was asked in the open, wherever it was rolled.
        for _attacker, check in opposing.waiting(table):
            check.origin = Origin()
