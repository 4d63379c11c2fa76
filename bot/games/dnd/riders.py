"""Rolling an action's damage, and applying what comes with it."""

from collections import Counter
from collections.abc import Iterable
from dataclasses import dataclass

from bot.games.dnd import d20, derived, dice, effects, features, harm, resources, words
from bot.games.dnd.actions import WAY, Action, Damage, Rider
from bot.games.dnd.dice import Roll
from bot.games.dnd.state import Person
from bot.games.dnd.telling import Telling
from bot.games.dnd.uses import SORCERY, Use
from bot.games.dnd.words import CONDITIONS

CHARGE = "Charge"
_CALL_FOR_SAVES = {"is: in sanctuary", "is: dominated", "is: holy"}
TRANSMUTABLE = ("Acid", "Cold", "Fire", "Lightning", "Poison", "Thunder")


@dataclass(slots=True)
class Share:
    """One part of a blow."""

    label: str
    roll: Roll
    kind: str
    least: int = 1
    """What a lower face counts as."""


def shares(actor: Person, use: Use, target: Person | None = None, *, edge: int = 0) -> list[Share]:
    """The action's own damage, as it is against this target."""
    action = use.action
    found: list[Share] = []
    for each in action.damage:
        if _applies(each, actor, use, target, edge):
            kind = use.chosen_way if each.kind == WAY else each.kind
            if "Transmuted Spell" in use.extras and kind in TRANSMUTABLE and use.way:
                kind = use.way
            share = Share(kind or "Damage", dice.read(each.dice), kind)
            found = [share, *found[1:]] if each.instead else [*found, share]
    if found and action.adds_modifier:
        found[0].roll = found[0].roll.plus(derived.modifier_for(actor.sheet, action))
    return found


def _applies(damage: Damage, actor: Person, use: Use, target: Person | None, edge: int) -> bool:
    match damage.only:
        case "advantage":
            return edge > 0
        case "charge":
            rider = use.action.rider
            largest = words.SIZES.index(rider.size if rider and rider.size else "Gargantuan")
            return CHARGE in use.extras and (not target or derived.size(target.sheet) <= largest)
        case "bleeding":
            return target is not None and derived.is_bloodied(target.sheet)
        case "bloodied":
            return derived.is_bloodied(actor.sheet)
        case "grappled":
            held = target.sheet.effects if target else []
            return any("Grappled" in each.gives and each.source == actor.id for each in held)
        case "unholy":
            return target is not None and target.sheet.kind in ("Fiend", "Undead")
    return True


def tagged(label: str, value: str, usual_kind: str = "") -> Share:
    """From an effect's `1d6 Force`."""
    roll, _space, kind = value.partition(" ")
    return Share(label, dice.read(roll), kind or usual_kind)


def rolled(
    telling: Telling, actor: Person, use: Use, parts: Iterable[Share], *, critical: bool = False
) -> dict[str, int]:
    """By type."""
    amounts: Counter[str] = Counter()
    for share in parts:
        roll = share.roll.doubled() if critical and share.roll.many > 0 else share.roll
        faces = [
            max(share.least, each) for each in telling.faces(actor, roll.sides, abs(roll.many))
        ]
        if "Empowered Spell" in use.extras and not amounts:
            _empower(telling, actor, use, roll, faces)
        if use.action.does == "explode" and not amounts:
            _explode(telling, actor, use, roll, faces)
        amounts[share.kind] += telling.tally(actor, share.label, roll, faces)
    return {kind: max(0, amount) for kind, amount in amounts.items()}


def _explode(telling: Telling, actor: Person, use: Use, roll: Roll, faces: list[int]) -> None:
    """Each top face adds a die, up to the caster's modifier."""
    for added in range(derived.modifier_for(actor.sheet, use.action)):
        if faces.count(roll.sides) > added:
            faces += telling.faces(actor, roll.sides, 1)


def _empower(telling: Telling, actor: Person, use: Use, roll: Roll, faces: list[int]) -> None:
    """It throws again the lowest of the dice that are below average."""
    low = [place for place, face in enumerate(faces) if 2 * face <= roll.sides]
    low = sorted(low, key=lambda place: faces[place])[
        : max(1, derived.modifier(actor.sheet, "Cha"))
    ]
    if low and resources.left(actor.sheet).get(SORCERY):
        use.extras.discard("Empowered Spell")
        telling.spend(actor, SORCERY)
        telling.work(actor, f"Empowered Spell: {' '.join(str(faces[p]) for p in low)} rolled again")
        for place, face in zip(low, telling.faces(actor, roll.sides, len(low)), strict=True):
            faces[place] = face


