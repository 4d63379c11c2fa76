"""Sorting the journal scene by scene, since scenes that were played at once read badly mixed."""

from dataclasses import dataclass, field

from bot.core.journal.history import Logged
from bot.rules.table import MAIN


@dataclass
class Chapter:
    name: str
    pieces: list[tuple[int, int, int]] = field(default_factory=list)
    """Each entry's time, and the start and size of its text in a file."""


class Chapters:
    """In the order in which they began. The main scene gets a new one when another scene ends."""

    def __init__(self) -> None:
        self.all: list[Chapter] = []
        self._open: dict[int, Chapter] = {}

    def add(self, logged: Logged, start: int, size: int) -> None:
        scene = logged.record.scene
        key = scene.id if scene else logged.private_to or MAIN
        if key not in self._open:
            self._open[key] = Chapter("The main scene" if key == MAIN else "In private")
            self.all.append(self._open[key])
        chapter = self._open[key]
        if scene:
            chapter.name = scene.name
        chapter.pieces.append((logged.at, start, size))
        if scene and scene.ends:
            del self._open[key]
            self._open.pop(MAIN, None)
