"""The GM's screen: private cards from which a scene is run by tapping."""

from collections.abc import Iterable
from dataclasses import replace

from bot.core.journal import undo
from bot.core.table import membership, setting_up
from bot.rules import access, encounters, opponents, scenes, secrecy, tasks, turns
from bot.rules.blocks import Block, Items, section
from bot.rules.cards import (
    MENU_OPTIONS,
    SCENES,
    SCREEN,
    Button,
    Card,
    Menu,
    Option,
)
from bot.rules.game import game_of
from bot.rules.orders import BY_SIDES
from bot.rules.registry import features
from bot.rules.table import MAIN, Act, AnyCharacter, AnyTable, Viewer
from bot.rules.text import listed

_MOST_HOLDERS = 8


def card(table: AnyTable, act: Viewer) -> Card:
    access.require_gm(table, act, "use that button")
    game = game_of(table)
    encounter = table.encounter
    seated = {c.id for c in table.characters if turns.seat_of(table, c)}
    # A menu is short, so those in the encounter come first, and then the newest.
    everyone = sorted(access.visible(table, act), key=lambda c: (c.id not in seated, -c.id))
    # The GM's characters wait in the main scene until they are wanted in another.
    everyone = [c for c in everyone if c.scene == table.selected or _is_in_the_wings(table, c)]
    if encounter is None:
        seats = "this scene's cast" if table.scenes else "every player"
        lines: list[Block] = [f"Start encounter seats {seats}, and the opponents you pick."]
        lines += _how_to_reach_the_rest(table, "/encounter start")
        own = _options(act, "opponents", (each for each in everyone if each.owner is None))
        picked = act.fields.get("opponents", [])
        own += _from_elsewhere(table, act, picked)
        options = [*_mobs(picked, own), *own]
        menus = [Menu("opponents", "Opponents", options, SCREEN.action, many=True)]
        action = "encounter.ask" if game.kinds or game.order is BY_SIDES else "encounter.start"
        buttons = [Button("Start encounter", action, style="main")]
        if picked:
            buttons.append(Button("How many…", "encounter.count"))
        if not any(each.owner is not None for each in everyone):
            lines = ["Once a player has tapped Join, you can start an encounter."]
            menus = []
            buttons = [setting_up.SET_UP]
    else:
        lines = [f"{encounter.name} · {turns.round_name(table)}"]
        lines += _how_to_reach_the_rest(table, "/encounter add")
        absent = _options(act, "", (each for each in everyone if each.id not in seated))
        absent += _from_elsewhere(table, act, [])
        menus = [Menu("who", "Bring into the encounter", absent, "encounter.add")]
        buttons = [encounters.end_button(encounter)]
        if floor := turns.acting_now(table):
            buttons.insert(0, turns.done_button(table, floor, named=True))
    notes, own_buttons = game.gm_screen(table, act)
    panels = [feature.gm_screen(table, act) for feature in features()]
    notes = [*notes, *(line for panel in panels for line in panel.lines)]
    for user in list(table.asking)[:1]:
        lines.append(f"Asking to join: {listed(table.asking.values())}")
        buttons += membership.answers(table, user, named=True)
    here = [c for c in everyone if c.scene == table.selected and game.tracks(table, c)]
    mortal = _options(act, "", sorted(here, key=lambda each: game.is_out(table, each)))
    return Card(
        f"{game.gm} · {table.title}",
        [
            *lines,
            *notes,
            *_tokens(table, act, everyone),
            *section("By command", [f"• {tip}" for tip in game.gm_tips(table)]),
        ],
        [
            *buttons,
            undo.AGAIN,
            *own_buttons,
            *(button for panel in panels for button in panel.buttons),
            SCENES,
            Button("Settings", "table.settings"),
            Button("Help", "help", (game.key,)),
        ],
        [*menus, tasks.menu(table, act, None), Menu("whom", "Harm…", mortal, "harm.ask")],
        footer="/encounter and /harm reach those who don't fit." if everyone[MENU_OPTIONS:] else "",
        again=replace(SCREEN, label=""),
        stays="for good",
    )


def _from_elsewhere(table: AnyTable, act: Act, picked: list[str]) -> list[Option]:
    """They have no id yet, so they go by name."""
    offered = opponents.on_offer(table, act, bestiary=False).items()
    return [Option(n, n, hint, n in picked) for n, hint in offered if not n.isdecimal()]


def _mobs(picked: list[str], listed_already: list[Option]) -> list[Option]:
    """The picks that How many… has given a count."""
    values = {each.value for each in listed_already}
    mobs = []
    for pick in picked:
        name, count = opponents.name_and_count(pick)
        if count > 1 and pick not in values:
            mobs.append(Option(pick, f"{name} ×{count}", chosen=True))
    return mobs


def _how_to_reach_the_rest(table: AnyTable, command: str) -> list[Block]:
    if not game_of(table).stock(table).bestiary:
        return []
    return [f"For a monster that isn't in the menu, type its name in {command}."]


def _is_in_the_wings(table: AnyTable, character: AnyCharacter) -> bool:
    is_free = character.scene == MAIN and not scenes.is_fighting(table, character)
    return character.owner is None and is_free


def _tokens(table: AnyTable, act: Viewer, everyone: list[AnyCharacter]) -> list[Block]:
    game = game_of(table)
    lines: list[Block] = [Items(items=[str(pool) for pool in game.pools(table, act, None)])]
    here = [each for each in reversed(everyone) if each.scene == table.selected and each.owner]
    for each in here[:_MOST_HOLDERS]:
        if held := [str(pool) for pool in game.pools(table, act, each) if not pool.is_at_rest]:
            lines.append(f"{each.name}: {', '.join(held)}")
    return section("Tokens", lines)


def _options(act: Act, key: str, characters: Iterable[AnyCharacter]) -> list[Option]:
    return [
        Option(
            str(c.id), c.name, secrecy.hint(c).capitalize(), str(c.id) in act.fields.get(key, [])
        )
        for c in characters
    ]
