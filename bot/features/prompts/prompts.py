"""Waiting for posts: the GM asks, the silent are reminded, and the GM is told how it went."""

from collections.abc import Collection

from bot.core.journal import markup
from bot.features.away import absence
from bot.rules import access, posts, scenes
from bot.rules.blocks import Block, Line, Quote, Span, bold, moment
from bot.rules.cards import POST, Button, Form, Question
from bot.rules.entry import Entry, Ping
from bot.rules.errors import RuleError, stale
from bot.rules.game import game_of
from bot.rules.speech import Speech
from bot.rules.table import HOUR, PROMPT_LENGTH, Act, AnyCharacter, AnyTable, Prompt
from bot.rules.text import clip, limited, listed, within

PROMPT_LIMIT = 10
HOURS_LIMIT = 720
ASK = Button("Ask for posts…", "prompt.form")

_DEADLINE = "prompt"
_NUDGE = "prompt-nudge"
_USUAL = "What do you do?"
_COUNTS_AS_A_TURN = 24
"""Missing a prompt that gave at least this many hours is missing a turn."""


def form(table: AnyTable, act: Act) -> Form:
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
    lines: list[Block] = [text]
    if table.settings.formatting == "on":
        # It is as much the GM's prose as a post is.
        lines = list(Speech(text=posts.checked(typed, formatted=True), formatted=True).lines())
        text = clip(markup.plain(typed, table.names), PROMPT_LENGTH) or _USUAL
    hours = table.settings.pass_after if hours is None else within(hours, "Hours", 0, HOURS_LIMIT)
    asked = _asked(table, act, who)
    # A new question replaces the last one that they were asked here.
    for earlier in (each for each in table.prompts if each.channel == act.channel):
        earlier.waiting = [each for each in earlier.waiting if each not in {c.id for c in asked}]
    table.prompts = [each for each in table.prompts if _silent(table, each)]
    if len(table.prompts) >= PROMPT_LIMIT:
        raise RuleError(f"A scene waits on up to {PROMPT_LIMIT} prompts. Close one from the board.")
    ids = [each.id for each in asked]
    prompt = Prompt(
        id=act.number, channel=act.channel, private=act.private, text=text, waiting=ids, hours=hours
    )
    table.prompts.append(prompt)
    if hours:
        table.timers[key(prompt)] = act.timer(hours * HOUR)
    remind = table.settings.remind_after
    if remind := min(remind, hours // 2) if hours else remind:
        table.timers[f"{_NUDGE} {prompt.id}"] = act.timer(remind * HOUR)
    entry = Entry(headline=f"The {game_of(table).gm} asks", lines=lines, about=ids)
    return _asking(table, prompt, entry, "Your post, please.")


def answer(table: AnyTable, act: Act, *, anywhere: bool) -> bool:
    """This user has written: in the place that asked, or in a post that counts `anywhere`."""
    answered = False
    for prompt in table.prompts:
        if prompt.channel == act.channel or (anywhere and not prompt.private):
            rest = [c for c in prompt.waiting if not access.plays(table, act, table.character(c))]
            answered |= rest != prompt.waiting
            prompt.waiting = rest
    return answered


def decline(table: AnyTable, act: Act, prompt_id: int) -> Entry:
    prompt = _find(table, prompt_id)
    theirs = [c for c in map(table.character, prompt.waiting) if access.plays(table, act, c)]
    if not theirs:
        raise RuleError("That isn't waiting for you, so there is no need to pass.")
    prompt.waiting = [each for each in prompt.waiting if each not in {c.id for c in theirs}]
    table.missed.pop(act.user, None)
    return Entry(headline=f"Passed: {listed(each.name for each in theirs)}", minor=True)


def close(table: AnyTable, act: Act, prompt_id: int) -> Entry:
    access.require_gm(table, act, "stop waiting for posts")
    table.prompts.remove(_find(table, prompt_id))
    return Entry(headline="No longer waiting for posts", minor=True)


def settle(table: AnyTable, act: Act, entry: Entry) -> None:
    for prompt in [each for each in table.prompts if not _silent(table, each)]:
        table.prompts.remove(prompt)
        text = "Everyone who is here has answered." if prompt.waiting else "Everyone has answered."
        channel = None if prompt.channel == act.channel else prompt.channel
        entry.pings.append(Ping(tuple(table.gms), text, channel))
    tidy_up(table)


def tidy_up(table: AnyTable, gone: Collection[int] = ()) -> None:
    for prompt in table.prompts:
        prompt.waiting = [each for each in prompt.waiting if each not in gone]
    live = {str(prompt.id) for prompt in table.prompts}
    for name in [k for k in table.timers if is_ours(k) and k.partition(" ")[2] not in live]:
        del table.timers[name]


def key(prompt: Prompt) -> str:
    return f"{_DEADLINE} {prompt.id}"


def is_ours(timer: str) -> bool:
    return timer.partition(" ")[0] in (_DEADLINE, _NUDGE)


def fire(table: AnyTable, act: Act, timer: str) -> Entry:
    kind, _space, prompt_id = timer.partition(" ")
    prompt = _find(table, int(prompt_id))
    silent = _silent(table, prompt)
    names = listed(each.name for each in silent)
    if kind == _NUDGE:
        # Counted from the reminder, so that downtime never swallows the warning.
        if deadline := table.timers.get(key(prompt)):
            deadline.due = max(deadline.due, act.now + prompt.hours * HOUR // 2)
        entry = Entry(headline=f"Waiting on {names}", minor=True, undoable=False)
        entry.lines = [Quote(words=clip(prompt.text, 80))]
        return _asking(table, prompt, entry, "A reminder: your post, please.")
    table.prompts.remove(prompt)
    entry = Entry(headline="Time is up", lines=[f"No post from {names}."], minor=True)
    entry.pings.append(Ping(tuple(table.gms), "The story is yours again."))
    if prompt.hours >= _COUNTS_AS_A_TURN:
        absence.count_missed(table, act, entry, silent)
    return entry


def seen_from(table: AnyTable, act: Act) -> list[Prompt]:
    return [each for each in table.prompts if not each.private or each.channel == act.channel]


def board_lines(table: AnyTable, act: Act) -> list[Block]:
    lines: list[Block] = []
    for prompt in seen_from(table, act):
        names = listed((each.name for each in _silent(table, prompt)), most=4)
        line: list[str | Span] = ["Waiting for posts from ", bold(names)]
        if (timer := table.timers.get(key(prompt))) and table.paused is None:
            line += [" · time is up ", moment(timer.due)]
        lines += [line, Quote(words=clip(prompt.text, 100))]
    return lines


def buttons(table: AnyTable, act: Act) -> list[Button]:
    """For a viewer's own board."""
    seen = seen_from(table, act)
    found = [_pass(each) for each in owed(table, act) if each in seen][:1]
    if access.is_gm(table, act):
        for prompt in seen:
            names = listed((each.name for each in _silent(table, prompt)), most=2)
            found.append(Button(f"Stop waiting for {names}", "prompt.close", (prompt.id,)))
    return found


def owed(table: AnyTable, act: Act) -> list[Prompt]:
    return [p for p in table.prompts if any(access.plays(table, act, c) for c in _silent(table, p))]


def inbox_lines(table: AnyTable, act: Act) -> list[str]:
    seen = seen_from(table, act)
    return [f"A post: {clip(p.text, 60)}" if p in seen else "A post" for p in owed(table, act)]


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


def _silent(table: AnyTable, prompt: Prompt) -> list[AnyCharacter]:
    waiting = map(table.character, prompt.waiting)
    return [c for c in waiting if c.owner and not c.retired and not access.is_away(table, c)]


def _asking(table: AnyTable, prompt: Prompt, entry: Entry, text: str) -> Entry:
    users = (user for each in _silent(table, prompt) for user in access.players_of(table, each))
    entry.pings.append(Ping(tuple(dict.fromkeys(users)), text))
    entry.buttons = [POST, _pass(prompt)]
    entry.questions = [key(prompt)]
    if timer := table.timers.get(key(prompt)):
        line: Line = ["⏳ Time is up ", moment(timer.due), "."]
        entry.waiting.append(line)
    return entry


def _pass(prompt: Prompt) -> Button:
    return Button("Pass", "prompt.pass", (prompt.id,))


def _find(table: AnyTable, prompt_id: int) -> Prompt:
    for prompt in table.prompts:
        if prompt.id == prompt_id:
            return prompt
    raise stale("That prompt is over.")
