import pytest
from hypothesis import given
from hypothesis import strategies as st

from bot.rules.blocks import Items, Meter, Quote, Section, Sum
from bot.rules.cards import Button, Card
from bot.rules.text import length
from bot.ui import layout
from bot.ui.embeds import draw

CELLS = "🟥🟩⬛"


@given(
    st.text("ab ", min_size=1, max_size=64),
    st.integers(1, 30) | st.integers(1, 10**6),
    st.floats(0, 1),
    st.booleans(),
)
def test_a_bar_never_wraps_and_agrees_with_its_numbers(name, limit, part, down):
    value = round(limit * part)
    lines = layout.lines_of([Meter(name=name, value=value, limit=limit, counts_down=down)])
    bar = lines[-1]
    assert sum(2.6 if char in CELLS else 1 for char in bar) <= layout.LINE_WIDTH + 2
    assert f"{value}/{limit}" in lines[0] and ("left" in lines[0]) == down
    full, empty = sum(map(bar.count, "🟥🟩▮")), sum(map(bar.count, "⬛▯"))
    if limit <= 24:
        assert (full, empty) == (value, limit - value)
    assert (empty == 0) == (value == limit) and (full == 0) == (value == 0)


@pytest.mark.parametrize(
    ("meter", "drawn"),
    [
        (Meter(name="Social", value=4, limit=4, out_at=5), "🟥🟥🟥🟥⬛ Social 4, out at 5"),
        (Meter(name="Social", value=5, limit=4, out_at=5), "🟥🟥🟥🟥🟥 Social 5/5, out"),
        (Meter(name="Hit", value=5, limit=16, out_at=16, caption="to absorb"), "Hit 5 to absorb"),
    ],
)
def test_a_track_is_worded_as_its_game_means_it(meter, drawn):
    assert layout.lines_of([meter]) == [drawn]


@pytest.mark.parametrize("text", ["*" * 64, "🎲" * 300, "word " * 250])
def test_every_page_fits_an_embed_and_no_section_is_lost(text):
    blocks = [Quote(words=text), Items(items=[text] * 3), Sum(summary=text, working=[text])]
    sections = [Section(heading=f"Part {number}.", lines=blocks) for number in range(8)]
    sections += [Section(heading=f"Short {number}.", lines=["x"]) for number in range(40)]
    card = Card(text, sections, author=text, footer=text, again=Button("", "log.page"))
    headings, page = [], 0
    while True:
        drawn = draw(card, 1, page)
        fields = [(field.name, field.value) for field in drawn.embed.fields]
        around = [drawn.embed.title, drawn.embed.author.name, drawn.embed.footer.text]
        assert sum(map(length, [*around, *(each for field in fields for each in field)])) <= 6000
        assert len(fields) <= 25 and all(length(value) <= 1024 for _name, value in fields)
        headings += [name for name, _value in fields]
        if not any(item.label == "More ▶" for item in drawn.view.children):
            break
        page += 1
    assert all(section.heading in headings for section in sections)
