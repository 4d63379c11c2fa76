"""Setting up a Check or Save by tapping."""

from collections.abc import Iterable
from functools import partial
from typing import get_args

from bot.games.frameworks import opposing, parsing, points, resting, rolling, support, views
from bot.games.frameworks.parsing import Use
from bot.games.frameworks.rolling import Attempt
from bot.games.frameworks.state import FrameworksTable, Kind, Person, Sheet
from bot.rules import access, scenes, turns
from bot.rules.builder import Builder, Choice, targets
from bot.rules.cards import JOIN, Card, Menu, Option, tag
from bot.rules.errors import RuleError, stale
from bot.rules.handles import Called
from bot.rules.names import distinct, exact
from bot.rules.table import Act, Viewer
from bot.rules.text import counted_dice, percent

_KINDS: list[Choice[Kind]] = [
    Choice("Check", "Check", "You take the initiative"),
    Choice("Save", "Save", "You react, with half the dice"),
]


def build(
    table: FrameworksTable, act: Act, who: int, rival_id: int = 0, number: int = 0
) -> Builder:
    """With a rival, it opposes the Check that they made at that journal number."""
    character = access.acting(table, act, who)
    rival = _rival(table, act, rival_id, number)
    opposed = opposing.check_to_oppose(act, character, rival) if rival else None
    if rival and opposed and opposed.number != number:
        raise stale(f"That isn't the Check of {rival.name}'s that {character.name} can oppose.")
    card = Builder(act, character.name, "frameworks.pick", who, rival_id, number)
    sheet = character.sheet
    use = card.required("ability", "Ability or named use", _uses(sheet))
    masteries = card.many("masteries", "Masteries that apply", _masteries(table, act, sheet, use))
    situations = [
        Choice(n, f"Advantage {views.effect_of(n)}" if n > 0 else views.effect_of(n), key=f"s{n}")
        for n in (1, 2, 3, -1, -2, -3)
    ]
    amounts = [0, *card.many("situation", "Advantage or Penalty", situations)]
    aims = [] if rival or resting.is_rest(use) else _aims(table, act, character)
    target = card.one("target", "Aim a Check, or Support an ally", aims)
    card.buttons = [] if rival else turns.done_buttons(table, character)
    if isinstance(target, int):
        card.lines.append(f"+1 die on {table.character(target).name}'s next roll (house rule).")
        card.offer("support", "Support", partial(support.give, table, act, target, who))
        return card
    attempt = Attempt(
        use,
        [name for name, is_named in masteries if is_named],
        max(amounts),
        -min(amounts),
        target=target.id if target else None,
        unlisted=[name for name, is_named in masteries if not is_named],
    )

    card.title = f"{character.name}: {use}"
    if rival and opposed:
        card.lines.append(rolling.standing(rival.name, opposed.best, opposed.spare))
    for kind in get_args(Kind):
        handful = rolling.gather(table, character, kind, attempt)
        rests = kind == "Check" and resting.is_rest(use)
        reason = rolling.barred(table, character, kind, use)
        if reason and rests:
            card.lines.append(reason)
        if not (reason or (rests and rival)):
            what = f"{kind}: {counted_dice(handful.dice)}"
            parts = [handful.base, *handful.parts]
            card.odds(what, rolling.chance(handful, opposed), parts)
            if handful.owed:
                card.lines.append(f"Good and all paid: {percent(rolling.clean_chance(handful))}")
            move = partial(rolling.resolve, table, act, character, kind, attempt, rival)
            if kind == "Check" and not rival:
                card.offer_action(table, character, kind, kind, move)
            elif kind == "Check":
                card.lines.append(rolling.NOT_A_REACTION)
                card.offer(kind, kind, move, main=False)
            else:
                card.offer(kind, kind, move)
    return card


def called_for(table: FrameworksTable, act: Act, character: Person, called: Called) -> Builder:
    card = Builder(act, character.name, "frameworks.pick", character.id)
    sheet = character.sheet
    name, kind = _calls(table, sheet).get(called.what, ("", None))
    own = [each for each in _uses(sheet) if not resting.is_rest(each.value)]
    asked_for = [
        each
        for each in _callable(table, sheet)
        if exact(name, filter(None, (each.value.ability, each.value.name)))
    ]
    use = card.required("ability", "Ability or named use", asked_for or own)
    masteries = card.many("masteries", "Masteries that apply", _masteries(table, act, sheet, use))
    attempt = Attempt(
        use,
        [name for name, is_named in masteries if is_named],
        penalty=called.difficulty or 0,
        unlisted=[name for name, is_named in masteries if not is_named],
    )
    card.title = f"{character.name}: {use}"
    if rolling.barred(table, character, "Check", use):
        kind = "Save"  # The use or their Wounds allow nothing else.
    elif kind is None:
        kind = card.required("kind", "Check or Save", _KINDS)
    handful = rolling.gather(table, character, kind, attempt)
    what = f"{kind}: {counted_dice(handful.dice)}"
    card.odds(what, rolling.chance(handful, None), [handful.base, *handful.parts])
    card.offer("roll", "Roll", partial(rolling.resolve, table, act, character, kind, attempt, None))
    return card


