import hashlib
import hmac
import re
from itertools import count
from pathlib import Path

import pytest

from bot.dice.stream import Stream, commitment

SEED = bytes(range(32))
MANUAL = (Path(__file__).parents[2] / "docs" / "dice.md").read_text(encoding="utf-8")


def by_the_manual(table, number, interaction, dice):
    def words():
        for block in count():
            message = f"tablekeep-dice-1:{table}:{number}:{interaction}:{block}".encode()
            digest = hmac.new(SEED, message, hashlib.sha256).digest()
            yield from (int.from_bytes(digest[at : at + 4], "big") for at in range(0, 32, 4))

    source = words()
    return [next(w % sides + 1 for w in source if w < 2**32 - 2**32 % sides) for sides in dice]


def test_the_manuals_vectors_hold():
    rows = re.findall(r"^\| (\d+) \| (\d+) \| (\d+) \| (\d+)d(\d+) \| ([\d, ]+) \|$", MANUAL, re.M)
    assert len(rows) == 3 and commitment(SEED) in MANUAL
    for *numbers, faces in rows:
        *place, many, sides = map(int, numbers)
        expected = [int(face) for face in faces.split(", ")]
        assert Stream(SEED, *place).handful(sides, many) == expected
        assert by_the_manual(*place, [sides] * many) == expected


@pytest.mark.parametrize("sides", [6, 1_000_000, 2**31 + 1])
def test_handfuls_of_any_size_continue_one_stream_and_skip_unfair_words(sides):
    stream = Stream(SEED, 1, 2, 3)
    faces = [face for many in (1, 0, 7, 3, 20) for face in stream.handful(sides, many)]
    assert faces == by_the_manual(1, 2, 3, [sides] * 31)
