import json

import pytest
from pydantic import ValidationError

from bot.play.keeper import Call
from bot.rules import hosting, stored
from bot.rules.errors import RuleError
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


def test_two_loads_of_a_fresh_dump_share_nothing():
    table, _entry = hosting.start(Call(1, 0, user=1, name="Ann").act(1), "freeform", "Keep")
    text = stored.dump_table(table)
    table.title = "Changed"
    stored.load_table("freeform", text, stored.FORMAT).title = "Changed again"
    assert stored.load_table("freeform", text, stored.FORMAT).title == "Keep"
