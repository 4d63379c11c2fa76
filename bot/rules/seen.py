"""The one door for reading: the table as one user may see it, from one place.

Cards, boards, suggestions, previews, refusals and files are all made from this copy. So a view can
show whatever it finds in its table. Only a move that is being played has the whole one.
"""

from collections.abc import Callable
from typing import Any, TypeVar

from bot.rules import access, asks, reactions, references, scenes, secrecy, sheets, turns
from bot.rules.game import game_of
from bot.rules.hooks import TableT
from bot.rules.record import Record
from bot.rules.references import DROP, Kind, Written
from bot.rules.registry import features
from bot.rules.table import (
    HOME,
    MAIN,
    Act,
    AnyCharacter,
    AnyTable,
    Asked,
    Glimpse,
    Place,
    Scene,
    Viewer,
)

T = TypeVar("T")


def seen_by(table: TableT, act: Act) -> tuple[TableT, Viewer]:
    """A GM gets the table itself, and anyone else a copy."""
    if isinstance(act, Viewer):
        return table, act  # It has been through the door already.
    if not access.reads_everywhere(table, act):
        table = table.model_copy(deep=True)
    return table, conceal(table, act)


def draw(table: TableT, act: Act, view: Callable[[TableT, Viewer], T]) -> T:
    """Run a view from inside a move. For a public card, pass `act.by(NOBODY)`."""
    return view(*seen_by(table, act))


def draw_character(
    table: TableT, act: Act, character: AnyCharacter, view: Callable[[TableT, Viewer, Any], T]
) -> T:
    """As `draw`, for a view of one character. It is given their copy too."""
    copy, viewer = seen_by(table, act)
    return view(copy, viewer, copy.character(character.id))


def conceal(table: AnyTable, act: Act) -> Viewer:
    """Take the secrets out of a table that will never be saved."""
    if access.is_gm(table, act):
        if not access.reads_everywhere(table, act):
            _conceal_private_places(table, act)
    else:
        for character in table.characters:
            character.hidden = secrecy.is_unknown(character, act)
        # These come first, while the table still holds the whole truth.
        hidden = {each.id for each in table.characters if each.hidden}
        waited_for = _hidden_but_waited_for(table)
        kept = [each for each in table.characters if sheets.is_kept(table, each)]
        for character in kept:
            character.glimpse = _glimpse(table, character)
        _drop_other_places(table, act)
        for _scene in scenes.each(table):
            game_of(table).conceal(table, hidden)
        for feature in features():
            feature.conceal(table, act)
        _replace_sheets(table)
        _drop_hidden(table, waited_for)
        _drop_unreadable_words(table, act)
        _drop_traces_of_orders(table)
        table.outsiders = []
        table.asking = {user: name for user, name in table.asking.items() if user == act.user}
        _drop_asks_about_nothing(table)
    return act.copied_to(Viewer)


def _conceal_private_places(table: AnyTable, act: Act) -> None:
    """From a stand-in GM, who has every other secret."""
    unknown = {each.id for each in table.characters if not act.may_read(each.private_to)}
    _drop_other_places(table, act)
    _drop_characters(table, unknown)
    _drop_unreadable_words(table, act)
    table.outsiders = []
    _drop_asks_about_nothing(table)


def for_a_file(table: AnyTable, viewer: Viewer) -> None:
    """A player's file also goes without what only cards need."""
    table.selected = MAIN
    if not access.is_gm(table, viewer):
        _drop_scenes(table, _private_elsewhere(table, viewer))
        _drop_hidden(table, set())
        table.asking = {}
        table.kicked = []
        for character in table.characters:
            if sheets.is_vague(table, viewer, character):
                character.sheet = game_of(table).blank_sheet(table, character)
        for _scene in scenes.each(table):
            game_of(table).leave_out_of_files(table)
        _drop_asks_about_nothing(table)


def record(
    table: AnyTable,
    viewer: Viewer,
    stored: Record,
    private_to: int | None,
    *,
    withheld: bool = False,
) -> Record | None:
    """As much of a journal line as this viewer may read, if that is anything.

    A post that was deleted in Discord has its words only with `withheld`.
    """
    if stored.speech and stored.speech.withheld and not withheld:
        stored = stored.model_copy(update={"speech": stored.speech.erased()})
    is_gm = access.is_gm(table, viewer)
    if not (viewer.may_read(private_to) or access.reads_everywhere(table, viewer)):
        return None
    if not is_gm:
        if stored.audience != "table":
            return None
        stored = stored.without_secrets()
    if stored.sealed and not stored.sealed.readable(viewer.user, is_gm=is_gm):
        stored = stored.model_copy(update={"sealed": None})
    return stored


def _glimpse(table: AnyTable, character: AnyCharacter) -> Glimpse:
    return Glimpse(word=sheets.word(table, character), status=sheets.status(table, character))


