"""Starting, changing and ending an encounter."""

import re
from collections.abc import Sequence
from dataclasses import replace

from bot.dice.cup import Cup
from bot.rules import (
    access,
    conditions,
    groups,
    mentions,
    reactions,
    rounds,
    scenes,
    secrecy,
    sheets,
    turns,
)
from bot.rules.access import Who
from bot.rules.blocks import Block, Remark
from bot.rules.cards import BOARD, Button, Card
from bot.rules.entry import Entry, entry_about
from bot.rules.errors import NoChange, RuleError, stale
from bot.rules.game import game_of
from bot.rules.names import exact, pick_name
from bot.rules.registry import features
from bot.rules.table import MAIN, Act, AnyCharacter, AnyTable, Encounter, Seat, Side
from bot.rules.text import counted, joined, listed, named, within

EXTRAS_LIMIT = 1000
ROUND_LIMIT = 10_000

_COUNT = re.compile("[0-9]{1,9}")


def start(
    table: AnyTable,
    act: Act,
    name: str | None = None,
    kind: str | None = None,
    opponents: str | Sequence[Who] | None = None,
    surprise: Side | None = None,
    first: Side | None = None,
    cast: Sequence[AnyCharacter] = (),
) -> Entry:
    """`cast` are seated from wherever they are. By default, it seats those in this scene."""
    access.require_gm(table, act, "start an encounter")
    if table.encounter:
        raise RuleError(
            f"{table.encounter.name} is still running. Use /encounter end first.", BOARD
        )
    foes, extras = _opponents(table, act, opponents)
    # Naming copies of someone who is in this scene doesn't bring in their original too.
    copied = {each.group for each in foes}
    present = cast or [
        each
        for each in _present(table)
        if each.id not in copied and not groups.is_only_a_model(table, each)
    ]
    others = [each for each in present if each not in foes]
    for foe in foes:
        _require_free(table, foe)
    party = [each for each in others if each.owner is not None]
    foes += [each for each in others if each.owner is None]
    if not party and (cast or table.scenes):
        raise RuleError("That would seat no player. Name their characters in cast.")
    if not party:
        raise RuleError("Nobody has a character to play yet. Players join from /status.")
    encounter = table.encounter = Encounter(
        id=act.number,
        name=named(name) if name else "Encounter",
        kind=_kind(table, kind) if kind else None,
        extras=extras,
        surprise=surprise,
        # Whoever springs a surprise has also started it, unless the GM says otherwise.
        first=first or surprise,
        channel=act.channel,
    )
    entry = Entry(headline=f"{encounter.name} begins", fresh_board=True)
    entry.about = [character.id for character in (*party, *foes)]
    entry.lines.append(f"With {listed(str(character) for character in party)}")
    seen = secrecy.in_the_open(foes)
    against = [groups.label(mob) for mob in groups.together(seen)]
    if extras:
        against.append(counted(extras, "unnamed opponent"))
    entry.milestone = f"{encounter.name} began."
    if against:
        entry.lines.append(f"Against {listed(against)}")
        entry.milestone = f"{encounter.name} began, against {listed(against)}."
    if encounter.first:
        entry.lines.append(f"The {encounter.first} started it.")
    if surprise:
        entry.lines.append(f"The {surprise} have surprise.")
    entry.secrets += [
        f"{groups.label(mob)} takes part, hidden."
        for mob in groups.together(foes)
        if mob[0] not in seen
    ]
    for character in party:
        _seat(table, act, entry, character, "players")
    for character in foes:
        _seat(table, act, entry, character, "opponents")
    if opponents is None:
        idle = [c for c in access.visible(table, Act()) if c.owner is None and c not in foes]
        idle = [each for each in idle if not scenes.busy_elsewhere(table, each)]
        entry.buttons += [
            Button(f"Add {each.name}", "encounter.add", (each.id,), spare=True)
            for each in idle[-3:]
        ]
    game_of(table).encounter_started(table, act, entry)
    return entry


