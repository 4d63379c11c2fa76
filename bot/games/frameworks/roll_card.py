"""The private card that sets up a roll with menus. The menus hold all of its state."""

from collections.abc import Iterable
from typing import get_args

from bot.games.frameworks import parsing, points, rolling, views
from bot.games.frameworks.parsing import Use
from bot.games.frameworks.rolling import Attempt
from bot.games.frameworks.state import FrameworksTable, Kind, Person
from bot.rules import access, turns
from bot.rules.cards import JOIN, MENU_OPTIONS, Button, Card, Line, Menu, Option, tag
from bot.rules.entry import Entry
from bot.rules.errors import RuleError, stale
from bot.rules.names import exact
from bot.rules.table import Act
from bot.rules.text import counted_dice, percent

_GENERAL = "general"
_SITUATIONS = {f"s{amount}": amount for amount in (1, 2, 3, -1, -2, -3)}


def card(table: FrameworksTable, act: Act, who: int, rival_id: int = 0, number: int = 0) -> Card:
    """With a rival, it opposes the Check that they made at that journal number."""
    character = access.acting(table, act, who)
    rival = _rival(table, act, rival_id, number)
    opposed = rolling.check_to_oppose(character, rival) if rival else None
    attempt, args = _attempt(table, act, character), (who, rival_id, number)
    lines: list[Line] = []
    if rival and opposed:
        lines += [rolling.standing(rival.name, opposed.best, opposed.spare), ""]
    buttons: list[Button] = []
    for kind in get_args(Kind):
        handful = rolling.gather(table, character, kind, attempt)
        if rolling.barred(character, kind, attempt.use):
            continue
        chance = percent(rolling.chance(handful, opposed))
        lines.append(
            f"{kind}: {counted_dice(handful.dice)} · {chance} {'to win' if rival else 'Good'}"
        )
        if handful.owed:
            lines.append(f"Good and all paid: {percent(rolling.clean_chance(handful))}")
        # The journal number makes each drawing's button count once, against a double tap.
        buttons.append(Button(kind, "frameworks.roll", (kind, act.number, *args), "main"))
    lines += map(str, handful.parts)
    return Card(
        f"{character.name}: {attempt.use}",
        lines,
        buttons + ([] if rival else turns.done_buttons(table, character)),
        _menus(table, act, character, attempt, args),
    )


def roll(
    table: FrameworksTable,
    act: Act,
    kind: Kind,
    _drawn_at: int,
    who: int,
    rival_id: int,
    number: int,
) -> Entry:
    character = access.acting(table, act, who)
    attempt = _attempt(table, act, character)
    picked = [*act.fields.get("ability", []), *act.fields.get("masteries", [])]
    if not set(picked) <= set(map(tag, [attempt.use.ability, *attempt.masteries])):
        raise stale("A sheet has changed since that card was drawn. Pick from its menus again.")
    rival = _rival(table, act, rival_id, number)
    return rolling.resolve(table, act, character, kind, attempt, rival)


def oppose(table: FrameworksTable, act: Act, rival_id: int, number: int) -> Card:
    rival = _rival(table, act, rival_id, number)
    visible = access.by_name(access.visible(table, act))
    own = {n: c for n, c in visible.items() if access.plays(table, act, c) and c is not rival}
    if not own:
        raise RuleError("Another character opposes a Check, and you play no other.", JOIN)
    picked = [each for each in own.values() if str(each.id) == act.answer("who")]
    if picked or len(own) == 1:
        return card(table, act, (picked or list(own.values()))[0].id, rival_id, number)
    # Those in the encounter come first, since a menu may not hold them all.
    names = sorted(own, key=lambda name: turns.seat_of(table, own[name]) is None)
    options = [Option(str(own[name].id), name) for name in names]
    menu = Menu("who", "Character", options, "frameworks.oppose", (rival_id, number))
    return Card("Who opposes it?", ["Or use /frameworks save with against."], menus=[menu])


def _rival(table: FrameworksTable, act: Act, rival_id: int, number: int) -> Person | None:
    if not rival_id:
        return None
    rival = access.find(table, act, rival_id)
    if rival.sheet.last_check is None or rival.sheet.last_check.number != number:
        raise stale(f"That is no longer {rival.name}'s latest Check.")
    return rival


def _attempt(table: FrameworksTable, act: Act, character: Person) -> Attempt:
    def picked(key: str, names: Iterable[str]) -> list[str]:
        return [name for name in names if tag(name) in act.fields.get(key, [])]

    abilities = parsing.abilities_of(character.sheet)
    ability = (picked("ability", abilities) or abilities)[0]
    uses = parsing.uses_of(character.sheet, ability)
    amounts = [_SITUATIONS.get(value, 0) for value in act.fields.get("situation", [])]
    return Attempt(
        Use(ability, next(iter(picked("use", uses)), None)),
        picked("masteries", parsing.mastery_names(table, act)),
        advantage=max([0, *amounts]),
        penalty=-min([0, *amounts]),
        target=next((int(v[1:]) for v in act.fields.get("situation", []) if v[0] == "c"), None),
    )


def _menus(
    table: FrameworksTable, act: Act, character: Person, attempt: Attempt, args: tuple[int, ...]
) -> list[Menu]:
    sheet, use = character.sheet, attempt.use
    abilities = []
    for name in parsing.abilities_of(sheet):
        rating = points.rating_of(sheet, name)
        hint = points.label(rating)
        abilities.append(Option(tag(name), f"{name} {rating}", hint, name == use.ability))
    uses = [
        Option(tag(name), name, chosen=name == use.name)
        for name in parsing.uses_of(sheet, use.ability)
    ]
    uses = [Option(_GENERAL, "General use", chosen=not use.name), *uses] if uses else []
    # Only Locked ones change the roll, so they keep their place in a full menu.
    names = sorted(
        parsing.mastery_names(table, act),
        key=lambda name: (name not in attempt.masteries, bool(exact(name, sheet.masteries))),
    )
    masteries = [
        Option(
            tag(name),
            name,
            "Unlocked" if exact(name, sheet.masteries) else "Locked: -1 Penalty",
            name in attempt.masteries,
        )
        for name in names[:MENU_OPTIONS]
    ]
    situations = [
        Option(
            value,
            f"Advantage {views.effect_of(amount)}" if amount > 0 else views.effect_of(amount),
            chosen=amount in (attempt.advantage, -attempt.penalty),
        )
        for value, amount in _SITUATIONS.items()
    ]
    # A card has no room for a fifth menu, so whom to aim at shares this one.
    situations += [
        Option(f"c{each.id}", f"Aim at {each.name}", chosen=each.id == attempt.target)
        for _seat, each in ([] if args[1] or character.hidden else turns.standing(table))
        if each is not character and not each.hidden
    ]
    action = "frameworks.pick"
    return [
        Menu("ability", "Ability", abilities, action, args),
        Menu("use", "Named use", uses, action, args),
        Menu("masteries", "Masteries that apply", masteries, action, args, many=True),
        Menu("situation", "Target, Advantage or Penalty", situations, action, args, many=True),
    ]
