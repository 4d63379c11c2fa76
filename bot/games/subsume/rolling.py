"""Rolling a check and settling it. An amendment settles the same die again, by the difference."""

from collections import defaultdict

from bot.games.subsume import (
    connections,
    control,
    modifiers,
    scene_settings,
    similar,
    token_pools,
    tracks,
    using,
)
from bot.games.subsume.sheet import SLIPPING, SUBSUMED, Person, Use
from bot.games.subsume.state import Check, Holder, PowerRef, Rolled, Stakes, SubsumeTable, Term
from bot.rules import access, damage, mentions, tokens, turns
from bot.rules.blocks import Dice
from bot.rules.cards import Button, Tone
from bot.rules.entry import Entry, Ping, entry_about
from bot.rules.references import Words
from bot.rules.table import Act
from bot.rules.text import counted, joined, listed

# About a round. Every move loads them all, and twelve would be most of the document.
AMENDABLE = 6
"""How many of the latest checks are kept for amending."""
AUTOPILOT_RISE = 5


def close(table: SubsumeTable, act: Act, check: Check, *, rolled: bool) -> None:
    """Take a check off the table, and end or hand back the turn that it held."""
    table.checks = [each for each in table.checks if each is not check]
    seat = turns.seat_of(table, table.character(check.character))
    if check.turn != "none" and seat and seat.claimed == check.since:
        if rolled and check.turn == "ends":
            turns.finish(table, seat)
        else:
            turns.release(table, act, seat)


def roll(table: SubsumeTable, act: Act, check: Check) -> Entry:
    roller = table.character(check.character)
    if not act.may_repeat(check.why.origin):
        check.why = Words()
    seated = turns.seat_of(table, roller) is not None
    if scene_settings.ending(table) and not check.demanded:
        check.stakes = Stakes()
    rolled = Rolled(
        origin=act.origin(),
        check=check,
        number=act.number,
        circumstances=modifiers.circumstances(table, check),
        similar=similar.touching(table, check.uses),
        die=act.dice.roll(20),
        awaits_healing=check.heals is not None,
    )
    was_open = any(each is check for each in table.checks)
    close(table, act, check, rolled=True)
    owed = [each for each in table.rolled[: 1 - AMENDABLE] if each.awaits_healing]
    table.rolled = [*owed[-AMENDABLE:], *table.rolled[1 - AMENDABLE :], rolled]
    for use in check.uses:
        owner = table.character(use.character)
        owner.sheet.offers = [o for o in owner.sheet.offers if not using.uses_up(check, owner, o)]
    pooled = table.pool.count
    entry = settle(table, act, rolled)
    if table.pool.count > pooled:
        entry.buttons += tokens.take_buttons(table, act)
    if was_open or check.demanded:
        _tell_the_result(table, act, entry, rolled)
        entry.events.append(check.key)
        entry.retells = True
        if any(each.unanswered for each in table.checks):
            entry.event_buttons = [Button("Answer", "subsume.build", style="main")]
    if check.hours:
        _wake(table, entry, roller, check)
    if check.turn != "none":
        _count_in_turn(table, entry, roller)
    seat = turns.seat_of(table, roller)
    may_go_on = roller.owner is not None and not scene_settings.ending(table)
    if check.turn == "keeps" and seat and seat.claimed and may_go_on:
        entry.buttons[:0] = [
            Button("Check again", "subsume.build", (roller.id,), "main", spare=True),
            turns.done_button(table, seat),
        ]
    elif not seated:
        entry.buttons.insert(0, Button("Check", "subsume.build", style="main", spare=True))
    return entry


def _tell_the_result(table: SubsumeTable, act: Act, entry: Entry, rolled: Rolled) -> None:
    """Those who were waiting for this check may be long gone when it rolls."""
    roller = table.character(rolled.check.character)
    # A healing check brings the Storyteller a question of its own.
    gms = [] if rolled.awaits_healing else table.gms
    waiting = dict.fromkeys([*gms, *access.players_of(table, roller)])
    if users := tuple(user for user in waiting if user not in (act.user, *table.away)):
        entry.pings.append(Ping(users, f"{roller.name}'s check: {entry.outcome}"))


def _count_in_turn(table: SubsumeTable, entry: Entry, roller: Person) -> None:
    """The book sets no limit on a turn, so more checks are only pointed out."""
    made = table.scene.made[roller.id] = table.scene.made.get(roller.id, 0) + 1
    if made > 1:
        entry.notes.append(f"{roller} has made {made} checks in this round.")
    if made == 2 and roller.owner not in table.gms:
        entry.pings.append(Ping(tuple(table.gms), f"{roller.name} is making more than one check."))


def terms_of(table: SubsumeTable, rolled: Rolled) -> modifiers.Priced:
    priced = modifiers.of_uses(table, rolled.check, rolled.similar)
    priced.terms = [term for term in priced.terms if term.label not in rolled.struck]
    priced.terms += rolled.circumstances
    return priced


