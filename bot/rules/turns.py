"""Whose turn it is, and what ends it. `rounds` then moves the order on."""

from bot.rules import access, groups, scenes
from bot.rules.access import Who
from bot.rules.cards import BOARD, SCENES, Button
from bot.rules.entry import Entry
from bot.rules.errors import RuleError, Unseen
from bot.rules.game import game_of
from bot.rules.table import Act, AnyCharacter, AnyTable, Encounter, Place, Seat
from bot.rules.text import listed

FLOOR = "floor"
"""The key of the ask that takes the floor back from someone who has gone quiet."""

OUT_OF_TURN = "Out of turn."

DONE = "turn.done"
TAKE_TURN = Button("Take turn", "turn.take", style="main")
BACK = Button("I'm back", "away", ("return",))


def running(table: AnyTable) -> Encounter:
    if table.encounter is None:
        gm = game_of(table).gm
        if any(play.encounter for play in scenes.others(table)):
            raise RuleError(
                f"No encounter is running here. Go to its scene, or ask the {gm} to begin one.",
                SCENES,
            )
        raise RuleError(f"No encounter is running. The {gm} begins one with /encounter start.")
    return table.encounter


def place(table: AnyTable) -> Place:
    return Place(channel=running(table).channel)


def ask_key(encounter: Encounter, seat: Seat) -> str:
    return f"turn {encounter.round} {seat.character}"


def is_ask_key(key: str) -> bool:
    return key == FLOOR or key.startswith("turn ")


def round_name(table: AnyTable) -> str:
    return f"{game_of(table).round} {running(table).round}"


def is_away(table: AnyTable, character: AnyCharacter) -> bool:
    return access.is_away(table, character)


def standing(table: AnyTable) -> list[tuple[Seat, AnyCharacter]]:
    """Everyone who is in the encounter and on their feet. The GM's stay when the GM is away."""
    return [(seat, c) for seat, c in on_their_feet(table) if not (c.owner and is_away(table, c))]


def everyone_away(table: AnyTable) -> bool:
    played = [c for _seat, c in on_their_feet(table) if c.owner] if table.away else []
    return bool(played) and all(is_away(table, each) for each in played)


def on_their_feet(table: AnyTable) -> list[tuple[Seat, AnyCharacter]]:
    """Those who are `standing`, and those who would be if their player weren't away."""
    if table.encounter is None:
        return []
    game = game_of(table)
    characters = {character.id: character for character in table.characters}
    seated = [(seat, characters[seat.character]) for seat in table.encounter.seats if seat.present]
    return [(seat, c) for seat, c in seated if not c.retired and not game.is_out(table, c)]


def able(table: AnyTable) -> list[Seat]:
    """One seat stands for a whole group: the first that has yet to act, if any has."""
    game = game_of(table)
    found = dict[object, Seat]()
    for seat, c in [] if everyone_away(table) or game.ending(table) else standing(table):
        if game.takes_turns(table, c) and not is_away(table, c):
            key = (c.group, c.hidden, seat.side) if c.group else c.id
            if key not in found or (found[key].acted and not seat.acted):
                found[key] = seat
    return list(found.values())


def waiting(table: AnyTable) -> list[Seat]:
    return [seat for seat in able(table) if not seat.acted]


def up(table: AnyTable) -> list[Seat]:
    left = waiting(table)
    # A turn that has begun is never cut short by someone's joining.
    ready = game_of(table).up(table, left) if left else []
    return ready + [seat for seat in left if seat.claimed and all(seat is not r for r in ready)]


def current(table: AnyTable) -> Seat | None:
    """The seat that has the floor."""
    seats = table.encounter.seats if table.encounter else []
    return next((seat for seat in seats if seat.claimed is not None and not seat.held), None)


def seat_of(table: AnyTable, character: AnyCharacter) -> Seat | None:
    seat = table.encounter.seat(character.id) if table.encounter else None
    return seat if seat and seat.present else None


def turn_seat(table: AnyTable, character: AnyCharacter) -> Seat | None:
    """The seat whose turn is theirs: their own, or the one that stands for their group."""
    seat = seat_of(table, character)
    if seat is None or character.group is None:
        return seat
    mates = groups.seats(table, seat)
    return next((each for each in able(table) if each in mates), seat)


def fellows(table: AnyTable, character: AnyCharacter) -> list[AnyCharacter]:
    """Those on their feet who share this character's turn, or else just them."""
    seat = seat_of(table, character) if character.group else None
    mates = groups.seats(table, seat) if seat else []
    able_to = game_of(table).takes_turns
    return [c for each, c in standing(table) if each in mates and able_to(table, c)] or [character]


