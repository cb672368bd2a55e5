"""The fields of a check's panel."""

from collections.abc import Collection, Mapping
from typing import Any

from django import forms


class PillButtons(forms.RadioSelect):
    as_pills = True
    chances: Mapping[str, str] = {}  # shown on each option
    fixed: Collection[str] = ()  # options that are on, whatever is sent

    def create_option(self, name: str, value: Any, *args: Any, **kwargs: Any) -> dict[str, Any]:
        option = super().create_option(name, value, *args, **kwargs)
        if value in self.fixed:
            option["attrs"] |= {"checked": True, "disabled": True}
        return option | {"chance": self.chances.get(value)}


class TickButtons(PillButtons, forms.CheckboxSelectMultiple):
    pass


class Pills(forms.ChoiceField):
    """A choice shown as a row of buttons. The first is picked unless `initial` names another."""

    widget = PillButtons

    def __init__(self, options: Mapping[str, str], label: str, initial: str = "") -> None:
        super().__init__(choices=options, label=label, initial=initial or next(iter(options)))
        self.options = options


class Ticks(forms.MultipleChoiceField):
    """Choices shown as a row of buttons, of which several may be on."""

    widget = TickButtons

    def __init__(self, options: Mapping[str, str], label: str) -> None:
        super().__init__(choices=options, label=label, required=False)


class Modifier(forms.IntegerField):
    def __init__(
        self,
        label: str,
        low: int = -99,
        high: int = 99,
        *,
        hint: str = "",
        initial: int | None = None,
    ) -> None:
        super().__init__(
            label=label, min_value=low, max_value=high, required=False, initial=initial
        )
        self.widget.attrs["placeholder"] = hint or False


class Phrase(forms.CharField):
    def __init__(self, label: str, longest: int, *, hint: str = "") -> None:
        super().__init__(label=label, max_length=longest, required=False)
        self.widget.attrs |= {"placeholder": hint or False, "autocomplete": "off"}


class Switch(forms.BooleanField):
    def __init__(self, label: str) -> None:
        super().__init__(label=label, required=False)
