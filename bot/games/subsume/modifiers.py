"""A check's sum: every modifier with its source, and the tokens that each one moves."""

from dataclasses import dataclass, field
from fractions import Fraction
from functools import partial

from bot.games.subsume import advantages, connections, token_pools, using
from bot.games.subsume.sheet import Connection, Effect, Kind, Person, Use
from bot.games.subsume.state import Check, Holder, PowerRef, Rolled, SubsumeTable, Term
from bot.rules import mentions, secrecy, turns
from bot.rules.blocks import Part
from bot.rules.text import bracketed, counted, those_true

SUCCESS = 11
CRITICAL = 21
UNSEEN = "Something unseen"
TYPED = "Modifier"
"""The label of the number that a roller adds for themselves."""
_QUICKER = "Connected: quicker Autopilot"


@dataclass
class Priced:
    terms: list[Term] = field(default_factory=list)
    stirred: list[tuple[Person, Connection]] = field(default_factory=list)
    """Connections that changed a cost, and so have no line of their own."""


def chance(modifier: int) -> Fraction:
    """Of a success or better."""
    return Fraction(max(0, min(20, 21 - SUCCESS + modifier)), 20)


def parts(terms: list[Term]) -> list[Part]:
    """As players may read them."""
    return [Part(amount=term.amount, label=term.shown) for term in terms]


def preview(table: SubsumeTable, check: Check) -> list[Term]:
    """The sum as anyone may see it before the roll."""
    priced = of_uses(table, check, table.similar, secrets=False)
    return priced.terms + circumstances(table, check, secrets=False)


def of_uses(
    table: SubsumeTable, check: Check, similar: list[list[PowerRef]], *, secrets: bool = True
) -> Priced:
    priced = Priced()
    for index, use in enumerate(check.uses):
        owner = table.character(use.character)

        def link(effect: Effect, use: Use = use, owner: Person = owner) -> Connection | None:
            return connections.find(table, owner, use.slot, effect, secrets=secrets)

        term = Term(label=label(table, check, use), amount=use.amount, whose=owner.id)
        priced.terms.append(term)
        if use.is_disadvantage:
            more = link("disadvantage")
            term.only_on_success = use.role == "imposed"
            if not use.vetoed:
                term.flows = [(use.character, -use.amount + bool(more))]
                if more:
                    priced.stirred.append((owner, more))
            continue
        # A pair counts when its second power arrives, which makes the first the dominant one.
        earlier = {
            e.slot for e in check.uses[:index] if (e.character, e.role) == (owner.id, use.role)
        }
        paired = partial(connections.between_powers, table, owner, use.slot, earlier)
        dominant = next(iter(paired("dominant", secrets=secrets)), None)
        if use.slot is not None and use.how != "free":
            discount = dominant or link("give out")
            owed = 0 if dominant else max(0, use.give_out - bool(discount))
            # A double tap takes a token even when nothing is owed.
            spent = min(use.tokens, max(1, owed) if use.how == "double tap" else owed)
            term.flows = [(use.character, -spent), ("Storyteller", max(0, owed - use.covered))]
            if discount and owed != use.give_out:
                priced.stirred.append((owner, discount))
        for together in paired("together", secrets=secrets):
            priced.terms.append(
                Term(
                    label=f"Connected: {connections.pair(owner, together)}",
                    amount=1 if use.role == "adds" else -1,
                    whose=owner.id,
                    veil=None if together.revealed else connections.STIRS,
                )
            )
    for group in similar_groups(check, similar):
        if marked := similar_label(check, group):
            priced.terms.append(Term(label=mentions.plain(marked), amount=1, marked=marked))
    return priced


def similar_groups(check: Check, similar: list[list[PowerRef]]) -> list[list[PowerRef]]:
    """The claims that this check meets. Those that share a power on it make one group."""
    adding = {(use.character, use.slot) for use in check.uses if use.role == "adds"}
    groups: list[set[PowerRef]] = []
    for claim in similar:
        if len(here := {each for each in claim if each in adding}) > 1:
            apart = [group for group in groups if not group & here]
            groups = [*apart, here.union(*(group for group in groups if group & here))]
    return [sorted(group) for group in groups]


def similar_label(check: Check, group: list[PowerRef]) -> str | None:
    """A group of similar powers counts once, when two or more of them add to the check."""
    adding = {
        (use.character, use.slot): mentions.of(use.character, use.name)
        for use in check.uses
        if use.role == "adds"
    }
    names = [adding[each] for each in group if each in adding]
    return f"Similar: {', '.join(names)}" if len(names) > 1 else None


def label(table: SubsumeTable, check: Check, use: Use) -> str:
    own = use.character == check.character
    name = use.name if own else f"{table.character(use.character).name}: {use.name}"
    marks = {
        "disadvantage": use.role == "volunteered" or (own and use.role == "hinders"),
        "imposed": use.role == "imposed",
        "vetoed": use.vetoed,
        "hinders": use.role == "hinders" and not own,
        "token": use.how == "token",
        "double tap": use.how == "double tap",
        "conditioned": use.how == "free",
    }
    return bracketed(name, ", ".join(those_true(marks)))


