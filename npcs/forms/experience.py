import re

from django import forms

from ..rules.experience import HIGHEST_RATE, MOST_EXPERIENCE

GROUPED = re.compile(r"[0-9]{1,3}(?:,[0-9]{3})+")


class Points(forms.IntegerField):
    """Experience, which people write as 2,750."""

    widget = forms.TextInput({"inputmode": "numeric", "autocomplete": "off"})

    def __init__(self, label: str, least: int, *, required: bool = True, hint: str = "") -> None:
        super().__init__(
            label=label,
            min_value=least,
            max_value=MOST_EXPERIENCE,
            required=required,
            help_text=hint,
        )

    def to_python(self, value: object) -> int | None:
        if isinstance(value, str) and GROUPED.fullmatch(value.strip()):
            value = value.replace(",", "")
        return super().to_python(value)


class Rate(forms.IntegerField):
    def __init__(self, label: str, *, required: bool = True, hint: str = "") -> None:
        super().__init__(
            label=label, min_value=0, max_value=HIGHEST_RATE, required=required, help_text=hint
        )
