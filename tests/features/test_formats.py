import json

import pytest
from pydantic import ValidationError

from bot.core.storage import formats, whole_tables
from bot.rules.errors import RuleError
from bot.rules.game import games
from tests.playtest import Playtest


def test_a_state_that_would_not_load_is_never_written():
    table = Playtest("subsume").table
    table.bank.count = -1
    with pytest.raises(ValidationError):
        whole_tables.dump_table(table)


def test_an_unknown_field_is_an_error_not_a_loss():
    document = json.loads(whole_tables.dump_table(Playtest("subsume").table)) | {"renamed": 1}
    with pytest.raises(ValidationError):
        whole_tables.load_table("subsume", json.dumps(document), formats.FORMAT)


@pytest.mark.parametrize(("game", "version"), [("subsume", formats.FORMAT + 1), ("future", 1)])
def test_newer_data_is_refused(game, version):
    with pytest.raises(RuleError, match="newer Tablekeep"):
        whole_tables.load_table(game, "{}", version)


def test_old_documents_are_upgraded_on_load(monkeypatch):
    text, version = whole_tables.dump_table(Playtest("subsume").table), formats.FORMAT
    monkeypatch.setattr(formats, "FORMAT", version + 2)
    monkeypatch.setitem(
        whole_tables.TABLE_UPGRADES, version + 1, lambda old: old | {"title": "New"}
    )
    assert whole_tables.load_table("subsume", text, version).title == "New"


def test_a_game_upgrades_its_own_part_and_refuses_a_newer_one(monkeypatch):
    text, game = whole_tables.dump_table(Playtest("icons").table), games()["icons"]
    monkeypatch.setattr(
        game, "upgrades", [*game.upgrades, lambda old: old | {"team": old["team"] + 7}]
    )
    upgraded = whole_tables.load_table("icons", text, formats.FORMAT)
    assert (upgraded.team, upgraded.game_format) == (7, game.format)
    newer = whole_tables.dump_table(upgraded)
    assert whole_tables.load_table("icons", newer, formats.FORMAT).team == 7
    monkeypatch.undo()
    with pytest.raises(RuleError, match="newer Tablekeep"):
        whole_tables.load_table("icons", newer, formats.FORMAT)


def test_the_copy_that_checks_a_table_is_given_away_only_once():
    table = Playtest("subsume").table
    text = whole_tables.dump_table(table)
    first = whole_tables.load_table("subsume", text, formats.FORMAT)
    first.title = "Changed by its reader"
    assert whole_tables.load_table("subsume", text, formats.FORMAT) == table
