"""What an action does once its outcome is known: a function for each deed in the catalogue."""

from collections.abc import Callable
from dataclasses import dataclass, replace

from bot.games.icons import bodies, borrowed, harm, levels, points, rolling, summons, wards, worlds
from bot.games.icons.catalogue import HOLDS, POWERS, SENSES, SUB_TABLES, Deed, Step
from bot.games.icons.levels import half
from bot.games.icons.state import SMALLEST_SEEN, Action, Effect, IconsTable, Person, Power, Success
from bot.rules import damage, secrecy
from bot.rules.entry import Entry
from bot.rules.table import Act
from bot.rules.text import bracketed, sentence

_TAX = 2
_THEFT_PAGES = 10


@dataclass(slots=True)
class Blow:
    table: IconsTable
    act: Act
    entry: Entry
    action: Action
    actor: Person
    target: Person
    """The actor, for an action that has no target."""
    effect: int = 0
    landed: bool = True
    wounded: bool = True
    """Some of its damage got through."""
    absorbed: int = 0

    @property
    def tags(self) -> set[str]:
        return self.action.power.tags if self.action.power else set()

    def on(self, step: Step) -> Person:
        return self.actor if step.on == "self" else self.target

    def pages(self, step: Step) -> int | None:
        return self.action.level if step.pages == "level" else step.pages

    def source(self, step: Step) -> str:
        return self.action.source if step.kept else ""

    def lay(self, character: Person, effect: Effect, *, hostile: bool = True) -> None:
        effect.by = effect.by or self.actor.id
        if levels.is_bodily(effect) or effect.name == "shared":
            effect.world = worlds.world_of(self.actor.sheet)
        harm.lay(self.table, self.entry, character, effect, hostile=hostile)

    def withstands(self, what: str, enough: Success = "major") -> int:
        """The target's Strength against the damage before armour. `enough` shrugs it off."""
        strength = levels.ability(self.target.sheet, "strength").value
        effect = rolling.aside(
            self.table,
            self.act,
            self.entry,
            self.target,
            f"Strength against {what}",
            strength,
            self.action.level - self.absorbed,
            self.action.goal_of(self.target, enough),
        )
        return rolling.degree(effect)


def run(blow: Blow, steps: list[Step]) -> None:
    for step in steps:
        if step.applies(blow.tags):
            _DEEDS[step.do](blow, step)


def _say(blow: Blow, step: Step) -> None:
    if blow.landed:
        blow.entry.notes.append(
            step.text.format(level=blow.action.level, difficulty=blow.action.difficulty)
        )


def _damage(blow: Blow, _step: Step) -> None:
    action = blow.action
    if sponge := wards.protection(blow.target.sheet, "absorb", action.kinds):
        blow.absorbed = min(action.level, sponge.level)
    left = harm.hurt(
        blow.table,
        blow.entry,
        blow.target,
        action.level,
        action.kinds,
        physical=action.use.physical,
    )
    blow.landed = left is not None
    blow.wounded = bool(left)


def _slam(blow: Blow, _step: Step) -> None:
    if (
        blow.landed
        and not levels.is_out(blow.target.sheet)
        and (result := blow.withstands("a slam")) < 2
    ):
        blow.lay(blow.target, Effect(name="knocked down" if result else "slammed", pages=1))


def _stun(blow: Blow, _step: Step) -> None:
    if blow.landed and not levels.is_out(blow.target.sheet):
        result = blow.withstands("a stun")
        if result == 0:
            harm.knock_out(blow.table, blow.entry, blow.target)
        elif result == 1:
            blow.lay(blow.target, Effect(name="stunned", pages=1))


def _kill(blow: Blow, step: Step) -> None:
    if not blow.wounded:
        _stun(blow, step)
    elif (result := blow.withstands("a kill")) < 2:
        harm.knock_out(blow.table, blow.entry, blow.target)
        if result == 0:
            blow.lay(blow.target, Effect(name="dying"))


def _drain(blow: Blow, _step: Step) -> None:
    level = blow.action.level
    harm.lose(blow.table, blow.entry, blow.target, level)
    # A drain that was reflected feeds nobody.
    gain = 0 if blow.target is blow.actor else level
    spare = gain + harm.lose(blow.table, blow.entry, blow.actor, -gain)
    if spare and "Overfill" in blow.tags:
        earlier = blow.actor.sheet.effect("overfill")
        had = earlier.level if earlier else 0
        full = level + blow.action.resisted
        spare = max(had, min(full, had + spare))
        blow.lay(
            blow.actor, Effect(name="overfill", level=spare, pages=full, fades=True), hostile=False
        )
    if levels.is_out(blow.target.sheet) and blow.withstands("the drain", "moderate") == 0:
        blow.lay(blow.target, Effect(name="dying"))


def _weaken(blow: Blow, step: Step) -> None:
    healer = blow.on(step)
    healer.sheet.strained += damage.shift(blow.table, blow.entry, healer, harm.strength(healer), 1)


