"""Making a ruleset's move: its dice, its outcome, and the card that records them."""

from collections.abc import Collection, Mapping
from fractions import Fraction

from bot.dice.cup import Handful
from bot.games.ruleset.language import formulas, judging
from bot.games.ruleset.language.model import Move, Result, Spend
from bot.games.ruleset.language.vocabulary import FACE, TARGET
from bot.games.ruleset.play import changes, declaring, effects, events, items
from bot.games.ruleset.play.declaring import NOBODY, Declared
from bot.games.ruleset.play.doing import Doing
from bot.games.ruleset.state import (
    OPEN_ROLL_LIMIT,
    ItemKey,
    OpenRoll,
    Person,
    RulesetTable,
    Side,
    Thrown,
)
from bot.rules import access, groups, scenes, sheets, turns
from bot.rules.blocks import DICE_DRAWN, Block, Dice, Line, Remark, faces_line, section
from bot.rules.cards import Button
from bot.rules.entry import Entry, entry_about
from bot.rules.errors import RuleError, stale
from bot.rules.game import game_of
from bot.rules.table import Act
from bot.rules.text import joined

_FACES_KEPT = 100
CHOICES_KEPT = 3
ANOTHER = Button("Move…", "move.own", spare=True)


def make(table: RulesetTable, act: Act, actor: Person, declared: Declared) -> Entry:
    if sum(each.waiting for each in table.rolls) >= OPEN_ROLL_LIMIT - 1:
        raise RuleError("Too many rolls are waiting for an answer. Settle some first.")
    for target in filter(None, (declared.target, *declared.others)):
        access.require_in_reach(table, act, actor, target)
    has_its_place = takes_a_turn(actor, declared) and (
        table.rules.order != "none" or scenes.busy_elsewhere(table, actor)
    )
    noted = turns.begin_action(table, act, actor) if has_its_place else []
    watch = changes.Watch(table, act, declaring.concerned(table, actor, declared))
    doing = declaring.pay(table, act, actor, declared)
    chances = declaring.chances(doing)
    throw(doing)
    roll = OpenRoll(id=act.number, sides=[doing.side], origin=act.origin())
    if table.encounter and doing.roll:
        roll.encounter = table.encounter.id
    roll.waiting = bool(declared.move.opposed and declared.target)
    entry = settle(roll, [doing], watch, None if roll.waiting else chances)
    entry.notes += noted
    return entry


def takes_a_turn(actor: Person, declared: Declared) -> bool:
    is_free = declared.move.free or declared.move.follows
    return bool(actor.id) and not is_free


def answer(
    table: RulesetTable, act: Act, roll: OpenRoll, actor: Person, declared: Declared
) -> Entry:
    first = resumed(table, act, roll.sides[0])
    declared.difficulty = opposition(first)
    declared.target = first.actor
    declared.is_an_answer = True
    watch = changes.Watch(table, act, [actor, *first.concerned])
    doing = declaring.pay(table, act, actor, declared)
    chances = declaring.chances(doing)
    throw(doing)
    roll.sides.append(doing.side)
    roll.waiting = False
    entry = settle(roll, [doing, first], watch, chances)
    entry.events.append(roll.key)
    return entry


def resumed(table: RulesetTable, act: Act, side: Side) -> Doing:
    known = (each for each in table.characters if each.id == side.character)
    actor = next(known, None) or declaring.stand_in(table, act)
    if side.character == NOBODY and side.values.get("npc"):
        actor.name = game_of(table).gm
    return Doing(table, act, actor, side, declaring.roll_of(table, move_of(table, actor, side)))


def move_of(table: RulesetTable, actor: Person, side: Side) -> Move:
    if move := declaring.all_moves(table, actor).get(side.move):
        return move
    raise stale("That move is no longer there.")


