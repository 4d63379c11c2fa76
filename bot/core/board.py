"""The table at a glance: the public board, and each viewer's private copy."""

from dataclasses import replace

from bot.core.scenes import casting
from bot.core.table import membership
from bot.rules import (
    access,
    asks,
    conditions,
    encounters,
    groups,
    reactions,
    rounds,
    scenes,
    secrecy,
    sheets,
    tokens,
    turn_moves,
    turns,
)
from bot.rules.blocks import Block, Items, Line, Section, Span, bold, link, moment, section
from bot.rules.cards import BOARD, JOIN, SCENES, Button, Card
from bot.rules.feature import Panel
from bot.rules.game import game_of
from bot.rules.handles import Reaction
from bot.rules.registry import features
from bot.rules.situation import NOBODY
from bot.rules.table import HOME, Act, AnyCharacter, AnyTable, Seat, Viewer
from bot.rules.text import counted, joined, listed, those_true

_SHEET = Button("Sheet", "character.sheet")
_ROOMY = 6
"""Up to this many characters get a heading each. More are listed by side."""


def board(table: AnyTable, act: Viewer) -> Card:
    """It is public, so its viewer is NOBODY."""
    assert act.user == NOBODY
    panels = [feature.board(table, act) for feature in features()]
    card = _card(table, act, panels)
    card.public = True
    if not table.closed:
        first, *rest = _public_buttons(table, act, panels) or [JOIN]
        # They give way to a page turner, which opens the same card.
        second = [replace(each, spare=True) for each in _second_button(table, act, rest)]
        card.buttons = [first, *second, access.screen_button(table)]
    return card


def _public_buttons(table: AnyTable, act: Viewer, panels: list[Panel]) -> list[Button]:
    """All that someone might tap, the likeliest first."""
    buttons = rounds.narration_buttons(table)
    if turns.waiting(table):
        buttons.append(turns.TAKE_TURN)
    for panel in panels:
        buttons += panel.buttons
    if scenes.here(table) and not table.encounter:
        buttons.append(casting.STEP_IN)
    buttons += game_of(table).board(table)[1]
    if not (table.encounter or scenes.here(table)):
        buttons.append(replace(JOIN, style="plain") if table.characters else JOIN)
    buttons += tokens.take_buttons(table, act)
    if table.characters:
        buttons.append(_SHEET)
    return buttons


def _second_button(table: AnyTable, act: Viewer, rest: list[Button]) -> list[Button]:
    """The one thing that is waited for, or else a way to the viewer's own board."""
    asked = reactions.seen_from(table, act)
    if len(asked) == 1 and len(asked[0].buttons) == 1:
        return list(asked[0].buttons)
    if asked and all(each.verb for each in asked):
        return [reactions.answer_button(asked[0].verb)]
    if asked:
        return [replace(BOARD, label="Answer…")]
    if ending := _end_buttons(table):
        return ending
    if floor := turns.current(table):
        return [turns.done_button(table, floor)]
    return [replace(BOARD, label="More…")] if len(rest) > 1 else rest


def private_board(table: AnyTable, act: Viewer) -> Card:
    """With all that this viewer can do now, and for a GM with hidden characters too."""
    panels = [feature.board(table, act) for feature in features()]
    card = _card(table, act, panels)
    is_gm = access.is_gm(table, act)
    if table.closed:
        return card
    character = access.active(table, act.user)
    floor = turns.acting_now(table)
    for reaction in reactions.seen_from(table, act):
        asked = any(act.user in ask.users for ask in reaction.asks)
        if asked or (is_gm and reaction.roll) or access.plays(table, act, reaction.character):
            card.buttons += reaction.buttons
    if table.encounter and turn_moves.can_take(table, act):
        card.buttons.append(turns.TAKE_TURN)
    if floor and (is_gm or access.plays(table, act, table.character(floor.character))):
        card.buttons.append(turns.done_button(table, floor, named=is_gm))
    if character and character.owner and not game_of(table).is_out(table, character):
        card.buttons += game_of(table).board(table)[1]
    if is_gm:
        card.buttons += rounds.narration_buttons(table)
    for panel in panels:
        card.buttons += panel.buttons
    if tokens.can_take(table, act):
        card.buttons += tokens.take_buttons(table, act)
    if character and character.owner and scenes.here(table) and character not in scenes.cast(table):
        card.buttons.append(casting.STEP_IN)
    if character:
        card.buttons.append(_SHEET)
    if act.user in table.invited:
        card.buttons.append(membership.TAKE_SEAT)
    if act.user in table.names:
        card.buttons += [tool for panel in panels for tool in panel.tools]
    if any(not s.private for s in table.scenes.values()) or scenes.here(table):
        card.buttons.append(SCENES)
    if not (character or (is_gm and game_of(table).needs_gm)):
        card.buttons.append(JOIN)
    if is_gm:
        card.buttons += [*_end_buttons(table), access.screen_button(table)]
    return card


