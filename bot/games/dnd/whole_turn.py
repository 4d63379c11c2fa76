"""A whole turn as one move: standing up, moving, an action and a Bonus Action."""

from collections import Counter
from dataclasses import dataclass, field, replace

from bot.games.dnd import (
    attacks,
    derived,
    economy,
    effects,
    harm,
    orders,
    playing,
    repertoire,
    uses,
    weapons,
)
from bot.games.dnd.state import DndTable, Person
from bot.games.dnd.telling import Telling
from bot.games.dnd.uses import Price, Use
from bot.rules import turns
from bot.rules.builder import allied
from bot.rules.entry import Entry
from bot.rules.errors import RuleError
from bot.rules.secrecy import in_the_open
from bot.rules.table import Act

BEYOND = "⚠ That is more than a turn has time for."
OFF_TURN = ("reaction", "legendary")


@dataclass(slots=True)
class Plan:
    main: Use | None = None
    others: list[Use] = field(default_factory=list)
    """A Bonus Action, and those that take no time."""
    swings: int = 1
    """How many times `main` is made."""
    moves_away: bool = False
    stays_prone: bool = False
    why: str = ""

    @property
    def uses(self) -> list[Use]:
        """In the order in which they are made. What prepares an action comes before it."""
        first = [each for each in self.others if _prepares(each)]
        rest = [each for each in self.others if not _prepares(each)]
        return [*first, *filter(None, [self.main]), *rest]


def _prepares(use: Use) -> bool:
    action = use.action
    if action.name == derived.WILD_SHAPE:
        return False  # The action was picked in their own shape.
    if action.rider and "is: sneaking" in action.rider.gives:
        return False  # Their action would end it.
    if action.does in ("smite", "hide") or action.attack or action.save or action.damage:
        return False
    return not action.routine


def priced(table: DndTable, act: Act, actor: Person, plan: Plan) -> list[tuple[Use, Price]]:
    """It refuses a plan that can't be played."""
    playing.require_able(actor)
    spent: Counter[str] = Counter()
    found = []
    for use in plan.uses:
        playing.require_legal(table, act, actor, use)
        price = uses.price(table, actor, use, spent)
        if use.action.routine and not playing.can_use(table, actor, use.action):
            raise RuleError(f"{actor.name} has no use left of a part of {use.action.name}.")
        if use.action.does != "smite":
            playing.require_few_enough(table, actor, use, price)
        spent.update(price.pools)
        found.append((use, price))
    slots = sum(bool(price.slot) for use, price in found if use.time not in OFF_TURN)
    has_cast = economy.is_counted(table, actor) and orders.has_done(actor, economy.SLOT)
    if slots and slots + has_cast > 1:
        raise RuleError(
            "A turn has room for one spell that takes a slot. Make the other a cantrip."
        )
    _require_a_lawful_quickening(table, actor, plan)
    if plan.moves_away and any(use.action.name == "Steady Aim" for use in plan.uses):
        raise RuleError("Steady Aim takes a turn without moving. Pick one or the other.")
    is_raging = any(use.action.does == "rage" for use in plan.uses)
    if is_raging and any(use.action.level is not None for use in plan.uses):
        raise RuleError("Nobody casts a spell in a Rage. Pick one or the other.")
    return found


def _require_a_lawful_quickening(table: DndTable, actor: Person, plan: Plan) -> None:
    marks = actor.sheet.turn.marks if economy.is_counted(table, actor) else []
    quick = [use for use in plan.uses if uses.QUICKENED in use.extras]
    greater = [use for use in plan.uses if use.action.level and uses.QUICKENED not in use.extras]
    has_both = quick and (greater or economy.SLOT in marks)
    if has_both or (greater and uses.QUICKENED in marks):
        raise RuleError("A Quickened spell shares its turn with no spell of level 1 or more.")


