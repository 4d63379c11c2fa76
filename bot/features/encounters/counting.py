"""How many…, which turns the opponents that are picked on the GM's screen into mobs."""

from dataclasses import replace

from bot.core import gm_screen
from bot.features.kit.mobs import COPY_LIMIT
from bot.rules import access, opponents, tasks
from bot.rules.cards import Card, Form, tag
from bot.rules.errors import RuleError
from bot.rules.names import exact
from bot.rules.table import AnyTable, Viewer

_ASKED_AT_ONCE = 5


def form(table: AnyTable, act: Viewer) -> Form:
    access.require_gm(table, act, "start an encounter")
    questions = []
    for pick in act.fields.get("opponents", [])[:_ASKED_AT_ONCE]:
        name, count = _name_and_count(table, act, pick)
        questions.append(tasks.number(tag(pick), name, 1, COPY_LIMIT, count, required=True))
    if not questions:
        raise RuleError("Pick some opponents first.", access.screen_button(table))
    return Form("How many of each?", questions, "encounter.counted")


def screen_with_counts(table: AnyTable, act: Viewer) -> Card:
    access.require_gm(table, act, "start an encounter")
    own = access.by_name(access.visible(table, act))
    picked = []
    for pick in act.fields.get("opponents", []):
        name, count = _name_and_count(table, act, pick)
        count = tasks.whole(act, tag(pick)) or count
        if count > 1:
            picked.append(f"{name} x{count}")
        elif known := exact(name, own):
            picked.append(str(own[known].id))
        else:
            picked.append(name)
    return gm_screen.card(table, replace(act, fields={"opponents": list(dict.fromkeys(picked))}))


def _name_and_count(table: AnyTable, act: Viewer, pick: str) -> tuple[str, int]:
    if pick.isdecimal():
        return access.find(table, act, int(pick)).name, 1
    return opponents.name_and_count(pick)
