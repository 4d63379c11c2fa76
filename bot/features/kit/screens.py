"""The GM's kit by taps: a card that leads to all of it, and the forms behind that."""

from collections.abc import Iterable

from bot.features.conditions import conditions
from bot.features.kit import mobs, several
from bot.rules import (
    access,
    damage,
    editing,
    groups,
    secrecy,
    sheets,
    tasks,
    tokens,
    turns,
)
from bot.rules.access import Who
from bot.rules.cards import SCENES, Button, Card, Form, Menu, Option, Question, tag
from bot.rules.entry import Entry
from bot.rules.errors import RuleError
from bot.rules.game import game_of
from bot.rules.model import NAME_LIMIT
from bot.rules.names import distinct, untag
from bot.rules.registry import features
from bot.rules.several import group_names
from bot.rules.table import Act, AnyTable, Shown, Viewer

MORE = Button("More…", "kit")

_SHOWN: dict[Shown, str] = {
    "sheet": "Players see the whole sheet",
    "tracks": "Players see only tracks",
    "word": "Players see only a word",
}


def card(table: AnyTable, act: Viewer) -> Card:
    access.require_gm(table, act, "use that button")
    game = game_of(table)
    seen = access.visible(table, act)
    offered = {
        Button("Harm…", "kit.form", ("harm",)): damage.track_names(table, act),
        Button("Heal…", "kit.form", ("heal",)): damage.track_names(table, act),
        Button("Tokens…", "kit.form", ("tokens",)): _holders(table, act),
        Button("Condition…", "kit.form", ("condition",)): True,
        Button("End a condition…", "kit.form", ("end",)): conditions.names_in_use(table, act),
        Button("New opponent…", "kit.opponent"): game.opponent_form(table, act),
    }
    own = [Option(str(each.id), each.name) for each in reversed(seen) if each.owner is None]
    return Card(
        f"{game.gm} · more",
        ["Harm, Heal, Tokens and Condition take several characters at once."],
        [
            *(b for b, holds in offered.items() if holds),
            *(tool for feature in features() for tool in feature.gm_screen(table, act).tools),
            # In a fight, the screen has no room for these.
            SCENES,
            Button("Settings", "table.settings"),
            Button("Help", "help", (game.key,)),
            access.screen_button(table),
        ],
        [Menu("who", "Copy or show one of yours…", own, "kit.character")],
    )


def opponent_form(table: AnyTable, act: Act) -> Form:
    access.require_gm(table, act, "make an opponent")
    form = game_of(table).opponent_form(table, act)
    assert form is not None  # Otherwise the button isn't drawn.
    return form


def character_card(table: AnyTable, act: Viewer, who: int | None = None) -> Card:
    access.require_gm(table, act, "use that button")
    character = access.find(table, act, who or int(act.answer("who")))
    args = (character.id,)
    now = sheets.shown(table, character)
    copies = [
        Option(str(n), f"{groups.stem(character)} ×{n}") for n in range(1, mobs.COPY_LIMIT + 1)
    ]
    prompt = "Bring copies into the encounter…" if table.encounter else "Make copies…"
    menus = [Menu("copies", prompt, copies, "kit.copy", args)]
    if game_of(table).keeps_sheets:
        views = [Option(key, label, chosen=key == now) for key, label in _SHOWN.items()]
        menus.append(Menu("shown", "What players see", views, "kit.set", (*args, "shown")))
    menus.append(tasks.menu(table, act, character))
    hiding = "reveal" if secrecy.any_hidden(character) else "hide"
    buttons = [
        Button(hiding.title(), "kit.set", (*args, hiding)),
        Button(
            "Not a minion" if character.minion else "Make a minion",
            "kit.set",
            (*args, "whole" if character.minion else "minion"),
        ),
        Button("Sheet", "character.sheet", args),
    ]
    return Card(
        character.name, ["A minion drops at the first damage, by house rule."], buttons, menus
    )


def set_by_tap(table: AnyTable, act: Act, who: int, what: str) -> Entry:
    shown = next((key for key in _SHOWN if what == "shown" and key == act.answer("shown")), None)
    if what == "show":
        shown = "sheet"
    hidden = {"hide": True, "reveal": False}.get(what)
    minion = {"minion": True, "whole": False}.get(what)
    named = access.mobs(table, act)
    whole = next((name for name, mob in named.items() if who in [c.id for c in mob]), who)
    return editing.edit(table, act, whole, hidden=hidden, shown=shown, minion=minion)


