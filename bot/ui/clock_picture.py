"""A clock's dial, in the same low strip as the dice."""

import io
from functools import lru_cache

from PIL import Image, ImageDraw

_WIDTH = 420
_SIZE = 96
_SMOOTHING = 4
_FILLED = "#da373c"
_EMPTY = "#6d6f78"


@lru_cache(maxsize=128)
def dial(filled: int, size: int) -> bytes:
    """A filled segment is solid and an empty one hollow, so that colour isn't the only sign."""
    side = _SIZE * _SMOOTHING
    size = max(1, min(size, 24))
    image = Image.new("RGBA", (side, side))
    pen = ImageDraw.Draw(image)
    box = (8, 8, side - 8, side - 8)
    for segment in range(size):
        start, end = (360 * each / size - 90 for each in (segment, segment + 1))
        pen.pieslice(box, start, end, _FILLED if segment < filled else None, _EMPTY, 2 * _SMOOTHING)
    strip = Image.new("RGBA", (_WIDTH, _SIZE))
    strip.paste(image.reduce(_SMOOTHING))
    file = io.BytesIO()
    strip.quantize(48, Image.Quantize.FASTOCTREE).save(file, "PNG")
    return file.getvalue()
