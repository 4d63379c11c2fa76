"""Whether a ruleset's parts fit together: every name is known, and every formula can be read."""

from bot.games.ruleset.language import checking_moves, records
from bot.games.ruleset.language.checker import Checker, Scope
from bot.games.ruleset.language.faults import Fault, Place
from bot.games.ruleset.language.formulas import key
from bot.games.ruleset.language.model import STAT_LIMIT, Listing, Ruleset, Template
from bot.games.ruleset.language.vocabulary import OF_A_MOVE, OF_AN_ITEM, TARGET, Meaning, meanings
from bot.rules.errors import RuleError
from bot.rules.names import exact
from bot.rules.stat_blocks import is_dice
from bot.rules.text import rated_name, split_count, stats_in

EVENTS = ("encounter_start", "round_start", "turn_start", "turn_end")

_UNMODIFIED = ("round", "condition", "pool", "box", "list", "field", "has")
"""A condition's amount can read only these, so that it never depends on itself."""


def faults(rules: Ruleset) -> list[Fault]:
    checker = Checker(rules)
    _stats(checker)
    _sheet(checker)
    _limits(checker)
    _conditions(checker)
    for name, listing in rules.lists.items():
        _listing(checker, ("lists", name), listing)
        _starts(checker, ("lists", name, "starts"), listing)
    _procedures(checker)
    _events(checker)
    for name, roll in rules.rolls.items():
        checking_moves.roll(checker, name, roll)
    if len({*map(key, rules.moves)}) < len(rules.moves):
        checker.fault(("moves",), "two names differ only in case or spacing. Rename one.")
    for name, move in rules.moves.items():
        checking_moves.move(checker, name, move)
    checker.among(("opponents", "move"), rules.opponents.move, rules.moves, "move")
    for name, template in rules.templates.items():
        _template(checker, ("templates", name), template)
    for number, example in enumerate(rules.examples, 1):
        for name, template in example.characters.items():
            _template(checker, ("examples", str(number), "characters", name), template)
    return checker.faults


def _stats(checker: Checker) -> None:
    rules = checker.rules
    if sum(len(each.names) for each in rules.stats) > STAT_LIMIT:
        checker.fault(("stats",), f"a sheet holds up to {STAT_LIMIT}. Leave some out.")
    for number, group in enumerate(rules.stats, 1):
        place = "stats", str(number)
        default, least, most = group.default, group.least, group.most
        for name in group.names:
            try:
                rated_name(name, "A stat")
            except RuleError as error:
                checker.fault((*place, "names"), str(error))
        if isinstance(default, str):
            if not is_dice(default):
                checker.fault(
                    (*place, "default"), "that isn't dice. Write a number without quotes."
                )
        elif (isinstance(least, int) and default < least) or (
            isinstance(most, int) and default > most
        ):
            checker.fault((*place, "default"), f"{default} isn't from least to most. Change it.")
        if group.array and len(group.array) != len(group.names):
            checker.fault((*place, "array"), "it needs one number for each name.")


def _sheet(checker: Checker) -> None:
    """Each value is checked against those before it, and then becomes known."""
    reserved = {*OF_A_MOVE, *OF_AN_ITEM, "total", "score"}
    names: dict[str, str] = {}
    dice: set[str] = set()
    for spelt, meaning in meanings(checker.rules):
        place = _place_of(checker.rules, meaning)
        if key(spelt) in names or key(spelt) in reserved or key(spelt).startswith(TARGET):
            cause = f"the name {spelt} is taken, or is one of the built-in values. Rename it."
            checker.fault(place, cause)
        if _holds_dice(checker, place, meaning, Scope(names, frozenset(dice))):
            dice.add(key(spelt))
        names[key(spelt)] = spelt
    checker.sheet = Scope(names, frozenset(dice))


def _place_of(rules: Ruleset, meaning: Meaning) -> Place:
    if meaning.kind in ("stat", "modifier"):
        return "stats", str(rules.stats.index(rules.groups[meaning.name]) + 1)
    homes = ("conditions", "pools", "boxes", "lists", "tracks", "derived")
    home = next((each for each in homes if meaning.name in getattr(rules, each)), "")
    return "derived" if meaning.kind == "derived" else home, meaning.name