def throw(doing: Doing, again: Mapping[str, Collection[int] | None] | None = None) -> None:
    """`again` has the sets to throw again, each with the places of its dice, or None for all."""
    for name, formula in doing.roll.dice.items() if doing.roll else ():
        if again is not None and name not in again:
            continue
        places = again.get(name) if again else None
        dice = doing.dice if places is None else _keeping(doing, doing.side.thrown[name], places)
        result = formulas.rolled(formula, doing.judged(), dice)
        thrown = doing.side.thrown[name] = Thrown(total=result.total, sides=0, faces=[], dropped=[])
        for term, sides, faces, dropped in result.thrown:
            thrown.sides = max(thrown.sides, sides)
            thrown.signed = term.fudge
            thrown.dropped += [len(thrown.faces) + place for place in dropped]
            thrown.faces += faces
        if len(thrown.faces) > _FACES_KEPT:
            raise RuleError(f"A move rolls up to {_FACES_KEPT} dice of a kind. Use fewer.")


def _keeping(doing: Doing, old: Thrown, places: Collection[int]) -> Handful:
    """It gives the old faces back, apart from those places and any dice that the set has gained."""

    def handful(sides: int, many: int) -> list[int]:
        fresh = [place for place in range(many) if place in places or place >= len(old.faces)]
        new = dict(zip(fresh, doing.dice(sides, len(fresh)) if fresh else [], strict=True))
        return [new[p] if p in new else old.faces[p] + 2 * old.signed for p in range(many)]

    return handful


def may_reroll(doing: Doing, spend: Spend) -> list[tuple[str, int]]:
    """Each die that it could throw again, by its set and its place."""
    look = doing.look()

    def fits(face: int) -> bool:
        return formulas.holds(spend.reroll_if, lambda name: face if name == FACE else look(name))

    thrown = doing.side.thrown
    return [(n, p) for n in spend.reroll for p, face in enumerate(thrown[n].faces) if fits(face)]


def work_out(doing: Doing) -> None:
    """Make the roll's total and values, as the dice now lie, readable by effects."""
    assert doing.roll is not None
    look = doing.judged()
    for name in ("total", *map(formulas.key, doing.roll.values)):
        doing.side.keep(name, look(name))


def opposition(doing: Doing) -> int:
    return formulas.number(doing.roll.opposes if doing.roll else 0, doing.judged())


def total_of(doing: Doing) -> int:
    return formulas.number("@total", doing.judged())


def results_of(doing: Doing) -> list[Result]:
    """The move's own for its outcome, then the roll's. With no roll, the move is its own result."""
    move = move_of(doing.table, doing.actor, doing.side)
    if doing.roll is None:
        return [move]
    general = [each for each in doing.roll.outcomes if each.name == doing.side.outcome]
    return [*filter(None, [move.results.get(doing.side.outcome)]), *general]


def choosing(doing: Doing) -> Result | None:
    return next((each for each in results_of(doing) if each.choose), None)


def chooser_of(doing: Doing) -> Person:
    result = choosing(doing)
    return (doing.target if result and result.chooser == "target" else None) or doing.actor


def spends_of(doing: Doing) -> dict[tuple[str, str], tuple[Spend, ItemKey | None]]:
    """What can be spent now, by its name and its item's. Ask it before the outcome's effects."""
    found: dict[tuple[str, str], tuple[Spend, ItemKey | None]] = {}
    side = doing.side
    picked = doing.side.item
    people = [doing.actor]
    if doing.target and doing.target is not doing.actor:
        people.append(doing.target)
    if doing.roll and doing.actor.id:
        for name, spend in doing.roll.spends.items():
            reach = (
                items.within_reach(doing.table, doing.act, spend.item, people) if spend.item else {}
            )
            for label, item in reach.items() if spend.item else [("", picked)]:
                used = {"a roll": name, "an item": f"item {label}"}.get(spend.once)
                side.item = item
                has_dice = spend.reroll_picks is None or may_reroll(doing, spend)
                if used not in side.spent and has_dice and effects.can_take(doing, spend):
                    found[name, label] = spend, item
    side.item = picked
    return found


