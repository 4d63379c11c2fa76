"""Similar powers: a player claims a group, the bot remembers it, the Storyteller may strike it."""

from bot.games.subsume.sheet import Use
from bot.games.subsume.state import Check, PowerRef, SubsumeTable
from bot.rules import access, sheets
from bot.rules.entry import Entry
from bot.rules.errors import RuleError
from bot.rules.names import pick
from bot.rules.table import Act
from bot.rules.text import fold, listed, split_list

GROUP_LIMIT = 10
GROUPS_LIMIT = 100


def claim(table: SubsumeTable, act: Act, typed: str, remove: bool = False) -> Entry:
    known = _powers(table)
    chosen = {pick(name, known, "player's power") for name in split_list(typed)}
    if remove:
        access.require_gm(table, act, "strike a similarity")
        struck = [group for group in table.similar if chosen and chosen <= set(group)]
        if not struck:
            raise RuleError("Those aren't marked as similar. /subsume notes lists what is.")
        table.similar = [group for group in table.similar if group not in struck]
        return Entry(headline="No longer similar", lines=[names(table, group) for group in struck])
    owners = {table.character(character).owner for character, _slot in chosen}
    if act.user not in owners:
        access.require_gm(table, act, "call other people's powers similar")
    if any(chosen <= set(group) for group in table.similar):
        raise RuleError("Those are already marked as similar. Use two of them on one check.")
    group = _remember(table, chosen)
    return Entry(
        headline="Similar powers",
        lines=[names(table, group), "Two or more of them on a check add 1 more."],
        about=[character for character, _slot in group],
    )


def claim_on(table: SubsumeTable, check: Check, typed: str) -> None:
    adding = {
        use.name: (use.character, use.slot)
        for use in check.uses
        if use.slot is not None and use.role == "adds"
    }
    _remember(table, {pick(name, adding, "power in this check") for name in split_list(typed)})


def touching(table: SubsumeTable, uses: list[Use]) -> list[list[PowerRef]]:
    """The claims that hold any of these powers."""
    used = {(use.character, use.slot) for use in uses}
    return [group for group in table.similar if used.intersection(group)]


def names(table: SubsumeTable, group: list[PowerRef]) -> str:
    owners = [(table.character(each), slot) for each, slot in group]
    shown = [
        owner.sheet.powers[slot].name for owner, slot in owners if not sheets.is_kept(table, owner)
    ]
    return listed(shown, most=GROUP_LIMIT)


def power_names(table: SubsumeTable, act: Act) -> list[str]:
    return list(_powers(table))


def claimed_names(table: SubsumeTable) -> list[str]:
    claimed = {power for group in table.similar for power in group}
    return [name for name, power in _powers(table).items() if power in claimed]


def _powers(table: SubsumeTable) -> dict[str, PowerRef]:
    """By the power's name, or where that repeats, with its owner's id after it."""
    found: dict[str, PowerRef] = {}
    seen: set[str] = set()
    for each in table.characters:
        if each.owner and not each.retired:
            for name, slot in each.sheet.slots.items():
                found[f"{name} #{each.id}" if fold(name) in seen else name] = (each.id, slot)
                seen.add(fold(name))
    return found


def _remember(table: SubsumeTable, chosen: set[PowerRef]) -> list[PowerRef]:
    """Groups that share a power stay apart: nobody has said that their others are alike."""
    if len(chosen) < 2:
        raise RuleError("Name two or more different powers, with commas between them.")
    if len(chosen) > GROUP_LIMIT:
        raise RuleError(f"A group holds up to {GROUP_LIMIT} similar powers. Leave some out.")
    if not any(chosen <= set(group) for group in table.similar):
        others = [group for group in table.similar if not set(group) <= chosen]
        if len(others) >= GROUPS_LIMIT:
            raise RuleError(
                f"A table keeps up to {GROUPS_LIMIT} groups. The Storyteller can strike one."
            )
        table.similar = [*others, sorted(chosen)]
    return sorted(chosen)