def call_names(table: FrameworksTable, sheet: Sheet) -> list[str]:
    return list(_calls(table, sheet))


def _calls(table: FrameworksTable, sheet: Sheet) -> dict[str, tuple[str, Kind]]:
    """What the GM can call for, with the Ability or named use and the roll that each means."""
    uses = [each.value for each in _callable(table, sheet)]
    names = distinct([*(use.ability for use in uses), *(use.name for use in uses if use.name)])
    found: dict[str, tuple[str, Kind]] = {name: (name, "Check") for name in names}
    for name in names:
        found.setdefault(f"{name} Save", (name, "Save"))
    return found


def _callable(table: FrameworksTable, sheet: Sheet) -> list[Choice[Use]]:
    """An Ability that only another player lists is still theirs to roll, at 1."""
    others = [each.sheet for each in scenes.players(table)]
    return [each for each in _uses(sheet, others) if not resting.is_rest(each.value)]


def answer(table: FrameworksTable, act: Viewer) -> Card:
    """For the first aimed Check that waits for one of this user's characters."""
    for target, attacker, check in opposing.waiting_for_user(table, act):
        return build(table, act, target.id, attacker.id, check.number).card()
    raise stale("No Check is waiting for a character of yours. Only its target opposes one.")


def oppose(table: FrameworksTable, act: Viewer, rival_id: int, number: int) -> Card:
    rival = _rival(table, act, rival_id, number)
    visible = access.by_name(access.visible(table, act))
    own = {n: c for n, c in visible.items() if access.plays(table, act, c) and c is not rival}
    if not own:
        raise RuleError("Another character opposes a Check, and you play no other.", JOIN)
    picked = [each for each in own.values() if str(each.id) == act.answer("who")]
    if picked or len(own) == 1:
        return build(table, act, (picked or list(own.values()))[0].id, rival_id, number).card()
    # Those in the encounter come first, since a menu may not hold them all.
    names = sorted(own, key=lambda name: turns.seat_of(table, own[name]) is None)
    options = [Option(str(own[name].id), name) for name in names]
    menu = Menu("who", "Character", options, "frameworks.oppose", (rival_id, number))
    return Card("Who opposes it?", ["Or use /frameworks save with against."], menus=[menu])


def _rival(table: FrameworksTable, act: Act, rival_id: int, number: int) -> Person | None:
    if not rival_id:
        return None
    rival = access.find(table, act, rival_id)
    if number not in [each.number for each in rival.sheet.checks]:
        raise stale(f"That is no longer {rival.name}'s latest Check.")
    return rival


def _aims(table: FrameworksTable, act: Act, character: Person) -> list[Choice[Person | int]]:
    """Someone to aim a Check at, or the id of an ally to Support."""
    return [
        *targets(table, act, character),
        *(
            Choice(ally.id, f"Support {name}", "Instead of rolling", f"support{ally.id}")
            for name, ally in support.allies(table, act, character).items()
        ),
    ]


def _masteries(
    table: FrameworksTable, act: Act, sheet: Sheet, use: Use
) -> list[Choice[tuple[str, bool]]]:
    """Each has its name, and whether that is a real one or stands for any that isn't listed."""
    locked = "Locked: -1 Penalty"
    names = distinct([*sheet.masteries, *parsing.mastery_names(table, act)])
    found = [
        Choice((name, True), name, "Unlocked" if exact(name, sheet.masteries) else locked)
        for name in names
        if not exact(name, parsing.always_applying(use))
    ]
    others = {"Other…": "Another Mastery"}
    others |= {f"{group} (other)": f"{group} (other)" for group in parsing.LISTS.groups}
    return found + [
        Choice((name, False), label, f"Any that isn't listed. {locked}", f"other{place}")
        for place, (label, name) in enumerate(others.items())
    ]


def _uses(sheet: Sheet, others: Iterable[Sheet] = ()) -> list[Choice[Use]]:
    """With the names from `others` too, at this sheet's Ratings."""
    sheets = [sheet, *others]
    found = []
    for ability in distinct(name for each in sheets for name in parsing.abilities_of(each)):
        rating = points.rating_of(sheet, ability)
        found.append(
            Choice(Use(ability), f"{ability} {rating}", points.label(rating), tag(ability))
        )
        names = distinct(name for each in sheets for name in parsing.uses_of(each, ability))
        uses = [Use(ability, name) for name in names]
        found += [Choice(use, str(use)) for use in uses]
    return found
