"""A pytest plugin: a run of the whole suite fails if some command never succeeded in any test."""

import asyncio

import pytest

from tests.released.surface import discord_facts
from tests.world import SUCCEEDED

_ever_succeeded = set()


@pytest.fixture(autouse=True)
def _report_commands(record_property):
    # Properties are how a test's findings get from its xdist worker to the main process.
    yield
    record_property("commands", sorted(SUCCEEDED))
    SUCCEEDED.clear()


def pytest_runtest_logreport(report):
    _ever_succeeded.update(dict(report.user_properties).get("commands", []))


def pytest_sessionfinish(session, exitstatus):
    config, option = session.config, session.config.option
    chosen = config.args_source is not config.ArgsSource.TESTPATHS or option.keyword
    chosen = chosen or option.markexpr or config.getoption("lf", False)
    if exitstatus or chosen or option.collectonly or hasattr(config, "workerinput"):
        return
    facts = asyncio.run(discord_facts())
    commands = {f.removeprefix("command /") for f in facts if "/" in f and " | " not in f}
    if missed := sorted(commands - _ever_succeeded):
        print(f"\nFAILED: no test ran these commands with success: {', '.join(missed)}")
        session.exitstatus = pytest.ExitCode.TESTS_FAILED
