"""The private card on which a check is put together by tapping. Its menus hold all its state."""

from bot.games.subsume import (
    checks,
    modifiers,
    open_checks,
    people,
    scene_settings,
    token_pools,
    using,
)
from bot.games.subsume.sheet import KINDS, Person, Use
from bot.games.subsume.state import Check, Holder, SubsumeTable
from bot.rules import turns
from bot.rules.access import Who
from bot.rules.cards import (
    MENU_OPTIONS,
    Button,
    Card,
    Form,
    Line,
    Menu,
    Option,
    Question,
    bold,
    tag,
)
from bot.rules.entry import Entry
from bot.rules.errors import RuleError
from bot.rules.table import Act
from bot.rules.text import WHY_LIMIT, percent

_MENUS = {"powers": "Powers", "advantages": "Advantages", "disadvantages": "Disadvantages"}


def card(table: SubsumeTable, act: Act, who: Who | None = None) -> Card:
    roller = people.actor(table, act, who)
    check = _drafted(table, act, roller)
    choices = _choices(table, roller, check)
    shown = Card(f"{roller.name}'s check", menus=_menus(act, roller, check, choices))
    try:
        _fill(table, act, check, choices)
    except RuleError as error:
        shown.lines = [f"⚠ {error}"]
        return shown
    shown.lines = _summary(table, check)
    if any(len(menu.options) > MENU_OPTIONS for menu in shown.menus):
        shown.footer = "Some choices don't fit. Type them in /subsume check using."

    def button(label: str, mode: str) -> Button:
        args = (roller.id, mode, _price(table, check))
        return Button(label, "subsume.roll", args, "main" if mode == "roll" else "plain")

    shown.buttons = [button("Roll", "roll"), button("Describe…", "describe")]
    if people.allies(table, roller):
        shown.buttons.append(button("Ask the table", "ask"))
    if check.turn != "none":
        shown.buttons.append(button("Roll, keep turn", "keep"))
        if (seat := turns.seat_of(table, roller)) and seat.claimed:
            shown.buttons.append(turns.done_button(table, seat))
    return shown


def roll(table: SubsumeTable, act: Act, who: int, mode: str, price: str) -> Entry | Card | Form:
    roller = people.actor(table, act, who)
    check = _drafted(table, act, roller)
    try:
        _fill(table, act, check, _choices(table, roller, check))
    except RuleError:
        return card(table, act, who)
    if _price(table, check) != price:
        again = card(table, act, who)
        again.lines[:0] = ["⚠ Things have changed, so nothing was rolled. Look again.", ""]
        return again
    needs_story = checks.volunteers(check)
    if "why" not in act.fields and (needs_story or mode == "describe"):
        label = "How does the disadvantage get in the way?" if needs_story else "What do you do?"
        question = Question(
            "why", label, WHY_LIMIT, "rusts through the chain", required=needs_story
        )
        return Form(f"{roller.name}'s check", [question], "subsume.roll", (who, mode, price))
    why = act.answer("why")
    return checks.declare(table, act, check, why, ask=mode == "ask", keep_turn=mode == "keep")


def _drafted(table: SubsumeTable, act: Act, roller: Person) -> Check:
    picked: list[checks.KindChoice] = [*KINDS, "none"]
    return checks.draft(
        table, act, roller, next((k for k in picked if k == act.answer("kind")), None)
    )


def _choices(table: SubsumeTable, roller: Person, check: Check) -> dict[str, Use]:
    brought = {(use.character, use.name) for use in check.uses}
    return {
        name: use
        for name, use in using.spellings(roller, using.available(table, roller)).items()
        if (use.character, use.name) not in brought and using.can_pay(table, check, use)
    }


def _fill(table: SubsumeTable, act: Act, check: Check, choices: dict[str, Use]) -> None:
    picked = {value for key in _MENUS for value in act.fields.get(key, [])}
    using.bring(table, check, [use for name, use in choices.items() if tag(name) in picked])
    using.bring_hindrances(table, check)


def _menu_for(use: Use) -> str:
    if use.is_disadvantage:
        return "disadvantages"
    return "advantages" if use.slot is None else "powers"


def _menus(act: Act, roller: Person, check: Check, choices: dict[str, Use]) -> list[Menu]:
    menus = []
    for key, prompt in _MENUS.items():
        options = [
            Option(
                tag(name),
                f"{use.name if use.is_disadvantage else name} ({use.amount:+})",
                open_checks.cost(use) if use.character == roller.id else "Lent: its owner pays",
                tag(name) in act.fields.get(key, []),
            )
            for name, use in choices.items()
            if _menu_for(use) == key
        ]
        menus.append(Menu(key, prompt, options, "subsume.build", (roller.id,), many=True))
    if not (check.demanded and check.kind and not act.answer("kind")):
        kinds = [Option(kind, f"A {kind} check", chosen=kind == check.kind) for kind in KINDS]
        kinds.append(
            Option("none", "No kind: damage doesn't count", chosen=act.answer("kind") == "none")
        )
        menus.append(Menu("kind", "Kind of check", kinds, "subsume.build", (roller.id,)))
    return menus


def _summary(table: SubsumeTable, check: Check) -> list[Line]:
    terms = modifiers.preview(table, check)
    modifier = sum(term.amount for term in terms)
    lines: list[Line] = [check.why] if check.why else []
    lines.append([bold(f"d20 {modifier:+} · {percent(modifiers.chance(modifier))} chance")])
    lines += [f"{term.amount:+} {term.shown}" for term in terms]
    moved: dict[Holder, int] = {check.character: 0}
    for term in terms:
        for holder, amount in term.flows if not term.only_on_success else []:
            moved[holder] = moved.get(holder, 0) + amount
    for holder, amount in moved.items():
        name, count = token_pools.label(table, holder), token_pools.tokens_of(table, holder).count
        if amount or holder == check.character:
            lines.append(f"{name} {count} → {count + amount}" if amount else f"{name} {count}")
    return [*lines, *scene_settings.stakes_lines(check.stakes)]


def _price(table: SubsumeTable, check: Check) -> str:
    """Changes whenever what the card showed would no longer be what is rolled."""
    terms = [term.model_dump_json() for term in modifiers.preview(table, check)]
    return tag(f"{check.demanded and check.id} {check.stakes} {terms}")
