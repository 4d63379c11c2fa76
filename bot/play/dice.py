"""Free rolls and macros, which work with or without a table."""

from collections.abc import Mapping
from contextlib import suppress
from dataclasses import replace
from functools import partial

from bot.core.storage import formats
from bot.dice.tree import Expression
from bot.features.macros import macros
from bot.play import door, journal_lines, transaction
from bot.play.answers import Played, Shown
from bot.play.context import Call, Closed, NoTable, Services
from bot.play.door import look
from bot.rules import rolls, sheets
from bot.rules.access import Who
from bot.rules.blocks import bold
from bot.rules.cards import Card
from bot.rules.entry import Entry
from bot.rules.errors import RuleError
from bot.rules.names import exact, pick_name
from bot.rules.record import Record
from bot.rules.rolls import Secrecy
from bot.rules.table import AnyTable, Viewer
from bot.rules.text import tidy
from bot.store import keyed
from bot.store import macros as saved


async def for_odds(services: Services, call: Call, typed: str) -> Expression:
    def at_table(table: AnyTable, act: Viewer) -> Expression:
        character = rolls.roller(table, act, typed)
        # The card is public, so it reads no kept sheet, even for a GM.
        if character and sheets.is_kept(table, character):
            character = None
        return rolls.read_for(table, act, character, typed)

    own = await macros_of(services, call.user)
    with suppress(NoTable):
        return (await look(services, replace(call, macros=own), at_table))[1]
    return rolls.expression_of(tidy(typed), macros=own)


async def roll(
    services: Services,
    call: Call,
    dice: str,
    why: str | None = None,
    secret: Secrecy | None = None,
    who: Who | None = None,
    again_as: int | None = None,
    known: Mapping[str, str] | None = None,
) -> Played | Shown:
    """`known` are the macros of the roll that is being made again."""
    if known is None:
        known = await macros_of(services, call.user)
    call = replace(call, macros=known, needs_macros=False)
    try:
        if call.where.guild is None:
            raise NoTable
        return await transaction.play(
            services,
            call,
            lambda table, act: rolls.at_table(table, act, dice, why, secret, who, again_as),
        )
    except (NoTable, Closed):
        if who is not None:
            raise
    if secret not in (None, "self"):
        raise RuleError("There is no table here, and so no GM to roll for. Use secret:self.")
    entry = rolls.rolled(call.name, dice, why, services.cup().handful, macros=known)
    if secret is None:
        return _public(entry)
    key = call.interaction or 0
    async with services.database.writing() as db:
        await keyed.keep_prompt(
            db,
            key,
            None,
            call.user,
            call.now,
            formats.StoredRecord.of(entry.record()).model_dump_json(),
        )
    return _public(rolls.stub(call.name, secret, "", key), rolls.sealed_card(entry.record()))


async def roll_again(services: Services, call: Call, number: int) -> Played | Shown:
    async with services.database.reading() as db:
        logged = await journal_lines.read(db, await door.open_here(db, call), number, to_show=True)
    entry = logged.record if logged else None
    if entry is None or not entry.expression:
        raise RuleError("That roll is no longer kept. Type it again with /roll.")
    who = next(iter(entry.about), None)
    return await roll(services, call, entry.expression, entry.why, again_as=who, known=entry.macros)


async def view(services: Services, call: Call, key: int) -> Shown:
    card = rolls.sealed_card(await _unsealed(services, call, key))
    pictures = True
    if call.table:
        _id, pictures = await look(services, call, lambda t, _act: t.settings.pictures == "on")
    return Shown(call.table or 0, card, pictures=pictures)


async def reveal(services: Services, call: Call, key: int) -> Played | Shown:
    entry = rolls.revealed(await _unsealed(services, call, key, to_show=True))
    if not call.table:
        return _public(entry)
    once = replace(call, once=f"reveal {key}")
    return await transaction.play(services, once, lambda _table, _act: entry, if_closed=True)


async def macros_of(services: Services, user: int) -> dict[str, str]:
    async with services.database.reading() as db:
        return await saved.of_user(db, user)


async def table_macros(services: Services, call: Call) -> dict[str, str]:
    with suppress(NoTable):
        return (await look(services, call, lambda table, _act: table.macros))[1]
    return {}


async def list_macros(services: Services, call: Call) -> Shown:
    own = await macros_of(services, call.user)
    return Shown(0, macros.list_card(own, await table_macros(services, call)))


async def save_macro(services: Services, call: Call, name: str, dice: str) -> Shown:
    user = call.user
    shared = await table_macros(services, call)
    async with services.database.writing() as db:
        theirs = await saved.of_user(db, user)
        name, dice, replaced = macros.check(theirs, name, dice, shared)
        if replaced:
            await saved.remove(db, user, replaced)
        await saved.add(db, user, name, dice)
    before = f" {theirs[replaced]} →" if replaced else ""
    return Shown(
        0, Card("Macro saved", [[bold(name), f"{before} {dice}"], "Type its name in /roll."])
    )


async def delete_macro(services: Services, call: Call, name: str) -> Played | Shown:
    user = call.user
    own = await macros_of(services, user)
    shared = await table_macros(services, call)
    if exact(name, shared) and not exact(name, own):
        return await transaction.play(services, call, partial(macros.delete_for_table, name=name))
    async with services.database.writing() as db:
        theirs = await saved.of_user(db, user)
        name = pick_name(name, theirs, "macro of yours")
        await saved.remove(db, user, name)
    return Shown(0, Card("Macro deleted", [[bold(name), f" was {theirs[name]}"]]))


async def _unsealed(services: Services, call: Call, key: int, *, to_show: bool = False) -> Record:
    async with services.database.reading() as db:
        if call.table:
            loaded = await door.open_here(db, call)
            logged = await journal_lines.read(db, loaded, key, to_show=to_show)
            return rolls.unseal(loaded.table, loaded.act(), logged.record if logged else None)
        payload = await keyed.prompt(db, key, call.user, call.now)
    if payload is None:
        raise RuleError(f"Only its roller can open that, and only for {keyed.PROMPT_DAYS} days.")
    return formats.StoredRecord.model_validate_json(payload).record()


def _public(entry: Entry, aside: Card | None = None) -> Shown:
    card = entry.card()
    card.public = True
    return Shown(0, card, aside, pictures=True)
