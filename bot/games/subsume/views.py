"""A sheet as each viewer may see it, and the Storyteller's notes."""

from bot.games.subsume import (
    advantages,
    connections,
    interludes,
    offers,
    scene_settings,
    similar,
    traits,
)
from bot.games.subsume.sheet import HEADINGS, SLIPPING, Person
from bot.games.subsume.state import SubsumeTable
from bot.games.subsume.storyteller import stance_lines
from bot.rules import access, sheets
from bot.rules.blocks import Block, Items, section
from bot.rules.cards import Button, Card
from bot.rules.table import Act
from bot.rules.text import bracketed, joined, listed, those_true

PLAY_ON = Button("Play on", "subsume.on")


def sheet_card(table: SubsumeTable, act: Act, character: Person) -> Card:
    sheet = character.sheet
    gm = access.is_gm(table, act)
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
    lines += section("Connections", _connections(table, character, for_gm=gm))
    lines += section("Offers", [offers.describe(table, character, each) for each in sheet.offers])
    if character.owner is None:
        lines += section("Stance", stance_lines(character))
        lines += section("Goal (secret)", [sheet.goal] if sheet.goal else [])

    card = Card(character.name, lines)
    if character.owner is None:
        facts = those_true({"subsumed": sheet.former_owner, "hidden": character.hidden})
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
    if any(each.name == advantages.PLAN for each in scene.grants):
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
        lines += section(f"{npc.name} · hidden" if npc.hidden else npc.name, facts)
    party = [each for each in in_play if each.owner is not None]
    blocks = {
        "Granted": [f"{each.name}: {advantages.holder_name(table, each)}" for each in scene.grants],
        "Offers": [
            f"{each.name} {offers.describe(table, each, offer)}"
            for each in party
            for offer in each.sheet.offers
        ],
        "Connections": [
            f"{each.name}, {line}"
            for each in party
            for line in _connections(table, each, for_gm=True)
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
    table.rolled = []
    for check in table.checks:
        check.lent_by_storyteller = []
    table.scene.healthy = [each for each in table.scene.healthy if each not in gone]
    table.scene.grants = [each for each in table.scene.grants if each.to not in gone]
    table.teams = [[each for each in team if each not in gone] for team in table.teams]
    unread = gone | {each.id for each in table.characters if sheets.is_kept(table, each)}
    table.similar = [[each for each in group if each[0] not in unread] for group in table.similar]
    for sheet in (character.sheet for character in table.characters):
        sheet.goal = ""
        sheet.connections = [each for each in sheet.connections if each.revealed]
        sheet.offers = [each for each in sheet.offers if each.target not in gone]


def _connections(table: SubsumeTable, character: Person, *, for_gm: bool) -> list[str]:
    setting = table.settings.connections
    lines = []
    if setting != "off":
        for each in character.sheet.connections:
            if each.revealed or for_gm:
                lines.append(
                    bracketed(
                        connections.describe(character, each), "" if each.revealed else "secret"
                    )
                )
            elif setting == "pair known":
                lines.append(f"{connections.pair(character, each)}: effect unknown")
    return lines
