"""Words in a character's voice, with [[rolls]] in them: alone, or along with a move."""

import re
import unicodedata
from collections.abc import Iterable
from dataclasses import dataclass

from bot.dice.rolling import STRUCK, Result
from bot.dice.tree import Expression, span_of
from bot.rules import mentions, rolls
from bot.rules.blocks import Block, Span
from bot.rules.cards import Question
from bot.rules.entry import Entry
from bot.rules.errors import RuleError
from bot.rules.game import game_of
from bot.rules.speech import Speech, inline_dice, portrait_name
from bot.rules.table import Act, AnyCharacter, AnyTable
from bot.rules.text import clip, joined, length, printable, tidy

POST_LIMIT = 4000
ROLL_LIMIT = 10
END_TURN = Question("end", "End my turn", 0, value="yes", kind="tick")

_SHOWN_LIMIT = 4800
"""With its rolls, a literal post must fit one message after every sign in it has been escaped."""
_ROLL_LENGTH = 45
_KEPT = "from a kept sheet"
_SIGNS = re.compile(r"[\\*_~|`<(:@\U00010000-\U0010ffff]|^\s*[-#>\d]", re.MULTILINE)
_GM_NAMES = ("GM", "DM", "Game Master", "Dungeon Master", "Narrator", "Admin", "Tablekeep")
_LOOK_ALIKES = str.maketrans("авекмнорстухѕіјԍɢαβεικμορτ01i5", "abekmhopctyxsljggabelkmoptolls")
_MENTION = re.compile(r"<@!?([0-9]{1,20})>")


@dataclass(frozen=True, slots=True)
class Draft:
    """A post that has been checked, and whose dice have yet to be rolled."""

    speech: Speech
    dice: list[tuple[Expression, bool]]
    """Each roll, and whether it reads a kept sheet."""
    speaker: str = ""


def question(key: str, *, required: bool = True) -> Question:
    example = "*Formatting* works, and [[1d20+2]] rolls"
    return Question(key, "Your post", POST_LIMIT, example, required=required, long=True)


def draft(
    table: AnyTable,
    act: Act,
    character: AnyCharacter | None,
    text: str,
    *,
    may_be_blank: bool = False,
) -> Draft:
    formatted = table.settings.formatting == "on"
    text = "" if may_be_blank and not text.strip() else checked(text, formatted=formatted)
    typed = inline_dice(text, formatted=formatted)
    try:
        dice = [rolls.read_for(table, act, character, each) for each in typed[: ROLL_LIMIT + 1]]
    except RuleError as error:
        way = "\nIf that isn't a roll, put it in `backticks`." if formatted else ""
        raise RuleError(f"{error}{way}") from None
    if sum(part.repeats for each in dice for part in each.parts) > ROLL_LIMIT:
        raise RuleError(f"A post holds up to {ROLL_LIMIT} rolls. Split it.")
    stats = game_of(table).stats(table, character) if character else {}
    if scores := [score for each in dice for score in rolls.scores_in(each, stats)]:
        score = scores[0]
        # A post's rolls can't be changed afterwards, so this isn't left to a note.
        raise RuleError(
            f"That adds all of {score}. For its modifier, write @{{{score} mod}}. "
            f"If you mean the score, write (@{{{score}}})."
        )
    kept = [rolls.reads_a_kept_sheet(table, act, character, each) for each in typed]
    speech = Speech(text=text, formatted=formatted)
    return Draft(speech, list(zip(dice, kept, strict=True)), character.name if character else "")


def rolled(act: Act, post: Draft) -> Speech:
    speech = post.speech
    for each, kept in post.dice:
        results = rolls.results_of(each, act.dice.for_character(kept))
        working = _KEPT if kept else "; ".join(_working(result, each.note) for result in results)
        speech.rolls.append((", ".join(map(_total, results)), working.split(STRUCK)))
    return speech


def attach(table: AnyTable, act: Act, entry: Entry, post: Draft) -> Speech:
    """Roll its dice, and make it the entry's."""
    speech = rolled(act, post)
    entry.speech = speech
    speech.portrait = portrait_name(entry.portrait)
    speech.caution = _caution(table, act, post.speaker or entry.headline)
    named = dict.fromkeys(map(int, _MENTION.findall(speech.text))) if speech.formatted else {}
    entry.mentions = [user for user in named if user in table.names]
    return speech


def _caution(table: AnyTable, act: Act, name: str) -> str:
    look = _look_of(name)
    gm = game_of(table).gm
    if look == _look_of(act.name):
        return ""
    if act.user not in table.gms and look.removeprefix("the") in map(_look_of, (gm, *_GM_NAMES)):
        return f"⚠ not the {gm}"
    # A stand-in plays a character that may well be named after its own player.
    owners = [
        each.owner
        for each in table.characters
        if each.lent_to == act.user and each.name == mentions.plain(name)
    ]
    others = (each for user, each in table.names.items() if user not in (act.user, *owners))
    return next(
        (f"⚠ not the member {each}" for each in others if look and _look_of(each) == look), ""
    )


def _look_of(name: str) -> str:
    """Without accents, signs and spaces, and with letters that look alike made the same."""
    letters = unicodedata.normalize("NFKD", name).casefold().translate(_LOOK_ALIKES)
    return "".join(filter(str.isalnum, letters)).replace("rn", "m")


def _total(result: Result) -> str:
    if (target := result.part.target) is None:
        return str(result.total)
    return f"{result.total} {'✅' if span_of(*target).holds(result.total) else '❌'}"


def _working(result: Result, note: str) -> str:
    working = clip(joined(result.detail, result.part.label, note, by=" "), _ROLL_LENGTH)
    return working + STRUCK * (working.count(STRUCK) % 2)


def alone(table: AnyTable, act: Act, character: AnyCharacter, post: Draft) -> Entry:
    entry = Entry(headline=str(character), about=[character.id], portrait=character.portrait)
    attach(table, act, entry, post)
    entry.undoable = False
    return entry


def as_shown(table: AnyTable, texts: Iterable[str]) -> list[Block]:
    """With their formatting, where posts keep theirs."""
    if table.settings.formatting == "off":
        return list(texts)
    return [[Span(style="prose", text=text)] for text in texts]


def checked(text: str, *, formatted: bool) -> str:
    # Lists and code blocks need their indents.
    clean = printable if formatted else tidy
    text = "\n".join(clean(line).rstrip() for line in text.splitlines()).strip()
    if not text:
        raise RuleError("That post is blank. Write something, or leave text out for a form.")
    if formatted and length(text) > POST_LIMIT:
        raise RuleError(
            f"A post takes up to {POST_LIMIT:,} characters, and an emoji counts as two. Split it."
        )
    if not formatted and (
        len(text) > POST_LIMIT or len(text) + len(_SIGNS.findall(text)) > _SHOWN_LIMIT
    ):
        raise RuleError(
            f"A post takes up to {POST_LIMIT:,} characters, or fewer if many are signs. Split it."
        )
    return text
