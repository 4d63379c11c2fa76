"""The private card that shows someone's orders, and the moves on it."""

from dataclasses import replace
from functools import partial
from typing import get_args

from bot.features.orders import plans, state
from bot.features.orders.state import EVERY, Orders, Plan, React, Slot
from bot.rules import access, asks, groups, posts, secrecy, seen, turns
from bot.rules.access import Who
from bot.rules.blocks import Block, Items, Quote, section
from bot.rules.cards import Button, Card, Menu, Option, tag
from bot.rules.entry import Entry
from bot.rules.errors import RuleError, stale
from bot.rules.game import game_of
from bot.rules.handles import Reacting
from bot.rules.names import pick_name, untag
from bot.rules.registry import features
from bot.rules.table import Act, AnyCharacter, AnyTable, Viewer
from bot.rules.text import clip, counted

SHOW = "orders"
PLAN = "orders.plan"

_BEST = "best"
_AS_ALL = "all"
_GROUPS_OFFERED = 4
_POST_SHOWN = 120


def card(table: AnyTable, act: Viewer, who: Who | None = None) -> Card:
    character = _whose(table, act, who)
    ident = character.id if character else EVERY
    orders = state.of_user(table, act.user, character)
    name = groups.label(turns.fellows(table, character)) if character else "all your characters"
    shown = Card(
        f"Orders for {name}", footer="Only you see this. Orders spend only what you allow."
    )
    if reacting := game_of(table).reacting(table, character):
        shown.lines += section("When asked to react", [_reaction(reacting, orders, character)])
        shown.menus += _reaction_menus(reacting, orders, character)
    if character:
        lines, buttons = game_of(table).own_orders(table, character)
        shown.lines += lines
        shown.buttons += buttons
        _add_turns(table, act, shown, character, orders)
    else:
        _add_groups(table, act, shown)
    others = [Option(str(c.id), groups.label(turns.fellows(table, c))) for c in _own(table, act)]
    if access.is_gm(table, act):
        others.insert(0, Option(str(EVERY), "All your characters"))
    others = [each for each in others if each.value != str(ident)]
    shown.menus.append(Menu("whose", "Orders for someone else…", others, "orders.whose"))
    shown.buttons.append(Button("My hours…", "me"))
    return shown


def picked(table: AnyTable, act: Viewer) -> Card:
    return card(table, act, int(act.answer("whose")))


def set_reaction(table: AnyTable, act: Act, who: int) -> Entry:
    orders = state.to_change(table, act, _whose(table, act, who))
    chosen = act.answer("react")
    orders.react = None if chosen == _AS_ALL else pick_name(chosen, get_args(React), "order")
    asks.find_new_orders(table, act)
    return changed(table, act, who)


def set_way(table: AnyTable, act: Act, who: int) -> Entry:
    character = _whose(table, act, who)
    reacting = game_of(table).reacting(table, character)
    chosen = act.answer("way")
    way = "" if chosen == _BEST else untag(chosen, reacting.ways if reacting else (), "way")
    state.to_change(table, act, character).way = way
    return changed(table, act, who)


def cancel(table: AnyTable, act: Act, who: int, slot: Slot) -> Entry:
    character = _whose(table, act, who)
    orders = state.of_user(table, act.user, character)
    plan = orders.plan(slot) if orders else None
    if orders is None or plan is None:
        raise stale("That has been played or cancelled already.")
    if character and slot == "next":
        for feature in features():
            feature.turn_cancelled(table, character)
    if plan.post and not plan.lapsed:
        plan.lapsed = True  # Its post takes a second tap to discard.
    else:
        orders.keep(slot, None)
    return changed(table, act, who)


def post_it(table: AnyTable, act: Act, who: int) -> Entry:
    """The post of a prepared turn that wasn't played."""
    character = access.acting(table, act, who)
    orders = state.of_user(table, act.user, character)
    if not (orders and orders.next and orders.next.lapsed and orders.next.post):
        raise stale("That post is no longer waiting.")
    secrecy.require_repeatable(act, orders.next.origin)
    secrecy.require_revealed(character)
    post = posts.draft(table, act, character, orders.next.post)
    orders.next = None
    return posts.alone(table, act, character, post)


def changed(table: AnyTable, act: Act, who: int) -> Entry:
    """The log says no more than this, even to a GM."""
    entry = Entry(headline="Standing orders changed", audience="gm", minor=True, undoable=False)
    entry.instead = seen.draw(table, act, partial(card, who=who))
    return entry


def has_turns(table: AnyTable, character: AnyCharacter) -> bool:
    return turns.turn_seat(table, character) in turns.able(table)


def post_button(character: AnyCharacter) -> Button:
    return Button("Send its post", "orders.post", (character.id,))


def _whose(table: AnyTable, act: Act, who: Who | None) -> AnyCharacter | None:
    """None is all the GM's characters."""
    active = access.active(table, act.user)
    if access.is_gm(table, act) and (
        who == EVERY or (who is None and not (active and active.owner))
    ):
        return None
    return access.acting(table, act, turns.whose_turn(table, act, who) if who else None)


def _own(table: AnyTable, act: Act) -> list[AnyCharacter]:
    """One of each group, and those in the encounter first."""
    own = [each for each in access.visible(table, act) if access.plays(table, act, each)]
    own.sort(key=lambda each: not has_turns(table, each))
    firsts: dict[tuple[int, bool], AnyCharacter] = {}
    for each in own:
        firsts.setdefault(state.key_of(each), each)
    return list(firsts.values())


