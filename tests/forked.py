"""The `tablekeep` command in a process of its own, which starts with the bot already imported."""

import asyncio
import multiprocessing
import os
import sys

import discord
import yarl

from bot.cli import app

PROCESSES = multiprocessing.get_context("forkserver")
PROCESSES.set_forkserver_preload([__name__, "tests.play.processes", "bot.store.postgres"])


def _run(port, command, settings, folder, output):
    discord.http.Route.BASE = f"http://127.0.0.1:{port}/api"
    gateway = yarl.URL(f"ws://127.0.0.1:{port}/gateway-socket")
    discord.gateway.DiscordWebSocket.DEFAULT_GATEWAY = gateway
    os.chdir(folder)
    os.environ.update(settings)
    for stream in (sys.stdout, sys.stderr):
        os.dup2(output.fileno(), stream.fileno())
    app(list(command))


class Command:
    """It talks to the stand-in for Discord on that port."""

    def __init__(self, port, command, settings, folder):
        ours, theirs = PROCESSES.Pipe(duplex=False)
        self.process = PROCESSES.Process(
            target=_run, args=(port, command, settings, folder, theirs)
        )
        self.process.start()
        theirs.close()
        with ours:
            self._output = os.fdopen(os.dup(ours.fileno()))

    async def line(self):
        return await asyncio.wait_for(asyncio.to_thread(self._output.readline), 30)

    async def ending(self):
        """Its exit code, and all that it has printed."""
        output = await asyncio.wait_for(asyncio.to_thread(self._output.read), 40)
        self.process.join()
        return self.process.exitcode, output

    def stop(self):
        self.process.kill()
        self.process.join()
        self._output.close()
