"""One button, and one roll, for all that waits on someone."""

from collections.abc import Sequence
from dataclasses import replace
from functools import partial

from bot.rules import access, groups, reactions
from bot.rules.builder import Builder, Choice
from bot.rules.cards import Card
from bot.rules.entry import Entry
from bot.rules.errors import RuleError, stale
from bot.rules.game import game_of
from bot.rules.handles import Reaction
from bot.rules.situation import When
from bot.rules.table import Act, AnyCharacter, AnyTable, Viewer

ACTION = "react.all"
AT_ONCE = 40

_LISTED = 8


def card(table: AnyTable, act: Viewer) -> Card:
    """The game's own card, if only one thing waits."""
    waiting = _waiting_on(table, act)
    if not waiting[1:] and waiting[0].before_turn:
        return game_of(table).turn_card(table, act, waiting[0].character)
    return build(table, act).card()


def build(table: AnyTable, act: Act) -> Builder:
    waiting = _waiting_on(table, act)[:AT_ONCE]
    card = Builder(act, waiting[0].verb, ACTION)
    card.lines += [each.title for each in waiting[:_LISTED]]
    if waiting[_LISTED:]:
        card.lines.append(f"and {len(waiting) - _LISTED} more")
    way = None
    if all(each.character is waiting[0].character for each in waiting):
        reacting = game_of(table).reacting(table, waiting[0].character)
        ways = [Choice(name, name) for name in (reacting.ways if reacting else ())]
        way = card.one("way", "With the best, or pick…", ways)
    keys = [each.key for each in waiting]
    label = f"Roll all {len(waiting)}" if waiting[1:] else "Roll"
    card.offer("roll", label, partial(answer_all, table, act, keys, way or ""))
    card.buttons = [replace(b, style="plain") for each in waiting for b in each.buttons]
    card.footer = "That spends nothing. For other choices, answer them one at a time."
    card.terms = str(keys)
    return card


def answer_all(table: AnyTable, act: Act, keys: Sequence[str], way: str) -> Entry:
    """Each has its own roll. Any that can't be answered plainly goes on waiting."""
    done: list[tuple[AnyCharacter, Entry]] = []
    answered: set[tuple[object, ...]] = set()
    refusal: RuleError = stale("That has been answered.")
    for part, key in enumerate(keys):
        # One answer can settle another, as when it takes the defender out.
        reaction = next((each for each in reactions.pending(table) if each.key == key), None)
        if reaction is None or reaction.plain is None or reaction.impossible:
            continue
        when = When(act.now, groups.part_id(act.number, part)) if keys[1:] else act.when
        try:
            done.append((reaction.character, reaction.plain.move(replace(act, when=when), way)))
            answered.update((each.action, each.args) for each in reaction.buttons)
        except RuleError as error:
            refusal = error
    if not done:
        raise refusal
    return _together(done, answered) if done[1:] else done[0][1]


def _together(done: list[tuple[AnyCharacter, Entry]], answered: set[tuple[object, ...]]) -> Entry:
    """`answered` are the buttons that now lead nowhere."""
    entry = groups.merged(done, "")
    shown = [(who, each) for who, each in done if each.audience == entry.audience]
    answerers = list({who.id: who for who, _each in shown}.values())
    held = sum(each.tone in ("good", "great") for _who, each in shown)
    entry.headline = f"{groups.names(answerers, most=4)} · {len(shown)} answers"
    entry.outcome = f"{held} of {len(shown)} succeed"
    entry.tone = "good" if held == len(shown) else "bad"
    entry.portrait = None if answerers[1:] else answerers[0].portrait
    offered = [button for _who, each in reversed(shown) for button in each.buttons]
    for button in sorted(offered, key=lambda each: each.style != "main"):
        is_new = button.label not in [each.label for each in entry.buttons]
        if is_new and (button.action, button.args) not in answered:
            entry.buttons.append(replace(button, spare=True))
    return entry


def _waiting_on(table: AnyTable, act: Act) -> list[Reaction]:
    """A GM on whom nothing waits can roll for a player who is asleep."""
    waiting = [each for each in reactions.seen_from(table, act) if each.verb]
    theirs = [each for each in waiting if access.plays(table, act, each.character)]
    if not theirs and access.is_gm(table, act):
        theirs = [each for each in waiting if each.roll]
    if not theirs:
        raise stale("Nothing here is waiting for your answer.")
    return theirs
