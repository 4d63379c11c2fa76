"""Declaring a check: by a player, by the Storyteller's call, or on Autopilot."""

from bot.games.subsume import (
    kinds,
    modifiers,
    open_checks,
    people,
    rolling,
    scene_settings,
    similar,
    using,
)
from bot.games.subsume.kinds import KindChoice
from bot.games.subsume.sheet import KINDS, Kind, Person, Use
from bot.games.subsume.state import Check, Stakes, SubsumeTable, Term
from bot.rules import access, groups, scenes, secrecy, tasks, turns
from bot.rules.access import Who
from bot.rules.cards import BOARD, Button, Form, Question
from bot.rules.entry import Entry
from bot.rules.errors import NoChange, RuleError
from bot.rules.handles import Called
from bot.rules.table import Act
from bot.rules.text import WHY_LIMIT, joined, limited, split_list, within

MODIFIER_LIMIT = 20
HOURS_LIMIT = 720
_LIST_LIMIT = 4000


def check(
    table: SubsumeTable,
    act: Act,
    typed: str | None = None,
    kind: KindChoice | None = None,
    why: str | None = None,
    modifier: int | None = None,
    ask: bool = False,
    who: Who | None = None,
    *,
    alike: str | None = None,
    heal: Who | None = None,
    keep_turn: bool = False,
) -> Entry | Form:
    roller = people.actor(table, act, who)
    drafted = draft(table, act, roller, kind)
    using.bring(table, drafted, using.parse(roller, typed, using.available(table, act, roller)))
    using.bring_hindrances(table, act, drafted)
    drafted.extra += modifier_term(modifiers.TYPED, modifier)
    if alike:
        similar.claim_on(table, drafted, alike)
    if heal is not None:
        tend(table, act, drafted, heal)
    if kinds.is_missing(table, drafted):
        # What was typed is too long for a form's id, so it travels in the form's boxes.
        boxes = [
            ("using", "Using", _LIST_LIMIT, typed),
            ("why", "What you are doing", WHY_LIMIT, why),
            ("similar", "Similar powers", _LIST_LIMIT, alike),
        ]
        questions = [
            Question(key, label, most, value=limited(text, key, most))
            for key, label, most, text in boxes
            if text or key != "similar"
        ]
        args = (roller.id, modifier or 0, int(ask), int(keep_turn), drafted.heals or 0)
        title = f"{roller.name} is hurt"
        return Form(title, [kinds.question(roller), *questions], "subsume.kinded", args)
    return declare(table, act, drafted, why, ask=ask, keep_turn=keep_turn)


def check_with_kind(
    table: SubsumeTable, act: Act, who: int, modifier: int, ask: int, keep_turn: int, heal: int
) -> Entry | Form:
    """The same check again, once its form has said what kind it is."""
    return check(
        table,
        act,
        act.answer("using"),
        tasks.one_of(act, "kind", kinds.CHOICES),
        act.answer("why"),
        modifier,
        bool(ask),
        who,
        alike=act.answer("similar"),
        heal=heal or None,
        keep_turn=bool(keep_turn),
    )


def tend(table: SubsumeTable, act: Act, drafted: Check, who: Who) -> None:
    if drafted.demanded:
        raise RuleError("The Storyteller has called for another check. Answer that first.")
    patient = access.target(table, act, table.character(drafted.character), who)
    secrecy.require_revealed(patient)
    if not patient.sheet.damage:
        raise RuleError(f"{patient.name} has no damage to heal. See /sheet.")
    drafted.heals = patient.id
    drafted.stakes = Stakes()


def draft(table: SubsumeTable, act: Act, roller: Person, kind: KindChoice | None = None) -> Check:
    """The check that this character would make now. The table is left as it is."""
    pending = table.open_check(roller.id)
    if pending and pending.unanswered:
        if pending.kind and kind not in (None, pending.kind):
            raise RuleError(
                f"That called check is {pending.kind} already. Leave kind out, "
                "or ask the Storyteller to call for it again."
            )
        answer = pending.model_copy(deep=True, update={"why": act.words(act.quote(pending.why))})
        answer.since = _since(table, act)
        # It took the encounter's kind when it was called, if it was meant to have it.
        answer.kind = pending.kind or next((each for each in KINDS if each == kind), None)
        answer.no_kind |= kind == "none"
        return answer
    turns.require_here(table, roller)
    drafted = _new(table, act, roller, kind)
    if turns.seat_of(table, roller):
        drafted.since = turns.free_to_act(table, roller).claimed or act.number
        drafted.turn = "ends"
    return drafted


def draft_called(
    table: SubsumeTable, act: Act, roller: Person, called: Called, kind: KindChoice | None
) -> Check:
    """For /call. It is no part of their turn."""
    drafted = _new(table, act, roller, kind)
    drafted.extra = modifier_term("Storyteller", -(called.difficulty or 0))
    if called.is_from_before:
        drafted.encounter = None
        drafted.kind = next((each for each in KINDS if each == kind), None)
    if called.sealed or called.is_from_before:
        drafted.stakes = Stakes()
    track = drafted.kind if kind else None
    drafted.stakes = scene_settings.changed(table, drafted.stakes, None, track, None)
    return drafted


def volunteers(drafted: Check) -> bool:
    return any(use.role == "volunteered" for use in drafted.uses)


