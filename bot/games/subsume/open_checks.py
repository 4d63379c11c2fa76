"""Checks that wait: for the table's help, for approval, or for the roller who was called on."""

from collections.abc import Sequence

from bot.games.subsume import kinds, lending, modifiers, people, rolling, scene_settings, using
from bot.games.subsume.sheet import Role, Use
from bot.games.subsume.state import Check, SubsumeTable
from bot.rules import access, reactions, secrecy, turns
from bot.rules.blocks import Block, section
from bot.rules.cards import Button, Card, Menu, Option, tag
from bot.rules.entry import Entry, Ping, entry_about
from bot.rules.errors import RuleError, stale
from bot.rules.handles import Plain, Reaction
from bot.rules.names import pick_name
from bot.rules.table import Act, Viewer
from bot.rules.text import joined, listed, percent, those_true

_ANSWERED = "The Storyteller has answered"
"""True both of a pass and of a hidden character's part, so players can't tell the two apart."""


def put(table: SubsumeTable, act: Act, check: Check) -> Entry:
    roller = table.character(check.character)
    table.checks.append(check)
    if check.turn != "none" and (seat := turns.seat_of(table, roller)):
        seat.held = True
    title = "is called on for a check" if check.unanswered else "opens a check"
    return _ask(table, act, check, f"{roller} {title}")


def awaited(table: SubsumeTable, check: Check) -> Reaction:
    roller = table.character(check.character)
    helpers = Ping(tuple(check.asked), f"Help, hinder or pass on {roller}'s check")
    wanted: dict[str, Sequence[int]] = {
        f"Answer the call for {roller}'s check": access.players_of(table, roller)
        if check.unanswered and roller.owner
        else [],
        f"Say what kind {roller}'s check is": access.players_of(table, roller)
        if _awaits_kind(table, check) and roller.owner
        else [],
        helpers.text: check.asked,
        f"Approve {roller}'s check": table.gms if check.needs_approval else [],
    }
    fight = table.encounter.id if table.encounter and turns.seat_of(table, roller) else None
    return Reaction(
        check.key,
        roller,
        f"{roller}'s check",
        [Ping(tuple(users), text) for text, users in wanted.items() if users],
        [Button(f"{roller.name}'s check", "subsume.open", (check.id,))],
        drop=lambda act: rolling.close(table, act, check, rolled=False),
        roll=None
        if check.hours and check.needs_approval
        else lambda act: _roll_regardless(table, act, check),
        impossible=not people.can_act(roller) or check.encounter not in (None, fight),
        before_turn=check.unanswered,
        plain=Plain(helpers, lambda act, _way: decline(table, act, check.id))
        if check.asked
        else None,
    )


def show(table: SubsumeTable, act: Viewer, check_id: int, _role: str = "") -> Card:
    """With what this viewer can do about it. A released Help or Hinder button passes a role."""
    check = find(table, check_id)
    is_gm = access.is_gm(table, act)
    roller = table.character(check.character)
    theirs = access.plays(table, act, roller)
    card = _status(table, act, check, f"{roller.name}'s open check").card()
    card.lines.insert(0, reactions.status(table, awaited(table, check)))
    card.lines += section("Waiting for", _waiting_for(table, check))
    offered = {
        Button("Answer", "subsume.build", (roller.id,), "main"): theirs and check.unanswered,
        _button(check, "Approve", "verdict", "approve"): is_gm and check.needs_approval,
        _button(check, "Refuse", "verdict", "refuse"): is_gm and check.needs_approval,
        _button(check, "Pass", "pass"): act.user in check.asked,
        _button(check, "Roll now", "now"): is_gm or (theirs and not check.hours),
        _button(check, "Withdraw", "withdraw"): is_gm or (theirs and not check.demanded),
    }
    card.buttons = those_true(offered)
    if _awaits_kind(table, check) and (theirs or is_gm):
        card.buttons[:0] = kinds.buttons(table, check)
    for role, verb in lending.VERBS.items():
        options = [
            Option(tag(name), f"{name} ({use.amount:+})", lending.cost(table, use))
            for name, use in lending.lendable(table, act, check, role).items()
        ]
        prompt = f"{verb.title()} with…"
        args = (check.id, role)
        card.menus.append(Menu(role, prompt, options, "subsume.lend", args, many=True))
    if any(menu.options for menu in card.menus):
        card.footer = "What you lend is paid for when the check is rolled"
    return card


