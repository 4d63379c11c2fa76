"""Who may see and do what. Every view, suggestion and move finds characters through here."""

import re
from collections.abc import Iterable, Sequence
from dataclasses import replace

from bot.rules import groups, secrecy
from bot.rules.cards import JOIN, SCREEN, Button
from bot.rules.errors import OutOfReach, RuleError, stale
from bot.rules.game import game_of
from bot.rules.names import exact, pick
from bot.rules.table import NARRATOR, Act, AnyCharacter, AnyTable, Character, SheetT, Table
from bot.rules.text import fold, listed, split_list

Who = str | int
"""A name as typed, or the id that a button carries."""

EVERYONE = "everyone"

_NAMING = ("character", "who", "npc")
_MENTION = re.compile(r"<@!?([0-9]{1,20})>")


def is_gm(table: AnyTable, act: Act) -> bool:
    return act.user in table.gms


def reads_everywhere(table: AnyTable, act: Act) -> bool:
    """Whether this user reads what is played in private places, from outside them."""
    return is_gm(table, act) and act.user not in table.stand_in_gms


def require_gm(table: AnyTable, act: Act, to: str) -> None:
    if not is_gm(table, act):
        gm = game_of(table).gm
        raise RuleError(f"Only the {gm} can {to}. Ask them, or be made one with /table gm.")


def require_member(table: AnyTable, act: Act, to: str) -> None:
    if act.user not in table.names:
        raise RuleError(f"Only people at this table can {to}. Tap Join first.", JOIN)


def require_in_the_open(act: Act, because: str) -> None:
    if act.private:
        raise RuleError(f"{because}, and this place is private. Do it in the table's channel.")


def may_join(table: AnyTable, act: Act) -> bool:
    return table.settings.joining == "open" or act.user in (*table.names, *table.gms)


def require_may_bring(table: AnyTable, act: Act, user: int) -> None:
    """Handing someone a character is no way round a kick, or round approval."""
    if user in table.kicked:
        raise RuleError("That member was kicked. The way back is /table kick with undo.")
    if not may_join(table, act.by(user)):
        require_gm(table, act, "bring that member to this table")


def require_admitted(table: AnyTable, act: Act) -> None:
    if not may_join(table, act):
        text = f"Joining this table needs its {game_of(table).gm}'s approval."
        button = (
            ("Take my seat", "table.seat")
            if act.user in table.invited
            else ("Ask to join", "table.ask")
        )
        raise RuleError(text, Button(*button, style="main"))


def screen_button(table: AnyTable) -> Button:
    return replace(SCREEN, label=f"{game_of(table).gm}…")


def visible(table: Table[SheetT], act: Act, *, retired: bool = False) -> list[Character[SheetT]]:
    gm = is_gm(table, act)
    return [
        c
        for c in table.characters
        if (gm or not secrecy.is_unknown(c, act)) and (retired or not c.retired)
    ]


def plays(table: AnyTable, act: Act, character: AnyCharacter) -> bool:
    """Whether the character is this user's to speak and spend for."""
    return (
        is_gm(table, act)
        if character.owner is None
        else act.user in (character.owner, character.lent_to)
    )


def players_of(table: AnyTable, character: AnyCharacter) -> tuple[int, ...]:
    """Who is asked to act for them."""
    if character.owner is None:
        return tuple(table.gms)
    if character.lent_to is None:
        return (character.owner,)
    both = character.owner, character.lent_to
    return tuple(user for user in both if user not in table.away) or both


def is_away(table: AnyTable, character: AnyCharacter) -> bool:
    return bool(table.away) and table.away.keys() >= set(players_of(table, character))


def may_build(table: AnyTable, act: Act, character: AnyCharacter) -> bool:
    """A borrower plays and spends, and nothing more."""
    return character.owner == act.user or is_gm(table, act)


def require_own(table: AnyTable, act: Act, character: AnyCharacter) -> None:
    if not may_build(table, act, character):
        raise RuleError(f"{character.name} is only lent to you. Ask their player to do that.")


def by_name(characters: Iterable[Character[SheetT]]) -> dict[str, Character[SheetT]]:
    """Names can repeat, since refusing a hidden character's name would give it away."""
    found: dict[str, Character[SheetT]] = {}
    seen: set[str] = set()
    for character in sorted(characters, key=lambda each: each.retired):
        key = fold(character.name)
        found[f"{character.name} #{character.id}" if key in seen else character.name] = character
        seen.add(key)
    return found


