"""Help pages. Their text is the project's own, with `backticks` around what to type."""

from collections.abc import Mapping

from bot.rules.cards import Button, Card, Line, Menu, Option, bold, code
from bot.rules.model import Model
from bot.rules.names import pick

FIRST = "start"


class Topic(Model):
    title: str
    text: str


def page(topics: Mapping[str, Topic], typed: str | None) -> Card:
    key = pick(typed or FIRST, {key: key for key in topics}, "help topic")
    options = [Option(name, topic.title, name) for name, topic in topics.items()]
    return Card(
        topics[key].title,
        [_line(text) for text in topics[key].text.strip().splitlines()],
        menus=[Menu("topic", "Another topic", options, "help")],
        again=Button("", "help", (key,)),
    )


def _line(text: str) -> Line:
    if text.startswith("# "):
        return [bold(text[2:])]
    return [code(piece) if index % 2 else piece for index, piece in enumerate(text.split("`"))]
