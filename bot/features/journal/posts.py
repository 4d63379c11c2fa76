"""Posts made in a character's voice, with [[rolls]] in them."""

import re

from bot.dice.rolling import STRUCK
from bot.dice.tree import span_of
from bot.features.journal.history import Record
from bot.rules import access, rolls
from bot.rules.access import Who
from bot.rules.cards import Button, Card, Form, Question, person, tag
from bot.rules.entry import INLINE, Entry, Speech
from bot.rules.errors import Outdated, RuleError
from bot.rules.game import game_of
from bot.rules.table import Act, AnyCharacter, AnyTable
from bot.rules.text import clip, tidy

POST_LIMIT = 4000
ROLL_LIMIT = 10
_SHOWN_LIMIT = 4800
"""With its rolls, a post must fit one message after every sign in it has been escaped."""
_ROLL_LENGTH = 45
_SIGNS = re.compile(r"[\\*_~|`<(:@\U00010000-\U0010ffff]|^\s*[-#>\d]", re.MULTILINE)


def form(table: AnyTable, act: Act, who: Who | None = None) -> Form:
    character = _speaker(table, act, who)
    question = Question(
        "text", "Your post", POST_LIMIT, "[[1d20+2]] rolls", required=True, long=True
    )
    name = character.name if character else game_of(table).gm
    return Form(f"Post as {name}", [question], "say", (character.id,) if character else ())


def say(table: AnyTable, act: Act, text: str, who: Who | None = None) -> Entry:
    character, text = _speaker(table, act, who), _checked(text)
    stats = rolls.from_sheet(game_of(table).stats(table, character) if character else {})
    dice = [rolls.with_stats(tidy(typed), stats) for typed in INLINE.findall(text)]
    for each in dice:
        parts = rolls.expression_of(each).parts
        if len(parts) > 1 or parts[0].repeats > 1:
            raise RuleError("Each [[ ]] holds one roll. Use another pair for the next.")
    speech = Speech(text=text)
    for each in dice:
        (result,) = rolls.results_of(each, act.dice.handful)
        target = result.part.target
        verdict = "" if target is None else " ✅" if span_of(*target).holds(result.total) else " ❌"
        speech.rolls.append(
            (f"{result.total}{verdict}", clip(result.detail, _ROLL_LENGTH).split(STRUCK))
        )
    if character is None:
        return Entry(headline=game_of(table).gm, speech=speech)
    about = [] if character.hidden else [character.id]
    return Entry(headline=character.name, speech=speech, about=about, portrait=character.portrait)


def about_post(act: Act, record: Record | None) -> Card:
    record, _speech = _post(record)
    card = Card(
        f"Post #{record.number}",
        [[f"{record.entry.headline}, written by ", person(record.user, record.name)]],
    )
    card.buttons = buttons(record.number) if record.user == act.user else []
    return card


def buttons(number: int) -> list[Button]:
    return [Button("Edit", "say.edit", (number,)), Button("Delete…", "say.delete", (number,))]


def edit_form(act: Act, record: Record | None) -> Form:
    record, speech = _own_post(act, record)
    question = Question(
        "text",
        "Your post; leave its rolls as they are",
        POST_LIMIT,
        value=speech.text,
        required=True,
        long=True,
    )
    return Form("Edit your post", [question], "say.edited", (record.number, tag(speech.text)))


def delete_preview(act: Act, record: Record | None) -> Card:
    record, speech = _own_post(act, record)
    lines = [
        clip(tidy(speech.text), 200),
        "This can't be undone. Its rolls stay." if speech.rolls else "This can't be undone.",
    ]
    confirm = Button("Delete", "say.deleted", (record.number,), "danger")
    return Card("Delete this post?", list(lines), [confirm, Button("Cancel", "cancel")])


def revised(act: Act, record: Record | None, text: str | None, stamp: str | None = None) -> Entry:
    """The post with new words, or with none. Its rolls are never touched."""
    record, speech = _own_post(act, record)
    if stamp not in (None, tag(speech.text)):
        raise Outdated("That post", (record.number, tag(speech.text)))
    dice = INLINE.findall(speech.text)
    if text is None:
        speech.text, speech.state = " ".join(f"[[{each}]]" for each in dice), "deleted"
    elif INLINE.findall(text := _checked(text)) != dice:
        raise RuleError(
            "A post's rolls can't be changed, added or removed. Leave each [[ ]] as it was."
        )
    else:
        speech.text, speech.state = text, "edited"
    return record.entry


def _speaker(table: AnyTable, act: Act, who: Who | None) -> AnyCharacter | None:
    """A GM with no character narrates, and a hidden one speaks only when named."""
    active = access.active(table, act.user)
    if who is None and access.is_gm(table, act) and (active is None or active.hidden):
        return None
    return access.acting(table, act, who)


def _checked(text: str) -> str:
    text = "\n".join(map(tidy, text.splitlines())).strip()
    if not text:
        raise RuleError("That post is blank. Write something, or leave text out for a form.")
    if len(text) > POST_LIMIT or len(text) + len(_SIGNS.findall(text)) > _SHOWN_LIMIT:
        raise RuleError(
            f"A post takes up to {POST_LIMIT:,} characters, or fewer if many are signs. Split it."
        )
    if len(INLINE.findall(text)) > ROLL_LIMIT:
        raise RuleError(f"A post holds up to {ROLL_LIMIT} rolls. Split it.")
    return text


def _post(record: Record | None) -> tuple[Record, Speech]:
    if record is None or record.entry.speech is None:
        raise RuleError("There is no post with that number. It is the # under the post.")
    return record, record.entry.speech


def _own_post(act: Act, record: Record | None) -> tuple[Record, Speech]:
    record, speech = _post(record)
    if record.user != act.user:
        raise RuleError("Only its author can change a post. Ask them.")
    if speech.state == "deleted":
        raise RuleError("That post has been deleted. Make a new one with /say.")
    return record, speech
