"""Gathering a roll's dice, and checking that the character can pay for them."""

from collections.abc import Sequence
from dataclasses import dataclass
from typing import Literal

from bot.games.moc import activation, resources, uses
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
    assumed: Secondary | None = None
    """What beads and tokens went by, if nothing said which characteristic fits."""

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
    secondary = relevant(sheet, use, ask.characteristic, boosts)
    parts += _bought_dice(character, ask, secondary, costs)
    said = ask.characteristic or use.characteristic or any(each.draws_on for each in boosts)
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
    assumed = secondary if (ask.beads or ask.tokens) and not said else None
    return Pool(use, parts, {store: cost for store, cost in costs.items() if cost}, tiring, assumed)


def relevant(
    sheet: Sheet, use: uses.Use, typed: str | None, boosts: Sequence[Persistent] = ()
) -> Secondary:
    """The secondary that caps beads and sizes tokens: the one named, or else the best that fits."""
    fitting = fits(use, typed)
    for power in boosts:
        raised = [each for each in fitting if each in under(power.draws_on)]
        if not raised:
            rolled = listed((each.title() for each in fitting), "or")
            raise RuleError(
                f"{power.name} raises {str(power.draws_on).title()}, and this roll goes by "
                f"{rolled}. Leave the boost out."
            )
        fitting = raised
    return max(fitting, key=lambda s: (sheet.primary(CASCADE_OF[s]) > 0, sheet.secondary(s)))


def fits(use: uses.Use, typed: str | None) -> list[Secondary]:
    return under(pick(typed, CHARACTERISTICS, "characteristic") if typed else use.characteristic)


def under(named: Cascade | Secondary | None) -> list[Secondary]:
    return [each for each, cascade in CASCADE_OF.items() if named in (None, each, cascade)]


def _boosts(sheet: Sheet, use: uses.Use, typed: str | None) -> list[Persistent]:
    owned = {each.name: each for each in sheet.persistents if each.kind == "superhuman"}
    extra = pick(typed, owned, "superhuman characteristic") if typed else None
    return [each for each in owned.values() if each is extra or each is use.source]


def _bought_dice(
    character: Person, ask: Ask, secondary: Secondary, costs: dict[Store, int]
) -> list[Part]:
    """The dice from beads and tokens, whose price goes into `costs`."""
    sheet = character.sheet
    cascade = CASCADE_OF[secondary]
    parts = []
    rating = sheet.secondary(secondary)
    trait = f"{secondary.title()} {rating}"
    if within(ask.beads, "beads", 0, POOL_LIMIT) > rating:
        raise RuleError(
            f"{trait} allows {counted(rating, 'bead')} on one action, not {ask.beads}. "
            "Spend fewer, or name another characteristic."
        )
    if ask.beads:
        price = 1 if sheet.primary(cascade) else 2
        costs["beads"] = ask.beads * price
        why = trait if price == 1 else f"double cost at {cascade.title()} 0"
        parts.append(Part(amount=ask.beads, label=f"beads ({why})"))
    if within(ask.tokens, "tokens", 0, POOL_LIMIT):
        resources.require_tokens_usable(character, cascade)
        costs[cascade] = ask.tokens
        parts.append(
            Part(amount=ask.tokens * rating, label=f"from {counted(ask.tokens, 'token')} ({trait})")
        )
    return parts
