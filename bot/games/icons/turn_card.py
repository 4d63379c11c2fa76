"""The private card from which a panel is played by tapping."""

from bot.games.icons import actions, levels, roll_card, rolling
from bot.games.icons.declaring import Aim
from bot.games.icons.state import IconsTable, Person
from bot.rules import access, turns
from bot.rules.cards import Button, Card, Line, Menu, Option, bold, tag
from bot.rules.entry import Entry
from bot.rules.errors import RuleError
from bot.rules.table import Act

_UNARMED = ("bashing", "wrestling", "rushing")


def card(table: IconsTable, act: Act, who: int) -> Card:
    """Pick what to do and to whom. With a target chosen, the action is made at once."""
    actor = access.acting(table, act, who)
    seat = turns.seat_of(table, actor)
    deeds = _deeds(actor)
    chosen = next((name for name in deeds if tag(name) == act.answer("deed")), deeds[0])
    others = [
        (s.side == (seat and seat.side), c)
        for s, c in turns.standing(table)
        if c is not actor and not c.hidden
    ]
    targets = [
        Option(str(c.id), c.name, "Ally" if ally else "")
        for ally, c in sorted(others, key=lambda o: o[0])
    ]
    menus = [
        Menu(
            "deed",
            "What",
            [
                Option(tag(name), name[0].upper() + name[1:], chosen=name == chosen)
                for name in deeds
            ],
            "icons.panel",
            (who,),
        ),
        *roll_card.effort_menus(act, actor, "icons.panel"),
        Menu(
            "target",
            "On whom",
            [] if chosen == "escaping" else targets,
            "icons.act",
            (who, act.number),
        ),
    ]
    lines: list[Line] = [[bold(chosen[0].upper() + chosen[1:])]]
    lines += [] if chosen == "escaping" else ["Choose a target to act at once."]
    buttons = [rolling.button(actor), *turns.done_buttons(table, actor)]
    if chosen not in actions.attack_names(actor) or chosen == "escaping":
        buttons.insert(0, Button("Use it", "icons.act", (who, act.number), "main"))
    return Card(
        f"{actor.name}'s panel",
        lines,
        buttons,
        menus,
        footer="/icons attack and /icons use have more options",
    )


def play(table: IconsTable, act: Act, who: int, _drawn_at: int) -> Entry:
    actor = access.acting(table, act, who)
    name = next((each for each in _deeds(actor) if tag(each) == act.answer("deed")), None)
    if name is None:
        raise RuleError("That is no longer open to them. Tap Take turn again.")
    aim = Aim(int(act.answer("target")) if act.answer("target") else None)
    if name in actions.attack_names(actor):
        return actions.attack(table, act, aim, name, roll_card.effort_of(act, actor), who)
    return actions.use(table, act, name, aim, roll_card.effort_of(act, actor), who)


def _deeds(actor: Person) -> list[str]:
    held = levels.powers(actor.sheet).items()
    armed = [name for name in actions.attack_names(actor) if name in dict(held)]
    others = [
        t for t, h in held if t not in armed and (h.power.rule.switch or actions.uses(h.power))
    ]
    trapped = ["escaping"] if any(each.held for each in levels.conditions(actor.sheet)) else []
    return [*trapped, *armed, *_UNARMED, *others]
