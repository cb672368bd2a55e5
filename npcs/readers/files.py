"""Recognising what a file is, and reading it."""

import re
from collections.abc import Iterable, Iterator
from contextlib import suppress

from campaign.core.rules.refusal import Refusal

from .blocks import find_blocks
from .drafting import draft_of
from .drafts import Found, Reading, Setting
from .foundry.files import find_actors
from .grids import as_stat_table, best_separator, delimited_rows, worksheets
from .hack100 import find_hack100
from .lines import plain_lines
from .plain import MOST_MEGABYTES, MOST_ROWS, TOO_MANY_ROWS, decode, printable
from .tables import find_header, read_table

MOST_BYTES = MOST_MEGABYTES * 10**6
TOO_LARGE = f"An import takes at most {MOST_MEGABYTES} MB. Split it up."
LONGEST_TEXT, MOST_LINES = 2_000_000, 50_000  # of stat blocks
OTHER_FORMATS = {
    b"\xd0\xcf\x11\xe0": "This is an old or locked Office file. Save it as XLSX or CSV.",
    b"%PDF": "This is a PDF. Copy the stat blocks out of it, and paste them.",
    b"{\\rtf": "This is rich text. Save it as plain text, or paste it.",
}


def read_files(files: Iterable[tuple[str, bytes | str]], setting: Setting) -> list[Reading]:
    """Each is a name and its content. One that cannot be read comes back with its fault."""
    readings: list[Reading] = []
    for number, (name, content) in enumerate(files):
        source = " ".join(printable(name).split())
        try:
            readings += list(_read(source, content, f"column-{number}", setting))
        except Refusal as refusal:
            readings.append(Reading(source, fault=str(refusal)))
        if sum(len(reading.drafts) for reading in readings) > MOST_ROWS:
            raise Refusal(TOO_MANY_ROWS)
    return readings


def _read(source: str, content: bytes | str, key: str, setting: Setting) -> Iterator[Reading]:
    if len(content) > MOST_BYTES:
        raise Refusal(TOO_LARGE)
    if isinstance(content, str):
        yield _read_text(source, printable(content), key, setting)
    elif content.startswith(b"PK\x03\x04"):
        yield from _read_workbook(source, content, key, setting)
    elif cause := next(
        (why for mark, why in OTHER_FORMATS.items() if content.startswith(mark)), ""
    ):
        raise Refusal(cause)
    else:
        yield _read_text(source, decode(content), key, setting)


def _read_workbook(source: str, data: bytes, key: str, setting: Setting) -> Iterator[Reading]:
    sheets = worksheets(data)
    if not sheets:
        raise Refusal("It is empty.")
    named = [title for title, rows in sheets.items() if "name" in find_header(rows, setting).fields]
    wanted = named or [
        max(sheets, key=lambda title: len(find_header(sheets[title], setting).fields))
    ]
    total = 0
    for number, (title, rows) in enumerate(sheets.items()):
        where = f"{source}, sheet {title}" if len(sheets) > 1 else source
        if len(rows) < 1000 and (text := as_stat_table(rows)):
            yield _read_text(where, text, f"{key}-{number}", setting)
        elif title not in wanted:
            yield Reading(where, remarks=["It is left out: no column is headed Name."])
        elif (total := total + len(rows)) > 2 * MOST_ROWS:
            raise Refusal(TOO_MANY_ROWS)
        else:
            yield read_table(rows, where, f"{key}-{number}", setting)


def _read_text(source: str, text: str, key: str, setting: Setting) -> Reading:
    def reading(found: list[Found]) -> Reading:
        return Reading(source, [draft_of(each, source, setting) for each in found])

    if text.startswith("```"):  # as a chat hands it over
        text = re.sub(r"(?m)^```\w*$", "", text)
    if not text.strip():
        raise Refusal("It is empty.")
    if re.match(r'\s*(?:\{\s*(?:["}]|$)|\[\s*(?:[\[\]{"]|$))', text):
        return reading(find_actors(text))
    separator, named = best_separator(text, setting)
    # A table's cells may quote stat blocks, and a page of stat blocks may hold Markdown tables.
    is_table = "name" in named and len(named) > 1 and separator != "|"
    fits = len(text) <= LONGEST_TEXT and text.count("\n") <= MOST_LINES
    if not is_table and fits:
        if separator != "|":
            with suppress(Refusal):  # a stray quotation mark is no fault in a stat block
                text = as_stat_table(delimited_rows(text, separator)) or text
        lines = plain_lines(text)
        if found := find_hack100(text, lines):
            return reading(found)
        if found := find_blocks(text, lines):
            return reading(found)
    if not (named or fits):
        raise Refusal(f"Stat blocks are read up to {MOST_LINES:,} lines or 2 MB. Split it up.")
    rows = delimited_rows(text, separator)
    if not named and sum(len(row.cells) > 1 for row in rows) < max(2, 0.8 * len(rows)):
        raise Refusal(
            "No NPCs were found. A table needs a header with Name in it, and a stat block "
            "needs its AC and its Hit Dice or hit points."
        )
    return read_table(rows, source, key, setting)
