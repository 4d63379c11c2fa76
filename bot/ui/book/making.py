"""Making the book: whose copy it is, its cover and chapters, and the card that carries it."""

import asyncio
from dataclasses import dataclass
from pathlib import Path

from bot.core.storage import files
from bot.features.chapters import state
from bot.features.handouts.state import KIND as HANDOUT
from bot.features.handouts.state import Handout
from bot.features.notes import notes
from bot.play import door, named_pictures, shelves, volumes
from bot.play.answers import Shown
from bot.play.chapters import with_the_premise
from bot.play.context import Call, Services
from bot.play.heavy import Job
from bot.rules import access
from bot.rules.cards import Button, Card
from bot.rules.game import game_of
from bot.rules.table import AnyTable
from bot.rules.text import joined, listed, those_true
from bot.store import pictures
from bot.store.tables import TableRow
from bot.ui.book.as_html import Html
from bot.ui.book.as_markdown import Markdown
from bot.ui.book.binding import Binder, Chapter
from bot.ui.book.parts import Contents, Copy, Cover, Format, date_of
from bot.ui.book.reading import Reader

_LARGEST_VOLUME = 10 * 2**20 - 2**16
"""Anyone can send this much on in Discord, and a phone opens it."""
_FEW_PICTURES = 2**20


@dataclass(frozen=True, slots=True)
class Wanted:
    format: Format = "html"
    contents: Contents = "story"
    copy: Copy = "players"


async def book(services: Services, call: Call, wanted: Wanted, room: int) -> Shown:
    async with services.database.reading() as db:
        here = await door.open_here(db, call)
        long = here.is_long or await pictures.bytes_used(db, here.row.id) > _FEW_PICTURES
    if wanted.copy == "gm":
        access.require_gm(here.table, here.viewer, "have the copy with the secrets")
    is_gm = access.is_gm(here.table, here.viewer)
    async with services.heavy(call.user, long=long) as turn:
        room = min(room, _LARGEST_VOLUME)
        card, paths = await turn.run(_make, *here.for_a_job(), wanted, is_gm, room)
        card.file = paths[0].name, await asyncio.to_thread(paths[0].read_bytes)
        later = [(f"Volume {n} of {len(paths)}", path) for n, path in enumerate(paths[1:], 2)]
        return Shown(here.row.id, card, volumes=volumes.following(later))


async def _make(
    job: Job, row: TableRow, call: Call, wanted: Wanted, is_gm: bool, room: int
) -> tuple[Card, list[Path]]:
    here, warning = await _copy_of(row, call, wanted, is_gm)
    table = here.table
    async with job.database.reading() as db:
        shelf = await shelves.seen(db, here, with_the_premise)
        readable = await shelves.readable(db, here, lambda page: page.kind == HANDOUT)
        available = await named_pictures.available(db, row.id)
    handouts = {p.id: (p.title, Handout.model_validate_json(body)) for p, body in readable}
    if any(page.origin.mark for page, _body in readable):
        warning = warning or "This copy holds handouts that not everyone has read."
    formatted = table.settings.formatting == "on"
    writer = (Html if wanted.format == "html" else Markdown)(table.names, formatted=formatted)
    starting = state.in_order(shelf)
    chapters = [Chapter("Prologue" if starting else "The story")]
    times: list[int] = []  # Of its first piece and its last.
    with (job.folder / "pieces").open("w+b") as spool:
        binder = Binder(writer, spool)
        shown = available if writer.has_pictures else set()
        reader = Reader(
            job,
            here,
            writer,
            binder,
            wanted.contents,
            shown,
            handouts,
            has_secrets=wanted.copy == "gm",
        )
        async for line in job.lines(row):
            while starting and starting[0].chapter.starts <= line.number:
                shelved = starting.pop(0)
                chapters.append(Chapter(shelved.page.title))
                if shelved.chapter.text:
                    chapters[-1].last.append(binder.keep(writer.recap(shelved.chapter.text)))
            if logged := here.line(line):
                pieces = await reader.pieces_of(logged)
                chapters[-1].add(logged, pieces)
                if pieces:
                    times = [*times[:1], logged.at]
        premise = notes.premise(shelf)
        cover = Cover(
            title=table.title,
            game=f"A game of {game_of(table).title}",
            credits=_credits(table, times, reader.has_imported_lines),
            premise="\n".join(notes.read(shelf, premise).texts) if premise else "",
            warning=warning,
        )

        def path_of(number: int) -> Path:
            part = joined("gm" if wanted.copy == "gm" else "", str(number or ""), by=" ")
            return job.folder / files.file_name(table.title, writer.extension, part)

        paths = binder.bind(
            cover,
            [await reader.cast(), *chapters, await reader.other_handouts(), await reader.others()],
            room,
            path_of,
        )
    return _card(cover, wanted, is_gm, len(paths)), paths


async def _copy_of(row: TableRow, call: Call, wanted: Wanted, is_gm: bool) -> tuple[door.Seen, str]:
    """With a warning, if it isn't for everyone."""
    if wanted.copy == "gm":
        return await door.open_row(row, call), "This copy holds the GM's secrets."
    if is_gm:
        return await door.open_for_nobody(row), ""
    warning = "This copy holds what is private to one place." if call.where.private else ""
    return await door.open_row(row, call), warning


def _credits(table: AnyTable, times: list[int], is_imported: bool) -> list[str]:
    gms = [name for user, name in table.names.items() if user in table.gms]
    players = [name for user, name in table.names.items() if user not in table.gms]
    credits = {
        f"Run by {listed(gms)}": gms,
        f"Played by {listed(players, most=12)}": players,
        " to ".join(dict.fromkeys(map(date_of, times))): times,
        "Parts of it were imported from a file.": is_imported,
    }
    return those_true(credits)


def _card(cover: Cover, wanted: Wanted, is_gm: bool, count: int) -> Card:
    card = Card(f"The story of {cover.title}")
    card.lines.append(
        f"⚠ {cover.warning}" if cover.warning else "Secrets are left out: it is safe to share."
    )
    if wanted.format == "html":
        card.lines.append("Download it, and open it in a browser. It prints well, too.")
    if count > 1:
        card.lines.append(f"It comes in {count} volumes. Keep them in one folder.")
    if wanted.contents == "story":
        card.buttons.append(
            Button("With every move", "book", (wanted.format, "everything", wanted.copy))
        )
    if wanted.format == "html":
        card.buttons.append(
            Button("As Markdown", "book", ("markdown", wanted.contents, wanted.copy))
        )
    if is_gm and wanted.copy == "players":
        card.buttons.append(
            Button("With the secrets", "book", (wanted.format, wanted.contents, "gm"))
        )
    return card
