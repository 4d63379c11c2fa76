"""The sheet, the Take turn card and the cards that it leads to."""

from dataclasses import replace

from bot.games.rituals import casting, effects, energy, rituals, wording
from bot.games.rituals.state import Effect, Person, Power, RitualsTable
from bot.rules import access, turns
from bot.rules.cards import MENU_OPTIONS, Button, Card, Line, Menu, Option, section, tag
from bot.rules.table import Act
from bot.rules.text import counted_dice


def sheet(table: RitualsTable, act: Act, character: Person) -> Card:
    own = character.sheet
    powers = [line for name, p in own.powers.items() for line in wording.power_lines(name, p)]
    active: list[Line] = []
    for effect in table.effects:
        known = access.is_gm(table, act) or not effects.is_secret(table, effect)
        if effect.caster == character.id and known:
            active.append(wording.effect_line(table, effect))
            active += [f"\u2003{effect.doing}"] if effect.doing else []
    lines: list[Line] = [f"{name} {rating}" for name, rating in own.traits.items()]
    lines += section("Powers", powers) + section("Active magic", active)
    card = Card(character.name, lines + section("Notes", [own.notes] if own.notes else []))
    if access.plays(table, act, character):
        card.buttons = [Button("Act…", "rituals.act", (character.id,), "main")]
    return card


def turn_card(table: RitualsTable, act: Act, character: Person) -> Card:
    own, args = character.sheet, (character.id,)
    ritual, held = table.under_way.get(character.id), effects.controlled(table, character)
    card = Card(character.name, [str(pool) for pool in energy.pools(table, character)])
    card.lines += status(table, character)
    traits = [Option(tag(name), f"{name} {rating}") for name, rating in own.ratings().items()]
    powers = [
        Option(tag(name), name if p.result_of else f"{name} {p.level}", wording.summary(p))
        for name, p in casting.castable(character).items()
    ]
    magic = [Option(str(e.id), e.power, wording.effect_line(table, e)) for e in held]
    free = not (ritual or own.asleep or own.dead)
    menus = [
        Menu("traits", "Test traits", traits[:MENU_OPTIONS], "rituals.test", args, many=True),
        Menu("power", "Use a power", powers if free else [], "rituals.power", args),
        Menu("effect", "Control active magic", magic, "rituals.effect", args),
    ]
    card.menus = [menu for menu in menus if menu.options]
    card.buttons = rituals.buttons(table, character, ritual) if ritual else []
    card.buttons += [Button("Wake", "rituals.wake", args)] if own.asleep else []
    card.buttons += turns.done_buttons(table, character)
    return card


def power_card(table: RitualsTable, act: Act, character: Person, name: str) -> Card:
    power, args = character.sheet.powers[name], (character.id, tag(name))
    card = _aim_card(table, act, character, name, power, "rituals.power", args)
    if power.level > 1:
        chosen = act.answer("level") or str(power.level)
        levels = [
            Option(str(level), f"Level {level}", chosen=str(level) == chosen)
            for level in range(power.level, 0, -1)
        ]
        card.menus.append(Menu("level", "Level", levels, "rituals.power", args))
    card.buttons = [
        *_release_buttons("Cast", power, "rituals.cast", (*args, act.number)),
        Button("As a ritual", "rituals.begin", args),
        Button("Back", "rituals.act", (character.id,)),
    ]
    card.footer = "/rituals power changes its reach, duration and cost."
    return card


def ending_card(table: RitualsTable, act: Act, character: Person) -> Card:
    ritual = rituals.current(table, character)
    args = (character.id, ritual.id)
    begun_on = [str(each) for each in rituals.still_aimed_at(table, act, ritual)]
    act = replace(act, fields={"target": begun_on, **act.fields})
    card = _aim_card(table, act, character, ritual.name, ritual.power, "rituals.ending", args)
    card.lines.append(f"This ritual costs {energy.phrase(energy.ritual_cost(ritual))}.")
    card.buttons = _release_buttons("Finish", ritual.power, "rituals.finish", args)
    return card


def effect_card(table: RitualsTable, act: Act, character: Person, effect: Effect) -> Card:
    args = (character.id, effect.id)
    price = energy.phrase(effects.CONTROL if effect.bound else {})
    buttons = [
        Button("Change…", "rituals.changing", args),
        Button("Cancel it", "rituals.cancel", args, "danger"),
        *([Button("Release", "rituals.release", args)] if effect.bound else []),
    ]
    return Card(effect.power, [wording.effect_line(table, effect), f"Each costs {price}."], buttons)


def status(table: RitualsTable, character: Person) -> list[str]:
    facts = ["asleep"] if character.sheet.asleep else []
    if ritual := table.under_way.get(character.id):
        facts.append(wording.ritual_line(table, ritual))
    if bound := sum(not effects.is_secret(table, each) for each in table.bound_to(character)):
        facts.append(f"{bound} bound: −{counted_dice(bound)}")
    return facts


def board_lines(table: RitualsTable) -> list[Line]:
    active = [
        wording.effect_line(table, e) for e in table.effects if not effects.is_secret(table, e)
    ]
    clock: list[Line] = [f"Story time {wording.span(table.minute)}"] if table.minute else []
    return clock + section("Active magic", active)


def _aim_card(
    table: RitualsTable,
    act: Act,
    character: Person,
    name: str,
    power: Power,
    action: str,
    args: tuple[int, int | str],
) -> Card:
    card = Card(character.name, wording.power_lines(name, power))
    if power.kind in ("target", "area"):
        chosen, area = act.fields.get("target", []), power.kind == "area"
        # A menu is short, so those in the encounter come first.
        near = sorted(
            access.visible(table, act),
            key=lambda each: (turns.seat_of(table, each) is None, each is character),
        )
        options = [
            Option(str(each.id), each.name, chosen=str(each.id) in chosen)
            for each in near
            if not (area and each is character)
        ][:MENU_OPTIONS]
        prompt = "Who else is within 10 m?" if area else "Target, if it is a character"
        card.menus = [Menu("target", prompt, options, action, args, many=area)] if options else []
    return card


def _release_buttons(
    verb: str, power: Power, action: str, args: tuple[int | str, ...]
) -> list[Button]:
    buttons = [Button(verb, action, (*args, 0), "main")]
    if power.lasts == "hour" and power.kind in ("target", "area"):
        buttons.append(Button(f"{verb} and bind", action, (*args, 1)))
    return buttons
