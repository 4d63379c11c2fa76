"""Letting someone else play a character for a while."""

from bot.rules import access
from bot.rules.access import Who
from bot.rules.entry import Entry, Ping, entry_about
from bot.rules.errors import RuleError
from bot.rules.game import game_of
from bot.rules.table import Act, AnyCharacter, AnyTable, Member
from bot.rules.text import listed


def lend(table: AnyTable, act: Act, member: Member | None, who: Who | None = None) -> Entry:
    """With no member, it ends the loan."""
    if member is None:
        return _end(table, act, who)
    character = _lendable(table, act, who)
    if member.is_bot:
        raise RuleError("A bot can't play a character. Choose a person.")
    access.require_may_bring(table, act, member.id)
    if member.id in (character.owner, character.lent_to):
        raise RuleError(f"{character.name} is theirs to play already. Choose another member.")
    character.lent_to = member.id
    table.names[member.id] = member.name
    entry = entry_about(character, f"{character} is lent")
    entry.lines.append([table.member(member.id), " plays them for now."])
    if member.id != act.user:
        text = f"Take turn now offers {character}, and commands can name them as character."
        entry.pings.append(Ping((member.id,), text))
    return entry


def take_over(table: AnyTable, act: Act, who: int) -> Entry:
    access.require_gm(table, act, "play for someone who is away")
    return lend(table, act, Member(act.user, act.name), who)


def _lendable(table: AnyTable, act: Act, who: Who | None) -> AnyCharacter:
    if who is None and access.is_gm(table, act):
        away = [each for each in access.visible(table, act) if each.owner in table.away]
        who = away[0].id if len(away) == 1 else None
    character = access.managed(table, act, who)
    access.require_own(table, act, character)
    if character.owner is None:
        raise RuleError(
            f"{character.name} is the {game_of(table).gm}'s. Name a player's character, "
            "or hand this one over with /character give."
        )
    if character.owner != act.user and character.owner not in table.away:
        raise RuleError(f"{character.name}'s player isn't away, so only they can lend them.")
    return character


def _end(table: AnyTable, act: Act, who: Who | None) -> Entry:
    lent = [each for each in access.visible(table, act) if each.lent_to]
    if who is not None:
        lent = [each for each in lent if each is access.managed(table, act, who)]
    elif own := [each for each in lent if access.plays(table, act, each)]:
        lent = own
    elif not access.is_gm(table, act):
        lent = []
    if not lent:
        raise RuleError("There is no loan to end. Name a member to lend your character to.")
    if lent[1:]:
        raise RuleError(f"Say which character: {listed((each.name for each in lent), 'or')}.")
    lent[0].lent_to = None
    return entry_about(lent[0], f"{lent[0]} is their own player's again")


def credit_stand_in(table: AnyTable, act: Act, entry: Entry) -> None:
    """Say who made a move for a character that is lent to them."""
    lent = next((c for c in table.characters if c.lent_to and [c.id] == entry.about[:1]), None)
    # A GM's rulings about a character aren't made in their place.
    own_move = entry.outcome or entry.speech or not access.is_gm(table, act)
    if lent and lent.lent_to == act.user and own_move:
        entry.stand_in = act.name
