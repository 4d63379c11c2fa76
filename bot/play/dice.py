"""Free rolls and macros, which work with or without a table."""

from contextlib import suppress
from dataclasses import replace

from bot.features.rolling import macros
from bot.features.storage import formats
from bot.play import history, transaction
from bot.play.context import Call, Closed, NoTable, Services, load, look
from bot.play.transaction import Played, Shown
from bot.rules import rolls
from bot.rules.access import Who
from bot.rules.cards import Card, bold
from bot.rules.entry import Entry
from bot.rules.errors import RuleError
from bot.rules.names import pick_name
from bot.rules.rolls import Secrecy
from bot.rules.text import tidy
from bot.store import keyed
from bot.store import macros as saved


async def expanded(services: Services, user: int, typed: str) -> str:
    """The roll that was meant, with the user's macros filled in."""
    typed = tidy(typed)
    return typed if macros.is_roll(typed) else macros.expand(await macros_of(services, user), typed)


async def for_odds(services: Services, call: Call, typed: str) -> str:
    """The roll that was meant, with macros and the active character's stats filled in."""
    dice, stats = await expanded(services, call.user, typed), None
    if "@" in dice:
        with suppress(NoTable):
            _table, stats = await look(services, call, rolls.stats_of)
    return rolls.with_stats(dice, rolls.from_sheet(stats or {}))


async def roll(
    services: Services,
    call: Call,
    typed: str,
    why: str | None = None,
    secret: Secrecy | None = None,
    who: Who | None = None,
    again_as: int | None = None,
) -> Played | Shown:
    dice = await expanded(services, call.user, typed)
    try:
        if call.guild is None:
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
    entry = rolls.rolled(call.name, dice, why, services.cup().handful)
    if secret is None:
        return _public(entry)
    key = call.interaction or 0
    async with services.database.writing() as db:
        await keyed.keep_prompt(
            db, key, None, call.user, call.now, formats.StoredEntry.of(entry).model_dump_json()
        )
    return _public(rolls.stub(call.name, secret, "", key), rolls.sealed_card(entry))


async def roll_again(services: Services, call: Call, number: int) -> Played | Shown:
    async with services.database.reading() as db:
        record = await history.read(db, await load(db, call), number, to_show=True)
    entry = record.entry if record else None
    if entry is None or not entry.expression:
        raise RuleError("That roll is no longer kept. Type it again with /roll.")
    who = next(iter(entry.about), None)
    return await roll(services, call, entry.expression, entry.why, again_as=who)


async def view(services: Services, call: Call, key: int) -> Shown:
    card, pictures = rolls.sealed_card(await _unsealed(services, call, key)), True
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


async def list_macros(services: Services, user: int) -> Shown:
    return Shown(0, macros.list_card(await macros_of(services, user)))


async def save_macro(services: Services, user: int, name: str, dice: str) -> Shown:
    async with services.database.writing() as db:
        theirs = await saved.of_user(db, user)
        name, dice, replaced = macros.check(theirs, name, dice)
        if replaced:
            await saved.remove(db, user, replaced)
        await saved.add(db, user, name, dice)
    before = f" {theirs[replaced]} →" if replaced else ""
    return Shown(
        0, Card("Macro saved", [[bold(name), f"{before} {dice}"], "Type its name in /roll."])
    )


async def delete_macro(services: Services, user: int, name: str) -> Shown:
    async with services.database.writing() as db:
        theirs = await saved.of_user(db, user)
        name = pick_name(name, theirs, "macro of yours")
        await saved.remove(db, user, name)
    return Shown(0, Card("Macro deleted", [[bold(name), f" was {theirs[name]}"]]))


async def _unsealed(services: Services, call: Call, key: int, *, to_show: bool = False) -> Entry:
    async with services.database.reading() as db:
        if call.table:
            loaded = await load(db, call)
            record = await history.read(db, loaded, key, to_show=to_show)
            return rolls.unseal(loaded.table, loaded.act(), record.entry if record else None)
        payload = await keyed.prompt(db, key, call.user, call.now)
    if payload is None:
        raise RuleError(f"Only its roller can open that, and only for {keyed.PROMPT_DAYS} days.")
    return formats.StoredEntry.model_validate_json(payload).entry()


def _public(entry: Entry, aside: Card | None = None) -> Shown:
    card = entry.card()
    card.public = True
    return Shown(0, card, aside, pictures=True)
