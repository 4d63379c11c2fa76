import pytest
from hypothesis import given
from hypothesis import strategies as st

from bot.rules.blocks import Items, Meter, Quote, Section, Sum
from bot.rules.cards import Button, Card
from bot.ui import layout
from bot.ui.embeds import draw
from bot.ui.markdown import length

CELLS = "🟥🟩⬛"


@given(
    st.text("ab ", min_size=1, max_size=64), st.integers(1, 10**6), st.floats(0, 1), st.booleans()
)
def test_a_bar_never_wraps_and_is_full_or_empty_only_when_its_track_is(name, limit, part, down):
    value = round(limit * part)
    meter = Meter(name=name, value=value, limit=limit, counts_down=down, out_at=limit)
    bar = layout.lines_of([meter])[-1]
    assert sum(2.6 if char in CELLS else 1 for char in bar) <= layout.LINE_WIDTH + 2
    assert f"{value}/{limit}" in bar and ("left" in bar) == down
    if sum(map(bar.count, CELLS)) > 1:
        assert ("⬛" not in bar) == (value == limit) and bar.startswith("⬛") == (value == 0)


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
