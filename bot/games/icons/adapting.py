"""Material Duplication: which attack to become, when it is the attacker who rolls.

A hero who rolls to defend chooses on that card. Anyone can name an attacker beforehand, or turn
down the attack that they have just become.
"""

from functools import partial

from bot.games.icons import bodies, resolving, striking
from bot.games.icons.deeds import allows
from bot.games.icons.state import Effect, IconsTable, Latest, Person
from bot.rules import access, secrecy
from bot.rules.cards import tag
from bot.rules.entry import Entry, entry_about
from bot.rules.errors import RuleError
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
    if allows(partial(_just_copied, table, body)):
        move = partial(_take_the_hit, table, act, body)
        return [Task(TAKE_THE_HIT, move, hint="And stay ready to become another")]
    return []


def offer_the_hit(table: IconsTable, act: Act, entry: Entry) -> None:
    """On the card of an attack that its target became without being asked."""
    latest = table.latest
    if latest and latest.number == act.number and latest.action and not latest.defending:
        body = table.character(latest.action.target or latest.roller)
        if allows(partial(_just_copied, table, body)):
            entry.offer(shortcut(TAKE_THE_HIT, TAKE_THE_HIT, bodies.mind_of(table, body)))


def withdraw_the_hit(entry: Entry) -> None:
    """Once the page has turned, its tests stand."""
    entry.buttons = [each for each in entry.buttons if tag(TAKE_THE_HIT) not in each.args]


def _wait_for(act: Act, body: Person, adapting: Effect, others: dict[str, Person]) -> Entry:
    attacker = pick(act.answer("who"), others, "character") if act.answer("who") else None
    adapting.subject = str(attacker.id) if attacker else ""
    whose = f"{attacker}'s" if attacker else "the first"
    entry = entry_about(body, f"{body} waits to become {whose} attack")
    if body.owner is None:
        entry.audience = "gm"
    return entry


def _just_copied(table: IconsTable, body: Person) -> Latest:
    latest = resolving.revisable(table, seen=True)
    action = latest.action
    if action and action.target == body.id and action.copied:
        was_ready = striking.may_copy(table, action, latest.before.get(body.id))
        if was_ready and not body.sheet.effect("adapting"):
            return latest
    raise RuleError(f"{body.name} didn't become the latest attack.")


def _take_the_hit(table: IconsTable, act: Act, body: Person) -> Entry:
    latest = _just_copied(table, body)
    assert latest.action is not None
    entry = entry_about(body, f"{body} takes the hit instead")
    resolving.rewind(table, entry, latest)
    latest.action.copied = False
    resolving.redo(table, act, entry, latest, latest.effect)
    return entry
