"""A table's seed: showing its commitment, and revealing it."""

import asyncio
import json

from bot.features.rolling import fairness
from bot.play import transaction
from bot.play.context import Call, Services, load
from bot.play.transaction import Played, Shown
from bot.rules.cards import Card
from bot.rules.errors import RuleError
from bot.store import journal, seeds


async def show(services: Services, call: Call) -> Shown:
    async with services.database.reading() as db:
        table = (await load(db, call)).row.id
        live = (await seeds.of_table(db, table))[-1]
        rolls = await journal.latest_dice(db, table, call.channel, fairness.ROLLS_WEIGHED)

    def weigh() -> Card:
        throws = (throw for text in rolls for throw in json.loads(text))
        return fairness.card(live.commitment, live.first_number, throws)

    return Shown(table, await asyncio.to_thread(weigh))


async def preview_reveal(services: Services, call: Call) -> Shown:
    async with services.database.reading() as db:
        table = (await load(db, call)).row.id
        live = (await seeds.of_table(db, table))[-1]
    return Shown(table, fairness.reveal_preview(live.commitment, live.first_number))


async def reveal(services: Services, call: Call, first_number: int) -> Played:
    """Anyone may: it costs the table nothing, and a GM who could refuse would be no check."""
    async with services.database.writing() as db:
        loaded = await transaction.lock(db, call)
        row, act = loaded.row, loaded.act()
        if (await seeds.of_table(db, row.id))[-1].first_number != first_number:
            raise RuleError("That seed has already been revealed. It is in /log.")
        commitment = await transaction.plant_seed(db, row.id, act.number + 1)
        entry = fairness.revealed(loaded.seed, first_number, commitment)
        return await transaction.write(db, loaded, act, entry)
