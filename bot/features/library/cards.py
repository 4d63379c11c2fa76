"""A library's cards. They are their user's own, and need no table."""

from collections.abc import Sequence
from dataclasses import replace

from bot.features.library.entries import KINDS, WORDS, Head, Saved
from bot.rules.blocks import Block, section
from bot.rules.cards import LIBRARY, MENU_OPTIONS, Arg, Button, Card, Form, Menu, Option, Question
from bot.rules.game import games
from bot.rules.text import counted, fold, joined, listed


def overview(kept: Sequence[Head], on_offer: list[list[Option]]) -> Card:
    card = Card("Your library", again=replace(LIBRARY, label=""))
    card.footer = "Only you see it, at any table, in any server."
    for kind in KINDS:
        if names := sorted((each.name for each in kept if each.kind == kind), key=fold):
            heading = f"{WORDS[kind].capitalize()}s"
            card.lines += section(heading, [listed(names, most=5)])
            card.buttons.append(Button(heading, "library.kind", (kind, 0)))
    if not kept:
        card.lines.append(
            "Keep opponents, voices, random tables, rulesets and set-ups here, for all your "
            "tables. Tap Save to library on one, or use the menus at a table that you run."
        )
    prompts = ("Save one of your characters…", "Save a set-up, ruleset or voice…")
    for place, options in enumerate(on_offer):
        card.menus.append(Menu(f"what{place}", prompts[place], options, "library.pick", (place,)))
    if kept:
        card.buttons.append(Button("Export", "library.export"))
    card.buttons.append(Button("Import…", "library.form"))
    return card


def of_kind(kept: Sequence[Head], kind: str, first: int, game: str | None) -> Card:
    """Those that this table can use come first."""
    found = [each for each in kept if each.kind == kind]
    found.sort(key=lambda each: (each.game not in ("", game), fold(each.name)))
    options = [Option(str(each.id), each.name, _game_title(each)) for each in found[first:]]
    menus = [Menu("entry", "Open one…", options, "library.show")]
    if game:
        # Another game's opponent or set-up would only be refused.
        fitting = {str(e.id) for e in found if e.game == game or kind not in ("opponent", "setup")}
        usable = [each for each in options if each.value in fitting]
        menus.insert(0, Menu("use", "Use one at this table…", usable, "library.use"))
    card = Card(f"Your {WORDS[kind]}s", [counted(len(found), WORDS[kind])], [LIBRARY], menus)
    if kind == "opponent":
        card.lines.append("Their names also work in /encounter start and /encounter add.")
    if options[MENU_OPTIONS:]:
        card.buttons.insert(0, Button("More", "library.kind", (kind, first + MENU_OPTIONS)))
    return card


def one(head: Head, at_a_table: bool) -> Card:
    buttons = [Button("Remove…", "library.remove", (head.id,)), LIBRARY]
    if at_a_table:
        buttons.insert(0, Button("Use it here", "library.use", (head.id,), "main"))
    return Card(head.name, [joined(WORDS[head.kind].capitalize(), _game_title(head))], buttons)


def removal(head: Head) -> Card:
    sure = Button("Remove", "library.remove", (head.id, "sure"), "danger")
    line = "This can't be undone. Tables that have a copy keep it."
    return Card(f"Remove {head.name} from your library?", [line], [sure, LIBRARY])


def replacing(saved: Saved, which: Arg) -> Card:
    sure = Button("Replace it", "library.save", (saved.kind, which, "sure"), "danger")
    line = f"Your library has another {WORDS[saved.kind]} of that name, which would be lost."
    return Card(f"Replace {saved.name}?", [line], [sure, Button("Cancel", "cancel")])


def kept_card(saved: Saved) -> Card:
    return Card(f"{saved.name} is in your library", buttons=[LIBRARY])


def import_form() -> Form:
    question = Question("file", "A file from Export", 1, required=True, kind="files")
    return Form("Import a library", [question], "library.import")


def import_preview(kept: Sequence[Head], new: Sequence[Saved], key: int) -> Card:
    lines: list[Block] = [
        counted(count, WORDS[kind])
        for kind in KINDS
        if (count := sum(each.kind == kind for each in new))
    ]
    known = {each.id for each in kept}
    if replaced := [each.name for each in new if each.id in known]:
        lines.append(f"⚠ Replaces {listed(replaced)}.")
    buttons = [Button("Import", "share", (key,), "main"), Button("Cancel", "cancel")]
    return Card(
        "Add these to your library?",
        lines or ["It is empty."],
        buttons,
        footer="Nothing has changed yet.",
    )


def _game_title(head: Head) -> str:
    return games()[head.game].title if head.game in games() else head.game