def find(table: Table[SheetT], act: Act, who: Who, *, retired: bool = False) -> Character[SheetT]:
    characters = visible(table, act, retired=retired)
    if isinstance(who, str):
        if (mention := _MENTION.fullmatch(who.strip())) and not exact(who, by_name(characters)):
            return _mentioned(table, int(mention[1]))
        if not exact(who, by_name(characters)) and (mob := exact(who, mobs(table, act))):
            first = mobs(table, act)[mob][0].name
            raise RuleError(f"That is for one character at a time. Name one, such as {first}.")
        found = pick(who, by_name(characters), "character")
        return found if retired else unmistakable(table, act, found)
    for character in characters:
        if character.id == who:
            return character
    raise stale("That character is no longer at this table.")


def target(table: Table[SheetT], act: Act, actor: AnyCharacter, who: Who) -> Character[SheetT]:
    """As `find`, for someone whom a character attacks, helps or tends."""
    found = find(table, act, who)
    require_in_reach(table, act, actor, found)
    return found


def is_in_reach(table: AnyTable, act: Act, actor: AnyCharacter, other: AnyCharacter) -> bool:
    """Only a GM can reach from one scene into another."""
    return other.scene == actor.scene or is_gm(table, act)


def require_in_reach(table: AnyTable, act: Act, actor: AnyCharacter, other: AnyCharacter) -> None:
    if not is_in_reach(table, act, actor, other):
        raise OutOfReach(
            f"{other.name} isn't in {actor.name}'s scene. Go to theirs, or ask the "
            f"{game_of(table).gm} to bring them.",
            actor.id,
            other.id,
        )


def unmistakable(table: Table[SheetT], act: Act, named: Character[SheetT]) -> Character[SheetT]:
    """Whoever types Goblin while Goblin 1 to 6 are fighting doesn't mean their original."""
    copies = [c for c in visible(table, act) if c.group == named.id and _seated(table, c)]
    if copies and not _seated(table, named):
        raise RuleError(
            f"{named.name} isn't in this encounter, but copies are. Name one, such as "
            f"{copies[0].name}, or {groups.stem(copies[0])} (all)."
        )
    return named


def _seated(table: AnyTable, character: AnyCharacter) -> bool:
    seat = table.encounter.seat(character.id) if table.encounter else None
    return seat is not None and seat.present


def _mentioned(table: Table[SheetT], user: int) -> Character[SheetT]:
    if (character := active(table, user)) and not secrecy.any_hidden(character):
        return character
    raise RuleError("That member has no character at this table. Name a character instead.")


def find_all(
    table: Table[SheetT],
    act: Act,
    typed: str | Sequence[Who] | None,
    everyone: Iterable[Character[SheetT]],
) -> list[Character[SheetT]]:
    """A list of characters, each once. `everyone` is whom that word stands for."""
    found: list[Character[SheetT]] = []
    several = {EVERYONE: list(everyone), **mobs(table, act)}
    for who in split_names(table, act, typed):
        word = isinstance(who, str) and exact(who.removeprefix("@"), several)
        if word and not exact(str(who), character_names(table, act)):
            found += several[word]
        else:
            found.append(find(table, act, who))
    return list({each.id: each for each in found}.values())


def mobs(
    table: Table[SheetT], act: Act, *, absent: bool = False
) -> dict[str, list[Character[SheetT]]]:
    """Each group of numbered copies, by a name for all of it that is in the encounter, if any."""
    found: dict[str, list[Character[SheetT]]] = {}
    for character in visible(table, act):
        if character.group:
            found.setdefault(f"{groups.stem(character)} (all)", []).append(character)
    return {
        name: [each for each in mob if absent or _seated(table, each)] or mob
        for name, mob in found.items()
    }


def mob_named(table: Table[SheetT], act: Act, who: Who | None) -> list[Character[SheetT]]:
    """Those whom a name such as `Goblin (all)` stands for. Any other name gives nobody."""
    if not isinstance(who, str) or exact(who, character_names(table, act)):
        return []
    found = mobs(table, act)
    return found.get(exact(who, found) or "", [])


