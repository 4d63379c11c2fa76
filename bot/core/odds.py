"""The card for /odds."""

from dataclasses import dataclass
from decimal import ROUND_HALF_UP, Decimal, localcontext

from bot.dice import odds
from bot.dice.cup import Handful
from bot.dice.odds import Odds
from bot.dice.tree import MAX_TOTAL, Expression, Span, span_of
from bot.rules.blocks import Block, Quote, section
from bot.rules.cards import Card
from bot.rules.rolls import readings
from bot.rules.text import clip, joined, percent, within


@dataclass(frozen=True, slots=True)
class PartOdds:
    title: str
    odds: Odds
    wanted: Span | None


def work_out(expression: Expression, target: int | None, handful: Handful) -> list[PartOdds]:
    within(target or 0, "A target", -MAX_TOTAL, MAX_TOTAL)
    budget = odds.BUDGET // len(expression.parts)
    found = []
    for part in expression.parts:
        wanted = (">=", target) if target is not None else part.target
        result = odds.exact(part.node, budget) or odds.simulated(part, handful, budget)
        found.append(
            PartOdds(joined(part.text, part.label), result, span_of(*wanted) if wanted else None)
        )
    return found


def card(expression: Expression, parts: list[PartOdds]) -> Card:
    several = len(parts) > 1
    lines: list[Block] = []
    for each, part in zip(parts, expression.parts, strict=True):
        found = each.odds
        about = "about " if found.trials else ""
        facts = [
            f"Minimum {'unbounded' if found.low is None else found.low}",
            f"Maximum {'unbounded' if found.high is None else found.high}",
            f"Mean {about}{_two_places(found)}",
        ]
        for wanted in dict.fromkeys([each.wanted, part.target and span_of(*part.target)]):
            if wanted:
                facts.append(f"Chance of {wanted}: {about}{percent(found.chance(wanted), 2)}")
        if found.trials:
            simulated = f"A simulation of {found.trials:,} rolls"
            facts.append(simulated if several else f"{simulated}: too costly to be exact.")
        elif cut := found.totals.cut:
            facts.append(f"Exact but for a cut tail of explosions, with chance {float(cut):.0e}.")
        lines += section(clip(each.title, 24), [joined(*facts)]) if several else facts
    if any(part.repeats > 1 for part in expression.parts):
        lines.append("These are for each roll of a repeat.")
    title = "Odds" if several else f"Odds of {clip(parts[0].title, 100)}"
    if expression.note:
        lines.append(Quote(words=expression.note))
    return Card(title, [*lines, *readings(expression)], public=True)


def _two_places(found: Odds) -> Decimal:
    mean = found.mean
    with localcontext(prec=60):
        return (Decimal(mean.numerator) / mean.denominator).quantize(
            Decimal("0.01"), ROUND_HALF_UP
        ) + 0
