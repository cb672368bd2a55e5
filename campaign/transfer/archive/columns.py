"""From a value in the file to one that its column can hold."""

import re
from base64 import b64decode
from collections.abc import Callable
from typing import Any, NoReturn
from uuid import UUID

from django.core.exceptions import ValidationError
from django.db import models
from django.db.backends.base.operations import BaseDatabaseOperations

from campaign.core.models.fields import LooseKey, ShapedJSON

from .layout import Field, target_of

RowKeys = dict[str, dict[int, UUID]]  # by table and row number
KINDS: dict[type, tuple[type, str]] = {
    models.BooleanField: (bool, "true or false"),
    models.IntegerField: (int, "a whole number"),
    models.ForeignKey: (int, "the number of a row"),
}
LARGEST = 10**17  # leaves room to add many up in a 64-bit column
UNSTORABLE = re.compile("[\0\ud800-\udfff]")


def reader_of(field: Field, keys: RowKeys) -> Callable[[object], object]:
    """The function raises ValueError with what is wrong."""
    kind, name = next((v for k, v in KINDS.items() if isinstance(field, k)), (str, "text"))
    convert = _converter(field, keys)

    def read(value: object) -> object:
        if value is None and field.null:
            return None
        if isinstance(field, ShapedJSON):
            try:
                field.check_shape(value)
            except (AttributeError, LookupError, TypeError, ValueError) as error:
                raise ValueError(f"is not in the form that Retinue writes ({error})") from None
        elif type(value) is not kind:
            raise ValueError(f"is not {name}")
        if not _is_storable(value):
            raise ValueError("holds a character or a number that cannot be stored")
        return convert(value) if convert else value

    return read


def _is_storable(value: object) -> bool:
    match value:
        case str():
            return not UNSTORABLE.search(value)
        case int() | float():
            return abs(value) <= LARGEST
        case dict():
            return all(map(_is_storable, [*value, *value.values()]))
        case list():
            return all(map(_is_storable, value))
        case _:
            return True


def _converter(field: Field, keys: RowKeys) -> Callable[[Any], object] | None:
    if target := target_of(field):
        return lambda number: keys[target].get(number) or _fail(f"points at no row of {target}")
    if isinstance(field, LooseKey):
        return lambda name: _loose_key(name, keys) or _fail("points at no row")
    if field.choices:
        allowed = {choice for choice, _ in field.flatchoices} | ({""} if field.blank else set())
        return lambda value: value if value in allowed else _fail("is not one of its choices")
    if isinstance(field, models.IntegerField):
        low, high = _range(field)
        return lambda n: n if low <= n <= high else _fail(f"is not from {low:,} to {high:,}")
    if isinstance(field, models.CharField) and (most := field.max_length):
        return lambda text: text if len(text) <= most else _fail(f"is over {most} characters long")
    if isinstance(field, models.BooleanField | models.JSONField | models.TextField):
        return None

    def parse(text: str) -> object:
        try:
            is_binary = isinstance(field, models.BinaryField)
            return b64decode(text, validate=True) if is_binary else field.to_python(text)
        except (ValueError, ValidationError):
            _fail("cannot be read")

    return parse


def _loose_key(name: str, keys: RowKeys) -> UUID | None:
    label, _, number = name.partition(" ")
    return keys.get(label, {}).get(int(number)) if number.isdecimal() else None


def _range(field: Field) -> tuple[int, int]:
    """The same on every database, though SQLite would take more."""
    low, high = BaseDatabaseOperations.integer_field_ranges[field.get_internal_type()]
    limits: dict[str, list[int]] = {"min_value": [low], "max_value": [high]}
    for validator in field.validators:
        limits.get(getattr(validator, "code", ""), []).append(getattr(validator, "limit_value", 0))
    return max(limits["min_value"]), min(limits["max_value"])


def _fail(cause: str) -> NoReturn:
    raise ValueError(cause)