def split_names(table: AnyTable, act: Act, typed: str | Sequence[Who] | None) -> Sequence[Who]:
    """A list of characters: a menu's ids, or typed names, which may themselves hold commas."""
    if not isinstance(typed, str):
        return typed or []
    known = {fold(",".join(split_list(name))): name for name in character_names(table, act)}
    # Discord puts no comma between mentions.
    pieces = split_list(re.sub(r">\s*<@", ">, <@", typed))
    found = []
    longest = max((key.count(",") + 1 for key in known), default=1)
    while pieces:
        joined = {size: fold(",".join(pieces[:size])) for size in range(longest, 1, -1)}
        size = next((size for size, key in joined.items() if key in known), 1)
        found.append(known.get(joined.get(size, ""), pieces[0]))
        del pieces[:size]
    return found


def active(table: Table[SheetT], user: int) -> Character[SheetT] | None:
    """The one that they switched to, or else their newest, or else one that they are lent."""
    chosen = table.active.get(user)
    gm = user in table.gms
    if chosen == NARRATOR and gm:
        return None
    found = borrowed = None
    for character in table.characters:
        if character.retired:
            continue
        theirs = user in (character.owner, character.lent_to) if character.owner else gm
        if character.id == chosen and theirs:
            return character
        if character.owner == user:
            found = character
        elif theirs and not gm:
            borrowed = character
    return found or borrowed


def acting(table: Table[SheetT], act: Act, who: Who | None = None) -> Character[SheetT]:
    """A character of the user's own. Not even a GM acts as another's."""
    if who is None:
        if character := active(table, act.user):
            return character
        if is_gm(table, act):
            return _plainly_meant(table, act)
        raise RuleError("You have no character at this table yet. Tap Join to make one.", JOIN)
    character = find(table, act, who)
    if not plays(table, act, character):
        raise RuleError(f"{character.name} isn't yours to play. /character list shows whose it is.")
    return character


def _plainly_meant(table: Table[SheetT], act: Act) -> Character[SheetT]:
    """Of a GM's characters, the one whose turn it is, or the only one."""
    own = {name: c for name, c in by_name(visible(table, act)).items() if c.owner is None}
    seats = [seat for seat in table.encounter.seats if not seat.acted] if table.encounter else []
    for ids in (
        {s.character for s in seats if s.claimed},
        {s.character for s in seats if s.pinged},
    ):
        if len(called := [each for each in own.values() if each.id in ids]) == 1:
            return called[0]
    if len(own) == 1:
        return next(iter(own.values()))
    if own:
        raise RuleError(f"Say which character: {listed(own, 'or')}. Or use /character switch.")
    raise RuleError(
        "You have no character at this table yet. Your screen can make one, under More…",
        screen_button(table),
        JOIN,
    )


def managed(table: Table[SheetT], act: Act, who: Who | None = None) -> Character[SheetT]:
    """A character of the user's own, or anyone's for a GM."""
    if who is not None and is_gm(table, act):
        return find(table, act, who)
    return acting(table, act, who)


def building(table: Table[SheetT], act: Act, who: Who | None = None) -> Character[SheetT]:
    """As `managed`, for a move that changes what a sheet is made of. It refuses a borrower."""
    character = managed(table, act, who)
    require_own(table, act, character)
    return character


def asked_about(table: Table[SheetT], act: Act) -> Character[SheetT]:
    """For autocomplete: whoever the half-typed command names, if the user may manage them."""
    return managed(table, act, next(filter(None, map(act.answer, _NAMING)), None))


def able_to_answer(table: AnyTable, ids: Iterable[int]) -> list[AnyCharacter]:
    """Those of the characters that are in play, and have a player who isn't away."""
    found = map(table.character, ids)
    return [each for each in found if each.owner and not each.retired and not is_away(table, each)]


def character_names(table: AnyTable, act: Act) -> list[str]:
    return list(by_name(visible(table, act)))


def all_names(table: AnyTable, act: Act) -> list[str]:
    return list(by_name(visible(table, act, retired=True)))


def own_names(table: AnyTable, act: Act) -> list[str]:
    return [name for name, c in by_name(visible(table, act)).items() if plays(table, act, c)]


def managed_names(table: AnyTable, act: Act) -> list[str]:
    return character_names(table, act) if is_gm(table, act) else own_names(table, act)


def gm_character_names(table: AnyTable, act: Act) -> list[str]:
    return [name for name, c in by_name(visible(table, act)).items() if c.owner is None]
