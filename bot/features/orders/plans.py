"""A prepared turn: trying it before its time, and playing it when that comes."""

from collections.abc import Callable
from dataclasses import replace

from bot.dice.cup import empty_cup
from bot.features.orders.state import Plan
from bot.rules import groups, posts, reactions, secrecy, seen, turns
from bot.rules.builder import SPREAD, Builder
from bot.rules.cards import Arg, tag
from bot.rules.entry import Entry, entry_about
from bot.rules.errors import RuleError
from bot.rules.game import game_of
from bot.rules.table import Act, AnyCharacter, AnyTable, Viewer


def rehearsal(
    table: AnyTable, act: Act, character: AnyCharacter
) -> tuple[AnyTable, Viewer, AnyCharacter]:
    """A spare copy of the table as this user sees it, on which it is that character's turn."""
    spare = table.model_copy(deep=True)
    viewer = act if isinstance(act, Viewer) else seen.conceal(spare, act)
    actor = spare.character(character.id)
    for reaction in reactions.pending(spare):
        if reaction.drop:
            reaction.drop(viewer)
    group = turns.fellows(spare, actor)
    encounter = turns.running(spare)
    encounter.last_actor = None
    for seat in encounter.seats:
        is_theirs = any(each.id == seat.character for each in group)
        seat.acted = not is_theirs
        seat.pinged = is_theirs
        seat.claimed = None
        seat.held = False
    for each in group:
        game_of(spare).rehearse_turn(spare, each)
    return spare, replace(viewer, dice=empty_cup()), actor


def builder_for(table: AnyTable, action: str) -> Callable[..., Builder]:
    if build := game_of(table).turn_builders(table).get(action):
        return build
    raise RuleError("This table's rules have changed since.")


def rebuilt(table: AnyTable, act: Act, character: AnyCharacter, plan: Plan) -> Builder:
    """The card that it was prepared on. This refuses unless that says what it said then."""
    fields = plan.picks | {key: [text] for key, text in plan.answers.items()}
    build = builder_for(table, plan.action)
    card = build(table, replace(act, fields=fields), character.id, *_args(plan))
    if _chosen(card.picks()) != _chosen(plan.picks):
        raise RuleError("Its target, or something else that was picked, is no longer there.")
    if card.turn_move is None:
        raise RuleError(card.refusal or "That can't be done now.")
    if stamp(table, card, plan.group_way) != plan.stamp:
        raise RuleError("Its cost has changed, or a target has fallen.")
    return card


def obstacle(table: AnyTable, act: Act, character: AnyCharacter, plan: Plan) -> str:
    """Why it couldn't be played now, as far as this user can see. Empty if nothing shows."""
    if plan.action:
        try:
            rebuilt(*rehearsal(table, act, character), plan)
        except RuleError as refusal:
            return str(refusal)
    return ""


def stamp(table: AnyTable, card: Builder, group_way: str) -> str:
    """Some games let one aim at the fallen, which isn't what was meant while they stood."""
    fallen = [game_of(table).is_out(table, each) for each in card.aimed_at]
    return tag(str([card.cost, fallen, sorted(card.foes()) if group_way == SPREAD else []]))


def play(table: AnyTable, act: Act, character: AnyCharacter, plan: Plan) -> Entry:
    secrecy.require_repeatable(act, plan.origin)
    post = None
    if plan.post:
        secrecy.require_revealed(character)
        post = posts.draft(table, act, character, plan.post)
    if plan.action:
        entry = _act(table, act, character, plan)
    else:
        whose = groups.label(turns.fellows(table, character))
        turns.finish(table, turns.free_to_act(table, character))
        entry = entry_about(character, f"{whose}'s turn is done")
        entry.minor = not post
    if post:
        posts.attach(table, act, entry, post).name = str(character)
    entry.by_order = True
    return entry


def _act(table: AnyTable, act: Act, character: AnyCharacter, plan: Plan) -> Entry:
    card = rebuilt(table, act, character, plan)
    assert card.turn_move is not None
    if not (plan.group_way and card.group_ways()):
        return card.turn_move.move(True)
    build = builder_for(table, plan.action)
    return card.act_together(
        plan.group_way, lambda part, who: build(table, part, who, *_args(plan))
    )


def _args(plan: Plan) -> list[Arg]:
    return [int(each) if each.isdecimal() else each for each in plan.args]


def _chosen(picks: dict[str, list[str]]) -> dict[str, set[str]]:
    return {key: set(values) for key, values in picks.items() if values}
