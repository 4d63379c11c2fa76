"""The one card from which a turn is played: a move, an action and a Bonus Action."""

from collections.abc import Iterable
from functools import partial

from bot.games.dnd import (
    aiming,
    attacks,
    derived,
    economy,
    effects,
    extras,
    harm,
    nearness,
    orders,
    playing,
    repertoire,
    specials,
    uses,
    views,
    whole_turn,
)
from bot.games.dnd.actions import AREA, Action
from bot.games.dnd.state import DndTable, Person
from bot.games.dnd.uses import QUICKENED, Use
from bot.games.dnd.whole_turn import OFF_TURN, Plan
from bot.rules import access, groups, secrecy, turns
from bot.rules.blocks import bold
from bot.rules.builder import Builder, Choice, allied, targets
from bot.rules.cards import Button
from bot.rules.table import Act
from bot.rules.text import joined, percent

ACTION = "dnd.turn"
MOVE_AWAY = "Move away"
STAY_PRONE = "Stay Prone"


class _Options:
    """The last menu, which all the smaller choices share. Each is read as it is added."""

    def __init__(self, act: Act) -> None:
        self.choices: list[Choice[str]] = []
        self._sent = act.fields.get("options", [])

    def tick(self, label: str, hint: str = "") -> bool:
        choice = Choice(label, label, hint)
        if choice.id not in [each.id for each in self.choices]:
            self.choices.append(choice)
        return choice.id in self._sent

    def one_of(self, labels: Iterable[str]) -> int | None:
        """The place of the one that is picked. The others then aren't offered."""
        choices = [Choice(each, each) for each in labels]
        picked = next((n for n, each in enumerate(choices) if each.id in self._sent), None)
        self.choices += choices if picked is None else [choices[picked]]
        return picked


def build(table: DndTable, act: Act, who: int) -> Builder:
    actor = access.acting(table, act, who)
    card = Builder(act, actor.name, ACTION, who)
    with card.refusals():
        playing.require_able(actor)
        plan = _plan(table, act, card, actor)
        _offer(table, act, card, actor, plan)
    card.buttons += turns.done_buttons(table, actor)
    card.buttons.append(Button("Check or save…", "dnd.test", (who,)))
    return card


def _plan(table: DndTable, act: Act, card: Builder, actor: Person) -> Plan:
    known = [each for each in repertoire.of(actor).values() if playing.can_use(table, actor, each)]
    options = _Options(act)
    plan = Plan(main=_main(table, act, card, actor, known))
    if plan.main and plan.main.time in OFF_TURN:
        _read_options(table, act, actor, plan.main, options, known)
    else:
        bonus = _bonus(table, card, actor, known, plan.main)
        _free_actions(table, act, actor, known, plan, options)
        if bonus:
            _aim_the_bonus(table, act, actor, bonus, plan.main, options)
            plan.others.append(bonus)
        for use in plan.uses:
            _read_options(table, act, actor, use, options, known, is_main=use is plan.main)
        is_free = effects.can_move(actor) and not orders.has_done(actor, specials.STEADY)
        if is_free and nearness.is_threatened(table, actor):
            plan.moves_away = options.tick(MOVE_AWAY, "Foes beside you may strike as you go")
        if "Prone" in effects.conditions(actor):
            plan.stays_prone = options.tick(STAY_PRONE, "Otherwise you stand up first")
    if options.choices:
        card.many("options", "Options", options.choices)
    if plan.main:
        plan.swings = economy.swings(table, actor, plan.main.action)
    return plan


def _choices(
    actor: Person, actions: Iterable[Action], prefix: str = ""
) -> list[Choice[Action | None]]:
    return [Choice(each, prefix + each.name, views.hint_of(actor.sheet, each)) for each in actions]


def _main(
    table: DndTable, act: Act, card: Builder, actor: Person, known: list[Action]
) -> Use | None:
    is_up = not economy.is_counted(table, actor) or bool(turns.done_buttons(table, actor))
    fitting = [
        each
        for each in known
        if each.time in ("action", "long", "reaction", *(() if is_up else ("legendary",)))
        and economy.has_time(table, actor, Use(each))
        and each.name not in ("Shield", "Hellish Rebuke")
    ]
    fitting.sort(key=lambda each: (each.time == "reaction", each.time != "legendary"))
    choices = [*_choices(actor, fitting), Choice(None, "No action")]
    action = card.required("action", "Action", choices)
    if action is None:
        return None
    use = Use(action)
    if action.aim != "self":
        _pick_targets(table, act, card, actor, use)
    return use


