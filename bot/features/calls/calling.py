"""The GM's side of a called roll: asking for it, waiting, and hearing how it went."""

import re
from collections import Counter

from bot.features.calls import state
from bot.features.calls.state import CALL_LIMIT, Call, Calls
from bot.features.lulls import lulls
from bot.rules import access, asks, reactions, rolls, scenes, tasks
from bot.rules.asks import Ask, AskKind
from bot.rules.blocks import Block
from bot.rules.cards import DETAILED, SCENES, Button, Card, Form, Option, Question
from bot.rules.entry import Entry, Ping
from bot.rules.errors import RuleError
from bot.rules.game import game_of
from bot.rules.handles import Called, Difficulty
from bot.rules.names import distinct, exact, pick_name
from bot.rules.situation import NOBODY
from bot.rules.table import Act, AnyCharacter, AnyTable, Viewer
from bot.rules.text import WHY_LIMIT, joined, limited, listed, within

ASK = Button("Call for a roll…", "call.form")
WHAT_LIMIT = 100

_DICE = re.compile(r"(?<![a-z])d[0-9f%]", re.IGNORECASE)


class CallAsks(AskKind[Call]):
    is_an_event = True
    passed_by_person = True

    def pending(self, table: AnyTable) -> list[Ask[Call]]:
        found = []
        for call in Calls.of(table).open:
            players = dict.fromkeys(
                access.players_of(table, c) for c in state.yet_to_roll(table, call)
            )
            wanted = [Ping(users, "A roll") for users in players]
            words = "" if call.sealed else call.what.text
            patience = reactions.patience(table)
            found.append(Ask(call.key, call, wanted, [call.button], patience, words=words))
        return found

    def opened(self, table: AnyTable, entry: Entry, asks: list[Ask[Call]]) -> list[Ping]:
        entry.buttons += asks[0].buttons
        return [Ping(tuple(asks[0].users), "Your roll, please.")]

    def reminder(self, table: AnyTable, asks: list[Ask[Call]]) -> Entry:
        entry = Entry(headline="Waiting for rolls", buttons=list(asks[0].buttons))
        entry.pings.append(Ping(tuple(asks[0].users), "A reminder: your roll, please."))
        return entry

    def time_up(self, table: AnyTable, act: Act, asks: list[Ask[Call]]) -> Entry:
        call = asks[0].subject
        late = set(asks[0].users)
        missed = [
            c for c in state.yet_to_roll(table, call) if late & set(access.players_of(table, c))
        ]
        call.waiting = [each for each in call.waiting if table.character(each) not in missed]
        entry = Entry(headline="Time is up", lines=[f"No roll from {listed(missed)}."])
        gather(table, entry, call)
        if not state.yet_to_roll(table, call):
            _finish(table, act, call, "Time is up, and not everyone has rolled")
        return entry


def call(
    table: AnyTable,
    act: Act,
    who: str | list[int],
    what: str | None = None,
    difficulty: int | None = None,
    why: str | None = None,
    sealed: bool = False,
) -> Entry:
    access.require_gm(table, act, "call for a roll")
    game = game_of(table)
    asked = _asked(table, act, who)
    what, is_dice = _read_what(table, act, asked, limited(what, "what", WHAT_LIMIT), difficulty)
    scale = Difficulty() if is_dice else game.difficulty
    terms = ""
    if difficulty is not None:
        if scale is None:
            raise RuleError(
                f"No roll in {game.title} has a difficulty. Leave it out, or give dice."
            )
        if not (is_dice or all(game.takes_difficulty(table, each, what) for each in asked)):
            raise RuleError(f"{what or 'That roll'} has no difficulty. Leave it out, or give dice.")
        terms = scale.wording.format(within(difficulty, "The difficulty", scale.least, scale.most))
    why = limited(why, "why")
    if len(Calls.of(table).open) >= CALL_LIMIT:
        raise RuleError(f"A scene waits on up to {CALL_LIMIT} calls. Close one from the board.")
    made = Call(
        id=act.number,
        what=act.words(what),
        why=act.words(why),
        is_dice=is_dice,
        difficulty=difficulty,
        sealed=sealed,
        encounter=table.encounter.id if table.encounter else None,
        waiting=[each.id for each in asked],
    )
    Calls.of(table).open.append(made)
    entry = Entry(headline=f"The {game.gm} calls for {what or 'a roll'}", why=why)
    entry.lines = [joined(f"From {listed(asked)}", terms)]
    if sealed:
        entry.secrets = list(filter(None, [joined(what, terms), why]))
        entry.headline = f"The {game.gm} calls for a secret roll"
        entry.why = ""
        entry.lines = [f"From {listed(asked)}"]
    entry.about = list(made.waiting)
    entry.buttons = [made.button]
    return entry


