"""Queries that are compiled once. Django takes ten times as long to turn a queryset into SQL as
the database takes to answer it, and on a busy page that is a third of the time."""

from collections.abc import Callable, Iterable
from copy import copy
from functools import cache, wraps
from itertools import chain
from typing import Any, NamedTuple, ParamSpec, TypeVar
from uuid import UUID

from django.db import connections, models
from django.db.models.expressions import RawSQL

Row = TypeVar("Row")
Arguments = ParamSpec("Arguments")
_KEY: Any = models.UUIDField()


class _Slot(NamedTuple):
    place: int  # among the arguments


def prepared(build: Callable[Arguments, Iterable[Row]]) -> Callable[Arguments, list[Row]]:
    """For a function that returns a queryset. It runs once, with a stand-in for each argument,
    so it may only pass them to filters. They are rows, keys, numbers or text, or a list of these
    for `__in`. No result is ever kept."""

    @cache
    def compile_once(arguments: int) -> tuple[Any, Any, list[str], list[Any]]:
        slots: Any = (RawSQL("%s", [_Slot(place)]) for place in range(arguments))
        rows: Any = build(*slots)  # type: ignore[call-arg]
        compiler = rows.query.get_compiler(rows.db)
        sql, parameters = compiler.as_sql()
        converters = compiler.get_converters([column for column, *_ in compiler.select])
        compiler.get_converters = lambda columns: converters
        return rows, compiler, sql.split("%s"), parameters

    @wraps(build)
    def run(*arguments: Any) -> list[Row]:
        template, compiler, pieces, parameters = compile_once(len(arguments))
        rows, compiler = template.all(), copy(compiler)
        connection = compiler.connection = connections[rows.db]  # each thread has its own
        values = [
            _plain(arguments[each.place], connection) if isinstance(each, _Slot) else [each]
            for each in parameters
        ]
        marks = (", ".join(["%s"] * len(each)) for each in values)
        sql = pieces[0] + "".join(chain(*zip(marks, pieces[1:], strict=True)))
        compiler.as_sql = lambda: (sql, tuple(chain(*values)))
        rows.query.get_compiler = lambda *args, **kwargs: compiler
        return list(rows)

    return run  # type: ignore[return-value]


def _plain(argument: Any, connection: Any) -> list[Any]:
    """An empty list becomes NULL, which matches nothing."""
    listed = argument if isinstance(argument, list) else [argument]
    values = (each.pk if isinstance(each, models.Model) else each for each in listed or [None])
    return [_KEY.get_db_prep_value(v, connection) if isinstance(v, UUID) else v for v in values]
