"""How the core reaches the GM's kit."""

from functools import partial

from bot.features.kit import screens
from bot.rules import access, characters, secrecy
from bot.rules.cards import Button
from bot.rules.feature import Feature, Panel
from bot.rules.handles import Task
from bot.rules.table import Act, AnyCharacter, AnyTable, Viewer


class KitFeature(Feature):
    key = "kit"
    cog = "kit"

    def turn_card(self, table: AnyTable, act: Viewer, character: AnyCharacter) -> Panel:
        if not secrecy.any_hidden(character):
            return Panel()
        line = f"{character.name} is hidden, and aims at nobody until you tap Reveal."
        return Panel([line], [Button("Reveal", "kit.set", (character.id, "reveal"))])

    def gm_screen(self, table: AnyTable, act: Viewer) -> Panel:
        return Panel(buttons=[screens.MORE])

    def tasks(self, table: AnyTable, act: Act, character: AnyCharacter) -> list[Task]:
        if not access.may_build(table, act, character):
            return []
        retire = partial(characters.retire, table, act, character.id)
        hint = f"{character.name} leaves play. The sheet is kept."
        return [Task("Retire", retire, confirm=True, hint=hint)]
