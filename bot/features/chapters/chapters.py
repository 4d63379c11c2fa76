"""Starting a chapter, and writing its recap."""

from dataclasses import replace

from bot.core import pages
from bot.core.pages import Page, Shelf
from bot.features.chapters import state
from bot.features.chapters.state import KIND, RECAP_LENGTH, Chapter, Lines, Shelved
from bot.rules import access, posts, tasks
from bot.rules.cards import Button, Card, Form, Question, tag
from bot.rules.entry import Entry
from bot.rules.errors import Outdated, RuleError, stale
from bot.rules.game import game_of
from bot.rules.model import NAME_LIMIT
from bot.rules.names import exact
from bot.rules.references import Origin
from bot.rules.table import Act, AnyTable, Viewer
from bot.rules.text import named, tidy

OPENING = 0
"""In place of a chapter's id: all the play that there is, at a table with no chapter yet."""
_PROLOGUE = "Prologue"


def start(table: AnyTable, act: Act, shelf: Shelf, title: str, last_told: int) -> Entry:
    """`last_told` is the number of the latest post, roll or milestone that players can read."""
    _require_may_write(table, act, "start a chapter")
    title = named(title, "A chapter's title")
    earlier = state.in_order(shelf)
    if earlier and exact(title, [earlier[-1].page.title]):
        raise RuleError(f"This is {title} already. Give the next chapter another title.")
    page = Page(pages.new_id(act.number, 1), KIND, title, act.origin())
    entry = Entry(headline=f"📖 {page}", lines=["A new chapter begins."])
    if last_told and not earlier:
        earlier = [_opening(act)]
        shelf.write(entry, earlier[0].page, earlier[0].chapter.model_dump_json())
    shelf.write(entry, page, Chapter(starts=act.number).model_dump_json())
    if earlier and not earlier[-1].chapter.text and last_told >= earlier[-1].chapter.starts:
        ended = earlier[-1].page
        line = "I can draft it from what happened. Newcomers read the latest recap first."
        entry.aside = Card(f"Recap {ended.title}?", [line], [draft_button(ended.id)])
    if (task := game_of(table).chapter_task) and table.encounter is None:
        entry.aside = entry.aside or Card("Between chapters")
        entry.aside.lines.append("A chapter of the book heals nobody. The game's own rest does.")
        entry.aside.buttons.append(tasks.shortcut(f"{task}…", task, None))
    return entry


def start_form(table: AnyTable, act: Viewer) -> Form:
    _require_may_write(table, act, "start a chapter")
    return Form("A new chapter", [_title("")], "chapter.start")


def to_recap(shelf: Shelf, last_told: int) -> int:
    """The present chapter, unless nothing has happened in it and the one before has no recap."""
    found = state.in_order(shelf)
    if not found:
        return OPENING
    if len(found) > 1 and last_told < found[-1].chapter.starts and not found[-2].chapter.text:
        return found[-2].page.id
    return found[-1].page.id


def find(act: Act, shelf: Shelf, which: int) -> Shelved:
    found = state.in_order(shelf)
    if which == OPENING:
        return found[0] if found and found[0].chapter.starts == 1 else _opening(act)
    for each in found:
        if each.page.id == which:
            return each
    raise stale("That chapter has been removed.")


def span(act: Act, shelf: Shelf, which: int) -> range:
    """The journal numbers that a chapter covers."""
    starts = find(act, shelf, which).chapter.starts
    later = [each.chapter.starts for each in state.in_order(shelf) if each.chapter.starts > starts]
    return range(starts, min([*later, act.number]))


def recap_form(
    table: AnyTable, act: Viewer, shelf: Shelf, which: int, draft: Lines, key: int
) -> Form:
    """`key` is the one under which the draft is kept. It goes below what is written already."""
    _require_may_write(table, act, "write a recap")
    found = find(act, shelf, which)
    written = found.chapter.text
    new = [text for _writer, _post, text in draft if text not in written.splitlines()]
    text = "\n".join([written, *new]).strip()
    example = "What should someone who missed it know?"
    questions = [
        _title(found.page.title),
        Question("text", "Its recap", RECAP_LENGTH, example, text, long=True),
    ]
    return Form(f"Recap {found.page.title}", questions, "chapter.save", (which, key, tag(written)))


def from_form(
    table: AnyTable, act: Act, shelf: Shelf, which: int, draft: Lines, key: int, stamp: str
) -> Entry:
    now = tag(find(act, shelf, which).chapter.text)
    if stamp != now:
        raise Outdated("That recap", (which, key, now))
    return recap(table, act, shelf, which, act.answer("text"), act.answer("title"), draft)


def recap(
    table: AnyTable,
    act: Act,
    shelf: Shelf,
    which: int,
    text: str,
    title: str | None = None,
    draft: Lines | None = None,
) -> Entry:
    """The table is shown a chapter's first recap. A later change is only logged."""
    _require_may_write(table, act, "write a recap")
    found = find(act, shelf, which)
    page = found.page
    if title is not None and (title := named(title, "A chapter's title")) != page.title:
        page = replace(page, title=title, origin=act.origin())
    texts = [tidy(line) for line in text.strip().splitlines()]
    if len("\n".join(texts)) > RECAP_LENGTH:
        raise RuleError(f"A recap takes up to {RECAP_LENGTH:,} characters. Shorten it.")
    known = [*(draft or []), *found.chapter.recap]
    lines = [_with_its_source(act, line, known) for line in texts]
    chapter = Chapter(starts=found.chapter.starts, recap=lines)
    if (page, chapter.text) == (found.page, found.chapter.text):
        raise RuleError(f"That leaves {page.title} as it was, so nothing was saved.")
    entry = Entry(headline=f"Recap: {page}", buttons=[Button("Read", "chapter.show", (page.id,))])
    if chapter.text and not found.chapter.text:
        entry.unlogged = posts.as_shown(table, filter(None, texts))
    else:
        entry.lines = [
            "Its recap is replaced." if chapter.text != found.chapter.text else "Renamed."
        ]
        entry.buttons.append(Button("Undo…", "undo.preview"))
        entry.preparation = True
    shelf.write(entry, page, chapter.model_dump_json())
    return entry


def remove(table: AnyTable, act: Act, shelf: Shelf, which: int) -> Entry:
    _require_may_write(table, act, "remove a chapter")
    page = find(act, shelf, which).page
    entry = Entry(headline=f"Chapter removed: {page}", minor=True, preparation=True)
    entry.lines.append("What was played in it is kept.")
    entry.buttons.append(Button("Undo…", "undo.preview"))
    shelf.write(entry, page, None)
    return entry


def draft_button(which: int) -> Button:
    return Button("Draft a recap", "chapter.draft", (which,), "main")


def _with_its_source(act: Act, line: str, known: Lines) -> tuple[int, int, str]:
    """A quotation is still its poster's when a bullet or a remark is put beside it."""
    for writer, post, text in known:
        if writer and (text == line or (post and text in line)):
            return writer, post, line
    return act.user, 0, line


def _opening(act: Act) -> Shelved:
    return Shelved(Page(pages.new_id(act.number), KIND, _PROLOGUE, Origin()), Chapter(starts=1))


def _require_may_write(table: AnyTable, act: Act, to: str) -> None:
    access.require_gm(table, act, to)
    access.require_in_the_open(act, "Everyone reads chapters and their recaps")


def _title(value: str) -> Question:
    return Question("title", "Title", NAME_LIMIT, "The Drowned Bell", value, required=True)
