"""Finding a handout again, and reading it."""

from dataclasses import replace

from bot.core import pages
from bot.core.pages import Page, Shelf
from bot.features.handouts import handouts
from bot.features.handouts.handouts import LIST
from bot.features.handouts.state import KIND, readers_of
from bot.rules import access, posts
from bot.rules.blocks import Block
from bot.rules.cards import Button, Card, Menu, Option
from bot.rules.errors import RuleError
from bot.rules.table import Act, AnyTable, Viewer
from bot.rules.text import bracketed, listed


def list_card(table: AnyTable, act: Viewer, shelf: Shelf) -> Card:
    found = pages.by_title(table, act, shelf, KIND)
    lines: list[Block] = [bracketed(title, _whose(table, page)) for title, page in found.items()]
    card = Card("Handouts", lines or ["None yet."], again=replace(LIST, label=""))
    options = [replace(each, hint="") for each in pages.options(found)]
    card.menus.append(Menu("handout", "Read one", options, "handout.show"))
    if access.is_gm(table, act) and not table.closed:
        card.buttons.append(Button("Prepare one…", "handout.form", (0,), "main"))
    return card


def needed(table: AnyTable, act: Act, shelf: Shelf, which: str | int) -> list[Page]:
    if isinstance(which, int) and which not in [page.id for page in shelf.pages]:
        raise RuleError("That handout isn't yours to read, or it has been removed.", LIST)
    return [pages.find(table, act, shelf, KIND, which)]


def card(table: AnyTable, act: Viewer, shelf: Shelf, which: str | int) -> Card:
    page = pages.find(table, act, shelf, KIND, which)
    handout = handouts.read(shelf, page)
    card = Card(page.title, posts.as_shown(table, handout.text.splitlines()))
    card.footer = _whose(table, page)
    card.picture = handout.picture
    card.again = Button("", "handout.show", (page.id,))
    if act.user in table.names and not table.closed:
        label = "Show everyone here" if act.private else "Show the party"
        card.buttons.append(Button(label, "handout.party", (page.id,)))
        if page.origin.mark:
            players = [each for each in access.visible(table, act) if each.owner]
            options = [Option(str(each.id), each.name) for each in players]
            prompt = (
                "Let another read it too…" if readers_of(table, page.id) else "Give it only to…"
            )
            card.menus.append(Menu("to", prompt, options, "handout.give", (page.id,), many=True))
    if access.is_gm(table, act) and not table.closed:
        card.buttons.append(Button("Edit…", "handout.form", (page.id,)))
        card.buttons.append(Button("Remove", "handout.remove", (page.id,), "danger"))
    card.buttons.append(LIST)
    return card


def _whose(table: AnyTable, page: Page) -> str:
    if not page.origin.mark:
        return ""
    names = [each.name for each in table.characters if each.id in readers_of(table, page.id)]
    if names:
        return f"for {listed(names)}"
    return "not given yet" if page.origin.audience != "table" else page.origin.mark
