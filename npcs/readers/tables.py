"""Rows of cells: finding the header, guessing what each column holds, and reading the rest."""

import re
from collections.abc import Iterable, Sequence
from functools import lru_cache
from typing import NamedTuple

from campaign.core.rules.digests import digest
from campaign.core.rules.money import ADVERBS, SHORT_SPANS
from campaign.core.rules.notation import DASHES
from campaign.core.rules.refusal import Refusal

from ..rules.text import fold
from .drafting import draft_of
from .drafts import Column, Found, Reading, Setting
from .fields import FIELDS
from .plain import FORMULA, MOST_COLUMNS, MOST_ROWS, TOO_MANY_COLUMNS, TOO_MANY_ROWS
from .values import BLANKS

HEADER_WITHIN = 30  # rows from the top
TOTAL = re.compile(r"(?:grand |sub-?)?totals?:?|sum:?", re.IGNORECASE)
# Only a list of foes has these columns.
OF_FOES = re.compile(r"cr|challenge( rating)?|(no|number) (appearing|enc)|treasure type|tt")
MONEY = ("wage", "normal_wage", "arrears", "advance")
SPANS = {span: span for span in ADVERBS.values()} | ADVERBS | SHORT_SPANS
del SPANS["d"]  # in a header, that is pence


class TableRow(NamedTuple):
    line: int
    cells: list[str]


class Guess(NamedTuple):
    field: str = ""
    rank: int = 0
    coin: str = ""
    per: str = ""


def _words(header: str) -> list[str]:
    return re.findall(r"[£$€¥]|[^\W_]+", fold(re.sub(r"(?<=[a-z])(?=[A-Z])", " ", header[:100])))


HEADERS = {
    " ".join(_words(header)): Guess(key, rank)
    for key, field in FIELDS.items()
    for rank, header in [(-1, field.label), *enumerate(filter(None, field.headers.split(", ")))]
}


def filled_rows(rows: Iterable[tuple[int, Iterable[str]]]) -> list[TableRow]:
    """Trimmed, without the empty ones, and within the limits."""
    found = []
    for line, raw in rows:
        cells = [cell.strip() for cell in raw]
        while cells and not cells[-1]:
            cells.pop()
        if len(cells) > MOST_COLUMNS:
            raise Refusal(TOO_MANY_COLUMNS)
        if cells:
            found.append(TableRow(line, cells))
        if len(found) > MOST_ROWS + HEADER_WITHIN:
            raise Refusal(TOO_MANY_ROWS)
    return found


@lru_cache(maxsize=4096)
def guess(header: str, coins: frozenset[str]) -> Guess:
    """'Max HP', or 'Wage per Month (gp)' with its units."""
    words = _words(header)
    if whole := HEADERS.get(" ".join(words)):
        return whole
    coin = next((word for word in words if word in coins), "")
    per = next((SPANS[word] for word in words if word in SPANS), "")
    rest = " ".join(w for w in words if w not in {*SPANS, coin, "per", "a", "in", "pieces"})
    rest = "wage" if per and (rest in ("cost", "price") or (coin and not rest)) else rest
    found = HEADERS.get(rest, Guess())
    if found.field not in MONEY:
        found = HEADERS.get(" ".join(_words(re.split(r"[(\[]", header)[0])), Guess())
    return found._replace(rank=found.rank + 1, coin=coin, per=per)


class Header(NamedTuple):
    place: int  # among the rows
    fields: set[str]  # that it names


def find_header(rows: Sequence[TableRow], setting: Setting) -> Header:
    """The row near the top that names the most fields."""
    coins = _coin_names(setting)
    top = rows[:HEADER_WITHIN]
    named = [{guess(cell, coins).field for cell in row.cells} - {""} for row in top]
    if not any(named):  # a title is narrower than the table under it
        return Header(next((i for i, row in enumerate(top) if len(row.cells) > 1), 0), set())
    best = max(range(len(top)), key=lambda i: (len(named[i]), len(top[i].cells) > 1))
    return Header(best, named[best])