def add(table: AnyTable, act: Act, who: Who, side: Side | None = None) -> Entry:
    encounter = turns.running(table)
    character = access.managed(table, act, who)
    if side is not None:
        access.require_gm(table, act, "choose a side")
    _require_free(table, character)
    seat = turns.seat_of(table, character)
    if seat and side in (None, seat.side):
        raise NoChange(f"{character.name} is already in this encounter.", BOARD)
    side = side or ("opponents" if character.owner is None else "players")
    entry = entry_about(character, f"{character} joins {encounter.name}")
    entry.lines.append(f"On the {side}' side.")
    seat = _seat(table, act, entry, character, side)
    if seat.acted:
        entry.lines.append("They have already acted this round.")
    return entry


def seat_beside(
    table: AnyTable, act: Act, entry: Entry, newcomer: AnyCharacter, ally: AnyCharacter
) -> None:
    """For someone who is summoned: on their ally's side, if that ally is in the encounter."""
    if seat := turns.seat_of(table, ally):
        _seat(table, act, entry, newcomer, seat.side)


def move_in(table: AnyTable, act: Act, who: Who) -> Entry:
    """Join this encounter, and leave any other."""
    scenes.send(table, access.managed(table, act, who), table.selected)
    return add(table, act, who)


def enter_buttons(table: AnyTable, character: AnyCharacter) -> list[Button]:
    """For a new character's card, if an encounter is running."""
    return [turns.enter_button(character)] if table.encounter else []


def remove(table: AnyTable, act: Act, who: Who) -> Entry:
    encounter = turns.running(table)
    character = access.managed(table, act, who)
    _seated(table, character).present = False
    return entry_about(character, f"{character} leaves {encounter.name}")


def skip(table: AnyTable, act: Act, who: Who | None = None) -> Entry:
    access.require_gm(table, act, "skip a turn")
    turns.running(table)
    if who is not None:
        skipped = access.find(table, act, turns.whose_turn(table, act, who))
        seat = turns.turn_seat(table, skipped) or _seated(table, skipped)
    elif floor := turns.acting_now(table):
        seat = floor
    elif len(ready := turns.up(table)) == 1:
        seat = ready[0]
    else:
        raise RuleError("Nobody has taken the turn, so say who to skip.", BOARD)
    character = table.character(seat.character)
    if seat not in turns.waiting(table):
        raise RuleError(f"{character.name} has no turn left to skip this round.", BOARD)
    turns.finish(table, seat)
    whose = groups.label(turns.fellows(table, character))
    return entry_about(character, f"{whose}'s turn is skipped")


def edit(
    table: AnyTable,
    act: Act,
    name: str | None = None,
    kind: str | None = None,
    round_number: int | None = None,
    extras: int | None = None,
    again: Who | None = None,
    order: str | None = None,
) -> Entry:
    access.require_gm(table, act, "edit the encounter")
    encounter = turns.running(table)
    before = encounter.model_copy(deep=True)
    entry = Entry(headline="Encounter edited")
    if name is not None:
        encounter.name = named(name)
    if kind is not None:
        encounter.kind = None if exact(kind, ["none"]) else _kind(table, kind)
    if round_number is not None:
        encounter.round = within(round_number, "The round", 1, ROUND_LIMIT)
    if extras is not None:
        encounter.extras = within(extras, "Unnamed opponents", 0, EXTRAS_LIMIT)
    if again is not None:
        character = access.find(table, act, turns.whose_turn(table, act, again))
        for seat in groups.seats(table, _seated(table, character)):
            seat.acted = False
        encounter.last_actor = None
        who = groups.label(turns.fellows(table, character))
        entry.notes.append(f"{who} may act again this round.")
    if order is not None:
        _reorder(table, act, entry, order)
    if encounter == before:
        raise RuleError(
            "That changes nothing. Give a new name, kind, round, extras, again or order."
        )
    entry.change("Name", before.name, encounter.name)
    entry.change("Kind", before.kind or "none", encounter.kind or "none")
    entry.change("Round", before.round, encounter.round)
    entry.change("Unnamed opponents", before.extras, encounter.extras)
    return entry


