import random
import sys

import pytest

if sys.platform == "win32":
    pytest.skip("needs SIGKILL and a fork server", allow_module_level=True)

from tests.store import crew


def test_a_killed_process_loses_no_acknowledged_move_and_half_applies_none(database_url):
    assert crew.kill_repeatedly(database_url, 5, random.Random(1)) >= 5


def test_four_processes_on_one_table_lose_no_update(database_url):
    crew.with_keeper(database_url, crew.set_table)
    workers = [crew.start(database_url, crew.play, 40) for _ in range(4)]
    numbers = sorted(number for _process, pipe in workers for number in crew.drain(pipe))
    assert numbers == list(range(4, 164)) and crew.with_keeper(database_url, crew.audit) == 163


def test_four_processes_fire_and_announce_a_timer_once(database_url):
    crew.with_keeper(database_url, crew.set_table)
    crew.with_keeper(database_url, crew.ask_the_table)
    workers = [crew.start(database_url, crew.fire_timers) for _ in range(4)]
    assert sorted(crew.drain(pipe)[0] for _process, pipe in workers) == [0, 0, 0, 1]
    assert crew.with_keeper(database_url, crew.audit) == 5
