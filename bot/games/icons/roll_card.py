"""The private card on which a test is put together by tapping. Its menus hold all its state."""

from bot.games.icons import actions, rolling
from bot.games.icons.state import IconsTable, Person, Success
from bot.rules import access
from bot.rules.cards import Button, Card, Menu, Option, tag
from bot.rules.entry import Entry
from bot.rules.names import untag
from bot.rules.table import Act
from bot.rules.text import percent

_USUAL_DIFFICULTY = 3


def card(table: IconsTable, act: Act, who: int) -> Card:
    roller = access.acting(table, act, who)
    name, difficulty, effort = _asked(act, roller)
    known = actions.testable(roller)
    test = rolling.prepare(
        table, roller, rolling.labelled(name, known[name]), difficulty, "", effort
    )
    abilities = [
        Option(tag(n), f"{n} {level.value}", chosen=n == name) for n, level in known.items()
    ]
    levels = [Option(str(n), f"Difficulty {n}", chosen=n == difficulty) for n in range(1, 13)]
    menus = [
        Menu("ability", "Ability or power", abilities, rolling.CARD, (who,)),
        Menu("difficulty", "Difficulty", levels, rolling.CARD, (who,)),
        *effort_menus(act, roller, rolling.CARD),
    ]
    chance = percent(rolling.chance(table, test))
    lines = [f"Difficulty {difficulty} · {chance} chance", *map(str, test.parts)]
    # The journal number makes each drawing of the button work once.
    roll = Button("Roll", "icons.tested", (who, act.number), "main")
    return Card(
        f"{roller.name}'s test", list(lines), [roll], menus, footer="The GM sets the difficulty"
    )


def roll(table: IconsTable, act: Act, who: int, _drawn_at: int) -> Entry:
    name, difficulty, effort = _asked(act, access.acting(table, act, who))
    return actions.test(table, act, name, difficulty, effort, None, who)


def effort_menus(act: Act, roller: Person, action: str) -> list[Menu]:
    effort, sheet = effort_of(act, roller), roller.sheet
    specialties = [
        Option(tag(name), f"{name} +{rank}", chosen=name == effort.specialty)
        for name, rank in sheet.specialties.items()
    ]
    goals = [
        Option(goal, f"Spend for a {goal} success", chosen=goal == effort.determined)
        for goal in (rolling.NEEDED if roller.owner and sheet.determination else ())
    ]
    return [
        Menu("specialty", "Specialty", specialties, action, (roller.id,), many=True),
        Menu(
            "goal", f"Determination: {sheet.determination}", goals, action, (roller.id,), many=True
        ),
    ]


def effort_of(act: Act, roller: Person) -> rolling.Effort:
    """Where several are ticked, the best counts."""
    ranks = roller.sheet.specialties
    ticked = [name for name in ranks if tag(name) in act.fields.get("specialty", [])]
    goals: list[Success] = [each for each in rolling.NEEDED if each in act.fields.get("goal", [])]
    return rolling.Effort(
        specialty=max(ticked, key=ranks.__getitem__, default=None),
        determined=goals[-1] if goals else None,
    )


def _asked(act: Act, roller: Person) -> tuple[str, int, rolling.Effort]:
    known = list(actions.testable(roller))
    name = untag(act.answer("ability") or tag(known[0]), known, "power")
    return name, int(act.answer("difficulty") or _USUAL_DIFFICULTY), effort_of(act, roller)
