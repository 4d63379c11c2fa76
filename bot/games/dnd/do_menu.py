"""The Do… menu of a sheet, and the GM's."""

from functools import partial

from bot.games.dnd import (
    build_card,
    building,
    catalogue,
    creation,
    derived,
    effects,
    harm,
    hazards,
    orders,
    own_actions,
    pasting,
    resting,
    views,
    words,
)
from bot.games.dnd.state import (
    FIGURE_SIZE,
    MOST_EXHAUSTION,
    TOP_LEVEL,
    WEAPON_LIMIT,
    DndTable,
    Person,
    Sheet,
    Weapon,
)
from bot.games.dnd.telling import Telling
from bot.rules import access, damage, scenes, sheets, tasks
from bot.rules.cards import Question
from bot.rules.entry import Entry, entry_about
from bot.rules.errors import NoChange, RuleError
from bot.rules.handles import Task
from bot.rules.names import exact, pick_name, untag
from bot.rules.table import Act
from bot.rules.text import list_name, listed, quoted, split_list, within


def for_gm(table: DndTable, act: Act) -> list[Task]:
    party = scenes.players(table)
    traps = [hazards.task(table, act)] if party else []
    if not party or table.encounter:
        return traps
    return traps + [
        Task(
            f"{length.title()} Rest for the party",
            partial(resting.rest, table, act, length),
            confirm=True,
            hint=hint,
        )
        for length, hint in (("short", "An hour passes"), ("long", "Eight hours pass"))
    ]


def for_character(table: DndTable, act: Act, character: Person) -> list[Task]:
    found = [*_in_play(table, act, character), *_resting(table, act, character)]
    if access.may_build(table, act, character):
        found += _building(table, act, character)
    return found


def _telling(table: DndTable, act: Act, character: Person, what: str) -> Telling:
    return Telling(table, act, entry_about(character, f"{character} {what}"))


def _in_play(table: DndTable, act: Act, character: Person) -> list[Task]:
    sheet = character.sheet
    offered = orders.on_offer(sheet)
    given = [each for each in offered if orders.is_given(sheet, each)]
    hints = {name: orders.ORDERS[name].when for name in offered}
    amount = tasks.number("amount", "How much", 1, damage.AMOUNT_LIMIT, required=True)
    kind = tasks.choice("kind", "Of which type", words.DAMAGE_TYPES, required=False)
    states = [
        tasks.number(
            "temporary",
            "Temporary HP",
            0,
            damage.AMOUNT_LIMIT,
            min(sheet.temporary, damage.AMOUNT_LIMIT),
        ),
        tasks.number("exhaustion", "Exhaustion", 0, MOST_EXHAUSTION, sheet.exhaustion),
    ]
    held = list(dict.fromkeys(each.name for each in sheet.effects))
    found = [
        Task(
            views.ORDERS_TASK,
            partial(_set_orders, table, act, character),
            [
                tasks.choice(
                    "orders",
                    "Do these at once, without asking",
                    hints,
                    chosen=given,
                    many=True,
                    required=False,
                )
            ],
            hint="Shield, Opportunity Attacks and other Reactions",
        ),
        Task(
            "End an effect",
            partial(_end, table, act, character),
            [tasks.choice("effect", "Which", held)],
            hint="Or Concentration",
        ),
        Task(
            "Temporary HP or Exhaustion",
            partial(_set_states, table, act, character),
            states,
        ),
    ]
    if not harm.is_dead(character):
        found.append(
            Task(
                "Take damage",
                partial(_take_damage, table, act, character),
                [amount, kind],
                hint="By type",
            )
        )
    return found


def _set_orders(table: DndTable, act: Act, character: Person) -> Entry:
    sheet = character.sheet
    picked = act.fields.get("orders", [])
    wanted = {name: name in picked for name in orders.on_offer(sheet)}
    sheet.orders = {n: on for n, on in wanted.items() if on != orders.ORDERS[n].usually}
    entry = sheets.entry_for(character, f"{character}'s standing orders", table)
    entry.lines.append(listed([name for name, on in wanted.items() if on], most=30) or "None")
    entry.preparation = True
    entry.minor = True
    return entry


def _end(table: DndTable, act: Act, character: Person) -> Entry:
    name = pick_name(
        act.answer("effect"), [each.name for each in character.sheet.effects], "effect"
    )
    telling = _telling(table, act, character, "ends an effect")
    for effect in [each for each in character.sheet.effects if each.name == name]:
        effects.end(telling, character, effect)
    return telling.finished()


