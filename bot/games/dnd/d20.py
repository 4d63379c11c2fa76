"""The D20 Test: what goes into a check or a save, and rolling any of the three kinds."""

from collections import Counter
from collections.abc import Collection
from dataclasses import dataclass, field
from fractions import Fraction

from bot.games.dnd import derived, dice, effects, features, orders, resources, words
from bot.games.dnd.dice import Roll
from bot.games.dnd.state import Effect, Person
from bot.games.dnd.telling import Telling, Told
from bot.games.dnd.words import HELPLESS, SKILLS, Ability
from bot.rules.blocks import Dice, Part
from bot.rules.text import joined, listed

ADVANTAGE = "Advantage"
DISADVANTAGE = "Disadvantage"

_PRIMAL_SKILLS = ("Acrobatics", "Intimidation", "Perception", "Stealth", "Survival")
_HARDY = {"Dwarven Resilience": "Poisoned", "Fey Ancestry": "Charmed", "Brave": "Frightened"}


@dataclass(slots=True)
class Test:
    who: Person
    what: str
    kinds: tuple[str, ...]
    """The broadest first, as effects name them: `save`, `Dex save`."""
    parts: list[Part]
    ups: list[str] = field(default_factory=list)
    """Its sources of Advantage."""
    downs: list[str] = field(default_factory=list)
    extra: list[tuple[str, Roll]] = field(default_factory=list)
    used: list[tuple[Person, Effect]] = field(default_factory=list)
    goal: int | None = None
    goal_is_kept: bool = False
    fails: str = ""
    """The condition that fails it with no roll."""
    least: int = 1
    """What a lower die counts as."""
    may_reroll: bool = False
    """Its player has asked to spend Heroic Inspiration if it fails."""
    faces: list[int] = field(default_factory=list)
    die: int = 0

    @property
    def edge(self) -> int:
        """1 for Advantage and -1 for Disadvantage. Any of each cancel."""
        return bool(self.ups) - bool(self.downs)

    @property
    def total(self) -> int:
        return max(self.least, self.die) + derived.total(self.parts)

    @property
    def succeeds(self) -> bool:
        if self.kinds[0] == "attack" and self.die in (1, 20):
            return self.die == 20
        return not self.fails and self.goal is not None and self.total >= self.goal

    def lean(self, picked: Collection[str]) -> None:
        """By what its player picked."""
        if ADVANTAGE in picked:
            self.ups.append("by choice")
        if DISADVANTAGE in picked:
            self.downs.append("by choice")
        self.may_reroll = words.INSPIRATION in picked

    def edge_in_words(self) -> str:
        if self.ups and self.downs:
            return f"Advantage ({listed(self.ups)}) and Disadvantage ({listed(self.downs)}) cancel"
        if self.ups or self.downs:
            return f"{ADVANTAGE if self.ups else DISADVANTAGE}: {listed(self.ups or self.downs)}"
        return ""


def begun(who: Person, what: str, kinds: tuple[str, ...], parts: list[Part]) -> Test:
    """With all that their own effects and Exhaustion do to it."""
    sheet = who.sheet
    test = Test(who, what, kinds, parts)
    if sheet.exhaustion:
        test.parts.append(Part(amount=-2 * sheet.exhaustion, label="Exhaustion"))
    for tag, sources in (("advantage", test.ups), ("disadvantage", test.downs)):
        for effect, kind in sheet.tagged(tag):
            if kind in kinds and effect.name not in sources:
                sources.append(effect.name)
                test.used.append((who, effect))
    for effect, added in sheet.tagged(kinds[0]):
        if effect.way not in SKILLS or effect.way in kinds:
            test.extra.append((effect.name, dice.read(added)))
            test.used.append((who, effect))
    return test


def check(who: Person, what: str) -> Test:
    """`what` is a skill, or an ability's full name."""
    sheet = who.sheet
    skill = what if what in SKILLS else ""
    ability = SKILLS.get(what) or words.BY_FULL_NAME[what]
    is_primal = sheet.is_("raging") and features.has(sheet, "Primal Knowledge")
    is_stronger = derived.score(sheet, "Str") >= derived.score(sheet, ability)
    if is_primal and skill in _PRIMAL_SKILLS and is_stronger:
        ability = "Str"
    kinds = ("check", f"{ability} check", skill)
    test = begun(who, what, kinds, derived.check_parts(sheet, ability, skill))
    test.downs += sorted(effects.conditions(who) & {"Poisoned", "Frightened"})
    worn = derived.armour(sheet)
    if skill == "Stealth" and worn and worn.noisy and not derived.beast(sheet):
        test.downs.append(sheet.armour)
    if skill == "Athletics" and features.has(sheet, "Remarkable Athlete"):
        test.ups.append("Remarkable Athlete")
    if skill in sheet.skills and features.has(sheet, "Reliable Talent"):
        test.least = 10
    if ability == "Cha" and sheet.is_("glib"):
        test.least = 15
    return test


