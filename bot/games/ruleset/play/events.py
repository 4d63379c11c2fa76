"""Effects that no move asks for: triggers, harm, and the turns of an encounter."""

from collections.abc import Sequence
from contextlib import suppress
from dataclasses import replace
from functools import partial

from bot.dice.cup import Cup, Handful, NoDice
from bot.games.ruleset.language import formulas
from bot.games.ruleset.language.model import Effect, When
from bot.games.ruleset.play import changes, declaring, effects, items
from bot.games.ruleset.play.doing import Doing
from bot.games.ruleset.state import OpenRoll, Person, RulesetTable, Side
from bot.rules import groups, scenes, secrecy, turns
from bot.rules.conditions import in_the_open
from bot.rules.entry import Entry, entry_about
from bot.rules.errors import RuleError
from bot.rules.game import game_of
from bot.rules.names import exact
from bot.rules.table import Act


def trigger(told: Doing, people: Sequence[Person]) -> None:
    """What they say is added to `told`."""
    table = told.table
    for rule in table.rules.triggers:
        for character in [declaring.stand_in(table, told.act)] if rule.shared else people:
            _run(told, character, rule.when, rule.do)


def after_move(table: RulesetTable, act: Act, entry: Entry) -> None:
    """For /harm, /tokens and the like. A ruleset's own moves have checked their triggers."""
    if not table.rules.triggers or entry.summary or entry.speech or entry.minor:
        return
    people = [each for each in table.characters if each.id in entry.about and not each.retired]
    told = _unasked(table, act)
    watch = changes.Watch(table, act, [*people, *told.concerned])
    trigger(told, people)
    watch.report(entry)
    entry.notes += told.said
    _offer(table, entry, told)


def scene_ended(table: RulesetTable, act: Act, entry: Entry) -> None:
    if not table.ruleset:
        return
    cast = [each for each in scenes.cast(table) if not each.retired]
    here = table.selected
    told = _unasked(table, act)
    watch = changes.Watch(table, act, cast)
    for character in cast:
        character.sheet.follow_ups = []
        _run(told, character, [], table.rules.scene_end)
        held = character.sheet.items
        held[:] = [each for each in held if items.listing(table, each.list).lasts == "always"]
    watch.report(entry)
    # These go unsaid, as some may have been written in a private place.
    table.shared.items = [
        each
        for each in table.shared.items
        if each.scene != here or items.listing(table, each.list).lasts == "always"
    ]
    entry.notes += list(dict.fromkeys(each for each in told.said if isinstance(each, str)))
    _offer(table, entry, told)


def happen(
    table: RulesetTable, act: Act, entry: Entry, people: Sequence[Person], do: list[Effect]
) -> None:
    """At the start or end of a turn or a round. If nothing comes of it, the entry is untouched."""
    if not do:
        return
    # A fall ends a turn unasked, and that mustn't cost them a spend on the roll that felled them.
    felling = [(roll, spare) for roll in table.rolls if (spare := _without_its_fall(table, roll))]
    tape = _Tape()
    _happen(table, replace(act, dice=tape.recording(act.dice)), entry, people, do)
    for roll, spare in felling:
        if not changes.can_take_back(table, roll):
            twins = [spare.character(each.id) for each in people]
            with suppress(NoDice):
                _happen(spare, replace(act, dice=tape.replaying()), Entry(headline=""), twins, do)
                changes.rebase(table, roll, spare)


def _without_its_fall(table: RulesetTable, roll: OpenRoll) -> RulesetTable | None:
    """A copy on which the roll is taken back, if it has taken out someone who rolled."""
    game = game_of(table)
    rollers = {side.character for side in roll.sides} & roll.after.keys()
    fallen = [each for each in table.characters if each.id in rollers and game.is_out(table, each)]
    if not (fallen and changes.can_take_back(table, roll)):
        return None
    spare = table.model_copy(deep=True)
    changes.take_back(spare, roll)
    return None if all(game.is_out(spare, spare.character(each.id)) for each in fallen) else spare