def _pick_targets(table: DndTable, act: Act, card: Builder, actor: Person, use: Use) -> None:
    action = use.action
    known = _targets(table, act, actor, action)
    seated = [each.value for each in known if turns.seat_of(table, each.value)]
    foes = [each for each in seated if not allied(table, actor, each)][:AREA]
    choices: list[Choice[Person | None]] = [*known]
    if action.targets == AREA and action.aim == "foe" and foes[1:]:
        choices.insert(0, Choice(None, "Every foe", groups.names(foes, most=3)[:100]))
    key, prompt = ("target", "At whom?") if action.aim == "foe" else ("ally", "For whom?")
    picked = card.many(key, prompt, choices)
    chosen = [*(foes if None in picked else ()), *filter(None, picked)]
    use.targets = list({each.id: each for each in chosen}.values())


def _targets(table: DndTable, act: Act, actor: Person, action: Action) -> list[Choice[Person]]:
    """An area can catch its caster, and help goes to whoever is hurt worst first."""

    def is_fit(each: Person) -> bool:
        if secrecy.any_hidden(each) or (
            each is actor and action.aim == "foe" and action.targets < AREA
        ):
            return False
        if action.does in ("revive", "restore life", "raise", "resurrect"):
            return harm.is_dead(each)
        return not (harm.is_out(each) if action.aim == "foe" else harm.is_dead(each))

    found = targets(table, act, actor, is_fit)
    if action.aim == "ally":
        found.sort(
            key=lambda each: (
                not allied(table, actor, each.value),
                not derived.is_at_zero(each.value.sheet),
            )
        )
    return found or ([Choice(actor, actor.name, key=str(actor.id))] if action.aim == "ally" else [])


def _bonus(
    table: DndTable, card: Builder, actor: Person, known: list[Action], main: Use | None
) -> Use | None:
    def fits(use: Use) -> bool:
        can_follow = whole_turn.follows_a_light_attack(actor, main, use)
        if use.action.does == "smite":
            is_a_blow = main is not None and playing.can_smite_after(main.action, use.action)
            can_follow = bool(is_a_blow or playing.smite_target(table, actor, use.action))
        return can_follow and economy.has_time(table, actor, use)

    own = [each for each in known if each.time == "bonus" and fits(Use(each))]
    quick = []
    if QUICKENED in actor.sheet.features:
        spells = [
            Use(e, extras={QUICKENED}) for e in known if e.time == "action" and e.level is not None
        ]
        quick = [each.action for each in spells if fits(each) and uses.can_pay(table, actor, each)]
    choices = [*_choices(actor, own), *_choices(actor, quick, "Quickened ")]
    action = card.one("bonus", "Bonus Action", choices) if choices else None
    if action is None:
        return None
    return Use(action, extras={QUICKENED} if action.time == "action" else set())


def _free_actions(
    table: DndTable, act: Act, actor: Person, known: list[Action], plan: Plan, options: _Options
) -> None:
    main = plan.main
    for action in (each for each in known if each.time == "free"):
        use = Use(action, [*main.targets] if main and action.aim == "foe" else [])
        is_for_attacks = action.name in ("Reckless Attack", "Sacred Weapon")
        if is_for_attacks and not (main and main.action.attack and main.action.level is None):
            continue
        can_follow = whole_turn.follows_a_light_attack(actor, main, use)
        is_second_off_hand = action.attack and any(each.action.attack for each in plan.others)
        is_offered = can_follow and not is_second_off_hand and economy.has_time(table, actor, use)
        if is_offered and options.tick(action.name, views.hint_of(actor.sheet, action)):
            use.targets = use.targets[: action.targets] or _usual_targets(table, actor, action)
            if action.casts:
                _aim_the_bonus(table, act, actor, use, main, options)
            plan.others.append(use)


def _usual_targets(table: DndTable, actor: Person, action: Action) -> list[Person]:
    near = [each for each in nearness.foes(table, actor) if nearness.is_beside(table, actor, each)]
    return near[:1] if action.aim == "foe" else []


def _aim_the_bonus(
    table: DndTable, act: Act, actor: Person, bonus: Use, main: Use | None, options: _Options
) -> None:
    """It goes where the action does, or for help to the first on the list, unless they say."""
    action = bonus.action
    if action.aim == "self":
        return
    known = _targets(table, act, actor, action)
    alike = main.targets if main and main.action.aim == action.aim else []
    if action.does == "smite":
        struck = playing.smite_target(table, actor, action)
        bonus.targets = [struck] if struck else alike[:1]
        return
    if max(action.targets, action.rays) > 1:
        picked = [
            c.value for c in known if options.tick(f"{action.name} → {c.label}"[:100], c.hint)
        ]
    else:
        place = options.one_of(f"{action.name} → {each.label}"[:100] for each in known)
        picked = [] if place is None else [known[place].value]
    if picked:
        bonus.targets = picked
    elif action.aim == "foe":
        bonus.targets = alike[: max(action.targets, action.rays)]
    elif action.name == "Bardic Inspiration":
        bonus.targets = []
    else:
        fallen = [each.value for each in known[:1] if derived.is_at_zero(each.value.sheet)]
        bonus.targets = fallen or [actor]


