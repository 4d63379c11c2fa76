"""The table at a glance. The board is public, so it is drawn for nobody in particular."""

from dataclasses import replace

from bot.features.encounter import endings
from bot.rules import access, reactions, tokens, turns
from bot.rules.cards import JOIN, SCREEN, Button, Card, Line, bold
from bot.rules.game import game_of
from bot.rules.table import NOBODY, Act, AnyCharacter, AnyTable
from bot.rules.text import counted, joined, those_true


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
                lines += _row(table, act, "✕ " if game.is_out(table, character) else "", character)
        lines = lines or ["Nobody has joined yet."]
        buttons = [JOIN, *buttons] if not characters else [*buttons, replace(JOIN, style="plain")]
    else:
        title = f"{encounter.name} · {turns.round_name(table)}"
        lines += _order(table, act, characters)
        buttons.insert(0, turns.TAKE_TURN)
        if (floor := turns.acting_now(table)) and not table.character(floor.character).hidden:
            buttons.insert(1, turns.done_button(table, floor))
    if shared := game.pools(table, act, None):
        lines.append(" · ".join(map(str, shared)))
    own_lines, own_buttons = game.board(table)
    waiting, answers = reactions.for_board(table)
    own_lines, own_buttons = [*own_lines, *waiting], [*own_buttons, *answers]
    if encounter and encounter.ending:
        own_lines.append(encounter.ending)
        own_buttons.insert(0, endings.button(encounter))
    buttons += [*own_buttons, *tokens.take_buttons(table, act), SCREEN]
    marks = those_true({"closed": table.closed, "paused": table.paused is not None})
    return Card(
        title,
        [*lines, *own_lines],
        [] if table.closed else buttons,
        footer=joined(game.title, encounter.kind if encounter else "", *marks),
        again=Button("", "board.peek"),
    )


def _order(table: AnyTable, act: Act, characters: list[AnyCharacter]) -> list[Line]:
    game, encounter = game_of(table), turns.running(table)
    shown = {character.id: character for character in characters}
    lines: list[Line] = []
    ready, floor = {seat.character for seat in turns.up(table)}, turns.acting_now(table)
    for seat in sorted(
        encounter.seats, key=lambda s: not game.order.single and s.side != "players"
    ):
        character = shown.get(seat.character)
        if character is None or not seat.present:
            continue
        if game.is_out(table, character):
            mark = "✕"
        elif not game.takes_turns(table, character):
            mark = "with" if seat.side == "players" else "vs"
        elif seat.held or seat is floor:
            mark = "…" if seat.held else "▶"
        else:
            mark = "✓" if seat.acted else "○" if seat.character in ready else "·"
        score = "" if seat.initiative is None else f"{seat.initiative} "
        lines += _row(table, act, f"{mark} {score}", character)
    if encounter.extras:
        lines.append(f"vs {counted(encounter.extras, 'unnamed opponent')}")
    if turns.everyone_away(table):
        lines.append("Paused: everyone is away.")
    elif not turns.able(table):
        lines.append("Nobody is left to act.")
    elif floor and floor.character in shown:
        doing = "is taking a turn" if floor.claimed else "is up"
        lines.append(f"{shown[floor.character].name} {doing}.")
    elif floor or not ready.intersection(shown):
        lines.append(f"Waiting on the {game.gm}.")
    elif any(seat.claimed is None and seat.character in ready for seat in encounter.seats):
        lines.append("Anyone marked ○ may go.")
    return lines


def _row(table: AnyTable, act: Act, mark: str, character: AnyCharacter) -> list[Line]:
    game = game_of(table)
    facts = [str(track) for track in game.tracks(table, character) if track.value] or ["unhurt"]
    if game.is_out(table, character):
        facts.append("out of the scene")
    facts += [*game.status(table, character), *those_true({"away": character.owner in table.away})]
    facts += [str(p) for p in game.pools(table, act, character) if p.count != (p.full or 0)]
    head: Line = [mark, bold(character.name), f"  {facts[0]}"]
    # An em space, since Discord trims ordinary ones from the start of a line.
    return [head, *(f"\u2003{fact}" for fact in facts[1:])]
