"""When the bot was off, so that no deadline counts that time."""

from pydantic import Field

from bot.core.timers import Outage
from bot.play.context import Services
from bot.rules.model import Model
from bot.store import journal, keyed
from bot.store.session import Session, StoreError

_FACT = "uptime"
_KEPT = 200
_SHORTEST = 60
_QUICK_STARTS = 10
_BETWEEN_STARTS = 180


class Uptime(Model):
    alive: int | None = None
    """When a process was last known to be running."""
    outages: list[Outage] = Field(default_factory=list)
    starts: list[int] = Field(default_factory=list)
    """The latest few."""


async def beat(services: Services, now: int, *, silent_for: int) -> None:
    """Say that the bot is running. A gap since the last beat of over `silent_for` was an outage."""
    async with services.database.writing() as db:
        uptime = await _with_a_last_beat(db)
        if uptime.alive is not None and now - uptime.alive > max(silent_for, _SHORTEST):
            uptime.outages = [*uptime.outages, (uptime.alive, now)][-_KEPT:]
        uptime.alive = max(now, uptime.alive or 0)
        await keyed.keep_fact(db, _FACT, uptime.model_dump_json())


async def wait_before_starting(services: Services, now: int) -> int:
    """Discord resets the token of a bot that connects 1,000 times a day, as Docker would let it."""
    try:
        async with services.database.writing() as db:
            uptime = await _read(db)
            recent = [at for at in uptime.starts if at > now - 2 * _QUICK_STARTS * _BETWEEN_STARTS]
            uptime.starts = [*recent, now][-_QUICK_STARTS:]
            await keyed.keep_fact(db, _FACT, uptime.model_dump_json())
    except StoreError:
        return 0  # With a full disk, it can still answer all that changes nothing.
    return _BETWEEN_STARTS if len(recent) >= _QUICK_STARTS else 0


async def note_last_beat(db: Session) -> None:
    """Before anything is logged in a restored backup."""
    await keyed.keep_fact(db, _FACT, (await _with_a_last_beat(db)).model_dump_json())


async def outages(db: Session) -> list[Outage]:
    return (await _read(db)).outages


async def _read(db: Session) -> Uptime:
    return Uptime.model_validate_json(await keyed.fact(db, _FACT) or "{}")


async def _with_a_last_beat(db: Session) -> Uptime:
    """An earlier release didn't say when it last ran, so its last move stands for that."""
    uptime = await _read(db)
    uptime.alive = uptime.alive or await journal.latest_time(db)
    return uptime