def yet_to_act(table: AnyTable, character: AnyCharacter) -> list[AnyCharacter]:
    """Those of their `fellows` who haven't acted this round."""
    return [c for c in fellows(table, character) if (seat := seat_of(table, c)) and not seat.acted]


def whose_turn(table: AnyTable, act: Act, who: Who) -> Who:
    """Where a turn is meant, a group's name stands for the next of it to act."""
    mob = access.mob_named(table, act, who)
    if not mob:
        return who
    left = {seat.character for seat in waiting(table)}
    return min(mob, key=lambda each: each.id not in left).id


def free_to_act(table: AnyTable, character: AnyCharacter) -> Seat:
    """The character's seat, provided that they have the floor or could take it.

    They can take it from an ally, who keeps their turn and can take it back.
    """
    seat = due_to_act(table, character)
    other = current(table)
    if seat.claimed is None and other and not is_beside(table, seat, other):
        raise RuleError(
            f"{name_of(table, other)} is taking a turn. Go when it ends; "
            f"it lapses within an hour, or the {game_of(table).gm} can /encounter skip.",
            BOARD,
        )
    return seat


def is_beside(table: AnyTable, seat: Seat, other: Seat) -> bool:
    """Whether one can act while the other has the floor. A hidden character seems to be a foe."""
    is_free_order = not game_of(table).order.single
    is_known = is_named(table, other) or table.character(seat.character).owner is None
    return is_free_order and seat.side == other.side and is_known


def claim(table: AnyTable, act: Act, character: AnyCharacter) -> Seat:
    seat = free_to_act(table, character)
    if seat.claimed is None and (ally := current(table)):
        ally.claimed = None
    seat.claimed = seat.claimed or act.number
    table.asked.pop(FLOOR, None)  # Their hour starts again.
    return seat


def begin_action(table: AnyTable, act: Act, character: AnyCharacter) -> list[str]:
    """Apply the game's `out_of_turn` policy to an action. Returns the lines for its card."""
    seat = turn_seat(table, character)
    if scenes.busy_elsewhere(table, character) and game_of(table).out_of_turn == "mark":
        return [OUT_OF_TURN]
    require_here(table, character)
    if seat is None:
        return []
    is_up = seat in up(table)
    if is_up and (not act.private or running(table).channel == act.channel):
        seat.moved = True
    # Their group is still up, but they have had their part of its turn.
    has_gone = not seat.acted and (own := seat_of(table, character)) and own.acted
    if game_of(table).out_of_turn == "refuse":
        if has_gone:
            raise RuleError(
                f"{character.name} has already acted in {round_name(table)}. "
                f"{table.character(seat.character).name} is next.",
                TAKE_TURN,
            )
        claim(table, act, character)
        return []
    if has_gone:
        return [OUT_OF_TURN]
    floor = acting_now(table)
    is_free = floor is None or floor is seat or is_beside(table, seat, floor)
    return [] if is_up and is_free else [OUT_OF_TURN]


def require_here(table: AnyTable, character: AnyCharacter) -> None:
    """Or a turn could be got round by typing in another channel."""
    if scenes.busy_elsewhere(table, character):
        raise Unseen(
            f"{character.name} is in another scene's encounter. Play their turn there.", SCENES
        )


def release(table: AnyTable, act: Act, seat: Seat) -> None:
    """A held turn goes on, unless someone else has taken the floor meanwhile."""
    if seat.held and current(table):
        seat.claimed = None
    else:
        table.asked.pop(FLOOR, None)  # Their hour starts again.
    seat.held = False


def finish(table: AnyTable, seat: Seat) -> None:
    for each in groups.seats(table, seat):
        each.acted = True
        each.claimed = None
        each.held = False
    encounter = running(table)
    encounter.last_actor = seat.character
    encounter.passed = 0


def enter_button(character: AnyCharacter) -> Button:
    return Button("Enter the encounter", "encounter.add", (character.id,), "main")


def done_button(table: AnyTable, seat: Seat, *, named: bool = False) -> Button:
    """`named` is for a card on which someone else has a button too."""
    encounter = running(table)
    label = f"End {name_of(table, seat)}'s turn" if named else "Done"
    return Button(label, DONE, (seat.character, encounter.id, encounter.round), spare=True)


