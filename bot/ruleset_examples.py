"""Playing a ruleset's own examples, by the same moves as a table in Discord would."""

from collections.abc import Callable
from dataclasses import replace

from bot.core import consequences
from bot.core.table import lifecycle
from bot.dice.cup import Cup, one_by_one
from bot.games.ruleset.freeform import creation
from bot.games.ruleset.language import files, formulas
from bot.games.ruleset.language.faults import Fault, Faulty
from bot.games.ruleset.language.model import Example, Step
from bot.games.ruleset.play import afterwards, loading, spending, typed_move
from bot.games.ruleset.play.doing import Doing
from bot.games.ruleset.state import Person, RulesetTable, Side
from bot.rules import damage, encounters, mentions, turn_moves, turns
from bot.rules.builder import Builder
from bot.rules.cards import tag
from bot.rules.entry import Entry
from bot.rules.errors import RuleError
from bot.rules.record import texts_in
from bot.rules.situation import Caller, When
from bot.rules.table import Act
from bot.rules.text import clip, counted, joined, listed, quoted

_GM = 1


class _Wrong(Exception):
    """An example doesn't go as it says."""


def report(content: bytes) -> list[str]:
    """It raises `Faulty` with each example that goes wrong, at the first step that does."""
    kept = files.packed(content)
    examples = files.book(kept).rules.examples
    faults = [f for number, each in enumerate(examples, 1) if (f := _fault_in(kept, number, each))]
    if faults:
        raise Faulty(files.text_of(kept), faults)
    return [f"{counted(len(examples), 'example')} played as written."] if examples else []


def _fault_in(kept: str, number: int, example: Example) -> Fault | None:
    place: tuple[str, ...] = "examples", str(number), "characters"
    try:
        game = _Game(kept, example)
        for position, step in enumerate(example.steps, 1):
            place = "examples", str(number), "steps", str(position)
            game.play(step)
    except (_Wrong, RuleError) as wrong:
        return Fault(place, f"in {quoted(example.name)}, {wrong}")
    return None


