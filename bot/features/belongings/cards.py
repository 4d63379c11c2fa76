"""What someone holds, one item, and the forms that move them."""

from dataclasses import replace

from bot.features.belongings import coin, holders, items, stacks
from bot.features.belongings.holders import Holder
from bot.features.belongings.state import NAME_LENGTH, NOTE_LENGTH, PARTY, Stack
from bot.rules import access, scenes
from bot.rules.access import Who
from bot.rules.blocks import Block, Items, bold, section
from bot.rules.cards import MENU_OPTIONS, Button, Card, Form, Menu, Option, Question
from bot.rules.errors import RuleError
from bot.rules.game import game_of
from bot.rules.table import Act, AnyCharacter, AnyTable, Viewer
from bot.rules.text import bracketed, joined

OPEN = Button("Belongings", "item.list")

_ITEM_MENUS = 3
_ON_A_SHEET = 12


def list_card(table: AnyTable, act: Viewer, who: Who | None = None) -> Card:
    holder = _whose(table, act, who)
    key = holders.key(holder)
    title = f"{holder.name}'s belongings" if holder else "The party's stash"
    others = Menu("whose", "Someone else's…", _readable(table, act, key), "item.whose")
    card = Card(title, menus=[others], again=Button("", "item.list", (key,)))
    if holders.is_the_gms(holder) and not access.is_gm(table, act):
        card.lines.append(f"Only the {game_of(table).gm} knows.")
        return card
    held = stacks.by_name(table, act, holder)
    if purse := coin.purse(table, holder):
        card.lines.append([bold(coin.written(table, purse))])
    card.lines += [joined(_label(each), items.notes_of(each, gms=False)) for each in held.values()]
    card.lines = card.lines or ["Nothing yet."]
    options = [Option(stacks.key(e), stacks.label(e.count, name)) for name, e in held.items()]
    starts = range(0, len(options), MENU_OPTIONS)[:_ITEM_MENUS]
    card.menus[:0] = [
        Menu(
            f"item{n}", "More items…" if n else "Open an item…", options[n:], "item.pick", (key, n)
        )
        for n in starts
    ]
    if holders.may_use(table, act, holder) and not (holder and holder.temporary):
        card.buttons = _buttons(table, act, holder)
    if holder:
        card.buttons.append(items.list_button(None))
    return card


def someone_elses(table: AnyTable, act: Viewer) -> Card:
    return list_card(table, act, int(act.answer("whose")))


def picked_item(table: AnyTable, act: Viewer, who: int, menu: int) -> Card:
    return item_card(table, act, who, act.answer(f"item{menu}"))


def item_card(table: AnyTable, act: Viewer, who: int, key: str) -> Card:
    holder = holders.find(table, act, who)
    stack = items.tapped(table, act, holder, key)
    card = Card(stacks.label(stack.count, stacks.name_of(stack)), footer=stack.origin.mark)
    card.lines = [f"{holder.name} has this." if holder else "In the party's stash."]
    card.lines += section("Notes", _some(items.notes_of(stack, gms=False)))
    card.lines += section(f"For the {game_of(table).gm}", _some(items.notes_of(stack, gms=True)))
    is_own = holders.may_use(table, act, holder)
    may_part = is_own and (holder is None or access.may_build(table, act, holder))
    if is_own and holder is None and access.active(table, act.user):
        card.buttons.append(
            Button("Take one" if stack.count > 1 else "Take", "item.take", (key, 1), "main")
        )
        if stack.count > 1:
            card.buttons.append(Button("Take all", "item.take", (key, stack.count)))
    if may_part:
        card.buttons.append(Button("Give…", "item.hand", (who, key)))
    if is_own:
        card.buttons.append(Button("Use one up", "item.use", (who, key, 1, "uses")))
    if may_part:
        drop = "Drop all" if stack.count > 1 else "Drop"
        card.buttons.append(Button(drop, "item.use", (who, key, stack.count, "drops")))
        card.buttons.append(Button("Edit…", "item.edit", (who, key)))
    card.buttons.append(items.list_button(holder))
    return card


def on_a_sheet(table: AnyTable, act: Viewer, character: AnyCharacter) -> list[Block]:
    """Apart from what the game's own gear list and coin show there already."""
    gear = stacks.gear_of(table, character)
    held = stacks.by_name(table, act, character).values()
    labels = [_label(each) for each in held if each.origin.mark or not gear]
    if labels[_ON_A_SHEET:]:
        labels[_ON_A_SHEET:] = [f"and {len(labels) - _ON_A_SHEET} more"]
    purse = coin.purse(table, character)
    if purse and not coin.pool_of(table, character):
        labels.insert(0, coin.written(table, purse))
    return section("Belongings", [Items(items=labels)])


def add_form(table: AnyTable, act: Viewer, who: int) -> Form:
    holder = holders.source(table, act, who, parting=False)
    count = Question("count", "How many", 4, "1")
    name, *rest = _questions(table, act, holder, None)
    return Form("Add an item", [name, count, *rest], "item.add", (who,))


