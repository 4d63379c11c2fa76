"""`tablekeep demo`: the demo table in simcord's browser preview."""

import asyncio
import webbrowser
from contextlib import suppress

import simcord
from simcord.preview import Preview

from bot.demo.scene import table_in_play

# The simulator drops a tap that lands while its clock is being moved, and no deadline is shorter
# than an hour, so it is moved seldom.
_TICK = 600

_GUIDE = """\
Tablekeep is running in a simulated Discord, on this machine only:

  {url}

You are Mara. The GM has called for a roll: tap its button, choose from the menus, and roll.
Then tap "Take turn" on the board, where you can move on the map too.
/table transcript gives you the story so far, as a book.
Change the viewer to play as Otis or the GM.
For a command, type / and choose it from the list; a pasted line is sent as chat.
Write in character with /say. For another game, start the demo with --game.
Nothing is kept. Press Ctrl+C to stop."""


async def serve(game: str, *, open_browser: bool) -> None:
    async with table_in_play(game=game) as scene:
        viewers = [scene.mara, scene.otis, scene.gm]
        async with scene.env.preview(scene.channel, viewers=viewers, layout="channel") as preview:
            print(_GUIDE.format(url=preview.url), flush=True)
            if open_browser:
                # Some browsers don't return until they are closed.
                asyncio.get_running_loop().run_in_executor(None, webbrowser.open, preview.url)
            clock = asyncio.create_task(_keep_time(scene.env, preview))
            try:
                # Ctrl+C arrives as a cancellation.
                with suppress(asyncio.CancelledError):
                    await preview.wait_closed()
            finally:
                clock.cancel()


async def _keep_time(env: simcord.Env, preview: Preview) -> None:
    """The simulated clock stands still unless it is moved, and deadlines would never come."""
    while True:
        await asyncio.sleep(_TICK)
        # Raised when a tap is being handled at this moment; the next tick will do.
        with suppress(simcord.SetupError):
            await env.advance_time(_TICK)
            await preview.refresh()
