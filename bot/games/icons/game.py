"""ICONS as the shared commands see it."""

from collections.abc import Callable, Mapping, Sequence
from functools import partial
from typing import Any

from bot.games.icons import (
    actions,
    adapting,
    bodies,
    buying,
    creation,
    declaring,
    defending,
    determination,
    do_menu,
    dying,
    harm,
    lasting,
    levels,
    limits,
    points,
    resolving,
    revising,
    roll_card,
    summons,
    timeline,
    upgrades,
    views,
)
from bot.games.icons.catalogue import ABILITIES
from bot.games.icons.state import IconsPlay, IconsTable, Person, PoolName, Sheet
from bot.rules import characters, scenes, sheets
from bot.rules.builder import Builder
from bot.rules.cards import Card, Form, Question
from bot.rules.entry import Entry
from bot.rules.game import Game, with_settings
from bot.rules.handles import Called, Difficulty, Pool, Reacting, Reaction, Task, Track
from bot.rules.orders import BY_SIDES
from bot.rules.table import Act, Seat, Viewer

_AVERAGE = 3


class Icons(Game[IconsTable]):
    key = "icons"
    title = "ICONS"
    table = IconsTable
    play = IconsPlay
    order = BY_SIDES
    difficulty = Difficulty(least=0, most=declaring.DIFFICULTY_LIMIT)
    round = "page"
    out_of_turn = "refuse"
    stats_box = "abilities"
    chapter_task = do_menu.REST
    keeps_sheets = True
    secret_fields = ("qualities", "challenges")
    upgrades = (
        with_settings(
            reaction_deadline=12,
            gm_sheets="open",
            compels="wait",
            panel_ends="with done",
            unseen="gm",
        ),
        upgrades.with_sources,
    )
    house_rules = (
        "Powers follow the author's chapter; the core rules were pieced together.",
        "A failed defence is a moderate hit at -1, major at -3 and massive at -5.",
        "Each Determination adds 2 to an effort. If you can't pay in full, you lose 1.",
        "Holds, escapes, rushes, recovery and the slam, stun and kill tests are partly recalled.",
        "The tables for rolling powers are ours.",
        "Someone paralysed, unconscious or out of their body has defence 0, and can't spend.",
        "Suspending a foe takes a test against Willpower, and lasts as Paralysis does.",
        "Nullifying a power on a kept sheet aims at the strongest, or at one that you name.",
        "Point buy has the later edition's prices, and the GM grants points to advance with.",
        "What a level lifts or breaks is ours, as are most speeds.",
        "Only the highest armour counts. Levels stop at 10.",
        "The manual lists every one.",
    )

    def join_form(self, table: IconsTable, act: Act) -> Form:
        return creation.form(hero=True)

    def opponent_form(self, table: IconsTable, act: Act) -> Form:
        return characters.opponent_form(creation.form(hero=False))

    def from_stock(
        self, table: IconsTable, act: Act, name: str, parts: Mapping[str, Any], *, npc: bool
    ) -> Person:
        return creation.from_stock(table, act, name, parts, npc=npc)

    def ratings(self, table: IconsTable, character: Person) -> Mapping[str, int]:
        return buying.ratings(character.sheet)

    def sheet(self, table: IconsTable, act: Viewer, character: Person) -> Card:
        return views.sheet_card(table, act, character)

    def tracks(self, table: IconsTable, character: Person | None) -> list[Track]:
        return [harm.stamina(character), harm.strength(character)] if character else []

    def pools(self, table: IconsTable, act: Act, character: Person | None) -> list[Pool]:
        if character is None:
            return [Pool("Team", table.team, partial(points.add, table, None, "team"), open=True)]
        pools: list[PoolName] = (
            [] if character.owner is None or character.sheet.made_by else ["own"]
        )
        if pools and (character.sheet.luck or levels.modified(character.sheet, "luck").value):
            pools.append("luck")
        return [
            Pool(
                points.NAMES[each],
                points.count(table, character, each),
                partial(points.add, table, character, each),
            )
            for each in pools
        ]

    def is_out(self, table: IconsTable, character: Person) -> bool:
        return levels.is_down(character.sheet)

    def turn_card(self, table: IconsTable, act: Viewer, character: Person) -> Card:
        for action in resolving.owed(table, character)[:1]:
            return roll_card.defence(table, act, character.id, action.id).card()
        return roll_card.panel(table, act, character.id).card()

    def takes_turns(self, table: IconsTable, character: Person) -> bool:
        return bodies.mind_of(table, character) is character

    def tasks(self, table: IconsTable, act: Act, character: Person | None) -> list[Task]:
        if character is None:
            return do_menu.for_gm(table, act)
        return do_menu.for_character(table, act, character)

    def adopt(self, table: IconsTable, act: Act, character: Person) -> None:
        character.sheet.made_by = None
        character.sheet.made_with = ""
        character.sheet.end("possessed", "possessing")

    def start_fresh(self, table: IconsTable, character: Person) -> None:
        character.sheet.effects = []
        character.sheet.used = {}
        character.sheet.mending = 0

    def edit_questions(self, table: IconsTable, act: Act, character: Person) -> list[Question]:
        return creation.questions(character)

    def edit(self, table: IconsTable, act: Act, character: Person, entry: Entry) -> None:
        creation.edit(act, character, entry)

    def reserved_names(self, table: IconsTable) -> Sequence[str]:
        return ("Team",)

    def up(self, table: IconsTable, waiting: list[Seat]) -> list[Seat]:
        def doubts(seat: Seat) -> bool:
            return any(
                each.last for each in levels.conditions(table.character(seat.character).sheet)
            )

        return super().up(table, [seat for seat in waiting if not doubts(seat)] or waiting)

    def status(self, table: IconsTable, character: Person) -> list[str]:
        return [
            *map(harm.describe, character.sheet.effects),
            *(f"{each} on" for each in character.sheet.on),
        ]

    def stats(self, table: IconsTable, character: Person) -> Mapping[str, int]:
        return {name: levels.ability(character.sheet, name).value for name in ABILITIES}

    def turn_builders(self, table: IconsTable) -> Mapping[str, Callable[..., Builder]]:
        return {"icons.panel": roll_card.panel}

    def rehearse_turn(self, table: IconsTable, character: Person) -> None:
        character.sheet.used.pop("page", None)

    def reacting(self, table: IconsTable, character: Person | None) -> Reacting | None:
        """Villains never roll to defend."""
        return Reacting() if character and character.owner else None

    def could_fall(self, table: IconsTable, character: Person, way: str) -> bool:
        return defending.could_fall(table, character)

    def call_names(self, table: IconsTable, character: Person) -> list[str]:
        return list(actions.testable(bodies.body_of(table, character)))

    def called_card(
        self, table: IconsTable, act: Act, character: Person, called: Called
    ) -> Builder:
        return roll_card.test(table, act, character.id, called)

    def seal_latest_roll(self, table: IconsTable) -> None:
        if table.latest:
            table.latest.sealed = True

    def reactions(self, table: IconsTable) -> list[Reaction]:
        defences = [defending.awaited(table, action) for action in table.threats]
        compels = [determination.awaited(table, compel) for compel in table.compels]
        revisions = [revising.awaited(table, *each) for each in revising.undecided(table)]
        return defences + compels + revisions + dying.awaited(table)

    def turn_started(self, table: IconsTable, act: Act, character: Person, entry: Entry) -> None:
        lasting.panel_started(table, entry, character)

    def turn_ended(self, table: IconsTable, act: Act, character: Person, entry: Entry) -> None:
        resolving.forget_spared(table, bodies.body_of(table, character).id)
        # A panel that the GM gives back has its own action. Limits for the page still hold.
        copies = [table.latest.before, table.latest.after] if table.latest else []
        for sheet in [character.sheet, *(c[character.id] for c in copies if character.id in c)]:
            marks = sheet.used.get("page", [])
            marks[:] = [m for m in marks if m not in ("action", "attack", limits.SIDE_ACTION)]
        # There has been time to revise a test that an earlier move rolled.
        if table.latest and table.latest.number != act.number:
            for hero, _use in revising.undecided(table):
                revising.pass_up(table, hero)

    def encounter_started(self, table: IconsTable, act: Act, entry: Entry) -> None:
        table.pages = 0
        summons.follow_into_fight(table, act, entry)

    def round_started(self, table: IconsTable, act: Act, entry: Entry) -> None:
        timeline.turn_page(table, act, entry)

    def encounter_ended(self, table: IconsTable, act: Act, entry: Entry) -> None:
        for used in (character.sheet.used for character in scenes.cast(table)):
            used.pop("page", None)
            used["chapter"] = [mark for mark in used.get("chapter", []) if mark != "recovered"]

    def after_move(self, table: IconsTable, act: Act, entry: Entry) -> None:
        defending.catch_up(table, act, entry)
        scene = table.selected
        threats = [each.id for each in table.threats]
        for character in table.characters:
            resolving.settle_down(table, entry, character)
            if character.scene == scene:
                dying.warn(table, entry, character)
            # A focus whose attack has lapsed is kept for their own next test.
            focus = character.sheet.effect("focused")
            if focus and character.scene == scene and focus.threat not in threats:
                focus.threat = None
        lasting.settle(table, entry)
        adapting.offer_the_hit(table, act, entry)

    def empty_sheet(self, table: IconsTable) -> Sheet:
        return Sheet(abilities=dict.fromkeys(ABILITIES, 1))

    def forget(self, table: IconsTable, character: Person) -> None:
        character.sheet = self.empty_sheet(table)
        table.latest = None
        table.spared = []
        for sheet in (each.sheet for each in table.characters):
            sheet.effects = [e for e in sheet.effects if not (e.power and e.by == character.id)]

    def public_sheet(self, table: IconsTable, character: Person) -> Sheet:
        # Strength and Willpower stay, since they are the sizes of the tracks.
        sheet = character.sheet
        sizes = ("strength", "willpower")
        abilities = {a: levels.natural(sheet, a) if a in sizes else 1 for a in ABILITIES}
        shown = sheet.model_dump(
            include={"damage", "lost_strength", "strained", "effects", "mindless"}
        )
        return Sheet(abilities=abilities, **shown)

    def vague_sheet(self, table: IconsTable, character: Person) -> Sheet:
        shown = character.sheet.model_dump(include={"effects", "mindless"})
        return Sheet(abilities=dict.fromkeys(ABILITIES, _AVERAGE), **shown)

    def leave_out_of_files(self, table: IconsTable) -> None:
        table.latest = None
        table.spared = []
        # An effect's source names a power, which may be on a sheet that the player can't read.
        for bearer in table.characters:
            for effect in bearer.sheet.effects:
                keeper = lasting.keeper_of(table, bearer, effect)
                if keeper is None or (keeper is not bearer and sheets.is_kept(table, keeper)):
                    effect.source = ""
                    effect.stunt_of = ""

    def conceal(self, table: IconsTable, gone: set[int]) -> None:
        resolving.conceal_latest(table)
        adapting.conceal(table)
