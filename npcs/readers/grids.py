"""Cells out of delimited text and workbooks."""

import csv
import re
import warnings
from collections import Counter
from collections.abc import Iterator
from contextlib import closing, suppress
from datetime import datetime
from io import BytesIO, StringIO
from itertools import islice
from typing import Any, NamedTuple
from zipfile import ZipFile

from campaign.core.rules.refusal import Refusal

from .drafts import Setting
from .lines import is_label
from .plain import MOST_COLUMNS, MOST_ROWS, MOST_UNPACKED_MEGABYTES, printable
from .tables import HEADER_WITHIN, TableRow, filled_rows, find_header

SEPARATORS = "\t;,|"
LAST_ROW = 2**20  # of a worksheet
END = "\x03"  # no cell holds it, unless an open quotation mark runs on to the end


class _Merit(NamedTuple):
    fields: set[str]  # that the header names
    even_rows: int  # the most that are of one width


def best_separator(text: str, setting: Setting) -> tuple[str, set[str]]:
    """The one that yields the best header, or else the most even rows, and the fields named."""
    top = text[:200_000]

    def merit(separator: str) -> _Merit:
        rows: list[TableRow] = []
        with suppress(Refusal):  # the whole text gets its say when it is read
            for line, cells in islice(_split(top, separator), 10 * HEADER_WITHIN):
                rows += filled_rows([(line, cells[:MOST_COLUMNS])])
        widths = [len(row.cells) for row in rows if len(row.cells) > 1]
        return _Merit(find_header(rows, setting).fields, max(map(widths.count, widths), default=0))

    merits = {separator: merit(separator) for separator in SEPARATORS}
    best = max(merits, key=lambda each: (len(merits[each].fields), merits[each].even_rows))
    return best, merits[best].fields


def as_stat_table(rows: list[TableRow]) -> str:
    """Tabbed text with the labels first, if those of a stat block run down a column. Beyond the
    first column they need their colon, or a list of skills would pass for them."""
    labels = Counter(
        place
        for row in rows
        for place, cell in enumerate(row.cells)
        if len(row.cells) > 1 and (not place or ":" in cell) and is_label(cell)
    )
    columns = [place for place, count in labels.items() if count >= max(3, len(rows) / 4)]
    if not columns:
        return ""
    place, lines = min(columns), {}
    for line, cells in rows:
        moved = [*(cells[place : place + 1] or [""]), *cells[:place], *cells[place + 1 :]]
        lines[line] = "\t".join(" ".join(cell.split()) for cell in moved)
    return "\n".join(lines.get(number, "") for number in range(1, rows[-1].line + 1))


def delimited_rows(text: str, separator: str) -> list[TableRow]:
    return filled_rows(_split(text, separator))


def _split(text: str, separator: str) -> Iterator[tuple[int, list[str]]]:
    if separator == "|" and re.search(r"^\|? *:?-{2,}:? *\|", text, re.MULTILINE):
        yield from _markdown_rows(text)
        return
    reader = csv.reader(StringIO(f"{text}\n{END}"), delimiter=separator, skipinitialspace=True)
    line = 1
    with suppress(csv.Error):
        for cells in reader:
            if cells == [END]:
                return
            if cells and cells[-1].endswith(END):
                break
            if cells:
                yield line, cells
            line = reader.line_num + 1
    raise Refusal(f"Line {line} opens a quotation mark that is never closed, or is far too long.")


def _markdown_rows(text: str) -> Iterator[tuple[int, list[str]]]:
    for number, line in enumerate(text.split("\n"), 1):
        if "|" in line and line.strip("|:- "):
            yield number, line.strip().removeprefix("|").replace("**", "").split("|")


def worksheets(data: bytes) -> dict[str, list[TableRow]]:
    """The rows of each visible sheet that has any."""
    import openpyxl  # slow to load, and most runs never need it

    try:
        with ZipFile(BytesIO(data)) as archive, warnings.catch_warnings(action="ignore"):
            if "[Content_Types].xml" not in archive.namelist():
                raise Refusal("This archive is not an XLSX workbook. Unpack it, or save it as one.")
            if sum(part.file_size for part in archive.infolist()) > MOST_UNPACKED_MEGABYTES * 10**6:
                raise Refusal(f"A workbook unpacks to at most {MOST_UNPACKED_MEGABYTES} MB.")
            book = openpyxl.load_workbook(BytesIO(data), read_only=True, data_only=True)
            with closing(book):
                shown = [sheet for sheet in book.worksheets if sheet.sheet_state == "visible"]
                sheets = {printable(sheet.title): filled_rows(_cells(sheet)) for sheet in shown}
    except Refusal:
        raise
    except Exception:  # openpyxl lets a damaged file raise nearly anything
        raise Refusal("This workbook is damaged, or is not XLSX. Save it again.") from None
    return {title: rows for title, rows in sheets.items() if rows}


def _cells(sheet: Any) -> Iterator[tuple[int, list[str]]]:
    sheet.reset_dimensions()  # many writers record the wrong ones
    cells = 0
    for line, row in enumerate(islice(sheet.iter_rows(values_only=True), LAST_ROW), 1):
        # One far cell costs the file a few bytes, and comes padded with all those before it.
        if (cells := cells + len(row)) > MOST_ROWS * MOST_COLUMNS:
            raise Refusal("A sheet has too many formatted cells. Copy its table to a new one.")
        if len(row) > MOST_COLUMNS and row[MOST_COLUMNS:].count(None) == len(row) - MOST_COLUMNS:
            row = row[:MOST_COLUMNS]  # cells that are only coloured
        if row:
            yield line, [_text(value) for value in row]


def _text(value: object) -> str:
    if isinstance(value, float):
        return f"{value:.12g}"
    if isinstance(value, datetime):
        return value.date().isoformat()
    return "" if value is None else printable(str(value))
