"""The three kinds of damage, and the obstacle's."""

from functools import partial

from bot.games.subsume.sheet import BEARABLE, Kind, Person
from bot.games.subsume.state import SubsumeTable
from bot.rules.handles import Track

OBSTACLE = "Obstacle"


def of(character: Person, kind: Kind) -> Track:
    damage = character.sheet.damage

    def store(value: int) -> None:
        damage.pop(kind, None)
        damage.update({kind: value} if value else {})

    return Track(kind.title(), damage.get(kind, 0), BEARABLE, BEARABLE + 1, store, takes_out=True)


def obstacle(table: SubsumeTable) -> Track:
    scene = table.scene
    limit = scene.obstacle_limit
    store = partial(setattr, scene, "obstacle")
    return Track(OBSTACLE, scene.obstacle, limit, limit + 1, store, takes_out=True)
