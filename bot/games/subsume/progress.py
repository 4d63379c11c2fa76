"""Power Progression: each character's one pick in an interlude."""

from bot.games.subsume import connections, control, interludes, life, people, traits
from bot.games.subsume.sheet import CONDITION_LIMIT, HEADINGS, Category, Condition, Person
from bot.games.subsume.state import SubsumeTable
from bot.rules import access
from bot.rules.access import Who
from bot.rules.cards import Button
from bot.rules.entry import Entry, entry_about
from bot.rules.errors import RuleError, stale
from bot.rules.table import Act
from bot.rules.text import limited, split_list

CONDITION_LENGTH = 400


def fate(table: SubsumeTable, act: Act, worsen: str, ease: str, who: Who | None = None) -> Entry:
    character, entry = _pick(table, act, who, "lets fate work things out")
    worse, easier = _different(character, worsen, ease)
    _require_give_out(character, easier)
    control.adjust(table, entry, character, easier, give_out=-1)
    control.adjust(table, entry, character, worse, give_out=2, secrets=not act.preview)
    return entry


def dampen(
    table: SubsumeTable, act: Act, weaken: str, strengthen: str, who: Who | None = None
) -> Entry:
    character, entry = _pick(table, act, who, "dampens a power")
    weaker, stronger = _different(character, weaken, strengthen)
    if (power := character.sheet.powers[weaker]).bonus == 0:
        raise RuleError(f"{power} has no bonus left to give up. Weaken another power.")
    control.adjust(table, entry, character, stronger, bonus=1, secrets=not act.preview)
    control.adjust(table, entry, character, weaker, bonus=-1, give_out=2, secrets=not act.preview)
    return entry


def condition(
    table: SubsumeTable, act: Act, powers: str, text: str, who: Who | None = None
) -> Entry:
    character, entry = _pick(table, act, who, "sets a condition")
    sheet = character.sheet
    text = limited(text, "A condition", CONDITION_LENGTH)
    slots = dict.fromkeys(people.slot_of(character, name) for name in split_list(powers))
    if not slots or not text:
        raise RuleError("Name the powers, and say in text the condition and the ability it buys.")
    if len(sheet.conditions) >= CONDITION_LIMIT:
        raise RuleError(f"A sheet holds up to {CONDITION_LIMIT} conditions. Choose another way.")
    costs: dict[int, int] = {}
    for slot in slots:
        link = connections.find(table, character, slot, "conditioning", secrets=not act.preview)
        before = sheet.powers[slot].give_out
        control.adjust(
            table, entry, character, slot, give_out=1 if link else 2, secrets=not act.preview
        )
        costs[slot] = sheet.powers[slot].give_out - before
        if link:
            connections.stir(entry, character, link)
    sheet.conditions.append(Condition(id=act.number, text=text, costs=costs))
    entry.lines.append(text)
    entry.notes.append("The Storyteller may refuse a condition that isn't extreme enough.")
    entry.buttons.append(
        Button("Refuse condition", "subsume.uncondition", (character.id, act.number))
    )
    return entry


def refuse_condition(table: SubsumeTable, act: Act, who: int, condition_id: int) -> Entry:
    access.require_gm(table, act, "refuse a condition")
    character = access.find(table, act, who)
    refused = next((each for each in character.sheet.conditions if each.id == condition_id), None)
    if refused is None:
        raise stale("That condition is already gone.")
    character.sheet.conditions.remove(refused)
    entry = entry_about(character, f"Fate refuses {character}'s condition")
    for slot, cost in refused.costs.items():
        control.adjust(table, entry, character, slot, give_out=-cost)
    _end_free_uses(act, entry, character)
    if table.interlude and table.interlude.id < condition_id:
        table.interlude.progressed.remove(character.id)
        entry.notes.append("They may take another progression instead.")
    return entry


