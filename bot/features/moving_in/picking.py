"""Picking who comes, and making them characters or voices."""

from dataclasses import replace

from bot.features.moving_in.files import Export, Person
from bot.features.posts import habits, speaking
from bot.rules import access, characters, groups
from bot.rules.access import Who
from bot.rules.blocks import Block, code, section
from bot.rules.cards import JOIN, MENU_OPTIONS, Button, Card, Menu, Option
from bot.rules.entry import Entry
from bot.rules.errors import RuleError
from bot.rules.game import game_of
from bot.rules.names import exact
from bot.rules.situation import When
from bot.rules.table import Act, AnyCharacter, AnyTable, Viewer
from bot.rules.text import counted, joined, listed

_MENUS = 3
_ON_A_CARD = _MENUS * MENU_OPTIONS
_AT_ONCE = 60
"""One move can give out only so many ids."""


def card(table: AnyTable, act: Viewer, export: Export, key: int, first: int, reads: bool) -> Card:
    """`reads` is whether the bot can read messages, and so follow brackets."""
    access.require_admitted(table, act)
    lines: list[Block] = [
        f"It lists {counted(len(export.people), 'name')}. Pick who comes to this table.",
        "Each brings a name, a picture and brackets. Nothing else in the file is kept.",
    ]
    if not reads:
        lines.append("⚠ This bot's host doesn't let it read messages, so post with /say for now.")
    card = Card(f"From {export.source}", lines, footer="Nothing has changed yet.")
    for start in range(first, min(first + _ON_A_CARD, len(export.people)), MENU_OPTIONS):
        field = f"who{start}"
        options = [
            Option(
                str(place),
                each.name,
                joined(*each.brackets),
                str(place) in act.fields.get(field, []),
            )
            for place, each in enumerate(export.people[start : start + MENU_OPTIONS], start)
        ]
        prompt = (
            f"{options[0].label} to {options[-1].label}"
            if export.people[MENU_OPTIONS:]
            else "Who comes"
        )
        card.menus.append(Menu(field, prompt, options, "movein", (key, "page", first), many=True))
    card.lines += section(
        "Skipped", [f"{p.name}: {why}" for p in picked(act, export) for why in p.skipped][:10]
    )
    card.buttons.append(Button("As my characters", "movein", (key, "characters", first), "main"))
    if access.is_gm(table, act):
        card.buttons.append(Button("As voices", "movein", (key, "voices", first), "main"))
    if export.people[_ON_A_CARD:]:
        following = first + _ON_A_CARD if export.people[first + _ON_A_CARD :] else 0
        card.buttons.append(Button("Other names", "movein", (key, "page", following)))
    card.buttons.append(Button("Cancel", "cancel"))
    return card


def picked(act: Act, export: Export) -> list[Person]:
    places = [
        int(place) for key in act.fields if key.startswith("who") for place in act.fields[key]
    ]
    return [export.people[place] for place in sorted(places)]


def bring(table: AnyTable, act: Act, export: Export, as_voices: bool) -> Entry:
    people = picked(act, export)
    if not 0 < len(people) <= _AT_ONCE:
        raise RuleError(f"Pick who comes from the menu first, up to {_AT_ONCE} at a time.")
    access.require_in_the_open(act, "The whole table has these")
    entry = Entry(headline=f"Voices from {export.source}", audience="gm" if as_voices else "table")
    private = Card(f"From {export.source}")
    made: list[AnyCharacter] = []
    for place, person in enumerate(people):
        if as_voices:
            who: Who = speaking.add_voice(table, act, person.name, person.portrait)
        else:
            made.append(_character(table, act, person, place))
            who = made[-1].id
        private.lines += section(person.name, _with_brackets(table, act, who, person))
    if as_voices:
        entry.instead = private
        return entry
    entry.headline = (
        f"From {export.source}: {listed(map(str, made), most=characters.PER_PLAYER_LIMIT)}"
    )
    entry.about = [each.id for each in made]
    if sheetless := [each for each in made if each.sheetless]:
        private.lines.insert(
            0, "They can post now. Until each has a sheet, they roll with a blank one."
        )
        private.buttons = [
            characters.sheet_button(each, f"Sheet for {each.name}") for each in sheetless
        ]
    entry.aside = private
    return entry


def _character(table: AnyTable, act: Act, person: Person, place: int) -> AnyCharacter:
    """One of theirs who has that name already keeps their sheet, and gains the rest."""
    own = {c.name: c for c in access.visible(table, act) if c.owner == act.user}
    character = own.get(exact(person.name, own) or "")
    if character is None:
        sheet = game_of(table).empty_sheet(table)
        if sheet is None:
            raise RuleError(f"Tap Join and make {person.name} first. Then import them again.", JOIN)
        playing = access.active(table, act.user)
        each = replace(act, when=When(act.now, groups.part_id(act.number, place)))
        character = characters.create(table, each, person.name, sheet)
        character.sheetless = True
        game_of(table).start_fresh(table, character)
        if playing:
            table.active[act.user] = playing.id
    character.portrait = person.portrait or character.portrait
    return character


def _with_brackets(table: AnyTable, act: Act, who: Who, person: Person) -> list[Block]:
    lines: list[Block] = []
    for written in person.brackets:
        try:
            habits.add(table, act, who, written)
            lines.append([code(written)])
        except RuleError as refusal:
            lines.append(["Skipped ", code(written), f": {refusal}"])
    lines += [f"Skipped: {why}" for why in person.skipped]
    return lines or ["No brackets"]
