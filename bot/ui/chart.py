"""The picture for /odds."""

import io
from collections import Counter

from PIL import Image, ImageDraw, ImageFont

from bot.core.odds import PartOdds
from bot.rules.text import clip

_WIDTH = 720
_HEIGHT = 360
_MARGIN = 24
_TEXT = 26
_MOST_PANELS = 4
_MOST_BARS = 60
_TRIMMED = 2000
"""On a wide chart, the rarest one in this many at each end is left off."""
_BACKGROUND = "#2b2d31"
_INK = "#dbdee1"
_MISS = "#6d7285"
_HIT = "#7ee0a0"


def chart(parts: list[PartOdds]) -> bytes:
    panels = parts[:_MOST_PANELS]
    image = Image.new("RGB", (_WIDTH, _HEIGHT * len(panels)), _BACKGROUND)
    for index, each in enumerate(panels):
        _panel(ImageDraw.Draw(image), index * _HEIGHT, each)
    picture = io.BytesIO()
    image.save(picture, "PNG")
    return picture.getvalue()


def _panel(pen: ImageDraw.ImageDraw, top: int, each: PartOdds) -> None:
    font = ImageFont.load_default(_TEXT)
    weights = each.odds.totals.weights
    mass = each.odds.totals.mass
    low, high = _window(weights, mass)
    step = (high - low) // _MOST_BARS + 1
    count = (high - low) // step + 1
    bars: Counter[int] = Counter()
    hits: Counter[int] = Counter()
    for total, weight in weights.items():
        if low <= total <= high:
            bars[(total - low) // step] += weight
            hits[(total - low) // step] += weight if each.wanted and each.wanted.holds(total) else 0

    tallest = max(bars.values())
    width = (_WIDTH - 2 * _MARGIN) / count
    floor = top + _HEIGHT - 2 * _TEXT
    ceiling = top + 2 * _MARGIN + 2 * _TEXT
    for index in bars:
        left = _MARGIN + index * width
        for amount, colour in (
            (bars[index], _MISS if each.wanted else "#7983f5"),
            (hits[index], _HIT),
        ):
            if amount:
                height = (floor - ceiling) * (amount / tallest)
                pen.rectangle((left + 1, floor - height, left + width - 1, floor), colour)

    title = clip(each.title, 30).encode("ascii", "replace").decode()
    key = f"tallest bar {100 * (tallest / mass):.3g}%"
    key += f", {step} wide" if step > 1 else ""
    key += f"  |  bright: {each.wanted}" if each.wanted else ""
    pen.text((_MARGIN, top + 12), f"{title} (simulated)" if each.odds.trials else title, _INK, font)
    pen.text((_MARGIN, top + 16 + _TEXT), key, _INK, font)
    widest = max(pen.textlength(str(end), font) for end in (low, high))
    for index in range(0, count, int((widest + _TEXT) // width) + 1):
        middle = min(max(_MARGIN + (index + 0.5) * width, widest / 2), _WIDTH - widest / 2)
        pen.text((middle, floor + 8), str(low + index * step), _INK, font, anchor="ma")


def _window(weights: dict[int, int], mass: int) -> tuple[int, int]:
    totals = sorted(weights)
    if totals[-1] - totals[0] < _MOST_BARS:
        return totals[0], totals[-1]
    ends = []
    for ordered in (totals, totals[::-1]):
        passed = 0
        ends.append(next(t for t in ordered if (passed := passed + weights[t]) * _TRIMMED > mass))
    return ends[0], ends[1]
