"""What a character can bring to a check, how it is typed, and whether they can pay for it."""

import re
from collections import Counter
from collections.abc import Iterator

from bot.games.subsume import advantages, connections, people, token_pools
from bot.games.subsume.sheet import How, Offer, Person, Role, Use
from bot.games.subsume.state import Check, SubsumeTable
from bot.rules.errors import RuleError
from bot.rules.names import exact, pick
from bot.rules.table import Act
from bot.rules.text import counted, fold, split_list

MARKS: dict[How, str] = {"give out": "", "token": "*", "double tap": " x2", "free": " free"}

_TYPED = re.compile(
    r"(?P<minus>[-−–—])?\+? ?(?P<name>.*?) ?"
    r"(?:(?P<token>\*)|(?P<twice>[x×] ?2)|(?<= )(?P<free>free))?",
    re.IGNORECASE,
)


def power(character: Person, slot: int, how: How = "give out", role: Role = "adds") -> Use:
    held = character.sheet.powers[slot]
    numbers = {"bonus": held.bonus, "give_out": held.give_out}
    return Use(character=character.id, name=held.name, slot=slot, how=how, role=role, **numbers)


def on_sheet(character: Person) -> dict[str, Use]:
    sheet = character.sheet
    owner = character.id
    # The Storyteller is paid for a character's flaws; a player's, from Sacrifice, earn nothing.
    flaw: Role = "volunteered" if character.owner is None else "hinders"
    return {
        **{name: power(character, slot) for name, slot in sheet.slots.items()},
        **{each.name: Use(character=owner, name=each.name) for each in sheet.advantages},
        **{
            each.name: Use(character=owner, name=each.name, role=flaw)
            for each in sheet.disadvantages
        },
    }


def available(table: SubsumeTable, act: Act, character: Person) -> dict[str, Use]:
    """Their own sheet, and what the Storyteller and their allies have put at their disposal."""
    found = on_sheet(character)
    if advantages.is_well_prepared(table, character):
        name = advantages.WELL_PREPARED
        found.setdefault(name, Use(character=character.id, name=name))
    for ally, use in offered(table, act, character):
        if use.role == "adds":
            found.setdefault(f"{ally.name}: {use.name}".replace(",", "").replace(";", ""), use)
    return found


def offered(table: SubsumeTable, act: Act, roller: Person) -> Iterator[tuple[Person, Use]]:
    for ally in people.allies(table, roller):
        for offer in (each for each in ally.sheet.offers if act.may_repeat(each.origin)):
            spoken_for = any(uses_up(check, ally, offer) for check in table.all_checks)
            if offer.target in (None, roller.id) and not spoken_for and _allowed(table, offer):
                yield (
                    ally,
                    power(ally, offer.slot, offer.how, "hinders" if offer.hinders else "adds"),
                )


def uses_up(check: Check, lender: Person, offer: Offer) -> bool:
    """An offer for once is spent only on a check that it was made for, in the way offered."""
    if offer.lasts != "once" or offer.target not in (None, check.character):
        return False
    lent = (lender.id, offer.slot, "hinders" if offer.hinders else "adds")
    return lender.id != check.character and any(
        (use.character, use.slot, use.role) == lent for use in check.uses
    )


def spellings(character: Person, choices: dict[str, Use]) -> dict[str, Use]:
    """Every way to type one of the choices: their own first, plainest first."""
    found = {name: use for name, use in choices.items() if use.character == character.id}
    for name, use in choices.items():
        for how in ("token", "double tap", "free"):
            if _fault(character, use, how, minus=False) is None and (
                how != "token" or use.give_out
            ):
                found.setdefault(name + MARKS[how], use.model_copy(update={"how": how}))
    for name, use in choices.items():
        if use.role == "adds" and _fault(character, use, "give out", minus=True) is None:
            found.setdefault(f"-{name}", use.model_copy(update={"role": "volunteered"}))
    return found | choices


def parse(character: Person, typed: str | None, choices: dict[str, Use]) -> list[Use]:
    # A lent power answers to its own name too, where nothing else has that name.
    names = Counter(fold(use.name) for use in choices.values())
    lent = {use.name: use for use in choices.values() if names[fold(use.name)] == 1}
    return [_one(character, item, lent | choices) for item in split_list(typed)]


def bring(table: SubsumeTable, check: Check, uses: list[Use]) -> None:
    """Add to a check, setting aside the tokens that each use costs."""
    for use in uses:
        if has(check, use):
            raise RuleError(
                f"{use.name} counts once on a check as a bonus, and once as a disadvantage. "
                "To get a power's bonus twice, double tap it with x2."
            )
        check.uses.append(_paid_for(table, check, use))


def bring_hindrances(table: SubsumeTable, act: Act, check: Check) -> None:
    """Standing hindrances apply themselves, for as long as their owners can pay."""
    for _ally, use in offered(table, act, table.character(check.character)):
        if use.role == "hinders" and not has(check, use) and can_pay(table, check, use):
            bring(table, check, [use])