def _pay(blow: Blow, _step: Step) -> None:
    payer = bodies.mind_of(blow.table, blow.actor)
    if payer.owner is None:
        blow.entry.notes.append(points.VILLAIN_PAYS)
    elif points.count(blow.table, payer, "own"):
        points.spend(blow.table, blow.entry, payer, 1)
    else:
        blow.landed = False
        blow.entry.notes.append("No Determination is left to make it so.")


def _condition(blow: Blow, step: Step) -> None:
    if not step.name:
        blow.target.sheet.end(*blow.action.use.asks)
    name = step.name or blow.action.option
    victim = blow.on(step)
    world = worlds.world_of(blow.actor.sheet) if name in HOLDS else ""
    present = {each.name: each for each in victim.sheet.effects if each.world == world}
    if name == "partial hold" and "complete hold" in present:
        blow.entry.notes.append(f"{victim} is in a complete hold already.")
        return
    earlier = present.get(name) if name in ("afflicted", *HOLDS) else None
    if earlier and harm.strength_of(blow.table, victim, earlier) > blow.action.level:
        what = "Affliction" if name == "afflicted" else "hold"
        blow.entry.notes.append(f"The stronger {what} on {victim} stays as it is.")
        return
    effect = Effect(name=name, level=blow.action.level, pages=blow.pages(step))
    effect.source = blow.source(step)
    if not effect.source and blow.action.power and blow.action.source != blow.action.name:
        effect.stunt_of = blow.action.source
    effect.merged = bodies.MERGER in blow.tags
    if name == "blinded":
        effect.subject = blow.action.option
    elif name in HOLDS and blow.action.power:
        effect.subject = harm.BONDS if blow.action.use.bonds else blow.action.name
    if harm.is_grip(effect):
        effect.level += blow.action.resisted  # Wards meet it afresh each time that it counts.
    blow.lay(victim, effect, hostile=name != "adapting")


def _end(blow: Blow, character: Person, effects: list[Effect]) -> None:
    for effect in effects:
        character.sheet.effects.remove(effect)
        blow.entry.remark(character, sentence(f"{harm.describe(effect, pages=False)} ends"))


def _end_named(blow: Blow, step: Step) -> None:
    _end(
        blow,
        blow.on(step),
        [each for each in blow.on(step).sheet.effects if each.name == step.name],
    )


def _release(blow: Blow, step: Step) -> None:
    _end(blow, blow.target, harm.grips(blow.actor, blow.target, released(blow.action.power, step)))


def released(power: Power | None, step: Step) -> list[str]:
    return step.names or (power.rule.choosable if power else [])


def _escape(blow: Blow, step: Step) -> None:
    for hold in [each for each in levels.felt(blow.actor.sheet) if each.name in HOLDS]:
        if step.do == "loosen" and hold.name == "complete hold":
            looser = hold.model_copy(update={"name": "partial hold"})
            harm.lay(blow.table, blow.entry, blow.actor, looser)
        else:
            _end(blow, blow.actor, [hold])


def _depart(blow: Blow, _step: Step) -> None:
    """Whoever vanishes from the spot leaves behind all that took a touch, on either side of it."""
    is_astral = levels.is_astral(blow.actor.sheet)
    for character in blow.table.characters:
        touches = [e for e in character.sheet.effects if e.name in (*HOLDS, "shared")]
        if is_astral:
            touches = [e for e in touches if e.world == "astral"]  # Their body stays where it is.
        if character is not blow.actor:
            touches = [e for e in touches if e.by == blow.actor.id and e.subject != harm.BONDS]
        with secrecy.page_for(blow.entry, character) as page:
            _end(replace(blow, entry=page), character, touches)


def _boost(blow: Blow, step: Step) -> None:
    assert blow.action.power is not None
    level = blow.action.level
    ability = blow.action.power.choice.lower()
    boost = Effect(name="boost", subject=ability, level=level, pages=level)
    boost.source = blow.source(step)
    blow.lay(blow.actor, boost, hostile=False)


def _bestow(blow: Blow, step: Step) -> None:
    action = blow.action
    assert action.power is not None
    if action.option in POWERS["Alternate Form"].choices:
        power = Power(name="Alternate Form", choice=action.option)
    else:
        power = Power(name=action.power.choice)
    effect = Effect(name="altered", level=action.level, pages=blow.pages(step), power=power)
    effect.source = blow.source(step)
    if action.option in SUB_TABLES["shrinking"].rows[SMALLEST_SEEN : action.level]:
        effect.subject = action.option
    bearer = blow.on(step)
    if effect.pages:
        harm.shed(bearer, [e for e in bearer.sheet.effects if e.name == "altered" and e.pages])
    if not effect.pages:
        harm.leave_form(bearer)
    elif power.name in levels.SHAPES:
        harm.shed(bearer, harm.own_shapes(bearer))
    blow.lay(bearer, effect)


def _share(blow: Blow, step: Step) -> None:
    assert blow.action.power is not None
    power = Power(name=blow.action.power.name)
    effect = Effect(name="shared", level=blow.action.level, power=power, source=blow.source(step))
    blow.lay(blow.target, effect)


