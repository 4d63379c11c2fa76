"""A sheet as each viewer may see it, and the Storyteller's notes."""

from bot.games.subsume import (
    advantages,
    connections,
    interludes,
    modifiers,
    offers,
    scene_settings,
    similar,
    traits,
)
from bot.games.subsume.sheet import HEADINGS, SLIPPING, Person
from bot.games.subsume.state import SubsumeTable
from bot.games.subsume.storyteller import stance_lines
from bot.rules import access, secrecy, sheets
from bot.rules.blocks import Block, Items, section
from bot.rules.cards import Button, Card
from bot.rules.table import Act, Viewer
from bot.rules.text import bracketed, joined, listed

PLAY_ON = Button("Play on", "subsume.on")


def sheet_card(table: SubsumeTable, act: Viewer, character: Person) -> Card:
    sheet = character.sheet
    powers: list[Block] = []
    for slot, power in enumerate(sheet.powers):
        slipping = power.peak >= SLIPPING and (character.owner or sheet.former_owner)
        tail = [power.colour, "Autopilot" if slot == sheet.autopilot else ""]
        powers.append(joined(f"{power} ⚠" if slipping else str(power), *tail))
    lines = section("Powers: bonus/give-out", powers)
    for category, heading in (*HEADINGS.items(), (None, "Advantages")):
        held = traits.in_category(sheet.advantages, category)
        held += [f"-1 {name}" for name in traits.in_category(sheet.disadvantages, category)]
        if category in sheet.closed:
            held.append("Closed for good")
        lines += section(heading, [Items(items=held)] if held else [])
    conditions = [
        f"{listed(sheet.powers[slot].name for slot in each.costs)}: {each.text}"
        for each in sheet.conditions
    ]
    lines += section("Conditions", conditions)
    lines += section("Sacrificed", sheet.sacrificed)
    lines += section("Connections", _connections(table, character))
    lines += section("Offers", [offers.describe(table, character, each) for each in sheet.offers])
    if character.owner is None:
        lines += section("Stance", stance_lines(character))
        lines += section("Goal (secret)", [sheet.goal] if sheet.goal else [])

    card = Card(character.name, lines)
    if character.owner is None:
        facts = ["subsumed" if sheet.former_owner else "", secrecy.hint(character)]
        card.footer = joined("Storyteller character", *facts)
    elif access.plays(table, act, character):
        card.buttons = [Button("Check", "subsume.build", (character.id,), "main")]
    return card


def board(table: SubsumeTable) -> tuple[list[Block], list[Button]]:
    scene = table.scene
    lines: list[Block] = ["An interlude is under way."] if table.interlude else []
    buttons = [] if table.encounter else [Button("Check", "subsume.build", style="main")]
    if table.interlude:
        late = listed(each.name for each in interludes.undecided(table))
        if late:
            lines.append(f"Yet to progress: {late}")
        buttons.append(interludes.CHOOSE)
    if scene_settings.ending(table):
        buttons.append(PLAY_ON)
    if any(each.name == advantages.PLAN for each in advantages.in_force(table)):
        lines.append(f"{advantages.PLAN} holds.")
    if scene.failure_limit:
        lines.append(f"Failures {scene.failures}/{scene.failure_limit}")
    lines += scene_settings.stakes_lines(scene.stakes)
    return lines, buttons


def notes(table: SubsumeTable, act: Act) -> list[Block]:
    in_play = access.visible(table, act)
    scene = table.scene
    lines = board(table)[0]
    if scene.held:
        lines.append("Checks are held open.")
    for npc in (each for each in in_play if each.owner is None):
        facts: list[Block] = [f"Goal: {npc.sheet.goal}"] if npc.sheet.goal else []
        facts += [", ".join(map(str, npc.sheet.powers)) or "No powers"]
        if npc.sheet.stance:
            facts.append(f"Stance: {', '.join(stance_lines(npc))}")
        lines += section(joined(npc.name, secrecy.hint(npc)), facts)
    party = [each for each in in_play if each.owner is not None]
    blocks = {
        "Granted": [
            f"{each.name}: {advantages.holder_name(table, each)}"
            for each in advantages.in_force(table)
        ],
        "Offers": [
            f"{each.name} {offers.describe(table, each, offer)}"
            for each in party
            for offer in each.sheet.offers
        ],
        "Connections": [
            f"{each.name}, {line}" for each in party for line in _connections(table, each)
        ],
        "Losing control": [
            f"{each.name}: {power}"
            for each in party
            for power in each.sheet.powers
            if power.peak >= SLIPPING
        ],
        "Duplicate powers": [
            f"{power}: {each.name} and {other.name}"
            for each in in_play
            for power, other in traits.clashes(table, each)
            if each.id < other.id
        ],
        "Similar powers": [similar.names(table, group) for group in table.similar],
        "Tactical teams": [
            listed(table.character(each).name for each in team) for team in table.teams
        ],
    }
    for heading, block in blocks.items():
        lines += section(heading, block)
    return lines


def conceal(table: SubsumeTable, gone: set[int]) -> None:
    kept = {each.id for each in table.characters if sheets.is_kept(table, each)}
    table.rolled = [each for each in table.rolled if each.check.character not in gone]
    for rolled in table.rolled:
        rolled.circumstances = [term for term in rolled.circumstances if not term.veil]
        rolled.paid = []
    for check in (*table.checks, *(each.check for each in table.rolled)):
        lent = check.lent_by_storyteller
        lent[:] = [modifiers.as_now(table.character(use.character), use) for use in lent]
    table.similar = [[each for each in group if each[0] not in kept] for group in table.similar]
    for character in table.characters:
        sheet = character.sheet
        sheet.goal = ""
        sheet.offers = [each for each in sheet.offers if each.target not in gone]
        if sheet.stance:
            sheet.stance.uses = [modifiers.as_now(character, use) for use in sheet.stance.uses]
        secret = [each for each in sheet.connections if not each.revealed]
        if table.settings.connections == "pair known":
            sheet.known_pairs += [connections.pair(character, each) for each in secret]
        sheet.connections = [each for each in sheet.connections if each.revealed]


def _connections(table: SubsumeTable, character: Person) -> list[str]:
    if table.settings.connections == "off":
        return []
    known = [
        bracketed(connections.describe(character, each), "" if each.revealed else "secret")
        for each in character.sheet.connections
    ]
    return known + [f"{pair}: effect unknown" for pair in character.sheet.known_pairs]
