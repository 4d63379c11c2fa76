"""The Storyteller's word after a roll: amending it, and deciding its damage or healing."""

from bot.games.subsume import checks, connections, modifiers, rolling, similar, tracks, using
from bot.games.subsume.sheet import KINDS, Use
from bot.games.subsume.state import PowerRef, Rolled, SubsumeTable
from bot.rules import access, damage, mentions
from bot.rules.blocks import Part, Sum
from bot.rules.cards import Button, Card, Menu, Option, tag
from bot.rules.entry import Entry, entry_about
from bot.rules.errors import RuleError, stale
from bot.rules.names import distinct, exact, pick
from bot.rules.table import Act, Viewer
from bot.rules.text import joined, limited, split_list

_AMENDMENT = "Amendment"


def card(table: SubsumeTable, act: Viewer, number: int) -> Card:
    access.require_gm(table, act, "rule on a check")
    rolled = _find(table, act, number)
    check = rolled.check
    terms = rolling.terms_of(table, rolled).terms
    roller = table.character(check.character)
    buttons = _healing(table, rolled)
    buttons += [
        Button(f"Harm 1 {kind}", "harm", (roller.id, 1, kind))
        for kind in ([check.kind] if check.kind else KINDS)
    ]
    if table.encounter and table.encounter.id == check.encounter:
        buttons += [Button(f"Obstacle +{n}", "subsume.wear", (number, n)) for n in (1, 2)]
    buttons += [Button(f"Amend {n:+}", "subsume.nudge", (number, n)) for n in (1, -1)]
    if _vetoable(rolled):
        buttons.append(Button("Veto disadvantage", "subsume.veto", (number,)))
    buttons.append(Button("Full entry", "log.entry", (number,)))
    labels = {term.label: term.amount for term in terms}
    parts = [Part(amount=term.amount, label=term.label) for term in terms]
    options = [Option(tag(label), f"{amount:+} {label}") for label, amount in labels.items()]
    menus = [Menu("strike", "Strike a modifier", options, "subsume.strike", (number,))]
    if names := [Option(tag(name), name) for name in _could_dominate(table, rolled)]:
        menus.append(Menu("dominant", "Make dominant", names, "subsume.dominant", (number,)))
    return Card(
        f"{rolling.outcome(rolled.total)[0]} · {rolled.total}",
        [Sum(summary=f"{rolled.die} on the d20", parts=parts)],
        buttons,
        menus,
        footer=f"#{number} · amending keeps the die",
        author=rolling.headline(table, check),
    )


def _could_dominate(table: SubsumeTable, rolled: Rolled) -> list[str]:
    """The powers that gave out nothing because a connected one was named before them."""
    powers = [use for use in rolled.check.uses if use.slot is not None and not use.is_disadvantage]
    found = []
    for index, use in enumerate(powers):
        owner = table.character(use.character)
        earlier = {e.slot for e in powers[:index] if (e.character, e.role) == (owner.id, use.role)}
        if connections.between_powers(table, owner, use.slot, earlier, "dominant"):
            found.append(use.name)
    return distinct(found)


def _healing(table: SubsumeTable, rolled: Rolled) -> list[Button]:
    if rolled.check.heals is None or rolled.healed:
        return []
    hurt = table.character(rolled.check.heals).sheet.damage
    most = 2 if rolled.total >= modifiers.CRITICAL else 1
    amounts = [
        Button(f"Heal {amount} {kind}", "subsume.heal", (rolled.number, amount, kind), "main")
        for kind in KINDS
        for amount in range(1, min(hurt.get(kind, 0), most) + 1)
    ]
    nothing = Button("No healing", "subsume.unhealed", (rolled.number,))
    return [*amounts, nothing] if rolled.awaits_healing else amounts


