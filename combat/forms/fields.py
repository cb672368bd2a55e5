"""Fields for combatants, dice and numbers that a model already bounds."""

import re
from collections.abc import Callable, Iterable, Mapping
from typing import Any

from django import forms
from django.db import models

from campaign.core.forms.fields import as_validation
from campaign.core.rules.notation import Notation, parse_notation

from ..models import Combatant

MOST_HITS = 100


def column(model: type[models.Model], name: str, **options: Any) -> forms.Field:
    """The form field of a model's column, with its limits."""
    stored: Any = model._meta.get_field(name)
    field: forms.Field = stored.formfield(**options)
    if isinstance(field, forms.IntegerField):
        field.validators += stored._validators
    return field


def number(label: str, low: int, high: int, initial: int | None = None, **options: Any) -> Any:
    """Needed if it has an initial value, and else optional."""
    options = {"required": initial is not None, "initial": initial} | options
    return forms.IntegerField(label=label, min_value=low, max_value=high, **options)


def tally(label: str, high: int, low: int = 0, **options: Any) -> Any:
    """One of many numbers, drawn small beside its label."""
    return number(label, low, high, widget=forms.NumberInput({"class": "tally"}), **options)


def text(label: str, length: int = 100, **options: Any) -> forms.CharField:
    return forms.CharField(label=label, max_length=length, required=False, **options)


def tick(label: str, **options: Any) -> forms.BooleanField:
    return forms.BooleanField(label=label, required=False, **options)


def ticks(label: str, choices: Mapping[str, str], **options: Any) -> forms.MultipleChoiceField:
    widget = forms.CheckboxSelectMultiple
    return forms.MultipleChoiceField(
        label=label, choices=choices, widget=widget, required=False, **options
    )


def one_of(
    label: str, combatants: Iterable[Combatant], nobody: str = "", initial: int | None = None
) -> forms.TypedChoiceField:
    """Chosen by seat. With `nobody` it may be left blank; otherwise the first is picked."""
    seats = {str(each.seat): each for each in combatants}
    names = {seat: each.name for seat, each in seats.items()}
    return forms.TypedChoiceField(
        label=label,
        choices={"": nobody} | names if nobody else names,
        coerce=seats.__getitem__,
        empty_value=None,
        required=not nobody,
        initial=initial if nobody else next(iter(seats), None),
    )


def some_of(
    label: str, combatants: Iterable[Combatant], required: bool = False, **options: Any
) -> forms.Field:
    seats = {str(each.seat): each for each in combatants}
    return forms.TypedMultipleChoiceField(
        label=label,
        choices={seat: each.name for seat, each in seats.items()},
        coerce=seats.__getitem__,
        widget=forms.CheckboxSelectMultiple,
        required=required,
        **options,
    )


class DiceField(forms.CharField):
    """A number, or dice."""

    def __init__(
        self,
        label: str,
        parse: Callable[[str], Notation] = parse_notation,
        required: bool = False,
        **options: Any,
    ) -> None:
        super().__init__(label=label, max_length=2000, required=required, **options)
        self.widget.attrs["autocomplete"] = "off"
        self.parse = parse

    def clean(self, value: Any) -> Any:
        typed = super().clean(value)
        with as_validation():
            return self.read(typed) if typed else None

    def read(self, typed: str) -> Any:
        dice = self.parse(typed)
        if not dice.handfuls and dice.constant < 0:
            raise forms.ValidationError("Type it without a minus.")
        return dice


class HitsField(DiceField):
    """One hit or several: '7', '2d6 + 1', '5, 3, 1d8' or '5 3 8'."""

    def read(self, typed: str) -> list[Notation]:
        if re.search(r"\d,\d{3}\b", typed):
            raise forms.ValidationError("Commas part hits here. Write a thousand as 1000.")
        hits = re.split(r"[,;]|(?<=\d)\s+(?=\d)", typed)
        if len(hits) > MOST_HITS:
            raise forms.ValidationError(f"Type at most {MOST_HITS} hits at once.")
        read_one = super().read
        return [read_one(hit) for hit in hits if hit.strip()]


class FacesField(forms.CharField):
    def __init__(self, order: str) -> None:
        hint = f"In order: {order}. The rest are rolled."
        super().__init__(label="Real dice", help_text=hint, max_length=8000, required=False)

    def clean(self, value: Any) -> list[int]:
        faces = re.findall(r"[^\s,;]+", super().clean(value))
        if not all(face.isdecimal() and len(face) <= 4 for face in faces):
            raise forms.ValidationError("Type the numbers that they show, like 19 4 6.")
        return list(map(int, faces))