def read_table(rows: Sequence[TableRow], source: str, key: str, setting: Setting) -> Reading:
    """`key` sets this table's columns apart from those of the import's other tables."""
    start = find_header(rows, setting).place
    header = rows[start].cells
    body = [row for row in rows[start + 1 :] if row.cells != header]
    reading = Reading(source)
    key = f"{key}-{digest(*header)}"  # so that an answer holds for as long as the header does
    guesses = [guess(cell, _coin_names(setting)) for cell in header]
    fields = _guess_fields(guesses, body, setting, reading.remarks)
    if "experience" in fields and any(OF_FOES.fullmatch(" ".join(_words(h))) for h in header):
        fields[fields.index("experience")] = ""  # it is what they are worth
    for index, title in enumerate(header):
        chosen = setting.mapping.get(f"{key}-{index}", setting.mapping.get(fold(title)))
        if chosen is not None and chosen != fields[index]:
            fields[index], reading.is_remapped = chosen, True
        example = next((cell for cell in _column(body[:50], index)), "")
        title = " ".join(title.split()) or f"Column {index + 1}"
        reading.columns.append(Column(f"{key}-{index}", title, fields[index], example))
    used = [field for field in fields if field and field != "notes"]
    if twice := next((field for field in used if used.count(field) > 1), None):
        reading.fault = f"Two columns are read as {FIELDS[twice].label}. Keep one."
    elif "name" not in used:
        reading.fault = "No column is headed Name. Add a header row, or say which holds the names."
    elif not body:
        reading.fault = "It has a header, but no rows under it."
    else:
        units = {
            f"{field} {unit}": getattr(each, unit)
            for field, each in zip(fields, guesses, strict=True)
            for unit in ("coin", "per")
            if field in MONEY
        }
        found = (_found(row, reading.columns, units) for row in body)
        reading.drafts = [draft_of(each, source, setting) for each in found]
    return reading


def _guess_fields(
    guesses: list[Guess], body: list[TableRow], setting: Setting, remarks: list[str]
) -> list[str]:
    fields = [""] * len(guesses)
    # "HP" is the label, but beside "Max HP" it is what they have left.
    ranks = [9 if each == HEADERS["hp"] else each.rank for each in guesses]
    for index in sorted(range(len(guesses)), key=ranks.__getitem__):
        if guesses[index].field not in fields:
            fields[index] = guesses[index].field
    if "name" not in fields and any(fields):
        for index, field in enumerate(fields[:2]):
            worded = any(re.search(r"[^\W\d]", cell) for cell in _column(body[:50], index))
            # A price list has only trades for names.
            if worded and (not field or (field == "occupation" and "employer" not in fields)):
                fields[index] = "name"
                remarks.append(f"No column is headed Name, so column {index + 1} gives the names.")
                break
    old_school = setting.sheet == "oldschool" or {"to_hit", "morale_score"} & set(fields)
    if old_school and "armour_class" in fields and "descending" not in fields:
        index = fields.index("armour_class")
        cells = [cell.translate(DASHES) for cell in _column(body, index)]
        bare = [int(cell) for cell in cells if re.fullmatch(r"-?\d\d?", cell)]
        if bare and min(bare) < 10 and max(bare) <= 10:
            fields[index] = "descending"
            remarks.append("Its armour classes are read as descending, since none is above 10.")
    return fields


def _found(row: TableRow, columns: list[Column], units: dict[str, str]) -> Found:
    texts, notes = dict(units), []
    for column, cell in zip(columns, row.cells, strict=False):
        if cell.startswith("'") and FORMULA.match(cell):
            cell = cell[1:]
        if column.field and column.field not in texts:
            texts[column.field] = cell
        elif cell.casefold() not in BLANKS and not _is_index(column):
            notes.append(f"{column.header}: {cell}")
    fault = ""
    if len(row.cells) > len(columns):
        fault = f"It has {len(row.cells)} cells, and the header only {len(columns)}."
    elif TOTAL.fullmatch(texts.get("name", "")):
        fault = "It is a row of totals."
    return Found(row.line, texts, notes, fault=fault)


def _is_index(column: Column) -> bool:
    return column.header in ("Column 1", "Unnamed: 0", "#") and column.example.isdigit()


def _column(rows: Sequence[TableRow], index: int) -> list[str]:
    return [row.cells[index] for row in rows if index < len(row.cells) and row.cells[index]]


def _coin_names(setting: Setting) -> frozenset[str]:
    names = {name for coin in setting.coinage.coins for name in coin.names}
    # Another game's coins count too, so that they are refused rather than overlooked.
    return frozenset({*names, *(f"{name}s" for name in names), "gp", "sp", "cp", "£", "$", "€"})