def amend(
    table: SubsumeTable,
    act: Act,
    number: int | None = None,
    modifier: int | None = None,
    strike: str | None = None,
    add: str | None = None,
    why: str | None = None,
    veto: bool = False,
    dominant: str | None = None,
) -> Entry:
    access.require_gm(table, act, "amend a check")
    rolled = _find(table, act, number)
    before = rolled.model_copy(deep=True)
    why = limited(why, "why")
    labels = {term.label: term.label for term in rolling.terms_of(table, rolled).terms}
    for typed in [strike] if strike and exact(strike, labels) else split_list(strike):
        _strike(table, rolled, pick(typed, labels, "modifier on that check"))
    working = rolling.on_autopilot(before.check)
    if rolling.on_autopilot(rolled.check) not in (None, working):
        raise RuleError("A connected power works only beside Autopilot's own. Strike both.")
    _add(table, rolled, add, why)
    _nudge(rolled, modifier)
    if veto:
        if not _vetoable(rolled):
            raise RuleError("No volunteered disadvantage is left on that check to veto.")
        for use in rolled.check.uses:
            use.vetoed = use.role == "volunteered"
    if dominant:
        uses = rolled.check.uses
        powers = {u.name: u for u in uses if u.slot is not None and not u.is_disadvantage}
        first = pick(dominant, powers, "power")
        uses.sort(key=lambda use: (use != working, use is not first))
    if rolled == before:
        raise RuleError("That changes nothing. Give a modifier, strike, add, veto or dominant.")

    entry = _settle_again(table, act, rolled, why)
    rolling.take_back_rise(table, entry, before, rolled)
    if veto:
        entry.notes.append("The disadvantage is vetoed: it still counts, but earns nothing.")
    return entry


def count_damage(
    table: SubsumeTable, act: Act, number: int, chosen: str | None = None
) -> Entry | Card:
    """Give a check the kind that it lacked. Its roller may, as it can only lower the total."""
    rolled = _find(table, act, number)
    access.managed(table, act, rolled.check.character)
    kinds = [kind for kind in rolled.uncounted if chosen in (None, kind)]
    if not kinds:
        raise stale("That check's damage has been counted.")
    if kinds[1:]:
        buttons = [
            Button(f"{kind.title()} -{rolled.uncounted[kind]}", "subsume.count", (number, kind))
            for kind in kinds
        ]
        return Card("Which kind of check was it?", ["The die stays."], buttons)
    rolled.check.kind = kinds[0]
    rolled.circumstances.append(modifiers.hurt(kinds[0], rolled.uncounted[kinds[0]]))
    rolled.uncounted = {}
    return _settle_again(table, act, rolled)


def _settle_again(table: SubsumeTable, act: Act, rolled: Rolled, why: str = "") -> Entry:
    was = f"{rolling.outcome(rolled.total)[0]} · {rolled.total}"
    entry = rolling.settle(table, act, rolled)
    entry.revises = rolled.number
    entry.keep_as_secret_as(rolled.origin)
    entry.lines.insert(0, joined(f"Amends #{rolled.number}, which was {was}", why, by=": "))
    return entry


def nudge(table: SubsumeTable, act: Act, number: int, amount: int) -> Entry:
    return amend(table, act, number, modifier=amount)


def veto(table: SubsumeTable, act: Act, number: int) -> Entry:
    return amend(table, act, number, veto=True)


def strike_chosen(table: SubsumeTable, act: Act, number: int) -> Entry:
    access.require_gm(table, act, "amend a check")
    for term in rolling.terms_of(table, _find(table, act, number)).terms:
        if tag(term.label) == act.answer("strike"):
            return amend(table, act, number, strike=term.label)
    raise RuleError("That modifier has already been struck. See /log.")


def dominant_chosen(table: SubsumeTable, act: Act, number: int) -> Entry:
    access.require_gm(table, act, "amend a check")
    for name in _could_dominate(table, _find(table, act, number)):
        if tag(name) == act.answer("dominant"):
            return amend(table, act, number, dominant=name)
    raise stale("That power is dominant already, or has been struck.")


def heal(table: SubsumeTable, act: Act, number: int, amount: int, kind: str) -> Entry:
    return damage.heal(table, act, _close_healing(table, act, number), amount, kind)


def heal_nothing(table: SubsumeTable, act: Act, number: int) -> Entry:
    patient = table.character(_close_healing(table, act, number))
    return entry_about(patient, f"That check heals none of {patient}'s damage")


def _close_healing(table: SubsumeTable, act: Act, number: int) -> int:
    """Returns the patient's id."""
    access.require_gm(table, act, "decide how much a check heals")
    rolled = _find(table, act, number)
    if rolled.healed or rolled.check.heals is None:
        raise RuleError("That check has done its healing. For more, use /heal.")
    rolled.healed = True
    rolled.awaits_healing = False
    return rolled.check.heals


