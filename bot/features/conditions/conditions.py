"""Putting conditions on characters or on the scene, and taking them off."""

import re

from bot.rules import access, conditions, damage, groups, scenes, secrecy, several, turns
from bot.rules.conditions import CONDITION_LIMIT
from bot.rules.entry import Entry, entry_about
from bot.rules.errors import NoChange, RuleError, Unseen
from bot.rules.game import game_of
from bot.rules.names import distinct, exact, pick_name
from bot.rules.references import Origin
from bot.rules.several import Several
from bot.rules.table import Act, AnyCharacter, AnyTable, Condition
from bot.rules.text import list_name, quoted, tidy, within

SCENE = "scene"
LONGEST = 100
USUAL = ("next turn", "2 turns", "1 round", "2 rounds", "3 rounds", "scene", "until removed")

_WORDS = {"a": 1, "next": 1, "one": 1, "two": 2, "three": 3, "four": 4, "five": 5, "ten": 10}
_SPAN = re.compile(
    r"(?:(?:for|until|till) )?(?:the )?(?:end of )?(?:their |the )?(\d{1,4}|[a-z]+ )? ?([a-z]+?)s?"
)


def add(
    table: AnyTable,
    act: Act,
    who: Several,
    name: str,
    lasts: str | None = None,
    secret: bool | None = None,
) -> Entry:
    """If `secret` isn't given, one that is secret on anybody stays so.

    The name of one that the game knows is no secret, so it stays so only on the same character.
    """
    is_known = bool(exact(name, game_of(table).known_conditions(table)))
    if secret is None:
        held = secrecy.readable(table, act, _all_held(table))
        if is_known and not _means_scene(table, act, who):
            theirs = [c for each in several.named(table, act, who) for c in each.conditions]
            held = secrecy.readable(table, act, theirs)
        unshared = {
            c.name: c.origin
            for c in held
            if c.origin.audience != "table" or not act.may_repeat(c.origin)
        }
        name = secrecy.not_a_slip(name, unshared)
        secret = name in unshared
    if secret:
        access.require_gm(table, act, "keep a condition secret")
    origin = act.origin(secret=secret)
    # One that the rules act on is a number, and numbers are shared even from a private place.
    if is_known:
        origin = Origin(author=act.user, secret=secret)
    new = Condition(id=act.number, name=list_name(name, "A condition"), origin=origin)
    _set_duration(table, new, lasts)
    said = conditions.describe(new, game_of(table).round)

    def put_on(act: Act, character: AnyCharacter) -> Entry:
        damage.patient(table, act, character.id)
        _put(
            character.conditions,
            new,
            character.name,
            _is_spared(table, act, new, character),
            by_gm=access.is_gm(table, act),
        )
        return _entry(character, f"{character}: {said}", new)

    if _means_scene(table, act, who):
        if new.lasts == "turns":
            raise RuleError("A scene takes no turns. Give its condition a number of rounds.")
        _put(
            table.scene_conditions, new, "The scene", _is_spared(table, act, new, None), by_gm=True
        )
        entry = _entry(None, f"The scene: {said}", new)
    else:
        entry = groups.for_each(act, several.named(table, act, who), put_on, f"{{}}: {said}")
    if secret and is_known:
        entry.notes.append("While it is secret it changes no roll, since that would give it away.")
    if new.left and table.encounter is None:
        entry.notes.append("It counts down only during an encounter.")
    return entry


def remove(table: AnyTable, act: Act, who: Several, name: str) -> Entry:
    if _means_scene(table, act, who):
        name = pick_name(name, _names(table, act, table.scene_conditions), "condition on the scene")
        return _take_off(table, act, None, table.scene_conditions, name)
    characters = several.named(table, act, who)
    held = [condition for character in characters for condition in character.conditions]
    name = pick_name(name, _names(table, act, held), "condition on them")

    def take_off(act: Act, character: AnyCharacter) -> Entry:
        damage.patient(table, act, character.id, healing=True)
        return _take_off(table, act, character, character.conditions, name)

    first = next(each for each in secrecy.readable(table, act, held) if exact(each.name, [name]))
    return groups.for_each(act, characters, take_off, f"{first} ends for {{}}")


