"""Doing what a ruleset's effects say."""

from collections.abc import Callable, Sequence
from dataclasses import replace

from bot.games.ruleset.language import files, formulas, records
from bot.games.ruleset.language.formulas import Look, key
from bot.games.ruleset.language.model import RULE_LIMIT, STAT_SIZE, Effect, Formula, Option
from bot.games.ruleset.language.vocabulary import ITEM
from bot.games.ruleset.play import copying, decks, items
from bot.games.ruleset.play.doing import Doing
from bot.games.ruleset.play.values import Values
from bot.games.ruleset.state import (
    FOLLOW_UP_LIMIT,
    ITEM_LENGTH,
    FollowUp,
    ItemKey,
    Person,
    RulesetTable,
    Side,
)
from bot.rules import damage, groups, scenes, sheets, turns
from bot.rules.blocks import Line, bold
from bot.rules.cards import Button, tag
from bot.rules.conditions import CONDITION_LIMIT, in_the_open
from bot.rules.entry import Entry
from bot.rules.errors import RuleError
from bot.rules.game import game_of
from bot.rules.names import exact
from bot.rules.references import Origin
from bot.rules.table import Act, Condition
from bot.rules.text import clip, joined


def can_take(doing: Doing, option: Option) -> bool:
    if not (option.needs or option.costs):
        return True
    if not formulas.holds(option.needs, doing.look()):
        return False
    own = Values(doing.table, doing.actor)
    owed = [
        (own.pool(n), cost) for n, cost in costs(doing, option).items() if n in doing.table.pools
    ]
    return all(pool.count - cost >= pool.least for pool, cost in owed)


def costs(doing: Doing, option: Option) -> dict[str, int]:
    return {name: max(0, worth(doing, cost)) for name, cost in option.costs.items()}


def worth(doing: Doing, formula: Formula) -> int:
    return formula if isinstance(formula, int) else formulas.number(formula, doing.look())


def take(doing: Doing, option: Option, *, may_refuse: bool) -> None:
    paid = [Effect(change=name, by=-amount) for name, amount in costs(doing, option).items()]
    run(doing, [*paid, *option.do], may_refuse=may_refuse)


def run(doing: Doing, effects: Sequence[Effect], *, may_refuse: bool = False) -> None:
    """Every formula in the list reads the sheets as they were before any of it.

    With `may_refuse`, an item that can't be added refuses the move, unless a die has fallen.
    """
    if not effects:
        return
    look = doing.look()
    steps = list[Callable[[], None]]()
    for effect in effects:
        for whose in _subjects(doing, effect):
            is_another = effect.on != "self" and whose is not doing.target
            own = doing.look(whose) if is_another else look
            if formulas.holds(effect.when, own):
                # A refusal would be a free look at a sheet that the GM keeps.
                is_open = whose is doing.actor or not sheets.is_kept(doing.table, whose)
                steps.append(_planned(doing, effect, whose, own, may_refuse and is_open))
    for step in steps:
        step()


def _subjects(doing: Doing, effect: Effect) -> list[Person]:
    if effect.on == "party":
        return scenes.players(doing.table)
    return [doing.actor] if effect.on == "self" else doing.targets


