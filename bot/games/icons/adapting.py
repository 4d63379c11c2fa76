"""Material Duplication: which attack to become, when it is the attacker who rolls.

A hero who rolls to defend chooses on that card. Anyone can name an attacker beforehand, or turn
down the attack that they have just become.
"""

from functools import partial

from bot.games.icons import bodies, harm, resolving
from bot.games.icons.catalogue import REPLAYED
from bot.games.icons.state import Effect, IconsTable, Latest, Person, Spared
from bot.rules import access, secrecy
from bot.rules.entry import Entry, entry_about
from bot.rules.handles import Task
from bot.rules.names import pick
from bot.rules.table import Act
from bot.rules.tasks import choice, shortcut

WAIT = "Wait for one attacker"
TAKE_THE_HIT = "Take the hit instead"


def tasks(table: IconsTable, act: Act, mind: Person) -> list[Task]:
    if bodies.mind_of(table, mind) is not mind:
        return []
    body = bodies.body_of(table, mind)
    if adapting := body.sheet.effect("adapting"):
        seen = secrecy.in_the_open(access.visible(table, act))
        others = access.by_name(each for each in seen if each is not body and not each.retired)
        whose = choice("who", "Whose attack; blank for the first", list(others), required=False)
        move = partial(_wait_for, act, body, adapting, others)
        return [Task(WAIT, move, [whose], hint="To become their attack, and no other")]
    for spared in _open(table):
        if spared.body == body.id:
            move = partial(_take_the_hit, table, act, body, spared)
            return [Task(TAKE_THE_HIT, move, hint="And stay ready to become another")]
    return []


def offer_the_hit(table: IconsTable, act: Act, entry: Entry) -> None:
    """On the card of an attack, for each target who became it without being asked."""
    became = [table.character(each.body) for each in _open(table) if each.action.id == act.number]
    for body in became:
        label = f"{TAKE_THE_HIT}: {body}" if became[1:] else TAKE_THE_HIT
        entry.offer(shortcut(label, TAKE_THE_HIT, bodies.mind_of(table, body)))


def conceal(table: IconsTable) -> None:
    """Players learn nothing of the forms on the GM's sheets."""
    table.spared = _open(table)
    for spared in table.spared:
        if table.character(spared.body).owner is None:
            spared.forms = []


def _wait_for(act: Act, body: Person, adapting: Effect, others: dict[str, Person]) -> Entry:
    attacker = pick(act.answer("who"), others, "character") if act.answer("who") else None
    adapting.subject = str(attacker.id) if attacker else ""
    whose = f"{attacker}'s" if attacker else "the first"
    entry = entry_about(body, f"{body} waits to become {whose} attack")
    if body.owner is None:
        entry.audience = "gm"
    return entry


def _open(table: IconsTable) -> list[Spared]:
    """Those whose two sides are still in play, and whose target still has a shape to give up."""
    found = []
    for spared in table.spared:
        both = table.character(spared.body), table.character(spared.action.actor)
        is_in_play = not (secrecy.any_hidden(*both) or any(each.retired for each in both))
        if is_in_play and harm.own_shapes(both[0]):
            found.append(spared)
    return found


def _take_the_hit(table: IconsTable, act: Act, body: Person, spared: Spared) -> Entry:
    entry = entry_about(body, f"{body} takes the hit instead")
    harm.leave_form(body)
    body.sheet.on += spared.forms
    body.sheet.effects += spared.shapes
    if spared.adapting.pages:
        body.sheet.effects.append(spared.adapting)
    kinds = [*spared.action.kinds, REPLAYED]
    action = spared.action.model_copy(update={"copied": False, "kinds": kinds})
    roller = body.id if spared.defending else action.actor
    test = Latest(roller=roller, effect=spared.effect, defending=spared.defending, action=action)
    test.number = action.id
    resolving.redo(table, act, entry, test, spared.effect)
    return entry