def plain(damage: Iterable[Damage]) -> list[Share]:
    return [Share(each.kind or "Damage", dice.read(each.dice), each.kind) for each in damage]


def halved(amounts: dict[str, int]) -> dict[str, int]:
    return {kind: amount // 2 for kind, amount in amounts.items()}


def after_a_save(
    target: Person, ability: str, amounts: dict[str, int], *, saved: bool, half: bool
) -> dict[str, int]:
    evades = half and ability == "Dex" and features.has(target.sheet, "Evasion")
    evades = evades and not effects.is_incapacitated(target)
    if saved:
        return halved(amounts) if half and not evades else {}
    return halved(amounts) if evades else amounts


def conditions_of(rider: Rider | None, way: str = "") -> list[str]:
    given = [each.replace(WAY, way) for each in rider.gives] if rider else []
    return [each for each in given if each in CONDITIONS]


def afflict(
    telling: Telling, actor: Person, use: Use, target: Person, rider: Rider, name: str = ""
) -> None:
    """`name` is for a rider that isn't the action's own, such as a mastery's."""
    action = use.action
    if harm.is_dead(target) or (rider.charge and CHARGE not in use.extras):
        return
    if target.sheet.kind in rider.spares or ("Elf" in rider.spares and is_an_elf(target)):
        return
    sways = {"Charmed", "Frightened"} & {*conditions_of(rider, use.chosen_way)}
    if sways and target.sheet.is_("unswayed") and actor.sheet.kind in target.sheet.values("ward"):
        telling.result(target, "Warded against that.")
        return
    is_a_hold = {"Paralyzed", "Restrained"} & {*conditions_of(rider, use.chosen_way)}
    if is_a_hold and action.is_magic and target.sheet.is_("unbound"):
        telling.result(target, "Magic can't hold them.")
        return
    if rider.size and derived.size(target.sheet) > words.SIZES.index(rider.size):
        telling.say(target, f"Too large for {name or action.name} to do more.")
        return
    dc = rider.dc or derived.dc(actor.sheet, action)
    if rider.save and _saves(telling, actor, use, target, rider, dc):
        return
    if harm.is_dead(target) or (rider.damage and not (rider.gives or rider.burns)):
        return
    rounds = 0 if name and not rider.repeats else lasts(use)
    effect = effects.from_rider(
        telling.table, actor, target, name or title(action), rider, rounds, use.chosen_way
    )
    effect.dc = dc if rider.repeats or _CALL_FOR_SAVES & {*rider.gives} else 0
    effect.escape = dc if rider.escape == 1 else rider.escape
    effect.sustained = action.concentration and not name
    effects.give(telling, target, effect)


def _saves(
    telling: Telling, actor: Person, use: Use, target: Person, rider: Rider, dc: int
) -> bool:
    assert rider.save is not None
    test = d20.save(target, rider.save, conditions_of(rider), magic=use.action.is_magic)
    test.goal = dc
    test.goal_is_kept = telling.is_kept(actor)
    if "Snare" in use.action.properties and derived.size(target.sheet) > words.SIZES.index(
        "Medium"
    ):
        test.ups.append("its size")
    is_grave = bool({*conditions_of(rider)} - {"Prone"})
    saved = d20.forced_save(telling, test, is_worth_resisting=is_grave).went_well
    if rider.damage and (rider.half or not saved):
        amounts = rolled(telling, actor, use, plain(rider.damage))
        amounts = after_a_save(target, rider.save, amounts, saved=saved, half=rider.half)
        if amounts:
            telling.say(target, harm.in_words(amounts))
            harm.deal(telling, target, amounts, actor)
    return saved


def is_an_elf(character: Person) -> bool:
    return features.has(character.sheet, "Trance")


def title(action: Action) -> str:
    """What its effects go by."""
    return action.casts or action.name


def lasts(use: Use) -> int:
    rounds = use.action.rounds
    return min(max(rounds, effects.DAY), 2 * rounds) if "Extended Spell" in use.extras else rounds
