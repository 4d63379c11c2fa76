"""The items on a ruleset's lists: finding, adding and describing them."""

from collections.abc import Sequence
from dataclasses import replace

from bot.games.ruleset.language import formulas, records
from bot.games.ruleset.language.model import ITEM_LIMIT, Listing
from bot.games.ruleset.language.vocabulary import ITEM
from bot.games.ruleset.play.values import Values
from bot.games.ruleset.state import ITEM_LENGTH, Holdings, Item, ItemKey, Person, RulesetTable
from bot.rules import secrecy, sheets
from bot.rules.errors import RuleError
from bot.rules.names import distinct, exact
from bot.rules.references import Words
from bot.rules.table import Act
from bot.rules.text import bracketed, clip, joined, tidy

TABLE = 0
"""As a holder, in place of a character's id."""
_TEXT_ON_A_SHEET = 120


def listing(table: RulesetTable, name: str) -> Listing:
    """A list that an earlier ruleset had stays on the sheet as plain text."""
    return table.rules.lists.get(name) or Listing(most=ITEM_LIMIT)


def holdings(table: RulesetTable, holder: int) -> Holdings:
    found = (each.sheet for each in table.characters if each.id == holder)
    return table.shared if holder == TABLE else next(found, Holdings())


def seen(table: RulesetTable, act: Act, character: Person | None) -> list[Item]:
    """A character's, or the shared ones that belong here."""
    if character is None:
        here = table.selected
        return [
            each
            for each in table.shared.items
            if act.may_repeat(each.origin)
            and not names_someone_hidden(table, each)
            and (each.scene == here or listing(table, each.list).lasts == "always")
        ]
    readable = sheets.readable(table, act, character)
    return [each for each in character.sheet.items if readable or listing(table, each.list).public]


def names_someone_hidden(table: RulesetTable, item: Item) -> bool:
    """A stock foe's own track is hidden while they are."""
    named = [c for c in table.characters if (c.id, c.name) == (item.by, item.text)]
    return secrecy.any_hidden(*named)


def within_reach(
    table: RulesetTable, act: Act, lists: Sequence[str], people: Sequence[Person]
) -> dict[str, ItemKey]:
    """By a name to pick each under."""
    found: dict[str, ItemKey] = {}
    for holder in (*people[:1], None, *people[1:]):
        for item in (each for each in seen(table, act, holder) if each.list in lists):
            theirs = holder.name if holder and holder is not people[0] else ""
            if theirs and listing(table, item.list).lasts == "until spent":
                continue  # Only its owner can spend that.
            name = bracketed(wording(act, item), theirs)
            key = ItemKey(holder=holder.id if holder else TABLE, list=item.list, text=item.text)
            found[bracketed(name, item.list) if name in found else name] = key
    return found


def find(table: RulesetTable, key: ItemKey | None) -> Item | None:
    """A move may have changed its fields or its count since, and so the end of its text."""
    if key is None:
        return None
    held = [each for each in holdings(table, key.holder).items if each.list == key.list]
    same = [each for each in held if each.text == key.text]
    if not same and listing(table, key.list).fields:
        name = records.parsed(key.text).name
        same = [each for each in held if records.parsed(each.text).name == name][-1:]
    return same[0] if same else None


def rewrite(table: RulesetTable, key: ItemKey, item: Item, text: str) -> None:
    """For a rule that changes what its text holds. `key` goes on finding it."""
    text = clip(text, ITEM_LENGTH)
    held = holdings(table, key.holder).items
    others = [each for each in held if each.list == item.list and each is not item]
    if item.words.text:
        item.words = item.words.model_copy(update={"text": text})
    elif twin := next((each for each in others if each.text == text), None):
        record = records.parsed(text)
        twin.text = key.text = str(replace(record, count=2 * record.count))
        held.remove(item)
    else:
        item.text = key.text = text


def wording(act: Act, item: Item) -> str:
    """What an item is called in this place."""
    return act.quote(item.words) or item.text


def logged(act: Act, item: Item) -> str:
    """The same, for a log line."""
    return str(item.words) if act.quote(item.words) else item.origin.quoting(item.text)


def logged_name(act: Act, item: Item) -> str:
    """The same, without its brackets and its count."""
    origin = item.words.origin if act.quote(item.words) else item.origin
    return origin.quoting(records.parsed(wording(act, item)).name)


def reword(act: Act, item: Item, text: str) -> None:
    """Words that are put on a sheet in a private place stay there. Others read what they did."""
    if act.private:
        item.words = act.words(text)
    else:
        item.words = Words()
        item.text = text


def _stand_in(held: Sequence[Item]) -> str:
    taken = [each.text for each in held]
    names = (f"Private {number}" for number in range(1, len(taken) + 2))
    return next(each for each in names if each not in taken)


def take_revealed_words(table: RulesetTable) -> None:
    """Once their place has been revealed, they need no stand-in."""
    for character in table.characters:
        held = character.sheet.items
        for item in (each for each in held if each.words.text and not each.words.origin.mark):
            if not exact(item.words.text, [each.text for each in held if each.list == item.list]):
                item.text = item.words.text
                item.words = Words()