def can_pay(table: SubsumeTable, check: Check, use: Use) -> bool:
    try:
        _paid_for(table, check, use)
    except RuleError:
        return False
    return True


def has(check: Check, use: Use) -> bool:
    """One thing can be on a check twice: once as a bonus, and once as a disadvantage."""
    same = [
        each
        for each in check.uses
        if (each.character, each.slot) == (use.character, use.slot)
        and is_own_setback(check, each) == is_own_setback(check, use)
    ]
    return any(use.slot is not None or each.name == use.name for each in same)


def is_own_setback(check: Check, use: Use) -> bool:
    """A disadvantage or a burden of the roller's, which an ally's hindrance is not."""
    return use.character == check.character and use.role != "adds"


def is_rollers_pick(table: SubsumeTable, check: Check, use: Use) -> bool:
    """From their sheet or an ally's offer, and not what someone else has put on their check."""
    if use.character == check.character:
        return use.role != "imposed"
    return use.role == "adds" and any(
        offer.slot == use.slot and not offer.hinders and offer.target in (None, check.character)
        for offer in table.character(use.character).sheet.offers
    )


def _paid_for(table: SubsumeTable, check: Check, use: Use) -> Use:
    if use.how not in ("token", "double tap") or (use.how == "token" and use.give_out == 0):
        return use.model_copy(update={"how": "give out"}) if use.how == "token" else use
    left = token_pools.spendable(table, use.character, check)
    # What is stored of this check is already reserved; the rest of it isn't yet.
    stored = table.open_check(check.character)
    left -= check.promised(use.character) - (stored.promised(use.character) if stored else 0)
    by_point = table.settings.token_pays == "one point"
    if use.how == "double tap":
        tokens = max(1, _known_give_out(table, check, use)) if by_point else 1
        covered = 0
    else:
        tokens = max(1, min(left, use.give_out)) if by_point else 1
        covered = tokens if by_point else use.give_out
    if tokens > left:
        owner = table.character(use.character)
        fresh = token_pools.fresh(table, owner.sheet.tokens, check)
        reason = " Tokens can't be spent in the turn that they arrived." if fresh else ""
        raise RuleError(
            f"{use.name}{MARKS[use.how]} takes {counted(tokens, 'token')}, and {owner.name} has "
            f"{max(left, 0)} to spend.{reason} Use it plainly, or earn one with a disadvantage."
        )
    return use.model_copy(update={"tokens": tokens, "covered": covered})


def _known_give_out(table: SubsumeTable, check: Check, use: Use) -> int:
    """After the connections that have been revealed. A secret one counts only at the roll."""
    owner = table.character(use.character)
    earlier = {
        each.slot for each in check.uses if (each.character, each.role) == (owner.id, use.role)
    }
    if connections.between_powers(table, owner, use.slot, earlier, "dominant", secrets=False):
        return 0
    return use.give_out - bool(connections.find(table, owner, use.slot, "give out", secrets=False))


def _allowed(table: SubsumeTable, offer: Offer) -> bool:
    return not offer.hinders or table.settings.hindering == "on"


def _one(character: Person, item: str, choices: dict[str, Use]) -> Use:
    if name := exact(item, choices):
        return choices[name]
    match = _TYPED.fullmatch(item)
    assert match is not None  # Every part of the pattern is optional.
    use = pick(match["name"], choices, f"power or advantage of {character.name}'s")
    marks: dict[str, How] = {"token": "token", "twice": "double tap", "free": "free"}
    how: How = next((how for group, how in marks.items() if match[group]), "give out")
    minus = bool(match["minus"]) and use.role == "adds"
    if fault := _fault(character, use, how, minus=minus):
        raise RuleError(fault)
    if minus:
        return use.model_copy(update={"role": "volunteered"})
    return use if how == "give out" else use.model_copy(update={"how": how})


def _fault(character: Person, use: Use, how: How, *, minus: bool) -> str | None:
    """Why it can't be used that way, if it can't."""
    if how == "give out" and not minus:
        return None
    if use.character != character.id:
        return f"{use.name} is lent on its owner's terms. Type it with no mark."
    if minus and how != "give out":
        return f"A disadvantage costs nothing and counts once. Type -{use.name} alone."
    if minus and use.slot is not None and use.give_out == 0:
        return f"{use.name} gives out 0, so it is worth nothing as a disadvantage. Choose another."
    if minus and use.name not in character.sheet.names:
        return "Only powers and Life's Advantages can be disadvantages. Choose one of those."
    if not minus and use.slot is None:
        return f"{use.name} isn't a power, so it is free and counts once. Type it with no mark."
    if how == "free" and not character.sheet.is_conditioned(use.slot):
        return (
            f"Only a conditioned power is ever free. Type {use.name}, or {use.name}* for a token."
        )
    return None
