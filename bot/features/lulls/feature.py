"""How the core reaches lulls."""

from bot.features.lulls import lulls
from bot.rules import scenes
from bot.rules.entry import Entry
from bot.rules.feature import Feature
from bot.rules.situation import NOBODY
from bot.rules.table import Act, AnyTable


class LullsFeature(Feature):
    key = "lulls"
    scene_state = lulls.Lulls
    asks = (lulls.Handbacks(), lulls.Silences())

    def after_move(self, table: AnyTable, act: Act, entry: Entry) -> None:
        is_seen = entry.audience == "table" and not entry.preparation
        if act.user != NOBODY and is_seen and not entry.by_order:
            lulls.stirred(table, act)

    def conceal(self, table: AnyTable, act: Act) -> None:
        for _scene in scenes.each(table):
            state = lulls.Lulls.of(table)
            state.handbacks = [each for each in state.handbacks if not each.place.private]

    def has_written(self, table: AnyTable, act: Act, *, post: bool) -> bool:
        return lulls.stirred(table, act)

    def scene_opening(self, table: AnyTable, act: Act) -> None:
        """That is the GM going on with the story here."""
        state = lulls.Lulls.of(table)
        state.handbacks = [each for each in state.handbacks if each.place.channel != act.channel]
