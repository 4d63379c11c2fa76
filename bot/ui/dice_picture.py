"""The strip of dice under a roll's card. It reads on both light and dark backgrounds."""

import io
import math
from functools import lru_cache
from typing import NamedTuple

from PIL import Image, ImageDraw, ImageFont

from bot.rules.blocks import Dice
from bot.rules.cards import Tone

_SIZE = 60
_FEW = 7
_MANY = 10
"""Dice to a row. Phones scale a picture to the card's width, so fewer come out larger."""
_SMOOTHING = 3
_BRIGHT: dict[Tone, str] = {
    "plain": "#5865f2",
    "good": "#248046",
    "great": "#b26a00",
    "bad": "#da373c",
}
_DIM = "#6d6f78"
_CORNERS = {4: 3, 8: 4, 10: 4, 12: 5, 20: 6}
"""Of each die's outline. A d6 is a square, and any other a circle."""
_KITE = ((0, -1), (0.95, 0.15), (0, 1), (-0.95, 0.15))


class _Face(NamedTuple):
    sides: int
    label: str
    colour: str
    dropped: bool


def picture(handfuls: list[Dice], tone: Tone) -> bytes:
    faces = [
        _Face(
            each.sides,
            _label(each, face),
            _DIM if place in each.dim else _BRIGHT[tone],
            place in each.dim,
        )
        for each in handfuls
        for place, face in enumerate(each.faces)
    ][: 3 * _MANY]
    if more := sum(len(each.faces) + each.more for each in handfuls) - len(faces):
        faces[-1] = _Face(6, f"+{more + 1}", _DIM, False)
    return _strip(tuple(faces))


# Most rolls are of one or two dice, so the same few pictures come up again and again.
@lru_cache(maxsize=512)
def _strip(faces: tuple[_Face, ...]) -> bytes:
    across = _FEW if len(faces) <= _FEW else _MANY
    strip = Image.new("RGBA", (across * _SIZE, math.ceil(len(faces) / across) * _SIZE))
    for place, face in enumerate(faces):
        strip.paste(_face(*face), (place % across * _SIZE, place // across * _SIZE))
    file = io.BytesIO()
    # A small palette is a fraction of the size, and quicker to compress.
    strip.quantize(48, Image.Quantize.FASTOCTREE).save(file, "PNG", compress_level=4)
    return file.getvalue()


def _label(dice: Dice, face: int) -> str:
    return f"{face:+}" if dice.signed and face else str(face)


@lru_cache(maxsize=512)
def _face(sides: int, label: str, colour: str, dropped: bool) -> Image.Image:
    """One that didn't count is smaller as well as grey, so that colour isn't the only sign."""
    size = _SIZE * _SMOOTHING
    image = Image.new("RGBA", (size, size))
    pen = ImageDraw.Draw(image)
    middle = size / 2
    radius = middle * (0.8 if dropped else 0.97)
    centre = middle
    if sides == 10:
        pen.polygon([(middle + x * radius, middle + y * radius) for x, y in _KITE], colour)
    elif sides in _CORNERS:
        centre += radius / 4 if sides == 4 else 0
        turn = 45 if sides == 8 else 0
        pen.regular_polygon(
            (middle, centre, radius * (1.15 if sides == 4 else 1)),
            _CORNERS[sides],
            turn + (30 if sides == 20 else 0),
            colour,
        )
    else:
        edge = radius * 0.85
        box = (middle - edge, middle - edge, middle + edge, middle + edge)
        pen.rounded_rectangle(box, edge / 4 if sides in (3, 6) else edge, colour)
    height = min(radius * 0.85, radius * 2.3 / len(label))
    pen.text((middle, centre), label, "white", _font(round(height)), "mm", stroke_width=1)
    return image.reduce(_SMOOTHING)


@lru_cache(maxsize=32)
def _font(size: int) -> ImageFont.FreeTypeFont | ImageFont.ImageFont:
    return ImageFont.load_default(size)
