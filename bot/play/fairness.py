"""A table's seed: showing its commitment, and revealing it."""

import json
from collections import Counter

from bot.core import fairness
from bot.play import door, transaction
from bot.play.answers import Played, Shown
from bot.play.context import Call, Services
from bot.play.heavy import Job
from bot.rules.cards import Card
from bot.rules.errors import RuleError
from bot.store import journal, seeds
from bot.store.tables import TableRow


async def show(services: Services, call: Call) -> Shown:
    async with services.database.reading() as db:
        loaded = await door.open_here(db, call)
    async with services.heavy(call.user, long=loaded.is_long) as turn:
        return Shown(loaded.row.id, await turn.run(_weigh, *loaded.for_a_job()))


async def _weigh(job: Job, row: TableRow, call: Call) -> Card:
    here = await door.open_row(row, call)
    async with job.database.reading() as db:
        live = (await seeds.of_table(db, row.id))[-1]
        bound = await journal.one(db, row.id, live.first_number - 1)
    counts = Counter[int]()
    sums = Counter[int]()
    rolls = 0
    async for line in job.lines(row, range(row.last_number, 0, -1)):
        if line.dice and here.line(line):
            for sides, faces in json.loads(line.dice):
                counts[sides] += len(faces)
                sums[sides] += sum(faces)
            if (rolls := rolls + 1) == fairness.ROLLS_WEIGHED:
                break
    return fairness.card(
        live.commitment, live.first_number, bound.at if bound else None, counts, sums
    )


async def preview_reveal(services: Services, call: Call) -> Shown:
    async with services.database.reading() as db:
        table = (await door.open_here(db, call)).row.id
        live = (await seeds.of_table(db, table))[-1]
    return Shown(table, fairness.reveal_preview(live.commitment, live.first_number))


async def reveal(services: Services, call: Call, first_number: int) -> Played:
    """Anyone may: it costs the table nothing, and a GM who could refuse would be no check."""
    async with services.database.writing() as db:
        loaded = await transaction.lock(db, call)
        row = loaded.row
        act = loaded.act()
        if (await seeds.of_table(db, row.id))[-1].first_number != first_number:
            raise RuleError("That seed has already been revealed. It is in /log.")
        commitment = await transaction.plant_seed(db, row.id, act.number + 1)
        entry = fairness.revealed(loaded.cleared.seed, first_number, commitment)
        return await transaction.write(db, loaded, act, entry)