def lend(table: SubsumeTable, act: Act, check_id: int, role: Role) -> Entry:
    check = find(table, check_id)
    chosen = act.fields.get(role, [])
    uses = lending.lend(table, act, check, role, chosen)
    helpers = [table.character(use.character) for use in uses]
    known = secrecy.in_the_open(helpers)
    seen = [use for use, helper in zip(uses, helpers, strict=True) if helper in known]
    was_asked = act.user in check.asked
    entry = _answered(table, act, check, _lent(table, seen, role) if seen else _ANSWERED)
    unseen = [use for use in uses if use not in seen]
    if unseen and not entry.outcome:
        entry.secrets.append(_lent(table, unseen, role))
        if not (seen or was_asked):
            entry.audience = "gm"  # Nobody is waiting for an answer, so any would give them away.
    return entry


def _lent(table: SubsumeTable, uses: list[Use], role: Role) -> str:
    names = dict.fromkeys(str(table.character(use.character)) for use in uses)
    verb = lending.VERBS[role] + ("s" if len(names) == 1 else "")
    return f"{listed(names)} {verb} with {listed(f'{u.name} ({u.amount:+})' for u in uses)}"


def decline(table: SubsumeTable, act: Act, check_id: int) -> Entry:
    check = find(table, check_id)
    if act.user not in check.asked:
        raise RuleError("This check isn't waiting for your answer, so there is no need to pass.")
    character = access.active(table, act.user)
    is_gm = access.is_gm(table, act)
    headline = _ANSWERED if is_gm else f"{character or 'A player'} passes"
    return _answered(table, act, check, headline)


def set_kind(
    table: SubsumeTable, act: Act, check_id: int, chosen: str, then: str = ""
) -> Entry | Card:
    """`then` is "roll" if it was Roll now that asked."""
    check = find(table, check_id)
    roller = access.managed(table, act, check.character)
    if check.kind or check.no_kind:
        raise stale("That check has been given its kind.")
    kinds.give(check, pick_name(chosen, kinds.CHOICES, "kind of check"))
    if then:
        return roll_now(table, act, check_id)
    kind = f"is {check.kind}" if check.kind else "has no kind"
    return _go_on(table, act, check, f"{roller}'s check {kind}")


def roll_now(table: SubsumeTable, act: Act, check_id: int) -> Entry | Card:
    check = find(table, check_id)
    if access.is_gm(table, act):
        check.needs_approval = False
    else:
        access.acting(table, act, check.character)
        if check.hours:
            raise RuleError("The Storyteller approves the hours first. Wait, or withdraw it.")
    if kinds.is_missing(table, check):
        line = f"{table.character(check.character).name} is hurt. It rolls when you pick."
        return Card("What kind of check is it?", [line], kinds.buttons(table, check, "roll"))
    return _roll_regardless(table, act, check)


def withdraw(table: SubsumeTable, act: Act, check_id: int) -> Entry:
    check = find(table, check_id)
    roller = access.managed(table, act, check.character)
    if check.demanded:
        access.require_gm(table, act, "withdraw a check that they called for")
    rolling.close(table, act, check, rolled=False)
    entry = entry_about(roller, f"{roller}'s check is withdrawn")
    entry.lines.append("Nothing was rolled or paid.")
    entry.events.append(check.key)
    entry.retells = True
    return entry


def judge(table: SubsumeTable, act: Act, check_id: int, verdict: str) -> Entry:
    access.require_gm(table, act, "approve or refuse that")
    check = find(table, check_id)
    if not check.needs_approval:
        raise stale("That has already been decided.")
    if verdict == "approve":
        check.needs_approval = False
        return _answered(table, act, check, "The Storyteller approves")
    if check.demanded:
        check.uses = [use for use in check.uses if not using.is_rollers_pick(table, check, use)]
        check.extra = [term for term in check.extra if term.label != modifiers.TYPED]
        check.asked = []
        check.needs_approval = False
        check.unanswered = True
        entry = _ask(table, act, check, "")
    else:
        entry = withdraw(table, act, check_id)
    roller = table.character(check.character)
    entry.headline = f"The Storyteller refuses {roller}'s way"
    entry.pings = [Ping(access.players_of(table, roller), "Try another way.")]
    return entry


def drop_absent(table: SubsumeTable) -> None:
    """Whoever leaves takes their part in other people's checks with them."""
    for check in table.checks:
        roller = table.character(check.character)
        check.asked = [user for user in check.asked if user in table.names]
        present = {roller.id, *(ally.id for ally in people.allies(table, roller))}
        check.uses = [use for use in check.uses if use.character in present]
        if check.heals is not None and secrecy.any_hidden(table.character(check.heals)):
            check.heals = None


def find(table: SubsumeTable, check_id: int) -> Check:
    for check in table.checks:
        if check.id == check_id:
            return check
    raise stale("That check has already been rolled or withdrawn.")