def _holds_dice(checker: Checker, place: Place, meaning: Meaning, before: Scope) -> bool:
    rules, name = checker.rules, meaning.name
    match meaning.kind:
        case "stat":
            return isinstance(rules.groups[name].default, str)
        case "field":
            return isinstance(rules.lists[name].fields[meaning.part], str)
        case "derived":
            checker.formula(place, rules.derived[name], before, dice=True)
            return before.rolls_dice(rules.derived[name])
        case "modifier":
            checker.formula(
                (*place, "modifier"), rules.groups[name].modifier, Scope().plus(["score"])
            )
        case "track":
            checker.formula((*place, "size"), rules.tracks[name].size, before)
        case "most":
            checker.formula((*place, "most"), rules.pools[name].most, before)
    return False


def _limits(checker: Checker) -> None:
    rules, sheet = checker.rules, checker.sheet
    for number, group in enumerate(rules.stats, 1):
        for name in ("least", "most", "points", "start_most"):
            checker.formula(("stats", str(number), name), getattr(group, name), sheet)
        for name, formula in group.given.items():
            checker.formula(("stats", str(number), "given", name), formula, sheet)
            taken = {n for roll in rules.rolls.values() for n in roll.given}
            taken |= {n for move in rules.moves.values() for n in move.given}
            checker.among(("stats", str(number), "given"), name, taken, "given value")
    for name, pool in rules.pools.items():
        checker.formula(("pools", name, "start"), pool.start, sheet)
        checker.formula(("pools", name, "least"), pool.least, _plain(checker))
    for name, boxes in rules.boxes.items():
        checker.formula(("boxes", name, "count"), boxes.count, sheet)
    if sum(each.ask for each in rules.lists.values()) > 2:
        checker.fault(("lists",), "the Join form has room for two. Take ask off the others.")
    if sum(each.holder == "open" for each in rules.pools.values()) > 1:
        checker.fault(("pools",), "only one can be open. Give the others another holder.")


def _plain(checker: Checker) -> Scope:
    names = {key(n): n for n, meaning in meanings(checker.rules) if meaning.kind in _UNMODIFIED}
    return Scope(names, checker.sheet.dice)


def _conditions(checker: Checker) -> None:
    rules, sheet = checker.rules, checker.sheet
    numbers = [name for name in sheet.names.values() if key(name) not in sheet.dice]
    changed = [n for n, m in meanings(rules) if m.kind in ("stat", "modifier", "derived")]
    for name, condition in rules.conditions.items():
        place = "conditions", name, "modifies"
        for each, amount in condition.modifies.items():
            is_known = checker.among(place, each, [*numbers, "bonus"], "value")
            if is_known and each not in (*changed, "bonus"):
                cause = f"a condition can't change {each}. Name a stat, a derived value or bonus."
                checker.fault(place, cause, stops_play=False)
            checker.formula((*place, each), amount, sheet if each == "bonus" else _plain(checker))
        for each in condition.blocks:
            checker.among(
                ("conditions", name, "blocks"), each, [*rules.tracks, *rules.pools], "track"
            )


def _listing(checker: Checker, place: Place, listing: Listing) -> None:
    checker.formula((*place, "most"), listing.most, checker.sheet)
    numbers = [name for name, usual in listing.fields.items() if isinstance(usual, int)]
    checker.among((*place, "load"), listing.load, numbers, "field that is a number")
    if listing.load and listing.counts:
        cause = "a load ignores counts. Take that off, and write Torch ×3, or use a field for uses."
        checker.fault((*place, "counts"), cause, stops_play=False)
    for name, step in listing.ranks.items():
        checker.formula((*place, "ranks", name), step, checker.sheet)
    for name, usual in listing.fields.items():
        if name == "text" or (isinstance(usual, str) and not records.is_plain_dice(usual)):
            checker.fault((*place, "fields", name), "a field is a number or dice, and not text.")
    for entry, fields in listing.catalogue.items():
        at = (*place, "catalogue", entry)
        if records.parsed(entry).name != entry:
            checker.fault(at, "brackets or a count can't end a name here. Rename it.")
        for name, value in fields.items():
            if name == "text" or not checker.among(at, name, listing.fields, "field"):
                continue
            takes_dice = isinstance(listing.fields[name], str)
            if isinstance(value, str) and not (takes_dice and records.is_plain_dice(value)):
                kind = "a number or dice" if takes_dice else "a number, as its usual value is"
                checker.fault((*at, name), f"that must be {kind}.")


