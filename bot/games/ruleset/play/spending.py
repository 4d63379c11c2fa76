"""Spending on a roll once its dice are seen. Its effects are taken back, and it is judged again."""

from functools import partial

from bot.games.ruleset.language import formulas
from bot.games.ruleset.language.model import Spend
from bot.games.ruleset.play import afterwards, changes, effects, items, moves
from bot.games.ruleset.play.doing import Doing
from bot.games.ruleset.state import OpenRoll, Person, RulesetTable
from bot.rules import access
from bot.rules.blocks import Part, bold
from bot.rules.builder import Builder, Choice
from bot.rules.cards import tag
from bot.rules.entry import Entry
from bot.rules.errors import RuleError, stale
from bot.rules.table import Act
from bot.rules.text import counted_dice, joined

Die = tuple[str, int]
"""Its set, and its place there."""

_SPEND_LIMIT = 20


def card(table: RulesetTable, act: Act, who: int, number: int) -> Builder:
    """With 0 for `who`, it is whichever side of the roll this user plays."""
    roll = afterwards.find(table, act, number)
    actor, doing = _spender(table, act, roll, who)
    spends = moves.spends_of(doing)
    side = doing.side
    shown = Builder(act, f"{actor.name} · {side.move}", "move.spend", actor.id, number)
    shown.lines.append(f"It stands at {joined(side.outcome, str(side.values.get('total', 0)))}.")
    states = {
        label: items.about(doing.table, item)
        for (_name, label), (_spend, key) in spends.items()
        if label and (item := items.find(doing.table, key))
    }
    labels = [Choice(label, label, state) for label, state in states.items()]
    picked = shown.required("item", "With which", labels) if labels else ""
    to_pick = [spend for spend, _key in spends.values() if spend.reroll_picks is not None]
    dice = dict.fromkeys(die for spend in to_pick for die in moves.may_reroll(doing, spend))
    faces = [
        Choice((n, p), f"{n}: {side.thrown[n].faces[p]}", key=f"{tag(n)}-{p}") for n, p in dice
    ]
    again = shown.many("dice", "The dice to throw again", faces) if faces else []
    for (name, label), (spend, key) in spends.items():
        if label in ("", picked):
            side.item = key
            hint = afterwards.hint(doing, spend)
            shown.lines.append([bold(name), f" · {hint}" if hint else ""])
            move = partial(_spend, table, act, roll, actor.id, name, label, again)
            shown.offer(tag(name), name, move)
    return shown


def _spender(table: RulesetTable, act: Act, roll: OpenRoll, who: int) -> tuple[Person, Doing]:
    """With their move as it stood before its effects, on a copy of the table."""
    if who:
        access.acting(table, act, who)
    theirs = [each.id for each in table.characters if access.plays(table, act, each)]
    own = [each for each in roll.sides if each.character in ([who] if who else theirs)]
    if not own:
        raise RuleError("That roll isn't yours to spend on.")
    if not changes.can_take_back(table, roll):
        raise stale("Play has moved on since that roll, so nothing more can be spent on it.")
    copy = table.model_copy(deep=True)
    changes.take_back(copy, roll)
    for side in own:
        doing = moves.resumed(copy, act, side.model_copy(deep=True))
        if moves.spends_of(doing) and not side.spent[_SPEND_LIMIT:]:
            return access.acting(table, act, side.character), doing
    raise stale(f"{doing.actor.name} has nothing more to spend on that roll.")


def _spend(
    table: RulesetTable, act: Act, roll: OpenRoll, who: int, name: str, label: str, picks: list[Die]
) -> Entry:
    act = afterwards.with_dice_for(act, roll)
    sides = sorted(roll.sides, key=lambda each: each.character != who)
    doings = [moves.resumed(table, act, each) for each in sides]
    watch = changes.Watch(table, act, [each for doing in doings for each in doing.concerned])
    changes.take_back(table, roll)
    doing = doings[0]
    side = sides[0]
    spend, item = moves.spends_of(doing)[name, label]
    picked = side.item
    side.item = item
    again = _to_throw(doing, name, spend, picks)
    bonus = effects.worth(doing, spend.bonus)
    side.frozen |= {formulas.key(n): effects.worth(doing, f) for n, f in spend.sets.items()}
    effects.take(doing, spend, may_refuse=True)
    side.spent.append(f"item {label}" if spend.once == "an item" else name)
    if bonus:
        side.values["bonus"] = side.frozen["bonus"] = side.values["bonus"] + bonus
        side.parts.append(Part(amount=bonus, label=label or name))
    else:
        side.picked.append(joined(name, label, by=": "))
    moves.throw(doing, again)
    if spend.then:
        moves.work_out(doing)
        effects.run(doing, spend.then)
    side.item = picked
    entry = moves.settle(roll, doings, watch, None)
    entry.headline += f" · {name}"
    entry.events.append(roll.key)
    entry.retells = True
    entry.revises = roll.id
    entry.keep_as_secret_as(roll.origin)
    return entry


def _to_throw(
    doing: Doing, name: str, spend: Spend, picks: list[Die]
) -> dict[str, list[int] | None]:
    if not spend.reroll_if and spend.reroll_picks is None:
        return dict.fromkeys(spend.reroll)
    dice = moves.may_reroll(doing, spend)
    if spend.reroll_picks is not None:
        most = effects.worth(doing, spend.reroll_picks)
        if not 1 <= len(picks) <= most or not {*picks} <= {*dice}:
            raise RuleError(f"{name} throws up to {counted_dice(most)} again. Pick which first.")
        dice = picks
    return {each: [place for own, place in dice if own == each] for each in spend.reroll}
