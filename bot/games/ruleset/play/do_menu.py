"""The Do… menu for what a ruleset adds: lists, boxes, conditions, counts and moves of one's own."""

import re
from collections.abc import Callable
from functools import partial

from bot.games.ruleset.language import judging
from bot.games.ruleset.language.formulas import key
from bot.games.ruleset.language.model import Effect, Listing
from bot.games.ruleset.play import changes, declaring, effects, items, moves
from bot.games.ruleset.play.doing import Doing
from bot.games.ruleset.play.values import Values
from bot.games.ruleset.state import (
    ITEM_LENGTH,
    MOVE_LENGTH,
    MOVE_LIMIT,
    Item,
    OwnMove,
    Person,
    RulesetTable,
    Side,
)
from bot.rules import access, sheets, tasks
from bot.rules.blocks import section
from bot.rules.cards import MENU_OPTIONS, Card, Question, tag
from bot.rules.entry import Entry, entry_about
from bot.rules.errors import RuleError
from bot.rules.handles import Task
from bot.rules.names import exact, pick_name, pick_open
from bot.rules.table import Act
from bot.rules.tasks import choice, number, whole
from bot.rules.text import limited, list_name, listed, paragraphs, split_list, tidy, within

_MOST_ADJUSTED = 1000
_ENTRIES_IN_A_FORM = 5 * MENU_OPTIONS
_TOTAL = r"(?P<total>[0-9]{1,2}) ?(?:\+|[-–—](?: ?[0-9]{1,2})?| or less| or more)"
_BY_TOTAL = re.compile(rf"\W{{0,5}}(?:[Oo]n an? )?{_TOTAL}[* ]{{0,3}}[:,][* ]*(?P<text>.*)")
"""As a playbook has it: `10+: …`, or `On a 7-9, …`."""
_BEFORE_A_TOTAL = re.compile(rf"(?<=[.!?]) (?=[*✴]{{0,2}}(?:On an? )?{_TOTAL}[* ]{{0,3}}[:,])")


def tasks_for(table: RulesetTable, act: Act, character: Person | None) -> list[Task]:
    """A character's include the shared things, which any player may change."""
    if not table.ruleset:
        return []
    rules = table.rules
    actor = character or declaring.stand_in(table, act)
    doing = Doing(table, act, actor, Side(character=actor.id, move=""))
    found = [_adjust(doing)]
    if character and rules.conditions:
        found.append(_conditions(doing))
    found += [_boxes(doing, n) for n, rule in rules.boxes.items() if character or rule.shared]
    held = [each.list for each in (*actor.sheet.items, *items.seen(table, act, None))]
    if character:
        own = items.seen(table, act, character)
        for name in items.cut_short(table, own):
            card = partial(_in_full, table, act, name, own)
            found.append(Task(f"Read {name}", card, hint="All that the sheet has no room for"))
    is_borrowed = character is not None and not access.may_build(table, act, character)
    for name in dict.fromkeys([*rules.lists, *held]):
        rule = items.listing(table, name)
        if rule.shared or (character and not (is_borrowed and rule.lasts == "always")):
            found += _list_tasks(doing, name)
    return found if is_borrowed else found + _own_moves(table, act, character)


def _in_full(table: RulesetTable, act: Act, name: str, held: list[Item]) -> Card:
    card = Card(name)
    for item in held:
        if item.list == name:
            card.lines += section(items.wording(act, item), [items.about(table, item)])
    return card


def _task(doing: Doing, label: str, change: Callable[[], None], questions: list[Question]) -> Task:
    def move() -> Entry:
        table = doing.table
        actor = doing.actor
        watch = changes.Watch(table, doing.act, [actor])
        before = changes.snapshots(table, [actor])
        change()
        if changes.snapshots(table, [actor]) == before:
            raise RuleError(
                " ".join(map(str, doing.said)) or "That changes nothing. Give a new value."
            )
        entry = entry_about(actor, f"{actor} · {label}")
        entry.about = [actor.id] if actor.id else []
        watch.report(entry)
        entry.earned = False  # This is done by hand, and not by a rule.
        return entry

    return Task(label, move, questions)


def _adjust(doing: Doing) -> Task:
    table = doing.table
    act = doing.act
    own = bool(doing.actor.id)
    holders = ["party"]
    if own:
        holders.append("each")
    if access.is_gm(table, act):
        holders += ["gm", "open"]
    names = [name for name, rule in table.tracks.items() if own or rule.shared]
    names += [name for name, rule in table.pools.items() if rule.holder in holders]

    def change() -> None:
        by = within(whole(act, "by") or 0, "The amount", 1, _MOST_ADJUSTED)
        if act.answer("way") == "Lower":
            by = -by
        name = pick_name(act.answer("name"), names, "count")
        pool = Values(table, doing.actor).pool(name) if name in table.pools else None
        if pool and pool.count + by < pool.least:
            raise RuleError(f"{name} is at {pool.count}, and can't go {-by} lower. Take less.")
        effects.change(doing, doing.actor, name, by)

    questions = [
        choice("name", "Which", names),
        choice("way", "Raise or lower it", ["Raise", "Lower"]),
        number("by", "By how much", 1, _MOST_ADJUSTED, 1, required=True),
    ]
    return _task(doing, "Raise or lower a count", change, questions)