class _Tape:
    """Lets the same dice fall again on a copy of the table."""

    def __init__(self) -> None:
        self._handfuls: list[tuple[int, list[int]]] = []

    def recording(self, cup: Cup) -> Cup:
        def record(source: Handful, sides: int, many: int) -> list[int]:
            faces = source(sides, many)
            self._handfuls.append((sides, list(faces)))
            return faces

        return Cup(partial(record, cup.handful), partial(record, cup.secret_handful))

    def replaying(self) -> Cup:
        """It raises `NoDice` if asked for others than those that fell."""
        left = iter(self._handfuls)

        def replay(sides: int, many: int) -> list[int]:
            were, faces = next(left, (0, []))
            if (were, len(faces)) != (sides, many):
                raise NoDice
            return list(faces)

        return Cup(replay, replay)


def _happen(
    table: RulesetTable, act: Act, entry: Entry, people: Sequence[Person], do: list[Effect]
) -> None:
    told = _unasked(table, act)
    watch = changes.Watch(table, act, [*people, *told.concerned])
    for mob in groups.together(people):
        cards: dict[str, int] = {}
        for character in mob:
            own = replace(_unasked(table, act), actor=character)
            _run(own, character, [], do, cards)
            told.said += [effects.said_of(character, line) for line in own.said]
            told.buttons += [replace(b, label=f"{b.label}: {character.name}") for b in own.buttons]
    trigger(told, people)
    news = Entry(headline="")
    watch.report(news)
    entry.changes += news.changes
    entry.notes += [*news.notes, *told.said]
    entry.secrets += news.secrets
    _offer(table, entry, told)


def seated(table: RulesetTable) -> list[Person]:
    """The fallen too, who may have a roll to make each round."""
    present = [table.character(s.character) for s in turns.running(table).seats if s.present]
    return [each for each in present if not each.retired]


def by_procedure(
    table: RulesetTable, name: str, what: str, act: Act, character: Person, amount: int
) -> Entry:
    """For /harm and /heal."""
    doing = Doing(table, act, character, Side(character=character.id, move=name))
    watch = changes.Watch(table, act, doing.concerned)
    effects.perform(doing, character, Effect(run=name), {"amount": amount})
    entry = entry_about(character, f"{character} {what} {amount}")
    watch.report(entry)
    entry.notes += doing.said
    entry.buttons = [replace(each, spare=True) for each in doing.buttons][:2]
    return entry


def note_idle_secrets(table: RulesetTable, act: Act, entry: Entry) -> None:
    """A secret condition would give itself away on a roll's card, and so does nothing."""
    if entry.audience == "table":
        return
    held = (each for character in table.characters for each in character.conditions)
    new = [each for each in held if groups.number_of(each.id) == act.number]
    names = (
        exact(each.name, table.rules.conditions) for each in new if each not in in_the_open(new)
    )
    if name := next(filter(None, names), None):
        entry.notes.append(
            f"⚠ While it is secret, {name} does nothing. Add it in the open for that."
        )


def _offer(table: RulesetTable, entry: Entry, told: Doing) -> None:
    known = {each.id for each in secrecy.in_the_open(table.characters)}
    entry.buttons += [replace(b, spare=True) for b in told.buttons if b.args[0] in known][:2]


def _unasked(table: RulesetTable, act: Act) -> Doing:
    return Doing(table, act, declaring.stand_in(table, act), Side(character=0, move=""))


def _run(
    told: Doing,
    character: Person,
    when: When,
    do: list[Effect],
    cards: dict[str, int] | None = None,
) -> None:
    side = Side(character=character.id, move="Item", values={"npc": int(character.owner is None)})
    doing = Doing(told.table, told.act, character, side, cards=cards)
    try:
        if formulas.holds(when, doing.look()):
            effects.run(doing, do)
    except RuleError as fault:
        doing.said.append(f"⚠ {fault}")  # Refusing would stop every move at the table.
    if character is told.actor or not secrecy.any_hidden(character):
        told.said += doing.said
        told.buttons += doing.buttons