class _Game:
    def __init__(self, kept: str, example: Example) -> None:
        table, _entry = lifecycle.start(Act(Caller(_GM)), "freeform", None)
        assert isinstance(table, RulesetTable)
        loading.install(table, kept)
        self.table = table
        self._number = 1
        self._faces: list[int] = []
        self._users: dict[str, int] = {}
        for name, template in example.characters.items():
            self._users[name] = _GM if template.npc else _GM + 1 + len(self._users)
            parts = template.model_dump()
            creation.from_stock(table, self._act(name), name, parts, npc=template.npc)

    def play(self, step: Step) -> None:
        who = step.who or next(iter(self._users))
        if step.create is not None:
            self._users.setdefault(who, _GM + 1 + len(self._users))
        if who not in self._users:
            raise _Wrong(f"nobody is called {who}. Use {listed(self._users, 'or')}.")
        self._faces = list(step.dice)
        before = self.table.model_dump_json()
        try:
            entry = self._made(step, who)
        except RuleError as refusal:
            self.table = RulesetTable.model_validate_json(before)
            if step.refused is None or step.refused not in str(refusal):
                raise _Wrong(f"that is refused: {refusal}") from None
            entry = None
        else:
            if step.refused is not None:
                raise _Wrong("that isn't refused.")
        if self._faces:
            raise _Wrong(f"these dice are never rolled: {listed(self._faces)}.")
        _compare_card(step, entry)
        if entry is None and step.create is not None:
            del self._users[who]
        else:
            self._compare_table(step, who)

    def _made(self, step: Step, who: str) -> Entry | None:
        table = self.table
        act = self._act(who)
        if step.create is not None:
            return creation.create(table, act, who, step.create)
        character = self._character(who)
        as_gm = replace(act, who=Caller(_GM))
        result: object
        if step.move:
            target = joined(step.target, step.item, by=", ") or None
            given = step.stat, step.modifier, step.difficulty, target, step.why, step.options
            result = typed_move.move(table, act, step.move, *given, character.id)
        elif step.spend or step.choose:
            result = self._after_the_dice(step, act, character)
        elif step.harm is not None:
            result = damage.harm(table, as_gm, character.id, step.harm)
        elif step.heal is not None:
            result = damage.heal(table, as_gm, character.id, step.heal)
        elif step.then == "start encounter":
            opponents = ", ".join(name for name, user in self._users.items() if user == _GM)
            result = encounters.start(table, as_gm, opponents=opponents)
        elif step.then == "end encounter":
            result = encounters.end(table, as_gm, turns.running(table).id, "sure")
        elif step.then:
            now = turns.running(table)
            result = turn_moves.done_from_button(table, act, character.id, now.id, now.round)
        else:
            return None
        if not isinstance(result, Entry):
            raise _Wrong("that opens a card. Give its stat, item, target or options.")
        consequences.after_move(table, act, result)
        return result

    def _after_the_dice(self, step: Step, act: Act, character: Person) -> object:
        name = step.spend or step.choose or ""
        build: Callable[..., Builder] = spending.card if step.spend else afterwards.choose_card
        theirs = [
            roll.id
            for roll in self.table.rolls
            if any(character.id in (side.character, side.target) for side in roll.sides)
        ]
        if not theirs:
            raise RuleError(f"{name} isn't offered.")
        fields = {"item": [tag(step.item)]} if step.item else {}
        menus = build(self.table, act, character.id, theirs[-1]).menus
        dice = [option for menu in menus if menu.key == "dice" for option in menu.options]
        for face in step.pick:
            die = next((each for each in dice if each.label.endswith(f": {face}")), None)
            if die is None:
                raise RuleError(f"No die that shows {face} can be thrown again.")
            dice.remove(die)
            fields.setdefault("dice", []).append(die.value)
        built = build(self.table, replace(act, fields=fields), character.id, theirs[-1])
        button = next((each for each in built.card().buttons if each.label == name), None)
        if button is None:
            raise RuleError(f"{name} isn't offered.")
        return built.press(str(button.args[0]), str(button.args[1]))

    def _compare_table(self, step: Step, who: str) -> None:
        other = next((self._character(each).id for each in self._users if each != who), None)
        side = Side(character=0, move="", target=other)
        look = Doing(self.table, Act(), self._character(who), side).look()
        known = files.book(self.table.ruleset).meanings
        for each in [step.holds] if isinstance(step.holds, str) else step.holds:
            for name in formulas.keys_in(each):
                if name.removeprefix("target") not in known:
                    raise _Wrong(f"no sheet has @{name}.")
            if not formulas.holds(each, look):
                found = formulas.held(formulas.sides(each)[0], look)
                raise _Wrong(f"{each} doesn't hold: it is {found}.")
        if step.order:
            seats = turns.running(self.table).seats
            order = [self.table.character(seat.character).name for seat in seats]
            if order != step.order:
                raise _Wrong(f"the order is {', '.join(order)}.")

    def _character(self, name: str) -> Person:
        return next(each for each in self.table.characters if each.name == name)

    def _act(self, who: str) -> Act:
        self._number += 1
        dice = one_by_one(self._next_face)
        return Act(Caller(self._users[who], who), when=When(0, self._number), dice=Cup(dice, dice))

    def _next_face(self, sides: int) -> int:
        if not self._faces:
            raise _Wrong(f"another d{sides} is rolled. Add its face to dice.")
        if not 1 <= self._faces[0] <= sides:
            raise _Wrong(f"a d{sides} is rolled, and can't show {self._faces[0]}.")
        return self._faces.pop(0)


def _compare_card(step: Step, entry: Entry | None) -> None:
    title = entry.outcome.split(" · ") if entry else []
    if step.outcome and step.outcome not in title[:1]:
        raise _Wrong(f"the outcome is {joined(*title) or 'missing'}, and not {step.outcome}.")
    if step.total is not None and str(step.total) not in title[-1:]:
        raise _Wrong(f"the total is {joined(*title[-1:]) or 'missing'}, and not {step.total}.")
    said = mentions.plain(" ".join(texts_in(entry.record()))) if entry else ""
    for words in [step.says] if isinstance(step.says, str) else step.says:
        if words not in said:
            raise _Wrong(f"the card doesn't say {quoted(words)}. It says: {clip(said, 300)}")