def _conditions(doing: Doing) -> Task:
    table = doing.table
    act = doing.act
    known = doing.table.rules.conditions

    def change() -> None:
        picked = act.fields.get("held", [])
        for name in known:
            effects.set_condition(table, act, doing.actor, name, marked=name in picked)

    hints = {n: c.text for n, c in known.items()}
    held = Values(table, doing.actor).conditions
    question = choice("held", "Marked now", hints, chosen=held, many=True, required=False)
    return _task(doing, "Mark or clear conditions", change, [question])


def _boxes(doing: Doing, name: str) -> Task:
    own = Values(doing.table, doing.actor)
    rows = own.holdings(shared=doing.table.rules.boxes[name].shared).boxes

    def change() -> None:
        rows[name] = [
            n
            for n in range(1, own.box_count(name) + 1)
            if str(n) in doing.act.fields.get("marked", [])
        ]
        if not rows[name]:
            del rows[name]

    every = [str(n + 1) for n in range(own.box_count(name))]
    marked = map(str, rows.get(name, []))
    question = choice("marked", "Marked now", every, chosen=marked, many=True, required=not every)
    return _task(doing, f"Mark {name}", change, [question])


def _list_tasks(doing: Doing, name: str) -> list[Task]:
    table = doing.table
    act = doing.act
    rule = items.listing(doing.table, name)
    shared = rule.shared or (
        name not in table.rules.lists and any(i.list == name for i in table.shared.items)
    )
    every = table.shared.items if shared else doing.actor.sheet.items
    held = {
        items.wording(act, i): i
        for i in (items.seen(table, act, None) if shared else every)
        if i.list == name
    }
    has_room = bool(rule.load) or len(held) < Values(table, doing.actor).room(rule)
    picking = _picking(doing, name) if has_room else []
    if not (rule.ranks or rule.boxes or rule.counts or shared):
        question = list_question(name, rule.most_for_anyone, "\n".join(held))
        fill = partial(fill_list, table, act, doing.actor, name)
        return [*picking, _task(doing, f"Edit {name}", fill, [question])]
    details = [choice("rank", "Rank", list(rule.ranks), required=False)]
    if rule.boxes or rule.counts:
        label = rule.counts or (
            "Boxes filled" if rule.ticks == 1 else f"Ticks, {rule.ticks} to a box"
        )
        details.append(number("count", label, 0, rule.boxes * rule.ticks or 9))

    def set_details(item: Item) -> None:
        if rank := tasks.one_of(act, "rank", rule.ranks):
            items.set_rank(table, item, list(rule.ranks).index(rank) + 1)
        if (count := whole(act, "count")) is not None:
            item.count = within(count, "That count", 0, rule.boxes * rule.ticks or 1000)

    def add() -> None:
        if not (text := limited(act.answer("text"), "That", ITEM_LENGTH)) or exact(text, held):
            raise RuleError(f"That is blank, or on {name} already. Write a new one.")
        if item := items.find(table, items.add(table, act, doing.actor, name, text)):
            set_details(item)

    def change() -> None:
        item = held[pick_name(act.answer("which"), held, "item")]
        text = limited(act.answer("text"), "That", ITEM_LENGTH)
        if exact(text, held.keys() - {items.wording(act, item)}):
            raise RuleError(f"{name} has that already. Write something else.")
        items.require_readable(table, name, text)
        if text and shared:
            item.text = text
            item.origin = item.origin if item.origin.mark else act.origin()
        elif text:
            items.reword(act, item, text)
        set_details(item)
        if act.answer("remove"):
            every.remove(item)

    words = Question("text", "In words", ITEM_LENGTH, required=True)
    which = choice(
        "which", "Which", {text: items.state(table, item) for text, item in held.items()}
    )
    rest = [
        Question("text", "New words, if any", ITEM_LENGTH),
        *details,
        tasks.tick("remove", "Remove it"),
    ]
    adding = [_task(doing, f"Add to {name}", add, [words, *details])] if has_room else []
    return [*picking, *adding, _task(doing, f"Edit {name}", change, [which, *rest])]


def _picking(doing: Doing, name: str) -> list[Task]:
    """A long catalogue is spread over several menus, and those over several forms."""
    forms = _in_runs(list(items.listing(doing.table, name).catalogue), _ENTRIES_IN_A_FORM)
    return [
        _from_catalogue(doing, name, f" from {entries[0]} on" if forms[1:] else "", entries)
        for entries in forms
    ]


def _in_runs(entries: list[str], length: int) -> list[list[str]]:
    return [entries[at : at + length] for at in range(0, len(entries), length)]


