"""Making, listing and handing over characters."""

from dataclasses import replace
from functools import partial
from typing import Any

from bot.rules import (
    access,
    conditions,
    encounters,
    groups,
    references,
    scenes,
    secrecy,
    seen,
    sheets,
    tasks,
)
from bot.rules.access import Who
from bot.rules.blocks import Block, Items, Span, bold, section
from bot.rules.cards import JOIN, Button, Card, Form, Question
from bot.rules.entry import Entry, entry_about
from bot.rules.errors import RuleError, Unseen
from bot.rules.game import game_of
from bot.rules.model import NAME_LIMIT
from bot.rules.names import exact, known_or_new
from bot.rules.references import Kind
from bot.rules.registry import features
from bot.rules.situation import NOBODY
from bot.rules.table import (
    NARRATOR,
    Act,
    AnyCharacter,
    AnyTable,
    Character,
    Member,
    SheetT,
    Table,
    Viewer,
)
from bot.rules.text import clip, listed, named, quoted, those_true

IN_PLAY_LIMIT = 50
PER_PLAYER_LIMIT = 10
EVER_LIMIT = 200
_SKIPPED_SHOWN = 20

NAME = Question("name", "Your character's name", NAME_LIMIT, required=True)
"""How every Join form starts."""

READY = Button("Play a ready character", "stock.ready")


def create(
    table: Table[SheetT],
    act: Act,
    name: str,
    sheet: SheetT,
    *,
    npc: bool = False,
    hidden: bool = False,
) -> Character[SheetT]:
    """Add a character for the user, or with `npc` or `hidden` for the GM. Roll no die before it."""
    if npc or hidden:
        access.require_gm(table, act, "make a character that no player plays")
    access.require_admitted(table, act)
    owner = None if npc or hidden else act.user
    waiting = {c.name: c for c in table.characters if c.owner == owner and is_sheetless(table, c)}
    if arrived := waiting.get(exact(name, waiting) or ""):
        arrived.sheet = sheet
        arrived.sheetless = False
        arrived.played = False
        table.active[act.user] = arrived.id
        return arrived
    if len(table.characters) >= EVER_LIMIT:
        raise Unseen(
            f"A table keeps up to {EVER_LIMIT} characters, retired ones included. "
            "Start another table for more."
        )
    require_room(table, owner)
    if access.is_gm(table, act) and not hidden:
        name = known_or_new(name, [c.name for c in table.characters if secrecy.is_unknown(c, act)])
    in_own_scene = scenes.here(table) is not None
    if owner is None and act.private and not in_own_scene:
        hidden = True  # It would be in the main scene, for everyone to see.
    model: Any = Character.__class_getitem__(type(sheet))
    character: Character[SheetT] = model(
        id=act.number,
        name=free_name(table, act, name),
        owner=owner,
        hidden=hidden,
        sheet=sheet,
    )
    if owner is None and in_own_scene:
        character.scene = table.selected
        secrecy.keep_to_this_scene(table, act, character)
    table.characters.append(character)
    if owner is not None:
        table.active[owner] = character.id
        table.names[owner] = act.name
    return character


def is_sheetless(table: AnyTable, character: AnyCharacter) -> bool:
    """One whose empty sheet has been filled in by other means is no longer."""
    if not character.sheetless or character.retired or character.owner is None:
        return False
    empty = character.model_copy(update={"sheet": game_of(table).empty_sheet(table)})
    game_of(table).start_fresh(table, empty)
    return bool(character.sheet == empty.sheet)


def sheet_button(character: AnyCharacter, label: str = "Make their sheet") -> Button:
    return Button(label, "character.unfinished", (character.id,), "main")


def sheet_form(table: AnyTable, act: Viewer, who: int) -> Form:
    name = access.building(table, act, who).name
    form = join_form(table, act)
    filled = [
        replace(each, value=name) if each.key == NAME.key else each for each in form.questions
    ]
    return replace(form, questions=filled)


def welcome(table: AnyTable, act: Act, character: AnyCharacter) -> Entry:
    """The entry for a new character: their sheet, as the table may see it."""
    entry = entry_about(character, f"{character} joins the story")
    reader = act if character.hidden else act.by(NOBODY)
    entry.lines = seen.draw(table, reader, partial(sheet, who=character.id)).lines
    # The sheet's own way to act, so that a first roll needs no command.
    own: list[Button] = []
    if character.owner:
        own = seen.draw_character(table, act, character, game_of(table).sheet).buttons
    first = encounters.enter_buttons(table, character) or [b for b in own if b.style == "main"]
    entry.buttons = [*first[:1], Button("Sheet", "character.sheet", (character.id,), spare=True)]
    entry.preparation = character.owner is None
    list_skipped(table, act, character, entry)
    if others := _others_of_their_player(table, character):
        entry.notes.append(
            f"Their player's commands now act as {character}, not {listed(others, 'or')}. "
            "/character switch goes back."
        )
    return entry


