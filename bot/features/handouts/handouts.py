"""Preparing a handout, giving it, and showing it to the party."""

from dataclasses import dataclass, replace

from bot.core import pages
from bot.core.pages import Page, Shelf
from bot.features.handouts.state import KIND, TEXT_LENGTH, Handout, Readers, readers_of
from bot.rules import access, posts, secrecy
from bot.rules.access import Who
from bot.rules.cards import Button, Form, Question
from bot.rules.entry import Entry, Ping
from bot.rules.errors import Outdated, RuleError
from bot.rules.model import NAME_LIMIT
from bot.rules.names import exact, known_or_new
from bot.rules.table import Act, AnyCharacter, AnyTable
from bot.rules.text import listed, named, printable, quoted

LIST = Button("Handouts", "handout.list")

_EVERYONE = (access.EVERYONE, "@everyone", "party")


@dataclass(frozen=True, slots=True)
class Draft:
    """What was typed and attached. Whatever is None stays as it was."""

    title: str
    text: str | None = None
    picture: tuple[str, bytes] | None = None
    """The name that it will be stored under, and its content."""


def read(shelf: Shelf, page: Page) -> Handout:
    return Handout.model_validate_json(shelf.bodies[page.id])


def named_page(table: AnyTable, act: Act, shelf: Shelf, title: str) -> Page | None:
    known = pages.by_title(table, act, shelf, KIND)
    return known.get(exact(title.strip('"“” '), known) or exact(title, known) or "")


def from_command(
    table: AnyTable, act: Act, shelf: Shelf, draft: Draft, who: str | None
) -> Entry | Form:
    """With nobody named, it is only prepared, or changed."""
    page = named_page(table, act, shelf, draft.title)
    has_content = bool(draft.text or draft.picture)
    if page is None and not has_content:
        if who or not access.is_gm(table, act):
            known = listed(pages.by_title(table, act, shelf, KIND), "or")
            way = f"Choose {known}." if known else "A new one needs some text, or a picture."
            raise RuleError(f"There is no handout called {quoted(draft.title)}. {way}")
        return form(table, act, shelf, 0, draft.title)
    if page and not (has_content or who):
        raise RuleError(f"Say who gets {page.title}: characters, or everyone.", _open(page))
    if page and has_content and _is_given(table, page) and access.is_gm(table, act):
        raise RuleError(
            f"Players have {page.title} already, and would read this too. Give it another title, "
            "or open that one and tap Edit.",
            _open(page),
        )
    if has_content:
        page, handout = _written(table, act, shelf, page, draft)
    else:
        assert page is not None
        handout = read(shelf, page)
    if who is None:
        return _kept(table, shelf, page, handout)
    return _give(table, act, shelf, page, handout, who)


def from_form(
    table: AnyTable, act: Act, shelf: Shelf, which: int, version: int, draft: Draft
) -> Entry:
    page = pages.find(table, act, shelf, KIND, which) if which else None
    if page and page.version != version:
        raise Outdated("That handout", (which, page.version))
    other = named_page(table, act, shelf, draft.title)
    if other and other != page:
        raise RuleError(f"There is a handout called {other.title} already. Choose another title.")
    return _kept(table, shelf, *_written(table, act, shelf, page, draft, renames=True))


def form(table: AnyTable, act: Act, shelf: Shelf, which: int, title: str = "") -> Form:
    access.require_gm(table, act, "write a handout")
    page = pages.find(table, act, shelf, KIND, which) if which else None
    text = read(shelf, page).text if page else ""
    questions = [
        Question(
            "title", "Title", NAME_LIMIT, "A torn letter", page.title if page else title, True
        ),
        Question("text", "What it says", TEXT_LENGTH, value=text, long=True),
        Question("file", "A new picture" if page else "Or a picture, or both", 1, kind="files"),
    ]
    args = (page.id, page.version) if page else (0, 0)
    return Form("Edit a handout" if page else "Prepare a handout", questions, "handout.save", args)


def give(table: AnyTable, act: Act, shelf: Shelf, which: int, who: str | list[Who]) -> Entry:
    page = pages.find(table, act, shelf, KIND, which)
    return _give(table, act, shelf, page, read(shelf, page), who)


def remove(table: AnyTable, act: Act, shelf: Shelf, which: int) -> Entry:
    access.require_gm(table, act, "remove a handout")
    page = pages.find(table, act, shelf, KIND, which)
    page = replace(page, origin=secrecy.for_removing(table, act, page.origin))
    Readers.of(table).by_page.pop(page.id, None)
    entry = Entry(headline=f"Handout removed: {page}", minor=True, preparation=True)
    entry.buttons.append(Button("Undo…", "undo.preview"))
    shelf.write(entry, page, None)
    return entry


