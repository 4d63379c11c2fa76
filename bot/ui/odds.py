"""Working out odds away from the event loop, so that nobody else's command waits."""

import random
from functools import partial

from bot.core import odds
from bot.dice import odds as exact_odds
from bot.dice.tree import Expression
from bot.play import heavy
from bot.play.answers import Shown
from bot.play.context import Services
from bot.rules.cards import Card
from bot.ui.chart import chart

_QUICK = 60_000
"""A few milliseconds of work."""


async def show(services: Services, user: int, expression: Expression, target: int | None) -> Shown:
    async with services.heavy(user, long=False) as turn:
        quick = await turn.run(heavy.computed, partial(_is_quick, expression))
    async with services.heavy(user, long=not quick) as turn:
        return Shown(0, await turn.run(heavy.computed, partial(_card, expression, target)))


def _is_quick(expression: Expression) -> bool:
    budget = _QUICK // len(expression.parts)
    return all(exact_odds.exact(part.node, budget) for part in expression.parts)


def _card(expression: Expression, target: int | None) -> Card:
    parts = odds.work_out(expression, target, _simulated)
    card = odds.card(expression, parts)
    card.file = "odds.png", chart(parts)
    return card


def _simulated(sides: int, many: int) -> list[int]:
    return random.choices(range(1, sides + 1), k=many)
