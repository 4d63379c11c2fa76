"""The opponents that a GM can bring in by name."""

from bot.rules.game import game_of
from bot.rules.names import exact
from bot.rules.table import Act, AnyTable
from bot.rules.text import fold, split_count

SAVED = "opponent"
"""The kind of those in a GM's library."""


def on_offer(table: AnyTable, act: Act, *, bestiary: bool = True) -> dict[str, str]:
    """Each name that a GM can bring in, with a hint. Their own library comes first."""
    taken = [each.name for each in table.characters if not each.retired]
    saved = [name for name in sorted(act.library, key=fold) if not exact(name, taken)]
    used = {fold(each) for each in (*taken, *saved)}
    stocked = game_of(table).stock(table)
    listed = [*stocked.opponents, *stocked.bestiary] if bestiary else stocked.opponents
    ours = {each.name: each.about for each in listed if fold(each.name) not in used}
    return dict.fromkeys(saved, "From your library") | ours


def name_and_count(picked: str) -> tuple[str, int]:
    """Of a pick on the GM's screen, where a mob is written as it would be typed: `Goblin x3`."""
    name, count = split_count(picked)
    return name, count or 1
