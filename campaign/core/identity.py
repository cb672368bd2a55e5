"""One copy of each row, and a snapshot of it as it was loaded."""

from collections import defaultdict
from collections.abc import Iterator
from contextvars import ContextVar
from functools import cache
from typing import TypeVar, cast

import msgspec
from django.db import models

Model = TypeVar("Model", bound=models.Model)
Values = dict[str, object]  # by attname


class IdentityMap:
    def __init__(self) -> None:
        self._rows: dict[type[models.Model], dict[object, models.Model]] = defaultdict(dict)
        self._snapshots: dict[object, Values] = {}

    def __iter__(self) -> Iterator[models.Model]:
        return (row for rows in self._rows.values() for row in rows.values())

    def __contains__(self, row: models.Model) -> bool:
        """Whether this is the very copy that is held."""
        return self._rows[type(row)].get(row.pk) is row

    def rows(self, model: type[Model]) -> dict[object, Model]:
        """By key, in the order in which they came."""
        return cast("dict[object, Model]", self._rows[model])

    def add(self, row: models.Model) -> None:
        """A new row, which has no snapshot until it is stored."""
        self._rows[type(row)][row.pk] = row

    def forget(self, row: models.Model) -> None:
        del self._rows[type(row)][row.pk]

    def loaded(self, row: Model) -> Model:
        """The copy to use in place of one that has just come from the database."""
        held = self._rows[type(row)].setdefault(row.pk, row)
        if held is row:
            self.take_snapshot(row)
        elif deferred := held.get_deferred_fields():
            loaded = {name: value for name, value in _values(row).items() if name in deferred}
            self._snapshots[row.pk] |= loaded
            for name in loaded:
                setattr(held, name, getattr(row, name))
        return cast(Model, held)

    def take_snapshot(self, row: models.Model) -> None:
        self._snapshots[row.pk] = _values(row)

    def changes(self, row: models.Model) -> Values:
        """The fields that differ from the snapshot, with the values that they had."""
        snapshot, now = self._snapshots[row.pk], _values(row)
        if snapshot == now:
            return {}
        _, in_json = _attnames(type(row))
        return {
            name: msgspec.json.decode(cast(bytes, old)) if name in in_json else old
            for name, old in snapshot.items()
            if old != now[name]
        }


# That of the journal entry which is open, if one is.
current_map: ContextVar[IdentityMap | None] = ContextVar("current_map", default=None)


def _values(row: models.Model) -> Values:
    """JSON is encoded, so that a change made in place does not reach the snapshot."""
    attributes, (names, in_json) = vars(row), _attnames(type(row))
    values = {name: attributes[name] for name in names if name in attributes}
    for name in in_json & values.keys():
        values[name] = msgspec.json.encode(values[name])
    return values


@cache
def _attnames(model: type[models.Model]) -> tuple[list[str], set[str]]:
    fields = model._meta.concrete_fields
    in_json = {field.attname for field in fields if isinstance(field, models.JSONField)}
    return [field.attname for field in fields], in_json