def sacrifice(
    table: SubsumeTable,
    act: Act,
    power: str,
    lose: str | None = None,
    burden: str | None = None,
    category: Category | None = None,
    who: Who | None = None,
) -> Entry:
    character, entry = _pick(table, act, who, "makes a Sacrifice")
    sheet = character.sheet
    slot = people.slot_of(character, power)
    _require_give_out(character, slot)
    if lose and not burden:
        lost = life.remove(character, lose)
        sheet.sacrificed.append(lost.name)
        entry.lines.append(f"{lost.name} is gone for good.")
        if lost.category and not traits.in_category(sheet.advantages, lost.category):
            sheet.closed.append(lost.category)
            entry.lines.append(
                f"⚠ That was the last: {HEADINGS[lost.category]} is closed for good."
            )
    elif burden and not lose:
        taken = traits.add_disadvantage(sheet, burden, category or "relationship")
        entry.lines.append(f"-1 for good, whenever it bears on a check: {taken.name}")
    else:
        raise RuleError("Give one of the two: an advantage to lose, or a burden to take on.")
    control.adjust(table, entry, character, slot, give_out=-1)
    for link in connections.find_all(table, character, slot, "sacrifice", secrets=not act.preview):
        control.adjust(table, entry, character, connections.partner(link, slot), give_out=-1)
        connections.stir(entry, character, link)
    return entry


def learn_autopilot(table: SubsumeTable, act: Act, power: str, who: Who | None = None) -> Entry:
    character, entry = _pick(table, act, who, "learns Autopilot")
    sheet = character.sheet
    slot = people.slot_of(character, power)
    if sheet.autopilot == slot:
        raise RuleError(
            "That power is the one on Autopilot already. Run it with /subsume autopilot."
        )
    before = "none" if sheet.autopilot is None else sheet.powers[sheet.autopilot].name
    sheet.autopilot = slot
    entry.change("Autopilot", before, sheet.powers[slot].name, str(character))
    entry.notes.append("Run it from Do… on the sheet.")
    return entry


def forgo(table: SubsumeTable, act: Act, who: Who) -> Entry:
    return _pick(table, act, who, "takes no progression this time")[1]


def _end_free_uses(act: Act, entry: Entry, character: Person) -> None:
    """Of powers with no condition left. An offer lapses, as its maker never agreed to pay."""
    sheet = character.sheet
    lapsed = [o for o in sheet.offers if o.how == "free" and not sheet.is_conditioned(o.slot)]
    sheet.offers = [each for each in sheet.offers if each not in lapsed]
    if any(act.may_repeat(each.origin) for each in lapsed):
        entry.notes.append("Any free offer that rested on it is withdrawn.")
    for use in sheet.stance.uses if sheet.stance else []:
        if use.how == "free" and not sheet.is_conditioned(use.slot):
            use.how = "give out"


def _pick(table: SubsumeTable, act: Act, who: Who | None, does: str) -> tuple[Person, Entry]:
    character = people.played(access.building(table, act, who))
    interlude = interludes.running(table)
    entry = entry_about(character, f"{character} {does}")
    entry.milestone = f"{entry.headline}."
    if character.id in interlude.progressed:
        if not access.is_gm(table, act):
            raise RuleError(
                f"{character.name} has had this interlude's progression. "
                "The Storyteller can make a second for them."
            )
        entry.notes.append("A further progression, by the Storyteller's leave.")
    interludes.tell_when_all_have_chosen(table, entry)
    interlude.progressed.append(character.id)
    return character, entry


def _different(character: Person, first: str, second: str) -> tuple[int, int]:
    slots = people.slot_of(character, first), people.slot_of(character, second)
    if slots[0] == slots[1]:
        raise RuleError("That trades one power against another. Name two different ones.")
    return slots


def _require_give_out(character: Person, slot: int) -> None:
    if (power := character.sheet.powers[slot]).give_out == 0:
        raise RuleError(f"{power} gives out nothing already. Ease another power.")
