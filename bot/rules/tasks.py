"""The Do… menu on a sheet and on the GM's screen, which puts a game's commands a tap away.

A game lists its tasks afresh for the menu, for the form and for the move. So nothing is stored
between them, and what has stopped being legal is no longer there to be made.
"""

import json
import re
from collections.abc import Iterable, Mapping, Sequence
from dataclasses import replace
from typing import TypeVar

from bot.rules import access
from bot.rules.cards import MENU_OPTIONS, Button, Card, Form, Menu, Option, Question, tag
from bot.rules.entry import Entry
from bot.rules.errors import Outdated, RuleError, stale
from bot.rules.game import game_of
from bot.rules.handles import Task
from bot.rules.names import pick_name
from bot.rules.registry import features
from bot.rules.table import Act, AnyCharacter, AnyTable, Viewer
from bot.rules.text import quoted

T = TypeVar("T")

_OWN = -1
_GM = 0
"""Stands in an id for the GM's own tasks, where a character's id would go."""
_TYPED_LIMIT = 400
_WHOLE = re.compile("[-+]?[0-9]{1,9}")


def choice(
    key: str,
    label: str,
    names: Sequence[str] | Mapping[str, str],
    *,
    chosen: Iterable[str] = (),
    many: bool = False,
    required: bool = True,
) -> Question:
    """A menu that answers with names, as if typed. A mapping gives each name a hint.

    With no names, it is left out of the form, or if it is required its task is left off the menu.
    """
    hints = names if isinstance(names, Mapping) else dict.fromkeys(names, "")
    picked = [*chosen]
    if len(hints) > MENU_OPTIONS:
        example = "Type names, with commas" if many else "Type a name"
        return Question(key, label, _TYPED_LIMIT, example, ", ".join(picked), required)
    options = [Option(name, name, hint, name in picked) for name, hint in hints.items()]
    return Question(key, label, 0, required=required, options=options, many=many)


def number(
    key: str, label: str, low: int, high: int, value: int | None = None, *, required: bool = False
) -> Question:
    """Read its answer with `whole`. The move checks the range, since a long one is typed."""
    shown = [] if value is None else [str(value)]
    if high - low < MENU_OPTIONS:
        return choice(
            key, label, [str(n) for n in range(low, high + 1)], chosen=shown, required=required
        )
    return Question(key, label, 10, f"{low:,} to {high:,}", "".join(shown), required)


def tick(key: str, label: str, *, on: bool = False) -> Question:
    return Question(key, label, 0, value="yes" if on else "", kind="tick")


def whole(act: Act, key: str) -> int | None:
    typed = act.answer(key).strip().replace("−", "-").replace("–", "-")
    if typed and not _WHOLE.fullmatch(typed):
        raise RuleError(f"{quoted(typed)} isn't a whole number. Write one, such as 2.")
    return int(typed) if typed else None


def names(act: Act, key: str) -> str:
    """The answer to a `choice` of many, as a typed list."""
    return ", ".join(act.fields.get(key, []))


def one_of(act: Act, key: str, known: Iterable[T]) -> T | None:
    """The answer to a `choice` among fixed words, with their type."""
    return pick_name(act.answer(key), known, "choice") if act.answer(key).strip() else None


def offered(table: AnyTable, act: Act, character: AnyCharacter | None) -> list[Task]:
    if table.closed or (character and character.retired):
        return []
    if not (access.is_gm(table, act) or (character and access.plays(table, act, character))):
        return []
    found = list(game_of(table).tasks(table, act, character))
    if character:
        for feature in features():
            found += feature.tasks(table, act, character)
    return [
        replace(task, questions=[each for each in task.questions if _answerable(each)])
        for task in found
        if all(_answerable(each) for each in task.questions if each.required)
    ]


def menu(table: AnyTable, act: Act, character: AnyCharacter | None, first: int = 0) -> Menu:
    found = offered(table, act, character)
    options = [Option(tag(task.label), task.label, task.hint) for task in found[first:]]
    if options[MENU_OPTIONS:]:
        options[MENU_OPTIONS - 1 :] = [Option(str(first + MENU_OPTIONS - 1), "More…")]
    return Menu("task", "Do…", options, "task", (character.id if character else _GM,))


def button(label: str, character: AnyCharacter | None = None) -> Button:
    """For a card that can't hold the menu. With no character, it is that of whoever taps."""
    return Button(label, "task.list", (character.id,) if character else ())


def shortcut(label: str, task: str, character: AnyCharacter | None) -> Button:
    """Opens the task that has that label. With no character, it is one of the GM's."""
    return Button(label, "task", (character.id if character else _GM, tag(task)))


def shortcut_for_anyone(label: str, task: str) -> Button:
    """As `shortcut`, for the character of whoever taps."""
    return Button(label, "task", (_OWN, tag(task)))


def card(table: AnyTable, act: Viewer, who: int | None = None) -> Card:
    character = access.managed(table, act, who)
    listed = menu(table, act, character)
    if not listed.options:
        raise stale(f"{character.name} has nothing to do there now.")
    return Card(character.name, ["Pick what to do."], menus=[listed])


def start(table: AnyTable, act: Act, who: int, key: str = "") -> Entry | Card | Form:
    key = key or act.answer("task")
    if who == _OWN:
        who = access.acting(table, act).id
    if key.isdecimal():
        return Card("More to do", menus=[menu(table, act, _whose(table, act, who), int(key))])
    task = _find(table, act, who, key)
    if not task.questions and task.confirm:
        sure = Button("Confirm", "task.done", (who, key, _stamp(task)), "main")
        return Card(f"{task.label}?", [task.hint], [sure, Button("Cancel", "cancel")])
    if not task.questions:
        return task.move()
    action = "task.preview" if task.confirm else "task.done"
    return Form(task.label, task.questions, action, (who, key, _stamp(task)))


def finish(table: AnyTable, act: Act, who: int, key: str, stamp: str) -> Entry | Card | Form:
    task = _find(table, act, who, key)
    if stamp != _stamp(task):
        raise Outdated("That", (who, key, _stamp(task)))
    return task.move()


def confirmed(table: AnyTable, act: Act, who: int, key: str, stamp: str, answers: str) -> Entry:
    """The form is long gone by Confirm, so its answers come as JSON."""
    entry = finish(table, replace(act, fields=json.loads(answers)), who, key, stamp)
    assert isinstance(entry, Entry)
    return entry


def _whose(table: AnyTable, act: Act, who: int) -> AnyCharacter | None:
    if who == _GM:
        access.require_gm(table, act, "use that menu")
    return None if who == _GM else access.managed(table, act, who)


def _find(table: AnyTable, act: Act, who: int, key: str) -> Task:
    for task in offered(table, act, _whose(table, act, who)):
        if tag(task.label) == key:
            return task
    raise stale("That can't be done now.")


def _answerable(question: Question) -> bool:
    return bool(question.options or question.limit or question.kind == "tick")


def _stamp(task: Task) -> str:
    """Stands for what the form came filled in with, which it would write back."""
    filled = [(q.value, [o.value for o in q.options if o.chosen]) for q in task.questions]
    return tag(str([each for each in filled if any(each)]))