def add(
    table: RulesetTable,
    act: Act,
    character: Person | None,
    name: str,
    text: str,
    *,
    typed: bool = True,
) -> ItemKey:
    """Or find the one that has those words. Any that aren't `typed` are the ruleset's own."""
    rule = listing(table, name)
    text = clip(tidy(text), ITEM_LENGTH)
    holder = None if rule.shared else character
    held = holder.sheet.items if holder else table.shared.items
    alike = {
        wording(act, each): each.text
        for each in (held if holder else seen(table, act, None))
        if each.list == name
    }
    holder_id = holder.id if holder else TABLE
    if same := alike.get(exact(text, alike) or "") or exact(text, alike.values()):
        return ItemKey(holder=holder_id, list=name, text=same)
    require_readable(table, name, text)
    if not fits(table, character, name, [*alike, text]):
        raise no_room(table, character, name)
    if len(held) >= ITEM_LIMIT:
        raise RuleError(f"{name} has no room: it holds up to {ITEM_LIMIT}. Remove one, from Do…")
    item = Item(list=name, text=text)
    if holder is None:
        item.by = character.id if character and character.id else None
        item.origin = act.origin()
        item.scene = table.selected
    elif typed and act.private and holder.id != act.number:  # A new sheet is shared at once.
        item.text = _stand_in(held)
        reword(act, item, text)
    held.append(item)
    return ItemKey(holder=holder_id, list=name, text=item.text)


def require_readable(table: RulesetTable, name: str, text: str) -> None:
    if misfit := records.misfit(listing(table, name), text):
        raise RuleError(f"In {name}, {misfit}")


def fits(table: RulesetTable, character: Person | None, name: str, texts: Sequence[str]) -> bool:
    """Whether one of their lists could hold all of these."""
    rule = listing(table, name)
    load = len(texts)
    if rule.load:
        load = sum(int(records.fields(rule, t)[rule.load]) * records.parsed(t).count for t in texts)
    return load <= Values(table, character).room(rule)


def no_room(table: RulesetTable, character: Person | None, name: str) -> RuleError:
    rule = listing(table, name)
    most = joined(str(Values(table, character).room(rule)), rule.load, by=" ")
    return RuleError(f"{name} has no room: it holds up to {most}. Remove one, from Do…")


def set_count(table: RulesetTable, item: Item, count: int) -> None:
    rule = listing(table, item.list)
    item.count = max(0, min(rule.boxes * rule.ticks or 1000, count))


def set_rank(table: RulesetTable, item: Item, rank: int) -> None:
    item.rank = max(1, min(len(listing(table, item.list).ranks), rank))


def values(table: RulesetTable, item: Item | None, own: Values) -> dict[str, int | str]:
    """By key. With no item, each field has its usual value."""
    lists = reversed(table.rules.lists.values())
    fields = {name: usual for each in lists for name, usual in each.fields.items()}
    found = dict.fromkeys(("picked", "item", "rank", "step", "progress"), 0)
    if item:
        rule = listing(table, item.list)
        fields |= records.fields(rule, item.in_full) if rule.fields else {}
        steps = list(rule.ranks.values())[item.rank - 1 :] or [1]
        found = {"picked": 1, "item": item.count, "rank": item.rank, "step": own.number(steps[0])}
        found["progress"] = item.count // rule.ticks
    return {**{ITEM + formulas.key(name): value for name, value in fields.items()}, **found}


def about(table: RulesetTable, item: Item, *, brief: bool = False) -> str:
    """For a sheet or a menu: its `state`, its fields that aren't as usual, and what it is."""
    rule = listing(table, item.list)
    if not (rule.fields or rule.catalogue):
        return state(table, item)
    return joined(state(table, item), from_the_catalogue(rule, item.in_full, brief=brief), by=", ")


def from_the_catalogue(rule: Listing, text: str, *, brief: bool = False) -> str:
    """With `brief`, a long text is cut to its first sentence."""
    own = records.parsed(text).remarks
    unusual = [f"{n} {v}" for n, v in records.fields(rule, text).items() if v != rule.fields[n]]
    entry = rule.catalogue.get(records.entry_of(rule, text) or "", {})
    figures = joined(*(each for each in unusual if each not in own), by=", ")
    words = str(entry.get("text", ""))
    if brief and len(words) > _TEXT_ON_A_SHEET:
        words = clip(words.partition(". ")[0], _TEXT_ON_A_SHEET)
    return joined(figures, words, by=". ")


def cut_short(table: RulesetTable, held: Sequence[Item]) -> list[str]:
    """The lists that have more to say of these than a sheet does."""
    return distinct(e.list for e in held if about(table, e) != about(table, e, brief=True))


def state(table: RulesetTable, item: Item) -> str:
    """`Dangerous, 2/10 +1/4`, or `free invokes 1`."""
    rule = listing(table, item.list)
    rank = next(iter(list(rule.ranks)[item.rank - 1 :]), "")
    if item.text.partition(": ")[0] == rank:  # `Mild: Cut arm` says so itself.
        rank = ""
    count = f"{rule.counts} {item.count}" if rule.counts and item.count else ""
    if rule.boxes:
        full, ticks = divmod(item.count, rule.ticks)
        count = f"{full}/{rule.boxes}" + (f" +{ticks}/{rule.ticks}" if ticks else "")
    return joined(rank, count, by=", ")


def described(table: RulesetTable, item: Item) -> str:
    return bracketed(item.text, state(table, item))


def for_the_log(table: RulesetTable, pick: str) -> str:
    """A roll keeps what was picked as plain text. If that is a shared item, say whose words."""
    for item in sorted(table.shared.items, key=lambda each: -len(each.text)):
        if pick == item.text or pick.startswith(f"{item.text} ("):
            return f"{item.origin.quoting(item.text)}{pick.removeprefix(item.text)}"
        if pick.endswith(f": {item.text}"):
            return f"{pick.removesuffix(item.text)}{item.origin.quoting(item.text)}"
    return pick
