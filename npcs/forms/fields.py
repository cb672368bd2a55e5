import re
from collections.abc import Callable

from django import forms

from campaign.core.forms.fields import DayField, as_validation
from campaign.core.rules.notation import DASHES

from ..rules.text import entries

LONGEST_ENTRY = 200


def rows(number: int) -> forms.Textarea:
    return forms.Textarea({"rows": number})


class Words(forms.CharField):
    def __init__(self, label: str, hint: str = "", *, wide: bool = False) -> None:
        widget = forms.TextInput({"class": "wide"} if wide else {})
        super().__init__(label=label, help_text=hint, max_length=500, required=False, widget=widget)


class Number(forms.IntegerField):
    """Takes '+2', '−1' and '30%' too, which a browser's number box would drop unseen."""

    def __init__(self, label: str, low: int, high: int, hint: str = "") -> None:
        widget = forms.TextInput({"class": "short", "autocomplete": "off"})
        if low >= 0:  # a phone's number pad has no minus
            widget.attrs["inputmode"] = "numeric"
        super().__init__(
            label=label,
            help_text=hint,
            widget=widget,
            min_value=low,
            max_value=high,
            required=False,
        )

    def to_python(self, value: object) -> int | None:
        typed = "" if value is None else str(value)
        return super().to_python(typed.translate(DASHES).strip().removesuffix("%"))


class Entries(forms.Field):
    """A list, typed one to a line or with commas, of things that `parse` reads."""

    text = forms.CharField(max_length=4000, required=False)

    def __init__(self, label: str, parse: Callable[[str], object], hint: str) -> None:
        super().__init__(label=label, help_text=hint, required=False, widget=rows(2))
        self.parse = parse

    def to_python(self, value: object) -> tuple[object, ...]:
        with as_validation():
            typed = entries(self.text.clean(value))
            if any(len(entry) > LONGEST_ENTRY for entry in typed):
                raise forms.ValidationError(f"Each takes at most {LONGEST_ENTRY} characters.")
            return tuple(map(self.parse, typed))

    def prepare_value(self, value: object) -> object:
        return ", ".join(map(str, value)) if isinstance(value, tuple) else value


class ComingDayField(DayField):
    """A bare span, such as '3 weeks', is counted forward."""

    def read(self, text: str) -> int:
        units = "|".join(self.campaign.calendar.spans)
        is_span = re.fullmatch(rf"(\d+|a)\s*({units})s?", text, re.IGNORECASE)
        return super().read(f"in {text}" if is_span else text)