def _planned(
    doing: Doing, effect: Effect, whose: Person, look: Look, may_refuse: bool
) -> Callable[[], None]:
    table = doing.table
    if effect.change:
        amount = _amount(doing, effect.to if effect.by is None else effect.by, look)
        name = effect.change
        is_total = effect.by is None
        return lambda: change(doing, whose, name, amount, is_total=is_total)
    if effect.mark or effect.clear:
        box = formulas.number(effect.box, look)
        return lambda: _mark(doing, whose, effect, box)
    if effect.add:
        count = formulas.number(effect.count, look)
        rank = formulas.number(effect.rank, look)
        return lambda: _add(doing, whose, effect, count, rank, may_refuse)
    if effect.remove:
        return lambda: _remove(doing)
    given = {key(name): _amount(doing, formula, look) for name, formula in effect.given.items()}
    if effect.run:
        return lambda: perform(doing, whose, effect, given, may_refuse=may_refuse)
    if effect.next:
        return lambda: _lead_to(doing, whose, effect, given)
    if effect.initiative is not None:
        score = _amount(doing, effect.initiative, look)
        return lambda: _set_initiative(doing, whose, score)
    if effect.let:
        doing.side.keep(key(effect.let), _amount(doing, effect.to, look))
    elif effect.draw:
        doing.side.keep(key(effect.draw), decks.draw(doing, effect.draw))
    elif effect.shuffle:
        decks.shuffle(doing, effect.shuffle)
    elif effect.roll:
        rule = table.rules.tables[effect.roll]
        if effect.to is None:
            total = formulas.rolled(rule.dice, look, doing.dice).total
        else:
            total = _amount(doing, effect.to, look)
        if key(effect.roll) not in files.book(table.ruleset).meanings:
            doing.side.keep(key(effect.roll), total)
        rows = sorted((int(most), text) for most, text in rule.rows.items())
        text = next((text for most, text in rows if total <= most), rows[-1][1])
        doing.said.append([bold(f"{effect.roll} {total}"), f" · {text}"])
    elif effect.say:
        doing.said.append(formulas.filled(effect.say, look))
    return lambda: None


def _target_after(doing: Doing, effect: Effect) -> int | None:
    """Of a procedure or a follow-up. With an `on` it is the mover, and otherwise their target."""
    return doing.side.target if effect.on == "self" else doing.actor.id or None


def perform(
    caller: Doing, whose: Person, effect: Effect, given: dict[str, int], *, may_refuse: bool = False
) -> None:
    """A procedure reads the sheets as they are by now."""
    table = caller.table
    name = effect.run or ""
    procedure = table.rules.procedures[name]
    side = Side(character=whose.id, move=name, target=_target_after(caller, effect))
    side.others = list(caller.side.others) if effect.on == "self" else []
    # Only the caller knows whether someone with no character is the GM.
    npc = int(whose.owner is None) if whose.id else caller.side.values.get("npc", 0)
    side.values = {"npc": npc, "targeted": int(side.target not in (None, whose.id))}
    doing = Doing(table, caller.act, whose, side, buttons=caller.buttons, cards=caller.cards)
    look = doing.look()
    side.values |= {key(n): formulas.number(usual, look) for n, usual in procedure.given.items()}
    side.values |= given
    before = dict(whose.sheet.damage)
    run(doing, procedure.do, may_refuse=may_refuse)
    is_hurt = any(now > before.get(track, 0) for track, now in whose.sheet.damage.items())
    if whose.minion and name == table.rules.harm and is_hurt:
        _drop(doing)
    caller.said += [line if whose is caller.actor else said_of(whose, line) for line in doing.said]


def _drop(doing: Doing) -> None:
    """A minion falls at the first damage, whichever track that lands on."""
    table, minion = doing.table, doing.actor
    if game_of(table).is_out(table, minion):
        return
    tracks = [each for each in game_of(table).tracks(table, minion) if each.takes_out]
    conditions = [name for name, each in table.rules.conditions.items() if each.takes_out]
    if tracks:
        tracks[0].store(tracks[0].top)
    elif conditions:
        set_condition(table, doing.act, minion, conditions[0], marked=True)
    else:
        return
    doing.said.append("A minion drops at the first damage, by house rule.")


def said_of(whose: Person, line: Line) -> Line:
    return f"{whose}: {line}" if isinstance(line, str) else [f"{whose}: ", *line]


def _lead_to(doing: Doing, whose: Person, effect: Effect, given: dict[str, int]) -> None:
    name = effect.next or ""
    label = f"{name}: {whose.name}" if doing.side.others and whose is not doing.actor else name
    doing.buttons.append(Button(label, "move.card", (whose.id, tag(name))))
    if whose.id and (given or doing.table.rules.moves[name].follows):
        is_own = whose is doing.actor
        copied = copying.handed_on(doing.side, doing.table.rules.moves[name])
        values = dict([*given.items(), *copied.items()][:RULE_LIMIT])
        follow_up = FollowUp(move=name, values=values, target=_target_after(doing, effect))
        follow_up.item = doing.side.item.model_copy() if is_own and doing.side.item else None
        whose.sheet.follow_ups = [*whose.sheet.follow_ups, follow_up][-FOLLOW_UP_LIMIT:]


