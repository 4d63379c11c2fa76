import importlib

import pytest

from bot.rules.game import games
from tests import shortcuts
from tests.walks import DEPTH
from tests.world import run

# These share their code with the other rulesets, so only the longer walks play them.
_SELDOM = ("blades", "dungeonworld", "ironsworn")
_ONLY_IN_LONGER_WALKS = [pytest.mark.walk, pytest.mark.skipif(DEPTH == 1, reason="a longer walk")]


@pytest.fixture(
    params=[
        pytest.param(key, marks=_ONLY_IN_LONGER_WALKS if key in _SELDOM else [])
        for key in sorted(games())
    ]
)
def key(request):
    return request.param


@pytest.fixture
def sample(key):
    return importlib.import_module(f"tests.samples.{key}")


@pytest.fixture
def scripted(request):
    return "seated" not in request.fixturenames


@pytest.fixture
async def seated(world, key, sample):
    async def steps():
        await world.gm.do("table start", game=key)
        await run(world.gm, sample.SETUP)
        await run(world.mara, sample.player("Mara"))
        await run(world.otis, sample.player("Otis"))

    await shortcuts.play_once(world, key, steps)
    return world