def _labels(reacting: Reacting, character: AnyCharacter | None) -> dict[str, str]:
    labels = {"ask": "Ask me", "plain": reacting.label}
    if reacting.can_fall:
        labels["risky"] = "Ask me only if it could put me out"
    if character and character.owner is None:
        return {_AS_ALL: "As for all my characters", **labels}
    return labels


def _reaction(reacting: Reacting, orders: Orders | None, character: AnyCharacter | None) -> str:
    labels = _labels(reacting, character)
    text = labels.get(orders.react or "" if orders else "", next(iter(labels.values())))
    if orders and orders.way and orders.react in ("plain", "risky"):
        return f"{text}. Use {orders.way}."
    return f"{text}."


def _reaction_menus(
    reacting: Reacting, orders: Orders | None, character: AnyCharacter | None
) -> list[Menu]:
    args = (character.id if character else EVERY,)
    react = orders.react if orders else None
    labels = _labels(reacting, character)
    options = [Option(key, label, chosen=key == react) for key, label in labels.items()]
    menus = [Menu("react", "When I am asked to react…", options, "orders.react", args)]
    if orders and react in ("plain", "risky") and reacting.ways:
        ways = [Option(_BEST, "With my best", chosen=not orders.way)]
        ways += [Option(tag(w), f"With {w}", chosen=w == orders.way) for w in reacting.ways]
        menus.append(Menu("way", "With…", ways, "orders.way", args))
    return menus


def _add_groups(table: AnyTable, act: Viewer, shown: Card) -> None:
    lines: list[Block] = []
    for each in [c for c in _own(table, act) if c.owner is None and has_turns(table, c)]:
        name = groups.label(turns.fellows(table, each))
        orders = state.of_user(table, act.user, each)
        if orders and orders.next and not orders.next.lapsed:
            lines.append(f"{name}: prepared")
        elif turns.turn_seat(table, each) in turns.up(table):
            lines.append(f"{name}: up now")
        else:
            lines.append(f"{name}: not prepared")
            shown.buttons.append(Button(f"Prepare {name}…", PLAN, (each.id, "next"), "main"))
    del shown.buttons[_GROUPS_OFFERED:]
    shown.lines += section("Next turns", lines or ["In an encounter, you can prepare them."])


def _add_turns(
    table: AnyTable, act: Viewer, shown: Card, character: AnyCharacter, orders: Orders | None
) -> None:
    who = character.id
    following = orders.next if orders else None
    silent = orders.silent if orders else None
    can_plan = has_turns(table, character)
    lines: list[Block] = ["Not prepared." if can_plan else "In an encounter, you can prepare it."]
    if following:
        lines = _described(table, act, character, following)
    for feature in features() if can_plan else ():
        lines += feature.prepared_turn_card(table, act, character).lines
    shown.lines += section("Next turn", lines)
    unsent = (
        [each.text for each in orders.set_aside if act.may_repeat(each.origin)] if orders else []
    )
    shown.lines += section("Written here, and never sent", unsent)
    shown.again = Button("", SHOW, (who,))
    if can_plan and turns.turn_seat(table, character) in turns.up(table):
        shown.buttons.append(Button("Take turn", "turn.take", (who,), "main"))
    elif can_plan:
        label = "Change next turn…" if following and not following.lapsed else "Prepare next turn…"
        shown.buttons.append(Button(label, PLAN, (who, "next"), "main"))
    if following and following.lapsed and following.post:
        shown.buttons.append(post_button(character))
    if following:
        cancel = Button("Cancel next turn", "orders.cancel", (who, "next"))
        if following.lapsed:
            cancel = replace(cancel, label="Discard it", style="danger")
        shown.buttons.append(cancel)
    if not (hours := table.settings.pass_after):
        return
    lines = _described(table, act, character, silent) if silent else ["Pass my turn."]
    shown.lines += section(f"If I am silent for {counted(hours, 'hour')}", lines)
    if can_plan and game_of(table).turn_builders(table):
        shown.buttons.append(Button("If I am silent…", PLAN, (who, "silent")))
    if silent:
        shown.buttons.append(Button("Pass if I am silent", "orders.cancel", (who, "silent")))


def _described(table: AnyTable, act: Viewer, character: AnyCharacter, plan: Plan) -> list[Block]:
    words: list[Block] = [Quote(words=clip(plan.post, _POST_SHOWN))] if plan.post else []
    if plan.lapsed or not has_turns(table, character):
        return ["⚠ What you prepared wasn't played.", *words]
    if not plan.action:
        return [*words, "End the turn."]
    try:
        built = plans.rebuilt(*plans.rehearsal(table, act, character), plan)
    except RuleError as refusal:
        return [f"⚠ As things stand you will be asked instead. {refusal}", *words]
    chosen = [option.label for menu in built.menus for option in menu.options if option.chosen]
    if way := built.group_ways().get(plan.group_way):
        chosen.append(way)
    doing = built.title.partition(" · ")[2]
    if doing and doing not in chosen:
        chosen.insert(0, doing)
    return [*words, Items(items=chosen or [built.title]), *(built.cost or ["It costs nothing."])]
