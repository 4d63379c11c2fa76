"""What a game provides. The shared commands reach a game only through this."""

import importlib
import pkgutil
from collections.abc import Callable, Collection, Sequence
from functools import cache
from typing import Any

from bot.rules.blocks import Block
from bot.rules.cards import Button
from bot.rules.handles import Pool as Pool  # The manual shows it here.
from bot.rules.handles import Reaction as Reaction  # The manual shows it here.
from bot.rules.handles import Track as Track  # The manual shows it here.
from bot.rules.hooks import SecrecyHooks, SheetHooks, TableT, TurnHooks
from bot.rules.table import MAIN, Act, AnyTable, Play, Viewer

Upgrade = Callable[[dict[str, Any]], dict[str, Any]]


class Game(SheetHooks[TableT], TurnHooks[TableT], SecrecyHooks[TableT]):
    """A game's package exposes one instance of this as `GAME`."""

    key: str
    title: str
    table: type[TableT]
    play: type[Play] = Play
    """The part of `table` that each scene has of its own."""
    gm: str = "GM"
    """What the game calls its GM."""
    house_rules: Sequence[str] = ()
    """What we supply that the author did not state, a line each, for /table settings."""
    upgrades: Sequence[Upgrade] = ()
    """Each turns a table stored in one format of this game's models into the next."""
    needs_gm: bool = True
    help: str = ""
    """Its /help page, if it has none in `data/<key>/help.toml`."""

    @property
    def package(self) -> str:
        """The name of its cog. Games that share one can use each other's commands."""
        return self.key

    def at(self, table: TableT) -> "Game[TableT]":
        """As that table plays it, for a game whose words or turn order a table can change."""
        return self

    @property
    def format(self) -> int:
        return len(self.upgrades) + 1

    def new_table(self, title: str) -> TableT:
        stowed = {MAIN: self.play()}
        return self.table(
            game_format=self.format, game=self.key, title=title, gms=[], stowed=stowed
        )

    def gm_tips(self, table: TableT) -> list[str]:
        """For the GM's screen: commands that set up a scene and have no button, a line each."""
        if self.opponent_form(table, Act()):
            return []
        return [f"/{self.key} create, with npc or hidden, makes a character of yours."]

    def gm_screen(self, table: TableT, act: Viewer) -> tuple[list[Block], list[Button]]:
        """What the game adds to the GM's screen, secrets included."""
        return [], []


def with_settings(**values: object) -> Upgrade:
    """An upgrade under which older tables keep their behaviour, where a new default differs."""
    return lambda old: old | {"settings": old.get("settings", {}) | values}


@cache
def games() -> dict[str, Game[Any]]:
    """Every package in `bot.games`, so that adding a game needs no edit here."""
    modules = pkgutil.iter_modules(importlib.import_module("bot.games").__path__)
    packages = [importlib.import_module(f"bot.games.{module.name}") for module in modules]
    found = sorted((package.GAME for package in packages), key=lambda game: game.key)
    for package in packages:
        found += getattr(package, "MORE_GAMES", [])
    return {game.key: game for game in found}


def offered(keys: Collection[str] | None = None) -> tuple[str, ...]:
    """The games that a host has asked for, by default all."""
    if unknown := sorted(set(keys or ()) - games().keys()):
        raise ValueError(f"there is no game {unknown[0]!r}; choose from {', '.join(games())}")
    return tuple(key for key in games() if not keys or key in keys)


def game_of(table: AnyTable) -> Game[Any]:
    return games()[table.game].at(table)