def play(table: DndTable, act: Act, actor: Person, plan: Plan) -> Entry:
    priced(table, act, actor, plan)
    is_off_turn = all(use.time in OFF_TURN for use in plan.uses) and bool(plan.uses)
    noted = [] if is_off_turn else turns.begin_action(table, act, actor)
    if not all(economy.has_time(table, actor, use) for use in plan.uses):
        noted.append(BEYOND)
    telling = playing.begin(table, act, actor, plan.uses)
    telling.entry.why = plan.why
    if not plan.uses:
        telling.entry.headline = f"{actor} moves"
    if not (is_off_turn or plan.stays_prone) and can_stand_up(table, actor):
        effects.cure(telling, actor, "Prone")
    first = [each for each in plan.uses if each is not plan.main and _prepares(each)]
    if plan.main and plan.main.action.does in ("disengage", "teleport"):
        first.append(plan.main)
    for use in first:
        playing.do(telling, actor, use)
    if not is_off_turn:
        playing.provoke(telling, actor, moves_away=plan.moves_away)
    smites = [each for each in plan.others if each.action.does == "smite"]
    for use in plan.uses:
        if use is plan.main and all(use is not each for each in first):
            _make_the_action(telling, actor, plan, use, smites)
        elif use.action.does != "smite" and all(use is not each for each in first):
            playing.do(telling, actor, _afresh(actor, use))
    _smite(telling, actor, smites)
    if orders.has_done(actor, orders.DISENGAGED):
        effects.stop_fighting(table, actor)
    entry = telling.finished()
    entry.notes += noted
    return entry


def can_stand_up(table: DndTable, actor: Person) -> bool:
    is_able = effects.can_move(actor) and not effects.is_incapacitated(actor)
    has_time = effects.is_their_turn(table, actor) or not economy.is_counted(table, actor)
    return is_able and has_time and "Prone" in effects.conditions(actor)


def _afresh(actor: Person, use: Use) -> Use:
    """What came before it, such as Shillelagh or a Rage, may have changed a weapon."""
    if not use.action.is_weapon or use.action.level is not None:
        return use
    return replace(use, action=repertoire.of(actor).get(use.action.name, use.action))


def _make_the_action(
    telling: Telling, actor: Person, plan: Plan, use: Use, smites: list[Use]
) -> None:
    """After an Action Surge, an Attack action is made twice."""
    if plan.others:
        use = _afresh(actor, use)
    for smite in smites:
        actor.sheet.turn.hit = None
        smite.extras |= use.extras & {attacks.KNOCK_OUT}
    is_surging = any(each.action.does == "surge" for each in plan.others)
    times = plan.swings
    if is_surging and use.action.attack and economy.is_one_attack(use.action):
        times += (
            economy.attacks_in_an_action(actor, use.action) if actor.sheet.turn.actions > 1 else 0
        )
    for _swing in range(times):
        playing.do(telling, actor, use)
        _smite(telling, actor, smites)


def _smite(telling: Telling, actor: Person, smites: list[Use]) -> None:
    """It follows the first hit, and with none it costs nothing."""
    if smites and (target := playing.smite_target(telling.table, actor, smites[0].action)):
        playing.do(telling, actor, replace(smites.pop(), targets=[target]))


def is_over(table: DndTable, actor: Person, plan: Plan) -> bool:
    """Not if their target has fallen with attacks to spare, or a second action is left."""
    turn = actor.sheet.turn
    if actor.owner is None or effects.is_incapacitated(actor):
        return True
    is_surging = any(each.action.does == "surge" for each in plan.others)
    has_more = bool(turn.attacks or turn.actions) and (plan.main is not None or is_surging)
    has_more = has_more or (plan.main is not None and economy.has_haste_left(actor))
    blows = [each for each in plan.others if each.action.attack]
    has_more = has_more or any(economy.has_time(table, actor, each) for each in blows)
    foes = [each for _seat, each in turns.standing(table) if not allied(table, actor, each)]
    return not (has_more and any(not harm.is_out(each) for each in in_the_open(foes)))


def follows_a_light_attack(actor: Person, main: Use | None, use: Use) -> bool:
    """Whether an off-hand attack has the attack that it needs. Any other use has."""
    if weapons.OFF_HAND not in use.action.properties or orders.has_done(actor, economy.LIGHT):
        return True
    if main is None or "Light" not in main.action.properties or main.action.level is not None:
        return False
    has_nick = "Nick" in (*main.action.properties, *use.action.properties)
    return has_nick or use.time != "free"
