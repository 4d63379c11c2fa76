"""Reading a table's journal into the pieces of a book. Its lines come through the door."""

from dataclasses import replace

from bot.core import fairness
from bot.core.journal.forgetting import FORGOTTEN
from bot.core.journal.history import Logged
from bot.features.handouts.state import Handout
from bot.play import door, pictures
from bot.play.heavy import Job
from bot.rules.blocks import Line
from bot.rules.entry import Entry
from bot.rules.game import game_of
from bot.rules.record import Record
from bot.rules.speech import Speech, portrait_name
from bot.rules.table import AnyCharacter
from bot.rules.text import joined
from bot.store import pictures as stored
from bot.ui import layout
from bot.ui.book import parts
from bot.ui.book.binding import Binder, Chapter, Piece
from bot.ui.book.parts import Contents, Face, Writer

_CHANGES_IN_AN_ASIDE = 2
_ROLLS_IN_AN_ASIDE = 4


class Reader:
    def __init__(
        self,
        job: Job,
        here: door.Seen,
        writer: Writer,
        binder: Binder,
        contents: Contents,
        available: set[str],
        handouts: dict[int, tuple[str, Handout]],
        *,
        has_secrets: bool,
    ) -> None:
        """`available` are the names of the pictures that may be shown."""
        self._job = job
        self._here = here
        self._writer = writer
        self._binder = binder
        self._in_full = contents == "everything"
        self._has_secrets = has_secrets
        self._available = available
        self._handouts = dict(handouts)
        self.has_imported_lines = False
        self._characters = {each.id: each for each in here.table.characters if each.name}
        self._appeared: set[int] = set()
        self._voices: dict[str, Face] = {}

    async def pieces_of(self, logged: Logged) -> list[Piece]:
        if self._has_secrets and logged.record.sealed:
            logged = replace(logged, record=_unsealed(logged.record, logged.record.sealed.entry))
        record = logged.record
        speech = record.speech
        pieces = []
        if speech and (self._in_full or speech.state != "deleted"):
            pieces += await self._post(logged, speech)
        if record.handout in self._handouts:
            pieces += await self._handout(logged.at, *self._handouts.pop(record.handout))
        elif text := self._whole_move(logged) if self._in_full else self._aside(logged):
            pieces.append(self._binder.keep(text, logged.at))
        if pieces and record.is_story:
            self._appeared.update(record.about)
            self.has_imported_lines |= logged.imported
        return pieces

    async def other_handouts(self) -> Chapter:
        """Those that the reader was given in a place that this copy leaves out."""
        others = Chapter("Handouts")
        for title, handout in () if self._has_secrets else self._handouts.values():
            others.last += await self._handout(0, title, handout)
        return others

    async def cast(self) -> Chapter:
        """The players' characters."""
        names = self._here.table.names
        cast = Chapter("The cast")
        for each in self._characters.values():
            if each.owner and (each.id in self._appeared or not each.retired):
                played_by = f"Played by {names[each.owner]}" if each.owner in names else ""
                cast.last.append(self._member(await self._face(each), played_by, each.description))
        return cast

    async def others(self) -> Chapter:
        """Those of the GM's who have a face or a description. At the front they would spoil it."""
        others = Chapter("Met along the way")
        for each in self._characters.values():
            if each.owner is None and each.id in self._appeared and each.group is None:
                face = await self._face(each)
                if face.portrait or each.description:
                    others.last.append(self._member(face, "", each.description))
        others.last += [self._member(face, "", "") for face in self._voices.values()]
        return others

    async def _face(self, character: AnyCharacter) -> Face:
        return Face(character.name, await self._portrait(portrait_name(character.portrait)))

    def _member(self, face: Face, played_by: str, description: str) -> Piece:
        text = self._writer.cast_member(face, played_by, description)
        return self._binder.keep(text, portrait=face.portrait)

    async def _handout(self, at: int, title: str, handout: Handout) -> list[Piece]:
        texts = [self._writer.handout(title, handout.text)]
        if picture := await self._picture(handout.picture):
            texts.append(self._writer.picture(picture, title))
        return [self._binder.keep(text, at) for text in texts]

    async def _post(self, logged: Logged, speech: Speech) -> list[Piece]:
        record = logged.record
        speaker = self._characters.get(record.about[0]) if record.about else None
        portrait = await self._portrait(speech.portrait)
        if speaker and not portrait:
            portrait = await self._portrait(portrait_name(speaker.portrait))
        face = Face(speech.name or record.headline, portrait)
        if face.portrait and not speaker:
            self._voices[face.name] = face
        shown = []
        not_shown = []
        for file_name, name in zip(speech.files, pictures.names_in(logged), strict=True):
            if picture := await self._picture(name):
                shown.append(self._binder.keep(self._writer.picture(picture, file_name), logged.at))
            else:
                not_shown.append(file_name)
        byline = parts.full_byline(logged) if self._in_full else parts.short_byline(logged)
        text = self._writer.post(face, speech, not_shown, byline)
        return [self._binder.keep(text, logged.at, face.portrait), *shown]

    def _aside(self, logged: Logged) -> str:
        record = logged.record
        move = record.without_post()
        is_bookkeeping = record.minor and not record.milestone
        if logged.undone or is_bookkeeping or not move.is_story or record.headline == FORGOTTEN:
            return ""
        note = joined("amended" if record.revises else "", parts.secrecy_of(logged))
        if record.narration:
            face = Face(game_of(self._here.table).gm)
            return self._writer.narration(
                face, layout.lines_of(record.lines), joined(logged.name, note)
            )
        asides = [self._writer.milestone(each, note) for each in record.milestone.splitlines()]
        if record.outcome or record.why or record.causes or not asides:
            asides.insert(0, self._writer.aside(record, _upshot(record), note))
        return "\n".join(asides)

    def _whole_move(self, logged: Logged) -> str:
        record = logged.record
        if record.minor and not record.notes:
            return ""
        blocks = [*record.without_post().body(for_gm=True), *fairness.promise(record.commitment)]
        body = layout.lines_of(blocks)
        if record.speech and not record.speech.name:
            if not body:
                return ""
            # What followed from a post isn't the speaker's.
            logged = replace(logged, record=record.model_copy(update={"headline": "Then"}))
        return self._writer.move(logged, body, joined(record.chance, parts.full_byline(logged)))

    async def _portrait(self, name: str) -> str:
        """Returns its name, if the book can have it."""
        if name not in self._binder.portraits:
            picture = await self._picture(name) if name.startswith("portrait-") else None
            if picture is None:
                return ""
            self._binder.portraits[name] = self._binder.keep(self._writer.portrait(name, picture))
        return name

    async def _picture(self, name: str) -> bytes | None:
        if name not in self._available:
            return None
        async with self._job.database.reading() as db:
            return await stored.content(db, self._here.row.id, name)


