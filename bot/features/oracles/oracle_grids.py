"""Getting rows of cells out of CSV, a spreadsheet or HTML."""

import csv
import io
import re
import zipfile
import zlib
from collections.abc import Iterator
from contextlib import closing
from html.parser import HTMLParser

import openpyxl

from bot.features.oracles.oracle_ranges import in_cell
from bot.features.oracles.oracle_rows import Cells
from bot.rules.errors import RuleError
from bot.rules.text import tidy

UNPACKED_LIMIT = 32 * 2**20
COLUMN_LIMIT = 50
CELL_LIMIT = 500_000

_BREAK = re.compile(r"<br ?/?>")
_NOT_ROWS = ("sep=", "# ", "```")


def from_csv(text: str) -> Cells:
    def read(delimiter: str) -> Cells:
        reader = csv.reader(
            io.StringIO(text, newline=""), delimiter=delimiter, skipinitialspace=True
        )
        rows = [(reader.line_num, [tidy(_BREAK.sub(" ", cell)) for cell in row]) for row in reader]
        return [(n, row) for n, row in rows if any(row) and not row[0].startswith(_NOT_ROWS)]

    def fit(cells: Cells) -> int:
        """The right delimiter gives most rows one width, of more than one cell."""
        widths = [len(row) for _n, row in cells if row[1:]]
        ranged = sum(bool(row[1:] and in_cell(row[0])) for _n, row in cells)
        return max(map(widths.count, set(widths)), default=0) + ranged

    try:
        sign = max(",;\t|", key=lambda each: fit(read(each)))
        cells = read(sign)
    except csv.Error as error:
        raise RuleError(f"That isn't CSV that I can read: {error}. Save it again.") from None
    if fit(cells) * 2 < len(cells):
        # It is a list, some of whose lines happen to hold that sign.
        return [(number, [f"{sign} ".join(row)]) for number, row in cells]
    return _narrow(cells)


def from_spreadsheet(content: bytes) -> dict[str, Cells]:
    """Each visible sheet, by its name. A formula gives the value that was saved with it."""
    try:
        return dict(_sheets(content))
    except (
        zipfile.BadZipFile,
        zlib.error,
        EOFError,
        LookupError,
        OSError,
        SyntaxError,
        TypeError,
        ValueError,
    ):
        raise RuleError(
            "I can't read that spreadsheet. Save it again as .xlsx, or as CSV."
        ) from None


def _sheets(content: bytes) -> Iterator[tuple[str, Cells]]:
    with zipfile.ZipFile(io.BytesIO(content)) as packed:
        if sum(each.file_size for each in packed.infolist()) > UNPACKED_LIMIT:
            most = UNPACKED_LIMIT // 2**20
            raise RuleError(f"That spreadsheet is over {most} MiB unpacked. Save just the table.")
    room = CELL_LIMIT
    with closing(
        openpyxl.load_workbook(io.BytesIO(content), read_only=True, data_only=True)
    ) as book:
        for sheet in (each for each in book.worksheets if each.sheet_state == "visible"):
            sheet.reset_dimensions()  # Some programs write a wrong size.
            cells: Cells = []
            for number, row in enumerate(sheet.iter_rows(values_only=True), 1):
                room -= len(row) or 1
                if room < 0:
                    raise RuleError(
                        f"That spreadsheet has over {CELL_LIMIT:,} cells. Save just the table."
                    )
                cells.append((number, [_as_text(each) for each in row]))
            yield sheet.title, _narrow(cells)


def _as_text(value: object) -> str:
    if isinstance(value, float) and value.is_integer():
        value = int(value)
    return "" if value is None else tidy(str(value))


def _narrow(cells: Cells) -> Cells:
    if any(any(row[COLUMN_LIMIT:]) for _number, row in cells):
        raise RuleError(f"A table has up to {COLUMN_LIMIT} columns. Leave some out.")
    return [(number, row[:COLUMN_LIMIT]) for number, row in cells]


def from_html(text: str, first_line: int) -> Cells:
    reader = _HtmlTable()
    reader.feed(text)
    rows = [(first_line + line - 1, [tidy(cell) for cell in row]) for line, row in reader.rows]
    return _narrow(rows)


class _HtmlTable(HTMLParser):
    def __init__(self) -> None:
        super().__init__()
        self.rows: Cells = []

    def handle_starttag(self, tag: str, attrs: list[tuple[str, str | None]]) -> None:
        if tag == "tr":
            self.rows.append((self.getpos()[0], []))
        elif tag in ("td", "th") and self.rows:
            self.rows[-1][1].append("")
        elif tag in ("br", "p", "li"):
            self.handle_data(" ")

    def handle_data(self, data: str) -> None:
        if self.rows and self.rows[-1][1]:
            self.rows[-1][1][-1] += data