def copy_by_tap(table: AnyTable, act: Act, who: int) -> Entry:
    number = int(act.answer("copies"))
    if table.encounter is None:
        return mobs.copy(table, act, who, number)
    made = mobs.copies(table, act, access.find(table, act, who), number, temporary=True)
    return several.seat(table, act, [each.id for each in made])


def form(table: AnyTable, act: Viewer, what: str) -> Form:
    access.require_gm(table, act, "use that button")
    scene = [Option(conditions.SCENE, "The scene")] if what in ("condition", "end") else []
    shared = _holders(table, act) if what == "tokens" else []
    who = Question(
        "who", "Who", 0, required=True, options=[*scene, *_people(table, act, shared)], many=True
    )
    example = "2, or -1 to take" if what == "tokens" else "2"
    questions = [who, Question("amount", "How much", 5, example, required=True)]
    if what == "condition":
        spans = [Option(tag(each), each.capitalize()) for each in conditions.USUAL]
        questions[1:] = [
            Question("name", "Condition", NAME_LIMIT, "Stunned", required=True),
            Question("lasts", "Lasts", 0, options=spans),
            Question("secret", "Secret", 0, kind="tick"),
        ]
    elif what == "end":
        names = _options(conditions.names_in_use(table, act))
        questions[1:] = [Question("which", "Condition", 0, required=True, options=names)]
    elif (names := _options(_choices(table, act, what)))[1:]:
        questions.append(
            Question("which", "Pool" if what == "tokens" else "Track", 0, options=names)
        )
    if not who.options or (what == "end" and not questions[1].options):
        raise RuleError("There is nothing to choose from now.", MORE)
    return Form(
        "End a condition" if what == "end" else what.title(), questions, "kit.done", (what,)
    )


def from_form(table: AnyTable, act: Act, what: str) -> Entry:
    who = _picked(table, act)
    which = act.answer("which")
    if what == "condition":
        lasts = (
            untag(act.answer("lasts"), conditions.USUAL, "span") if act.answer("lasts") else None
        )
        return conditions.add(
            table, act, who, act.answer("name"), lasts, bool(act.answer("secret"))
        )
    if what == "end":
        name = untag(which, conditions.names_in_use(table, act), "condition")
        return conditions.remove(table, act, who, name)
    move = {"harm": several.harm, "heal": several.heal, "tokens": several.give}[what]
    return move(
        table,
        act,
        who,
        tasks.whole(act, "amount") or 0,
        untag(which, _choices(table, act, what), "name") if which else None,
    )


def _picked(table: AnyTable, act: Act) -> str | list[Who]:
    picked = act.fields["who"]
    words = [*group_names(table, act), *tokens.holder_names(table, act)]
    found: list[Who] = [
        int(each)
        if each.isdecimal()
        else each
        if each == conditions.SCENE
        else untag(each, words, "name")
        for each in picked
    ]
    alone = [conditions.SCENE, *(pool.name for pool in game_of(table).pools(table, act, None))]
    if not any(each in alone for each in found):
        return found
    if found[1:]:
        raise RuleError("Pick the scene or a shared pool by itself, or else characters.")
    return str(found[0])


def _people(table: AnyTable, act: Act, shared: list[str]) -> list[Option]:
    """A menu is short, so those in the encounter and the scene come first."""
    scene = table.selected
    pools = [p.name for p in game_of(table).pools(table, act, None)]
    seen = sorted(
        access.visible(table, act),
        key=lambda c: (turns.seat_of(table, c) is None, c.scene != scene),
    )
    words = []
    if seen:
        words += group_names(table, act)
    words += (n for n in shared if n in pools)
    return [*_options(words), *(Option(str(each.id), each.name) for each in seen)]


def _holders(table: AnyTable, act: Act) -> list[str]:
    game = game_of(table)
    return [
        pool.name for c in (None, *access.visible(table, act)) for pool in game.pools(table, act, c)
    ]


def _choices(table: AnyTable, act: Act, what: str) -> list[str]:
    if what != "tokens":
        return distinct(damage.track_names(table, act))
    game = game_of(table)
    return distinct(p.name for c in access.visible(table, act) for p in game.pools(table, act, c))


def _options(names: Iterable[str]) -> list[Option]:
    return [Option(tag(name), name) for name in names]
