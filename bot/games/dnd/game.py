"""Fifth edition as the shared commands see it."""

from collections.abc import Callable, Mapping, Sequence
from functools import partial
from typing import Any

from bot.games.dnd import (
    building,
    creation,
    derived,
    difficulty,
    do_menu,
    effects,
    features,
    harm,
    importing,
    resources,
    testing,
    turn_card,
    turn_events,
    views,
    words,
)
from bot.games.dnd.state import PLAY_FIELDS, DndTable, Person, Sheet, Turn
from bot.games.dnd.telling import Telling
from bot.rules import sheets, turns
from bot.rules.blocks import Block
from bot.rules.builder import Builder
from bot.rules.cards import Button, Card, Form, Question
from bot.rules.entry import Entry
from bot.rules.errors import RuleError
from bot.rules.game import Game
from bot.rules.handles import Brought, Called, Damage, Difficulty, Pool, Task, Track
from bot.rules.model import NOTES_LENGTH
from bot.rules.orders import IN_ORDER
from bot.rules.stock import Stockroom
from bot.rules.table import Act, Viewer
from bot.rules.text import bracketed, paragraphs


class Dnd(Game[DndTable]):
    key = "dnd"
    title = "Fifth edition"
    table = DndTable
    order = IN_ORDER
    difficulty = Difficulty("DC {}", 1, testing.MOST_DC)
    keeps_sheets = True
    secret_fields = ("notes",)
    house_rules = (
        "Reactions, saves and death saves are rolled at once, by each character's standing orders.",
        "Without a grid, a melee attack puts two within 5 feet until one moves away.",
        "A turn's move comes before its action, and someone Prone stands up first unless they say.",
        "Sneak Attack, Savage Attacker and the like go on the first hit that allows them.",
        "The GM's characters die at 0 Hit Points. Ties in Initiative go to the higher Dexterity.",
        "Effects of up to a minute, grapples and a Rage end with the encounter.",
        "A Rage is kept up with any Bonus Action that a turn leaves unused.",
        "A smite's damage is dealt after the hit's, so each tests Concentration.",
        "Preserve Life, Land's Aid and Mass Heal go to whoever has the fewest Hit Points.",
        "A new character has the standard array, fixed Hit Points and our picks for the class.",
        "Once a character has played, the GM grants a new level, feature or higher number.",
    )

    def join_form(self, table: DndTable, act: Act) -> Form:
        return creation.join_form()

    def opponent_form(self, table: DndTable, act: Act) -> Form:
        return creation.opponent_form()

    def create(
        self, table: DndTable, act: Act, name: str, stats: str | None, npc: bool, hidden: bool
    ) -> Entry | Form:
        if stats:
            return creation.create(table, act, name, stats, npc, hidden)
        return super().create(table, act, name, stats, npc, hidden)

    def stock(self, table: DndTable) -> Stockroom:
        return creation.shelf()

    def from_stock(
        self, table: DndTable, act: Act, name: str, parts: Mapping[str, Any], *, npc: bool
    ) -> Person:
        return creation.from_stock(table, act, name, parts, npc=npc)

    def read_sheet(self, document: dict[str, Any]) -> Brought | None:
        return importing.read(document)

    def renew(self, table: DndTable, character: Person, sheet: Sheet, entry: Entry) -> None:
        importing.renew(character, sheet, entry)

    def ratings(self, table: DndTable, character: Person) -> Mapping[str, int]:
        sheet = character.sheet
        own = sheet.model_copy(update={"effects": [], "drained": 0, "exhaustion": 0})
        # Armour can be changed freely, so AC and Speed count only where they are set by hand.
        return {
            "Level": sheet.level,
            **{each: sheet.scores.get(each, 10) for each in words.ABILITIES},
            **{name: value for name, value in sheet.fixed.items() if value > 0},
            "HP": derived.hit_points(own),
            **{f"{name} rank": rank for name, rank in sheet.skills.items()},
            **{each.name: each.magic for each in sheet.weapons if each.magic > 0},
            "Ability Score Improvements, for Set scores or numbers": building.improvements(sheet),
            **{each: True for each in features.of(sheet) if each not in features.LANDS},
            **{bracketed(each.name, views.terms_of(each)): True for each in sheet.actions},
        }

    def sheet(self, table: DndTable, act: Viewer, character: Person) -> Card:
        return views.sheet_card(table, act, character)

    def tracks(self, table: DndTable, character: Person | None) -> list[Track]:
        return [harm.track(character)] if character else []

    def own_damage(self, table: DndTable, *, healing: bool) -> Damage | None:
        return None if healing else partial(do_menu.take_damage, table)

    def pools(self, table: DndTable, act: Act, character: Person | None) -> list[Pool]:
        if character is None or not sheets.readable(table, act, character):
            return []
        sheet = character.sheet

        def add(name: str, amount: int) -> None:
            resources.spend(sheet, name, -amount)

        def inspire(amount: int) -> None:
            if amount > 0 and (sheet.inspiration or amount > 1):
                raise RuleError(f"{character.name} can hold one {words.INSPIRATION} at a time.")
            sheet.inspiration = amount > 0

        return [Pool(words.INSPIRATION, int(sheet.inspiration), inspire)] + [
            Pool(
                name,
                max(0, each.most - sheet.spent.get(name, 0)),
                partial(add, name),
                full=each.most,
            )
            for name, each in resources.limits(sheet).items()
        ]

    def is_out(self, table: DndTable, character: Person) -> bool:
        return harm.is_out(character)

    def status(self, table: DndTable, character: Person) -> list[str]:
        return views.status(character)

    def stats(self, table: DndTable, character: Person) -> Mapping[str, int]:
        sheet = character.sheet
        modifiers: dict[str, int] = {
            each: derived.modifier(sheet, each) for each in words.ABILITIES
        }
        modifiers |= {name: modifiers[each] for each, name in words.FULL_NAMES.items()}
        return modifiers | {"Level": sheet.level} | derived.figures(sheet)

    def known_conditions(self, table: DndTable) -> Sequence[str]:
        return words.CONDITIONS

    def tasks(self, table: DndTable, act: Act, character: Person | None) -> list[Task]:
        if character is None:
            return do_menu.for_gm(table, act)
        return do_menu.for_character(table, act, character)

    def edit_questions(self, table: DndTable, act: Act, character: Person) -> list[Question]:
        notes = Question("notes", "Notes", NOTES_LENGTH, value=character.sheet.notes, long=True)
        return [*do_menu.number_questions(character), notes]

    def edit(self, table: DndTable, act: Act, character: Person, entry: Entry) -> None:
        do_menu.read_numbers(act, character, entry)
        notes = paragraphs(act.answer("notes"), "Notes", NOTES_LENGTH)
        if notes != character.sheet.notes:
            character.sheet.notes = notes
            entry.notes.append("New notes.")

    def turn_card(self, table: DndTable, act: Viewer, character: Person) -> Card:
        return turn_card.build(table, act, character.id).card()

    def turn_builders(self, table: DndTable) -> Mapping[str, Callable[..., Builder]]:
        return {turn_card.ACTION: turn_card.build}

    def rehearse_turn(self, table: DndTable, character: Person) -> None:
        character.sheet.turn = Turn()

    def own_orders(self, table: DndTable, character: Person) -> tuple[list[Block], list[Button]]:
        return views.orders_panel(character)

    def call_names(self, table: DndTable, character: Person) -> Sequence[str]:
        return (*testing.CHECKS, *testing.SAVES, *testing.SHORT_SAVES)

    def called_card(self, table: DndTable, act: Act, character: Person, called: Called) -> Builder:
        return testing.called_for(table, act, character, called)

    def initiative(self, table: DndTable, act: Act, character: Person) -> tuple[int, str]:
        return turn_events.initiative(table, act, character)

    def tie_break(self, table: DndTable, character: Person) -> int:
        return derived.score(character.sheet, "Dex")

    def joined(self, table: DndTable, act: Act, character: Person) -> None:
        turn_events.joined_in(character)

    def encounter_started(self, table: DndTable, act: Act, entry: Entry) -> None:
        turn_events.encounter_started(Telling(table, act, entry))
        if lines := difficulty.of_the_encounter(table):
            entry.aside = Card(lines[0], list(lines[1:]), footer="Only you see this.")

    def gm_screen(self, table: DndTable, act: Viewer) -> tuple[list[Block], list[Button]]:
        if table.encounter is None:
            return [], []
        legends = [
            Button(f"Legendary: {each.name}", turn_card.ACTION, (each.id,))
            for _seat, each in turns.standing(table)
            if resources.left(each.sheet).get(words.LEGENDARY)
            and not effects.is_their_turn(table, each)
        ]
        return list(difficulty.of_the_encounter(table)[:1]), legends[:2]

    def round_started(self, table: DndTable, act: Act, entry: Entry) -> None:
        effects.tick_the_rest(Telling(table, act, entry))

    def turn_started(self, table: DndTable, act: Act, character: Person, entry: Entry) -> None:
        turn_events.started(Telling(table, act, entry), character)

    def turn_ended(self, table: DndTable, act: Act, character: Person, entry: Entry) -> None:
        turn_events.ended(Telling(table, act, entry), character)

    def encounter_ended(self, table: DndTable, act: Act, entry: Entry) -> None:
        turn_events.scene_ended(Telling(table, act, entry))

    def scene_ended(self, table: DndTable, act: Act, entry: Entry) -> None:
        turn_events.scene_ended(Telling(table, act, entry))

    def after_move(self, table: DndTable, act: Act, entry: Entry) -> None:
        turn_events.after_move(Telling(table, act, entry))

    def adopt(self, table: DndTable, act: Act, character: Person) -> None:
        """Effects name characters of the table that they came from."""
        sheet = character.sheet
        sheet.effects = []
        sheet.turn = Turn()
        sheet.fighting = []

    def start_fresh(self, table: DndTable, character: Person) -> None:
        blank = Sheet()
        for name in PLAY_FIELDS:
            if name != "orders":
                setattr(character.sheet, name, getattr(blank, name))

    def empty_sheet(self, table: DndTable) -> Sheet:
        return Sheet()

    def forget(self, table: DndTable, character: Person) -> None:
        """An effect of their own making has their words for its name."""
        own = {each.name for each in character.sheet.actions}
        for other in table.characters:
            for effect in other.sheet.effects:
                if effect.source == character.id and effect.name in own:
                    effect.name = "An effect"
        character.sheet = Sheet()

    def public_sheet(self, table: DndTable, character: Person) -> Sheet:
        sheet = self.vague_sheet(table, character)
        bonus = sum(map(int, sheet.values("hp")))
        sheet.fixed = {"HP": derived.hit_points(character.sheet) - bonus}
        sheet.damage = character.sheet.damage
        return sheet

    def vague_sheet(self, table: DndTable, character: Person) -> Sheet:
        """All that is on it has been seen in play."""
        real = character.sheet
        shown = [each.model_copy(update={"dc": 0}, deep=True) for each in real.effects]
        return Sheet(effects=shown, fighting=list(real.fighting), exhaustion=real.exhaustion)

    def conceal(self, table: DndTable, gone: set[int]) -> None:
        """A monster's DCs are among its numbers."""
        theirs = {each.id for each in table.characters if sheets.is_kept(table, each)}
        for character in table.characters:
            for effect in character.sheet.effects:
                if effect.source in theirs:
                    effect.dc = min(1, effect.dc)
                    effect.escape = min(1, effect.escape)