def declare(
    table: SubsumeTable,
    act: Act,
    drafted: Check,
    why: str | None,
    *,
    ask: bool,
    keep_turn: bool,
    may_be_held: bool = True,
) -> Entry:
    roller = table.character(drafted.character)
    why = limited(why, "why")
    if volunteers(drafted) and not why:
        raise RuleError("A disadvantage needs its story. Say in why how it gets in the way.")
    drafted.why = act.words(joined(act.quote(drafted.why), why))
    if drafted.unanswered and (pending := table.open_check(roller.id)):
        rolling.close(table, act, pending, rolled=False)
        drafted.unanswered = False
    if drafted.turn != "none":
        turns.begin_action(table, act, roller)
        drafted.turn = "keeps" if keep_turn else "ends"
    needs_approval = volunteers(drafted) and table.settings.disadvantages == "approved"
    drafted.needs_approval = needs_approval and not access.is_gm(table, act)
    if ask or (table.scene.held and may_be_held):
        users = [
            user for ally in people.allies(table, roller) for user in access.players_of(table, ally)
        ]
        if act.private and not scenes.here(table):
            users = []  # With no cast, there is no telling which of them are here.
        users += table.gms
        drafted.asked = [
            user for user in dict.fromkeys(users) if user not in (act.user, *table.away)
        ]
    if drafted.asked or drafted.needs_approval:
        return open_checks.put(table, act, drafted)
    return rolling.roll(table, act, drafted)


def call(
    table: SubsumeTable,
    act: Act,
    who: Who,
    why: str | None = None,
    kind: KindChoice | None = None,
    disadvantage: str | None = None,
    modifier: int | None = None,
    harm: int | None = None,
    obstacle: int | None = None,
) -> Entry:
    access.require_gm(table, act, "call for a check")

    def call_on(act: Act, roller: Person) -> Entry:
        called = _new(table, act, people.in_scene(roller), kind)
        called.demanded = called.unanswered = True
        called.why = act.words(limited(why, "why"))
        called.extra = modifier_term("Storyteller", modifier)
        track = called.kind if kind else None
        called.stakes = scene_settings.changed(table, called.stakes, harm, track, obstacle)
        using.bring(table, called, imposed(roller, disadvantage, called.why.text))
        return open_checks.put(table, act, called)

    able = [each for each in scenes.players(table) if people.can_act(each)]
    rollers = access.find_all(table, act, who if isinstance(who, str) else [who], able)
    entry = groups.for_each(act, rollers, call_on, "Checks are called for: {}")
    if rollers[1:]:
        entry.buttons.append(Button("Answer", "subsume.build", style="main"))
    return entry


def imposed(roller: Person, typed: str | None, why: str) -> list[Use]:
    """Powers, Life's Advantages and the burdens from Sacrifice can all be called on."""
    marked = ", ".join(f"-{item.removeprefix('-')}" for item in split_list(typed))
    uses = using.parse(roller, marked, using.on_sheet(roller))
    if uses and not why:
        raise RuleError("An imposed disadvantage needs its story. Say in why how it comes about.")
    return [use.model_copy(update={"role": "imposed"}) for use in uses]


def autopilot(
    table: SubsumeTable,
    act: Act,
    hours: int,
    why: str | None = None,
    kind: KindChoice | None = None,
    who: Who | None = None,
) -> Entry:
    roller = people.actor(table, act, who)
    if roller.sheet.autopilot is None:
        raise RuleError(
            f"{roller.name} hasn't learned Autopilot. "
            "Learn it in an interlude with /subsume progress autopilot."
        )
    turns.require_here(table, roller)
    if turns.seat_of(table, roller):
        raise RuleError("Autopilot takes hours. Wait until the encounter is over.")
    drifting = _new(table, act, roller, kind)
    drifting.hours = within(hours, "Hours", 1, HOURS_LIMIT)
    drifting.why = act.words(limited(why, "why") or "lets a power take over")
    drifting.needs_approval = True
    drifting.stakes = Stakes()
    using.bring(table, drifting, [using.power(roller, roller.sheet.autopilot)])
    using.bring_hindrances(table, act, drifting)
    return open_checks.put(table, act, drifting)


def modifier_term(label: str, amount: int | None) -> list[Term]:
    within(amount or 0, "A modifier", -MODIFIER_LIMIT, MODIFIER_LIMIT)
    return [Term(label=label, amount=amount)] if amount else []


def typed_names(table: SubsumeTable, act: Act) -> list[str]:
    roller = access.asked_about(table, act)
    return list(using.spellings(roller, using.available(table, act, roller)))


def sheet_names(table: SubsumeTable, act: Act) -> list[str]:
    return access.asked_about(table, act).sheet.names


def _new(table: SubsumeTable, act: Act, roller: Person, kind: KindChoice | None) -> Check:
    if table.open_check(roller.id):
        raise NoChange(f"{roller.name} has a check open. Roll or withdraw that first.", BOARD)
    if any(check.character == roller.id for check in table.all_checks):
        raise RuleError(f"{roller.name} has a check open in another scene. Finish it there.")
    since = _since(table, act)
    new = Check(id=act.number, character=roller.id, since=since, kind=_kind(table, roller, kind))
    new.no_kind = kind == "none"
    if table.encounter and turns.seat_of(table, roller):
        new.encounter = table.encounter.id
    if (new.encounter or not table.encounter) and not scene_settings.ending(table):
        new.stakes = table.scene.stakes.model_copy()
    return new


def _since(table: SubsumeTable, act: Act) -> int:
    floor = turns.current(table)
    return floor.claimed if floor and floor.claimed else act.number


def _kind(table: SubsumeTable, roller: Person, chosen: KindChoice | None) -> Kind | None:
    inherited = table.encounter.kind if table.encounter and turns.seat_of(table, roller) else None
    return next((kind for kind in KINDS if kind == (chosen or inherited)), None)
