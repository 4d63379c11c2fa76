"""Stored fields that say what they hold, and the one walk that finds them in any model.

A field that names a user, a character, a scene or a place has one of the types below. So moving
a scene, revealing a private place, hiding a character and forgetting a user need no code in a
game or a feature: each is one `rewrite` of the whole table.
"""

import operator
from collections.abc import Callable, Collection, Iterable, Mapping
from enum import Enum, auto
from functools import cache
from types import NoneType, UnionType
from typing import Annotated, Any, Literal, TypeVar, Union, get_args, get_origin

from pydantic import BaseModel
from pydantic.fields import FieldInfo

from bot.rules import mentions
from bot.rules.model import Model, default_of


class Kind(Enum):
    USER = auto()
    CHARACTER = auto()
    SCENE = auto()
    CHANNEL = auto()
    PRIVATE_PLACE = auto()
    NUMBER = auto()
    TIME = auto()
    AMOUNT = auto()
    """An int that is marked as an `Amount`, or that has limits of its own."""
    UNMARKED = auto()
    """An int that says nothing about itself. The contract suite allows none."""
    WRITTEN = auto()
    """Not an int, but any model that is `Written`."""


UserId = Annotated[int, Kind.USER]
CharacterId = Annotated[int, Kind.CHARACTER]
SceneId = Annotated[int, Kind.SCENE]
ChannelId = Annotated[int, Kind.CHANNEL]
PrivateTo = Annotated[int, Kind.PRIVATE_PLACE] | None
"""The private thread or channel in which something was said, if it was said in one."""
Number = Annotated[int, Kind.NUMBER]
"""A journal number, or an id that was made from one."""
Timestamp = Annotated[int, Kind.TIME]
Amount = Annotated[int, Kind.AMOUNT]
"""A count, a score or a position: an int that names nothing."""


class Origin(Model):
    """Who wrote something, and who may read it. `Act.origin` makes one."""

    author: UserId | None = None
    """None if the bot wrote it, or if it was stored before authors were."""
    private_to: PrivateTo = None
    secret: bool = False
    """Only GMs read it."""
    own: bool = False
    """Its author reads it too, even if it is secret and they are no GM."""

    @property
    def audience(self) -> Literal["table", "gm"]:
        return "gm" if self.secret else "table"

    @property
    def mark(self) -> str:
        """A word for whoever can read it that others can't."""
        if self.secret:
            return "secret"
        return "" if self.private_to is None else "private"

    def quoting(self, words: str) -> str:
        """Its author's words, for a log line. They go from there when the author is forgotten."""
        return mentions.of(self.author, words, "user") if self.author else words

    def revealed(self) -> "Origin":
        return self.model_copy(update={"secret": False})

    def shares_place(self, other: "Origin") -> bool:
        return self.private_to == other.private_to


def upgraded_origin(old: dict[str, Any]) -> dict[str, Any]:
    """For a game's upgrade step: take the place that format 2 stored, and make it an Origin."""
    return {"private_to": old.pop("private_to", None)}


class Written(Model):
    """Something that holds a user's words. It is shown, exported and forgotten by its origin."""

    origin: Origin

    def lose_words(self) -> bool:
        """For someone who can't read it. Returns whether numbers are left that they still need."""
        return False

    def also_read_by(self) -> Collection[int]:
        """The characters whose owners can read it, however secret it is and wherever they are."""
        return ()


class Words(Written):
    """One piece of text in something that is otherwise the table's. Give its field a default."""

    origin: Origin = Origin()
    text: str = ""

    def __str__(self) -> str:
        """As a log line should have them."""
        return self.origin.quoting(self.text)


class Drop(Enum):
    DROP = auto()


DROP = Drop.DROP
"""Removes a value from its list or dict, or puts its field back to None or to its default.

A model or a tuple that can't do without the value is dropped in turn.
"""

Change = Callable[[Any], Any]
"""Given a value of one kind, it returns that value, another, or DROP."""
_Step = Callable[[Any, Change], Any]


def rewrite(model: BaseModel, kind: Kind, change: Change) -> None:
    """Change every value of one kind in a model, however deep it lies."""
    if _in_model(model, kind, change) is DROP:
        raise ValueError(f"a {type(model).__name__} can't do without what was dropped")


def drop(model: BaseModel, kind: Kind, gone: Collection[int]) -> None:
    if gone:
        rewrite(model, kind, lambda value: DROP if value in gone else value)


def swap(model: BaseModel, kind: Kind, old: Collection[int], new: int | None) -> None:
    if old:
        rewrite(model, kind, lambda value: new if value in old else value)


