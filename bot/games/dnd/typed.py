"""/dnd attack and /dnd cast, and what they suggest."""

from collections.abc import Mapping

from bot.games.dnd import (
    catalogue,
    extras,
    pasting,
    playing,
    repertoire,
    spells,
    testing,
    uses,
    weapons,
    whole_turn,
)
from bot.games.dnd.actions import AREA, Action
from bot.games.dnd.state import DndTable, Person, Weapon
from bot.games.dnd.uses import Use
from bot.games.dnd.whole_turn import Plan
from bot.rules import access, scenes, turns
from bot.rules.access import Who
from bot.rules.cards import Button, tag
from bot.rules.entry import Entry
from bot.rules.errors import RuleError
from bot.rules.names import exact, pick, pick_name, pick_open
from bot.rules.table import Act
from bot.rules.text import limited, split_list, within


def _with_standard_weapons(actor: Person) -> dict[str, Action]:
    """Anyone can pick a weapon up."""
    known = repertoire.of(actor)
    others = (Weapon(name=each) for each in catalogue.rules().weapons if each not in known)
    return known | {each.name: weapons.attack_with(actor.sheet, each) for each in others}


def attack(
    table: DndTable,
    act: Act,
    using: str,
    target: str | None = None,
    roll: str | None = None,
    options: str | None = None,
    why: str | None = None,
    who: Who | None = None,
) -> Entry:
    """One attack, or any other action, by its name."""
    actor = access.acting(table, act, who)
    known = repertoire.of(actor)
    name = exact(using, known) or _magic_weapon(table, act, actor, using, known)
    use = Use(known[name] if name else _picked(using, known, _with_standard_weapons(actor)))
    use.extras.update(testing.leaning(roll))
    return _make(table, act, actor, use, target, options, why)


def _magic_weapon(
    table: DndTable, act: Act, actor: Person, typed: str, known: Mapping[str, Action]
) -> str | None:
    """Carrying one isn't enough, since a player can write any item down without a grant."""
    weapon = pasting.weapon_in(typed.strip())
    if weapon is None or not weapon.magic:
        return None
    if name := exact(weapon.name, known) or pick_open(typed, known):
        return name
    missing = f"{weapon.name} isn't among {actor.name}'s weapons yet."
    if not access.may_build(table, act, actor):
        raise RuleError(f"{missing} Their player or the GM can add it.")
    add = Button(f"Add {weapon.name}", "dnd.weapon", (actor.id, tag(weapon.base), weapon.magic))
    raise RuleError(f"{missing} Add it once, and then attack.", add)


def _picked(typed: str, own: Mapping[str, Action], any_at_all: Mapping[str, Action]) -> Action:
    """`long` is their own Longsword, before it is anyone's Longbow."""
    name = exact(typed, any_at_all) or pick_open(typed, own)
    return any_at_all[name] if name else pick(typed, any_at_all, "weapon or action")


def cast(
    table: DndTable,
    act: Act,
    spell: str,
    level: int | None = None,
    target: str | None = None,
    roll: str | None = None,
    options: str | None = None,
    why: str | None = None,
    who: Who | None = None,
) -> Entry:
    actor = access.acting(table, act, who)
    if not spells.can_cast(actor.sheet):
        raise RuleError(f"{actor.name} can't cast in a Rage or a Beast's form. End it from Do…")
    known = _spells_of(actor)
    listed = exact(spell, catalogue.spell_names())
    if listed and listed not in known:
        raise RuleError(f"{actor.name} doesn't have {listed}. Add it with Change…, on their sheet.")
    use = Use(pick(spell, known, f"spell of {actor.name}'s"))
    if level is not None and not (level == 0 == use.action.level):
        use.level = within(level, "A slot's level", 1, 9)
    use.extras.update(testing.leaning(roll))
    return _make(table, act, actor, use, target, options, why)


def _spells_of(actor: Person) -> dict[str, Action]:
    known = {
        name: each
        for name, each in repertoire.of(actor).items()
        if each.level is not None or each.casts
    }
    return {
        each.casts: each for each in known.values() if each.casts and each.level is not None
    } | known


def _make(
    table: DndTable,
    act: Act,
    actor: Person,
    use: Use,
    target: str | None,
    options: str | None,
    why: str | None,
) -> Entry:
    action = use.action
    plan = Plan(main=use, why=limited(why, "why"))
    use.targets = access.find_all(table, act, target, scenes.players(table))
    if action.aim == "self" and any(each is not actor for each in use.targets):
        if not action.ruled or action.own:
            raise RuleError(f"{action.name} takes no target. Leave it out.")
        use.action = action.but(aim="foe", targets=AREA)
    if action.aim == "ally" and not use.targets and action.name != "Bardic Inspiration":
        use.targets = [actor]
    if action.does == "smite":
        struck = playing.smite_target(table, actor, action)
        if struck is None or use.targets not in ([], [struck]):
            raise RuleError(
                f"{action.name} follows a hit with a fitting weapon, and goes to whoever took it. "
                "Attack first."
            )
        use.targets = [struck]
    if action.does in ("parry", "counter"):
        raise RuleError(
            f"{action.name} is done by standing order, when it is called for. See /orders."
        )
    _read_options(table, act, actor, plan, use, options)
    entry = whole_turn.play(table, act, actor, plan)
    entry.buttons += turns.done_buttons(table, actor)
    return entry


def _options_of(table: DndTable, actor: Person, action: Action) -> dict[str, object]:
    known = repertoire.of(actor)
    has_attacks = any(known[each].attack for each in action.routine if each in known)
    found: dict[str, object] = dict(extras.on_offer(actor, action, has_attacks=has_attacks))
    if (
        uses.QUICKENED in actor.sheet.features
        and action.level is not None
        and action.time == "action"
    ):
        found[uses.QUICKENED] = ""
    found |= {name: each for name, each in known.items() if each.time == "free" and not each.attack}
    return found | dict.fromkeys(extras.ways(action, {*found}))


def _read_options(
    table: DndTable, act: Act, actor: Person, plan: Plan, use: Use, typed: str | None
) -> None:
    known = _options_of(table, actor, use.action) if typed else {}
    for item in split_list(typed):
        if use.action.does == "lay on hands" and item.isdecimal():
            use.way = str(within(int(item[:4]), "The healing", 1, 100))
            continue
        if extras.has_a_second_target(actor, use.action) and exact(
            item, access.character_names(table, act)
        ):
            use.second = access.find(table, act, item)
            continue
        name = pick_name(item, known, f"option of {use.action.name}")
        found = known[name]
        if isinstance(found, Action):
            plan.others.append(Use(found))
        elif found is None:
            use.way = name
        else:
            use.extras.add(name)


def action_names(table: DndTable, act: Act) -> list[str]:
    known = _with_standard_weapons(access.asked_about(table, act))
    return [name for name, each in known.items() if each.level is None or each.attack]


def spell_names(table: DndTable, act: Act) -> list[str]:
    return list(_spells_of(access.asked_about(table, act)))


def option_names(table: DndTable, act: Act) -> list[str]:
    actor = access.asked_about(table, act)
    named = act.answer("using") or act.answer("spell")
    return list(_options_of(table, actor, pick(named, _with_standard_weapons(actor), "action")))


def target_names(table: DndTable, act: Act) -> list[str]:
    return [*access.character_names(table, act), *access.mobs(table, act)]