def _set_states(table: DndTable, act: Act, character: Person) -> Entry:
    sheet = character.sheet
    temporary = within(tasks.whole(act, "temporary") or 0, "Temporary HP", 0, FIGURE_SIZE)
    exhaustion = within(tasks.whole(act, "exhaustion") or 0, "Exhaustion", 0, MOST_EXHAUSTION)
    if (temporary, exhaustion) == (sheet.temporary, sheet.exhaustion):
        raise RuleError("That changes nothing. Give a new value.")
    entry = sheets.entry_for(character, f"{character}'s sheet", table)
    entry.change("Temporary HP", sheet.temporary, temporary)
    entry.change("Exhaustion", sheet.exhaustion, exhaustion)
    sheet.temporary = temporary
    sheet.exhaustion = exhaustion
    return entry


def _take_damage(table: DndTable, act: Act, character: Person) -> Entry:
    amount = within(tasks.whole(act, "amount") or 0, "The amount", 1, damage.AMOUNT_LIMIT)
    return take_damage(
        table, act, character, amount, tasks.one_of(act, "kind", words.DAMAGE_TYPES) or ""
    )


def take_damage(table: DndTable, act: Act, character: Person, amount: int, kind: str = "") -> Entry:
    """For /harm too, which names no type."""
    if harm.is_dead(character):
        raise NoChange(f"{character.name} is down already. /heal brings them back.")
    telling = _telling(table, act, character, f"takes {amount} {kind or 'damage'}")
    harm.deal(telling, character, {kind: amount})
    return telling.finished()


def _resting(table: DndTable, act: Act, character: Person) -> list[Task]:
    sheet = character.sheet
    if harm.is_dead(character) or derived.is_at_zero(sheet):
        return []
    found = [
        Task(name, partial(_trade, table, act, character, name, pools))
        for name, pools in resting.trades(character).items()
    ]
    if scenes.is_fighting(table, character):
        return found
    for name, back in resting.recoveries(character).items():
        pools = {name: 1} | {pool: -amount for pool, amount in back.items()}
        hint = listed(f"{amount} of {pool}" for pool, amount in back.items())
        found.append(Task(name, partial(_trade, table, act, character, name, pools), hint=hint))
    if sheet.resting and sheet.damage and resting.next_hit_die(character):
        found.append(Task("Spend a Hit Die", partial(_spend_hit_die, table, act, character)))
    for length in resting.LENGTHS:
        rest = partial(resting.rest, table, act, length, None, character.id)
        found.append(
            Task(f"{length.title()} Rest", rest, confirm=True, hint=f"For {character.name} alone")
        )
    return found


def _trade(table: DndTable, act: Act, character: Person, name: str, pools: dict[str, int]) -> Entry:
    telling = Telling(table, act, sheets.entry_for(character, f"{character} · {name}", table))
    for pool, amount in pools.items():
        telling.spend(character, pool, amount)
    return telling.finished()


def _spend_hit_die(table: DndTable, act: Act, character: Person) -> Entry:
    telling = _telling(table, act, character, "spends a Hit Die")
    resting.spend_hit_die(telling, character)
    return telling.finished()


def _building(table: DndTable, act: Act, character: Person) -> list[Task]:
    sheet = character.sheet
    classes = list(dict.fromkeys([*sheet.classes, *catalogue.rules().classes]))
    own = [*(each.name for each in sheet.actions), *(w.name for w in sheet.weapons if w.base)]
    found = [
        Task(
            "Set scores or numbers",
            partial(_set_numbers, table, act, character),
            number_questions(character),
            hint="To override what is worked out",
        ),
        Task(
            "Add an action of my own",
            partial(own_actions.add, table, act, character),
            own_actions.QUESTIONS,
        ),
        Task("Add a magic weapon", partial(_add_weapon, table, act, character), _WEAPON),
        Task(
            "Remove an action or a magic weapon",
            partial(_remove, table, act, character),
            [tasks.choice("which", "Which", own)],
        ),
    ]
    if len(sheet.weapons) >= WEAPON_LIMIT:
        del found[2]
    if sheet.level < TOP_LEVEL:
        question = tasks.choice(
            "class", "In which class", classes, chosen=classes[: bool(sheet.classes)]
        )
        found.insert(0, Task("Level up", partial(_level_up, table, act, character), [question]))
    return found