def channel_for(table: AnyTable, act: Act) -> int:
    """Where a fresh board goes: somewhere that all of its scene can see."""
    if table.encounter:
        return table.encounter.channel
    return act.channel if belongs_here(table, act) else HOME


def belongs_here(table: AnyTable, act: Act) -> bool:
    began_here = table.encounter and table.encounter.channel == act.channel
    return bool(scenes.here(table) or began_here or not (act.private or act.where.linked))


def _end_buttons(table: AnyTable) -> list[Button]:
    if table.encounter and table.encounter.ending:
        return [encounters.end_button(table.encounter)]
    return []


def _card(table: AnyTable, act: Viewer, panels: list[Panel]) -> Card:
    game = game_of(table)
    encounter = table.encounter
    scene = scenes.here(table)
    public = {k for k, s in table.scenes.items() if not (s.private or s.lost)}
    shown = {character.id: character for character in access.visible(table, act)}
    lines: list[Block] = [_waiting_on(table)] if encounter else []
    if encounter and encounter.ending:
        lines.append(encounter.ending)
    asked = reactions.seen_from(table, act)
    for alike in _by_character(asked):
        title = (
            f"Each of {alike[0].character}'s {len(alike)} answers" if alike[1:] else alike[0].title
        )
        lines.append(reactions.status(table, replace(alike[0], title=title)))
    added = [block for panel in panels for block in panel.lines]
    lines += [block for block in added if not isinstance(block, Section)]
    lines += [track.meter() for track in game.tracks(table, None)]
    own = game.board(table)[0]
    if encounter:
        title = f"{encounter.name} · {turns.round_name(table)}"
        seats = [seat for seat in encounter.seats if seat.present and seat.character in shown]
        marks = _marks(table)
        rows = [(_side(table, s), marks[s.character], shown[s.character]) for s in seats]
        rows.sort(key=lambda row: row[0] == "Opponents")
        if encounter.extras:
            lines.append(f"Against {counted(encounter.extras, 'unnamed opponent')}")
    elif scene:
        title = scene.name
        rows = [("Cast", "", each) for each in scenes.cast(table) if each.id in shown]
        if not rows:
            lines.append("Nobody is in this scene yet.")
    else:
        title = table.title
        players = [each for each in shown.values() if each.owner is not None]
        rows = [("Players", "", each) for each in players if each.scene not in public]
        if not players:
            lines.append("Nobody has joined yet.")
    lines += [block for block in own if not isinstance(block, Section)]
    lines += _rows(table, act, rows)
    lines += [block for block in (*own, *added) if isinstance(block, Section)]
    if not scene:
        lines += section("Other scenes", _elsewhere(table, act, public))
    if shared := game.pools(table, act, None):
        counts = [
            piece for pool in shared for piece in (" · ", f"{pool.name} ", bold(str(pool.count)))
        ]
        lines += section("Tokens", [counts[1:]])
    states = those_true({"closed": table.closed, "paused": table.paused is not None})
    if scene:
        states += those_true({scene.name: encounter, "private": scene.private})
    footer = joined(game.title, encounter.kind if encounter else "", *states)
    drawing = next((panel.drawing for panel in panels if panel.drawing), None)
    return Card(title, lines, footer=footer, again=replace(BOARD, label=""), drawing=drawing)


def _by_character(asked: list[Reaction]) -> list[list[Reaction]]:
    """Those that one button answers share a line."""
    found: dict[object, list[Reaction]] = {}
    for each in asked:
        found.setdefault(each.character.id if each.verb else each.key, []).append(each)
    return list(found.values())


def _elsewhere(table: AnyTable, act: Viewer, public: set[int]) -> list[Block]:
    casts: dict[int, list[str]] = {}
    for character in access.visible(table, act):
        if character.scene in public and character.owner is not None:
            casts.setdefault(character.scene, []).append(character.name)
    return [
        [bold(table.scenes[key].name), f" · {listed(names, most=4)} · ", link(act.where.guild, key)]
        for key, names in casts.items()
    ]


def _waiting_on(table: AnyTable) -> Line:
    ready = [seat for seat in turns.up(table) if not seat.held]
    floor = turns.current(table)
    if turns.everyone_away(table):
        return "Paused: everyone is away."
    if game_of(table).ending(table):
        return ["Waiting on ", bold(f"the {game_of(table).gm}"), " to end it, or play on"]
    if floor:
        return ["Waiting on ", bold(turns.name_of(table, floor)), ", who is taking a turn"]
    if rounds.narration_buttons(table):
        return ["Waiting on ", bold(f"the {game_of(table).gm}"), " to narrate"]
    owing = [each.character.name for each in reactions.pending(table) if each.holds_round]
    if owing and not ready:
        return ["Waiting on ", bold(listed(dict.fromkeys(owing), most=4))]
    if not ready:
        return "Waiting on the table." if turns.able(table) else "Nobody is left to act."
    names = listed(turns.names_of(table, ready), most=4)
    deadlines = [asks.deadline(table, turns.ask_key(turns.running(table), s)) for s in ready]
    due = min(filter(None, deadlines), default=None)
    line: list[str | Span] = ["Waiting on ", bold(names)]
    asked = [each.character for each in reactions.pending(table) if each.verb]
    others = [each.name for each in asked if turns.turn_seat(table, each) not in ready]
    if others:
        line += [", and ", bold(listed(dict.fromkeys(others), most=4)), " to answer"]
    return [*line, " · time is up ", moment(due)] if due else line