def settle(table: SubsumeTable, act: Act, rolled: Rolled) -> Entry:
    check = rolled.check
    roller = table.character(rolled.check.character)
    priced = terms_of(table, rolled)
    modifier = sum(term.amount for term in priced.terms)
    rolled.total = rolled.die + modifier
    success = rolled.total >= modifiers.SUCCESS

    entry = entry_about(roller, headline(table, check))
    entry.about += [use.character for use in check.uses]
    word, entry.tone = outcome(rolled.total)
    entry.outcome = f"{word} · {rolled.total}"
    entry.quote(act, check.why)
    entry.dice = [Dice.of(20, [rolled.die])]
    entry.summary = joined(f"{rolled.die} on the d20", f"{modifier:+}" if modifier else "", by=", ")
    entry.had(modifiers.chance(modifier))
    entry.parts = modifiers.parts(priced.terms)
    entry.secrets += [f"{term.amount:+} {term.label}" for term in priced.terms if term.veil]

    _pay(table, act, entry, rolled, [t for t in priced.terms if success or not t.only_on_success])
    _apply_stakes(table, entry, rolled, roller, success=success)
    _slip(table, entry, rolled, amended=rolled.number != act.number)
    for owner, connection in priced.stirred:
        connections.stir(entry, owner, connection)
    if rolled.total >= modifiers.CRITICAL:
        _critical(table, entry, roller, check)
    if check.heals is not None and not rolled.healed:
        entry.about.append(check.heals)
        entry.remark(table.character(check.heals), "The Storyteller decides how much heals.")
    if rolled.uncounted:
        hurt = listed(f"{amount} {kind}" for kind, amount in rolled.uncounted.items())
        entry.notes.append(f"⚠ The check has no kind, so damage wasn't counted: {hurt}.")
        entry.buttons.append(Button("Count damage", "subsume.count", (rolled.number,)))
    entry.buttons.append(judge_button(rolled))
    return entry


def judge_button(rolled: Rolled) -> Button:
    label = "Amend…" if rolled.check.heals is None or rolled.healed else "Heal or amend…"
    spare = not rolled.awaits_healing
    return Button(label, "subsume.judge", (rolled.number,), spare=spare, for_gm=True)


def outcome(total: int) -> tuple[str, Tone]:
    if total >= modifiers.CRITICAL:
        return "Critical success", "great"
    return ("Success", "good") if total >= modifiers.SUCCESS else ("Failure", "bad")


def headline(table: SubsumeTable, check: Check) -> str:
    name = table.character(check.character)
    if check.heals is not None:
        return f"{name} · tending to {table.character(check.heals)}"
    return f"{name} · " + joined(check.kind, "Autopilot" if check.hours else "check", by=" ")


def _pay(table: SubsumeTable, act: Act, entry: Entry, rolled: Rolled, terms: list[Term]) -> None:
    flows: dict[Holder, list[tuple[int, str]]] = defaultdict(list)
    for term in terms:
        for holder, amount in term.flows:
            if amount:
                flows[holder].append((amount, term.shown))
    paid = dict(rolled.paid)
    first_time = rolled.number == act.number
    for holder in dict.fromkeys([*flows, *paid]):
        held = token_pools.tokens_of(table, holder)
        amounts = [each for each, _why in flows[holder]]
        before = held.count
        owed = sum(amounts) - paid.get(holder, 0)
        moved = max(owed, token_pools.reserved(table, holder) - before)
        # Gains and spending are booked apart, so that what came in is known to be fresh.
        gained = sum(each for each in amounts if each > 0)
        if not first_time:
            gained = token_pools.rebook(table, held, rolled.number, gained, moved)
        token_pools.add(held, act, gained)
        held.count += moved - gained
        paid[holder] = paid.get(holder, 0) + moved
        cause = _causes(flows[holder]) if first_time else "amended"
        change = token_pools.change(table, holder, before, held.count, cause)
        if moved or (first_time and amounts[1:]):
            entry.changes.append(change)
        if moved != owed:
            entry.notes.append(
                f"{change.name} is {counted(moved - owed, 'token')} short, which is let go."
            )
    rolled.paid = list(paid.items())


def _causes(flows: list[tuple[int, str]]) -> str:
    # A modifier's own bracket says how it was paid, which the count already shows.
    named = [(amount, _without_bracket(why)) for amount, why in flows]
    return ", ".join(f"{amount:+} {why}" if flows[1:] else why for amount, why in named)


