"""Powers and Rituals as the shared commands see it."""

from collections.abc import Callable, Mapping
from dataclasses import replace
from typing import Any

from bot.games.rituals import (
    creation,
    do_menu,
    energy,
    growth,
    rituals,
    roll_card,
    story,
    views,
)
from bot.games.rituals.creation import LIST_LENGTH
from bot.games.rituals.state import (
    SUCCESS_LIMIT,
    Person,
    RitualsPlay,
    RitualsTable,
    Sheet,
    with_origins,
    with_own_clocks,
)
from bot.rules import characters, sheets, tasks
from bot.rules.blocks import Block
from bot.rules.builder import Builder
from bot.rules.cards import Button, Card, Form, Question
from bot.rules.entry import Entry
from bot.rules.game import Game
from bot.rules.handles import Called, Difficulty, Pool, Reaction, Task, Track
from bot.rules.model import NOTES_LENGTH
from bot.rules.orders import IN_ORDER
from bot.rules.table import Act, Viewer


class Rituals(Game[RitualsTable]):
    key = "rituals"
    title = "Powers and Rituals"
    table = RitualsTable
    play = RitualsPlay
    upgrades = (with_own_clocks, with_origins)
    order = IN_ORDER
    difficulty = Difficulty("Successes needed: {}", 1, SUCCESS_LIMIT)
    stats_box = "traits"
    keeps_sheets = True
    secret_fields = ("notes",)
    house_rules = (
        "A test rolls a die a point. Each at or under the easiness succeeds.",
        "One success passes, unless the GM asks for more. No dice fails.",
        "A power rolls Determination plus the level used.",
        "A target's Magical Resistance roll subtracts successes.",
        "An always-on power adds its level to a test that names it.",
        "Casting costs 1 energy, pass or fail, unless the power says otherwise.",
        "Energy pools hold 10, and the GM refills them.",
        "Binding is paid only if the magic works, and in a ritual too.",
        "Health is a track that the GM sizes. At 0, magic treats you as dead.",
        "A distraction's penalty is one die. Failing one abandons the ritual.",
        "Nothing else is cast during a ritual. Sleep or death abandons it.",
        "Finished training counts, whether its test passes or fails.",
        "A single result counts as level 1. One of a main power needs that power at 1, "
        "or training in it.",
        "A single result always has the successes that it was bought with. A target still resists.",
        "The GM sets the turn order and the XP cost of a level.",
        "Once a character has been played, the GM grants any rise that XP doesn't buy, "
        "and better terms for a learned power.",
    )

    def join_form(self, table: RitualsTable, act: Act) -> Form:
        traits, powers = _lists({}, {})
        brief = replace(powers, label="Powers that last a turn", example="Fire 2, Healing 1")
        label = "Powers that last an hour, and can be bound"
        lasting = replace(powers, key="lasting", label=label, example="Mirage 1")
        return Form("A new character", [characters.NAME, traits, brief, lasting], "rituals.create")

    def opponent_form(self, table: RitualsTable, act: Act) -> Form:
        return characters.opponent_form(self.join_form(table, act))

    def from_stock(
        self, table: RitualsTable, act: Act, name: str, parts: Mapping[str, Any], *, npc: bool
    ) -> Person:
        return characters.create(table, act, name, creation.stock_sheet(table, parts), npc=npc)

    def ratings(self, table: RitualsTable, character: Person) -> Mapping[str, int]:
        return growth.ratings(character.sheet)

    def sheet(self, table: RitualsTable, act: Viewer, character: Person) -> Card:
        return views.sheet(table, act, character)

    def tracks(self, table: RitualsTable, character: Person | None) -> list[Track]:
        if character is None:
            return []
        sheet = character.sheet

        def store(damage: int) -> None:
            sheet.damage = damage

        most = sheet.health
        return [Track("Health", sheet.damage, most, most, store, counts_down=True, takes_out=True)]

    def pools(self, table: RitualsTable, act: Act, character: Person | None) -> list[Pool]:
        return energy.pools(table, character) if character else []

    def is_out(self, table: RitualsTable, character: Person) -> bool:
        return character.sheet.dead

    def turn_card(self, table: RitualsTable, act: Viewer, character: Person) -> Card:
        return roll_card.test(table, act, character.id).card()

    def turn_builders(self, table: RitualsTable) -> Mapping[str, Callable[..., Builder]]:
        return {"rituals.act": roll_card.test, "rituals.power": roll_card.cast}

    def call_names(self, table: RitualsTable, character: Person) -> list[str]:
        return list(character.sheet.ratings())

    def called_card(
        self, table: RitualsTable, act: Act, character: Person, called: Called
    ) -> Builder:
        return roll_card.called_for(table, act, character, called)

    def reactions(self, table: RitualsTable) -> list[Reaction]:
        return rituals.ready(table)

    def tasks(self, table: RitualsTable, act: Act, character: Person | None) -> list[Task]:
        if character is None:
            return do_menu.for_gm(table, act)
        return do_menu.for_character(table, act, character)

    def edit_questions(self, table: RitualsTable, act: Act, character: Person) -> list[Question]:
        sheet = character.sheet
        notes = Question("notes", "Beliefs and notes", NOTES_LENGTH, value=sheet.notes, long=True)
        return [*_lists(sheet.traits, creation.levels(sheet)), notes]

    def edit(self, table: RitualsTable, act: Act, character: Person, entry: Entry) -> None:
        creation.edit(table, act, character, entry)

    def status(self, table: RitualsTable, character: Person) -> list[str]:
        return views.status(table, character)

    def stats(self, table: RitualsTable, character: Person) -> Mapping[str, int]:
        return character.sheet.ratings()

    def board(self, table: RitualsTable) -> tuple[list[Block], list[Button]]:
        return views.board_lines(table), []

    def gm_screen(self, table: RitualsTable, act: Viewer) -> tuple[list[Block], list[Button]]:
        refill = tasks.shortcut("Refill energy", do_menu.REFILL, None)
        return [], [refill] if energy.drained(table) else []

    def start_fresh(self, table: RitualsTable, character: Person) -> None:
        character.sheet.asleep = False
        energy.fill(character)

    def lingers(self, table: RitualsTable, character: Person) -> bool:
        return any(each.caster == character.id for each in table.effects)

    def after_move(self, table: RitualsTable, act: Act, entry: Entry) -> None:
        story.lose_hold(table, act, entry)

    def empty_sheet(self, table: RitualsTable) -> Sheet:
        return Sheet()

    def forget(self, table: RitualsTable, character: Person) -> None:
        character.sheet = self.empty_sheet(table)

    def conceal(self, table: RitualsTable, gone: set[int]) -> None:
        players = {character.id for character in table.characters if character.owner is not None}
        for effect in table.effects:
            if effect.caster in players:
                effect.targets = [each for each in effect.targets if each not in gone]
        table.effects = [e for e in table.effects if gone.isdisjoint((e.caster, *e.targets))]
        for ritual in table.under_way.values():
            ritual.targets = [each for each in ritual.targets if each not in gone]
        open_to_all = {each.id for each in table.characters if not sheets.is_kept(table, each)}
        table.under_way = {who: r for who, r in table.under_way.items() if who in open_to_all}

    def vague_sheet(self, table: RitualsTable, character: Person) -> Sheet:
        return Sheet(asleep=character.sheet.asleep)

    def public_sheet(self, table: RitualsTable, character: Person) -> Sheet:
        return character.sheet.model_copy(update={"traits": {}, "powers": {}})


def _lists(traits: dict[str, int], powers: dict[str, int]) -> list[Question]:
    def question(key: str, example: str, values: dict[str, int]) -> Question:
        value = "\n".join(f"{name}: {number}" for name, number in values.items())
        return Question(key, key.title(), LIST_LENGTH, example, value, key == "traits", long=True)

    return [
        question("traits", "Determination 3, Perception 2, Magical Resistance 1", traits),
        question("powers", "Fire 2, Metamorphosis 1", powers),
    ]