def holder_names(table: AnyTable, act: Act) -> list[str]:
    scene = [SCENE] if access.is_gm(table, act) else []
    return [*damage.target_names(table, act), *scene, *several.group_names(table, act)]


def names_in_use(table: AnyTable, act: Act) -> list[str]:
    return _names(table, act, _all_held(table))


def _all_held(table: AnyTable) -> list[Condition]:
    return [*(each for c in table.characters for each in c.conditions), *table.scene_conditions]


def _names(table: AnyTable, act: Act, held: list[Condition]) -> list[str]:
    return distinct(each.name for each in secrecy.readable(table, act, held))


def _means_scene(table: AnyTable, act: Act, who: Several) -> bool:
    word = who if isinstance(who, str) else ""
    if not exact(word, [SCENE, "the scene"]) or exact(word, access.character_names(table, act)):
        return False
    access.require_gm(table, act, "change the scene's conditions")
    if act.private and not scenes.here(table):
        raise RuleError("From here it would show in the main scene. Use /scene start first.")
    return True


def _set_duration(table: AnyTable, condition: Condition, typed: str | None) -> None:
    text = tidy(typed or "").lower()
    if text in ("", "none", "until removed", "forever", "permanent"):
        return
    match = _SPAN.fullmatch(text)
    number, unit = ((match[1] or "").strip(), match[2]) if match else ("", "")
    if unit in ("scene", "encounter", "fight") and number in ("", "this"):
        condition.lasts = "scene"
    elif unit in ("turn", "round", game_of(table).round) and (
        number.isdecimal() or number in _WORDS
    ):
        condition.lasts = "turns" if unit == "turn" else "rounds"
        condition.left = within(_WORDS.get(number) or int(number), "A duration", 1, LONGEST)
    else:
        raise RuleError(
            f"I can't read {quoted(text)} as a duration. Write 2 rounds, 3 turns, next turn or "
            "scene, or leave it out."
        )


def _is_spared(table: AnyTable, act: Act, new: Condition, character: AnyCharacter | None) -> bool:
    """Whether the round or turn that is under way doesn't count towards it."""
    if table.encounter is None:
        return False
    seat = turns.turn_seat(table, character) if character else None
    if new.lasts == "turns" and character and seat and game_of(table).takes_turns(table, character):
        theirs = seat is turns.acting_now(table) and character.owner == act.user
        return seat.acted or seat.claimed is not None or theirs
    return any(each.acted or each.claimed for each in table.encounter.seats)


def _put(held: list[Condition], new: Condition, holder: str, spared: bool, *, by_gm: bool) -> None:
    # A secret one is never replaced by a player's, since that would show that it is there.
    alike = [each for each in held if each.origin.audience == new.origin.audience]
    here = [each for each in alike if each.origin.shares_place(new.origin)]
    replaced = [each for each in here if exact(each.name, [new.name])]
    if len(alike) - len(replaced) >= CONDITION_LIMIT:
        raise Unseen(f"{holder} can have {CONDITION_LIMIT} conditions. Remove one first.")
    if by_gm:  # So that none is there both in secret and in the open.
        same_place = [each for each in held if each.origin.shares_place(new.origin)]
        replaced = [each for each in same_place if exact(each.name, [new.name])]
    held[:] = [each for each in held if each not in replaced]
    held.append(new.model_copy(update={"counted": spared}, deep=True))


def _take_off(
    table: AnyTable, act: Act, character: AnyCharacter | None, held: list[Condition], name: str
) -> Entry:
    found = [each for each in secrecy.readable(table, act, held) if exact(each.name, [name])]
    if not found:
        raise NoChange(f"{name} isn't on them. /sheet shows what is.")
    found[0].origin = secrecy.for_removing(table, act, found[0].origin)
    held.remove(found[0])
    headline = f"{found[0]} ends" + (f" for {character}" if character else "")
    return _entry(character, headline, found[0])


def _entry(character: AnyCharacter | None, headline: str, condition: Condition) -> Entry:
    entry = entry_about(character, headline) if character else Entry(headline=headline)
    if entry.audience == "table":
        entry.audience = condition.origin.audience
    return entry
