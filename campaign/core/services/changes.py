"""Saying what an edit changed, from what to what."""

from collections.abc import Iterable, Mapping

from django.db import models

from ..journal import OpenEntry
from ..models import Campaign, JournalledRow

LONGEST_QUOTED = 60
Shown = Mapping[str, str]  # values by their labels


def edit(entry: OpenEntry, row: JournalledRow | Campaign, name: str, /, **fields: object) -> str:
    """Change the row, and return the sentence that tells of it."""
    before = fields_in_words(row, fields)
    entry.change(row, **fields)
    return what_changed(name, before, fields_in_words(row, fields))


def fields_in_words(row: models.Model, names: Iterable[str]) -> dict[str, str]:
    shown: dict[str, str] = {}
    for field in row._meta.fields:
        if field.name not in names:
            continue
        value = getattr(row, field.name)
        if isinstance(value, dict):
            shown |= values_in_words(value)
        else:
            label = dict(field.flatchoices).get(value) if field.choices else None
            shown[str(field.verbose_name)] = _in_words(label or value)
    return shown


def values_in_words(values: Mapping[str, object]) -> dict[str, str]:
    return {name.replace("_", " "): _in_words(value) for name, value in values.items()}


def what_changed(name: str, before: Shown, after: Shown) -> str:
    return f"{name}: {changes_between(before, after) or 'nothing changed'}."


def changes_between(before: Shown, after: Shown) -> str:
    changes = []
    for label in {**before, **after}:
        old, new = before.get(label, ""), after.get(label, "")
        if old == new:
            continue
        if max(len(old), len(new)) > LONGEST_QUOTED:
            changes.append(f"{label} rewritten")
        elif old:
            changes.append(f"{label} {old} → {new or 'blank'}")
        else:
            changes.append(f"{label} now {new}")
    return "; ".join(changes)


def _in_words(value: object) -> str:
    match value:
        case None:
            return ""
        case bool():
            return "yes" if value else "no"
        case dict():
            return " ".join(filter(None, map(_in_words, value.values())))
        case list() | tuple():
            return ", ".join(map(_in_words, value))
        case _:
            return " ".join(str(value).split())
