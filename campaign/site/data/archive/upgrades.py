"""Each step rewrites an exported document of one version as the next."""

from collections.abc import Callable
from typing import Any

Document = dict[str, Any]


def _rows(document: Document, label: str) -> list[Document]:
    rows: list[Document] = document["tables"].get(label, [])
    return rows


def _column(document: Document, label: str, name: str) -> dict[int, Any]:
    return {row["id"]: row[name] for row in _rows(document, label)}


def _to_version_2(document: Document) -> None:
    names = _column(document, "core.Character", "name")
    for note in _rows(document, "loyalty.Note"):
        note |= {"written_as": names[note.pop("character")], "given_by_gm": False}
    for row in _rows(document, "loyalty.Contract") + _rows(document, "loyalty.Request"):
        row["spell"] = 0


# Add one whenever fields change.
UPGRADES: list[Callable[[Document], None]] = [_to_version_2]