def _side(table: AnyTable, seat: Seat) -> str:
    return "Turn order" if game_of(table).order.single else seat.side.title()


def _marks(table: AnyTable) -> dict[int, str]:
    game = game_of(table)
    marks = {}
    ready = {seat.character for seat in turns.up(table)}
    floor = turns.acting_now(table)
    for seat in turns.running(table).seats:
        character = table.character(seat.character)
        turn = turns.turn_seat(table, character) or seat
        if game.is_out(table, character):
            mark = "✕"
        elif not game.takes_turns(table, character):
            mark = "with" if seat.side == "players" else "vs"
        elif seat.held or turn is floor:
            mark = "…" if seat.held else "▶"
        else:
            mark = "✓" if turn.acted else "○" if turn.character in ready else "·"
        marks[seat.character] = mark if seat.initiative is None else f"{mark} {seat.initiative}"
    return marks


def _rows(table: AnyTable, act: Viewer, rows: list[tuple[str, str, AnyCharacter]]) -> list[Block]:
    blocks: list[Block] = []
    sides: dict[str, list[Block]] = {}
    placed = {character.id: (side, mark) for side, mark, character in rows}
    mobs = groups.together(character for _side, _mark, character in rows)
    fallen = [mob for mob in mobs if all(_has_fallen(table, each) for each in mob)]
    mobs = [mob for mob in mobs if mob not in fallen]
    for mob in mobs:
        standing = [each for each in mob if not game_of(table).is_out(table, each)] or mob
        (side, mark) = placed[standing[0].id]
        name = groups.label(standing)
        facts = _mob_facts(table, act, mob) if mob[1:] else _facts(table, act, mob[0])
        if len(mobs) <= _ROOMY:
            blocks += section(joined(mark, name, by=" "), facts or ["Unhurt"])
        else:
            sides.setdefault(side, []).extend([[f"{mark} " if mark else "", bold(name)], *facts])
    blocks += [block for side, lines in sides.items() for block in section(side, lines)]
    return blocks + section("✕ Out", [Items(items=[groups.label(mob) for mob in fallen])])


def _has_fallen(table: AnyTable, character: AnyCharacter) -> bool:
    """A player's character keeps their lines, since someone may yet tend them."""
    is_plain = character.owner is None and not secrecy.any_hidden(character)
    return is_plain and game_of(table).is_out(table, character)


def _mob_facts(table: AnyTable, act: Viewer, mob: list[AnyCharacter]) -> list[Block]:
    """Those who are alike are listed together."""
    alike: dict[str, tuple[list[str], list[Block]]] = {}
    for each in mob:
        facts = ["Down"] if game_of(table).is_out(table, each) else _facts(table, act, each)
        number = each.name.removeprefix(groups.stem(each)).strip() or each.name
        alike.setdefault(str(facts), ([], list(facts)))[0].append(number)
    if len(alike) == 1:
        return next(iter(alike.values()))[1]
    blocks: list[Block] = []
    for numbers, same in alike.values():
        blocks += [[bold("No. " + ", ".join(numbers))], *(same or ["Unhurt"])]
    return blocks


def _facts(table: AnyTable, act: Viewer, character: AnyCharacter) -> list[Block]:
    game = game_of(table)
    meters: list[Block] = [track.meter() for track in game.tracks(table, character) if track.value]
    states = {
        "out of the scene": game.is_out(table, character),
        "hidden": secrecy.any_hidden(character),
        "minion": character.minion,
        "away": bool(character.owner) and access.is_away(table, character),
        f"played by {table.names.get(character.lent_to or 0)}": bool(character.lent_to),
    }
    pools = [str(pool) for pool in game.pools(table, act, character) if not pool.is_at_rest]
    seat = turns.seat_of(table, character)
    states["has written"] = bool(seat and seat.wrote and not seat.acted)
    if sheets.is_vague(table, act, character):
        meters = []
        pools = [sheets.word(table, character)]
    held = [conditions.describe(each, game.round) for each in character.conditions]
    words = [*those_true(states), *pools, *sheets.status(table, character), *held]
    return [*meters, Items(items=words)] if words else meters