def _roll_regardless(table: SubsumeTable, act: Act, check: Check) -> Entry:
    """Silence passes, but it approves no disadvantage."""
    unapproved = check.needs_approval
    if unapproved:
        check.uses = [use for use in check.uses if use.role != "volunteered"]
    if check.unanswered:
        using.bring_hindrances(table, act, check)
    if assumed := kinds.is_missing(table, check):
        kinds.assume_the_worst(table, check)
    entry = rolling.roll(table, act, check)
    if assumed:
        entry.notes.append("Nobody gave it a kind, so by house rule the worst damage counts.")
    if unapproved:
        entry.notes.append("The disadvantage wasn't approved, so it is left out.")
    return entry


def _answered(table: SubsumeTable, act: Act, check: Check, headline: str) -> Entry:
    roller = table.character(check.character)
    done = {act.user}
    if access.is_gm(table, act):
        # One Storyteller answers for all, but not for a character that another of them plays.
        allies = people.allies(table, roller)
        done |= set(table.gms).difference(*(access.players_of(table, each) for each in allies))
    check.asked = [user for user in check.asked if user not in done]
    return _go_on(table, act, check, headline)


def _go_on(table: SubsumeTable, act: Act, check: Check, headline: str) -> Entry:
    """Roll it, unless it still waits for something."""
    roller = table.character(check.character)
    if check.asked or check.needs_approval or check.unanswered:
        chance = percent(modifiers.chance(_modifier(table, check)), article=True)
        entry = entry_about(roller, headline)
        entry.lines = [f"As far as the table knows, {roller}'s check has {chance} chance."]
        entry.events.append(check.key)
        entry.event_buttons = _buttons(table, check)
        return entry
    if kinds.is_missing(table, check):
        return _ask(table, act, check, headline)
    return rolling.roll(table, act, check)


def _awaits_kind(table: SubsumeTable, check: Check) -> bool:
    """Whoever answers a call is asked for the kind in their builder instead."""
    return kinds.is_missing(table, check) and not check.unanswered


def _modifier(table: SubsumeTable, check: Check) -> int:
    return sum(term.amount for term in modifiers.preview(table, check))


def _status(table: SubsumeTable, act: Act, check: Check, headline: str) -> Entry:
    roller = table.character(check.character)
    modifier = _modifier(table, check)
    entry = entry_about(roller, headline)
    entry.quote(act, check.why)
    entry.parts = modifiers.parts(modifiers.preview(table, check))
    dice = joined(check.kind and check.kind.title(), f"d20 {modifier:+}", by=", ")
    entry.summary = f"{dice} · {percent(modifiers.chance(modifier))} chance"
    if check.heals is not None:
        entry.lines.append(f"Tending to {table.character(check.heals)}")
    entry.notes += scene_settings.stakes_lines(check.stakes)
    if check.hours and rolling.autopilot_rises(table, check, secrets=False):
        power = roller.sheet.powers[check.uses[0].slot or 0]
        after = power.model_copy(update={"give_out": power.give_out + 1})
        entry.notes.append(f"⚠ {power} will become {after.numbers}.")
    return entry


def _ask(table: SubsumeTable, act: Act, check: Check, headline: str) -> Entry:
    """Its buttons are for those who are asked. The rest are on each viewer's own card."""
    entry = _status(table, act, check, headline)
    if check.key in table.asked:  # It is asked again. A new one is asked as any reaction is.
        reactions.start(table, act, entry, awaited(table, check))
    entry.buttons = _buttons(table, check)
    entry.retells = True
    return entry


def _buttons(table: SubsumeTable, check: Check) -> list[Button]:
    if check.unanswered:
        first = Button("Answer", "subsume.build", (check.character,), "main")
    elif check.needs_approval:
        first = _button(check, "Approve", "verdict", "approve")
    elif check.asked:
        first = _button(check, "Pass", "pass")
    else:
        return [_button(check, "Pick its kind…", "open")]
    more = (
        ("Help or hinder" if table.settings.hindering == "on" else "Help")
        if check.asked
        else "Options"
    )
    return [first, _button(check, f"{more}…", "open")]


def _waiting_for(table: SubsumeTable, check: Check) -> list[Block]:
    lines: list[Block] = [table.members(check.asked)] if check.asked else []
    if check.needs_approval:
        lines.append("The Storyteller's approval")
    if _awaits_kind(table, check):
        lines.append("Its kind, as the roller is hurt")
    return lines + ([table.character(check.character).name] if check.unanswered else [])


def _button(check: Check, label: str, action: str, *args: str) -> Button:
    return Button(label, f"subsume.{action}", (check.id, *args))