def settle(
    roll: OpenRoll, doings: list[Doing], watch: changes.Watch, chances: dict[str, Fraction] | None
) -> Entry:
    """Judge each side, do what follows, and write the card, which is the first one's."""
    table = doings[0].table
    own = doings[0]
    if doings[1:]:
        for doing, total in zip(doings, [opposition(each) for each in doings[::-1]], strict=True):
            doing.side.values["difficulty"] = doing.side.frozen["difficulty"] = total
    entry = _card(own, waiting=roll.waiting)
    for other in doings[1:]:
        theirs = _card(other, waiting=False)
        entry.notes += section(f"{theirs.headline}: {theirs.outcome}", theirs.lines)
    if chances and own.roll and judging.can_succeed(own.roll) and not _tells_of_a_kept_sheet(own):
        entry.had(judging.success(own.roll, chances), "of success")
    spenders = [(each, names) for each in doings if (names := {n for n, _i in spends_of(each)})]
    people = [*{each.id: each for doing in doings for each in doing.concerned}.values()]
    before = changes.snapshots(table, people) if spenders else {}
    if not roll.waiting:
        for doing in doings:
            _follow(doing)
    events.trigger(own, people)
    if spenders:
        after = changes.snapshots(table, people)
        roll.before = {holder: was for holder, was in before.items() if was != after[holder]}
        roll.after = {holder: after[holder] for holder in roll.before}
    else:
        roll.before = None
        roll.after = {}
    entry.notes += _keep(table, roll)
    watch.report(entry)
    named = (each for doing in doings for each in (doing.actor, *doing.targets) if each.id)
    entry.about = list(dict.fromkeys(each.id for each in named))
    entry.notes += [_under_its_name(doing, line) for doing in doings for line in doing.said]
    buttons = _choose_buttons(roll, doings)
    # The answer's card will offer them, and this one needs its room for the answer's button.
    if spenders and not roll.waiting:
        offered = {name for _doing, names in spenders for name in names}
        label = next(iter(offered)) if len(offered) == 1 else "Spend"
        # With two who could spend, it opens the card of whoever taps it.
        who = NOBODY if spenders[1:] else spenders[0][0].actor.id
        buttons.append(Button(f"{label}…", "move.spend", (who, roll.id)))
    entry.buttons = [*buttons, *dict.fromkeys(b for doing in doings for b in doing.buttons)][:3]
    if not (roll.waiting or entry.buttons[1:]):
        entry.buttons.append(ANOTHER)
    entry.buttons[1:] = [Button(b.label, b.action, b.args, spare=True) for b in entry.buttons[1:]]
    return entry


def reads_the_target(doing: Doing) -> bool:
    """Whether the roll's chance depends on its target's sheet."""
    roll = doing.roll
    if roll is None:
        return False
    move = move_of(doing.table, doing.actor, doing.side)
    used = [*roll.adds.values(), *roll.given.values(), *move.given.values(), roll.difficulty or 0]
    for choice in declaring.choices_of(doing.table, move).values():
        for option in map(choice.option, choice.options):
            used += [option.value, option.bonus]
    names = [name for formula in used for name in formulas.keys_in(str(formula))]
    read = {*names, *doing.side.frozen} - {"targeted"}
    return any(name.startswith(TARGET) for name in read)


def _tells_of_a_kept_sheet(doing: Doing) -> bool:
    """Whether its chance would, on a card that anyone may come to see."""
    if doing.actor.id and sheets.is_kept(doing.table, doing.actor):
        return True
    target = doing.target
    return bool(target and sheets.is_kept(doing.table, target) and reads_the_target(doing))


def _under_its_name(doing: Doing, line: Line) -> Block:
    """On a mob's card, two who rolled the same would otherwise show as one."""
    if doing.actor.group and isinstance(line, str):
        return Remark(subject=str(doing.actor), text=line, cause=True)
    return line


def _choose_buttons(roll: OpenRoll, doings: list[Doing]) -> list[Button]:
    """If both sides have a choice, each button says whose it is."""
    choosers = {each.id: each for each in (chooser_of(d) for d in doings if d.side.picks)}
    buttons = []
    for chooser in choosers.values():
        label = f"{chooser.name}: choose…" if len(choosers) > 1 else "Choose…"
        buttons.append(Button(label, "move.choose", (chooser.id, roll.id), "main"))
    return buttons


