"""Moment of Clarity as the shared commands see it."""

from collections.abc import Callable, Mapping
from typing import Any, get_args

from bot.games.moc import (
    creation,
    do_menu,
    effect,
    growth,
    resources,
    roll_card,
    rolling,
    stock,
    uses,
    views,
)
from bot.games.moc.powers import Cascade
from bot.games.moc.state import CASCADES, MocPlay, MocTable, Person, Sheet
from bot.rules import access, characters, sheets
from bot.rules.builder import Builder
from bot.rules.cards import Card, Form, Question
from bot.rules.entry import Entry
from bot.rules.game import Game, with_settings
from bot.rules.handles import Called, Difficulty, Pool, Reacting, Reaction, Task, Track
from bot.rules.model import NOTES_LENGTH
from bot.rules.orders import IN_ORDER
from bot.rules.table import Act, Viewer
from bot.rules.text import clip

_RATINGS_LENGTH = 300
_SKILLS_LENGTH = 1800


class MomentOfClarity(Game[MocTable]):
    key = "moc"
    title = "Moment of Clarity"
    table = MocTable
    play = MocPlay
    order = IN_ORDER
    difficulty = Difficulty("Target {}", 1, rolling.TARGET_LIMIT)
    stats_box = "ratings"
    keeps_sheets = True
    secret_fields = ("notes",)
    upgrades = (with_settings(gm_sheets="open"), with_settings(characteristics="free"))
    house_rules = (
        "Dice are d10s and the best group counts: our reading of the author's examples.",
        "A pool has at least one die, and fractions round up.",
        "Reaching a target succeeds. We suggest 6, 8, 10 or 12.",
        "Primaries start at 3 unless given, and secondaries at their primary.",
        "A step up costs 5 times the new primary, or 3 times the new secondary. "
        "That extends the few prices of the author's that we have.",
        "Once a character has played, the GM grants any rise that a budget doesn't pay for.",
        "A cascade's value is its primary, after Fatigue.",
        "Beads equal the base pool, token boxes the primary, and Endurance Body + Toughness. "
        "Fatigue shrinks none of these.",
        "A secondary caps the beads spent. A roll asks which, if that matters.",
        "Beads, tokens and Endurance refill each scene. An encounter's end ends a scene.",
        "Fatigue stops at the highest primary. Rest clears it and refills the pools.",
        "Turn order is by a roll of as many dice as Speed. The higher Speed wins a tie.",
        "Damage is attack minus defence, and the defender takes ties.",
        "An unanswered attack meets the base pool at its deadline, or lapses if the scene ends.",
        "A set that lists no power rolls at full dice under its own name.",
        "A skill keeps its dice when your power level changes, and is priced afresh.",
        "The GM declares the Effect that stops a persistent power; 1 Fatigue restores it.",
        "A superhuman characteristic adds 1, 2 or 3 dice by level, for 1 Endurance.",
        "A movement power's pace is its Effect Number, before the 50% for being inherent.",
        "An Adjustment power moves 1, 2 or 3 dice by level, to ±3, for the scene. "
        "It raises an ally on an 8, and lowers a foe whose defence it beats.",
    )

    def join_form(self, table: MocTable, act: Act) -> Form:
        rated = "Body 3, Mind 2, Spirit 4, Speed 5"
        questions = [
            characters.NAME,
            Question(
                "level", "Base pool: 2 normal, 4 heroic, 6 super", 2, value="4", required=True
            ),
            Question(
                "ratings", "Characteristics, 1 to 5; any left out is 3", _RATINGS_LENGTH, rated
            ),
            Question("skills", "Skills and their dice", _SKILLS_LENGTH, "Climb 4", long=True),
        ]
        budget = table.settings.budget
        title = f"A new character: {budget} points" if budget else "A new character"
        return Form(title, questions, "moc.create")

    def opponent_form(self, table: MocTable, act: Act) -> Form:
        return characters.opponent_form(self.join_form(table, act))

    def from_stock(
        self, table: MocTable, act: Act, name: str, parts: Mapping[str, Any], *, npc: bool
    ) -> Person:
        return stock.make(table, act, name, parts, npc=npc)

    def ratings(self, table: MocTable, character: Person) -> Mapping[str, int]:
        return growth.ratings(character.sheet)

    def sheet(self, table: MocTable, act: Viewer, character: Person) -> Card:
        return views.sheet_card(table, act, character)

    def tracks(self, table: MocTable, character: Person | None) -> list[Track]:
        return resources.tracks(table, character.sheet) if character else []

    def pools(self, table: MocTable, act: Act, character: Person | None) -> list[Pool]:
        return resources.pools(table, act, character) if character else []

    def is_out(self, table: MocTable, character: Person) -> bool:
        return table.is_out(character)

    def turn_card(self, table: MocTable, act: Viewer, character: Person) -> Card:
        owed = table.attacks_on(character)
        return roll_card.build(table, act, character.id, owed[0].id if owed else 0).card()

    def turn_builders(self, table: MocTable) -> Mapping[str, Callable[..., Builder]]:
        return {"moc.card": roll_card.build}

    def reacting(self, table: MocTable, character: Person | None) -> Reacting:
        return Reacting(ways=list(rolling.free_pools(character)) if character else [])

    def could_fall(self, table: MocTable, character: Person, way: str) -> bool:
        return rolling.could_fall(table, character)

    def call_names(self, table: MocTable, character: Person) -> list[str]:
        return list(uses.on_sheet(character.sheet))

    def called_card(self, table: MocTable, act: Act, character: Person, called: Called) -> Builder:
        return roll_card.build(table, act, character.id, called=called)

    def reactions(self, table: MocTable) -> list[Reaction]:
        return [rolling.awaited(table, attack) for attack in table.attacks]

    def tasks(self, table: MocTable, act: Act, character: Person | None) -> list[Task]:
        if character is None:
            return do_menu.for_gm(table, act)
        return do_menu.for_character(table, act, character)

    def edit_questions(self, table: MocTable, act: Act, character: Person) -> list[Question]:
        sheet = character.sheet
        own = {"level", *CASCADES, *sheet.secondaries}
        rated = "\n".join(f"{k} {v}" for k, v in growth.rated(sheet).items() if k.lower() in own)
        label = "Ratings; add a secondary as Speed 4"
        return [
            Question("ratings", label, _RATINGS_LENGTH, value=rated, long=True),
            Question("notes", "Notes", NOTES_LENGTH, value=sheet.notes, long=True),
        ]

    def edit(self, table: MocTable, act: Act, character: Person, entry: Entry) -> None:
        creation.edit(table, act, character, entry)

    def initiative(self, table: MocTable, act: Act, character: Person) -> tuple[int, str]:
        speed = character.sheet.secondary("speed")
        throw = effect.throw(act.dice.for_character(sheets.is_kept(table, character)), speed)
        faces = " ".join(map(str, throw.dice().faces))
        return throw.number, clip(f"Speed {speed}d10: {faces}", 100)

    def tie_break(self, table: MocTable, character: Person) -> int:
        return character.sheet.secondary("speed")

    def status(self, table: MocTable, character: Person) -> list[str]:
        return views.status(character.sheet)

    def stats(self, table: MocTable, character: Person) -> Mapping[str, int]:
        sheet = character.sheet
        return growth.rated(sheet) | {each.title(): sheet.primary(each) for each in CASCADES}

    def adopt(self, table: MocTable, act: Act, character: Person) -> None:
        if not access.is_gm(table, act):
            creation.require_budget(table, character, 0)

    def start_fresh(self, table: MocTable, character: Person) -> None:
        sheet = character.sheet
        sheet.spent = {}
        sheet.emptied = []
        sheet.fatigue = 0
        sheet.adjustment = 0

    def encounter_ended(self, table: MocTable, act: Act, entry: Entry) -> None:
        resources.end_scene(table, entry)

    def scene_ended(self, table: MocTable, act: Act, entry: Entry) -> None:
        resources.end_scene(table, entry)

    def after_move(self, table: MocTable, act: Act, entry: Entry) -> None:
        resources.settle(table, entry)

    def empty_sheet(self, table: MocTable) -> Sheet:
        return Sheet(level=2, primaries=dict.fromkeys(get_args(Cascade), 1))

    def forget(self, table: MocTable, character: Person) -> None:
        character.sheet = self.empty_sheet(table)

    def public_sheet(self, table: MocTable, character: Person) -> Sheet:
        # The level, the primaries and Toughness stay, since they are the sizes of the pools.
        sheet = character.sheet
        sizes = {name: n for name, n in sheet.secondaries.items() if name == "toughness"}
        return sheet.model_copy(
            update={"skills": [], "sets": [], "persistents": [], "secondaries": sizes}
        )