def edit_form(table: AnyTable, act: Viewer, who: int, key: str) -> Form:
    holder = holders.source(table, act, who, parting=True)
    stack = items.tapped(table, act, holder, key)
    args = who, key, items.stamp_of(table, act, stack)
    return Form("Edit an item", _questions(table, act, holder, stack), "item.edited", args)


def give_form(table: AnyTable, act: Viewer, who: int, key: str) -> Form:
    stack = items.tapped(table, act, holders.source(table, act, who, parting=True), key)
    questions = [_to(holders.options(table, act, but=who))]
    if stack.count > 1:
        questions.append(Question("count", f"How many to each, of {stack.count}", 4, "1"))
    return Form(f"Give {stacks.name_of(stack)}", questions, "item.give", (who, key))


def coin_form(table: AnyTable, act: Viewer, who: int, what: str) -> Form:
    holder = holders.source(table, act, who, parting=what != "spend")
    has = coin.written(table, coin.purse(table, holder))
    example = " ".join(f"{n} {name}" for n, name in zip((3, 5), coin.worths(table), strict=False))
    label = "How much" if what == "add" else f"How much, of {has}"
    questions = [Question("amount", label, 100, example, required=True)]
    if what == "give":
        questions.insert(0, _to(holders.options(table, act, but=who)))
    if what == "split":
        here = {each.id for each in scenes.players(table)}
        players = [each for each in access.visible(table, act) if each.owner]
        if not players:
            raise RuleError("Nobody has joined yet, so there is nobody to share it.")
        options = [Option(str(each.id), each.name, chosen=each.id in here) for each in players]
        questions = [_to(options), replace(questions[0], example="All of it", required=False)]
    return Form(f"{what.capitalize()} coin", questions, "coin.move", (who, what))


def denominations_form(table: AnyTable, act: Viewer) -> Form:
    access.require_gm(table, act, "set the denominations")
    label = "Each coin and its worth; the usual one first"
    question = Question("coins", label, 300, "gp 100, sp 10, cp 1", coin.rates(table), long=True)
    return Form("Denominations", [question], "coin.set")


def _whose(table: AnyTable, act: Act, who: Who | None) -> Holder:
    return access.active(table, act.user) if who is None else holders.find(table, act, who)


def _readable(table: AnyTable, act: Act, but: int) -> list[Option]:
    """A GM also finds what a retired character left behind."""
    if not access.is_gm(table, act):
        players = {str(PARTY), *(str(each.id) for each in table.characters if each.owner)}
        return [each for each in holders.options(table, act, but) if each.value in players]
    retired = [each for each in table.characters if each.retired and each.id != but]
    left = [each for each in retired if stacks.held(table, each) or coin.purse(table, each)]
    return [
        *holders.options(table, act, but),
        *(Option(str(c.id), c.name, "Retired") for c in left),
    ]


def _buttons(table: AnyTable, act: Act, holder: Holder) -> list[Button]:
    key = holders.key(holder)
    may_part = holder is None or access.may_build(table, act, holder)
    has_coin = bool(coin.purse(table, holder))
    offered = {
        "split": has_coin and holder is None,
        "take": has_coin and holder is None and access.active(table, act.user),
        "give": has_coin and may_part,
        "spend": has_coin,
        "add": may_part and holders.makes_coin(table, act),
    }
    buttons = [Button("Add an item…", "item.new", (key,))]
    for what in (each for each in offered if offered[each]):
        buttons.append(Button(f"{what.capitalize()} coin…", "coin.form", (key, what)))
    if access.is_gm(table, act) and holder is None and not coin.is_the_games(table):
        buttons.append(coin.DENOMINATIONS)
    return buttons


def _questions(table: AnyTable, act: Act, holder: Holder, stack: Stack | None) -> list[Question]:
    name = stacks.name_of(stack) if stack else ""
    notes = items.notes_of(stack, gms=False) if stack else ""
    questions = [
        Question("name", "Item", NAME_LENGTH, "Rope", name, required=True),
        Question("notes", "Notes", NOTE_LENGTH, value=notes, long=True),
    ]
    if access.is_gm(table, act):
        gms = items.notes_of(stack, gms=True) if stack else ""
        questions.append(
            Question("gm", "A note that only GMs read", NOTE_LENGTH, value=gms, long=True)
        )
    if holder or access.is_gm(table, act):
        ticked = "yes" if stack and stack.origin.mark else ""
        label = "Secret: only its holder and GMs see it" if holder else "Secret: only GMs see it"
        questions.append(Question("secret", label, 0, value=ticked, kind="tick"))
    return questions


def _to(options: list[Option]) -> Question:
    return Question("to", "To whom", 0, options=options, required=True, many=True)


def _label(stack: Stack) -> str:
    return bracketed(stacks.label(stack.count, stacks.name_of(stack)), stack.origin.mark)


def _some(text: str) -> list[Block]:
    return [text] if text else []
