"""Help pages. Their text is the project's own, with `backticks` around what to type."""

from collections.abc import Mapping

from bot.core import board, waiting
from bot.rules import access
from bot.rules.blocks import Block, Section, code, section
from bot.rules.cards import Button, Card, Menu, Option
from bot.rules.game import game_of
from bot.rules.model import Model
from bot.rules.names import pick
from bot.rules.table import AnyTable, Viewer

FIRST = "start"

_ANY_TIME = (
    "`/status` posts the board.",
    "`/log` shows what happened.",
    "`/undo` takes back a mistake.",
)


class Topic(Model):
    title: str
    text: str
    game: str = ""


def page(topics: Mapping[str, Topic], typed: str | None) -> Card:
    key = pick(typed or FIRST, {key: key for key in topics}, "help topic")
    lines = [_line(text) for text in topics[key].text.strip().splitlines() if text]
    # A heading opens a section, to which the lines after it belong.
    blocks: list[Block] = []
    for line in lines:
        if blocks and isinstance(blocks[-1], Section) and not isinstance(line, Section):
            blocks[-1].lines.append(line)
        else:
            blocks.append(line)
    return Card(
        topics[key].title,
        blocks,
        menus=[_menu(topics, topics[key].game)],
        again=Button("", "help", (key,)),
    )


def at_table(table: AnyTable, act: Viewer, topics: Mapping[str, Topic]) -> Card:
    """What this user can do next, here."""
    game = game_of(table)
    character = access.active(table, act.user)
    steps = []
    if table.closed:
        steps.append(f"This table is closed. Its {game.gm} can reopen it with `/table resume`.")
    elif access.is_gm(table, act) and game.needs_gm:
        players = any(each.owner is not None for each in access.visible(table, act))
        steps.append(
            f"Tap {game.gm}… to run the scene." if players else "Ask your players to tap Join."
        )
        steps.append("Narrate with `/say`, and ask for posts with `/prompt`.")
    elif character is None:
        steps.append("Tap Join to make a character.")
    else:
        steps += ["Tap Sheet to roll.", "Write your story with `/say`."]
    lines = section("Waiting on you", waiting.lines(table, act))
    lines += section("Next for you", [_line(step) for step in steps])
    lines += section("Any time", [_line(text) for text in _ANY_TIME])
    buttons = [
        *board.private_board(table, act).buttons,
        Button(f"How to play {game.title}", "help", (game.key,)),
    ]
    return Card(f"{table.title} · {game.title}", lines, buttons, [_menu(topics, game.key)])


def _menu(topics: Mapping[str, Topic], game: str) -> Menu:
    """A menu is short, so a game's further pages are listed only from that game."""
    listed = {name: t for name, t in topics.items() if t.game in ("", name, game)}
    options = [Option(name, topic.title, name) for name, topic in listed.items()]
    return Menu("topic", "Another topic", options, "help")


def _line(text: str) -> Block:
    if text.startswith("# "):
        return Section(heading=text[2:])
    return [code(piece) if index % 2 else piece for index, piece in enumerate(text.split("`"))]
