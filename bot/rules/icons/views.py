"""The sheet, the card for a panel, and a power's reference."""

from bot.rules import access, turns
from bot.rules.cards import Button, Card, Line, Menu, Option, bold, section, tag
from bot.rules.entry import Entry
from bot.rules.errors import RuleError
from bot.rules.icons import actions, choices, levels, reading, testing
from bot.rules.icons.catalogue import ABILITIES, POWERS, SUB_TABLES
from bot.rules.icons.declaring import Aim
from bot.rules.icons.state import IconsTable, Person
from bot.rules.table import Act

_UNARMED = ("bashing", "wrestling", "rushing")


def sheet_card(table: IconsTable, act: Act, character: Person) -> Card:
    sheet, lines = character.sheet, list[Line]()
    for name in ABILITIES:
        now = levels.ability(sheet, name)
        lines.append(f"{name.title()} {now.value}" + f" ({now.source})" * bool(now.source))
    working = levels.powers(sheet)
    powers: list[Line] = []
    for power in sheet.powers:
        held = working.get(power.title)
        level = held.power.level if held else 0
        marks = [f"now {level}"] * (level != power.level) + ["on"] * (power.title in sheet.on)
        powers.append(" · ".join([str(power), *marks]))
        powers += [
            f"\u2003gives {each.power}"
            for each in working.values()
            if each.through and each.through.title == power.title
        ]
    lines += section("Powers", powers)
    ranks = dict(zip(reading.RANKS.values(), reading.RANKS, strict=True))
    lines += section(
        "Specialties", [f"{n} {ranks[rank]} +{rank}" for n, rank in sheet.specialties.items()]
    )
    if character.owner is not None or access.is_gm(table, act):
        lines += section("Qualities", sheet.qualities) + section("Challenges", sheet.challenges)
    lines += section("Origin", [sheet.origin] if sheet.origin else [])
    card = Card(character.name, lines)
    if sheet.todo and access.plays(table, act, character):
        card.buttons.append(choices.button(character))
    return card


def panel(table: IconsTable, act: Act, who: int) -> Card:
    """Pick what to do and to whom. With a target chosen, the action is made at once."""
    actor = access.acting(table, act, who)
    seat = turns.seat_of(table, actor)
    deeds = _deeds(actor)
    chosen = next((name for name in deeds if tag(name) == act.answer("deed")), deeds[0])
    others = [
        (s.side == (seat and seat.side), c)
        for s, c in turns.standing(table)
        if c is not actor and not c.hidden
    ]
    targets = [
        Option(str(c.id), c.name, "Ally" if ally else "")
        for ally, c in sorted(others, key=lambda o: o[0])
    ]
    menus = [
        Menu(
            "deed",
            "What",
            [
                Option(tag(name), name[0].upper() + name[1:], chosen=name == chosen)
                for name in deeds
            ],
            "icons.panel",
            (who,),
        ),
        Menu("target", "On whom", targets, "icons.act", (who,)),
    ]
    lines: list[Line] = [[bold(chosen[0].upper() + chosen[1:])], "Choose a target to act at once."]
    buttons = turns.done_buttons(table, actor)
    if chosen not in actions.attack_names(actor) or chosen == "escaping":
        buttons.insert(0, Button("Use it", "icons.act", (who,), "main"))
    return Card(
        f"{actor.name}'s panel",
        lines,
        buttons,
        menus,
        footer="/icons attack and /icons use have more options",
    )


def act_from_panel(table: IconsTable, act: Act, who: int) -> Entry:
    actor = access.acting(table, act, who)
    name = next((each for each in _deeds(actor) if tag(each) == act.answer("deed")), None)
    if name is None:
        raise RuleError("That is no longer open to them. Tap Take turn again.")
    aim = Aim(int(act.answer("target")) if act.answer("target") else None)
    if name in actions.attack_names(actor):
        return actions.attack(table, act, aim, name, testing.PLAIN, who)
    return actions.use(table, act, name, aim, testing.PLAIN, who)


def reference(typed: str) -> Card:
    name, _choice = reading.find(typed)
    rule = POWERS[name]
    facts = [rule.type, "a group" * rule.group, "counts as two" * rule.double]
    lines: list[Line] = [" · ".join(filter(None, facts)), "", rule.text]
    if key := rule.scale or rule.difficulties:
        rows = [f"{level}: {row}" for level, row in enumerate(SUB_TABLES[key].rows, 1)]
        lines += section("By level" if rule.scale else "Difficulty", [" · ".join(rows)])
    bonus = [*rule.bonus, *([f"any {rule.bonus_type} power"] if rule.bonus_type else [])]
    blocks = {
        "Kinds": rule.choosable,
        f"Effects (pick {rule.picks})" if rule.picks else "Extras, as bonus powers": rule.extras,
        "Bonus powers": bonus,
        "Options for /icons use": [*(["on", "off"] if rule.switch else []), *rule.uses],
    }
    for heading, names in blocks.items():
        lines += section(heading, [", ".join(names)] if names else [])
    return Card(
        name, lines, footer="The bot applies it" if rule.automated else "Narrative: the GM decides"
    )


def power_names(table: IconsTable, act: Act) -> list[str]:
    return list(levels.powers(_subject(table, act).sheet))


def testable_names(table: IconsTable, act: Act) -> list[str]:
    return [*(name.title() for name in ABILITIES), *power_names(table, act)]


def attack_names(table: IconsTable, act: Act) -> list[str]:
    return actions.attack_names(_subject(table, act))


def specialty_names(table: IconsTable, act: Act) -> list[str]:
    return list(_subject(table, act).sheet.specialties)


def aspect_names(table: IconsTable, act: Act) -> list[str]:
    sheet = _subject(table, act).sheet
    return [*sheet.qualities, *sheet.challenges]


def option_names(table: IconsTable, act: Act) -> list[str]:
    held = levels.powers(_subject(table, act).sheet).get(act.answer("power"))
    if held is None:
        return []
    ways = actions.uses(held.power)
    names = [*(["on", "off"] if held.power.rule.switch else []), *ways]
    if any(way.against == "power" for way in ways.values()):
        return list(levels.powers(access.find(table, act, act.answer("target")).sheet))
    return names + [each for way in ways.values() for each in way.asks]


def _subject(table: IconsTable, act: Act) -> Person:
    return access.managed(table, act, act.answer("character") or act.answer("who") or None)


def _deeds(actor: Person) -> list[str]:
    held = levels.powers(actor.sheet).items()
    armed = [name for name in actions.attack_names(actor) if name in dict(held)]
    others = [
        t for t, h in held if t not in armed and (h.power.rule.switch or actions.uses(h.power))
    ]
    trapped = ["escaping"] * any(each.held for each in levels.conditions(actor.sheet))
    return [*trapped, *armed, *_UNARMED, *others]