def found(model: BaseModel, kind: Kind) -> list[Any]:
    values: list[Any] = []

    def collect(value: Any) -> Any:
        values.append(value)
        return value

    rewrite(model, kind, collect)
    return values


def _in_model(model: BaseModel, kind: Kind, change: Change) -> Any:
    if kind is Kind.WRITTEN and isinstance(model, Written) and change(model) is DROP:
        return DROP
    for name, field, step in _plan(type(model), kind):
        old = getattr(model, name)
        new = step(old, change)
        if new is DROP:
            if field.is_required():
                return DROP
            new = default_of(field)
        if new is not old:
            setattr(model, name, new)
    return model


@cache
def _plan(model: type[BaseModel], kind: Kind) -> list[tuple[str, FieldInfo, _Step]]:
    """Worked out once from the annotations, so that a walk visits only what can matter."""
    plan = []
    for name, field in model.model_fields.items():
        if step := _step_for(field.annotation, field.metadata, kind, (model,)):
            plan.append((name, field, step))
    return plan


def _step_for(
    annotation: Any, marks: Collection[object], kind: Kind, within: tuple[type, ...]
) -> _Step | None:
    """How to rewrite a value of one type, or None if it can hold nothing of this kind.

    `marks` are what it is annotated with, and `within` are the models that it lies in.
    """
    outer = get_origin(annotation)
    inner = get_args(annotation)
    if outer is Annotated:
        return _step_for(inner[0], [*marks, *inner[1:]], kind, within)
    if outer is Literal:
        return None
    if outer in (Union, UnionType):
        steps = [_step_for(each, marks, kind, within) for each in inner]
        return _in_either([step for step in steps if step], optional=NoneType in inner)
    if outer is not None:
        parts = [_step_for(each, [], kind, within) for each in inner]
        if Ellipsis in inner:
            outer = list
        return _in_container(outer, parts) if any(parts) else None
    if annotation is int:
        return _on_int if _kind_of(marks) is kind else None
    if _may_hold(annotation, kind, within):
        return lambda value, change: (
            _in_model(value, kind, change) if isinstance(value, BaseModel) else value
        )
    return None


def _kind_of(marks: Collection[object]) -> Kind:
    for mark in marks:
        if isinstance(mark, Kind):
            return mark
    return Kind.AMOUNT if marks else Kind.UNMARKED


def _may_hold(annotation: Any, kind: Kind, within: tuple[type, ...]) -> bool:
    # A sheet or a feature's state is declared only as some model, so the walk has to look.
    if annotation in (Model, Any) or isinstance(annotation, TypeVar):
        return True
    if not (isinstance(annotation, type) and issubclass(annotation, BaseModel)):
        return False
    if annotation in within or (kind is Kind.WRITTEN and issubclass(annotation, Written)):
        return True
    deeper = (*within, annotation)
    fields = annotation.model_fields.values()
    return any(_step_for(each.annotation, each.metadata, kind, deeper) for each in fields)


def _on_int(value: Any, change: Change) -> Any:
    return change(value) if type(value) is int else value


def _unchanged(value: Any, _change: Change) -> Any:
    return value


def _in_either(steps: list[_Step], *, optional: bool) -> _Step | None:
    """Each step passes over a value that isn't of its own type."""

    def in_either(value: Any, change: Change) -> Any:
        for step in steps:
            new = step(value, change)
            if new is DROP and optional:
                return None
            if new is not value or isinstance(value, BaseModel):
                return new
        return value

    return in_either if steps else None


def _in_container(outer: type, parts: list[_Step | None]) -> _Step:
    steps = [part or _unchanged for part in parts]

    def in_dict(value: Any, change: Change) -> Any:
        if not (value and isinstance(value, dict)):
            return value
        pairs = [(steps[0](key, change), steps[1](each, change)) for key, each in value.items()]
        if _all_same((key for key, _ in pairs), value) and _all_same(
            (v for _, v in pairs), value.values()
        ):
            return value
        return {key: each for key, each in pairs if key is not DROP and each is not DROP}

    def in_tuple(value: Any, change: Change) -> Any:
        if not isinstance(value, tuple):
            return value
        items = tuple(step(each, change) for step, each in zip(steps, value, strict=True))
        return DROP if any(each is DROP for each in items) else items

    def in_list(value: Any, change: Change) -> Any:
        if not (value and isinstance(value, list | set | frozenset | tuple)):
            return value
        items = [steps[0](each, change) for each in value]
        if _all_same(items, value):
            return value
        return type(value)(each for each in items if each is not DROP)

    if issubclass(outer, Mapping):
        return in_dict
    return in_tuple if outer is tuple else in_list


def _all_same(new: Iterable[Any], old: Iterable[Any]) -> bool:
    return all(map(operator.is_, new, old))