def save(
    who: Person, ability: Ability, against: Collection[str] = (), *, magic: bool = False
) -> Test:
    """`against` are the conditions that it would avoid or end."""
    sheet = who.sheet
    name = words.save(ability)
    kinds = ("save", name, *(f"save against {each}" for each in against))
    test = begun(who, name, kinds, derived.save_parts(sheet, ability))
    held = effects.conditions(who)
    if ability in ("Str", "Dex"):
        test.fails = min(held & HELPLESS, default="")
    if ability == "Dex" and "Restrained" in held:
        test.downs.append("Restrained")
    if ability == "Dex" and sheet.is_("dodging") and effects.can_move(who):
        test.ups.append("Dodge")
    applies = {
        "Danger Sense": ability == "Dex" and "Incapacitated" not in held,
        "Gnomish Cunning": ability in ("Int", "Wis", "Cha"),
        "Magic Resistance": magic,
        "Bloodied Frenzy": sheet.damage and derived.is_bloodied(sheet),
        **{feature: condition in against for feature, condition in _HARDY.items()},
    }
    test.ups += [each for each in features.of(sheet) if applies.get(each)]
    return test


def throw(telling: Telling, test: Test) -> None:
    """With whatever their standing orders spend on a failure."""
    if test.fails:
        return
    _roll_the_d20(telling, test)
    for name, roll in test.extra:
        faces = telling.faces(test.who, roll.sides, abs(roll.many))
        amount = (sum(faces) if roll.many > 0 else -sum(faces)) + roll.bonus
        test.parts.append(Part(amount=amount, label=name))
    effects.use_up(telling, test.used)
    if test.goal is not None and not test.succeeds:
        _try_to_turn_it(telling, test)


def _roll_the_d20(telling: Telling, test: Test) -> None:
    test.faces = telling.faces(test.who, 20, 2 if test.edge else 1)
    if 1 in test.faces and features.has(test.who.sheet, "Luck"):
        throw_again(telling, test, "Luck")
    test.die = max(test.faces) if test.edge > 0 else min(test.faces)


def throw_again(telling: Telling, test: Test, because: str) -> None:
    """The lowest of its dice."""
    old = min(test.faces)
    (new,) = telling.faces(test.who, 20, 1)
    test.faces[test.faces.index(old)] = new
    test.die = max(test.faces) if test.edge > 0 else min(test.faces)
    telling.work(test.who, f"{because}: the {old} is rolled again")


def _try_to_turn_it(telling: Telling, test: Test) -> None:
    who = test.who
    sheet = who.sheet
    is_a_save = test.kinds[0] == "save"
    is_ordered = is_a_save and orders.is_given(sheet, words.INSPIRATION)
    if sheet.inspiration and (test.may_reroll or is_ordered):
        sheet.inspiration = False
        telling.say(who, "Spends Heroic Inspiration.")
        throw_again(telling, test, words.INSPIRATION)
    if is_a_save and not test.succeeds and _can_spend(who, "Indomitable", "Indomitable"):
        telling.spend(who, "Indomitable")
        throw_again(telling, test, "Indomitable")
        test.parts.append(Part(amount=sheet.classes.get("Fighter", 0), label="Indomitable"))
    for effect, added in sheet.tagged("inspired")[:1]:
        if orders.is_given(sheet, "Bardic die") and _could_turn(test, dice.read(added).sides):
            add_die(telling, test, effect.name, dice.read(added).sides)
            effects.end(telling, who, effect, quietly=True)
    is_a_check = test.kinds[0] == "check"
    if is_a_check and _could_turn(test, 10) and _can_spend(who, "Tactical Mind", "Second Wind"):
        add_die(telling, test, "Tactical Mind", 10)
        if test.succeeds:
            telling.spend(who, "Second Wind")


def add_die(telling: Telling, test: Test, name: str, sides: int) -> None:
    (face,) = telling.faces(test.who, max(1, sides), 1)
    test.parts.append(Part(amount=face, label=name))


