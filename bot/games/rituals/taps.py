"""What buttons, menus and forms mean: their ids and choices, turned into moves and cards."""

from bot.games.rituals import casting, effects, rituals, rolling, story, views
from bot.games.rituals.casting import Aim
from bot.games.rituals.state import Ritual, RitualsTable
from bot.rules import access
from bot.rules.cards import Card, Form, Question
from bot.rules.entry import Entry
from bot.rules.errors import RuleError, stale
from bot.rules.names import untag
from bot.rules.table import Act
from bot.rules.text import WHY_LIMIT


def act_card(table: RitualsTable, act: Act, who: int) -> Card:
    return views.turn_card(table, act, access.acting(table, act, who))


def roll(table: RitualsTable, act: Act, who: int) -> Entry:
    ratings = access.acting(table, act, who).sheet.ratings()
    names = [untag(each, ratings, "trait") for each in act.fields.get("traits", [])]
    return rolling.roll(table, act, ", ".join(names), who=who)


def power_card(table: RitualsTable, act: Act, who: int, power: str | None = None) -> Card:
    name = _power(table, act, who, power or act.answer("power"))
    return views.power_card(table, act, access.acting(table, act, who), name)


def cast(table: RitualsTable, act: Act, who: int, power: str, _drawn_at: int, bind: int) -> Entry:
    name = _power(table, act, who, power)
    return casting.cast(table, act, name, _level(act), _aim(act, bind), who=who)


def begin(table: RitualsTable, act: Act, who: int, power: str) -> Entry:
    return rituals.start(table, act, _power(table, act, who, power), _level(act), who, _aim(act, 0))


def wait(table: RitualsTable, act: Act, who: int, ritual: int) -> Entry:
    left = _ritual(table, who, ritual).left(table.minute)
    if not left:
        raise RuleError("That ritual's time has passed already. Its caster can tap Finish.")
    return story.advance(table, act, left)


def ending(table: RitualsTable, act: Act, who: int, ritual: int) -> Entry | Card:
    character, found = access.acting(table, act, who), _ritual(table, who, ritual)
    rituals.require_ready(table, found)
    if found.power.kind in ("target", "area"):
        return views.ending_card(table, act, character)
    return rituals.finish(table, act, who=who)


def finish(table: RitualsTable, act: Act, who: int, ritual: int, bind: int) -> Entry:
    _ritual(table, who, ritual)
    return rituals.finish(table, act, _aim(act, bind), who=who)


def distract(table: RitualsTable, act: Act, who: int, ritual: int) -> Entry:
    _ritual(table, who, ritual)
    return rituals.distract(table, act, who=who)


def excuse(table: RitualsTable, act: Act, who: int, ritual: int) -> Entry:
    _ritual(table, who, ritual)
    return rituals.excuse(table, act, who)


def abandon(table: RitualsTable, act: Act, who: int, ritual: int) -> Entry:
    _ritual(table, who, ritual)
    return rituals.abandon(table, act, who=who)


def effect_card(table: RitualsTable, act: Act, who: int, effect: int | None = None) -> Card:
    character = access.acting(table, act, who)
    found = effects.find(table, character, effect or int(act.answer("effect") or 0))
    return views.effect_card(table, act, character, found)


def change_form(table: RitualsTable, act: Act, who: int, effect: int) -> Form:
    found = effects.find(table, access.acting(table, act, who), effect)
    question = Question("to", "What does it do now?", WHY_LIMIT, value=found.doing, required=True)
    return Form(f"Change {found.power}", [question], "rituals.change", (who, effect))


def change(table: RitualsTable, act: Act, who: int, effect: int) -> Entry:
    return effects.change(table, act, effect, act.answer("to"), who)


def cancel(table: RitualsTable, act: Act, who: int, effect: int) -> Entry:
    return effects.cancel(table, act, effect, who)


def release(table: RitualsTable, act: Act, who: int, effect: int) -> Entry:
    return effects.release(table, act, effect, who)


def _power(table: RitualsTable, act: Act, who: int, tagged: str) -> str:
    return untag(tagged, access.acting(table, act, who).sheet.powers, "power")


def _level(act: Act) -> int | None:
    return int(act.answer("level")) if act.answer("level") else None


def _aim(act: Act, bind: int) -> Aim:
    return Aim([int(each) for each in act.fields.get("target", [])], bool(bind))


def _ritual(table: RitualsTable, who: int, ritual: int) -> Ritual:
    found = table.under_way.get(who)
    if found is None or found.id != ritual:
        raise stale("That ritual is over.")
    return found