def end(table: AnyTable, act: Act, encounter_id: int | None = None, sure: str = "") -> Entry | Card:
    access.require_gm(table, act, "end the encounter")
    if encounter_id is not None and (not table.encounter or table.encounter.id != encounter_id):
        raise stale("That encounter is already over.")
    encounter = turns.running(table)
    if scenes.here(table) is None and encounter.channel != act.channel:
        access.require_in_the_open(act, f"Everyone must hear that {encounter.name} is over")
    waiting = [] if sure else _would_lapse(table, act)
    # A button can be tapped by a slip.
    if waiting or (encounter_id is not None and not sure):
        lines: list[Block] = [f"{each} is still waiting, and would lapse." for each in waiting]
        label = "End it anyway" if waiting else "End it"
        end_it = Button(label, "encounter.end", (encounter.id, "sure"), "danger")
        return Card(f"End {encounter.name}?", lines or ["It ends for everyone."], [end_it, BOARD])
    entry = Entry(headline=f"{encounter.name} ends", lines=[f"In {turns.round_name(table)}."])
    if encounter.ending:
        entry.lines.append(encounter.ending)
    wind_up(table, act, entry)
    for feature in features():
        feature.encounter_ended(table, act, entry)
    return entry


def _would_lapse(table: AnyTable, act: Act) -> list[str]:
    """Each game has its own ways of dropping a reaction, so this ends a copy and looks."""

    def ones(_sides: int, many: int) -> list[int]:
        return [1] * many

    if not reactions.pending(table):
        return []
    spare = table.model_copy(deep=True)
    pretending = replace(act, dice=Cup(ones, ones))
    wind_up(spare, pretending, Entry(headline=""))
    reactions.lapse_impossible(spare, pretending, Entry(headline=""))
    left = {each.key for each in reactions.pending(spare)}
    return [each.title for each in reactions.pending(table) if each.key not in left]


def end_button(encounter: Encounter) -> Button:
    return Button("End encounter", "encounter.end", (encounter.id,), "danger")


def wind_up(table: AnyTable, act: Act, entry: Entry) -> None:
    entry.add_milestone(_how_it_ended(table, act))
    for seat in turns.running(table).seats:
        seat.present = False
    rounds.settle(table, act, entry)  # Ends any turn that is under way.
    table.encounter = None
    reactions.end_scene(table, act, entry)
    for character in scenes.cast(table):
        character.retired |= character.temporary
    conditions.scene_ended(table, entry)
    game_of(table).encounter_ended(table, act, entry)


def _how_it_ended(table: AnyTable, act: Act) -> str:
    encounter = turns.running(table)
    seated = [table.character(seat.character) for seat in encounter.seats if seat.present]
    known = [each for each in seated if not secrecy.is_unknown(each, act)]
    fallen = [each for each in known if game_of(table).is_out(table, each)]
    ended = f"{encounter.name} ended in {turns.round_name(table)}."
    return joined(
        ended, encounter.ending, f"Out: {groups.names(fallen)}." if fallen else "", by=" "
    )


def kinds(table: AnyTable, act: Act) -> list[str]:
    return list(game_of(table).kinds)


def _present(table: AnyTable) -> list[AnyCharacter]:
    """The main scene holds everyone who is in no other, so there it is each player's active one."""
    cast = [each for each in scenes.cast(table) if not each.retired]
    if table.selected != MAIN:
        return cast
    return [c for c in cast if c.owner is not None and access.active(table, c.owner) is c]