def _follow(doing: Doing) -> None:
    side = doing.side
    if doing.roll:
        for each in results_of(doing):
            effects.run(doing, each.do)
    result = choosing(doing)
    side.chosen = []
    side.picks = (
        max(0, min(formulas.number(result.picks, doing.look()), len(result.choose)))
        if result
        else 0
    )
    if result and not (
        chooser_of(doing).id and any(effects.can_take(doing, o) for o in result.choose.values())
    ):
        side.picks = 0


def _keep(table: RulesetTable, roll: OpenRoll) -> list[str]:
    """A character's newer roll closes their older ones to spending. Returns what had to go."""
    gone = []
    rollers = {side.character for side in roll.sides}
    for older in (each for each in table.rolls if each is not roll and not each.waiting):
        if rollers.intersection(side.character for side in older.sides):
            older.before = None
            older.after = {}
    # Choices that someone never makes would pile up, and slow every move.
    own = [r for r in table.rolls if r.sides[0].character in rollers and not r.sides[0].target]
    for stale_roll in own[:-CHOICES_KEPT]:
        if stale_roll.sides[0].picks:
            gone.append(stale_roll)
        stale_roll.sides[0].picks = 0
    table.rolls = [each for each in table.rolls if each is not roll] + [roll]
    tidy_up(table)
    while len(table.rolls) > OPEN_ROLL_LIMIT:
        oldest = next(each for each in table.rolls if not each.waiting)
        table.rolls.remove(oldest)
        if any(side.picks for side in oldest.sides):
            gone.append(oldest)
    return [
        f"⚠ Too many choices were waiting, so the one from #{groups.number_of(each.id)} has lapsed."
        for each in gone
    ]


def tidy_up(table: RulesetTable) -> None:
    table.rolls = [
        each
        for each in table.rolls
        if each.waiting or each.before is not None or any(side.picks for side in each.sides)
    ]


def _card(doing: Doing, *, waiting: bool) -> Entry:
    table = doing.table
    actor = doing.actor
    side = doing.side
    roll = doing.roll
    target = doing.target
    at = f" → {groups.names(doing.targets, most=4)}" if target and target is not actor else ""
    entry = entry_about(actor, f"{actor} · {side.move}{at}")
    entry.why = side.why
    if roll:
        look = doing.judged()
        verdict = judging.verdict(roll, look)
        side.outcome = "" if waiting else verdict.outcome.name
        work_out(doing)
        if waiting:
            entry.outcome = str(verdict.total)
            entry.summary = f"A total of {verdict.total}"
        else:
            entry.outcome = joined(side.outcome, *verdict.marks, str(verdict.total))
            entry.tone = verdict.outcome.tone
            goal = "" if roll.difficulty is None else f" against {side.values['difficulty']}"
            entry.summary = formulas.filled(roll.says, look) or f"A total of {verdict.total}{goal}"
        entry.working = [_faces(name, each) for name, each in side.thrown.items() if each.faces]
        entry.dice = _pictured(side)
        parts = [
            each.model_copy(update={"label": items.for_the_log(table, each.label)})
            for each in side.parts
        ]
        if actor.id != NOBODY and sheets.is_kept(table, actor) and entry.audience == "table":
            entry.secrets += map(str, parts)
        else:
            entry.parts = parts
    said: list[Block] = [each.text for each in results_of(doing) if each.text and not waiting]
    entry.lines = []
    if side.picked:
        entry.lines.append(joined(*(items.for_the_log(table, each) for each in side.picked)))
    entry.lines += said[:1]
    return entry


def _faces(name: str, thrown: Thrown) -> Line:
    shown = thrown.faces[:DICE_DRAWN]
    counts = [place not in thrown.dropped for place in range(len(shown))]
    return [f"{name} ", *faces_line(shown, counts)]


def _pictured(side: Side) -> list[Dice]:
    return [
        Dice.of(
            t.sides, t.faces, [p not in t.dropped for p in range(len(t.faces))], signed=t.signed
        )
        for t in side.thrown.values()
        if t.faces
    ]
