"""Posts that have been made: who wrote one, and editing or deleting it."""

from bot.features.journal.history import Record
from bot.features.prose import markup
from bot.rules import posts
from bot.rules.blocks import person
from bot.rules.cards import Button, Card, Form, Question, tag
from bot.rules.entry import Entry, Speech, inline_dice
from bot.rules.errors import Outdated, RuleError
from bot.rules.posts import POST_LIMIT
from bot.rules.table import Act


def about_post(act: Act, record: Record | None, moderates: bool) -> Card:
    record, speech = _post(record)
    card = Card(
        f"Post #{record.number}",
        [
            [
                f"{speech.name or record.entry.headline}, written by ",
                person(record.user, record.name),
            ]
        ],
    )
    if record.imported:
        card.lines.append("It came in an imported file.")
    if speech.state != "deleted" and (record.user == act.user or moderates):
        card.buttons = buttons(record.number)[record.user != act.user :]
    return card


def buttons(number: int) -> list[Button]:
    return [Button("Edit", "say.edit", (number,)), Button("Delete…", "say.delete", (number,))]


def edit_form(act: Act, record: Record | None, _moderates: bool) -> Form:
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


def delete_preview(act: Act, record: Record | None, moderates: bool) -> Card:
    record, speech = _own_post(act, record, moderates)
    lines = [
        markup.gist(speech, 200, {}),
        "This can't be undone. Its rolls stay." if speech.rolls else "This can't be undone.",
    ]
    confirm = Button("Delete", "say.deleted", (record.number,), "danger")
    return Card("Delete this post?", list(lines), [confirm, Button("Cancel", "cancel")])


def revised(
    act: Act,
    record: Record | None,
    text: str | None,
    stamp: str | None = None,
    moderates: bool = False,
) -> Entry:
    """The post with new words, or with none. Its rolls are never touched."""
    record, speech = _own_post(act, record, moderates and text is None)
    if stamp not in (None, tag(speech.text)):
        raise Outdated("That post", (record.number, tag(speech.text)))
    dice = inline_dice(speech.text, formatted=speech.formatted)
    if text is None:
        speech.text = " ".join(f"[[{each}]]" for each in dice) if speech.rolls else ""
        speech.state = "deleted"
        speech.files = []
        speech.reply = None
    elif (
        inline_dice(
            text := posts.checked(text, formatted=speech.formatted), formatted=speech.formatted
        )
        != dice
    ):
        raise RuleError(
            "A post's rolls can't be changed, added or removed. Leave each [[ ]] as it was."
        )
    else:
        speech.text = text
        speech.state = "edited"
    return record.entry


def _post(record: Record | None) -> tuple[Record, Speech]:
    if record is None or record.entry.speech is None:
        raise RuleError("That isn't a post in this story. A post's number is the # under it.")
    return record, record.entry.speech


def _own_post(act: Act, record: Record | None, moderates: bool = False) -> tuple[Record, Speech]:
    record, speech = _post(record)
    if record.user != act.user and not moderates:
        raise RuleError("Only its author can change a post, though a GM or admin can delete it.")
    if speech.state == "deleted":
        raise RuleError("That post has been deleted. Make a new one with /say.")
    return record, speech
