"""Harm and healing, on whatever tracks the game has."""

from dataclasses import replace

from bot.rules import access, secrecy, sheets, turns
from bot.rules.access import Who
from bot.rules.blocks import Change
from bot.rules.cards import Button
from bot.rules.entry import Entry, Ping, entry_about
from bot.rules.errors import NoChange, RuleError
from bot.rules.game import game_of
from bot.rules.handles import Track
from bot.rules.names import exact, pick
from bot.rules.table import Act, AnyCharacter, AnyTable
from bot.rules.text import listed, within

AMOUNT_LIMIT = 1000


def harm(table: AnyTable, act: Act, who: Who, amount: int, track_name: str | None = None) -> Entry:
    if entry := _by_the_games_rule(table, act, who, amount, track_name, healing=False):
        return entry
    character, track = _target(table, act, who, amount, track_name, healing=False)
    if track.value >= track.top:
        state, way = ("spent", "restores") if track.counts_down else ("full", "lowers")
        seen = _seen(table, act, character, track)
        raise NoChange(f"That track is {state}: {seen}. /heal {way} it.")
    return _announce(table, character, track, amount)


def heal(table: AnyTable, act: Act, who: Who, amount: int, track_name: str | None = None) -> Entry:
    if entry := _by_the_games_rule(table, act, who, amount, track_name, healing=True):
        return entry
    character, track = _target(table, act, who, amount, track_name, healing=True)
    if track.value == 0:
        seen = _seen(table, act, character, track)
        raise NoChange(f"There is nothing to heal: {seen}. /sheet shows the other tracks.")
    was_out = character is not None and game_of(table).is_out(table, character)
    entry = _announce(table, character, track, -amount)
    if (
        character
        and was_out
        and access.plays(table, act, character)
        and not access.is_gm(table, act)
    ):
        entry.notes.append("Healed by their own player, while out of the scene.")
        entry.pings.append(
            Ping(tuple(table.gms), f"{character.name} healed while out of the scene.")
        )
    return entry


def _by_the_games_rule(
    table: AnyTable, act: Act, who: Who, amount: int, track_name: str | None, *, healing: bool
) -> Entry | None:
    rule = None if track_name else game_of(table).own_damage(table, healing=healing)
    shared = [each.name for each in game_of(table).tracks(table, None)] if rule else []
    if rule is None or (isinstance(who, str) and exact(who, shared)):
        return None
    within(amount, "The amount", 1, AMOUNT_LIMIT)
    return rule(act, patient(table, act, who, healing=healing), amount)


def shift(
    table: AnyTable,
    entry: Entry,
    character: AnyCharacter | None,
    track: Track,
    amount: int,
    cause: str = "",
) -> int:
    """Move a track as far as it goes, record that, and return how far it went."""
    game = game_of(table)
    was_out = character is not None and game.is_out(table, character)
    if character and character.minion and track.takes_out and amount > 0:
        amount = track.top
        cause = "a minion, by house rule"
    moved = replace(track, value=max(0, min(track.top, track.value + amount)))
    track.store(moved.value)
    if moved.value != track.value:
        change = Change(
            label=track.name,
            before=track.shown(track.value),
            after=track.shown(moved.value),
            detail=cause,
            subject=str(character) if character else "",
            heading="" if character else track.name,
            meter=moved.meter(),
        )
        entry.changes.append(change)
    if character is not None and game.is_out(table, character) != was_out:
        entry.remark(character, "Back in the scene." if was_out else sheets.REMOVED)
    return moved.value - track.value


def patient(table: AnyTable, act: Act, who: Who, *, healing: bool = False) -> AnyCharacter:
    """A character whose tracks this user may move."""
    character = access.find(table, act, who)
    if not access.plays(table, act, character) and not _open_to(table, act, character, healing):
        only = "heal an opponent" if healing else "harm an ally"
        closed = table.settings.players_harm == "off" or access.active(table, act.user) is None
        access.require_gm(table, act, "harm or heal another's character" if closed else only)
    return character


def may_harm(table: AnyTable, act: Act, character: AnyCharacter) -> bool:
    theirs = access.is_gm(table, act) or access.plays(table, act, character)
    return theirs or _open_to(table, act, character, healing=False)


def _open_to(table: AnyTable, act: Act, character: AnyCharacter, healing: bool) -> bool:
    own = access.active(table, act.user)
    if table.settings.players_harm == "off" or own is None or own.scene != character.scene:
        return False
    seat = turns.seat_of(table, character)
    ally = seat.side == "players" if seat else character.owner is not None
    return ally == healing


def _seen(table: AnyTable, act: Act, character: AnyCharacter | None, track: Track) -> str:
    return track.name if character and sheets.is_vague(table, act, character) else str(track)


def button(character: AnyCharacter) -> Button:
    """For a roll whose damage is the GM's to decide."""
    return Button(f"Harm {character.name}…", "harm.ask", (character.id,), spare=True)


def target_names(table: AnyTable, act: Act) -> list[str]:
    own = game_of(table).tracks(table, None) if access.is_gm(table, act) else []
    names = access.character_names if table.settings.players_harm == "on" else access.managed_names
    return [*names(table, act), *(track.name for track in own)]


def track_names(table: AnyTable, act: Act) -> list[str]:
    game = game_of(table)
    return [track.name for c in access.visible(table, act) for track in game.tracks(table, c)]


def _announce(table: AnyTable, character: AnyCharacter | None, track: Track, amount: int) -> Entry:
    entry = entry_about(character, "") if character else Entry(headline="")
    moved = shift(table, entry, character, track, amount)
    what = f"takes {amount}" if amount > 0 else f"heals {-moved}"
    entry.headline = f"{character or track.name} {what} damage"
    if character and amount < 0 and sheets.shown(table, character) == "word":
        entry.headline = f"{character} is healed"  # How far would tell what they had lost.
    return entry


def _target(
    table: AnyTable, act: Act, who: Who, amount: int, name: str | None, *, healing: bool
) -> tuple[AnyCharacter | None, Track]:
    game = game_of(table)
    within(amount, "The amount", 1, AMOUNT_LIMIT)
    if isinstance(who, str):
        targets: dict[str, AnyCharacter | Track] = {
            **access.by_name(access.visible(table, act)),
            **{track.name: track for track in game.tracks(table, None)},
        }
        target = pick(who, targets, "character")
        if isinstance(target, Track):
            access.require_gm(table, act, f"change the {target.name}")
            return None, target
        who = access.unmistakable(table, act, target).id
    character = patient(table, act, who, healing=healing)
    tracks = {track.name: track for track in game.tracks(table, character)}
    if not tracks:
        raise RuleError(
            f"{character.name} has no damage track. The {game.gm}'s screen can add one.",
            access.screen_button(table),
        )
    if name:
        return character, pick(name, tracks, "track")
    hurt = [track for track in tracks.values() if track.value and healing]
    likely = [track for track in hurt or tracks.values() if track.usual] or hurt
    if len(tracks) == 1 or len(likely) == 1:
        return character, (likely or list(tracks.values()))[0]
    if table.encounter and (name := exact(table.encounter.kind or "", tracks)):
        return character, tracks[name]
    raise RuleError(f"Say which track: {listed(tracks, 'or')}.")


def tell_of_death(table: AnyTable, entry: Entry, character: AnyCharacter) -> None:
    """A player's character's goes in the story. They are told, since they may have been asleep."""
    if character.owner and secrecy.is_known_to_all(character):
        entry.add_milestone(f"{character} died.")
        entry.pings.append(Ping(access.players_of(table, character), f"{character} has died."))
