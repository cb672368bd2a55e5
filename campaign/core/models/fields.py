from collections.abc import Callable, Sequence
from typing import Any, TypeVar

import msgspec
from django.db import models
from django.db.backends.base.base import BaseDatabaseWrapper

Shape = TypeVar("Shape")


class ShapedJSON(models.JSONField):
    """JSON of a declared type, which is checked whenever a value is stored.

    `read` makes the typed value of a stored one, where the two differ.
    """

    def __init__(self, shape: object, read: Callable[[Any], object] | None, **options: Any) -> None:
        super().__init__(**options)
        self.shape, self.read = shape, read

    def check_shape(self, value: object) -> None:
        """Raises msgspec.ValidationError, which says where the value does not fit."""
        msgspec.convert(msgspec.to_builtins(self.read(value) if self.read else value), self.shape)

    def get_db_prep_save(self, value: object, connection: BaseDatabaseWrapper) -> object:
        if value is not None:
            self.check_shape(value)
        return super().get_db_prep_save(value, connection)

    # To a migration it is plain JSON: the shape is no part of the table.

    def deconstruct(self) -> tuple[str, str, Sequence[object], dict[str, object]]:
        name, _, arguments, options = super().deconstruct()
        return name, "django.db.models.JSONField", arguments, options

    def clone(self) -> models.JSONField:
        return models.JSONField(**self.deconstruct()[3])  # type: ignore[arg-type]


def json_field(shape: type[Shape], **options: object) -> "models.JSONField[Shape, Shape]":
    return ShapedJSON(shape, None, **options)


class LooseKey(models.UUIDField):  # type: ignore[type-arg]
    """The key of a row on any floor, which a foreign key could not reach. The row may be undone."""
