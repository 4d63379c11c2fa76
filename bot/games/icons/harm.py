"""Damage, and putting effects on characters."""

from functools import partial

from bot.games.icons import bodies, borrowed, levels, wards
from bot.games.icons.catalogue import ABILITIES, ASTRAL, CONDITIONS, ELEMENTS, HOLDS, POWERS
from bot.games.icons.levels import Held
from bot.games.icons.state import Effect, IconsTable, Person, Power, Sheet
from bot.rules import damage, turns
from bot.rules.entry import Entry
from bot.rules.errors import RuleError
from bot.rules.handles import Track
from bot.rules.text import bracketed, counted, sentence

BONDS = "bonds"
_RUN_ON = (*CONDITIONS, "slump", "stolen", "drained", "overfill")
"""One of these that replaces another lasts at least as long as that one would have."""


def stamina(character: Person) -> Track:
    """With any that a drain has added past its usual top. That is the first to go."""
    sheet = character.sheet
    usual = levels.stamina(sheet)
    lost = min(sheet.damage, usual)
    spare = sheet.effect("overfill")
    extra = spare.level if spare else 0
    most = usual + extra

    def store(value: int) -> None:
        taken = max(0, min(value - lost, extra))
        if spare:
            spare.level = extra - taken
        sheet.damage = value - taken

    return Track(
        "Stamina",
        lost,
        most,
        most,
        store,
        counts_down=True,
        usual=True,
        takes_out=True,
    )


def strength(character: Person) -> Track:
    sheet = character.sheet
    most = levels.natural(character.sheet, "strength")
    store = partial(setattr, sheet, "lost_strength")
    return Track("Strength", min(sheet.lost_strength, most), most, most, store, counts_down=True)


def lose(table: IconsTable, entry: Entry, character: Person, amount: int) -> int:
    """Take Stamina, or with a negative amount restore it. Returns how much moved."""
    if character.retired and amount < 0:
        return 0  # A duplicate who has just vanished doesn't come round.
    return damage.shift(table, entry, character, stamina(character), amount)


def knock_out(table: IconsTable, entry: Entry, character: Person) -> None:
    character.sheet.end("overfill")
    lose(table, entry, character, levels.stamina(character.sheet))


def reduced(
    target: Person, amount: int, kinds: list[str], *, physical: bool
) -> tuple[int | None, str]:
    """What gets past Absorption and armour, and the sum. With None it can't even slam or stun."""
    working = f"Damage {amount}"
    if sponge := wards.protection(target.sheet, "absorb", kinds):
        soaked = min(amount, sponge.level)
        amount = amount - soaked
        working = f"{working} - {soaked} absorbed"
    landed = amount > 0
    armour = levels.armour(target.sheet, astral=ASTRAL in kinds)
    if landed and physical and armour.value:
        amount = amount - armour.value
        working = f"{working} - {armour.value} {armour.source}"
    return (amount, working) if landed and amount >= 0 else (None, f"{working}: no effect")


def hurt(
    table: IconsTable,
    entry: Entry,
    target: Person,
    amount: int,
    kinds: list[str],
    *,
    physical: bool,
) -> int | None:
    """Returns what got through, as `reduced` does."""
    left, working = reduced(target, amount, kinds, physical=physical)
    if sponge := wards.protection(target.sheet, "absorb", kinds):
        _spend_absorbed(table, entry, target, sponge, min(amount, sponge.level), kinds)
    entry.remark(target, working, cause=True)
    lose(table, entry, target, left or 0)
    return left


def lay(
    table: IconsTable, entry: Entry, character: Person, effect: Effect, *, hostile: bool = True
) -> None:
    """A hostile effect's pages count from its victim's next panel, even if that is a page away."""
    sheet = character.sheet
    is_brief = effect.name in CONDITIONS and effect.pages and effect.by is not None
    if is_brief and any(e.pages is None and _slot(e) == _slot(effect) for e in sheet.effects):
        entry.remark(character, sentence(f"{describe(effect, pages=False)} already"))
        return
    if effect.name == "dying":
        sheet.end("waking")
    mind = bodies.mind_of(table, character)
    seat = turns.seat_of(table, mind)
    lasting = f" for {counted(effect.pages, 'page')}" if effect.pages else ""
    if hostile and effect.pages and _has_begun(table, mind, effect.by == character.id):
        effect.pages += 1
        lasting += " after this one"
    entry.remark(character, sentence(f"{describe(effect, pages=False)}{lasting}"))
    if effect.name in _RUN_ON and effect.pages:
        same = [each for each in sheet.effects if _slot(each) == _slot(effect)]
        effect.pages = max([effect.pages, *(each.pages or 0 for each in same)])
    _put(sheet, effect)
    stops = effect.name in CONDITIONS and CONDITIONS[effect.name].helpless
    if seat and not seat.acted and stops and bodies.helpless(table, character):
        if mind.group:
            seat.acted = True  # The rest of their group still acts.
        else:
            turns.finish(table, seat)