def _require_free(table: AnyTable, character: AnyCharacter) -> None:
    if scenes.busy_elsewhere(table, character):
        move = [Button("Move them here", "encounter.move", (character.id,))]
        raise RuleError(
            f"{character.name} is in another scene's encounter, and can be in only one. "
            "/scene cast takes them out of it.",
            *(move if table.encounter else []),
        )


def _reorder(table: AnyTable, act: Act, entry: Entry, typed: str) -> None:
    encounter = turns.running(table)
    game = game_of(table)
    if not game.order.single:
        raise RuleError(f"{game.title} has no fixed turn order to edit. See /help encounters.")
    names = [turns.whose_turn(table, act, each) for each in access.split_names(table, act, typed)]
    named_seats = [_seated(table, access.find(table, act, name)) for name in names]
    first = [each.character for seat in named_seats for each in groups.seats(table, seat)]
    encounter.seats.sort(
        key=lambda s: first.index(s.character) if s.character in first else len(first)
    )
    seated = [table.character(seat.character) for seat in encounter.seats if seat.present]
    shown = groups.together(secrecy.in_the_open(seated))
    entry.notes.append(f"Order: {', '.join(map(groups.label, shown))}")


def _kind(table: AnyTable, kind: str) -> str:
    return pick_name(kind, game_of(table).kinds, "kind of encounter")


def _opponents(
    table: AnyTable, act: Act, given: str | Sequence[Who] | None
) -> tuple[list[AnyCharacter], int]:
    """Ids from a menu, or typed names, among which a bare number is opponents without a sheet."""
    names = access.character_names(table, act)
    foes: dict[int, AnyCharacter] = {}
    extras = 0
    for item in access.split_names(table, act, given):
        if isinstance(item, str) and _COUNT.fullmatch(item) and not exact(item, names):
            extras += int(item)
        else:
            foe = access.find(table, act, item)
            foes[foe.id] = foe
    return list(foes.values()), within(extras, "Unnamed opponents", 0, EXTRAS_LIMIT)


def _seat(table: AnyTable, act: Act, entry: Entry, character: AnyCharacter, side: Side) -> Seat:
    encounter = turns.running(table)
    game = game_of(table)
    scenes.send(table, character, table.selected)
    seat = encounter.seat(character.id)
    if seat is None:
        seat = Seat(character=character.id)
        seats = encounter.seats
        place = len(seats)
        seat.side = side
        if mates := [each for each in groups.seats(table, seat) if each is not seat]:
            place = seats.index(mates[-1]) + 1
            seat.initiative = mates[-1].initiative
            seat.acted = any(each.acted for each in mates) and not any(
                each in mates for each in turns.waiting(table)
            )
            seat.event = "ended" if seat.acted else "none"
        elif rolled := game.initiative(table, act, character):
            score = seat.initiative = rolled[0]
            lower = (i for i, other in enumerate(seats) if _goes_before(table, seat, other))
            place = next(lower, place)
            kept = sheets.is_kept(table, character)
            brief = f"{mentions.of(character.id, groups.stem(character))} {score}"
            full = f"{brief}: {rolled[1]}"
            if kept:
                entry.secrets.append(full)
            if not secrecy.any_hidden(character):
                entry.notes.append(Remark(subject="Initiative", text=brief if kept else full))
        seats.insert(place, seat)
        game.joined(table, act, character)
    seat.present = True
    seat.side = side
    return seat


def _goes_before(table: AnyTable, seat: Seat, other: Seat) -> bool:
    if seat.initiative != other.initiative:
        return other.initiative is None or other.initiative < (seat.initiative or 0)
    mine, theirs = (
        game_of(table).tie_break(table, table.character(each.character)) for each in (seat, other)
    )
    return mine > theirs


def _seated(table: AnyTable, character: AnyCharacter) -> Seat:
    if seat := turns.seat_of(table, character):
        return seat
    raise NoChange(f"{character.name} isn't in this encounter. /encounter add brings them in.")
