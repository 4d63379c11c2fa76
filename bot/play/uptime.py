"""When the bot was off, so that no deadline counts that time."""

from pydantic import Field

from bot.core.timers import Outage
from bot.play.context import Services
from bot.rules.model import Model
from bot.store import keyed
from bot.store.session import Session

_FACT = "uptime"
_KEPT = 200
_SHORTEST = 60


class Uptime(Model):
    alive: int | None = None
    """When a process was last known to be running."""
    outages: list[Outage] = Field(default_factory=list)


async def beat(services: Services, now: int, *, silent_for: int) -> None:
    """Say that the bot is running. A gap since the last beat of over `silent_for` was an outage."""
    async with services.database.writing() as db:
        uptime = await _read(db)
        if uptime.alive is not None and now - uptime.alive > max(silent_for, _SHORTEST):
            uptime.outages = [*uptime.outages, (uptime.alive, now)][-_KEPT:]
        uptime.alive = max(now, uptime.alive or 0)
        await keyed.keep_fact(db, _FACT, uptime.model_dump_json())


async def outages(db: Session) -> list[Outage]:
    return (await _read(db)).outages


async def _read(db: Session) -> Uptime:
    return Uptime.model_validate_json(await keyed.fact(db, _FACT) or "{}")
