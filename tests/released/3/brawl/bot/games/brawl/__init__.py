from fractions import Fraction
from functools import partial

from pydantic import Field

from bot.rules import access, characters, damage, secrecy, turns
from bot.rules.builder import Builder, targets
from bot.rules.cards import Button, Card, Dice, Form, Question
from bot.rules.entry import Part, Ping, entry_about
from bot.rules.errors import RuleError, stale
from bot.rules.game import Game, Reaction, Track
from bot.rules.model import Model
from bot.rules.references import Amount, CharacterId, Number
from bot.rules.table import Table


class Sheet(Model):
    brawn: int = Field(default=0, ge=0, le=3)
    bruises: int = Field(default=0, ge=0, le=3)


class Swing(Model):
    foe: CharacterId
    total: Amount


class BrawlTable(Table[Sheet]):
    swings: dict[Number, Swing] = Field(default_factory=dict)  # By journal number.


def join(table, act):
    if act.answer("brawn") not in ("0", "1", "2", "3"):
        raise RuleError("Brawn is a number from 0 to 3.")
    character = characters.create(table, act, act.answer("name"), Sheet(brawn=act.answer("brawn")))
    return characters.welcome(table, act, character)


def swing(table, act, target, who=None):
    character = access.acting(table, act, who)
    foe = access.find(table, act, target)
    entry = entry_about(character, f"{character} swings at {foe}")
    entry.notes += turns.begin_action(table, act, character)  # Refuse before any die is rolled.
    (die,) = secrecy.dice_for(act, character)(6, 1)
    table.swings[act.number] = Swing(foe=foe.id, total=die + character.sheet.brawn)
    entry.outcome = f"Swing · {die + character.sheet.brawn}"
    entry.summary = f"{die} on the d6"
    entry.dice = [Dice.of(6, [die])]
    entry.parts = [Part(amount=character.sheet.brawn, label="Brawn")]
    entry.buttons = turns.done_buttons(table, character, named=True)
    return entry


def dodge(table, act, number):
    if number not in table.swings:
        raise stale("That swing is over.")
    access.managed(table, act, table.swings[number].foe)
    return roll_dodge(table, number, act)


def roll_dodge(table, number, act):
    swung = table.swings.pop(number)
    foe = table.character(swung.foe)
    (die,) = secrecy.dice_for(act, foe)(6, 1)
    entry = entry_about(foe, f"{foe} dodges")
    if die >= swung.total:
        entry.outcome = "Dodged"
        entry.tone = "good"
    else:
        entry.outcome = "Bruised"
        entry.tone = "bad"
        damage.shift(table, entry, foe, GAME.tracks(table, foe)[0], 1)
    return entry


def roll_card(table, act, who):
    character = access.acting(table, act, who)
    card = Builder(act, f"{character.name} swings", "brawl.card", who)
    if foe := card.one("foe", "At whom?", targets(table, act, character)):
        hits = sum(a + character.sheet.brawn > b for a in range(6) for b in range(6))
        card.odds(f"Bruise {foe.name}", Fraction(hits, 36))
        move = partial(swing, table, act, foe.id, who)
        card.offer_action(table, character, "swing", "Swing", move)  # It ends the turn too.
    card.buttons = turns.done_buttons(table, character)
    return card


class Brawl(Game[BrawlTable]):
    key = "brawl"
    title = "Brawl"
    table = BrawlTable
    out_of_turn = "refuse"

    def join_form(self, table, act):
        brawn = Question("brawn", "Brawn, 0 to 3", 1, required=True)
        return Form("A brawler", [characters.NAME, brawn], "brawl.join")

    def sheet(self, table, act, character):
        button = Button("Swing…", "brawl.card", (character.id,), "main")
        return Card(character.name, [f"Brawn {character.sheet.brawn}"], [button])

    def tracks(self, table, character):
        if character is None:
            return []
        store = partial(setattr, character.sheet, "bruises")
        return [Track("Bruises", character.sheet.bruises, 3, 3, store, takes_out=True)]

    def pools(self, table, act, character):
        return []

    def is_out(self, table, character):
        return character.sheet.bruises == 3

    def turn_card(self, table, act, character):
        return roll_card(table, act, character.id).card()

    def reactions(self, table):
        waiting = [(number, table.character(each.foe)) for number, each in table.swings.items()]
        return [
            Reaction(
                f"swing {number}",
                foe,
                f"{foe}'s dodge",
                [Ping(access.players_of(table, foe), f"Dodge for {foe.name}")],
                [Button("Dodge", "brawl.dodge", (number,), "main")],
                drop=lambda _act, number=number: table.swings.pop(number),
                roll=partial(roll_dodge, table, number),
            )
            for number, foe in waiting
        ]

    def forget(self, table, character):
        character.sheet = Sheet()


GAME = Brawl()
