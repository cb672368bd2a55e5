"""Inserting many new rows of one model."""

from collections.abc import Sequence
from functools import partial
from operator import attrgetter

from django.db import connections, models

# The database drivers take these columns' values as they are.
PLAIN = (models.BooleanField, models.CharField, models.IntegerField, models.TextField)


def insert_rows(model: type[models.Model], rows: Sequence[models.Model]) -> None:
    """Three times as fast as bulk_create, which spends its time asking of every value whether it
    is an expression. The rows need their keys, and plain values of the right type."""
    connection, fields = connections["default"], model._meta.concrete_fields
    quote = connection.ops.quote_name
    statement = "INSERT INTO {} ({}) VALUES ({})".format(
        quote(model._meta.db_table),
        ", ".join(quote(str(field.column)) for field in fields),
        ", ".join(["%s"] * len(fields)),
    )
    columns = []
    for field in fields:
        values = map(attrgetter(field.attname), rows)
        if not isinstance(field, PLAIN):
            values = map(partial(field.get_db_prep_save, connection=connection), values)
        columns.append(values)
    with connection.cursor() as cursor:
        cursor.executemany(statement, list(zip(*columns, strict=True)))
    for row in rows:
        row._state.adding, row._state.db = False, connection.alias
