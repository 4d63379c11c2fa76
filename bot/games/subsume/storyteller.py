"""The Storyteller's characters, and the Storyteller's say over anyone's powers."""

import re
from collections.abc import Sequence

from bot.games.subsume import control, people, traits, using
from bot.games.subsume.sheet import POWER_LIMIT, SUBSUMED, Person, Power, Sheet, Stance, Use
from bot.games.subsume.state import SubsumeTable
from bot.rules import access, characters, groups, scenes, sheets, turns
from bot.rules.access import Who
from bot.rules.cards import Form, Question
from bot.rules.entry import Entry, entry_about
from bot.rules.errors import NoChange, RuleError
from bot.rules.model import NAME_LIMIT
from bot.rules.names import exact, known_or_new
from bot.rules.table import Act
from bot.rules.text import WHY_LIMIT, limited, quoted, split_list, within

_POWER = re.compile(
    r"(?P<name>.*?) ?\(?\+?(?P<bonus>[0-9]{1,4}) ?/ ?[-−–]?(?P<give_out>[0-9]{1,4})\)?"
)


def npc(
    table: SubsumeTable,
    act: Act,
    name: str,
    powers: str,
    goal: str | None = None,
    hidden: bool = False,
    advantages: str | None = None,
    disadvantages: str | None = None,
) -> Entry:
    access.require_gm(table, act, "make a Storyteller character")
    sheet = npc_sheet(powers, goal, advantages, disadvantages)
    character = characters.create(table, act, name, sheet, npc=True, hidden=hidden)
    entry = characters.welcome(table, act, character)
    if sheet.goal and not hidden:
        entry.secrets.append(f"Goal: {sheet.goal}")
    traits.warn_of_clashes(table, entry, character)
    return entry


def npc_sheet(
    powers: str,
    goal: str | None = None,
    advantages: str | None = None,
    disadvantages: str | None = None,
) -> Sheet:
    sheet = Sheet(powers=[], goal=limited(goal, "A goal"))
    for typed in [] if exact(powers, ["none"]) else split_list(powers):
        _add_power(sheet, *_read_power(typed))
    for typed in split_list(advantages):
        traits.add_advantage(sheet, typed, None)
    for typed in split_list(disadvantages):
        traits.add_disadvantage(sheet, typed, None)
    return sheet


def npc_form() -> Form:
    questions = [
        Question("name", "Their name", NAME_LIMIT, required=True),
        Question("powers", "Powers, with bonus/give-out", 1000, "Chain 1/2, Fog 2/1", long=True),
        Question("advantages", "Advantages", 1000, "Armoured, Patient"),
        Question("goal", "Their secret goal", WHY_LIMIT),
        Question("hidden", "Hidden from the players", 0, kind="tick"),
    ]
    return Form("A new opponent", questions, "subsume.npc")


def npc_from_form(table: SubsumeTable, act: Act) -> Entry:
    name, powers, goal, advantages = map(act.answer, ("name", "powers", "goal", "advantages"))
    return npc(table, act, name, powers, goal, bool(act.answer("hidden")), advantages)


def stance(
    table: SubsumeTable,
    act: Act,
    who: str | Sequence[Who],
    typed: str | None = None,
    helps: bool | None = None,
) -> Entry:
    """For one of the Storyteller's characters, or several, such as a mob."""
    access.require_gm(table, act, "set a stance")
    return groups.for_each(
        act,
        _stance_takers(table, act, who),
        lambda part, character: _stance(table, part, character, typed, helps),
        "A change of stance: {}",
    )


def _stance_takers(table: SubsumeTable, act: Act, who: str | Sequence[Who]) -> list[Person]:
    seated = [each for _seat, each in turns.standing(table) if each.owner is None]
    return access.find_all(table, act, who, seated)