def _could_turn(test: Test, sides: int) -> bool:
    is_a_fumble = test.kinds[0] == "attack" and test.die == 1
    return not (test.succeeds or is_a_fumble) and test.total + sides >= (test.goal or 0)


def _can_spend(who: Person, feature: str, pool: str) -> bool:
    sheet = who.sheet
    if not (features.has(sheet, feature) and orders.is_given(sheet, feature)):
        return False
    return bool(resources.left(sheet).get(pool))


def chance(test: Test, *, always_from: int = 20) -> Fraction | None:
    """None where a second try or a standing order could change it, or a number is secret.

    An attack hits on any die of `always_from` or more.
    """
    sheet = test.who.sheet
    has_help = sheet.values("inspired") or features.has(sheet, "Luck")
    is_a_save = test.kinds[0] == "save"
    is_inspired = sheet.inspiration and (test.may_reroll or is_a_save)
    second_try = _SECOND_TRIES.get(test.kinds[0])
    is_stubborn = second_try is not None and _can_spend(test.who, *second_try)
    if test.goal is None or test.goal_is_kept or has_help or is_inspired or is_stubborn:
        return None
    if test.fails:
        return Fraction(0)
    added = Counter({derived.total(test.parts): 1})
    for _name, roll in test.extra:
        if abs(roll.many) > 1:
            return None
        faces = [roll.many * face for face in range(1, roll.sides + 1)] if roll.many else [0]
        after: Counter[int] = Counter()
        for amount, ways in added.items():
            for face in faces:
                after[amount + face + roll.bonus] += ways
        added = after
    good = every = 0
    for face in range(1, 21):
        ways = {1: 2 * face - 1, -1: 41 - 2 * face, 0: 1}[test.edge]
        enough = sum(n for more, n in added.items() if max(test.least, face) + more >= test.goal)
        if test.kinds[0] == "attack" and not 1 < face < always_from:
            enough = added.total() if face > 1 else 0
        good += ways * enough
        every += ways * added.total()
    return Fraction(good, every)


_SECOND_TRIES = {"save": ("Indomitable", "Indomitable"), "check": ("Tactical Mind", "Second Wind")}
"""Each is a feature, and what it spends."""


def told(telling: Telling, test: Test, word: str = "") -> Told:
    """It also writes the working, for whoever may read that."""
    who = test.who
    if test.goal is not None:
        word = word or ("Success" if test.succeeds else "Failure")
    if test.fails:
        return Told(who, test.what, "Failure", None, False, f"{test.fails}, so it fails")
    goal = "" if test.goal is None else f"{'AC' if test.kinds[0] == 'attack' else 'DC'} {test.goal}"
    against = f", against {goal}" if goal and not test.goal_is_kept else ""
    parts = [each for each in test.parts if each.amount]
    faces = " and ".join(map(str, test.faces))
    found = Told(who, test.what, word, test.total, word not in ("Failure", "Miss"))
    found.working = f"{test.what}: {joined(faces, *map(str, parts), by=', ')}{against}"
    telling.work(who, found.working)
    if (edge := test.edge_in_words()) and edge not in telling.working:
        telling.work(who, edge)
    if telling.is_kept(who):
        found.summary = f"A total of {test.total}{against}"
        return found
    found.summary = f"{test.die} on the d20{against}"
    if test.faces[1:]:
        found.summary = f"{test.die} from {faces}{against}"
    found.parts = parts
    counts = [place == test.faces.index(test.die) for place in range(len(test.faces))]
    found.dice = [Dice.of(20, test.faces, counts)]
    return found


def forced_save(telling: Telling, test: Test, *, is_worth_resisting: bool = False) -> Told:
    """Roll a save that something else has called for, and say how it went."""
    who = test.who
    throw(telling, test)
    result = told(telling, test)
    total = test.fails or test.total
    telling.say(who, f"{test.what} {'succeeds' if result.went_well else 'fails'} ({total})")
    if is_worth_resisting and not result.went_well and _will_resist(who):
        telling.spend(who, words.RESISTANCE)
        telling.say(who, "Legendary Resistance: it succeeds instead.")
        result.word = "Success"
        result.went_well = True
    return result


def _will_resist(who: Person) -> bool:
    sheet = who.sheet
    is_ordered = words.RESISTANCE in sheet.fixed and orders.is_given(sheet, words.RESISTANCE)
    return is_ordered and bool(resources.left(sheet).get(words.RESISTANCE))
