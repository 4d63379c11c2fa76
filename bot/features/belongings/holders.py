"""Who can hold things: a character, or with None the party's stash."""

from bot.features.belongings.state import PARTY
from bot.rules import access, scenes
from bot.rules.access import Who
from bot.rules.cards import Option
from bot.rules.entry import Entry
from bot.rules.errors import RuleError
from bot.rules.game import game_of
from bot.rules.names import exact
from bot.rules.table import Act, AnyCharacter, AnyTable
from bot.rules.text import listed, sentence

Holder = AnyCharacter | None

STASH = "party"
_WORDS = (STASH, "the party", "stash", "the stash", "party stash")


def key(holder: Holder) -> int:
    return holder.id if holder else PARTY


def name(holder: Holder) -> str:
    """As a log line should have it."""
    return str(holder) if holder else "the stash"


def get(receivers: list[Holder]) -> str:
    """`Mara and Otis each get`. Beside a player, the GM's characters go unsaid."""
    said = [each for each in receivers if not is_the_gms(each)] or receivers
    return sentence(f"{listed(map(name, said))} {'each get' if said[1:] else 'gets'}")


def is_the_gms(holder: Holder) -> bool:
    """What a GM's character holds is the GM's secret."""
    return holder is not None and holder.owner is None


def find(table: AnyTable, act: Act, who: Who) -> Holder:
    if _means_the_stash(table, act, who):
        return None
    is_retired = not isinstance(who, str) or not exact(who, access.character_names(table, act))
    return access.find(table, act, who, retired=is_retired and access.is_gm(table, act))


def receivers(table: AnyTable, act: Act, typed: str | list[Who]) -> list[Holder]:
    found: dict[int, Holder] = {}
    for who in access.split_names(table, act, typed):
        if _means_the_stash(table, act, who):
            found[PARTY] = None
        else:
            found |= {c.id: c for c in access.find_all(table, act, [who], scenes.players(table))}
    for each in found.values():
        if each and each.temporary:
            raise RuleError(
                f"{each.name} is a copy, and goes after this fight. "
                "Give its loot to a player's character, or to party."
            )
    if not found:
        raise RuleError("That names nobody here. Give a character, everyone, or party.")
    return list(found.values())


def source(table: AnyTable, act: Act, who: Who | None, *, parting: bool) -> Holder:
    """One whose things this user may use up, or with `parting` also hand to others."""
    if who is not None and _means_the_stash(table, act, who):
        if not access.is_gm(table, act):
            access.acting(table, act)  # The stash is for those who play.
        return None
    own = access.active(table, act.user)
    if who is None and access.is_gm(table, act) and not own:
        raise RuleError("Say whose it is, with character. For the stash, that is party.")
    if who is not None and access.is_gm(table, act):
        return find(table, act, who)
    return (access.building if parting else access.managed)(table, act, who)


def may_use(table: AnyTable, act: Act, holder: Holder) -> bool:
    if table.closed:
        return False
    if access.is_gm(table, act):
        return True
    return access.plays(table, act, holder) if holder else bool(access.active(table, act.user))


def require_in_reach(table: AnyTable, act: Act, giver: Holder, receiver: Holder) -> None:
    if giver and receiver:
        access.require_in_reach(table, act, giver, receiver)


def makes_coin(table: AnyTable, act: Act) -> bool:
    return access.is_gm(table, act) or not game_of(table).needs_gm


def entry_for(headline: str, *holders: Holder) -> Entry:
    """The table hears of it if a player or the stash has a part in it."""
    entry = Entry(headline=headline, about=[each.id for each in holders if each and each.owner])
    if all(map(is_the_gms, holders)):
        entry.audience = "gm"
    return entry


def names(table: AnyTable, act: Act) -> list[str]:
    return [*holder_names(table, act), access.EVERYONE]


def holder_names(table: AnyTable, act: Act) -> list[str]:
    return [STASH, *access.character_names(table, act)]


def source_names(table: AnyTable, act: Act) -> list[str]:
    return [*access.managed_names(table, act), STASH]


def options(table: AnyTable, act: Act, but: int | None = None) -> list[Option]:
    """The stash, then the players, those in this scene first."""
    people = [each for each in access.visible(table, act) if not each.temporary]
    people.sort(key=lambda each: (each.owner is None, each.scene != table.selected))
    found = [Option(str(PARTY), "The party's stash"), *(Option(str(c.id), c.name) for c in people)]
    return [each for each in found if each.value != str(but)]


def _means_the_stash(table: AnyTable, act: Act, who: Who) -> bool:
    if not isinstance(who, str):
        return who == PARTY
    return bool(exact(who, _WORDS)) and not exact(who, access.character_names(table, act))