def _written(
    table: AnyTable,
    act: Act,
    shelf: Shelf,
    page: Page | None,
    draft: Draft,
    *,
    renames: bool = False,
) -> tuple[Page, Handout]:
    access.require_gm(table, act, "write a handout")
    handout = read(shelf, page) if page else Handout()
    if draft.text is not None:
        text = "\n".join(printable(line).rstrip() for line in draft.text.splitlines()).strip()
        if len(text) > TEXT_LENGTH:
            raise RuleError(f"A handout takes up to {TEXT_LENGTH:,} characters. Make it two.")
        handout.text = text
    if draft.picture:
        handout.picture = draft.picture[0]
        shelf.pictures.update([draft.picture])
    if not (handout.text or handout.picture):
        raise RuleError("That handout would be blank. Give it some text, or a picture.")
    if page is None:
        title = draft.title
        if not renames:
            title = known_or_new(title, pages.by_title(table, act, shelf, KIND))
        return Page(
            pages.new_id(act.number), KIND, named(title, "A title"), act.origin(secret=True)
        ), handout
    secrecy.require_repeatable(act, page.origin)
    if not page.origin.mark:
        access.require_in_the_open(act, f"Everyone reads {page.title}")
    title = named(draft.title, "A title") if renames else page.title
    origin = page.origin.model_copy(update={"author": act.user})
    return replace(page, title=title, origin=origin), handout


def _is_given(table: AnyTable, page: Page) -> bool:
    return page.origin.audience == "table" or bool(readers_of(table, page.id))


def _kept(table: AnyTable, shelf: Shelf, page: Page, handout: Handout) -> Entry:
    entry = Entry(headline=f"Handout: {page}", minor=True, preparation=True)
    is_given = _is_given(table, page)
    entry.lines.append("Its readers now find this version." if is_given else pages.KEPT_UNASKED)
    entry.buttons.append(replace(_open(page), label="Open it" if is_given else "Give it…"))
    entry.picture = handout.picture
    shelf.write(entry, page, handout.model_dump_json())
    return entry


def _give(
    table: AnyTable, act: Act, shelf: Shelf, page: Page, handout: Handout, who: str | list[Who]
) -> Entry:
    access.require_member(table, act, "pass a handout on")
    names = access.split_names(table, act, who)
    words = [each for each in names if not exact(str(each), access.character_names(table, act))]
    if any(exact(str(each), _EVERYONE) for each in words):
        return _to_everyone(table, act, shelf, page, handout)
    return _to_some(table, act, shelf, page, handout, access.find_all(table, act, names, []))


def _to_everyone(table: AnyTable, act: Act, shelf: Shelf, page: Page, handout: Handout) -> Entry:
    """In a private place, that is everyone there. The log has its title, but never its words."""
    if page.origin.mark:
        origin = act.place_origin().model_copy(update={"author": page.origin.author})
        page = replace(page, origin=origin)
    entry = Entry(headline=f"📜 {page}", handout=page.id, picture=handout.picture)
    entry.unlogged = posts.as_shown(table, handout.text.splitlines())
    if not access.is_gm(table, act):
        entry.lines.append(["Shown by ", table.member(act.user)])
    entry.buttons.append(_open(page))
    shelf.write(entry, page, handout.model_dump_json())
    return entry


def _to_some(
    table: AnyTable, act: Act, shelf: Shelf, page: Page, handout: Handout, whom: list[AnyCharacter]
) -> Entry:
    """The table sees a note being passed, but not what it is."""
    if not whom or any(each.owner is None for each in whom):
        raise RuleError("A handout is for players' characters. Name some, or everyone.")
    readers = Readers.of(table).by_page.setdefault(page.id, [])
    readers += [each.id for each in whom if each.id not in readers]
    entry = Entry(headline=f"📜 A handout for {listed(map(str, whom))}", handout=page.id)
    entry.about = [each.id for each in whom]
    shelf.write(entry, page, handout.model_dump_json())
    entry.audience = "table"
    users = dict.fromkeys(each.owner for each in whom if each.owner)
    entry.pings.append(Ping(tuple(users), "Tap Read. Nobody else can."))
    entry.buttons.append(_open(page))
    return entry


def _open(page: Page) -> Button:
    return Button("Read", "handout.show", (page.id,), "main")
