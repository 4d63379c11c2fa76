"""Dice speed beside d20 and icepool: uv run --group bench python -m tests.benchmarks.dice"""

import asyncio
import math
import time
from functools import partial

import d20
import icepool

from bot.dice import limits, odds, rolling
from bot.dice.cup import Cup
from bot.dice.stream import Stream
from bot.rules import rolls
from bot.ui import dice_picture
from bot.ui.embeds import draw

SEED = bytes(32)
COSTLY = [
    "1000d1000000",
    "1000d1000000mi9ma999999dl1dh1mi10ma999998>=5f9",
    "20#35d6!mi2ma5dl1dh1ro9>=3f1",
    "20#" + "+".join(["d9/d7"] * 12),
    "7#" + "/".join(["d99999"] * 70),
    "{" + ",".join(["9d9kh3"] * 69) + "}kh9 >= 200",
    ";".join(["1/(2*9d9-91)", *["9d9kh5/d7 >= 9"] * 19]),
    "(" * 19 + "1d2" + ")d1" * 19 + " >= 2",
]


def uncached_picture(dice):
    dice_picture._strip.cache_clear()
    return dice_picture.picture(dice, "plain")


def best(work, count, rounds=9):
    times = []
    for _ in range(rounds):
        start = time.perf_counter()
        for _ in range(count):
            work()
        times.append((time.perf_counter() - start) / count)
    return min(times)


def cup():
    stream = Stream(SEED, 1, 2, 1456074443980800019)
    return Cup(stream.handful, stream.handful)


def ours(read, text):
    (result,) = rolling.roll(read(text), cup().handful)
    return f"{result.detail.replace(rolling.STRUCK, '~~')} = {result.total}"


def theirs(roller, text, cached):
    if not cached:
        roller._parse_cache.clear()
    return str(roller.roll(text))


def whole_card(text):
    limits.read.cache_clear()
    draw(rolls.rolled("Ann", text, None, cup().handful).card(), 0, pictures=True)


async def main():
    roller = d20.Roller()
    for name, read in (("new", limits.read.__wrapped__), ("repeated", limits.read)):
        ratios = []
        for text in ("1d20+5", "4d6kh3", "10d10"):
            # In turns, so that a busy moment on the machine slows both.
            pair = partial(ours, read, text), partial(theirs, roller, text, name == "repeated")
            turns = [[best(work, 100, 1) for work in pair] for _ in range(60)]
            mine, other = map(min, zip(*turns, strict=True))
            ratios.append(other / mine)
            print(f"{name} {text}: {mine * 1e6:.1f} µs, d20 {other * 1e6:.1f} µs")
        print(f"{name}: {math.prod(ratios) ** (1 / 3):.1f} times as fast")

    yardsticks = {
        "100d100": lambda: 100 @ icepool.d(100),
        "50d20kh10": lambda: icepool.d(20).highest(50, 10),
    }
    for text, yardstick in yardsticks.items():
        node, start = limits.read(text).parts[0].node, time.perf_counter()
        die = yardstick()
        other, mine = time.perf_counter() - start, best(partial(odds.exact, node), 1, 3)
        assert odds.exact(node).mean == die.mean()
        print(f"odds {text}: {mine * 1e3:.0f} ms, icepool {other * 1e3:.0f} ms")

    for text in ("1d20+5", "4d6kh3", "10d10", "1000d6"):
        dice = rolls.rolled("Ann", text, None, cup().handful).dice
        work = partial(uncached_picture, dice)
        dice_picture._face.cache_clear()
        first, later = best(work, 1, 1), best(work, 20)
        size = len(work()) / 1000
        print(f"picture of {text}: {later * 1e3:.1f} ms, {first * 1e3:.1f} at first; {size:.1f} KB")

    for text in COSTLY:
        print(f"{best(partial(whole_card, text), 1) * 1e3:5.1f} ms for the card of {text[:50]}")


if __name__ == "__main__":
    asyncio.run(main())
