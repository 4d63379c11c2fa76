"""Handing a refused form back as it was filled in. Discord keeps nothing of one."""

from collections import OrderedDict
from collections.abc import Mapping
from dataclasses import dataclass, field, replace

from bot.rules.cards import Arg, Button, Form, Question, tag

_MOST_KEPT = 500

Answers = Mapping[str, list[str]]


@dataclass(slots=True)
class _Kept:
    table: int
    form: Form
    picks: Answers = field(default_factory=dict)
    """From the card that opened it. The second try comes from a message that has no menus."""


class Forms:
    """The latest few, in memory: after a restart, a refusal just has no button."""

    def __init__(self) -> None:
        self._kept: OrderedDict[tuple[int, str], _Kept] = OrderedDict()

    def opened(self, user: int, form_id: str, table: int, form: Form) -> None:
        key = user, tag(form_id)
        if key not in self._kept or self._kept[key].form is not form:
            self._kept[key] = _Kept(table, form)
        self._kept.move_to_end(key)
        if len(self._kept) > _MOST_KEPT:
            self._kept.popitem(last=False)

    def refused(
        self, user: int, form_id: str, answers: Answers, args: tuple[Arg, ...] | None
    ) -> list[Button]:
        """`args`, if given, replace those that the form was opened with."""
        kept = self._kept.get((user, tag(form_id)))
        if kept is None:
            return []
        asked = {question.key for question in kept.form.questions}
        filled = [_filled(q, answers.get(q.key, [])) for q in kept.form.questions]
        kept.form = replace(kept.form, questions=filled, args=args or kept.form.args)
        kept.picks = {key: picked for key, picked in answers.items() if key not in asked}
        return [Button("Fix it", "form.again", (tag(form_id),), "main")]

    def recall(self, user: int, key: str) -> tuple[int, Form] | None:
        kept = self._kept.get((user, key))
        return (kept.table, kept.form) if kept else None

    def picks(self, user: int, form_id: str) -> Answers:
        kept = self._kept.get((user, tag(form_id)))
        return kept.picks if kept else {}


def _filled(question: Question, answer: list[str]) -> Question:
    if question.options:
        options = [replace(each, chosen=each.value in answer) for each in question.options]
        return replace(question, options=options)
    return question if question.kind == "files" else replace(question, value="".join(answer))
