import json

import pytest
from pydantic import ValidationError

from bot.play import handover
from bot.rules import stored
from bot.rules.errors import RuleError
from bot.rules.game import games
from bot.store.tables import TableRow
from tests.rules.sitting import Sitting


def test_a_state_that_would_not_load_is_never_written():
    table = Sitting("subsume").table
    table.bank.count = -1
    with pytest.raises(ValidationError):
        stored.dump_table(table)


def test_an_unknown_field_is_an_error_not_a_loss():
    document = json.loads(stored.dump_table(Sitting("subsume").table)) | {"renamed": 1}
    with pytest.raises(ValidationError):
        stored.load_table("subsume", json.dumps(document), stored.FORMAT)


@pytest.mark.parametrize(("game", "version"), [("subsume", stored.FORMAT + 1), ("future", 1)])
def test_newer_data_is_refused(game, version):
    with pytest.raises(RuleError, match="newer Tablekeep"):
        stored.load_table(game, "{}", version)


def test_old_documents_are_upgraded_on_load(monkeypatch):
    text, version = stored.dump_table(Sitting("subsume").table), stored.FORMAT
    monkeypatch.setattr(stored, "FORMAT", version + 2)
    monkeypatch.setitem(stored.TABLE_UPGRADES, version + 1, lambda old: old | {"title": "New"})
    assert stored.load_table("subsume", text, version).title == "New"


def test_a_game_upgrades_its_own_part_and_refuses_a_newer_one(monkeypatch):
    text, game = stored.dump_table(Sitting("icons").table), games()["icons"]
    monkeypatch.setattr(game, "upgrades", [lambda old: old | {"team": old["team"] + 7}])
    upgraded = stored.load_table("icons", text, stored.FORMAT)
    assert (upgraded.team, upgraded.game_format) == (7, 2)
    newer = stored.dump_table(upgraded)
    assert stored.load_table("icons", newer, stored.FORMAT).team == 7
    monkeypatch.undo()
    with pytest.raises(RuleError, match="newer Tablekeep"):
        stored.load_table("icons", newer, stored.FORMAT)


def test_two_loads_of_a_checked_state_share_nothing():
    state = stored.dump_table(Sitting("freeform").table)
    row = TableRow(1, 1, 1, 1, "freeform", stored.FORMAT, state, 1, None, None, None, None)
    handover.check("freeform", state)
    handover.load(row).title = "Changed"
    assert handover.load(row).title == "Freeform"
