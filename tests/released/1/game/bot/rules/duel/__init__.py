"""A game as the first release's manual says to write one. Never edit it: it stands for others'."""

from functools import partial

from pydantic import Field

from bot.rules import access, characters, damage, sheets, table, turns
from bot.rules.cards import Button, Card, Form, Menu, Option, Question, bold, section, tag
from bot.rules.entry import Entry, Part, Ping, entry_about
from bot.rules.errors import RuleError
from bot.rules.game import Game, Pool, Track
from bot.rules.model import NAME_LIMIT, Model, Name, Notes
from bot.rules.names import pick_name, untag
from bot.rules.orders import IN_ORDER
from bot.rules.text import counted, ratings_within


class Sheet(Model):
    styles: dict[Name, int] = Field(default_factory=dict, max_length=5)
    notes: Notes = ""
    cuts: int = 0
    nerve: int = 2


class Settings(table.Settings):
    to_hit: int = table.house_rule(5, "What a lunge must reach.", ge=1, le=12)


class DuelTable(table.Table[Sheet]):
    settings: Settings = Field(default_factory=Settings)
    taunted: int | None = None


def create(table, act, name, styles, npc=False, hidden=False):
    sheet = Sheet(styles=ratings_within(styles, "A style", 5, 0, 3))
    character = characters.create(table, act, name, sheet, npc=npc, hidden=hidden)
    return characters.welcome(table, act, character)


def from_form(table, act):
    return create(table, act, act.answer("name"), act.answer("styles"))


def train(table, act, style, who=None):
    character = access.managed(table, act, who)
    name = pick_name(style, character.sheet.styles, "style")
    entry = sheets.entry_for(character, f"{character.name} trains")
    entry.change(name, character.sheet.styles[name], character.sheet.styles[name] + 1)
    character.sheet.styles[name] += 1
    return entry


def lunge(table, act, style, target, who=None):
    character, foe = access.acting(table, act, who), access.find(table, act, target)
    name = pick_name(style, character.sheet.styles, "style")
    if foe is character:
        raise RuleError("Lunge at someone else.")
    (die,) = act.dice.for_character(character.hidden)(6, 1)
    total = die + character.sheet.styles[name]
    hit = total >= table.settings.to_hit
    entry = entry_about(character, f"{character.name} lunges at {foe.name}")
    entry.outcome, entry.tone = (f"Touch · {total}", "good") if hit else (f"Miss · {total}", "bad")
    entry.lines.append([bold("d6"), f" {die}"])
    entry.parts.append(Part(amount=character.sheet.styles[name], label=name))
    entry.note("A feint was planned.", secret=True)
    if hit:
        damage.shift(table, entry, foe, GAME.tracks(table, foe)[0], 1)
    entry.buttons += [*turns.done_buttons(table, character), damage.button(foe)]
    return entry


def lunge_from_card(table, act, who):
    styles = access.acting(table, act, who).sheet.styles
    foe = next(each for each in access.visible(table, act) if each.id != who)
    return lunge(table, act, untag(act.answer("style"), styles, "style"), foe.id, who)


def taunt(table, act, target):
    foe = access.find(table, act, target)
    table.taunted, table.timers["taunt"] = foe.id, act.timer(3600)
    entry = entry_about(foe, f"{foe.name} is taunted")
    entry.pings.append(Ping(access.players_of(table, foe), "Will you stand for that?"))
    return entry


def turn_card(table, act, who):
    return GAME.turn_card(table, act, access.acting(table, act, who))


class Duel(Game[DuelTable]):
    key = "duel"
    title = "Duel"
    table = DuelTable
    gm = "Referee"
    order = IN_ORDER
    keeps_sheets = True
    house_rules = ("Three cuts end it.",)

    def join_form(self, table, act):
        name = Question("name", "Name", NAME_LIMIT, required=True)
        return Form("A duellist", [name, Question("styles", "Styles", 400)], "duel.create")

    def sheet(self, table, act, character):
        styles = [f"{name} {rating}" for name, rating in character.sheet.styles.items()]
        buttons = [Button("Fence…", "duel.card", (character.id,), "main")]
        return Card(character.name, ["A duellist", *section("Styles", styles)], buttons)

    def tracks(self, table, character):
        if character is None:
            return []
        store = partial(setattr, character.sheet, "cuts")
        return [Track("Cuts", character.sheet.cuts, 3, 3, store, usual=True)]

    def pools(self, table, act, character):
        if character is None:
            return []

        def add(amount):
            character.sheet.nerve += amount

        return [Pool("Nerve", character.sheet.nerve, add, full=3)]

    def is_out(self, table, character):
        return character.sheet.cuts >= 3

    def turn_card(self, table, act, character):
        options = [Option(tag(name), name) for name in character.sheet.styles]
        menu = Menu("style", "Lunge with", options, "duel.lunge", (character.id,))
        lines = [str(each) for each in self.tracks(table, character)]
        return Card(character.name, lines, turns.done_buttons(table, character), [menu])

    def forget(self, table, character):
        character.sheet = Sheet()

    def conceal(self, table, gone):
        for character in table.characters:
            if character.owner is None:
                character.sheet.styles = {}

    def initiative(self, table, act, character):
        (die,) = act.dice.for_character(character.hidden)(6, 1)
        return die, "d6"

    def status(self, table, character):
        return ["taunted"] if table.taunted == character.id else []

    def board(self, table):
        return [f"First to {counted(3, 'cut')}"], []

    def waiting_on(self, table):
        taunted = [each for each in table.characters if each.id == table.taunted]
        return [(each.owner, "Answer the taunt") for each in taunted]

    def round_started(self, table, act, entry):
        entry.notes.append("En garde.")

    def timer(self, table, act, key):
        table.taunted = None
        return Entry(headline="The taunt is forgotten")


GAME = Duel()
