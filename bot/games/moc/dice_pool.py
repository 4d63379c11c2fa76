"""Gathering a roll's dice, and checking that the character can pay for them."""

from collections.abc import Sequence
from dataclasses import dataclass
from typing import Literal

from bot.games.moc import activation, buying, resources, uses
from bot.games.moc.powers import (
    STEPS,
    THRESHOLD_LIMIT,
    Cascade,
    Persistent,
    PowerSet,
    Secondary,
    Skill,
)
from bot.games.moc.state import (
    ADJUSTMENT_LIMIT,
    CASCADE_OF,
    CHARACTERISTICS,
    STORES,
    Person,
    Sheet,
    Store,
)
from bot.rules import tasks
from bot.rules.blocks import Part
from bot.rules.errors import RuleError
from bot.rules.names import pick
from bot.rules.text import counted, listed, within

Pay = Literal["endurance", "fatigue"]

POOL_LIMIT = 60


@dataclass(frozen=True, slots=True)
class Ask:
    """What a player asks for, by command or from a card."""

    using: str | None = None
    dice: int | None = None
    beads: int = 0
    threshold: int | None = None
    characteristic: str | None = None
    tokens: int = 0
    boost: str | None = None
    modifier: int = 0
    pay: Pay = "endurance"
    activates: bool = False
    """An idle set is activated on the way."""


@dataclass(frozen=True, slots=True)
class Pool:
    use: uses.Use
    parts: list[Part]
    costs: dict[Store, int]
    tiring: bool
    """It is paid for with Fatigue."""

    @property
    def dice(self) -> int:
        return sum(part.amount for part in self.parts)


def gather(character: Person, ask: Ask) -> Pool:
    """Changes nothing, so a card can show the pool before it is rolled."""
    sheet = character.sheet
    use = uses.read(sheet, ask.using, unskilled=ask.threshold is not None)
    source = use.source
    parts = list(use.parts)
    if ask.dice is not None:
        parts[0] = Part(amount=within(ask.dice, "dice", 1, POOL_LIMIT), label="dice as given")
    threshold = within(ask.threshold or 0, "A threshold", 0, THRESHOLD_LIMIT)
    if threshold and not isinstance(source, Skill):
        parts.append(Part(amount=-threshold, label="threshold, no skill"))
    boosts = _boosts(sheet, use, ask.boost)
    for power in (source, *boosts):
        if isinstance(power, Persistent) and not power.on:
            raise RuleError(
                f"An Effect has turned {power.name} off. /moc activate restores it for 1 Fatigue.",
                activation.on_button(character, power),
            )
    if isinstance(source, PowerSet) and not source.active and not ask.activates:
        raise RuleError(
            f"{source.name} isn't active. Ready it with /moc activate, then roll.",
            activation.on_button(character, source),
        )
    parts += [Part(amount=STEPS[each.level], label=f"{each.name}, superhuman") for each in boosts]
    tiring = isinstance(source, PowerSet) and ask.pay == "fatigue"
    if tiring:
        resources.require_room_for_fatigue(character)
    costs: dict[Store, int] = {
        "endurance": len(boosts) + (isinstance(source, PowerSet) and not tiring)
    }
    fitting = _narrowed_by_boosts(character, use, ask.characteristic, boosts)
    parts += _from_beads(character, ask.beads, fitting, costs)
    parts += _from_tokens(character, ask.tokens, fitting, costs)
    modifier = within(ask.modifier, "A modifier", -ADJUSTMENT_LIMIT, ADJUSTMENT_LIMIT)
    for amount, label in ((modifier, "modifier"), (sheet.adjustment, "Adjustment")):
        if amount:
            parts.append(Part(amount=amount, label=label))
    total = sum(part.amount for part in parts)
    if total > POOL_LIMIT:
        raise RuleError(f"That makes {total} dice, and a pool takes up to {POOL_LIMIT}. Add fewer.")
    if total < 1:
        parts.append(Part(amount=1 - total, label="one die at least (house rule)"))
    for store, cost in costs.items():
        if cost > sheet.held(store):
            instead = store == "endurance" and isinstance(source, PowerSet) and not tiring
            raise RuleError(
                f"{character.name} has {STORES[store]} {sheet.held(store)}, and that takes {cost}. "
                + (
                    "Pay with Fatigue instead."
                    if instead
                    else "Spend less; a new scene refills it."
                )
            )
    return Pool(use, parts, {store: cost for store, cost in costs.items() if cost}, tiring)


def fits(use: uses.Use, typed: str | None) -> list[Secondary]:
    """The secondaries that a roll could go by. Naming one narrows them, and never widens them."""
    own = under(use.characteristic)
    if not typed:
        return own
    named = pick(typed, CHARACTERISTICS, "characteristic")
    fitting = [each for each in under(named) if each in own]
    if not fitting:
        raise RuleError(
            f"{use.name} goes by {_either(own)}, not {named.title()}. "
            "Name that, or roll with something else."
        )
    return fitting


