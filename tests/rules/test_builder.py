from bot.rules.builder import Builder, Choice
from bot.rules.entry import Entry
from bot.rules.table import Act


def built(**fields):
    card = Builder(Act(fields=fields), "Pick", "pick")
    picked = card.many("n", "Numbers", [Choice(n, str(n), key=str(n)) for n in range(60)])
    card.offer("go", "Go", lambda: Entry(headline=str(picked)))
    return card


def test_a_long_menu_reaches_every_choice_and_keeps_what_is_ticked():
    seen, more = set(), []
    for _ in range(3):
        options = built(n=["7", "59", *more]).card().menus[0].options
        assert len(options) <= 25 and [o.value for o in options if o.chosen] == ["7", "59"]
        seen |= {option.value for option in options[:-1]}
        more = [options[-1].value]
    assert seen == set(map(str, range(60))) and more == ["more-0"]


def test_a_pick_that_is_no_longer_offered_rolls_nothing():
    (button,) = built(n=["7", "9"]).card().buttons
    assert built(n=["7", "9"]).press(*button.args).headline == "[7, 9]"
    for fields in ({"n": ["7", "60"]}, {"n": ["7"], "gone": ["1"]}):
        assert "Things have changed" in built(**fields).press(*button.args).lines[0]