def form(table: AnyTable, act: Viewer) -> Form:
    access.require_gm(table, act, "call for a roll")
    players = [each for each in _standing(table) if not access.is_away(table, each)]
    if not players:
        raise RuleError("No player is here to ask. Bring them in with /scene cast.")
    everyone = not act.private or bool(scenes.here(table))
    options = [Option(str(each.id), each.name, chosen=everyone) for each in players]
    scale = game_of(table).difficulty or Difficulty("For dice, the total to reach{}")
    questions = [
        Question("who", "Who rolls?", 0, required=True, options=options, many=True),
        Question("what", "What?", WHAT_LIMIT, listed([*names(table, act)[:2], "2d6"], "or")),
        tasks.number("difficulty", scale.wording.format("…"), scale.least, scale.most),
        Question("why", "Why?", WHY_LIMIT, "The bridge gives way"),
        tasks.tick("sealed", "Secret: only you and each roller see it"),
    ]
    return Form("Call for a roll", questions, "call")


def from_form(table: AnyTable, act: Act) -> Entry:
    who = [int(each) for each in act.fields["who"]]
    difficulty = tasks.whole(act, "difficulty")
    sealed = bool(act.answer("sealed"))
    return call(table, act, who, act.answer("what"), difficulty, act.answer("why"), sealed)


def close(table: AnyTable, act: Act, call_id: int) -> Entry:
    access.require_gm(table, act, "stop waiting for rolls")
    closed = state.find(table, call_id)
    Calls.of(table).open.remove(closed)
    closed.waiting = []
    entry = Entry(headline="No longer waiting for rolls", minor=True)
    gather(table, entry, closed)
    return entry


def settle(table: AnyTable, act: Act, entry: Entry) -> None:
    for each in list(Calls.of(table).open):
        if entry.revises is not None and entry.revises in each.answers:
            each.answers[entry.revises] = entry.tone
        if not state.yet_to_roll(table, each):
            _finish(
                table,
                act,
                each,
                "Everyone who is here has rolled" if each.waiting else "Everyone has rolled",
            )


def remind_a_roller(table: AnyTable, act: Act, entry: Entry) -> None:
    """Someone who types a roll of their own may think that it answers the call."""
    if not (entry.outcome and entry.dice) or entry.aside or entry.by_order or entry.events:
        return
    for each in Calls.of(table).open:
        rollers = [c for c in state.yet_to_roll(table, each) if c.id in entry.about[:1]]
        if rollers and access.plays(table, act, rollers[0]) and asks.is_here(table, act, each.key):
            lines: list[Block] = ["That was a roll of your own. Tap Roll to answer the call."]
            entry.aside = Card("A call still waits for you", lines, [each.button])


def gather(table: AnyTable, entry: Entry, call: Call) -> None:
    """Put this entry on the call's card."""
    entry.events.append(call.key)
    entry.one_of_many = True
    entry.retells = False
    entry.event_buttons = [call.button] if state.yet_to_roll(table, call) else []
    if call.sealed and call.answers:
        entry.event_buttons.append(
            Button("Results", "log.details", tuple(call.answers)[-DETAILED:])
        )


def names(table: AnyTable, act: Act) -> list[str]:
    game = game_of(table)
    return distinct(name for c in scenes.players(table) for name in game.call_names(table, c))


def _finish(table: AnyTable, act: Act, call: Call, how: str) -> None:
    Calls.of(table).open.remove(call)
    tones = Counter(call.answers.values())
    counts = {
        "succeeded": tones["good"] + tones["great"],
        "failed": tones["bad"],
        "did neither": tones["plain"],
    }
    result = listed(f"{count} {word}" for word, count in counts.items() if count)
    if call.sealed or tones["plain"] == len(call.answers):
        result = ""
    if asked := table.asked.get(call.key):
        lulls.hand_to_gm(table, act, asked.place, f"{joined(how, result, by=': ')}.")


def _standing(table: AnyTable) -> list[AnyCharacter]:
    """Someone who is out can be called on only by name."""
    return [each for each in scenes.players(table) if not game_of(table).is_out(table, each)]


def _asked(table: AnyTable, act: Act, who: str | list[int]) -> list[AnyCharacter]:
    asked = access.find_all(table, act, who, _standing(table))
    if gms := [each.name for each in asked if each.owner is None]:
        raise RuleError(f"A call is for players. Leave out {listed(gms)}, and roll for them.")
    if elsewhere := [each.name for each in asked if each.scene != table.selected]:
        raise RuleError(f"Not in this scene: {listed(elsewhere)}. Call them in their own.", SCENES)
    present = [each for each in asked if not access.is_away(table, each)]
    if not present:
        raise RuleError("No player is here to ask. Bring them in with /scene cast.")
    return present


def _read_what(
    table: AnyTable, act: Act, asked: list[AnyCharacter], what: str, difficulty: int | None
) -> tuple[str, bool]:
    """As the game spells it, and whether it is dice."""
    game = game_of(table)
    known = distinct(name for each in asked for name in game.call_names(table, each))
    if what and not exact(what, known) and _DICE.search(what):
        for each in asked:
            parts = rolls.read_for(table, act.by(NOBODY), each, what).parts
            if difficulty is not None and (parts[1:] or parts[0].target):
                raise RuleError("A difficulty goes with one roll that has no target of its own.")
        return what, True
    if not (known or game.called_card(table, act.by(asked[0].owner or 0), asked[0], Called())):
        raise RuleError("Give the dice in what, such as 1d20.")
    return (pick_name(what, known, "thing to roll") if what else ""), False
