"""Setting up a test, a casting or a ritual's end by tapping."""

from functools import partial

from bot.games.rituals import casting, effects, energy, odds, rituals, rolling, views, wording
from bot.games.rituals.casting import Aim
from bot.games.rituals.rolling import USUAL
from bot.games.rituals.state import RESISTANCE, Person, Power, RitualsTable
from bot.rules import access, turns
from bot.rules.builder import Builder, Choice, targets
from bot.rules.cards import Button, Menu, Option, section, tag
from bot.rules.entry import Part
from bot.rules.names import untag
from bot.rules.table import Act


def test(table: RitualsTable, act: Act, who: int) -> Builder:
    """The card behind Take turn, which also leads to powers and active magic."""
    character = access.acting(table, act, who)
    card, sheet = Builder(act, character.name, "rituals.act", who), character.sheet
    card.lines += [*map(str, energy.pools(table, character)), *views.status(table, character)]
    rated = [Choice(name, f"{name} {n}", key=tag(name)) for name, n in sheet.ratings().items()]
    if traits := card.many("traits", "Test traits", rated):
        _odds(table, card, rolling.dice_for(table, character, traits))
        move = partial(rolling.roll, table, act, ", ".join(traits), who=who)
        card.offer_action(table, character, "roll", "Roll", move)
    ritual = table.under_way.get(who)
    powers = [
        Option(tag(name), name if p.result_of else f"{name} {p.level}", wording.summary(p))
        for name, p in casting.castable(character).items()
        if not (ritual or sheet.asleep or sheet.dead)
    ]
    held = effects.controlled(table, character)
    magic = [Option(str(e.id), e.power, wording.effect_line(table, e)) for e in held]
    card.menus.append(Menu("power", "Use a power", powers, "rituals.power", (who,)))
    card.menus.append(Menu("effect", "Control active magic", magic, "rituals.effect", (who,)))
    card.buttons = rituals.controls(table, act, character, ritual) if ritual else []
    card.buttons += [Button("Wake", "rituals.wake", (who,))] if sheet.asleep else []
    card.buttons += turns.done_buttons(table, character)
    return card


def cast(table: RitualsTable, act: Act, who: int, tagged: str | None = None) -> Builder:
    character = access.acting(table, act, who)
    name = untag(tagged or act.answer("power"), character.sheet.powers, "power")
    power, card = (
        character.sheet.powers[name],
        Builder(act, character.name, "rituals.power", who, tag(name)),
    )
    levels = [Choice(n, f"Level {n}", key=str(n)) for n in range(power.level, 0, -1)]
    level = card.required("level", "Level", levels) if power.level > 1 else 1
    dice = casting.dice_for(table, character, name, level)
    aims = _aim(table, act, card, character, name, power, dice, [])
    for bind, aim in enumerate(aims):
        move = partial(casting.cast, table, act, name, level, aim, who=who)
        card.offer_action(
            table, character, f"cast{bind}", "Cast and bind" if bind else "Cast", move
        )
    begin = partial(rituals.start, table, act, name, level, who, aims[0])
    card.offer("begin", "As a ritual", begin, main=False)
    card.buttons = [Button("Back", "rituals.act", (who,))]
    card.footer = "/rituals power changes its reach, duration and cost."
    return card


def finish(table: RitualsTable, act: Act, who: int, ritual_id: int) -> Builder:
    character, ritual = access.acting(table, act, who), rituals.by_id(table, who, ritual_id)
    card = Builder(act, character.name, "rituals.aim", who, ritual_id)
    dice = casting.dice_for(table, character, ritual.name, ritual.level, ritual.penalty)
    aims = _aim(table, act, card, character, ritual.name, ritual.power, dice, ritual.targets)
    card.lines += section("The ritual costs", [energy.phrase(energy.ritual_cost(ritual))])
    for bind, aim in enumerate(aims):
        move = partial(rituals.finish, table, act, aim, USUAL, who)
        card.offer(f"finish{bind}", "Finish and bind" if bind else "Finish", move, main=not bind)
    return card


def _aim(
    table: RitualsTable,
    act: Act,
    card: Builder,
    caster: Person,
    name: str,
    power: Power,
    dice: list[Part],
    begun_on: list[int],
) -> list[Aim]:
    """Ask for targets and show the odds. Returns the plain aim, then any that binds."""
    card.lines += wording.power_lines(name, power)
    near = targets(table, act, caster, lambda c: power.kind == "target" or c is not caster)
    earlier = [each.value for each in near if each.value.id in begun_on]
    chosen, against = list[Person](), 0
    if power.kind == "area":
        chosen = card.many("target", "Who else is within 10 m?", near, earlier)
    elif power.kind == "target" and (
        target := card.one("target", "Target, if it is a character", near, *earlier[:1])
    ):
        chosen = [target]
        against = 0 if target is caster else target.sheet.rating(RESISTANCE)
    _odds(table, card, dice, against, power.successes if power.result_of else 0)
    binds = (
        (False, True) if power.lasts == "hour" and power.kind in ("target", "area") else (False,)
    )
    return [Aim([each.id for each in chosen], bind) for bind in binds]


def _odds(
    table: RitualsTable, card: Builder, parts: list[Part], against: int = 0, sure: int = 0
) -> None:
    sides, easiness = table.settings.sides, table.settings.easiness
    dice = 0 if sure else max(0, sum(part.amount for part in parts))
    what = "No test" if sure else f"{dice}d{sides} at easiness {easiness}"
    card.odds(what, odds.chance(dice, sides, easiness, 1, against, sure), [] if sure else parts)