def _set_initiative(doing: Doing, whose: Person, score: int) -> None:
    """A mob has one place. Whoever has been called to their turn keeps it."""
    table = doing.table
    if table.encounter and (seat := turns.seat_of(table, whose)):
        for each in groups.seats(table, seat):
            each.initiative = score
        table.encounter.seats.sort(key=lambda s: (s.initiative is None, -(s.initiative or 0)))


def _amount(doing: Doing, formula: Formula | None, look: Look) -> int:
    text = formulas.chosen(formula or 0, look)
    if isinstance(text, int):
        return text
    result = formulas.rolled(text, look, doing.dice)
    # The rest of its working could hold a number from a sheet that the GM keeps.
    for _dice, sides, faces, _dropped in result.thrown:
        doing.said.append(clip(f"Rolled {len(faces)}d{sides}: {' '.join(map(str, faces))}", 80))
    return result.total


def change(doing: Doing, whose: Person, name: str, amount: int, *, is_total: bool = False) -> None:
    """As far as it can go. The numbers are those that the sheet shows."""
    table = doing.table
    own = Values(doing.table, whose)
    name = doing.side.stat if name == "stat" else name
    if not (name in table.tracks or name in table.pools or name in table.rules.groups):
        _change_item(doing, name, amount, is_total=is_total)
        return
    if name in table.tracks:
        track = own.track(name)
        now = track.shown(track.value)
    elif name in table.pools:
        now = own.pool(name).count
    else:
        now = whose.sheet.stats.get(name, 0)
    by = amount - now if is_total else amount
    blocking = [each for each in own.conditions if name in table.rules.conditions[each].blocks]
    if blocking and by > 0:
        doing.said.append(f"While {blocking[0]}, {name} can't rise.")
    elif name in table.tracks and not track.top:
        doing.said.append(f"There is no {name} to change.")
    elif name in table.tracks:
        holder = None if table.tracks[name].shared else whose
        damage.shift(table, Entry(headline=""), holder, track, -by if track.counts_down else by)
    elif name in table.pools:
        pool = own.pool(name)
        most = STAT_SIZE if pool.full is None else pool.full
        pool.add(max(pool.least, min(most, now + by)) - now)
        if now + by < pool.least:
            doing.said.append(f"{name} stops at {pool.least}, with {pool.least - now - by} unpaid.")
    elif name in whose.sheet.stats:
        least, most = own.limits(name)
        whose.sheet.stats[name] = max(least, min(most, now + by))


def _change_item(doing: Doing, name: str, amount: int, *, is_total: bool) -> None:
    table = doing.table
    item = items.find(table, doing.side.item)
    if item is None or doing.side.item is None:
        return
    rule = items.listing(table, item.list)
    field = name.removeprefix(f"{ITEM} ")
    if name == "rank":
        items.set_rank(table, item, amount if is_total else item.rank + amount)
    elif name == ITEM:
        items.set_count(table, item, amount if is_total else item.count + amount)
        if not item.count and rule.lasts == "until spent":
            _remove(doing)
    elif isinstance(now := records.fields(rule, item.in_full).get(field), int):
        value = max(-STAT_SIZE, min(STAT_SIZE, amount if is_total else now + amount))
        text = records.with_field(rule, item.in_full, field, value)
        items.rewrite(table, doing.side.item, item, text)


def _remove(doing: Doing) -> None:
    """Of `Torch ×3`, in a list with fields, it takes one."""
    table, picked = doing.table, doing.side.item
    if picked is None or (item := items.find(table, picked)) is None:
        return
    record = records.parsed(item.in_full)
    if record.count > 1 and items.listing(table, item.list).fields:
        items.rewrite(table, picked, item, str(replace(record, count=record.count - 1)))
    else:
        items.holdings(table, picked.holder).items.remove(item)


