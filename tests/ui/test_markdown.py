import pytest
from hypothesis import given
from hypothesis import strategies as st
from markdown_it import MarkdownIt

from bot.rules.blocks import bold
from bot.rules.cards import Card
from bot.rules.text import length, tidy
from bot.ui.embeds import draw
from bot.ui.markdown import render

PIECES = [
    "*",
    "_",
    "~~",
    "`",
    "\\",
    "||",
    "[a]",
    "(http://x.y)",
    "<@1>",
    "<b>",
    "> ",
    "# ",
    "- ",
    "1. ",
    "a",
    " ",
]


@given(
    st.lists(st.sampled_from(PIECES), min_size=1, max_size=8).map("".join).map(tidy).filter(bool)
)
def test_any_text_reads_back_as_typed(text):
    tokens = MarkdownIt().enable("strikethrough").parse(render(text))
    if text not in ("-", "1."):
        assert [token.type for token in tokens] == ["paragraph_open", "inline", "paragraph_close"]
        assert [(child.type, child.content) for child in tokens[1].children] == [("text", text)]


@pytest.mark.parametrize(
    ("line", "markdown"),
    [
        ("-1 Door (+1 / -2)", "-1 Door (+1 / -2)"),
        ("-# small", "\\-# small"),
        ("||spoiler||", "\\|\\|spoiler\\|\\|"),
        ("@everyone", "@\u200beveryone"),
        (["[click]", "(//x.y)"], "[click]\\(//x.y)"),
        ([bold("a\\"), " b"], "**a\\\\** b"),
    ],
)
def test_discords_own_markup_is_escaped_and_card_wording_is_not(line, markdown):
    assert render(line) == markdown


async def test_an_oversized_card_fits_and_loses_no_line():
    card = Card(
        "🎲" * 300, [f"{number} " + "🎲*" * 100 for number in range(100)], footer="x" * 3000
    )
    pages = {draw(card, 1, page).embed.description: draw(card, 1, page).embed for page in range(30)}
    assert sum(text.count("\n") + 1 for text in pages) == 100
    for embed in pages.values():
        sizes = [length(part) for part in (embed.title, embed.description, embed.footer.text)]
        assert sizes[0] <= 256 and sizes[1] <= 4096 and sum(sizes) <= 6000