def _copy(blow: Blow, step: Step) -> None:
    assert blow.action.power is not None
    copier = blow.action.power
    sheet = blow.actor.sheet
    source = borrowed.keeps_copies(sheet, blow.source(step))
    others = copier.extras.count(copier.rule.repeats or "")
    subjects = list(
        dict.fromkeys(e.by for e in sheet.effects if e.name == "copied" and e.by != blow.target.id)
    )
    kept = subjects[max(0, len(subjects) - others) :]
    sheet.effects = [each for each in sheet.effects if each.name != "copied" or each.by in kept]
    for power in borrowed.copiable(blow.target.sheet):
        level = min(power.level, blow.action.level)
        copy = borrowed.beside_own(sheet, power, "copy")
        effect = Effect(
            name="copied", subject=str(blow.target.id), level=level, power=copy, by=blow.target.id
        )
        effect.source = source
        blow.lay(blow.actor, effect)


def _steal(blow: Blow, _step: Step) -> None:
    level = blow.action.level
    victim = str(blow.target.id)
    for power in levels.own_powers(blow.target.sheet):
        taken = min(level, power.level)
        drains = levels.drains(blow.target.sheet, power)
        owed = sum(each.level for each in drains if each.by == blow.actor.id)
        loot = borrowed.beside_own(blow.actor.sheet, power, "theft")
        held = [
            e.level
            for e in blow.actor.sheet.effects
            if (e.name, e.subject) == ("stolen", victim)
            if e.power and e.power.title == loot.title
        ]
        gained = max(min(level, owed + taken), *held, 0)
        moved = [(blow.target, Effect(name="drained", subject=power.title, level=owed + taken))]
        # A theft that was reflected feeds nobody.
        if blow.target is not blow.actor:
            stolen = Effect(name="stolen", subject=victim, level=gained, power=loot)
            moved.append((blow.actor, stolen))
        for who, effect in moved:
            effect.pages = _THEFT_PAGES * level
            effect.fades = True
            blow.lay(who, effect, hostile=False)


def _limit(blow: Blow, step: Step) -> None:
    action = blow.action
    name, left = ("limited", 0) if step.do == "nullify" else ("halved", half(action.difficulty))
    blow.lay(blow.target, Effect(name=name, subject=action.option, level=left, pages=action.level))


def _maintain(blow: Blow, _step: Step) -> None:
    stun = blow.actor.sheet.effect("stunned")
    level = max(0, min(blow.effect, blow.action.level))
    blow.lay(
        blow.actor,
        Effect(name="field", level=level, pages=stun.pages if stun else 1),
        hostile=False,
    )


def _summon(blow: Blow, _step: Step) -> None:
    count = int(blow.action.option)
    summons.duplicate(blow.table, blow.act, blow.entry, blow.actor, blow.action.source, count)


def _animate(blow: Blow, _step: Step) -> None:
    level = blow.action.level
    strength = blow.action.difficulty
    summons.animate(
        blow.table, blow.act, blow.entry, blow.actor, blow.action.source, level, strength
    )


def _dismiss(blow: Blow, _step: Step) -> None:
    summons.dismiss(blow.table, blow.entry, blow.actor, objects=blow.action.name == "Animation")


def _nearer(blow: Blow, step: Step) -> None:
    power = blow.action.power
    bands = blow.action.use.asks
    assert power is not None
    chosen = [sense for sense in SENSES if f"{step.name} {sense}" in power.tags]
    for sense in chosen or [""]:
        nearer = bands[max(0, bands.index(blow.action.option) - power.picks_for(step.name, sense))]
        blow.entry.notes.append(bracketed(f"They sense it as if at {nearer} range", sense) + ".")


def _again(blow: Blow, _step: Step) -> None:
    if "action" in (done := bodies.mind_of(blow.table, blow.actor).sheet.used.get("page", [])):
        done.remove("action")


_DEEDS: dict[Deed, Callable[[Blow, Step], object]] = {
    "say": _say,
    "damage": _damage,
    "slam": _slam,
    "stun": _stun,
    "kill": _kill,
    "drain": _drain,
    "feedback": lambda b, _: harm.lose(b.table, b.entry, b.actor, half(b.action.difficulty)),
    "tire": lambda b, _: harm.lose(b.table, b.entry, b.actor, _TAX),
    "pay": _pay,
    "heal": lambda b, _: harm.lose(b.table, b.entry, b.target, -b.action.level),
    "mend": lambda b, _: damage.shift(b.table, b.entry, b.target, harm.strength(b.target), -1),
    "weaken": _weaken,
    "condition": _condition,
    "end": _end_named,
    "release": _release,
    "loosen": _escape,
    "free": _escape,
    "depart": _depart,
    "boost": _boost,
    "share": _share,
    "bestow": _bestow,
    "revert": lambda b, _: _end(b, b.actor, harm.own_shapes(b.actor)),
    "copy": _copy,
    "steal": _steal,
    "halve": _limit,
    "nullify": _limit,
    "maintain": _maintain,
    "summon": _summon,
    "animate": _animate,
    "dismiss": _dismiss,
    "nearer": _nearer,
    "again": _again,
}