def _add(
    doing: Doing, whose: Person, effect: Effect, count: int, rank: int, may_refuse: bool
) -> None:
    try:
        made = _added(doing, whose, effect)
    except RuleError as refusal:
        if may_refuse and not doing.act.dice.used:
            raise
        doing.said.append(f"⚠ {refusal}")
        return
    if item := items.find(doing.table, made):
        items.set_count(doing.table, item, item.count + count)
        items.set_rank(doing.table, item, rank)
    doing.side.item = doing.side.item or made


def _added(doing: Doing, whose: Person, effect: Effect) -> ItemKey | None:
    """None if it has joined a stack."""
    table = doing.table
    name = effect.add or ""
    # A reason that wasn't asked for as an item's words stays off the sheet: it may be private.
    move = table.rules.moves.get(doing.side.move)
    words = doing.side.why if move and move.words else ""
    stem = clip(joined(effect.text, words, by=": ") or name, ITEM_LENGTH - 3)
    carried = [each.in_full for each in whose.sheet.items if each.list == name]
    if items.listing(table, name).load and not items.fits(table, whose, name, [*carried, stem]):
        raise items.no_room(table, whose, name)
    if items.listing(table, name).fields and _stacked(whose, name, stem):
        return None
    # Where items have a count, the same words add to it. Anywhere else they are a second item.
    held = [] if items.listing(table, name).counts else [*whose.sheet.items, *table.shared.items]
    taken = [items.wording(doing.act, each) for each in held if each.list == name]
    numbered = (f"{stem} {number}" for number in range(2, len(taken) + 2))
    text = next(each for each in (stem, *numbered) if not exact(each, taken))
    return items.add(table, doing.act, whose, name, text, typed=bool(words))


def _stacked(whose: Person, name: str, text: str) -> bool:
    """A second Torch makes `Torch ×2`, which keeps its fields."""
    for item in (each for each in whose.sheet.items if each.list == name and not each.words.text):
        record = records.parsed(item.text)
        if str(replace(record, count=1)) == text:
            item.text = str(replace(record, count=min(9999, record.count + 1)))
            return True
    return False


def _mark(doing: Doing, whose: Person, effect: Effect, box: int) -> None:
    rules = doing.table.rules
    name = effect.mark or effect.clear or ""
    own = Values(doing.table, whose)
    if name in rules.conditions:
        set_condition(doing.table, doing.act, whose, name, marked=bool(effect.mark))
    elif name == "stat":
        stat = doing.side.stat
        others = [each for each in whose.sheet.marked if each != stat]
        whose.sheet.marked = [*others, stat] if effect.mark and stat else others
    elif name not in rules.boxes and name not in rules.lists:
        whose.sheet.follow_ups = [each for each in whose.sheet.follow_ups if each.move != name]
    elif name in rules.lists:
        held = own.holdings(shared=rules.lists[name].shared)
        held.items = [each for each in held.items if each.list != name]
    else:
        rows = own.holdings(shared=rules.boxes[name].shared).boxes
        if effect.clear:
            is_one_box = "box" in effect.model_fields_set
            rows[name] = [each for each in rows.get(name, []) if is_one_box and each != box]
            if not rows[name]:
                del rows[name]
        elif 1 <= box <= own.box_count(name):
            rows[name] = sorted({*rows.get(name, []), box})


def set_condition(
    table: RulesetTable, act: Act, character: Person, name: str, *, marked: bool
) -> None:
    held = character.conditions
    had = next((each for each in in_the_open(held) if exact(each.name, [name])), None)
    if had and not marked:
        held.remove(had)
    elif marked and not had and len(held) < CONDITION_LIMIT:
        lasts = table.rules.conditions[name].lasts
        held.append(Condition(id=act.number, name=name, lasts=lasts, origin=Origin()))
