"""Editing a character: their name, portrait, description and sheet, and who may see them."""

import re

from bot.rules import (
    access,
    characters,
    groups,
    secrecy,
    sheets,
)
from bot.rules.access import Who
from bot.rules.blocks import section
from bot.rules.cards import Button, Form, Question, tag
from bot.rules.entry import Entry, entry_about
from bot.rules.errors import Outdated, RuleError
from bot.rules.game import game_of
from bot.rules.model import NAME_LIMIT, NOTES_LENGTH
from bot.rules.names import exact
from bot.rules.table import (
    Act,
    AnyCharacter,
    AnyTable,
    Shown,
    Viewer,
)
from bot.rules.text import limited, named, paragraphs

LINK_LIMIT = 500

_PICTURE_LINK = re.compile(
    r"https://([a-z0-9-]+\.)+[a-z]{2,}(:\d{1,5})?/[\w\-.~:/?#@!$&'()*+,;=%]*", re.I | re.A
)

_UPLOADED = re.compile(r"https://(cdn\.discordapp\.com|media\.discordapp\.net)/attachments/", re.I)


def edit_form(table: AnyTable, act: Act, who: Who | None = None) -> Form:
    character = access.managed(table, act, who)
    access.require_own(table, act, character)
    questions = [
        Question("name", "Name", NAME_LIMIT, value=character.name, required=True),
        Question("portrait", "Portrait link", LINK_LIMIT, "https://…", character.portrait or ""),
        *game_of(table).edit_questions(table, act, character),
    ]
    stamp = tag(str([question.value for question in questions]))
    return Form(f"Edit {character.name}", questions, "character.edited", (character.id, stamp))


def edit_from_form(table: AnyTable, act: Act, who: Who, stamp: str | None = None) -> Entry:
    """`stamp` stands for what the form held when it was opened."""
    if stamp not in (None, (now := edit_form(table, act, who)).args[-1]):
        raise Outdated(
            "That sheet", now.args, Button("Edit afresh", "character.edit", now.args[:1])
        )
    return edit(table, act, who, act.answer("name"), act.answer("portrait") or "none", form=True)


def edit(
    table: AnyTable,
    act: Act,
    who: Who | None,
    name: str | None = None,
    portrait: str | None = None,
    hidden: bool | None = None,
    *,
    form: bool = False,
    description: str | None = None,
    shown: Shown | None = None,
    minion: bool | None = None,
) -> Entry:
    mobs = access.mobs(table, act)
    mob = mobs.get(exact(str(who), mobs) or "", [])
    if mob and (name, portrait, description) != (None, None, None):
        raise RuleError(f"Those are changed one at a time. Name one, such as {mob[0].name}.")
    mob.sort(key=lambda each: each.hidden == hidden)
    character = access.managed(table, act, mob[0].id if mob else who)
    access.require_own(table, act, character)
    before = character.model_copy(deep=True)
    if name is not None and named(name) != character.name:
        character.name = characters.free_name(table, act, name, character)
    if portrait is not None:
        character.portrait = portrait_link(portrait)
    if hidden is not None:
        access.require_gm(table, act, "hide or reveal a character")
        if hidden and character.owner is not None:
            raise RuleError("A player's character can't be hidden. Take it with /character give.")
        for each in mob or [character]:
            secrecy.hide_or_reveal(table, act, each, hidden)
    if description is not None:
        text = paragraphs(description, "A description", NOTES_LENGTH)
        character.description = "" if text.lower() == "none" else text
    if shown is not None or minion is not None:
        _run_as(table, act, character, shown, minion)
    revealed = before.hidden and not character.hidden
    whom = groups.label([each for each in mob if each.hidden == character.hidden] or [character])
    entry = entry_about(character, f"{whom} is {'revealed' if revealed else 'edited'}")
    if character.group and not mob and (shown, minion) != (None, None):
        entry.notes.append("That goes for their whole group.")
    if revealed:
        entry.milestone = f"{whom} appeared."
    else:
        entry.change("Name", str(before), str(character))
    if character.hidden and not before.hidden:
        entry.change("Hidden from the players", "no", "yes")
    if before.portrait != character.portrait:
        entry.lines += section("Portrait", ["A new one." if character.portrait else "Removed."])
        # An upload has a message already, and a link is seen on their next post.
        entry.preparation = character == before.model_copy(update={"portrait": character.portrait})
    if before.description != character.description:
        entry.lines += section("Description", (character.description or "Removed.").splitlines())
    entry.change("Players see", sheets.shown(table, before), sheets.shown(table, character))
    if before.minion != character.minion:
        entry.note("A minion now." if minion else "No longer a minion.", secret=True)
    if form:
        _edit_sheet(table, act, character, entry)
    if character == before:
        raise RuleError(f"That leaves {character.name} as they were, so nothing was saved.")
    entry.preparation |= character.owner is None and not revealed
    return entry


def _run_as(
    table: AnyTable, act: Act, character: AnyCharacter, shown: Shown | None, minion: bool | None
) -> None:
    """For a numbered copy, this goes for its whole group."""
    access.require_gm(table, act, "decide that")
    if character.owner is not None:
        raise RuleError(f"{character.name} is a player's. That is for your own characters.")
    if shown and not game_of(table).keeps_sheets:
        raise RuleError("This game shows every sheet. Make the character hidden instead.")
    for each in table.characters:
        if each is character or (character.group and each.group == character.group):
            each.shown = shown or each.shown
            if minion is not None:
                each.minion = minion


def describe_form(table: AnyTable, act: Viewer, who: int) -> Form:
    character = access.managed(table, act, who)
    label = "What others see and know of them"
    question = Question("description", label, NOTES_LENGTH, value=character.description, long=True)
    return Form(f"Describe {character.name}", [question], "character.described", (who,))


def describe(table: AnyTable, act: Act, who: int) -> Entry:
    return edit(table, act, who, description=act.answer("description"))


def require_showable(table: AnyTable, act: Act, who: Who | None, hidden: bool | None) -> None:
    """Before an uploaded portrait is posted."""
    character = access.managed(table, act, who)
    access.require_own(table, act, character)
    is_secret = secrecy.is_unknown(character, act) if hidden is None else hidden
    if is_secret and not act.private:
        raise RuleError(
            "An uploaded portrait is posted where you upload it, which would show a hidden "
            "character. Upload it in a private thread, or give a link."
        )
    if not is_secret and secrecy.is_known_to_all(character):
        access.require_in_the_open(act, f"Everyone would see {character.name}'s new portrait")


def _edit_sheet(table: AnyTable, act: Act, character: AnyCharacter, entry: Entry) -> None:
    """The table is told that a kept sheet was edited, but not how."""
    told = sheets.entry_for(character, "", table)
    if told.audience == entry.audience:
        told = entry
    game_of(table).edit(table, act, character, told)
    characters.list_skipped(table, act, character, told)
    if told is not entry:
        entry.secrets += [*told.body(for_gm=False), *told.secrets]


def portrait_link(link: str) -> str | None:
    link = limited(link, "A portrait link", LINK_LIMIT)
    if link.lower() == "none":
        return None
    # Discord refuses a whole card over one malformed link.
    if not _PICTURE_LINK.fullmatch(link):
        raise RuleError("A portrait is an https:// link to a picture. Type none to remove it.")
    # A link to an upload expires with the signature in its query. Without one, Discord renews it.
    return link.partition("?")[0] if _UPLOADED.match(link) else link