def list_skipped(table: AnyTable, act: Act, character: AnyCharacter, entry: Entry) -> None:
    skipped = [clip(each, NAME_LIMIT) for each in dict.fromkeys(act.skipped)]
    if skipped[_SKIPPED_SHOWN:]:
        skipped[_SKIPPED_SHOWN:] = [f"and {len(skipped) - _SKIPPED_SHOWN} more"]
    for block in section("Skipped", [Items(items=skipped)]):
        entry.note(block, secret=character.owner is None and entry.audience == "table")


def _others_of_their_player(table: AnyTable, character: AnyCharacter) -> list[str]:
    if character.owner is None or access.active(table, character.owner) is not character:
        return []
    theirs = [each for each in table.characters if each.owner == character.owner]
    return [str(each) for each in theirs if each is not character and not each.retired]


def join_form(table: AnyTable, act: Act) -> Form:
    access.require_admitted(table, act)
    return game_of(table).join_form(table, act)


def create_typed(
    table: AnyTable, act: Act, name: str, stats: str | None, npc: bool, hidden: bool
) -> Entry | Form:
    if npc or hidden:
        access.require_gm(table, act, "make a character that no player plays")
    return game_of(table).create(table, act, name, stats, npc, hidden)


def roster(table: AnyTable, act: Viewer) -> Card:
    current = access.active(table, act.user)
    lines: list[Block] = []
    for name, character in access.by_name(access.visible(table, act, retired=True)).items():
        marks = {
            "active": character is current,
            "hidden": character.hidden,
            "retired": character.retired,
        }
        tail = "".join(f" · {mark}" for mark in those_true(marks))
        owner = game_of(table).gm if character.owner is None else table.member(character.owner)
        lent: list[str | Span] = (
            [" · lent to ", table.member(character.lent_to)] if character.lent_to else []
        )
        lines.append([bold(name), " · ", owner, tail, *lent])
    return Card(
        f"Characters · {table.title}",
        lines or ["Nobody has joined yet."],
        [] if table.closed else [JOIN],
        again=Button("", "character.list"),
    )


def sheet(table: AnyTable, act: Viewer, who: Who | None = None) -> Card:
    game = game_of(table)
    if mob := access.mob_named(table, act, who):
        who = min(mob, key=lambda each: game.is_out(table, each)).id
    character = (
        access.acting(table, act) if who is None else access.find(table, act, who, retired=True)
    )
    card = Card(character.name, [f"The {game.gm} keeps this sheet."])
    if is_sheetless(table, character):
        own = [sheet_button(character)] if character.owner == act.user else []
        card = Card(character.name, ["No sheet yet."], own)
    elif sheets.readable(table, act, character):
        card = game.sheet(table, act, character)
    facts = those_true(
        {"Retired": character.retired, "Out of the scene": game.is_out(table, character)}
    )
    vague = sheets.is_vague(table, act, character)
    if vague:
        facts.append(sheets.word(table, character))
    else:
        # Most pools are for players, so a GM's character shows only those that hold something.
        for pool in game.pools(table, act, character):
            if pool.count or pool.full or (character.owner and not pool.minor):
                facts.append(str(pool))
    facts += sheets.status(table, character)
    facts += [conditions.describe(each, game.round) for each in character.conditions]
    panels = [feature.sheet(table, act, character) for feature in features()]
    card.lines += [line for panel in panels for line in panel.lines]
    card.lines += section("Description", character.description.splitlines())
    # What changes from turn to turn comes first, where a phone shows it without scrolling.
    card.lines[:0] = [
        *(track.meter() for track in game.tracks(table, character) if not vague),
        Items(items=facts),
    ]
    if game.is_out(table, character):
        card.buttons.clear()
    card.buttons += [button for panel in panels for button in panel.buttons]
    if access.is_gm(table, act) or act.user == character.owner:
        card.buttons.append(Button("Edit", "character.edit", (character.id,)))
        card.buttons.append(Button("Describe…", "character.describe", (character.id,)))
        if character.owner is None:
            card.buttons.append(Button("Run…", "kit.character", (character.id,)))
        if not character.hidden:
            card.buttons.append(Button("Show the table", "character.share", (character.id,)))
    if character.retired:
        card.buttons.clear()
    card.menus.append(tasks.menu(table, act, character))
    card.portrait = character.portrait
    card.again = Button("", "character.sheet", (character.id,))
    return card


def shared_sheet(table: AnyTable, act: Viewer, who: Who) -> Card:
    card = seen.draw(table, act.by(NOBODY), partial(sheet, who=who))
    card.public = True
    card.buttons = []
    card.menus = []
    return card


def switch(table: AnyTable, act: Act, who: Who) -> Entry:
    if means_narrator(table, act, who):
        if access.active(table, act.user) is None:
            raise RuleError("You are narrating already. Name a character to switch.")
        table.active[act.user] = NARRATOR
        return Entry(headline="Narrating again", audience="gm", minor=True)
    character = access.acting(table, act, who)
    if character is access.active(table, act.user):
        raise RuleError(f"You are already playing {character.name}. Name another to switch.")
    table.active[act.user] = character.id
    entry = entry_about(character, f"Now playing {character}")
    entry.lines.append([table.member(act.user), "'s commands act as this character."])
    return entry


