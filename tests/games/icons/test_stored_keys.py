"""Stored sheets name the catalogue's keys, so one that has been released can never go."""

from pathlib import Path

from bot.games.icons.catalogue import ATTACKS, CONDITIONS, POWERS

RELEASED = Path(__file__).parents[2] / "frozen" / "icons" / "keys.txt"


def keys():
    yield from (f"attack {name}" for name in ATTACKS)
    yield from (f"condition {name}" for name in CONDITIONS)
    for name, rule in POWERS.items():
        yield name
        yield from (f"{name}: {each}" for each in (*rule.choosable, *rule.extras))
        yield from (f"{name}, use {each}" for each in rule.uses)


def test_no_released_key_has_left_the_catalogue():
    released = set(RELEASED.read_text(encoding="utf-8").splitlines())
    assert len(released) > 71 and released - set(keys()) == set()
