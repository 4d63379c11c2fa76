"""How the core reaches maps."""

from collections.abc import Iterator

from bot.features.maps import cards, moving, places, secrets, sight
from bot.features.maps.places import SHOW
from bot.features.maps.state import Map
from bot.rules import scenes, turns
from bot.rules.blocks import section
from bot.rules.cards import Button, Card
from bot.rules.entry import Entry
from bot.rules.feature import Feature, Panel
from bot.rules.game import game_of
from bot.rules.handles import Distance
from bot.rules.table import Act, AnyCharacter, AnyTable, Viewer


class MapsFeature(Feature):
    key = "maps"
    cog = "maps"
    scene_state = Map

    def board(self, table: AnyTable, act: Viewer) -> Panel:
        if not Map.of(table).exists:
            return Panel()
        seen = sight.of(table, act)
        return Panel(section("Map", seen.lines), buttons=[SHOW], drawing=seen.drawing)

    def gm_screen(self, table: AnyTable, act: Viewer) -> Panel:
        return Panel(buttons=[SHOW]) if Map.of(table).exists else Panel(tools=[SHOW])

    def turn_card(self, table: AnyTable, act: Viewer, character: AnyCharacter) -> Panel:
        if not Map.of(table).exists or game_of(table).must_react(table, character):
            return Panel()
        if turns.turn_seat(table, character) not in turns.up(table):
            return Panel()
        return cards.on_a_turn(table, act, character, "turn")

    def prepared_turn_card(self, table: AnyTable, act: Viewer, character: AnyCharacter) -> Panel:
        return cards.on_a_turn(table, act, character, "next")

    def turn_cancelled(self, table: AnyTable, character: AnyCharacter) -> None:
        moving.stay(table, character)

    def distance(
        self, table: AnyTable, actor: AnyCharacter, other: AnyCharacter, *, planned: bool
    ) -> Distance | None:
        start, end = places.where(table, actor, planned=planned), places.where(table, other)
        return None if start is None or end is None else places.distance(Map.of(table), start, end)

    def after_move(self, table: AnyTable, act: Act, entry: Entry) -> None:
        if Map.of(table).exists:
            moving.arrive(table, entry)
            places.place_newcomers(table)

    def encounter_ended(self, table: AnyTable, act: Act, entry: Entry) -> None:
        if Map.of(table).exists:
            entry.aside = entry.aside or Card("Done with the map?")
            entry.aside.lines.append("The map stays for the next encounter, unless you end it.")
            entry.aside.buttons.append(Button("End map", "map.end"))

    def conceal(self, table: AnyTable, act: Act) -> None:
        for _scene in scenes.each(table):
            secrets.conceal(table, act)

    def faults(self, table: AnyTable) -> Iterator[str]:
        for _scene in scenes.each(table):
            plan = Map.of(table)
            ids = [each.id for each in plan.zones]
            placed = [each.character for each in plan.spots]
            has_twins = len(set(ids)) < len(ids) or len(set(placed)) < len(placed)
            if has_twins or (ids and (plan.columns or plan.rows or plan.covered)):
                yield "its map is damaged"
