"""The table at a glance. The board is public, so it is drawn for nobody in particular."""

from dataclasses import replace

from bot.rules import access, tokens, turns
from bot.rules.cards import JOIN, Button, Card, Line, bold
from bot.rules.game import game_of
from bot.rules.table import NOBODY, Act, AnyCharacter, AnyTable
from bot.rules.text import counted


def board(table: AnyTable, act: Act) -> Card:
    act = replace(act, user=NOBODY)
    game, encounter = game_of(table), table.encounter
    characters = access.visible(table, act)
    lines: list[Line] = [str(track) for track in game.tracks(table, None)]
    buttons = [Button("Sheet", "character.sheet")]
    if encounter is None:
        title = table.title
        for character in characters:
            if character.owner is not None:
                lines += _row(table, act, "✕ " if game.is_out(character) else "", character)
        lines = lines or ["Nobody has joined yet."]
        buttons = [JOIN, *buttons] if not characters else [*buttons, replace(JOIN, style="plain")]
    else:
        title = f"{encounter.name} · round {encounter.round}"
        lines += _order(table, act, characters)
        floor = turns.current(table)
        buttons[:0] = [turns.TAKE_TURN, *([turns.done_button(table, floor)] if floor else [])]
    if shared := game.pools(table, act, None):
        lines.append(" · ".join(f"{pool.name} {pool.count}" for pool in shared))
    own_lines, own_buttons = game.board(table)
    buttons += [*own_buttons, *tokens.take_buttons(table, act)]
    kind = f" · {encounter.kind}" if encounter and encounter.kind else ""
    return Card(
        title,
        [*lines, *own_lines],
        [] if table.closed else buttons,
        footer=f"{game.title}{kind}" + (" · closed" if table.closed else ""),
        again=Button("", "board.peek"),
    )


def _order(table: AnyTable, act: Act, characters: list[AnyCharacter]) -> list[Line]:
    game, encounter = game_of(table), turns.running(table)
    shown = {character.id: character for character in characters}
    lines: list[Line] = []
    for seat in sorted(encounter.seats, key=lambda seat: seat.side != "players"):
        character = shown.get(seat.character)
        if character is None or not seat.present:
            continue
        if game.is_out(character):
            mark = "✕"
        elif not game.takes_turns(character):
            mark = "with" if seat.side == "players" else "vs"
        elif seat.claimed is not None:
            mark = "…" if seat.held else "▶"
        else:
            mark = "✓" if seat.acted else "○"
        lines += _row(table, act, f"{mark} ", character)
    if encounter.extras:
        lines.append(f"vs {counted(encounter.extras, 'unnamed opponent')}")
    if not turns.able(table):
        lines.append("Nobody is left to act.")
    elif (floor := turns.current(table)) and floor.character in shown:
        lines.append(f"{shown[floor.character].name} is taking a turn.")
    elif any(seat.claimed is None for seat in turns.up(table)):
        lines.append(game.order_hint)
    return lines


def _row(table: AnyTable, act: Act, mark: str, character: AnyCharacter) -> list[Line]:
    game = game_of(table)
    facts = [str(track) for track in game.tracks(table, character) if track.value] or ["unhurt"]
    if game.is_out(character):
        facts.append("out of the scene")
    facts += [f"{p.name} {p.count}" for p in game.pools(table, act, character) if p.count]
    head: Line = [mark, bold(character.name), f"  {facts[0]}"]
    # An em space, since Discord trims ordinary ones from the start of a line.
    return [head, *(f"\u2003{fact}" for fact in facts[1:])]
