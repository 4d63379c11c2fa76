"""The draft of a recap. It holds only facts from the lines that it is given."""

import re

from bot.core.journal import markup
from bot.core.journal.history import Logged
from bot.features.chapters.state import RECAP_LENGTH, Lines
from bot.rules import mentions, posts
from bot.rules.cards import Button, Card
from bot.rules.situation import NOBODY
from bot.rules.table import AnyTable
from bot.rules.text import counted, length, listed, tidy

_QUOTE_LENGTH = 200
_MOST_NAMES = 12
_LAST_LINE = 50
_GAP = "\0"
_GAP_IN_A_LIST = re.compile("^(\0(, | and )?)+|(, | and )\0")


class Draft:
    """Give it the table and the lines as every player may see them, oldest first."""

    def __init__(self, table: AnyTable) -> None:
        self._table = table
        self._players = {each.id: each for each in table.characters if each.owner}
        self._there: dict[int, dict[str, None]] = {}
        """The names of each player's characters. They go when that player is forgotten."""
        self._facts: Lines = []

    def add(self, logged: Logged) -> None:
        record = logged.record
        if logged.undone or not record.is_story:
            return
        for character in filter(None, map(self._players.get, record.about)):
            self._there.setdefault(character.owner or NOBODY, {})[character.name] = None
        speech = record.speech
        if speech and speech.key and speech.state != "deleted":
            words = markup.gist(speech, _QUOTE_LENGTH, {})
            self._note(logged.user, logged.number, f"{speech.name or record.headline}: “{words}”")
        for line in record.marked().milestone.splitlines() if record.milestone else ():
            # A clock's name is its keeper's words.
            quoted = [each.id for each in mentions.positions(line) if each.whose == "user"]
            self._milestone(next(iter(quoted), NOBODY), line)

    def lines(self) -> Lines:
        """What happened comes first, since a catch-up shows only a recap's opening."""
        cast: Lines = []
        for owner, names in list(self._there.items())[:_MOST_NAMES]:
            cast.append((owner, 0, self._as_typed(f"With {listed(names, most=2)}.")))
        room = RECAP_LENGTH - _LAST_LINE - sum(length(text) + 1 for _writer, _post, text in cast)
        lines: Lines = []
        for done, (writer, post, text) in enumerate(self._facts):
            room -= length(text) + 1
            if room < 0:
                left = counted(len(self._facts) - done, "more event")
                return [*lines, (NOBODY, 0, f"And {left}."), *cast]
            lines.append((writer, post, text))
        return [*lines, *cast]

    def _milestone(self, writer: int, marked: str) -> None:
        """A player's character who fell gets a line of their own, which is that player's."""
        story, _, out = marked.partition(" Out: ")
        fallen = [
            self._players[each] for each in sorted(mentions.ids(out)) if each in self._players
        ]
        if fallen:
            gaps = mentions.replaced(out, lambda who, name: _GAP if who in self._players else name)
            others = _GAP_IN_A_LIST.sub("", gaps).removesuffix(".")
            marked = f"{story} Out: {others}." if others else story
        # So does one who grew.
        named = [self._players[each] for each in mentions.ids(story) if each in self._players]
        if named and writer == NOBODY:
            writer = named[0].owner or NOBODY
        self._note(writer, 0, mentions.plain(marked))
        for character in fallen:
            self._note(character.owner or NOBODY, 0, f"Out: {character.name}.")

    def _note(self, writer: int, post: int, text: str) -> None:
        fact = (writer, post, self._as_typed(text))
        if self._facts[-1:] != [fact]:
            self._facts.append(fact)

    def _as_typed(self, text: str) -> str:
        """A recap is formatted, but a name in it must stay as it is."""
        return tidy(markup.escape(text) if self._table.settings.formatting == "on" else text)


def card(table: AnyTable, title: str, which: int, lines: Lines, key: int) -> Card:
    hint = "To have a post quoted here, hold it, and tap Apps, then Mark as key."
    shown = posts.as_shown(table, (text for _writer, _post, text in lines))
    write = Button("Edit and post…" if lines else "Write it…", "chapter.form", (which, key), "main")
    return Card(
        f"Draft · {title}",
        shown or ["Nothing that players can read has happened in it yet."],
        [write],
        footer=f"Only what players know. {hint}",
        again=Button("", "chapter.draft", (which,)),
    )
