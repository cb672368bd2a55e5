"""Fields that read amounts, wages and dates as people write them."""

from collections.abc import Iterator, Mapping
from contextlib import contextmanager
from typing import Generic, TypeVar

from django import forms

from ..models import Campaign
from ..rules.money import Wage, parse_wage
from ..rules.refusal import Refusal

Value = TypeVar("Value")


@contextmanager
def as_validation(field: str = "") -> Iterator[None]:
    """Name the `field` at fault when the whole form is being cleaned."""
    try:
        yield
    except Refusal as refusal:
        raise forms.ValidationError({field: str(refusal)} if field else str(refusal)) from None


class CampaignField(forms.Field, Generic[Value]):
    """Text read by the campaign's coinage or calendar. `CampaignForm` supplies the campaign."""

    campaign: Campaign
    text = forms.CharField(max_length=100, required=False)

    def read(self, text: str) -> Value:
        raise NotImplementedError

    def write(self, value: Value) -> str:
        raise NotImplementedError

    def to_python(self, value: object) -> Value | None:
        text = self.text.clean(value)
        with as_validation():
            return self.read(text) if text else None

    def prepare_value(self, value: Value | str | None) -> str | None:
        return value if value is None or isinstance(value, str) else self.write(value)

    def widget_attrs(self, widget: forms.Widget) -> dict[str, str]:
        return {"autocomplete": "off"}


class MoneyField(CampaignField[int]):
    def read(self, text: str) -> int:
        return self.campaign.coinage.parse(text)

    def write(self, value: int) -> str:
        return self.campaign.format_money(value)


class WageField(CampaignField[Wage]):
    def read(self, text: str) -> Wage:
        return parse_wage(text, self.campaign.coinage, self.campaign.calendar, days=None)

    def write(self, value: Wage) -> str:
        return self.campaign.format_wage(value) if value.amount else ""


class DayField(CampaignField[int]):
    def read(self, text: str) -> int:
        return self.campaign.calendar.parse(text, today=self.campaign.day)

    def write(self, value: int) -> str:
        return self.campaign.calendar.format(value)


def set_choices(field: forms.Field, options: Mapping[str, str]) -> None:
    assert isinstance(field, forms.ChoiceField)
    field.choices = options