def _unsealed(outer: Record, opened: Record) -> Record:
    """A secret roll, with whatever followed from it on its public line."""
    update = {
        "audience": "gm",
        "about": outer.about,
        "scene": outer.scene,
        "secrets": [*opened.secrets, *outer.secrets],
        "notes": [*opened.notes, *outer.notes],
        "changes": [*opened.changes, *outer.changes],
        "milestone": opened.milestone or outer.milestone,
    }
    return opened.model_copy(update=update)


def _upshot(record: Record) -> list[Line]:
    """What came of it, in a few words: a random table's result, or the counts that moved."""
    merged = Entry(headline="")
    for change in record.changes:
        merged.add_change(change.model_copy())
    changed = [each for each in merged.changes if each.before != each.after]
    changed.sort(key=lambda each: each.meter is None)  # Damage matters most.
    moved = [each.model_copy(update={"meter": None, "detail": ""}) for each in changed]
    is_the_result = record.outcome and not (record.summary or record.expression or moved)
    first = [each for each in record.lines[:1] if is_the_result and isinstance(each, str | list)]
    if not record.outcome:
        outcomes: dict[str, str] = {}
        for each in record.causes:
            outcomes.setdefault(each.subject, each.text)
        first.extend(list(outcomes.values())[:_ROLLS_IN_AN_ASIDE])
    return layout.lines_of([*first, *moved[:_CHANGES_IN_AN_ASIDE]])
