"""Setting up a roll or a defence by tapping."""

from dataclasses import replace
from functools import partial
from typing import Any

from bot.games.moc import effect, rolling, uses, views
from bot.games.moc.dice_pool import Ask, Pool, fits, gather, most_bead_dice, under
from bot.games.moc.powers import PowerSet
from bot.games.moc.state import CASCADE_OF, CASCADES, STORES, MocTable, Person, Sheet
from bot.rules import access, turns
from bot.rules.blocks import Items, Sum, section
from bot.rules.builder import Builder, Choice, targets
from bot.rules.handles import Called
from bot.rules.table import Act
from bot.rules.text import counted, percent

TARGETS = (6, 8, 10, 12)


def build(
    table: MocTable, act: Act, who: int, attack_id: int = 0, called: Called | None = None
) -> Builder:
    character = (access.managed if attack_id else access.acting)(table, act, who)
    attack = rolling.open_attack(table, character, attack_id) if attack_id else None
    doing = "rolls"
    if attack:
        attacker = rolling.known_attacker(table, attack)
        whose = f"{attacker.name}'s " if attacker else ""
        doing = f"defends against {whose}{attack.number}"
    card = Builder(act, f"{character.name} {doing}", "moc.card", who, attack_id)
    sheet = character.sheet
    known = [
        Choice(use, name, views.dice(sum(part.amount for part in use.parts)))
        for name, use in uses.on_sheet(sheet).items()
        if called is None or called.what in ("", name)
    ]
    use = card.required("using", "Roll with…", known)
    traits = [
        Choice(
            each, f"{each.title()} {sheet.secondary(each)}", f"{STORES[c]} {sheet.held(c)}", each
        )
        for each, c in CASCADE_OF.items()
        if each in under(use.characteristic)
    ]
    ask = Ask(use.name, characteristic=card.one("trait", "Characteristic", traits), activates=True)
    for extra in card.many("extras", "Beads, tokens, threshold…", _extras(sheet, use, ask)):
        ask = replace(ask, **extra)
    aim: int | Person | None
    if attack:
        aim = attack.number
    elif called:
        aim = called.difficulty
    else:
        aim = card.one("aim", "Target or foe", _aims(table, act, character, use))
    target, other = (aim, None) if aim is None or isinstance(aim, int) else (None, aim)
    needed = rolling.RAISE_AT if other and rolling.raises(table, character, use, other) else target

    with card.refusals():
        pool = gather(character, ask)
        if attack:
            rolling.require_may_spend(table, act, character, pool)
        else:
            rolling.require_standing(table, character)
        if other and not needed:
            rolling.require_attackable(table, character, other)
        if needed:
            what = f"{views.dice(pool.dice)} to reach {needed}"
            card.odds(what, effect.chance(pool.dice, needed), pool.parts)
        else:
            chances = [
                f"Reach {n} · {percent(effect.chance(pool.dice, n))} chance" for n in TARGETS
            ]
            card.lines.append(Sum(summary=f"{use.name}: {views.dice(pool.dice)}", parts=pool.parts))
            card.lines += section(
                f"For {other.name} to defend against" if other else "With a target", chances
            )
        if other and (steps := uses.adjusts_by(use)):
            way = "Raises" if needed else "If it beats their defence, lowers"
            card.lines.append(f"{way} {other.name}'s rolls by {views.dice(steps)} (house rule).")
        card.lines += section("Costs", _costs(sheet, pool))
        idle = isinstance(use.source, PowerSet) and not use.source.active
        card.cost = [f"{n} {STORES[store]}" for store, n in pool.costs.items()]
        card.cost += _fatigue(sheet, pool)
        label = "Activate and roll" if idle else "Roll"
        if attack:
            card.offer("roll", label, lambda: rolling.defend(table, act, ask, who, attack_id))
        else:
            move = partial(
                rolling.roll, table, act, ask, target, other.id if other else None, who=who
            )
            if called:
                card.offer("roll", label, move)
            else:
                card.offer_action(table, character, "roll", label, move)
    if sheet.fatigue:
        lowered = [f"{each.title()} {sheet.primary(each)}" for each in CASCADES]
        card.lines += section(f"Fatigue {sheet.fatigue} leaves", [Items(items=lowered)])
    if not attack:
        card.buttons += turns.done_buttons(table, character)
    return card


def _costs(sheet: Sheet, pool: Pool) -> list[str]:
    costs = [f"{STORES[store]}: {n} of {sheet.held(store)}" for store, n in pool.costs.items()]
    return costs + _fatigue(sheet, pool)


def _fatigue(sheet: Sheet, pool: Pool) -> list[str]:
    causes = ["to use the set"] if pool.tiring else []
    causes += [
        f"for the last of the {STORES[each]}"
        for each in CASCADES
        if pool.costs.get(each) == sheet.held(each)
    ]
    room = sheet.most_fatigue - sheet.fatigue
    return [f"1 Fatigue, {cause}" for cause in causes[:room]]


def _extras(sheet: Sheet, use: uses.Use, ask: Ask) -> list[Choice[dict[str, Any]]]:
    """Each is a change to the `Ask`. Of two of one kind, the later and larger counts."""
    fitting = set(fits(use, ask.characteristic))
    ratings = {sheet.secondary(each) for each in fitting}
    rating = max(ratings)
    tokens = max(sheet.held(CASCADE_OF[each]) for each in fitting)
    found: list[Choice[dict[str, Any]]] = []
    beads = max(most_bead_dice(sheet, each) for each in fitting)
    for n in range(1, min(beads, sheet.held("beads")) + 1):
        found.append(Choice({"beads": n}, counted(n, "bead"), key=f"beads{n}"))
    for n in range(1, tokens + 1):
        label = counted(n, "token") + (f": +{views.dice(n * rating)}" if len(ratings) == 1 else "")
        found.append(Choice({"tokens": n}, label, key=f"spend{n}"))
    if isinstance(use.source, PowerSet):
        found.append(Choice({"pay": "fatigue"}, "Pay with Fatigue", key="fatigue"))
    found += [Choice({"threshold": n}, f"Unskilled, threshold {n}") for n in (1, 2, 3)]
    found += [Choice({"modifier": n}, f"Modifier {n:+}") for n in (-2, -1, 1, 2)]
    boosts = [
        power.name
        for power in sheet.persistents
        if power.kind == "superhuman" and fitting.intersection(under(power.draws_on))
    ]
    return found + [Choice({"boost": name}, f"Add {name}") for name in boosts]


def _aims(
    table: MocTable, act: Act, character: Person, use: uses.Use
) -> list[Choice[int | Person | None]]:
    adjusts = uses.adjusts_by(use)

    def verb(other: Person) -> str:
        hostile = "Lower" if adjusts else "Attack"
        return "Raise" if rolling.raises(table, character, use, other) else hostile

    others = targets(
        table, act, character, lambda c: bool(adjusts or c is not character) and not table.is_out(c)
    )
    return [
        Choice(None, "No target", key="none"),
        *(Choice(n, f"Target {n}") for n in TARGETS),
        *(replace(each, label=f"{verb(each.value)} {each.label}") for each in others),
    ]
