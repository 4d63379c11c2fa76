import json

import pytest
from pydantic import ValidationError

from bot.core.storage import formats
from bot.rules.errors import RuleError
from bot.rules.game import games
from tests.playtest import Playtest


def test_a_state_that_would_not_load_is_never_written():
    table = Playtest("subsume").table
    table.bank.count = -1
    with pytest.raises(ValidationError):
        formats.dump_table(table)


def test_an_unknown_field_is_an_error_not_a_loss():
    document = json.loads(formats.dump_table(Playtest("subsume").table)) | {"renamed": 1}
    with pytest.raises(ValidationError):
        formats.load_table("subsume", json.dumps(document), formats.FORMAT)


@pytest.mark.parametrize(("game", "version"), [("subsume", formats.FORMAT + 1), ("future", 1)])
def test_newer_data_is_refused(game, version):
    with pytest.raises(RuleError, match="newer Tablekeep"):
        formats.load_table(game, "{}", version)


def test_old_documents_are_upgraded_on_load(monkeypatch):
    text, version = formats.dump_table(Playtest("subsume").table), formats.FORMAT
    monkeypatch.setattr(formats, "FORMAT", version + 2)
    monkeypatch.setitem(formats.TABLE_UPGRADES, version + 1, lambda old: old | {"title": "New"})
    assert formats.load_table("subsume", text, version).title == "New"


def test_a_game_upgrades_its_own_part_and_refuses_a_newer_one(monkeypatch):
    text, game = formats.dump_table(Playtest("icons").table), games()["icons"]
    monkeypatch.setattr(
        game, "upgrades", [*game.upgrades, lambda old: old | {"team": old["team"] + 7}]
    )
    upgraded = formats.load_table("icons", text, formats.FORMAT)
    assert (upgraded.team, upgraded.game_format) == (7, 3)
    newer = formats.dump_table(upgraded)
    assert formats.load_table("icons", newer, formats.FORMAT).team == 7
    monkeypatch.undo()
    with pytest.raises(RuleError, match="newer Tablekeep"):
        formats.load_table("icons", newer, formats.FORMAT)