def _stance(
    table: SubsumeTable, act: Act, character: Person, typed: str | None, helps: bool | None
) -> Entry:
    if character.owner is not None:
        raise RuleError(f"{character.name} is a player's. Make your own with /subsume npc.")
    uses = using.parse(character, typed, using.on_sheet(character))
    held = character.sheet.stance
    if held and typed is None and helps is not None:
        uses = held.uses
    if not uses:
        if held is None:
            raise NoChange(f"{character.name} has no stance to clear. Give using to set one.")
        character.sheet.stance = None
        return entry_about(character, f"{character} stands down")
    if len({(use.name, use.is_disadvantage) for use in uses}) < len(uses):
        raise RuleError(
            "Each power or advantage counts once, and once more as a disadvantage. "
            "To double tap a power, add x2."
        )
    if act.private and not scenes.here(table):
        raise RuleError(
            "From here it would show on the main scene's checks. Use /scene start first."
        )
    if scenes.busy_elsewhere(table, character):
        raise RuleError(f"{character.name} is in another scene's encounter. Set the stance there.")
    scenes.send(table, character, table.selected)
    seat = table.encounter.seat(character.id) if table.encounter else None
    if helps is None:
        helps = held.helps if held else seat is not None and seat.side == "players"
    character.sheet.stance = Stance(uses=uses, helps=helps)
    entry = entry_about(character, f"{character} {'helps' if helps else 'opposes'} every check")
    entry.lines += stance_lines(character)
    entry.notes.append("Powers are paid from the Storyteller's tokens, or else feed the pool.")
    if character.sheet.is_out or (seat and not seat.present):
        entry.notes.append("It counts for nothing until they are back in the scene.")
    return entry


def stance_lines(character: Person) -> list[str]:
    held = character.sheet.stance
    if held is None:
        return []
    now = [
        u if u.slot is None else using.power(character, u.slot, u.how, u.role) for u in held.uses
    ]
    return [f"{use.amount if held.helps else -use.amount:+} {use.name}" for use in now]


def set_power(
    table: SubsumeTable,
    act: Act,
    who: Who,
    power: str,
    bonus: int | None = None,
    give_out: int | None = None,
    rename: str | None = None,
    new: bool = False,
) -> Entry:
    access.require_gm(table, act, "change a power")
    character = access.find(table, act, who)
    sheet = character.sheet
    entry = sheets.entry_for(character, f"{character}'s power changes", table)
    if new:
        if character.owner is not None:
            raise RuleError("A player's character keeps to five powers. Use rename on one instead.")
        power = known_or_new(power, sheet.slots)
        _add_power(sheet, power, 1 if bonus is None else bonus, 1 if give_out is None else give_out)
        entry.lines.append(f"New: {sheet.powers[-1]}")
        traits.warn_of_clashes(table, entry, character)
        return entry
    slot = people.slot_of(character, power)
    held = sheet.powers[slot]
    if rename is not None:
        before = held.name
        held.name = ""
        held.name = traits.new_name(sheet, rename, "A power")
        entry.change("Power", before, held.name)
        traits.warn_of_clashes(table, entry, character)
    control.adjust(
        table,
        entry,
        character,
        slot,
        bonus=0 if bonus is None else _rating(bonus, "A bonus") - held.bonus,
        give_out=0 if give_out is None else _rating(abs(give_out), "A give-out") - held.give_out,
    )
    if character.owner is not None:
        entry.audience = "table"  # This may have handed them back to their player.
    if not entry.changes:
        raise RuleError(f"That leaves {held} as it is. Give a new bonus, give_out or rename.")
    return entry


def typed_names(table: SubsumeTable, act: Act) -> list[str]:
    access.require_gm(table, act, "set a stance")
    named = _stance_takers(table, act, act.answer("npc"))
    return list(stance_spellings(named[0] if named else access.asked_about(table, act)))


def npc_names(table: SubsumeTable, act: Act) -> list[str]:
    return [*access.gm_character_names(table, act), *access.mobs(table, act)]


def stance_spellings(character: Person) -> dict[str, Use]:
    spellings = using.spellings(character, using.on_sheet(character))
    return {name: use for name, use in spellings.items() if use.how != "token"}


def _read_power(typed: str) -> tuple[str, int, int]:
    if match := _POWER.fullmatch(typed):
        return match["name"], int(match["bonus"]), int(match["give_out"])
    if "/" in typed or typed.rpartition(" ")[2].lstrip("+-").isdigit():
        raise RuleError(f"I can't read {quoted(typed)}. Write a bonus and a give-out: Chain 1/2.")
    return typed, 1, 1


def _add_power(sheet: Sheet, name: str, bonus: int, give_out: int) -> None:
    if len(sheet.powers) >= POWER_LIMIT:
        raise RuleError(f"A Storyteller character has up to {POWER_LIMIT} powers. Leave some out.")
    name = traits.new_name(sheet, name, "A power")
    numbers = {"bonus": _rating(bonus, "A bonus"), "give_out": _rating(abs(give_out), "A give-out")}
    sheet.powers.append(Power.model_validate({"name": name, **numbers}))


def _rating(number: int, what: str) -> int:
    return within(number, what, 0, SUBSUMED)