def _put(sheet: Sheet, effect: Effect) -> None:
    """A theft adds to the last from that victim, so it stays under any limit put on since."""
    slots = [_slot(each) for each in sheet.effects]
    if effect.name == "stolen" and _slot(effect) in slots:
        sheet.effects[slots.index(_slot(effect))] = effect
    else:
        sheet.effects = [*(each for each in sheet.effects if _slot(each) != _slot(effect)), effect]


def _has_begun(table: IconsTable, mind: Person, own_doing: bool) -> bool:
    """Their panel on this page. What they do when they are up is part of it, even if it is free."""
    seat = turns.seat_of(table, mind)
    if seat is None:
        return False
    is_acting = own_doing and turns.turn_seat(table, mind) in turns.up(table)
    return bool(seat.acted or seat.claimed or is_acting)


def _slot(effect: Effect) -> tuple[object, ...]:
    """An effect replaces any other in its slot."""
    if effect.name in HOLDS:
        return HOLDS, effect.world
    if effect.name == "drained":
        return effect.name, effect.subject, effect.by  # Each thief gives back in their own time.
    if effect.name == "deceived":
        return effect.name, effect.by  # One illusion doesn't dispel another's.
    if effect.name in levels.LIMITS and effect.by is not None:
        # Each nullification runs its own course, and leaves the GM's limit alone.
        return effect.name, effect.subject, effect.by, effect.level
    return (
        effect.name,
        effect.subject,
        effect.power and effect.power.title,
        effect.world == "astral",
    )


def own_shapes(character: Person) -> list[Effect]:
    return list(filter(levels.is_own_shape, character.sheet.effects))


def leave_form(character: Person) -> None:
    """A body has one form at a time, so this comes before they take another."""
    sheet = character.sheet
    powers = [*sheet.powers, *(held.power for held in levels.powers(sheet).values())]
    forms = {each.title for each in powers if each.name == levels.FORM}
    sheet.on = [each for each in sheet.on if each not in forms]
    shed(character, own_shapes(character))


def shed(character: Person, effects: list[Effect]) -> None:
    character.sheet.effects = [each for each in character.sheet.effects if each not in effects]


def hold_to_escape(character: Person) -> Effect:
    for hold in levels.felt(character.sheet):
        if hold.name in HOLDS:
            return hold
    if any(each.name in HOLDS for each in character.sheet.effects):
        raise RuleError(f"{character.name} is out of their body. Go back to it first.")
    raise RuleError(f"Nothing is holding {character.name}. Choose another action.")


def hold_by(holder: Person, target: Person) -> Effect | None:
    return next(iter(grips(holder, target, list(HOLDS))), None)


def strength_of(table: IconsTable, victim: Person, effect: Effect) -> int:
    """Its level, though a hold other than bonds is its holder's grip, less its victim's wards."""
    holder = next((each for each in table.characters if each.id == effect.by), None)
    if holder is None or not is_grip(effect):
        return effect.level
    return wards.resisted(victim.sheet, grip_of(holder, effect), kinds_of_grip(holder, effect))[0]


def is_grip(effect: Effect) -> bool:
    """It is a hold that someone has to keep up."""
    return effect.name in HOLDS and effect.subject != BONDS


def grip_of(holder: Person, hold: Effect) -> int:
    """How strongly they hold on now, before any ward."""
    if not hold.subject:
        return levels.ability(holder.sheet, "strength").value
    held = levels.powers(holder.sheet).get(hold.source)
    return min(hold.level, held.power.level) if held else hold.level


