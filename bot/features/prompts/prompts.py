"""The moves of a prompt: the GM asks, and each player posts or passes."""

from bot.core.journal import markup
from bot.features.away import absence
from bot.features.lulls import lulls
from bot.features.prompts.state import PROMPT_LENGTH, PROMPT_LIMIT, Prompt, Prompts
from bot.features.prompts.waiting import KIND, as_ask, silent
from bot.rules import access, asks, posts, scenes
from bot.rules.cards import Button, Card, Form, Question
from bot.rules.entry import Entry
from bot.rules.errors import RuleError, stale
from bot.rules.game import game_of
from bot.rules.table import Act, AnyCharacter, AnyTable, Patience, Viewer
from bot.rules.text import clip, limited, listed, within

HOURS_LIMIT = 720
ASK = Button("Ask for posts…", "prompt.form")

_USUAL = "What do you do?"


def form(table: AnyTable, act: Viewer) -> Form:
    access.require_gm(table, act, "ask for posts")
    question = Question("text", "What do you ask?", PROMPT_LENGTH, _USUAL, long=True)
    return Form("Ask for posts", [question], "prompt")


def ask(
    table: AnyTable,
    act: Act,
    text: str | None = None,
    who: str | None = None,
    hours: int | None = None,
) -> Entry:
    access.require_gm(table, act, "ask for posts")
    typed = (text or act.answer("text")).strip() or _USUAL
    text = limited(typed, "A prompt", PROMPT_LENGTH)
    # It is as much the GM's prose as a post is.
    prose = posts.draft(table, act, None, typed)
    if table.settings.formatting == "on":
        text = clip(markup.plain(typed, table.names), PROMPT_LENGTH) or _USUAL
    patience = _patience(table, hours)
    ids = [each.id for each in _asked(table, act, who)]
    prompts = Prompts.of(table)
    # A new question replaces the last one that they were asked here.
    for earlier in prompts.open:
        if table.asked[earlier.key].place.channel == act.channel:
            earlier.waiting = [each for each in earlier.waiting if each not in ids]
    prompts.open = [each for each in prompts.open if silent(table, each)]
    if len(prompts.open) >= PROMPT_LIMIT:
        raise RuleError(f"A scene waits on up to {PROMPT_LIMIT} prompts. Close one from the board.")
    # Someone who is away isn't pinged, so they mustn't come back to a deadline.
    present = [each for each in ids if not access.is_away(table, table.character(each))]
    prompt = Prompt(id=act.number, question=act.words(text), waiting=present, patience=patience)
    prompts.open.append(prompt)
    entry = Entry(headline=f"The {game_of(table).gm} asks", about=list(ids))
    entry.lines = posts.rolled(act, prose).blocks()
    entry.narration = typed != _USUAL
    asks.start(table, act, entry, KIND, as_ask(table, prompt))
    return entry


def answer(table: AnyTable, act: Act, *, post: bool) -> bool:
    """This user has written. A post answers, and an ordinary message shows that they are here."""
    changed = False
    for prompt in Prompts.of(table).open:
        asked = table.asked[prompt.key]
        in_the_open = not act.private and asks.is_here(table, act, prompt.key)
        was_asked_here = asked.place.channel == act.channel or act.user in asked.outside
        if not (asked.place.channel == act.channel or (in_the_open and (post or was_asked_here))):
            continue
        theirs = [c for c in prompt.waiting if access.plays(table, act, table.character(c))]
        if post:
            prompt.waiting = [each for each in prompt.waiting if each not in theirs]
        else:
            theirs = [each for each in theirs if each not in prompt.wrote]
            prompt.wrote += theirs
        changed |= bool(theirs)
    return changed


def decline(table: AnyTable, act: Act, prompt_id: int) -> Entry:
    prompt = _find(table, prompt_id)
    theirs = [c for c in map(table.character, prompt.waiting) if access.plays(table, act, c)]
    if not theirs:
        raise RuleError("That isn't waiting for you, so there is no need to pass.")
    prompt.waiting = [each for each in prompt.waiting if each not in {c.id for c in theirs}]
    absence.turned_up(table, act.user)
    names = listed(str(each) for each in theirs)
    if not any(each.id in prompt.wrote for each in theirs):
        return Entry(headline=f"Passed: {names}", minor=True)
    entry = Entry(headline=f"Answered: {names}", minor=True)
    way = "To keep it there, hold your message, and tap Apps, then Add to story."
    entry.aside = Card("An ordinary message isn't in the book", [way])
    return entry


def close(table: AnyTable, act: Act, prompt_id: int) -> Entry:
    access.require_gm(table, act, "stop waiting for posts")
    Prompts.of(table).open.remove(_find(table, prompt_id))
    return Entry(headline="No longer waiting for posts", minor=True)


def settle(table: AnyTable, act: Act, entry: Entry) -> None:
    """Tell the GM of each prompt that has nobody left to wait for."""
    prompts = Prompts.of(table)
    for prompt in [each for each in prompts.open if not silent(table, each)]:
        prompts.open.remove(prompt)
        text = "Everyone who is here has answered." if prompt.waiting else "Everyone has answered."
        if asked := table.asked.get(prompt.key):
            lulls.hand_to_gm(table, act, asked.place, text)


def _patience(table: AnyTable, hours: int | None) -> Patience:
    limit = table.settings.pass_after if hours is None else within(hours, "Hours", 0, HOURS_LIMIT)
    remind = table.settings.remind_after
    return Patience(remind=min(remind, limit // 2) if limit else remind, limit=limit)


def _asked(table: AnyTable, act: Act, who: str | None) -> list[AnyCharacter]:
    everyone = scenes.players(table)
    if who is None and act.private and not scenes.here(table):
        raise RuleError(
            "In a private place, say who is asked, or give it a cast with /scene start."
        )
    asked = access.find_all(table, act, who, everyone) if who else everyone
    if gms := [each.name for each in asked if each.owner is None]:
        raise RuleError(f"A prompt is for players. Leave out {listed(gms)}.")
    if not any(not access.is_away(table, each) for each in asked):
        raise RuleError(
            "No player is here to ask. Name some in who, or bring them in with /scene cast."
        )
    return asked


def _find(table: AnyTable, prompt_id: int) -> Prompt:
    for prompt in Prompts.of(table).open:
        if prompt.id == prompt_id:
            return prompt
    raise stale("That prompt is over.")