def _hidden_but_waited_for(table: AnyTable) -> set[int]:
    """Players are told when the GM is up, so the hidden who explain the order stay as blanks."""
    found: set[int] = set()
    for _scene in scenes.each(table):
        encounter = table.encounter
        if encounter is None or all(turns.is_named(table, seat) for seat in encounter.seats):
            continue
        ready = [table.character(seat.character) for seat in turns.up(table)]
        theirs = [each for each in ready if each.owner is None]
        if not secrecy.in_the_open(theirs):
            found.update(each.id for each in theirs[:1])
        if floor := turns.current(table):
            found.add(floor.character)
        if encounter.last_actor:
            found.add(encounter.last_actor)
    return found


def _drop_other_places(table: AnyTable, act: Act) -> None:
    private = _private_elsewhere(table, act)
    for scene in scenes.each(table):
        for reaction in reactions.pending(table):
            if scene not in private and asks.is_here(table, act, reaction.key):
                continue
            if reaction.drop:
                reaction.drop(act)
            elif reaction.key in table.asked and scene in private:
                # Or it would seem to be waiting in the main scene.
                nowhere = Place(channel=HOME, private=True)
                table.stowed[MAIN].asked[reaction.key] = Asked(place=nowhere)
    if table.selected in private:
        table.selected = MAIN
    own = [
        (c, c.scene) for c in table.characters if c.scene in private and access.plays(table, act, c)
    ]
    _drop_scenes(table, private)
    # A player still knows that their own character is somewhere else.
    for character, scene in own:
        table.scenes[scene] = Scene(name="A private scene", private=True)
        table.stowed = {**table.stowed, scene: game_of(table).play()}
        character.scene = scene


def _drop_scenes(table: AnyTable, gone: set[int]) -> None:
    """Whoever is in one of them seems to be in the main one."""
    table.scenes = {key: scene for key, scene in table.scenes.items() if key not in gone}
    table.stowed = {key: play for key, play in table.stowed.items() if key not in gone}
    references.swap(table, Kind.SCENE, gone, MAIN)


def _private_elsewhere(table: AnyTable, act: Act) -> set[int]:
    return {key for key, scene in table.scenes.items() if scene.private and key != act.channel}


def _replace_sheets(table: AnyTable) -> None:
    """Each is worked out from the real sheets, before any of them is replaced."""
    theirs = [each for each in table.characters if each.owner is None]
    stand_ins = [sheets.stand_in(table, each) for each in theirs]
    for character, sheet in zip(theirs, stand_ins, strict=True):
        character.sheet = sheet
        character.minion = False
        if sheets.shown(table, character) == "word" or character.hidden:
            _hurt_to_match_their_word(table, character)


def _hurt_to_match_their_word(table: AnyTable, character: AnyCharacter) -> None:
    """So that the rules take them for someone who is down, or who could be healed."""
    word = sheets.word(table, character)
    for track in game_of(table).tracks(table, character):
        if word == sheets.DOWN and (track.takes_out or track.usual):
            track.store(track.top)
        elif word != sheets.UNHURT and track.top > 1 and not character.hidden:
            track.store(1)


def _drop_hidden(table: AnyTable, blanks: set[int]) -> None:
    gone = {each.id for each in table.characters if each.hidden and each.id not in blanks}
    _drop_characters(table, gone)
    table.characters = [_blank(each) for each in table.characters]


def _drop_characters(table: AnyTable, gone: set[int]) -> None:
    table.characters = [each for each in table.characters if each.id not in gone]
    # A mob stays one without its original, under the id of its first member.
    firsts: dict[int, int] = {}
    for each in table.characters:
        if each.group in gone and not each.hidden:
            each.group = firsts.setdefault(each.group, each.id)
    references.drop(table, Kind.CHARACTER, gone)


def _blank(character: AnyCharacter) -> AnyCharacter:
    if not character.hidden:
        return character
    return type(character)(
        id=character.id,
        name="",
        owner=None,
        hidden=True,
        scene=character.scene,
        sheet=character.sheet,
    )


def _drop_unreadable_words(table: AnyTable, act: Act) -> None:
    def if_readable(written: Written) -> object:
        is_left = secrecy.can_read_thing(table, act, written) or written.lose_words()
        return written if is_left else DROP

    references.rewrite(table, Kind.WRITTEN, if_readable)


def _drop_asks_about_nothing(table: AnyTable) -> None:
    for _scene in scenes.each(table):
        if table.asked:
            asks.forget_all_but(table, asks.pending(table))


def _drop_traces_of_orders(table: AnyTable) -> None:
    for play in table.stowed.values():
        for asked in play.asked.values():
            asked.order_at = None
            asked.in_person = False