def gripping(holder: Person, hold: Effect) -> Held | None:
    """The power with which they hold on, if any. A stunt's grip outlasts the stunt."""
    source = levels.powers(holder.sheet).get(hold.source or hold.subject)
    if source is None or source.power.title == hold.subject:
        return source
    name = max((each for each in POWERS if hold.subject.startswith(each)), key=len, default="")
    return Held(Power(name=name), True, source.wizardry, spent=True) if name else None


def kinds_of_grip(holder: Person, hold: Effect) -> list[str]:
    """What it counts as, both to escape from and when it squeezes."""
    held = gripping(holder, hold)
    return [*wards.kinds_through(held, physical=True), held.power.choice if held else "Wrestling"]


def grips(actor: Person, target: Person, names: list[str]) -> list[Effect]:
    """Those of these conditions that the one has put on the other."""
    return [each for each in target.sheet.effects if each.name in names and each.by == actor.id]


def describe(effect: Effect, *, pages: bool = True) -> str:
    if effect.power:
        size = effect.subject if effect.name == "altered" else ""
        text = f"{effect.power.title} {effect.level} ({size or effect.name})"
    elif effect.name in CONDITIONS:
        text = bracketed(effect.name, effect.subject if effect.name == "blinded" else "")
    else:
        level = (
            ""
            if effect.name in ("slump", "focused", "waking", "steady", "dead", "halved")
            else f" {effect.level}"
        )
        text = f"{sentence(effect.subject)} {effect.name}{level}".strip()
    return f"{text}, {counted(effect.pages, 'page')}" if pages and effect.pages else text


def _spend_absorbed(
    table: IconsTable, entry: Entry, target: Person, sponge: Power, soaked: int, kinds: list[str]
) -> None:
    """Healing comes at once. Someone who has another way too can give that back to use it."""
    heals = "Healing" in sponge.extras and not levels.is_dead(target.sheet)
    healed = -lose(table, entry, target, -soaked) if heals else 0
    earlier = target.sheet.effect("absorbed")
    mind = bodies.mind_of(table, target)
    seat = turns.seat_of(table, mind)
    # A panel that they have taken but not yet acted in is still their next.
    has_acted = not {"action", "attack"}.isdisjoint(mind.sheet.used.get("page", []))
    is_late = seat is not None and (seat.acted or has_acted)
    is_lapsing = earlier and earlier.pages == 1 and is_late
    if earlier and not is_lapsing and earlier.source == sponge.title and earlier.level > soaked:
        soaked, healed = earlier.level, earlier.healed
    charges: list[Power | None] = [*_charges(target.sheet, sponge, kinds)]
    if not charges and target.owner is not None:
        charges = [None]  # A stunt may yet find a use for it.
    shed(target, [e for e in target.sheet.effects if e.name == "absorbed" and e.power is None])
    for power in charges:
        charge = Effect(name="absorbed", level=soaked, pages=1, power=power, source=sponge.title)
        charge.healed = healed
        lay(table, entry, target, charge, hostile=is_late)


def redirect_absorbed(table: IconsTable, entry: Entry, hero: Person, stunt: Power) -> None:
    """A stunt of Absorption's other uses works on what it has absorbed already."""
    held = [e for e in hero.sheet.effects if (e.name, e.source) == ("absorbed", stunt.title)]
    had = {each.power.title for each in held if each.power}
    for power in _charges(hero.sheet, stunt, [stunt.choice]) if held else ():
        if power.title not in had:
            lay(table, entry, hero, held[0].model_copy(update={"power": power}), hostile=False)
            shed(hero, [each for each in held if each.power is None])


def _charges(sheet: Sheet, sponge: Power, kinds: list[str]) -> list[Power]:
    """The powers as which it can let out what it absorbs."""
    element = [each for each in kinds if each in ELEMENTS][:1]
    blast = Power(name="Blast", choice="Blasting", extras=element)
    charges = [blast] if "Attack" in sponge.extras else []
    charges += [
        Power(name="Ability Boost", choice=each.title())
        for each in ABILITIES
        if f"{each.title()} Boost" in sponge.extras
    ]
    # A power that is nullified or stolen for now still has its title.
    taken = borrowed.powers_without(sheet, "absorbed", "drained", *levels.LIMITS)
    for power in charges:
        # Or the one would hide the other, and using their own could spend the charge.
        if power.title in taken:
            power.via = sponge.title
    return charges
