"""A trap or a hazard: several make one save, and take damage by how it goes."""

from functools import partial

from bot.games.dnd import d20, dice, harm, riders, testing, words
from bot.games.dnd.state import DndTable
from bot.games.dnd.telling import Telling
from bot.rules import groups, scenes, tasks
from bot.rules.cards import Question
from bot.rules.entry import Entry
from bot.rules.errors import RuleError
from bot.rules.handles import Task
from bot.rules.names import pick
from bot.rules.table import Act
from bot.rules.text import within


def task(table: DndTable, act: Act) -> Task:
    party = [each.name for each in scenes.players(table) if not harm.is_dead(each)]
    questions = [
        tasks.choice("who", "Who is caught", party, many=True),
        tasks.choice("save", "The save, for half damage", list(words.BY_FULL_NAME)),
        tasks.number("dc", "Its DC", 1, testing.MOST_DC, required=True),
        Question("dice", "Its damage", 20, "4d6", required=True),
        tasks.choice("kind", "Of which type", words.DAMAGE_TYPES, required=False),
    ]
    return Task("Spring a trap", partial(spring, table, act), questions, hint="Or any hazard")


def spring(table: DndTable, act: Act) -> Entry:
    party = {each.name: each for each in scenes.players(table)}
    caught = [pick(each, party, "character") for each in act.fields.get("who", [])]
    ability = pick(act.answer("save"), words.BY_FULL_NAME, "ability")
    written = dice.tidied(act.answer("dice"))
    if written is None or written.startswith("-") or not caught:
        raise RuleError("Pick who is caught, and give its damage as dice, such as 4d6 or 2d10+3.")
    dc = within(tasks.whole(act, "dc") or 0, "A DC", 1, testing.MOST_DC)
    kind = tasks.one_of(act, "kind", words.DAMAGE_TYPES) or ""
    entry = Entry(headline=f"A trap catches {groups.names(caught, most=4)}")
    entry.about = [each.id for each in caught]
    telling = Telling(table, act, entry)
    amounts = {kind: max(0, telling.roll(caught[0], "Damage", dice.read(written)))}
    telling.blast = harm.in_words(amounts)
    for character in caught:
        test = d20.save(character, ability)
        test.goal = dc
        told = d20.forced_save(telling, test)
        telling.forced.append(told)
        taken = riders.after_a_save(character, ability, amounts, saved=told.went_well, half=True)
        harm.deal(telling, character, taken)
    entry = telling.finished()
    entry.tone = "good" if all(each.went_well for each in telling.forced) else "bad"
    return entry
