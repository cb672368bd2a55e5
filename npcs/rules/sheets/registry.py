"""Every kind of sheet, and how one is kept as JSON."""

from collections.abc import Mapping
from functools import cache
from typing import Any, TypedDict, TypeVar, get_args, get_origin, get_type_hints

from .base import Sheet
from .hack100 import Hack100Sheet
from .kaernest import KaernestSheet
from .shinobi import ShinobiSheet
from .statline import D20Sheet, OldSchoolSheet

AnySheet = TypeVar("AnySheet", bound=Sheet)

SHEETS: dict[str, type[Sheet]] = {
    kind.key: kind for kind in (D20Sheet, OldSchoolSheet, Hack100Sheet, ShinobiSheet, KaernestSheet)
}
StoredSheets = TypedDict("Sheets", SHEETS, total=False)  # type: ignore[misc]


def dump(sheet: Sheet) -> dict[str, object]:
    return {
        name: [row._asdict() for row in value] if isinstance(value, tuple) else value
        for name, value in vars(sheet).items()
    }


def load(kind: type[AnySheet], data: Mapping[str, Any]) -> AnySheet:
    rows = _row_types(kind.key)
    values = {
        name: tuple(rows[name](**row) for row in value) if name in rows else value
        for name, value in data.items()
    }
    return kind(**values)


def load_each(sheets: Mapping[str, Mapping[str, object]]) -> dict[str, Sheet]:
    return {key: load(SHEETS[key], data) for key, data in sheets.items()}


@cache
def _row_types(key: str) -> dict[str, type]:
    hints = get_type_hints(SHEETS[key])
    return {name: get_args(hint)[0] for name, hint in hints.items() if get_origin(hint) is tuple}
