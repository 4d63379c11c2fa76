"""What anyone can do with a turn, and what a class or a species adds."""

from functools import cache

from bot.games.dnd import catalogue, derived, features, weapons
from bot.games.dnd.actions import AREA, WAY, Action, Damage, Rider
from bot.games.dnd.catalogue import at
from bot.games.dnd.dice import Roll
from bot.games.dnd.effects import HOUR, MINUTE
from bot.games.dnd.state import Sheet
from bot.games.dnd.words import PHYSICAL

FOCUS = "Focus Points"
CHANNEL = "Channel Divinity"
FLURRY = "Flurry of Blows"

DASH = Action(name="Dash", aim="self")
DISENGAGE = Action(name="Disengage", aim="self", does="disengage")
HIDE = Action(name="Hide", aim="self", does="hide", figures="Stealth, DC 15")
DODGE = Action(
    name="Dodge", aim="self", own=Rider(gives=["is: dodging", "is: wakeful"], until="my start")
)
ESCAPE = Action(name="Escape", aim="self", does="escape")
BASICS = (
    DODGE,
    DISENGAGE,
    DASH,
    HIDE,
    Action(name="Help", rider=Rider(gives=["is: distracted"], until="my start", once=True)),
    Action(name="Give first aid", aim="ally", does="first aid", figures="Medicine, DC 10"),
    Action(name="Something else", aim="self", ruled=True),
)
POTION = Action(
    name="Potion of Healing",
    time="bonus",
    aim="ally",
    heal="2d4+2",
)

_BARDIC_DIE = {1: 6, 5: 8, 10: 10, 15: 12}
_SPARK_DICE = {2: 1, 7: 2, 13: 3, 18: 4}
_LANDS_DICE = {3: 2, 10: 3, 14: 4}
_BREATH_DICE = {1: 1, 5: 2, 11: 3, 17: 4}
_FORMS = {2: ("0", "1/8", "1/4"), 4: ("1/2",), 8: ("1",)}
_LEVEL_TO_FLY = 8


def bardic_die(sheet: Sheet) -> int:
    return at(_BARDIC_DIE, sheet.classes.get("Bard", 1))


def of(sheet: Sheet) -> list[Action]:
    if not (sheet.classes or sheet.species):
        return []
    return [action for name in features.of(sheet) for action in _of_feature(sheet, name)]


def _bonus(action: Action, feature: str) -> Action:
    return action.but(name=f"{feature}: {action.name}", time="bonus")