def circumstances(table: SubsumeTable, check: Check, *, secrets: bool = True) -> list[Term]:
    """What bears on a check without anyone's choosing it."""
    roller = table.character(check.character)
    terms = list(check.extra)
    if check.hours:
        terms += _hours(table, check, secrets=secrets)
    else:
        terms += advantages.terms(table, check)
    if check.kind and (damage := roller.sheet.damage.get(check.kind)):
        terms.append(hurt(check.kind, damage))
    return terms + _stances(table, check, roller, secrets=secrets)


def hurt(kind: Kind, damage: int) -> Term:
    return Term(label=f"{kind.title()} damage", amount=-damage)


def gain(table: SubsumeTable, check: Check, *, secrets: bool = True) -> int:
    """What Autopilot adds. Each +1 takes an hour for each token given out, and at least one."""
    use = check.uses[0]
    roller = table.character(check.character)
    discount = connections.find(table, roller, use.slot, "give out", secrets=secrets)
    return check.hours // max(1, use.give_out - bool(discount))


def _hours(table: SubsumeTable, check: Check, *, secrets: bool) -> list[Term]:
    """What a secret connection adds to Autopilot has a line of its own."""
    known = gain(table, check, secrets=False)
    terms = [Term(label=_hours_label(check), amount=known)]
    if more := gain(table, check, secrets=secrets) - known:
        terms.append(Term(label=_QUICKER, amount=more, veil=connections.STIRS))
    return terms


def _hours_label(check: Check) -> str:
    return f"Autopilot, {counted(check.hours, 'hour')}"


def gained(rolled: Rolled) -> int:
    """What Autopilot added to a roll, less any of it that has been struck."""
    labels = (_hours_label(rolled.check), _QUICKER)
    return sum(term.amount for term in rolled.circumstances if term.label in labels)


def _stances(table: SubsumeTable, check: Check, roller: Person, *, secrets: bool) -> list[Term]:
    left = token_pools.spendable(table, "Storyteller", check)
    terms: list[Term] = []
    for npc in table.characters:
        unseen = secrecy.any_hidden(npc)
        if (unseen and not secrets) or not faces(table, npc, roller):
            continue
        if turns.seat_of(table, npc) and check.encounter is None:
            continue  # It was called for before their encounter began.
        for use, helps in brought_by(npc, check):
            amount, flows, spent = _paid_by_storyteller(table, use, left)
            left -= spent
            terms.append(
                Term(
                    label=f"{npc.name}: {use.name}",
                    amount=amount if helps else -amount,
                    flows=flows,
                    veil=UNSEEN if unseen else None,
                    whose=npc.id,
                )
            )
    return terms


def brought_by(npc: Person, check: Check) -> list[tuple[Use, bool]]:
    """What a Storyteller character brings to a check, and whether each helps it."""
    stance = npc.sheet.stance
    uses = [(use, stance.helps) for use in stance.uses] if stance else []
    held = stance.uses if stance else []
    uses += [
        (use.model_copy(update={"role": "adds"}), use.role == "adds")
        for use in check.lent_by_storyteller
        if use.character == npc.id and not any(repeats(use, each) for each in held)
    ]
    return [(as_now(npc, use), helps) for use, helps in uses]


def repeats(lent: Use, held: Use) -> bool:
    """Whether a Storyteller character already brings that power or advantage, as a strength."""
    same = lent.slot == held.slot and (lent.slot is not None or lent.name == held.name)
    return same and not held.is_disadvantage


def as_now(npc: Person, use: Use) -> Use:
    """With the numbers that its power has now. A player's copy of a kept sheet has no powers."""
    if use.slot is None or not npc.sheet.powers:
        return use
    return using.power(npc, use.slot, use.how, use.role)


def faces(table: SubsumeTable, npc: Person, roller: Person) -> bool:
    if npc.owner is not None or npc.retired or npc.sheet.is_out or npc.scene != table.selected:
        return False
    seat = table.encounter.seat(npc.id) if table.encounter else None
    return seat is None or (seat.present and turns.seat_of(table, roller) is not None)


def _paid_by_storyteller(
    table: SubsumeTable, use: Use, left: int
) -> tuple[int, list[tuple[Holder, int]], int]:
    """Its worth to its owner's side, the tokens that move, and how many of `left` it uses."""
    if use.is_disadvantage:
        return use.amount, [("Storyteller", -use.amount)], 0
    if use.how == "free":
        return use.amount, [], 0
    by_point = table.settings.token_pays == "one point"
    first_half = max(1, use.give_out) if by_point else 1
    if use.how == "double tap" and left >= first_half:
        return use.amount, [("Storyteller", -first_half), ("Pool", use.give_out)], first_half
    spent = min(left, use.give_out if by_point else min(1, use.give_out))
    pooled = use.give_out - spent if by_point or not spent else 0
    return use.bonus, [("Storyteller", -spent), ("Pool", pooled)], spent
