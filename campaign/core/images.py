"""Rows as JSON and back, for undo and redo."""

from base64 import b64encode
from collections import defaultdict
from collections.abc import Collection, Iterator, Mapping, Sequence
from functools import cache
from itertools import chain
from types import SimpleNamespace
from uuid import UUID

from django.apps import apps
from django.db import models

from .bulk import insert_rows, update_rows
from .models.journal import Entry, Images, Trace

KEYS_PER_QUERY = 10_000  # SQLite takes 32,766 variables

Image = dict[str, object]
IN_JSON = (str, int, float, list, dict, type(None))


def trace_of(
    entry: Entry,
    made: Mapping[type[models.Model], Sequence[models.Model]],
    before: Mapping[models.Model, Mapping[str, object]],
    rewritten: Images,
    day_after: int,
) -> Trace:
    images: Images = defaultdict(dict, rewritten)
    for row, values in before.items():
        of_model = images[row._meta.label]
        of_model[row.pk.hex] = image_of(values) | of_model.get(row.pk.hex, {})
    written = chain(*made.values(), before)
    pointed_at = {getattr(row, key) for row in written for key in _foreign_keys(type(row))}
    return Trace(
        entry=entry,
        made={model._meta.label: [row.pk.hex for row in rows] for model, rows in made.items()},
        other_values=images,
        turns=[entry.number],
        last_turn=entry.number,
        relied_on=[key.hex for key in pointed_at if key],
        moved_the_day=day_after != entry.day,
    )


def image_of(values: Mapping[str, object]) -> Image:
    return {attname: _plain(value) for attname, value in values.items()}


def take_out(made: Mapping[str, Collection[str]]) -> Images:
    """Delete these rows, and return them."""
    removed: Images = defaultdict(dict)
    for label, keys in made.items():
        for rows in _in_batches(label, keys):
            removed[label] |= {row.pop("id").hex: image_of(row) for row in rows.values()}
            rows.delete()
    return removed


def put_back(removed: Images) -> None:
    for label, images in removed.items():
        model = apps.get_model(label)
        insert_rows(model, [model(**values) for values in _read(model, images)])


def swap(other_values: Images) -> Images:
    """Give rows these values, and return those that they had."""
    replaced: Images = defaultdict(dict)
    for label, images in other_values.items():
        model, alike = apps.get_model(label), defaultdict(list)
        for rows in _in_batches(label, images):
            for row in rows.values("id", *set().union(*images.values())):
                key = row["id"].hex
                replaced[label][key] = image_of({name: row[name] for name in images[key]})
        for values in _read(model, images):
            if attnames := frozenset(values) - {"id"}:  # or it was only touched
                alike[attnames].append(SimpleNamespace(**values))
        for attnames, changed in alike.items():
            update_rows(model, changed, attnames)
    return replaced


@cache
def _foreign_keys(model: type[models.Model]) -> list[str]:
    return [field.attname for field in model._meta.fields if field.is_relation]


def _plain(value: object) -> object:
    if isinstance(value, IN_JSON):
        return value
    return b64encode(value).decode() if isinstance(value, bytes | memoryview) else str(value)


def _read(model: type[models.Model], images: Mapping[str, Image]) -> Iterator[Image]:
    read = {field.attname: field.to_python for field in model._meta.fields}
    for key, image in images.items():
        yield {"id": UUID(key)} | {name: read[name](value) for name, value in image.items()}


def _in_batches(label: str, keys: Collection[str]) -> Iterator[models.QuerySet[models.Model]]:
    listed, rows = list(keys), apps.get_model(label)._base_manager  # which leaves none out
    for start in range(0, len(listed), KEYS_PER_QUERY):
        yield rows.filter(pk__in=listed[start : start + KEYS_PER_QUERY])