def means_narrator(table: AnyTable, act: Act, who: Who) -> bool:
    if not access.is_gm(table, act) or not isinstance(who, str):
        return who == NARRATOR and access.is_gm(table, act)
    word = exact(who, [game_of(table).gm, "Narrator"])
    return word is not None and not exact(who, access.character_names(table, act))


def speaker_names(table: AnyTable, act: Act) -> list[str]:
    narrator = [game_of(table).gm] if access.is_gm(table, act) else []
    return [*narrator, *access.own_names(table, act)]


def opponent_form(join: Form) -> Form:
    """A game's Join form, for a GM's character. Its action gets the argument "npc"."""
    hidden = Question("hidden", "Hidden from the players", 0, kind="tick")
    questions = [replace(NAME, label="Their name"), *join.questions[1:], hidden]
    return Form("A new opponent", questions, join.action, ("npc",))


def give(table: AnyTable, act: Act, who: Who | None, member: Member | None) -> Entry:
    user = member.id if member else None
    character = _parting(table, act, who)
    if member and member.is_bot:
        raise RuleError("A bot can't play a character. Choose a person.")
    if member:
        access.require_may_bring(table, act, member.id)
    if user == character.owner:
        raise RuleError(f"{character.name} is already theirs. Choose another member.")
    require_room(table, user, newcomer=False)
    # A gift must not change whom the receiver's commands act as.
    if user is not None and (current := access.active(table, user)):
        table.active[user] = current.id
    table.names.update({member.id: member.name} if member else {})
    hand_to(character, user)
    character.minion = False
    character.temporary = False
    character.group = None
    entry = entry_about(character, f"{character} changes hands")
    entry.lines.append(
        ["Now played by ", f"the {game_of(table).gm}" if user is None else table.member(user), "."]
    )
    return entry


def hand_to(character: AnyCharacter, user: int | None) -> None:
    """A character who changes hands comes into the open."""
    character.owner = user
    character.hidden = False
    character.private_to = None


def retire(table: AnyTable, act: Act, who: Who | None, restore: bool = False) -> Entry:
    if restore:
        return _restore(table, act, who)
    if mob := access.mob_named(table, act, who):
        return groups.for_each(act, mob, lambda act, c: retire(table, act, c.id), "Retiring: {}")
    character = _parting(table, act, who)
    character.retired = True
    entry = entry_about(character, f"{character} retires")
    entry.lines.append("The sheet is kept. /character retire with restore brings them back.")
    entry.preparation = character.owner is None and not scenes.is_fighting(table, character)
    game_of(table).retired(table, act, character, entry)
    return entry


def _parting(table: AnyTable, act: Act, who: Who | None) -> AnyCharacter:
    """Too much to do to whichever character a GM seems to mean."""
    if who is None and access.is_gm(table, act) and access.active(table, act.user) is None:
        raise RuleError("Name the character. /character list shows them.")
    character = access.managed(table, act, who)
    access.require_own(table, act, character)
    character.lent_to = None
    return character


def _restore(table: AnyTable, act: Act, who: Who | None) -> Entry:
    if who is None:
        raise RuleError("Name the character to bring back. /character list shows the retired.")
    character = access.find(table, act, who, retired=True)
    if not access.plays(table, act, character):
        access.require_gm(table, act, "bring back another's character")
    if table.settings.joining == "approval":
        access.require_gm(table, act, "bring a character back where joining needs approval")
    if character.owner in table.kicked:
        raise RuleError("Their player was kicked. Use /table kick with undo first.")
    if not character.retired:
        raise RuleError(f"{character.name} hasn't retired. /character list shows who has.")
    require_room(table, character.owner)
    character.retired = character.temporary = False
    return entry_about(character, f"{character} returns")


def erase(table: AnyTable, character: AnyCharacter) -> None:
    """Blank their sheet, and drop everything else at the table that refers to them."""
    for _scene in scenes.each(table):
        game_of(table).forget(table, character)
    references.drop(table, Kind.CHARACTER, [character.id])


def require_room(table: AnyTable, owner: int | None, *, newcomer: bool = True) -> None:
    in_play = [each for each in table.characters if not each.retired]
    if newcomer and len(in_play) >= IN_PLAY_LIMIT:
        raise Unseen(
            f"A table has up to {IN_PLAY_LIMIT} characters in play. Use /character retire on one."
        )
    if owner is not None and sum(each.owner == owner for each in in_play) >= PER_PLAYER_LIMIT:
        raise RuleError(
            f"A player has up to {PER_PLAYER_LIMIT} characters at a table. "
            "Use /character retire on one."
        )


def free_name(table: AnyTable, act: Act, name: str, renamed: AnyCharacter | None = None) -> str:
    name = named(name)
    taken = [each.name for each in access.visible(table, act) if each is not renamed]
    if not (access.is_gm(table, act)):
        taken += [name for feature in features() for name in feature.reserved_names(table)]
    if exact(name, [*taken, *game_of(table).reserved_names(table)]):
        raise RuleError(f"{quoted(name)} is already a name at this table. Choose another.")
    return name
