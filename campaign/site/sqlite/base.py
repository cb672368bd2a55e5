"""Django's SQLite backend, with keys parsed once. SQLite keeps them as text, and parsing the same
few again took a quarter of the time that a retinue takes to load."""

from functools import lru_cache
from typing import Any
from uuid import UUID

from django.db.backends.sqlite3 import base, operations

_parse_key = lru_cache(maxsize=8192)(UUID)


class DatabaseOperations(operations.DatabaseOperations):
    def convert_uuidfield_value(self, value: Any, expression: Any, connection: Any) -> UUID | None:
        return None if value is None else _parse_key(value)


class DatabaseWrapper(base.DatabaseWrapper):
    ops_class = DatabaseOperations