def done_buttons(table: AnyTable, character: AnyCharacter, *, named: bool = False) -> list[Button]:
    """For a roll's card: Done, if it is this character's turn."""
    theirs = [seat for seat in up(table) if seat is turn_seat(table, character)]
    return [done_button(table, seat, named=named) for seat in theirs if not seat.held]


def end_with(
    table: AnyTable, character: AnyCharacter, entry: Entry, *, whole_group: bool = False
) -> None:
    """End a turn with the action that `entry` records, if it is still theirs to end.

    One of a group ends only their own part of it, unless they are the last to act.
    """
    seat = turn_seat(table, character)
    if seat is None or seat.held or seat not in up(table):
        return
    entry.buttons = [each for each in entry.buttons if each.action != DONE]
    rest = [each for each in yet_to_act(table, character) if each is not character]
    if whole_group or not rest:
        finish(table, seat)
        return
    following = _hand_on(table, seat, character, rest[0])
    entry.offer(Button(f"Next: {rest[0].name}", "turn.take", (rest[0].id,), "main", spare=True))
    entry.offer(done_button(table, following))


def _hand_on(table: AnyTable, seat: Seat, actor: AnyCharacter, heir: AnyCharacter) -> Seat:
    """Mark one of a group as having acted. Returns the seat that now stands for the rest."""
    own = seat_of(table, actor)
    following = seat_of(table, heir)
    assert own is not None and following is not None
    own.acted = True
    encounter = running(table)
    if following is not seat:
        following.claimed = seat.claimed
        following.pinged = seat.pinged
        seat.claimed = None
        hand_on_the_ask(table, seat, following)
    encounter.last_actor = None
    encounter.passed = 0
    table.asked.pop(FLOOR, None)  # Their hour starts again.
    return following


def hand_on_the_ask(table: AnyTable, seat: Seat, following: Seat) -> None:
    """It is still the group's turn that the GM was called to, so they aren't pinged again."""
    encounter = running(table)
    asked = table.asked.get(ask_key(encounter, seat))
    if asked and asked.undelivered == "no":
        table.asked.setdefault(ask_key(encounter, following), asked)


def acting_now(table: AnyTable) -> Seat | None:
    """The one whose turn it is: they have the floor, or the order has come to them."""
    single = table.encounter and game_of(table).order.single
    return current(table) or (next(iter(up(table)), None) if single else None)


def due_to_act(table: AnyTable, character: AnyCharacter) -> Seat:
    running(table)
    game = game_of(table)
    name = character.name
    seat = turn_seat(table, character)
    if not game.takes_turns(table, character):
        raise RuleError(f"{name} takes no turns here. See their sheet, or /help.")
    require_here(table, character)
    if seat is None:
        raise RuleError(f"{name} isn't in this encounter. Step in first.", enter_button(character))
    if game.is_out(table, character):
        raise RuleError(f"{name} is out of the scene, and can act again once healed.")
    if is_away(table, character):
        raise RuleError(f"{name} is skipped while their player is away. Come back first.", BACK)
    if everyone_away(table):
        raise RuleError("Every player is away, so the encounter is paused until one is back.")
    if reason := game.ending(table):
        raise RuleError(f"{reason} Turns wait for the {game.gm}'s word.", BOARD)
    if seat.held:
        raise RuleError(f"{name}'s turn is waiting on the table. Finish that first.", BOARD)
    ready = up(table)
    if seat not in ready:
        owed = list(dict.fromkeys(r.title for r in game.reactions(table) if r.holds_round))
        others = listed(names_of(table, ready) or owed) or f"the {game.gm}"
        state = "has already acted" if seat.acted else "isn't up yet"
        raise RuleError(f"{name} {state} in {round_name(table)}. Wait for {others}.", BOARD)
    return seat


def is_named(table: AnyTable, seat: Seat) -> bool:
    """A hidden character's turn is spoken of as the GM's."""
    return not table.character(seat.character).hidden


def name_of(table: AnyTable, seat: Seat) -> str:
    if not is_named(table, seat):
        return f"the {game_of(table).gm}"
    return groups.label(fellows(table, table.character(seat.character)))


def names_of(table: AnyTable, seats: list[Seat]) -> list[str]:
    """Naming the GM beside a character of theirs would give away that another is hidden."""
    seated = [(seat, table.character(seat.character)) for seat in seats]
    covered = any(c.owner is None and not c.hidden for _seat, c in seated)
    return list(dict.fromkeys(name_of(table, s) for s, c in seated if not (covered and c.hidden)))
