"""The dice that one move may roll, and the record of what it rolled."""

from collections.abc import Callable
from dataclasses import dataclass, field

Source = Callable[[int], int]
"""Takes a die's sides and gives a face from 1 to that number."""


@dataclass(slots=True)
class Cup:
    public: Source
    private: Source
    drawn: list[tuple[int, int]] = field(default_factory=list)
    """Sides and face of each public die, in order."""
    used: bool = False

    def roll(self, sides: int) -> int:
        face = self.public(sides)
        self.drawn.append((sides, face))
        self.used = True
        return face

    def roll_secretly(self, sides: int) -> int:
        self.used = True
        return self.private(sides)


def empty_cup() -> Cup:
    """For views and previews, which would otherwise show a die before it counts."""

    def refuse(_sides: int) -> int:
        raise RuntimeError("only a move may roll dice")

    return Cup(refuse, refuse)