def _of_feature(sheet: Sheet, name: str) -> list[Action]:
    def own(time: str, *gives: str, **more: object) -> Action:
        rider = Rider(gives=list(gives)) if gives else None
        return Action(name=name, aim="self", own=rider).but(time=time, **more)

    match name:
        case "Rage" if not (sheet.is_("raging") or derived.wears_heavy_armour(sheet)):
            resists = (f"resist: {kind}" for kind in PHYSICAL)
            strong = ("advantage: Str check", "advantage: Str save")
            gives = ("is: raging", "is: wakeful", *resists, *strong)
            return [own("bonus", *gives, rounds=10 * MINUTE, pool=name, does="rage")]
        case "Reckless Attack":
            rider = Rider(gives=["advantage: Str attack", "is: exposed"], until="my start")
            return [own("free", own=rider)]
        case "Bardic Inspiration":
            die = Rider(gives=[f"inspired: 1d{bardic_die(sheet)}"])
            return [Action(name=name, time="bonus", aim="ally", rider=die, rounds=HOUR, pool=name)]
        case "Channel Divinity":
            return _channelled(sheet)
        case "Preserve Life":
            return [Action(name=name, aim="ally", targets=AREA, does="preserve", pool=CHANNEL)]
        case "Wild Shape":
            level = sheet.classes.get("Druid", 2)
            hours = max(1, level // 2)
            ways = _forms(level)
            shape = own("bonus", "is: wakeful", rounds=hours * HOUR, pool=name, ways=ways)
            shape = shape.but(temporary=str(level))
            back = Action(name="Leave Wild Shape", time="bonus", aim="self", does="own shape")
            return [shape, back] if derived.beast(sheet) else [shape]
        case "Land's Aid":
            roll = f"{max(2, at(_LANDS_DICE, sheet.classes.get('Druid', 3)))}d6"
            thorns = Action(name=name, targets=AREA, save="Con", half=True, pool="Wild Shape")
            return [thorns.but(damage=[Damage(dice=roll, kind="Necrotic")], does="flowers")]
        case "Second Wind":
            healing = str(Roll(1, 10, sheet.classes.get("Fighter", 1)))
            shifts = "shift" if features.has(sheet, "Tactical Shift") else ""
            return [own("bonus", heal=healing, pool=name, does=shifts)]
        case "Fast Hands":
            return [own("bonus", ruled=True, figures="Sleight of Hand, or use an object")]
        case "Action Surge":
            return [own("free", does="surge", pool=name)]
        case "Martial Arts" if weapons.martial_die(sheet):
            return [_bonus(weapons.unarmed(sheet)[0], name)]
        case "Monk's Focus":
            blows = 3 if sheet.classes.get("Monk", 0) >= 10 else 2
            patient = DODGE.but(name="Patient Defense", time="bonus", does="disengage", pool=FOCUS)
            return [
                weapons.unarmed(sheet)[0].but(name=FLURRY, time="bonus", rays=blows, pool=FOCUS),
                patient,
                DISENGAGE.but(name="Step of the Wind", time="bonus", pool=FOCUS),
                *(_bonus(each, "Focus") for each in (DISENGAGE, DASH)),
            ]
        case "Lay On Hands":
            touch = Action(name=name, time="bonus", aim="ally", pool=name)
            cure = touch.but(name=f"{name}: cure poison", cures=["Poisoned"], cost=5)
            return [touch.but(does="lay on hands"), cure]
        case "Sacred Weapon" if not sheet.is_("sacred"):
            return [own("free", "is: sacred", rounds=10 * MINUTE, pool=CHANNEL)]
        case "Cunning Action":
            return [_bonus(each, name) for each in (HIDE, DISENGAGE, DASH)]
        case "Steady Aim":
            aim = Rider(gives=["advantage: attack"], until="my start", once=True)
            return [own("bonus", own=aim, does="steady", figures="You don't move this turn")]
        case "Innate Sorcery":
            return [own("bonus", "is: surging", rounds=MINUTE, pool=name)]
        case "Breath Weapon":
            kind = next(iter(features.species(sheet).resists), "Fire")
            damage = Damage(dice=f"{at(_BREATH_DICE, max(1, sheet.level))}d10", kind=kind)
            breath = Action(name=name, targets=AREA, save="Dex", ability="Con", half=True)
            figures = "15-ft Cone or 30-ft Line"
            return [breath.but(damage=[damage], pool=name, properties=["Attack"], figures=figures)]
        case "Adrenaline Rush":
            gain = str(derived.proficiency(sheet))
            return [own("bonus", temporary=gain, pool=name, figures="Dash")]
        case "Large Form":
            gives_more = ("is: larger", "advantage: Str check", "speed: 10")
            return [own("bonus", *gives_more, rounds=10 * MINUTE, pool=name)]
        case "Cloud's Jaunt":
            return [own("bonus", pool=name, does="teleport", figures="Teleport 30 ft")]
    return []


def _channelled(sheet: Sheet) -> list[Action]:
    found = []
    if sheet.classes.get("Paladin", 0) >= 3:
        found.append(
            Action(name="Divine Sense", time="bonus", aim="self", pool=CHANNEL, ruled=True)
        )
    if many := at(_SPARK_DICE, sheet.classes.get("Cleric", 0)):
        spark = Action(name="Divine Spark", ability="Wis", adds_modifier=True, pool=CHANNEL)
        harm = Damage(dice=f"{many}d8", kind=WAY)
        seared = Damage(dice=f"{max(1, derived.modifier(sheet, 'Wis'))}d8", kind="Radiant")
        found += [
            spark.but(name="Divine Spark: heal", aim="ally", heal=f"{many}d8"),
            spark.but(save="Con", half=True, damage=[harm], ways=["Radiant", "Necrotic"]),
            Action(
                name="Turn Undead",
                targets=AREA,
                kinds=["Undead"],
                ability="Wis",
                save="Wis",
                damage=[seared] if features.has(sheet, "Sear Undead") else [],
                rider=Rider(gives=["Frightened", "Incapacitated"], wakes=True),
                rounds=MINUTE,
                pool=CHANNEL,
                figures="30 ft",
            ),
        ]
    return found


@cache
def _forms(level: int) -> list[str]:
    """The strongest first."""
    allowed = [each for start, some in _FORMS.items() if start <= level for each in some]
    beasts = {
        name: block["challenge"]
        for name, block in catalogue.monster_names().items()
        if block.get("kind") == "Beast"
        and block["challenge"] in allowed
        and "Swarm" not in name
        and (level >= _LEVEL_TO_FLY or "Fly" not in block.get("notes", ""))
    }
    return sorted(beasts, key=lambda name: -allowed.index(beasts[name]))
