"""Tables of 'Label:' rows that hold several creatures in columns."""

from collections.abc import Iterator, Sequence

from campaign.core.rules.refusal import Refusal

from .drafts import Found
from .lines import BARE_LABEL, TextLine
from .plain import MOST_COLUMNS, TOO_MANY_COLUMNS
from .statblock import read_block
from .tables import TableRow


def find_columns(lines: Sequence[TextLine]) -> Iterator[Found]:
    for table in _tables(lines):
        labelled = [row for row in table if BARE_LABEL.fullmatch(row.cells[0])]
        width = min((len(row.cells) for row in labelled[:3]), default=0) - 1
        if len(labelled) < 3 or width < 2 or table[0] == labelled[0]:
            continue
        if width > MOST_COLUMNS:
            raise Refusal(TOO_MANY_COLUMNS)
        line, names = table[0]
        for column in range(width):
            stats = [_cell(row.cells, column, width) for row in table[:200]]
            name = names[-width:][column] if len(names) >= width else ""
            yield read_block(line, name, stats, "\n".join(filter(None, stats)))


def _tables(lines: Sequence[TextLine]) -> list[list[TableRow]]:
    tables: list[list[TableRow]] = [[]]
    for line in lines:
        cells = line.cells
        # A row without a label, under rows with one, heads the next table.
        if len(cells) < 2 or (tables[-1] and tables[-1][-1].cells[0] and not cells[0]):
            tables.append([])
        if len(cells) > 1:
            tables[-1].append(TableRow(line.number, cells))
    return tables


def _cell(cells: list[str], column: int, width: int) -> str:
    """Copying often drops the empty cell in front of a row without a label."""
    label, *values = cells if len(cells) > width or ":" in cells[0] else ["", *cells]
    value = values[column] if column < len(values) else ""
    return f"{label.removesuffix(':')}: {value}" if label else value