def _read_options(
    table: DndTable,
    act: Act,
    actor: Person,
    use: Use,
    options: _Options,
    known: list[Action],
    *,
    is_main: bool = True,
) -> None:
    action = use.action
    has_attacks = any(each.attack for each in known if each.name in action.routine)
    own = "" if is_main else f"{action.name}: "
    levels = uses.slot_levels(actor.sheet, action)
    if (place := options.one_of(f"{own}Level {each} slot" for each in levels)) is not None:
        use.level = levels[place]
    for name, hint in extras.on_offer(actor, action, has_attacks=has_attacks).items():
        # Metamagic is paid for each spell. The rest hold for the whole turn.
        label = own + name if name in uses.METAMAGIC else name
        if options.tick(label, hint):
            use.extras.add(name)
    ways = extras.ways(action, use.extras)
    if (
        ways[1:]
        and (place := options.one_of(f"{action.name}: {each}" for each in ways)) is not None
    ):
        use.way = ways[place]
    if is_main and use.targets and extras.has_a_second_target(actor, action):
        others = [
            each for each in _targets(table, act, actor, action) if each.value not in use.targets
        ]
        if (place := options.one_of(f"Carry on into {each.label}" for each in others)) is not None:
            use.second = others[place].value


def _offer(table: DndTable, act: Act, card: Builder, actor: Person, plan: Plan) -> None:
    card.aimed_at += [t for use in plan.others for t in use.targets if t is not actor]
    waiting = [use for use in plan.uses if use.action.needs_a_target and not use.targets]
    if waiting and waiting[0] is plan.main and not plan.main.action.can_wait:
        card.lines.append(
            [bold(plan.main.action.name), f" {views.hint_of(actor.sheet, plan.main.action)}"]
        )
        card.lines.append("Pick a target below.")
        return
    if not (plan.uses or plan.moves_away):
        card.lines.append("Pick what to do, or tap Done.")
        return
    for use, price in whole_turn.priced(table, act, actor, plan):
        cast = playing.as_cast(actor, use, price)
        times = plan.swings if use is plan.main else 1
        _describe(table, card, actor, cast, plan, times)
        card.cost += price.in_words()
    if plan.moves_away:
        card.lines.append("Moves away.")
    is_careful = any(use.action.does in ("disengage", "shift", "teleport") for use in plan.uses)
    if not is_careful and (left := playing.left_behind(table, actor, moves_away=plan.moves_away)):
        card.lines.append(f"⚠ {groups.names(left, most=3)} may strike as you go.")
    if card.cost:
        card.lines.append(f"Takes {', '.join(card.cost)}.")
    card.cost += sorted(name for use in plan.uses for name in use.extras & {attacks.STUNNING})
    play = partial(whole_turn.play, table, act, actor, plan)
    has_dice = any(
        u.action.attack or u.action.save or u.action.routine or u.action.heal for u in plan.uses
    )
    label = "Roll" if has_dice else "Do it"
    if plan.main and plan.main.time in OFF_TURN:
        card.offer("roll", label, play)
    else:
        card.offer_action(
            table, actor, "roll", label, play, over=partial(whole_turn.is_over, table, actor, plan)
        )


def _describe(
    table: DndTable, card: Builder, actor: Person, use: Use, plan: Plan, times: int
) -> None:
    is_alone = not plan.others
    stands_up = whole_turn.can_stand_up(table, actor) and not plan.stays_prone
    action = use.action
    others = [each for each in use.targets if each is not actor or action.aim != "self"]
    name = joined(
        action.name,
        f"×{times}" if times > 1 else "",
        f"→ {groups.names(others, most=4)}" if others else "",
        by=" ",
    )
    card.lines.append([bold(name)])
    if about := joined(
        views.figures_of(actor.sheet, action), use.chosen_way, *sorted(use.extras), by=", "
    ):
        card.lines.append(about)
    if action.attack and use.targets:
        test = aiming.attack_roll(table, actor, use, use.targets[0])
        if stands_up and "Prone" in test.downs:
            test.downs.remove("Prone")
        card.lines += filter(None, [test.edge_in_words()])
        chance = attacks.chance(table, test, use, use.targets[0])
        if chance is not None and is_alone and times == action.rays == 1 and not use.second:
            card.odds(f"AC {test.goal}", chance)
        elif chance is not None:
            card.lines.append(f"{percent(chance)} chance at first, against AC {test.goal}")
    held = effects.concentration(actor)
    if held and action.concentration and action.level is not None:
        card.lines.append(f"⚠ That ends {held.name}.")
    if action.ruled:
        card.lines.append("The GM decides what the bot can't.")
