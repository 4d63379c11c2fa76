"""A prompt as an ask: its ping, its reminder, and what its deadline does."""

from bot.features.away import absence
from bot.features.prompts.state import Prompt, Prompts
from bot.rules import access
from bot.rules.asks import Ask, AskKind, deadline
from bot.rules.blocks import Quote
from bot.rules.cards import POST, Button
from bot.rules.entry import Entry, Ping
from bot.rules.table import Act, AnyCharacter, AnyTable
from bot.rules.text import clip, listed

_COUNTS_AS_A_TURN = 24
"""Missing a prompt that gave at least this many hours is missing a turn."""


class PromptAsks(AskKind[Prompt]):
    def pending(self, table: AnyTable) -> list[Ask[Prompt]]:
        return [as_ask(table, prompt) for prompt in Prompts.of(table).open]

    def opened(self, table: AnyTable, entry: Entry, asks: list[Ask[Prompt]]) -> list[Ping]:
        pings = super().opened(table, entry, asks)
        return [Ping(ping.users, "Your post, please.") for ping in pings]

    def reminder(self, table: AnyTable, asks: list[Ask[Prompt]]) -> Entry:
        (ask,) = asks
        entry = Entry(headline=f"Waiting on {names(table, ask.subject)}", buttons=list(ask.buttons))
        entry.lines.append(Quote(words=clip(ask.subject.text, 80)))
        entry.pings = [Ping(ping.users, "A reminder: your post, please.") for ping in ask.wanted]
        if due := deadline(table, ask.key):
            entry.waiting.append(self.status(table, ask, due))
        return entry

    def time_up(self, table: AnyTable, act: Act, asks: list[Ask[Prompt]]) -> Entry:
        prompt = asks[0].subject
        Prompts.of(table).open.remove(prompt)
        entry = Entry(headline="Time is up", minor=True)
        entry.lines.append(f"No post from {names(table, prompt)}.")
        entry.pings.append(Ping(tuple(table.gms), "The story is yours again."))
        if prompt.patience.limit >= _COUNTS_AS_A_TURN:
            absence.count_missed(table, act, entry, silent(table, prompt))
        return entry


KIND = PromptAsks()


def as_ask(table: AnyTable, prompt: Prompt) -> Ask[Prompt]:
    users = [user for each in silent(table, prompt) for user in access.players_of(table, each)]
    wanted = [Ping(tuple(dict.fromkeys(users)), "A post")]
    buttons = [POST, pass_button(prompt)]
    return Ask(prompt.key, prompt, wanted, buttons, prompt.patience, words=clip(prompt.text, 60))


def silent(table: AnyTable, prompt: Prompt) -> list[AnyCharacter]:
    waiting = map(table.character, prompt.waiting)
    return [c for c in waiting if c.owner and not c.retired and not access.is_away(table, c)]


def names(table: AnyTable, prompt: Prompt, most: int = 8) -> str:
    return listed(silent(table, prompt), most=most)


def pass_button(prompt: Prompt) -> Button:
    return Button("Pass", "prompt.pass", (prompt.id,))
