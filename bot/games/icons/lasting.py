"""When effects end. Each has pages, a source or both, and `combat.toml` lists the exceptions.

An effect's source is the power that keeps it going. So nullifying or stealing that power ends
it, whatever the two are.
"""

from bot.games.icons import bodies, borrowed, harm, levels, summons, worlds
from bot.games.icons.catalogue import HOLDS, LASTING, POWERS
from bot.games.icons.levels import Held
from bot.games.icons.state import Effect, IconsTable, Person, Power, Sheet
from bot.rules import secrecy, turns
from bot.rules.entry import Entry
from bot.rules.text import sentence


def keeper_of(table: IconsTable, bearer: Person, effect: Effect) -> Person | None:
    """Who keeps it going. What the GM put on has nobody."""
    if effect.name in LASTING.own:
        return bearer
    return next((each for each in table.characters if each.id == effect.by), None)


def usable(table: IconsTable, keeper: Person) -> dict[str, Held]:
    """Their powers by title, and any spent stunt whose effect is still on someone."""
    working = borrowed.at_hand(keeper.sheet)
    kept = [e for each in table.characters for e in each.sheet.effects if e.by == keeper.id]
    spent = {
        name: Held(_whole(name, stretched.power.level), True, stretched.wizardry, spent=True)
        for name, left in LASTING.upkeep.items()
        for each in kept
        if name not in working and each.name in left
        if (stretched := working.get(each.source or each.stunt_of))
    }
    return working | spent


def maintained(table: IconsTable, keeper: Person, through: Power) -> set[str]:
    """The powers that this one gives or was stunted as, and that are on or keep something going."""
    effects = [
        effect
        for each in table.characters
        for effect in each.sheet.effects
        if effect.subject != harm.BONDS and keeper_of(table, each, effect) is keeper
    ]
    made = [c.sheet for c in table.characters if c.sheet.made_by == keeper.id and not c.retired]
    sources = {effect.source for effect in effects} | {each.made_with for each in made}
    # What a spent stunt keeps going has the stretched power as its source.
    stunts = {_left_by(e) for e in effects if e.source == through.title and e.name != "stunt"}
    stunts |= {
        "Animation" if each.mindless else "Duplication"
        for each in made
        if each.made_with == through.title
    }
    return stunts | {
        title
        for title, held in levels.powers(keeper.sheet).items()
        if held.through == through and (title in sources or (held.on and held.power.rule.switch))
    }


def _left_by(effect: Effect) -> str:
    """The power that leaves such an effect, or else just its name."""
    return next((name for name, left in LASTING.upkeep.items() if effect.name in left), effect.name)


def _whole(name: str, level: int) -> Power:
    """With every extra, since any of them may be what the stunt used."""
    return Power(name=name, level=level, extras=POWERS[name].extras)


def dependants(table: IconsTable, ids: set[int]) -> set[int]:
    """Who else may change when one of these characters loses a power or is knocked out."""
    found = {
        each.id
        for each in secrecy.in_the_open(table.characters)
        if not each.retired
        if each.sheet.made_by in ids or any(effect.by in ids for effect in each.sheet.effects)
    }
    # A duplicate that vanishes lets go of whomever it held, and so on.
    return found if found <= ids else dependants(table, ids | found)


def settle(table: IconsTable, entry: Entry) -> None:
    """End the effects, summons and possessions that nothing keeps going any more."""
    # Each can end what kept another going, as when a duplicate who held someone vanishes.
    before = None
    while before != (now := [(c.retired, len(c.sheet.effects)) for c in table.characters]):
        before = now
        _end_lapsed(table, entry)
        summons.settle(table, entry)
        bodies.settle(table, entry)


def settle_knockouts(table: IconsTable, entry: Entry, *hurt: Person) -> None:
    """In the middle of a move, whose rest may bring them round. The knockout still counts."""
    if any(levels.is_out(each.sheet) for each in hurt):
        settle(table, entry)


def _end_lapsed(table: IconsTable, entry: Entry) -> None:
    """End whatever has lost what kept it going. That may have been the source of another."""
    while lapsed := [
        (bearer, effect)
        for bearer in table.characters
        for effect in bearer.sheet.effects
        if _has_lapsed(table, bearer, effect)
    ]:
        for bearer, effect in lapsed:
            with secrecy.page_for(entry, bearer) as page:
                end(table, page, bearer, effect)


def end(table: IconsTable, entry: Entry, bearer: Person, effect: Effect) -> None:
    """Take it off, and apply what its end brings."""
    sheet = bearer.sheet
    sheet.effects = [other for other in sheet.effects if other is not effect]
    entry.remark(bearer, sentence(f"{harm.describe(effect, pages=False)} ends"))
    if effect.name == "boost":
        slump = Effect(name="slump", subject=effect.subject, pages=effect.level)
        harm.lay(table, entry, bearer, slump, hostile=False)
    elif effect.name == "waking":
        harm.lose(table, entry, bearer, -max(1, levels.ability(sheet, "strength").value))


def page_passed(table: IconsTable, entry: Entry, bearer: Person, effect: Effect) -> None:
    if effect.pages is None:
        return
    if effect.pages:
        effect.pages -= 1
        if effect.pages or effect.fades:
            return
    elif effect.fades:
        effect.level -= 1
        if effect.level > 0:
            return
    end(table, entry, bearer, effect)


def panel_started(table: IconsTable, entry: Entry, bearer: Person) -> None:
    for effect in list(bearer.sheet.effects):
        if effect.until_panel and effect.pages == 1:
            end(table, entry, bearer, effect)


def outlasts_chapter(effect: Effect) -> bool:
    is_stunt = effect.name == "altered" and effect.source not in ("", *levels.SHIFTERS)
    return effect.pages is None and effect.name in LASTING.chapters and not is_stunt


def outlasting_death(sheet: Sheet) -> list[Effect]:
    """Lost levels return in their own time. An astral form is rid only of what ailed its body."""
    if levels.is_ghost(sheet):
        return [each for each in levels.felt(sheet) if each.name not in LASTING.mortal]
    return [each for each in sheet.effects if each.name in ("drained", *levels.LIMITS)]


def _has_had_panel(table: IconsTable, body: Person) -> bool:
    """On this page, and no attack on them is left to answer."""
    seat = turns.seat_of(table, bodies.mind_of(table, body))
    return seat is not None and seat.acted and all(each.target != body.id for each in table.threats)


def _has_lapsed(table: IconsTable, bearer: Person, effect: Effect) -> bool:
    if effect.name == "field":
        return bearer.sheet.effect("stunned") is None
    if effect.name == "adapting" and effect.pages == 1 and _has_had_panel(table, bearer):
        return True
    is_hold = effect.name in HOLDS
    is_touch = is_hold or effect.name == "shared"
    if is_touch and (worlds.has_slipped(bearer.sheet, effect) or bodies.has_merged(table, bearer)):
        return True
    if is_hold and effect.subject == harm.BONDS:
        return False
    if not (effect.source or is_hold or effect.name in LASTING.awake):
        return False
    keeper = keeper_of(table, bearer, effect)
    if keeper is None:
        return False
    if keeper.retired and keeper is not bearer:
        return True
    if (is_hold or effect.name in LASTING.awake) and levels.is_down(keeper.sheet):
        return True
    if is_touch and worlds.has_let_go(keeper.sheet, effect):
        return True
    is_gone = levels.is_dead(keeper.sheet) and not levels.is_ghost(keeper.sheet)
    if not effect.source:
        return False
    return is_gone or not levels.can_keep_going(keeper.sheet, effect.source)
