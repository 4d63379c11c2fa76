"""How hard a fight is, by the document's XP budgets. It is for the GM alone."""

from bot.games.dnd import catalogue
from bot.games.dnd.state import DndTable, Person
from bot.rules import turns
from bot.rules.text import counted

_GRADES = ("Low", "Moderate", "High")


def of_the_encounter(table: DndTable) -> list[str]:
    seats = [each for each in turns.running(table).seats if each.present]
    party = [table.character(each.character) for each in seats if each.side == "players"]
    foes = [table.character(each.character) for each in seats if each.side != "players"]
    return in_words([each for each in party if each.sheet.level], foes)


def in_words(party: list[Person], foes: list[Person]) -> list[str]:
    """Nothing, if either side has no figures to go by."""
    xp = sum(each.sheet.fixed.get("XP", 0) for each in foes)
    if not (party and xp):
        return []
    rows = [catalogue.rules().budgets[each.sheet.level - 1] for each in party]
    budgets = dict(zip(_GRADES, map(sum, zip(*rows, strict=True)), strict=True))
    grade = next((name for name, most in budgets.items() if xp <= most), "Above High")
    lines = [
        f"Difficulty: {grade}, at {xp:,} XP",
        f"For {counted(len(party), 'character')}, "
        + ", ".join(f"{name} is up to {most:,}" for name, most in budgets.items()),
    ]
    if uncounted := sum("XP" not in each.sheet.fixed for each in foes):
        lines.append(f"That leaves out {counted(uncounted, 'foe')} with no XP.")
    return lines
