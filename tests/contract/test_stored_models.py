"""Every stored int says what it holds, and every stored text whose it is."""

from typing import Annotated, Literal, get_args, get_origin

import pytest
from pydantic import BaseModel

from bot.rules.game import games
from bot.rules.model import ANONYMOUS, Model
from bot.rules.record import Record
from bot.rules.references import Amount, CharacterId, Kind, UserId, Words, Written
from bot.rules.registry import features
from bot.rules.table import Character

OF_FEATURES = [
    model
    for each in features()
    for model in (each.state, each.scene_state, each.pages and each.pages.body)
    if model
]
TABLES = list(dict.fromkeys(game.table for game in games().values()))
_OWNERS = (Kind.USER, Kind.CHARACTER)


def leaves(annotation, marks=(), path="", owned=False, within=()):
    """Each int and str in a type: its path, its marks, and whether something owns it."""
    outer, inner = get_origin(annotation), get_args(annotation)
    if outer is Annotated:
        yield from leaves(inner[0], (*marks, *inner[1:]), path, owned, within)
    elif outer is not None and outer is not Literal:
        keyed = len(inner) == 2 and any(mark in _OWNERS for mark in get_args(inner[0]))
        passed_on = marks if type(None) in inner or ANONYMOUS in marks else ()
        for each in inner:
            yield from leaves(each, passed_on, path, owned or keyed, within)
    elif annotation in (int, str):
        yield annotation, path, marks, owned
    elif isinstance(annotation, type) and issubclass(annotation, BaseModel):
        if annotation in within:
            return
        fields = annotation.model_fields
        owned = owned or issubclass(annotation, Written | Character)
        owned = owned or any(
            field.is_required() and any(mark in _OWNERS for mark in field.metadata)
            for field in fields.values()
        )
        for name, field in fields.items():
            here = f"{annotation.__name__}.{name}"
            yield from leaves(field.annotation, field.metadata, here, owned, (*within, annotation))


def unmarked_ints(model):
    return {path for kind, path, marks, _owned in leaves(model) if kind is int and not marks}


def ownerless_texts(model):
    return {
        path
        for kind, path, marks, owned in leaves(model)
        if kind is str and not owned and ANONYMOUS not in marks
    }


@pytest.mark.parametrize("model", [*TABLES, *OF_FEATURES, Record])
def test_a_stored_int_is_a_reference_or_an_amount(model):
    assert unmarked_ints(model) == set()


@pytest.mark.parametrize(
    "model", [*TABLES, *(m for each in features() for m in (each.state, each.scene_state) if m)]
)
def test_a_stored_text_has_an_owner_or_is_anonymous_on_purpose(model):
    assert ownerless_texts(model) == set()


def test_these_checks_find_what_they_look_for():
    class Debt(Model):
        to: CharacterId
        over: str

    class Careless(Model):
        foe: int
        gold: dict[UserId, list[int]]
        count: Amount
        motto: str
        said: Words
        debts: list[Debt]

    assert unmarked_ints(Careless) == {"Careless.foe", "Careless.gold"}
    assert ownerless_texts(Careless) == {"Careless.motto"}
