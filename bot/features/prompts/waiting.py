"""A prompt as an ask: its ping, its reminder, and what its deadline does."""

from collections.abc import Iterable

from bot.features.away import absence
from bot.features.lulls import lulls
from bot.features.prompts.state import Prompt, Prompts
from bot.rules import access
from bot.rules.asks import Ask, AskKind
from bot.rules.cards import POST, Button
from bot.rules.entry import Entry, Ping
from bot.rules.table import Act, AnyCharacter, AnyTable, Patience
from bot.rules.text import clip, joined, listed

_COUNTS_AS_A_TURN = 24
"""Missing a prompt that gave at least this many hours is missing a turn."""


class PromptAsks(AskKind[Prompt]):
    passed_by_person = True

    def pending(self, table: AnyTable) -> list[Ask[Prompt]]:
        return [as_ask(table, prompt) for prompt in Prompts.of(table).open]

    def opened(self, table: AnyTable, entry: Entry, asks: list[Ask[Prompt]]) -> list[Ping]:
        pings = super().opened(table, entry, asks)
        return [Ping(_everyone(pings), "Your post, please.")]

    def reminder(self, table: AnyTable, asks: list[Ask[Prompt]]) -> Entry:
        (ask,) = asks
        entry = Entry(headline=f"Waiting on {names(table, ask.subject)}", buttons=list(ask.buttons))
        prompt = ask.subject
        writers = [c for c in silent(table, prompt) if c.id in prompt.wrote]
        written = _everyone(Ping(access.players_of(table, each), "") for each in writers)
        others = tuple(user for user in _everyone(ask.wanted) if user not in written)
        entry.pings = [Ping(others, joined("A reminder: your post, please.", ask.words, by=" "))]
        if written:
            entry.pings.append(Ping(written, "You have written. Was that your post?"))
            entry.buttons[1:] = [pass_button(prompt, written=True)]
        return entry

    def time_up(self, table: AnyTable, act: Act, asks: list[Ask[Prompt]]) -> Entry:
        prompt = asks[0].subject
        unwritten = [each for each in silent(table, prompt) if each.id not in prompt.wrote]
        missed = [c for c in unwritten if set(access.players_of(table, c)) & set(asks[0].users)]
        entry = Entry(headline="Time is up", minor=True)
        if missed:
            entry.lines.append(f"No post from {listed(missed)}.")
        if prompt.patience.limit >= _COUNTS_AS_A_TURN:
            absence.count_missed(table, act, entry, missed)
        if len(missed) < len(unwritten):
            # The rest are in their quiet hours.
            prompt.waiting = [
                each for each in prompt.waiting if table.character(each) not in missed
            ]
            return entry
        prompt.waiting = [each for each in prompt.waiting if each in prompt.wrote]
        prompt.patience = Patience()
        if silent(table, prompt):
            entry.lines.append(f"{names(table, prompt)} wrote something, and may still post.")
            entry.buttons.append(Button("Move on", "prompt.close", (prompt.id,)))
            entry.pings.append(Ping(tuple(table.gms), "Wait for them, or move on?"))
        else:
            Prompts.of(table).open.remove(prompt)
            lulls.hand_to_gm(table, act, table.asked[prompt.key].place, "The story is yours again.")
        return entry


KIND = PromptAsks()


def as_ask(table: AnyTable, prompt: Prompt) -> Ask[Prompt]:
    players = dict.fromkeys(access.players_of(table, each) for each in silent(table, prompt))
    wanted = [Ping(users, "A post") for users in players]
    buttons = [POST, pass_button(prompt)]
    words = clip(prompt.question.text, 60)
    return Ask(prompt.key, prompt, wanted, buttons, prompt.patience, words=words)


def _everyone(pings: Iterable[Ping]) -> tuple[int, ...]:
    return tuple(dict.fromkeys(user for ping in pings for user in ping.users))


def silent(table: AnyTable, prompt: Prompt) -> list[AnyCharacter]:
    return access.able_to_answer(table, prompt.waiting)


def names(table: AnyTable, prompt: Prompt, most: int = 8) -> str:
    return listed(silent(table, prompt), most=most)


def pass_button(prompt: Prompt, *, written: bool = False) -> Button:
    return Button("That was my post" if written else "Pass", "prompt.pass", (prompt.id,))