def _starts(checker: Checker, place: Place, listing: Listing) -> None:
    if listing.starts and not listing.ask:
        checker.fault(place, "only the Join form reads that. Add ask = true.")
    for entry, text in listing.starts.items():
        checker.among(place, entry, listing.catalogue, "entry of its catalogue")
        try:
            for stat in stats_in(text, "A stat", None).stats:
                checker.among((*place, entry), stat.name, checker.rules.groups, "stat")
        except RuleError as error:
            checker.fault((*place, entry), str(error))


def _procedures(checker: Checker) -> None:
    rules = checker.rules
    known = checking_moves.with_a_target(checker.sheet).plus(["npc", "targeted"])
    for name, procedure in rules.procedures.items():
        place = "procedures", name
        checker.new_names((*place, "given"), procedure.given, known)
        for each, usual in procedure.given.items():
            checker.formula((*place, "given", each), usual, known)
        checker.has_rolled = False
        checker.effects((*place, "do"), procedure.do, known.plus(procedure.given), dice=True)
        checker.procedures[name] = checker.size(procedure.do), checker.has_rolled
    for name, runs in (("harm", rules.harm), ("heal", rules.heal)):
        is_known = checker.among((name,), runs, rules.procedures, "procedure")
        if is_known and "amount" not in rules.procedures[runs or ""].given:
            checker.fault((name,), f"{runs} needs given = {{ amount = 0 }}. Add that.")


def _events(checker: Checker) -> None:
    rules = checker.rules
    sheet = checker.sheet.plus(["npc"])
    is_rolled = "initiative" in rules.model_fields_set and rules.initiative != "none"
    if rules.order == "initiative" and is_rolled:
        checker.formula(("initiative",), rules.initiative, checker.sheet, dice=True)
    for number, trigger in enumerate(rules.triggers, 1):
        checker.when(("triggers", str(number), "when"), trigger.when, sheet)
        checker.effects(("triggers", str(number), "do"), trigger.do, sheet, dice=False)
    checker.effects(("scene_end",), rules.scene_end, sheet, dice=False)
    for name in EVENTS:
        checker.effects((name,), getattr(rules, name), sheet, dice=True)
    for name, table in rules.tables.items():
        checker.formula(("tables", name, "dice"), table.dice, checker.sheet, dice=True)
    checker.new_names(("decks",), rules.decks, sheet)
    for name, deck in rules.decks.items():
        if not deck.whole or bool(deck.ranks) != bool(deck.suits):
            checker.fault(("decks", name), "give it cards, or both ranks and suits.")


def _template(checker: Checker, place: Place, template: Template) -> None:
    rules = checker.rules
    try:
        stats = stats_in(template.stats, "A stat", None).stats
    except RuleError as error:
        checker.fault((*place, "stats"), str(error))
        stats = []
    own_pools = [name for name, pool in rules.pools.items() if pool.holder == "each"]
    known = [*rules.groups, *rules.tracks, *own_pools]
    for stat in stats:
        checker.among((*place, "stats"), stat.name, known, "stat")
    for name, texts in template.lists.items():
        if checker.among((*place, "lists"), name, rules.lists, "list"):
            _items(checker, (*place, "lists", name), name, texts)


def _items(checker: Checker, place: Place, name: str, texts: list[str]) -> None:
    earlier: list[str] = []
    for text in texts:
        checker.item(place, name, text)
        words = split_count(text)[0] if checker.rules.lists[name].counts else text
        if exact(words, earlier):
            cause = f"{words} is there twice. Write {words} ×2, or give each its own name."
            checker.fault(place, cause, stops_play=False)
        earlier.append(words)
