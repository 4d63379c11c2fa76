"""Handing a refused form back as it was filled in. Discord keeps nothing of one."""

from collections import OrderedDict
from collections.abc import Mapping
from dataclasses import replace

from bot.rules.cards import Arg, Button, Form, tag

_MOST_KEPT = 500


class Forms:
    """The latest few, in memory: after a restart, a refusal just has no button."""

    def __init__(self) -> None:
        self._kept: OrderedDict[tuple[int, str], tuple[int, Form]] = OrderedDict()

    def opened(self, user: int, form_id: str, table: int, form: Form) -> None:
        self._kept[user, tag(form_id)] = table, form
        self._kept.move_to_end((user, tag(form_id)))
        if len(self._kept) > _MOST_KEPT:
            self._kept.popitem(last=False)

    def refused(
        self,
        user: int,
        form_id: str,
        answers: Mapping[str, list[str]],
        args: tuple[Arg, ...] | None,
    ) -> list[Button]:
        """`args`, if given, replace those that the form was opened with."""
        table, form = self.recall(user, tag(form_id)) or (0, None)
        # Other answers are picks on the card that opened it, which a second form would lose.
        if form is None or answers.keys() - {question.key for question in form.questions}:
            return []
        filled = [replace(q, value="".join(answers.get(q.key, []))) for q in form.questions]
        self.opened(user, form_id, table, replace(form, questions=filled, args=args or form.args))
        return [Button("Fix it", "form.again", (tag(form_id),), "main")]

    def recall(self, user: int, key: str) -> tuple[int, Form] | None:
        return self._kept.get((user, key))