def _apply_stakes(
    table: SubsumeTable, entry: Entry, rolled: Rolled, roller: Person, *, success: bool
) -> None:
    stakes = rolled.check.stakes
    scene = table.scene
    first_time = not rolled.staked
    turned = rolled.failed == success
    if not first_time and not turned:
        return
    track = tracks.of(roller, stakes.track)
    rolled.harm += damage.shift(
        table, entry, roller, track, (0 if success else stakes.harm) - rolled.harm
    )
    if table.encounter and table.encounter.id == rolled.check.encounter:
        blow = (stakes.obstacle if success else 0) - rolled.obstacle
        rolled.obstacle += damage.shift(table, entry, None, tracks.obstacle(table), blow)
        before = scene.failures
        if rolled.check.heals is None:
            scene.failures = max(0, before + (not success) - rolled.failed)
        if scene.failure_limit:
            entry.change("Failures", before, scene.failures, tracks.OBSTACLE)
    rolled.staked = True
    rolled.failed = not success


def _slipping(table: SubsumeTable, rolled: Rolled, *, amended: bool) -> list[Use]:
    """With the numbers that each had at the roll, which may have changed while it was open."""
    slipped = {(use.character, use.slot): use for use in rolled.slipped}
    # A power that is both a bonus and a disadvantage slips once.
    found: dict[PowerRef, Use] = {}
    for use in rolled.check.uses if rolled.die == 1 else []:
        if use.slot is None or use.role == "imposed":
            continue
        key = (use.character, use.slot)
        power = table.character(use.character).sheet.powers[use.slot]
        rose_since = amended and max(use.bonus, use.give_out) < SLIPPING
        if key in slipped:
            found[key] = slipped[key]
        elif power.peak >= SLIPPING and not rose_since:
            found[key] = use.model_copy(update={"bonus": power.bonus, "give_out": power.give_out})
    return list(found.values())


def _slip(table: SubsumeTable, entry: Entry, rolled: Rolled, *, amended: bool) -> None:
    """A natural 1 worsens each power in the check that has already begun to change its owner."""
    slipping = _slipping(table, rolled, amended=amended)

    def missing(uses: list[Use], others: list[Use]) -> list[Use]:
        powers = {(other.character, other.slot) for other in others}
        return [use for use in uses if (use.character, use.slot) not in powers]

    for step, uses in (
        (-1, missing(rolled.slipped, slipping)),
        (1, missing(slipping, rolled.slipped)),
    ):
        for use in uses:
            assert use.slot is not None  # Only powers have numbers this high.
            owner = table.character(use.character)
            bonus, give_out = (step, 0) if use.bonus > use.give_out else (0, step)
            if step > 0:
                entry.remark(owner, f"A natural 1: {use.name} tightens its hold.", cause=True)
            control.adjust(table, entry, owner, use.slot, bonus=bonus, give_out=give_out)
    rolled.slipped = slipping


def _critical(table: SubsumeTable, entry: Entry, roller: Person, check: Check) -> None:
    entry.notes.append(f"{roller}'s player tells what happens.")
    slots = {use.slot for use in check.uses if use.character == roller.id and use.role == "adds"}
    for slot in slots:
        for link in connections.find_all(table, roller, slot, "critical"):
            if connections.partner(link, slot) not in slots:
                connections.stir(entry, roller, link)


def _wake(table: SubsumeTable, entry: Entry, roller: Person, check: Check) -> None:
    use = check.uses[0]
    assert use.slot is not None
    if autopilot_rises(table, check):
        control.adjust(table, entry, roller, use.slot, give_out=1)
    for link in connections.find_all(table, roller, use.slot, "autopilot"):
        connections.stir(entry, roller, link)


def autopilot_rises(table: SubsumeTable, check: Check, *, secrets: bool = True) -> bool:
    return _rises(table, check.uses[0], modifiers.gain(table, check, secrets=secrets))


def on_autopilot(check: Check) -> Use | None:
    """The power that has taken over, unless it has been struck. It is always the roller's first."""
    own = (use for use in check.uses if use.character == check.character and use.slot is not None)
    return next(own, None) if check.hours else None


def take_back_rise(table: SubsumeTable, entry: Entry, before: Rolled, rolled: Rolled) -> None:
    """An amendment that strikes Autopilot's hours or its power undoes the rise that they caused."""
    roller = table.character(before.check.character)
    use = on_autopilot(before.check)
    if use is None:
        return
    assert use.slot is not None
    # If a natural 1 took it to the limit, there was no room left for a rise.
    capped = any(
        (each.character, each.slot) == (roller.id, use.slot) and each.give_out + 1 >= SUBSUMED
        for each in before.slipped
    )
    rose = _rises(table, use, modifiers.gained(before)) and not capped
    if rose and not (use in rolled.check.uses and _rises(table, use, modifiers.gained(rolled))):
        control.adjust(table, entry, roller, use.slot, give_out=-1)


def _rises(table: SubsumeTable, use: Use, gain: int) -> bool:
    base = use.bonus if table.settings.autopilot_threshold == "total" else 0
    return base + gain >= AUTOPILOT_RISE


def _without_bracket(label: str) -> str:
    return mentions.marked(mentions.plain(label).partition(" (")[0], mentions.positions(label))