def wear_down(table: SubsumeTable, act: Act, number: int, amount: int) -> Entry:
    if table.encounter is None or table.encounter.id != _find(table, act, number).check.encounter:
        raise stale("That check's encounter is over.")
    return damage.harm(table, act, tracks.OBSTACLE, amount)


def modifier_names(table: SubsumeTable, act: Act) -> list[str]:
    return [term.label for term in rolling.terms_of(table, _asked_about(table, act)).terms]


def addable_names(table: SubsumeTable, act: Act) -> list[str]:
    roller = table.character(_asked_about(table, act).check.character)
    spellings = using.spellings(roller, using.on_sheet(roller))
    return [name for name, use in spellings.items() if use.how not in ("token", "double tap")]


def used_power_names(table: SubsumeTable, act: Act) -> list[str]:
    uses = _asked_about(table, act).check.uses
    return [use.name for use in uses if use.slot is not None and not use.is_disadvantage]


def _asked_about(table: SubsumeTable, act: Act) -> Rolled:
    access.require_gm(table, act, "amend a check")
    number = act.answer("check")
    return _find(table, act, int(number) if number.isdecimal() else None)


def _find(table: SubsumeTable, act: Act, number: int | None) -> Rolled:
    for rolled in reversed(table.amendable(act)):
        if number in (None, rolled.number):
            return rolled
    raise RuleError(
        f"That isn't one of the last {rolling.AMENDABLE} checks here, so it can't be amended. "
        "Correct older ones with /tokens give, /harm and /heal."
    )


def _vetoable(rolled: Rolled) -> bool:
    return any(use.role == "volunteered" and not use.vetoed for use in rolled.check.uses)


def _strike(table: SubsumeTable, rolled: Rolled, label: str) -> None:
    check = rolled.check
    kept = [use for use in check.uses if modifiers.label(table, check, use) != label]
    if len(kept) < len(check.uses):
        check.uses = kept
    elif any(term.label == label for term in rolled.circumstances):
        rolled.circumstances = [term for term in rolled.circumstances if term.label != label]
    else:
        rolled.struck.append(label)
        for group in modifiers.similar_groups(check, rolled.similar):
            if mentions.plain(modifiers.similar_label(check, group) or "") == label:
                _forget_claims(table, rolled, group)


def _forget_claims(table: SubsumeTable, rolled: Rolled, group: list[PowerRef]) -> None:
    """All that made up the group, or they would come back on the next amendment or check."""
    claims = [claim for claim in rolled.similar if len(set(claim) & set(group)) > 1]
    rolled.similar = [claim for claim in rolled.similar if claim not in claims]
    table.similar = [claim for claim in table.similar if claim not in claims]


def _add(table: SubsumeTable, rolled: Rolled, typed: str | None, why: str) -> None:
    roller = table.character(rolled.check.character)
    for use in using.parse(roller, typed, using.on_sheet(roller)):
        if use.how in ("token", "double tap"):
            raise RuleError(f"Only their owner spends tokens. Add {use.name} with no mark.")
        if (
            rolled.check.hours
            and use.role != "hinders"
            and not _joins_autopilot(table, rolled, use)
        ):
            raise RuleError(
                "Autopilot uses its one power, and no other or any advantage. Give a modifier."
            )
        added = checks.imposed(roller, use.name, why) if use.role != "adds" else [use]
        using.bring(table, rolled.check, added)
        claims = similar.touching(table, added)
        rolled.similar += [claim for claim in claims if claim not in rolled.similar]


def _joins_autopilot(table: SubsumeTable, rolled: Rolled, use: Use) -> bool:
    """A connection lets two powers function together on Autopilot."""
    roller = table.character(rolled.check.character)
    working = [each.slot for each in rolled.check.uses if each.character == roller.id][:1]
    links = connections.between_powers(table, roller, use.slot, working, "autopilot")
    return use.role == "adds" and bool(links)


def _nudge(rolled: Rolled, amount: int | None) -> None:
    """All the Storyteller's flat changes share one line."""
    if amount:
        earlier = sum(term.amount for term in rolled.circumstances if term.label == _AMENDMENT)
        rolled.circumstances = [term for term in rolled.circumstances if term.label != _AMENDMENT]
        rolled.circumstances += checks.modifier_term(_AMENDMENT, earlier + amount)