def number_questions(character: Person) -> list[Question]:
    sheet = character.sheet
    fixed = ", ".join(f"{name} {value}" for name, value in sheet.fixed.items())
    example = "AC 18, HP 44, Stealth 7, Wis save 4, Spell DC 15"
    return [
        Question("scores", "Scores", 200, value=pasting.in_order(sheet.scores)),
        Question("fixed", "Numbers in place of those worked out", 2000, example, fixed, long=True),
    ]


def read_numbers(act: Act, character: Person, entry: Entry) -> None:
    sheet = character.sheet
    before = sheet.model_copy(deep=True)
    for item in split_list(act.answer("scores")):
        score = pasting.score_in(item)
        if score is None:
            raise RuleError(f"I can't read {quoted(item)}. Write a score such as Str 16.")
        if score[1] != sheet.scores.get(score[0], 10):
            sheet.scores[score[0]] = score[1]
    held = {f"{name} {value}": (name, value) for name, value in sheet.fixed.items()}
    sheet.fixed = {}
    for item in split_list(act.answer("fixed")):
        figure = held.get(item) or pasting.figure_in(item)
        if figure is None:
            raise RuleError(
                f"I can't read {quoted(item)}. Write a number such as AC 18 or Stealth 7."
            )
        sheet.fixed[figure[0]] = figure[1]
    build_card.tell_changes(entry, before, sheet)


def _set_numbers(table: DndTable, act: Act, character: Person) -> Entry:
    entry = sheets.entry_for(character, f"{character}'s sheet", table)
    before = character.sheet.model_copy(deep=True)
    read_numbers(act, character, entry)
    if character.sheet == before:
        raise RuleError("That changes nothing. Give a new number.")
    return entry


def _level_up(table: DndTable, act: Act, character: Person) -> Entry:
    sheet = character.sheet
    before = sheet.model_copy(deep=True)
    name = pick_name(act.answer("class"), [*sheet.classes, *catalogue.rules().classes], "class")
    if name not in sheet.classes and len(sheet.classes) >= 12:
        raise RuleError("A sheet holds up to 12 classes. Pick one that they have.")
    gained = building.gain_a_level(sheet, name)
    entry = sheets.entry_for(character, f"{character} reaches {name} {sheet.classes[name]}", table)
    build_card.tell_changes(entry, before, sheet)
    entry.lines = [f"Gains {listed(gained)}."] if gained else []
    entry.lines.append("Change…, on the sheet, has any new choices.")
    return entry


_WEAPON = [
    Question("weapon", "Which weapon, with its bonus", 40, "Longsword +1", required=True),
    Question("name", "Its own name, if it has one", 40),
]


def _add_weapon(table: DndTable, act: Act, character: Person) -> Entry:
    weapon = pasting.weapon_in(act.answer("weapon").strip())
    if weapon is None:
        raise RuleError("Name a standard weapon and a bonus of 1 to 3, as in Longsword +1.")
    if act.answer("name").strip():
        weapon.base = weapon.base or weapon.name
        weapon.name = list_name(act.answer("name"), "A weapon's name")
    return _arm(table, character, weapon)


def add_named_weapon(table: DndTable, act: Act, who: int, base: str, magic: int) -> Entry:
    """From the refusal of an attack with it. `base` is a standard weapon's tag."""
    character = access.building(table, act, who)
    name = untag(base, catalogue.rules().weapons, "weapon")
    if len(character.sheet.weapons) >= WEAPON_LIMIT:
        raise RuleError(f"A sheet holds up to {WEAPON_LIMIT} weapons. Remove one first.")
    weapon = Weapon(name=f"{name} +{magic}", base=name, magic=magic)
    return _arm(table, character, weapon)


def _arm(table: DndTable, character: Person, weapon: Weapon) -> Entry:
    sheet = character.sheet
    if exact(weapon.name, _names(sheet)):
        raise RuleError(
            f"{character.name} has {quoted(weapon.name)} already. Give it another name."
        )
    weapon.added = True
    sheet.weapons.insert(0, weapon)
    creation.require_room(sheet)
    return sheets.entry_for(character, f"{character} gains {weapon.name}", table)


def _remove(table: DndTable, act: Act, character: Person) -> Entry:
    sheet = character.sheet
    name = pick_name(act.answer("which"), _names(sheet), "action")
    sheet.actions = [each for each in sheet.actions if each.name != name]
    sheet.weapons = [each for each in sheet.weapons if each.name != name]
    return sheets.entry_for(character, f"{character} loses {name}", table)


def _names(sheet: Sheet) -> list[str]:
    return [*(each.name for each in sheet.actions), *(each.name for each in sheet.weapons)]
