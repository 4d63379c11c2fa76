"""Subsume as the shared commands see it."""

from collections.abc import Callable, Mapping, Sequence
from typing import Any

from bot.games.subsume import (
    advantages,
    checks,
    connections,
    creation,
    editing,
    gm_tasks,
    healing,
    interludes,
    offers,
    open_checks,
    opening_stakes,
    people,
    player_tasks,
    roll_card,
    scene_settings,
    storyteller,
    token_pools,
    tracks,
    traits,
    views,
)
from bot.games.subsume.sheet import KINDS, Person, Sheet
from bot.games.subsume.state import SubsumePlay, SubsumeTable, with_origins
from bot.rules import access, characters, references
from bot.rules.blocks import Block
from bot.rules.builder import Builder
from bot.rules.cards import Button, Card, Form, Question
from bot.rules.entry import Entry
from bot.rules.game import Game, with_settings
from bot.rules.handles import Called, Difficulty, Pool, Reacting, Reaction, Task, Track
from bot.rules.references import Kind
from bot.rules.table import Act, Viewer


class Subsume(Game[SubsumeTable]):
    key = "subsume"
    title = "Subsume"
    table = SubsumeTable
    play = SubsumePlay
    gm = "Storyteller"
    kinds = KINDS
    out_of_turn = "refuse"
    difficulty = Difficulty("Modifier −{}", 0, checks.MODIFIER_LIMIT)
    asks = (interludes.Progressions(), healing.Healings())
    stats_box = "powers"
    keeps_sheets = True
    secret_fields = ("goal",)
    upgrades = (with_settings(reaction_deadline=12, gm_sheets="open"), with_origins)
    house_rules = (
        "Each advantage is worth 1, and they stack. The other side's are -1.",
        "The total alone decides a check, even on a natural 1 or 20.",
        "An ally helps or hinders before the die, and with powers only.",
        "One kind of damage counts on a check. With no kind by its deadline, the worst does.",
        "A burden earns a token only if the Storyteller calls on it and the check succeeds.",
        "A check ends its turn, unless the turn is kept.",
        "The stakes offered for an encounter are ours, as is an obstacle's limit of 4.",
        "Once a character has been played, a new advantage needs the Storyteller's grant, "
        "unless an interlude gives it.",
        "The ready characters, stock opponents and quick-start lists are ours.",
    )

    def join_form(self, table: SubsumeTable, act: Act) -> Form:
        return creation.form()

    def opponent_form(self, table: SubsumeTable, act: Act) -> Form:
        return storyteller.npc_form()

    def from_stock(
        self, table: SubsumeTable, act: Act, name: str, parts: Mapping[str, Any], *, npc: bool
    ) -> Person:
        sheet = storyteller.npc_sheet(**parts) if npc else creation.ready_sheet(parts)
        return characters.create(table, act, name, sheet, npc=npc)

    def ratings(self, table: SubsumeTable, character: Person) -> Mapping[str, int]:
        """Each Life's Advantage is a +1. Only the rules and the Storyteller change a power."""
        return {f"Advantage: {each.name}": True for each in character.sheet.advantages}

    def granted(self, table: SubsumeTable, character: Person, before: Sheet, entry: Entry) -> None:
        # A Sacrifice may have come between the request and its grant.
        for each in character.sheet.advantages:
            if each not in before.advantages:
                traits.require_unsacrificed(before, each.name, each.category, "Refuse this.")
        if character.sheet.slots != before.slots:
            traits.warn_of_clashes(table, entry, character)

    def sheet(self, table: SubsumeTable, act: Viewer, character: Person) -> Card:
        return views.sheet_card(table, act, character)

    def tracks(self, table: SubsumeTable, character: Person | None) -> list[Track]:
        if character is None:
            return [tracks.obstacle(table)] if table.encounter else []
        return [tracks.of(character, kind) for kind in KINDS]

    def pools(self, table: SubsumeTable, act: Act, character: Person | None) -> list[Pool]:
        if character is None:
            return [
                token_pools.as_pool(table, act, "Storyteller", table.bank),
                token_pools.as_pool(table, act, "Pool", table.pool),
            ]
        # Storyteller characters draw on the Storyteller's tokens; a former player's keep theirs.
        own = character.sheet.tokens
        return (
            [token_pools.as_pool(table, act, character.id, own)]
            if character.owner or own.count
            else []
        )

    def is_out(self, table: SubsumeTable, character: Person) -> bool:
        return character.sheet.is_out

    def turn_card(self, table: SubsumeTable, act: Viewer, character: Person) -> Card:
        return roll_card.show(table, act, character.id)

    def edit_questions(self, table: SubsumeTable, act: Act, character: Person) -> list[Question]:
        return editing.questions(table, act, character)

    def edit(self, table: SubsumeTable, act: Act, character: Person, entry: Entry) -> None:
        editing.apply(table, act, character, entry)

    def reserved_names(self, table: SubsumeTable) -> Sequence[str]:
        return ("Storyteller", "Pool", tracks.OBSTACLE, "Players", "Opponents")

    def takes_turns(self, table: SubsumeTable, character: Person) -> bool:
        return character.owner is not None

    def turn_builders(self, table: SubsumeTable) -> Mapping[str, Callable[..., Builder]]:
        return {"subsume.build": roll_card.build}

    def reacting(self, table: SubsumeTable, character: Person | None) -> Reacting | None:
        """A Storyteller is asked once, for all their characters."""
        if character and character.owner is None:
            return None
        return Reacting("Pass when I am asked to help or hinder", can_fall=False)

    def call_names(self, table: SubsumeTable, character: Person) -> list[str]:
        return [kind.title() for kind in KINDS]

    def called_card(
        self, table: SubsumeTable, act: Act, character: Person, called: Called
    ) -> Builder:
        return roll_card.called_for(table, act, people.actor(table, act, character.id), called)

    def reactions(self, table: SubsumeTable) -> list[Reaction]:
        return [open_checks.awaited(table, check) for check in table.checks]

    def board(self, table: SubsumeTable) -> tuple[list[Block], list[Button]]:
        return views.board(table)

    def ending(self, table: SubsumeTable) -> str:
        return scene_settings.ending(table)

    def tasks(self, table: SubsumeTable, act: Act, character: Person | None) -> list[Task]:
        if character is None:
            return gm_tasks.for_scene(table, act)
        own = player_tasks.listed(table, act, character) if character.owner else []
        return own + (gm_tasks.about(table, act, character) if access.is_gm(table, act) else [])

    def gm_screen(self, table: SubsumeTable, act: Viewer) -> tuple[list[Block], list[Button]]:
        amendable = table.amendable(act)
        owed = [each for each in amendable if each.awaits_healing]
        buttons = [Button("Heal or amend…", "subsume.judge", (r.number,)) for r in owed[:1]]
        if amendable and amendable[-1] not in owed[:1]:
            buttons.append(Button("Amend…", "subsume.judge", (amendable[-1].number,)))
        return views.notes(table, act), [views.PLAY_ON] if self.ending(table) else buttons

    def adopt(self, table: SubsumeTable, act: Act, character: Person) -> None:
        sheet = character.sheet
        sheet.offers = []
        sheet.stance = None
        sheet.former_owner = None
        sheet.tokens.gains = {}
        for condition in sheet.conditions:
            condition.id = 0

    def empty_sheet(self, table: SubsumeTable) -> Sheet:
        return Sheet(powers=[])

    def forget(self, table: SubsumeTable, character: Person) -> None:
        character.sheet = self.empty_sheet(table)
        # A roll can't be amended without one of the powers that were in it.
        table.rolled = [
            each
            for each in table.rolled
            if character.id not in references.found(each.check, Kind.CHARACTER)
        ]
        # With no target, an offer would be open to everyone.
        for sheet in (each.sheet for each in table.characters):
            sheet.offers = [each for each in sheet.offers if each.target != character.id]

    def joined(self, table: SubsumeTable, act: Act, character: Person) -> None:
        if not character.sheet.damage:
            table.scene.healthy.append(character.id)

    def start_question(self, table: SubsumeTable) -> Question:
        return opening_stakes.question(table)

    def encounter_started(self, table: SubsumeTable, act: Act, entry: Entry) -> None:
        opening_stakes.apply(table, act, entry)

    def round_started(self, table: SubsumeTable, act: Act, entry: Entry) -> None:
        offers.lapse(table, "round")
        table.scene.made = {}
        table.scene.arrivals = {}

    def turn_ended(self, table: SubsumeTable, act: Act, character: Person, entry: Entry) -> None:
        # A turn that was only cut short can be taken up again in this round.
        seat = table.encounter.seat(character.id) if table.encounter else None
        if seat and seat.acted:
            table.scene.arrivals.pop(character.id, None)

    def encounter_ended(self, table: SubsumeTable, act: Act, entry: Entry) -> None:
        entry.lines += scene_settings.verdict(table)
        scene_settings.clear(table, entry)

    def scene_ended(self, table: SubsumeTable, act: Act, entry: Entry) -> None:
        scene_settings.clear(table, entry)

    def retired(self, table: SubsumeTable, act: Act, character: Person, entry: Entry) -> None:
        for link in character.sheet.connections:
            if link in connections.find_all(table, character, link.slots[0], "resurface"):
                connections.stir(entry, character, link)

    def after_move(self, table: SubsumeTable, act: Act, entry: Entry) -> None:
        open_checks.drop_absent(table)
        healing.drop_needless(table)
        advantages.share_plans(table)
        token_pools.age(table, act)
        traits.warn_of_newcomers(table, act, entry)

    def leave_out_of_files(self, table: SubsumeTable) -> None:
        table.rolled = []

    def conceal(self, table: SubsumeTable, gone: set[int]) -> None:
        views.conceal(table, gone)

    def public_sheet(self, table: SubsumeTable, character: Person) -> Sheet:
        sheet = character.sheet
        return Sheet(powers=[], damage=sheet.damage, tokens=sheet.tokens, stance=sheet.stance)

    def vague_sheet(self, table: SubsumeTable, character: Person) -> Sheet:
        return Sheet(powers=[], stance=character.sheet.stance)
