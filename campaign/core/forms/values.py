"""A field's value as a browser sends it, so that what was drawn and what came back compare."""

from collections.abc import Iterable

from django import forms
from django.http import QueryDict


def offered(field: forms.BoundField) -> list[str]:
    """What the field holds when its form is opened."""
    return _texts(field, field.field.prepare_value(field.initial))


def held(field: forms.BoundField) -> list[str]:
    """What it holds now."""
    return _texts(field, field.data) if field.form.is_bound else offered(field)


def needs_seeing(field: forms.BoundField) -> bool:
    """Whether it is wrong, has been changed, or holds anything but its default."""
    if field.errors:
        return True
    texts = held(field)
    if field.form.is_bound and texts != offered(field) and texts != _first_choice(field):
        return True
    if isinstance(field.field, forms.MultipleChoiceField | forms.BooleanField):
        return bool(texts)
    default = _texts(field, field.field.prepare_value(field.field.initial))
    return texts not in ([], ["0"], default, _first_choice(field))


def tidied(values: Iterable[object]) -> list[str]:
    texts = (str(each).replace("\r\n", "\n").strip() for each in values if each is not None)
    return sorted(filter(None, texts))


def refill(form: forms.BaseForm, values: dict[str, list[str]]) -> None:
    """Change what was sent."""
    data = QueryDict(mutable=True)
    data.update(form.data)
    for name, texts in values.items():
        data.setlist(name, texts)
    form.data = data


def in_words(field: forms.BoundField, texts: list[str]) -> str:
    if isinstance(field.field, forms.BooleanField):
        return "ticked" if texts else "unticked"
    labels = _labels(field)
    return f"“{', '.join(labels.get(text, text) for text in texts)}”" if texts else "blank"


def _labels(field: forms.BoundField) -> dict[str, str]:
    return {str(key): str(label) for key, label in getattr(field.field, "choices", ())}


def _texts(field: forms.BoundField, value: object) -> list[str]:
    if isinstance(field.field, forms.BooleanField):
        return ["on"] if value else []
    return tidied(value if isinstance(value, list | tuple) else [value])


def _first_choice(field: forms.BoundField) -> list[str] | None:
    """Where a list with no default starts."""
    if isinstance(field.field, forms.MultipleChoiceField) or field.field.initial is not None:
        return None
    return tidied(list(_labels(field))[:1]) or None
