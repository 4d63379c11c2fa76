"""Putting a check together by tapping."""

from functools import partial

from bot.games.subsume import (
    checks,
    kinds,
    lending,
    modifiers,
    people,
    scene_settings,
    token_pools,
    using,
)
from bot.games.subsume.sheet import KINDS, Person, Use
from bot.games.subsume.state import Check, Holder, SubsumeTable, Term
from bot.rules import encounters, turns
from bot.rules.access import Who
from bot.rules.blocks import Block, Change, Quote, section
from bot.rules.builder import Builder, Choice
from bot.rules.cards import Card, Form, Question, tag
from bot.rules.entry import Entry
from bot.rules.errors import RuleError
from bot.rules.handles import Called
from bot.rules.table import Act, Viewer
from bot.rules.text import WHY_LIMIT, counted

_KINDS: list[Choice[kinds.KindChoice]] = [
    *(Choice(kind, f"A {kind} check", key=kind) for kind in KINDS),
    Choice("none", "No kind: damage doesn't count", key="none"),
]
_EXAMPLE = "I lay a palm on the chain"
_STORY = Question("why", "How does the disadvantage get in the way?", WHY_LIMIT, _EXAMPLE, "", True)
_IN_BRIEF = Question("why", "Or just a line for the roll's card", WHY_LIMIT, _EXAMPLE)


def show(table: SubsumeTable, act: Viewer, who: Who | None = None) -> Card:
    return build(table, act, who).card()


def build(table: SubsumeTable, act: Act, who: Who | None = None, *patient: int) -> Builder:
    roller = people.actor(table, act, who)
    card = Builder(act, f"{roller.name}'s check", "subsume.build", roller.id, *patient)
    check = checks.draft(table, act, roller)
    uses = [
        use
        for key, choices in _choices(table, act, roller, check).items()
        for use in card.many(key, key.title(), choices)
    ]
    if not (check.demanded and check.kind):
        usual: kinds.KindChoice | None = "none" if check.no_kind else check.kind
        check = checks.draft(table, act, roller, card.one("kind", "Kind of check", _KINDS, usual))
    if patient:
        checks.tend(table, act, check, patient[0])
        card.title = f"{roller.name} tends to {table.character(patient[0]).name}"
    why = card.typed("why")

    def roll(mode: str) -> Entry | Form:
        if why is None and checks.volunteers(check):
            return card.form(mode, _STORY)
        return checks.declare(table, act, check, why, ask=mode == "ask", keep_turn=mode == "keep")

    def with_post(end: bool) -> Entry:
        return checks.declare(table, act, check, why, ask=False, keep_turn=not end)

    with card.refusals():
        _bring(table, act, check, uses)
        _summarise(table, card, check)
        card.offer("roll", "Roll", partial(roll, "roll"))
        asked = _STORY if checks.volunteers(check) else _IN_BRIEF
        card.offer_post(table, roller, with_post, asked, name="describe")
        has_company = people.allies(table, roller) or any(gm != act.user for gm in table.gms)
        modes = {"ask": "Ask the table"} if has_company else {}
        modes |= {"keep": "Roll, keep turn"} if check.turn != "none" else {}
        for mode, label in modes.items():
            card.offer(mode, label, partial(roll, mode), main=False)
    if table.encounter and turns.seat_of(table, roller) is None:
        card.lines.append(f"{roller.name} isn't in the encounter, so this rolls outside it.")
        card.buttons += encounters.enter_buttons(table, roller)
    if check.turn != "none" and (seat := turns.seat_of(table, roller)) and seat.claimed:
        card.buttons.append(turns.done_button(table, seat))
    return card


def called_for(table: SubsumeTable, act: Act, roller: Person, called: Called) -> Builder:
    card = Builder(act, f"{roller.name}'s check", "subsume.build", roller.id)
    check = checks.draft_called(table, act, roller, called, None)
    choices = _choices(table, act, roller, check)
    uses = [use for key, some in choices.items() for use in card.many(key, key.title(), some)]
    kind = next((each for each in kinds.CHOICES if each.title() == called.what), None)
    if kind is None:
        kind = card.one("kind", "Kind of check", _KINDS, check.kind)
    check = checks.draft_called(table, act, roller, called, kind)
    why = card.typed("why")

    def roll() -> Entry | Form:
        if why is None and checks.volunteers(check):
            return card.form("roll", _STORY)
        return checks.declare(table, act, check, why, ask=False, keep_turn=False, may_be_held=False)

    with card.refusals():
        _bring(table, act, check, uses)
        _summarise(table, card, check)
        card.offer("roll", "Roll", roll)
    return card


def _bring(table: SubsumeTable, act: Act, check: Check, uses: list[Use]) -> None:
    using.bring(table, check, uses)
    using.bring_hindrances(table, act, check)
    if kinds.is_missing(table, check):
        name = table.character(check.character).name
        raise RuleError(f"{name} is hurt. Pick the kind of check, to know if it counts.")


def _choices(
    table: SubsumeTable, act: Act, roller: Person, check: Check
) -> dict[str, list[Choice[Use]]]:
    menus: dict[str, list[Choice[Use]]] = {"powers": [], "advantages": [], "disadvantages": []}
    for name, use in using.spellings(roller, using.available(table, act, roller)).items():
        if not using.has(check, use) and using.can_pay(table, check, use):
            label = f"{use.name if use.is_disadvantage else name} ({use.amount:+})"
            hint = (
                lending.cost(table, use) if use.character == roller.id else "Lent: its owner pays"
            )
            menu = "advantages" if use.slot is None else "powers"
            menus["disadvantages" if using.is_own_setback(check, use) else menu].append(
                Choice(use, label, hint, tag(name))
            )
    return menus


def _summarise(table: SubsumeTable, card: Builder, check: Check) -> None:
    terms = modifiers.preview(table, check)
    modifier = sum(term.amount for term in terms)
    if check.why.text:
        card.lines.append(Quote(words=check.why.text))
    card.odds(f"d20 {modifier:+}", modifiers.chance(modifier), modifiers.parts(terms))
    # What a stance moves is the Storyteller's cost, and changes with their tokens.
    chosen = modifiers.of_uses(table, check, table.similar, secrets=False).terms
    for holder, amount in _tokens_moved(chosen).items():
        if amount:
            way = "to" if amount > 0 else "from"
            card.cost.append(f"{counted(abs(amount), 'token')} {way} {_name_of(table, holder)}")
    counts: list[Block] = []
    for holder, amount in ({check.character: 0} | _tokens_moved(terms)).items():
        name = _name_of(table, holder)
        count = token_pools.tokens_of(table, holder).count
        if amount:
            counts.append(Change(label=name, before=count, after=count + amount))
        elif holder == check.character:
            counts.append(f"{name} has {count}")
    card.lines += section("Tokens", counts)
    card.lines += section("At stake", scene_settings.stakes_lines(check.stakes))
    card.cost += map(str, scene_settings.stakes_lines(check.stakes))
    # Other people's rolls change the counts of tokens, but not what this one costs.
    priced = [term.model_dump_json() for term in terms]
    card.terms = f"{check.demanded and check.id} {check.stakes} {priced}"


def _tokens_moved(terms: list[Term]) -> dict[Holder, int]:
    moved: dict[Holder, int] = {}
    for term in terms:
        if not term.only_on_success:
            for holder, amount in term.flows:
                moved[holder] = moved.get(holder, 0) + amount
    return moved


def _name_of(table: SubsumeTable, holder: Holder) -> str:
    return table.character(holder).name if isinstance(holder, int) else holder