def _from_catalogue(doing: Doing, name: str, which: str, entries: list[str]) -> Task:
    table, act = doing.table, doing.act
    rule = table.rules.lists[name]
    pages = _in_runs(entries, MENU_OPTIONS)
    questions = [
        choice(
            f"page{number}",
            f"{page[0]} to {page[-1]}" if pages[1:] else name,
            {each: items.from_the_catalogue(rule, each) for each in page},
            many=True,
            required=not pages[1:],
        )
        for number, page in enumerate(pages)
    ]

    def add() -> None:
        for picked in (each for question in questions for each in act.fields.get(question.key, [])):
            effect = Effect(add=name, text=pick_name(picked, entries, "entry"))
            if rule.fields or not Values(table, doing.actor)(key(f"has {effect.text}")):
                effects.run(doing, [effect], may_refuse=True)

    return _task(doing, f"Pick {name}{which}", add, questions)


def first_question(name: str, rule: Listing) -> Question:
    """For the Join form."""
    if rule.most == 1 and 0 < len(rule.catalogue) <= MENU_OPTIONS:
        hints = {each: items.from_the_catalogue(rule, each) for each in rule.catalogue}
        return choice(tag(name), name, hints, required=False)
    return list_question(name, rule.most_for_anyone)


def list_question(name: str, most: int, value: str = "") -> Question:
    label = f"{name}, one a line" if most > 1 else name
    limit = min(4000, most * (ITEM_LENGTH + 1))
    return Question(
        tag(name), label, max(limit, len(value[:4000])), value=value[:4000], long=most > 1
    )


def fill_list(table: RulesetTable, act: Act, character: Person, name: str) -> None:
    """From the answer to `list_question`. An item that stays keeps its count."""
    typed = [limited(line, name, ITEM_LENGTH) for line in act.answer(tag(name)).splitlines()]
    sheet = character.sheet
    held = [each for each in sheet.items if each.list == name]
    gone = [each for each in held if not {each.text, items.wording(act, each)} & {*typed}]
    known = {text for each in held for text in (each.text, items.wording(act, each))}
    new = [text for text in dict.fromkeys(typed) if text and text not in known]
    for text in new:
        items.require_readable(table, name, text)
    # A line that is replaced in a private place goes on reading as it did everywhere else.
    while act.private and gone and new:
        items.reword(act, gone.pop(0), new.pop(0))
    sheet.items = [each for each in sheet.items if each not in gone]
    for text in new:
        items.add(table, act, character, name, text)


def _own_moves(table: RulesetTable, act: Act, character: Person | None) -> list[Task]:
    held = character.sheet.moves if character else table.shared.moves
    rules = table.rules
    stats = [*rules.groups, *(name for name in rules.derived if name[0].isupper()), *rules.tracks]

    def told(what: str, name: str) -> Entry:
        if character is None:
            return Entry(headline=f"The table {what} a move: {name}", for_all=True)
        return sheets.entry_for(character, f"{character} {what} a move: {name}", table)

    def add() -> Entry:
        name = list_name(act.answer("name"), "A move's name")
        if exact(name, [*rules.moves, *table.shared.moves, *held]):
            raise RuleError("There is a move of that name already. Choose another.")
        roll = tasks.one_of(act, "roll", rules.rolls)
        picked = [pick_name(n, stats, "stat") for n in split_list(tasks.names(act, "stats"))]
        if picked and not roll:
            raise RuleError("A stat is added to a roll. Pick its roll, or leave the stats out.")
        own = held[name] = OwnMove(roll=roll, stats=list(dict.fromkeys(picked)))
        outcomes = [each.name for each in rules.rolls[roll].outcomes] if roll else []
        text = paragraphs(act.answer("text"), "A move's text", MOVE_LENGTH)
        for line in (_BEFORE_A_TOTAL.sub("\n", text) if roll else text).splitlines():
            head, colon, rest = line.partition(":")
            outcome = exact(head, outcomes) or (pick_open(head, outcomes) if colon else None)
            if roll and (by_total := _BY_TOTAL.fullmatch(line)):
                colon, rest = ":", by_total["text"]
                outcome = judging.outcome_of_total(rules.rolls[roll], int(by_total["total"]))
            if outcome and colon:
                own.results[outcome] = tidy(f"{own.results.get(outcome, '')} {rest}")
            else:
                own.text = tidy(f"{own.text} {line}")
        entry = told("gains", name)
        entry.lines += text.splitlines()
        if own.results:
            entry.notes.append(f"It has words for {listed(own.results)}.")
        return entry

    def remove() -> Entry:
        del held[name := pick_name(act.answer("name"), held, "move")]
        for side in (side for roll in table.rolls for side in roll.sides if side.move == name):
            side.picks = 0
        for roll in (each for each in table.rolls if each.sides[0].move == name):
            roll.before = None
        moves.tidy_up(table)
        return told("loses", name)

    first = next((roll.outcomes[0].name for roll in rules.rolls.values()), "Success")
    questions = [
        Question("name", "Its name", 40, required=True),
        choice("roll", "Its roll, if it has one", list(rules.rolls), required=False),
        choice("stats", "The stats that it can add", stats, many=True, required=False),
        Question("text", "What it does", MOVE_LENGTH, f"When you…\n{first}: …", long=True),
    ]
    adding = [Task("Add a move", add, questions, hint="From a playbook, class or asset")]
    return [
        *(adding if len(held) < MOVE_LIMIT else []),
        Task("Remove a move", remove, [choice("name", "Which", list(held))]),
    ]
