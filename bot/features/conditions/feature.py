"""How the core reaches conditions. They are stored on sheets and scenes, where games read them."""

from collections.abc import Iterator

from bot.rules.blocks import Items
from bot.rules.conditions import CONDITION_LIMIT, describe, in_the_open
from bot.rules.feature import Feature, Panel
from bot.rules.game import game_of
from bot.rules.table import AnyTable, Viewer


class ConditionsFeature(Feature):
    key = "conditions"
    cog = "conditions"

    def board(self, table: AnyTable, act: Viewer) -> Panel:
        held = [describe(each, game_of(table).round) for each in table.scene_conditions]
        return Panel([Items(items=held)]) if held else Panel()

    def faults(self, table: AnyTable) -> Iterator[str]:
        holders = [each.conditions for each in table.characters]
        holders += [play.scene_conditions for play in table.stowed.values()]
        for held in holders:
            # Those that are secret have a limit of their own.
            shown = len(in_the_open(held))
            if max(shown, len(held) - shown) > CONDITION_LIMIT:
                yield "it has too many conditions"