def under(named: Cascade | Secondary | None) -> list[Secondary]:
    return [each for each, cascade in CASCADE_OF.items() if named in (None, each, cascade)]


def bead_price(sheet: Sheet, secondary: Secondary) -> int:
    """The beads that one die takes."""
    return 1 if sheet.primary(CASCADE_OF[secondary]) else 2


def most_bead_dice(sheet: Sheet, secondary: Secondary) -> int:
    """The characteristic caps the beads spent, whatever they buy."""
    return sheet.secondary(secondary) // bead_price(sheet, secondary)


def _boosts(sheet: Sheet, use: uses.Use, typed: str | None) -> list[Persistent]:
    owned = {each.name: each for each in sheet.persistents if each.kind == "superhuman"}
    extra = pick(typed, owned, "superhuman characteristic") if typed else None
    return [each for each in owned.values() if each is extra or each is use.source]


def _narrowed_by_boosts(
    character: Person, use: uses.Use, typed: str | None, boosts: Sequence[Persistent]
) -> list[Secondary]:
    """A superhuman characteristic adds only to a roll of that characteristic."""
    fitting = fits(use, typed)
    for power in boosts:
        if power.draws_on is None:
            raise RuleError(
                f"{power.name} raises one characteristic, and doesn't say which. Choose it first.",
                tasks.shortcut("Choose it…", buying.change_label(power), character),
            )
        raised = [each for each in fitting if each in under(power.draws_on)]
        if not raised:
            raise RuleError(
                f"{power.name} raises {power.draws_on.title()}, and this roll goes by "
                f"{_either(fitting)}. Leave the boost out."
            )
        # On the base pool, adding Strength is a way of saying that Strength is being rolled.
        if raised != fitting and use.source not in (None, power):
            raise _which(character.sheet, fitting, f"{power.name} adds to {_either(raised)} only")
        fitting = raised
    return fitting


def _from_beads(
    character: Person, beads: int, fitting: list[Secondary], costs: dict[Store, int]
) -> list[Part]:
    """Their price goes into `costs`. The characteristic is asked for if the answer matters."""
    if not within(beads, "beads", 0, POOL_LIMIT):
        return []
    sheet = character.sheet
    caps = [most_bead_dice(sheet, each) for each in fitting]
    best = max(fitting, key=sheet.secondary)
    if beads > max(caps):
        who = "No characteristic that fits" if fitting[1:] else _rated(sheet, fitting[0])
        more = "more than " if fitting[1:] else ""
        doubled = f"At {CASCADE_OF[best].title()} 0, each die takes 2. "
        raise RuleError(
            f"{who} allows {more}{counted(sheet.secondary(best), 'bead')} on one action. "
            + (doubled if bead_price(sheet, best) > 1 else "")
            + (f"Spend fewer than {beads}." if max(caps) else "Leave beads out.")
        )
    prices = {bead_price(sheet, each) for each in fitting}
    if beads > min(caps) or len(prices) > 1:
        raise _which(sheet, fitting, "It caps the beads")
    (price,) = prices
    costs["beads"] = beads * price
    if price == 2:
        tired = listed(dict.fromkeys(CASCADE_OF[each].title() for each in fitting))
        return [Part(amount=beads, label=f"beads (double cost at {tired} 0)")]
    label = "beads" if fitting[1:] else f"beads ({_rated(sheet, fitting[0])})"
    return [Part(amount=beads, label=label)]


def _from_tokens(
    character: Person, tokens: int, fitting: list[Secondary], costs: dict[Store, int]
) -> list[Part]:
    if not within(tokens, "tokens", 0, POOL_LIMIT):
        return []
    sheet = character.sheet
    kinds = {(CASCADE_OF[each], sheet.secondary(each)) for each in fitting}
    if len(kinds) > 1:
        raise _which(sheet, fitting, "It decides what a token adds")
    ((cascade, rating),) = kinds
    resources.require_tokens_usable(character, cascade)
    costs[cascade] = tokens
    label = f"from {counted(tokens, 'token')} ({_either(fitting)} {rating})"
    return [Part(amount=tokens * rating, label=label)]


def _which(sheet: Sheet, fitting: list[Secondary], why: str) -> RuleError:
    options = listed((_rated(sheet, each) for each in fitting), "or", most=len(fitting))
    return RuleError(f"Pick the characteristic that fits this roll: {options}. {why}.")


def _rated(sheet: Sheet, secondary: Secondary) -> str:
    return f"{secondary.title()} {sheet.secondary(secondary)}"


def _either(secondaries: list[Secondary]) -> str:
    return listed((each.title() for each in secondaries), "or")
