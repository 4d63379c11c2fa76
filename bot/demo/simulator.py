"""Running a bot in simcord. All use of its private API is here, and its version is pinned."""

import asyncio
import pickle
from collections.abc import AsyncIterator, Awaitable, Callable, Iterator
from contextlib import asynccontextmanager, contextmanager
from types import SimpleNamespace
from typing import Any, TypeVar
from unittest.mock import AsyncMock, patch

import discord
import simcord
from simcord import components, gateway, results
from simcord.backend import serializers
from simcord.http import router
from simcord.http.routes import interactions
from simcord.results import to_discord_message

T = TypeVar("T")

# After each action simcord waits for the bot to go quiet. By default it looks every 50 ms.
_DEFAULTS: Any = simcord.Env._settle_internal.__kwdefaults__
_DEFAULTS["idle"] = 0.001
_MOST_TURNS = 100


async def _until_nothing_can_run(delay: float) -> None:
    await asyncio.sleep(delay)
    loop: Any = asyncio.get_running_loop()
    for _turn in range(_MOST_TURNS):
        if not loop._ready:
            return
        await asyncio.sleep(0)


# It gives the bot one turn of the loop before it looks. A bot that needs two costs a whole wait.
_ENV: Any = simcord.env
_ENV.asyncio = SimpleNamespace(**(vars(asyncio) | {"sleep": _until_nothing_can_run}))


# simcord drops a webhook's message in the parent channel, whatever thread it was sent to,
# and looks there for one to edit.
_ROUTES: Any = interactions
_bot_message = _ROUTES.bot_message
_incoming_message = _ROUTES._incoming_message


def _in_thread(context: Any, channel: int, **options: Any) -> Any:
    thread = options.get("webhook_id") and context.params.get("thread_id")
    return _bot_message(context, int(thread or channel), **options)


def _in_its_thread(context: Any) -> Any:
    if thread := context.params.get("thread_id"):
        return context.backend.get_message(int(thread), context.int_arg("message_id"))
    return _incoming_message(context)


_ROUTES.bot_message = _in_thread
_ROUTES._incoming_message = _in_its_thread


def _quick_copy(value: Any) -> Any:
    return pickle.loads(pickle.dumps(value))


# simcord copies every payload several times, and `deepcopy` takes a tenth of a test's time.
_COPIERS: list[Any] = [components, results, serializers]
for _module in _COPIERS:
    _module.deepcopy = _quick_copy
_COPIERS = [gateway, router]
for _module in _COPIERS:
    _module.copy = SimpleNamespace(deepcopy=_quick_copy)


@asynccontextmanager
async def simulate(bot: discord.Client) -> AsyncIterator[simcord.Env]:
    env = simcord.Env(bot, shard_count=1, settle_timeout=60)
    env.backend.bot_user.name = "Tablekeep"
    try:
        await env.start()
        yield env
    finally:
        # simcord never closes a bot, and an open database would keep the process alive.
        await env.bot.close()
        await env.shutdown()
    env.raise_errors()


async def burst(env: simcord.Env, *actions: Callable[[], Awaitable[T]]) -> list[T]:
    """Deliver several interactions before the bot handles any of them."""
    with patch.object(env, "_settle_internal", AsyncMock()):
        answers = [await action() for action in actions]
    await env.settle()
    return answers


@contextmanager
def interactions_made(env: simcord.Env, *, held_back: bool) -> Iterator[list[Any]]:
    """Collect the interactions that are made meanwhile, for `replay`."""
    made: list[Any] = []
    emit = env.backend.emit

    def collect(event: str, payload: Any) -> None:
        if event == "INTERACTION_CREATE":
            made.append(payload)
        if not (held_back and event == "INTERACTION_CREATE"):
            emit(event, payload)

    with patch.object(env.backend, "emit", collect):
        yield made


async def replay(env: simcord.Env, made: list[Any]) -> None:
    """As the gateway does when it resumes."""
    for payload in made:
        env.backend.emit("INTERACTION_CREATE", payload)
    await env.settle()


def stop_errors(env: simcord.Env, path: str) -> None:
    """End what `inject_error` began."""
    env.backend.faults[:] = [each for each in env.backend.faults if each["path"] != path]


def messages(
    env: simcord.Env, channel: int, viewer: int | None, wanted: Callable[[int], bool]
) -> list[discord.Message]:
    """The `wanted` messages in a channel that a user can see, or with None all, oldest first.

    simcord's own `history` builds every message in the channel each time that it is asked.
    """
    stored = env.backend.messages.get(channel, {})
    chosen = [stored[key] for key in sorted(stored) if wanted(key)]
    return [
        to_discord_message(env, each)
        for each in chosen
        if viewer is None or each.visible_to(viewer)
    ]


def footers(env: simcord.Env, channel: int) -> dict[int, str]:
    """The footer of each card in a channel, by its message's id."""
    stored = env.backend.messages.get(channel, {}).values()
    return {
        each.id: each.embeds[0].get("footer", {}).get("text", "") for each in stored if each.embeds
    }


def completer_of(command: Any, option: str) -> Any:
    """The function that suggests values for one of a command's options."""
    return command._params[option].autocomplete


_CHANGED_BY_COMMANDS = (
    "messages",
    "interactions",
    "interaction_tokens",
    "commands",
    "cdn",
    "http_requests",
    "_sequences",
)


def snapshot(env: simcord.Env) -> bytes:
    """What the commands so far have left in Discord. They mustn't have made any channel or user."""
    return pickle.dumps({name: getattr(env.backend, name) for name in _CHANGED_BY_COMMANDS})


def restore(env: simcord.Env, taken: bytes) -> None:
    """Into another simulation, whose server was built in the same way."""
    vars(env.backend).update(pickle.loads(taken))
