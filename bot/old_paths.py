"""Keeps modules importable where an earlier release had them. Nothing here imports an old path."""

import importlib
import importlib.util
from collections.abc import Sequence
from importlib.abc import Loader, MetaPathFinder
from importlib.machinery import ModuleSpec
from types import ModuleType

MOVED = {
    "bot.rules.subsume": "bot.games.subsume",
    "bot.rules.icons": "bot.games.icons",
    "bot.rules.moc": "bot.games.moc",
    "bot.rules.rituals": "bot.games.rituals",
    "bot.rules.frameworks": "bot.games.frameworks",
    "bot.rules.freeform": "bot.games.freeform",
    "bot.rules.hosting": "bot.features.table.lifecycle",
    "bot.rules.settings": "bot.features.table.settings",
    "bot.rules.help": "bot.features.table.help",
    "bot.rules.board": "bot.features.encounter.board",
    "bot.rules.screen": "bot.features.encounter.gm_screen",
    "bot.rules.endings": "bot.features.encounter.endings",
    "bot.rules.clock": "bot.features.time.timers",
    "bot.rules.reminders": "bot.features.time.reminders",
    "bot.rules.presence": "bot.features.time.away",
    "bot.rules.chances": "bot.features.rolling.odds",
    "bot.rules.fairness": "bot.features.rolling.fairness",
    "bot.rules.macros": "bot.features.rolling.macros",
    "bot.rules.history": "bot.features.journal.history",
    "bot.rules.speech": "bot.features.journal.posts",
    "bot.rules.forgetting": "bot.features.journal.privacy",
    "bot.rules.stored": "bot.features.storage.formats",
    "bot.rules.exports": "bot.features.storage.exports",
    "bot.rules.imports": "bot.features.storage.imports",
    "bot.rules.files": "bot.features.storage.files",
    "bot.rules.subsume.builder": "bot.games.subsume.roll_card",
    "bot.rules.subsume.fall": "bot.games.subsume.creation",
    "bot.rules.subsume.purses": "bot.games.subsume.token_pools",
    "bot.rules.subsume.sums": "bot.games.subsume.modifiers",
    "bot.rules.subsume.scenes": "bot.games.subsume.scene_settings",
    "bot.rules.icons.builder": "bot.games.icons.roll_card",
    "bot.rules.icons.panel": "bot.games.icons.roll_card",
    "bot.rules.icons.heroes": "bot.games.icons.creation",
    "bot.rules.icons.testing": "bot.games.icons.rolling",
    "bot.rules.icons.reading": "bot.games.icons.parsing",
    "bot.rules.moc.building": "bot.games.moc.creation",
    "bot.rules.moc.turn_card": "bot.games.moc.roll_card",
    "bot.rules.moc.stamina": "bot.games.moc.resources",
    "bot.rules.moc.pool": "bot.games.moc.dice_pool",
    "bot.rules.rituals.building": "bot.games.rituals.creation",
    "bot.rules.rituals.rites": "bot.games.rituals.rituals",
    "bot.rules.frameworks.builder": "bot.games.frameworks.roll_card",
    "bot.rules.frameworks.building": "bot.games.frameworks.creation",
    "bot.rules.frameworks.naming": "bot.games.frameworks.parsing",
    "bot.rules.freeform.moves": "bot.games.freeform.creation",
    "bot.play.absence": "bot.play.inbox",
    "bot.play.archives": "bot.play.table_export",
    "bot.play.arrivals": "bot.play.table_import",
    "bot.play.deadlines": "bot.play.timers",
    "bot.play.fair": "bot.play.fairness",
    "bot.play.keeper": "bot.play.context",
    "bot.play.moves": "bot.play.transaction",
    "bot.play.past": "bot.play.history",
    "bot.ui.calls": "bot.ui.interactions",
    "bot.ui.door": "bot.ui.rate_limit",
    "bot.ui.drawing": "bot.ui.embeds",
    "bot.ui.voices": "bot.ui.webhooks",
    "cogs.presence": "cogs.away",
    "cogs.subsume.between": "cogs.subsume.interludes",
    "bot.play.handover": "bot.features.storage.formats",
    "bot.ui.patience": "bot.ui.responder",
}
"""A package's row also covers each of its modules that has no row of its own."""

RENAMED = {
    "Door": "RateLimit",
    "Keeper": "Services",
    "Kept": "StoredEntry",
    "Reckoner": "OddsQueue",
    "Voices": "Webhooks",
}


def new_path(old: str) -> str | None:
    package, _dot, module = old.rpartition(".")
    if old in MOVED or package not in MOVED:
        return MOVED.get(old)
    return f"{MOVED[package]}.{module}"


class OldPaths(MetaPathFinder, Loader):
    """Python asks this last, so a real module at an old path still wins."""

    def find_spec(
        self, name: str, path: Sequence[str] | None, target: ModuleType | None = None
    ) -> ModuleSpec | None:
        new = new_path(name)
        found = importlib.util.find_spec(new) if new else None
        if found is None:
            return None
        return ModuleSpec(name, self, is_package=found.submodule_search_locations is not None)

    def exec_module(self, module: ModuleType) -> None:
        new = vars(importlib.import_module(new_path(module.__name__) or ""))
        vars(module).update({name: new[name] for name in new if not name.startswith("__")})
        vars(module).update({old: new[name] for old, name in RENAMED.items() if name in new})
