"""Harming someone by taps: a menu of amounts for each of their tracks."""

from bot.rules import access, damage, sheets
from bot.rules.blocks import Block
from bot.rules.cards import (
    MOST_MENUS,
    Card,
    Menu,
    Option,
    tag,
)
from bot.rules.entry import Entry
from bot.rules.game import game_of
from bot.rules.names import untag
from bot.rules.table import Act, AnyTable, Viewer

_MOST_DAMAGE = 20
_BY_THE_RULES = "rules"


def card(table: AnyTable, act: Viewer, who: int | None = None) -> Card:
    character = damage.patient(table, act, who or int(act.answer("whom")))
    tracks = game_of(table).tracks(table, character)
    vague = sheets.is_vague(table, act, character)
    menus = [
        Menu(
            tag(track.name),
            track.name,
            [
                Option(str(amount), f"{amount} {track.name}")
                for amount in range(
                    1, (_MOST_DAMAGE if vague else min(track.top - track.value, _MOST_DAMAGE)) + 1
                )
            ],
            "harm.chosen",
            (character.id, tag(track.name), act.number),
        )
        for track in tracks[:MOST_MENUS]
    ]
    if game_of(table).own_damage(table, healing=False):
        amounts = [Option(str(n), f"{n} damage") for n in range(1, _MOST_DAMAGE + 1)]
        args = character.id, _BY_THE_RULES, act.number
        menus = [Menu(_BY_THE_RULES, "Damage, by the rules", amounts, "harm.chosen", args)]
    lines: list[Block] = [track.meter() for track in tracks]
    if vague:
        lines = [f"Looks {sheets.word(table, character)}."]
    return Card(f"Harm {character.name}", lines, menus=menus, footer="/harm takes any amount")


def harm(table: AnyTable, act: Act, who: int, track: str, _drawn_at: int) -> Entry:
    tracks = game_of(table).tracks(table, access.find(table, act, who))
    name = None if track == _BY_THE_RULES else untag(track, (e.name for e in tracks), "track")
    return damage.harm(table, act, who, int(act.answer(track)), name)
