"""Fields for combatants, dice and numbers that a model already bounds."""

import re
from collections.abc import Callable, Iterable, Mapping, Sequence
from typing import Any

from django import forms
from django.db import models

from campaign.core.forms.fields import as_validation
from campaign.core.rules.notation import Notation, parse_notation

from ..models import Combatant

MOST_HITS = 100


def column(model: type[models.Model], name: str, **options: object) -> forms.Field:
    """The form field of a model's column, with its limits."""
    stored: Any = model._meta.get_field(name)
    field: forms.Field = stored.formfield(**options)
    if isinstance(field, forms.IntegerField):
        field.validators += stored.validators
    return field


def number(
    label: str,
    low: int,
    high: int,
    initial: int | None = None,
    *,
    required: bool = False,
    help_text: str = "",
) -> forms.IntegerField:
    """One with an initial value is always required."""
    return forms.IntegerField(
        label=label,
        min_value=low,
        max_value=high,
        initial=initial,
        required=required or initial is not None,
        help_text=help_text,
    )


def tally(label: str, high: int, low: int = 0) -> forms.IntegerField:
    """One of many numbers, drawn small beside its label."""
    widget = forms.NumberInput({"class": "tally"})
    return forms.IntegerField(
        label=label, min_value=low, max_value=high, required=False, widget=widget
    )


def text(
    label: str, length: int = 100, *, help_text: str = "", widget: forms.Widget | None = None
) -> forms.CharField:
    return forms.CharField(
        label=label, max_length=length, required=False, help_text=help_text, widget=widget
    )


def tick(label: str, *, initial: bool = False) -> forms.BooleanField:
    return forms.BooleanField(label=label, required=False, initial=initial)


def ticks(
    label: str, choices: Mapping[str, str], *, initial: list[str] | None = None
) -> forms.MultipleChoiceField:
    widget = forms.CheckboxSelectMultiple
    return forms.MultipleChoiceField(
        label=label, choices=choices, widget=widget, required=False, initial=initial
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
    label: str,
    combatants: Iterable[Combatant],
    *,
    initial: Sequence[int | str] | None = None,
    required: bool = False,
) -> forms.Field:
    seats = {str(each.seat): each for each in combatants}
    return forms.TypedMultipleChoiceField(
        label=label,
        choices={seat: each.name for seat, each in seats.items()},
        coerce=seats.__getitem__,
        widget=forms.CheckboxSelectMultiple,
        required=required,
        initial=initial,
    )


class DiceField(forms.CharField):
    """A number, or dice."""

    def __init__(
        self,
        label: str,
        parse: Callable[[str], Notation] = parse_notation,
        required: bool = False,
        help_text: str = "",
    ) -> None:
        super().__init__(label=label, max_length=2000, required=required, help_text=help_text)
        self.widget.attrs["autocomplete"] = "off"
        self.parse = parse

    def clean(self, value: object) -> Notation | list[Notation] | None:
        typed = super().clean(value)
        with as_validation():
            return self.read(typed) if typed else None

    def read(self, typed: str) -> Notation | list[Notation]:
        return self.read_one(typed)

    def read_one(self, typed: str) -> Notation:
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
        return [self.read_one(hit) for hit in hits if hit.strip()]


class NumbersField(forms.CharField):
    """Whole numbers with spaces or commas between them."""

    advice = "Type whole numbers, like 12 or 12 7 15."

    def __init__(self, label: str, help_text: str = "") -> None:
        super().__init__(label=label, help_text=help_text, max_length=8000, required=False)
        self.widget.attrs["autocomplete"] = "off"

    def clean(self, value: object) -> list[int]:
        numbers = re.findall(r"[^\s,;]+", super().clean(value))
        if not all(each.isdecimal() and len(each) <= 4 for each in numbers):
            raise forms.ValidationError(self.advice)
        return list(map(int, numbers))


class FacesField(NumbersField):
    advice = "Type the numbers that they show, like 19 4 6."

    def __init__(self, order: str) -> None:
        super().__init__("Real dice", f"In order: {order}. The rest are rolled.")
