"""Bringing something from a library to a table."""

from pydantic import ValidationError

from bot.core import pages
from bot.core.pages import Shelf
from bot.core.storage import character_files, exports
from bot.core.table import settings
from bot.features.library.entries import Rules, Saved, SetUp, Voice
from bot.features.oracles import oracles
from bot.features.oracles.oracles import Found, Oracle, Reading
from bot.features.posts import speaking
from bot.rules import access, characters
from bot.rules.cards import POST
from bot.rules.entry import Entry
from bot.rules.errors import RuleError
from bot.rules.game import game_of, games
from bot.rules.names import exact
from bot.rules.registry import features
from bot.rules.table import Act, AnyTable


def bring(table: AnyTable, act: Act, shelf: Shelf, saved: Saved) -> Entry:
    """An opponent, a voice or a random table. The other kinds change more, and are previewed."""
    if saved.kind == "oracle":
        if exact(saved.name, pages.by_title(table, act, shelf, "oracle")):
            raise RuleError(
                f"This table has a {saved.name} already. Remove that first.", oracles.LIST
            )
        found = Found(name=saved.name, oracle=Oracle.model_validate_json(saved.body))
        return oracles.add(table, act, shelf, Reading(found=[found]))
    access.require_gm(table, act, "bring that to this table")
    if saved.kind == "opponent":
        return characters.welcome(
            table, act, character_files.character_from(table, act, saved.body, saved.name)
        )
    speaking.add_voice(table, act, saved.name, Voice.model_validate_json(saved.body).portrait)
    return Entry(headline=f"A voice: {saved.name}", audience="gm", minor=True, buttons=[POST])


def load_rules(table: AnyTable, act: Act, body: str) -> Entry:
    return game_of(table).load_rules(table, act, Rules.model_validate_json(body).text)


def take_set_up(table: AnyTable, act: Act, game: str, name: str, body: str) -> Entry:
    access.require_gm(table, act, "set the table up")
    access.require_in_the_open(act, "A set-up is for the whole table")
    if game != table.game:
        other = games()[game].title if game in games() else game
        raise RuleError(f"That set-up is for {other}. Open a table of that with /table start.")
    saved = SetUp.model_validate_json(body)
    entry = Entry(headline=f"Set up like {name}", preparation=True)
    before = table.model_dump_json()
    try:
        game_of(table).take_set_up(table, act, saved.of_the_game, entry)
    except ValidationError as error:
        raise exports.damaged(error) from None
    for feature in features():
        if feature.key in saved.of_features:
            feature.take_set_up(table, act, saved.of_features[feature.key], entry)
    settings.take_all(table, act, saved.settings, entry)
    if table.model_dump_json() == before:
        raise RuleError("This table is set up like that already.")
    return entry
