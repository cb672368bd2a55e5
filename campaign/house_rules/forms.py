"""A campaign's settings: its calendar, its choice of rules and its coins."""

from collections.abc import Mapping
from dataclasses import replace
from typing import Protocol

from django import forms
from django.forms import model_to_dict
from django.http import QueryDict

from campaign.core.forms.base import CampaignForm, PlainForm
from campaign.core.forms.fields import MoneyField, as_validation
from campaign.core.journal import OpenEntry
from campaign.core.models import Campaign
from campaign.core.rules.calendar import Calendar, Date, parse_months
from campaign.core.rules.money import COINAGES
from campaign.core.services.campaigns import change_settings
from loyalty.downtime.reads.wishes import week_is_prepared
from loyalty.rules.registry import LOYALTY_RULES, MORALE_RULES
from loyalty.services.scores import change_rules
from npcs.rules.sheets.registry import SHEETS

FIRST_YEAR = 1000


class Titled(Protocol):
    @property
    def title(self) -> str: ...


def titles_of(registry: Mapping[str, Titled]) -> dict[str, str]:
    return {key: part.title for key, part in registry.items()}


class CalendarFields(PlainForm):
    name = forms.CharField(max_length=100)
    today = forms.CharField(
        label="Today’s date in the game",
        max_length=100,
        required=False,
        help_text="Like 14 March 1312.",
    )
    months = forms.CharField(
        widget=forms.Textarea({"rows": 3, "placeholder": "Thaw 30, Seedtime 31, Harvest 30"}),
        max_length=4000,
        required=False,
        help_text="Each with its length. Blank for the Gregorian calendar.",
    )
    week_length = forms.IntegerField(label="Days in a week", min_value=1, max_value=100, initial=7)
    month_length = forms.IntegerField(
        label="Days in a wage month", min_value=1, max_value=1000, initial=30
    )

    def clean_months(self) -> str:
        with as_validation():
            months = parse_months(self.cleaned_data["months"])
        return ", ".join(f"{month.name} {month.days}" for month in months)

    def read_start_date(self, day: int) -> str:
        """The date of the campaign's first day, which is `day` days before the one typed."""
        calendar = Calendar(parse_months(self.cleaned_data["months"]), start=Date(FIRST_YEAR, 1, 1))
        if typed := self.cleaned_data["today"]:
            with as_validation("today"):
                calendar = replace(calendar, start=calendar.read_date(typed, year=FIRST_YEAR))
        return " ".join(map(str, calendar.date(-day)))


class CalendarForm(CampaignForm, CalendarFields):
    def __init__(self, data: QueryDict | None, campaign: Campaign) -> None:
        names = ("name", "today", "months", "week_length", "month_length")
        super().__init__(data, campaign, initial={name: getattr(campaign, name) for name in names})
        self.fields["today"].required = True
        self.fields["today"].help_text = "This renames the days. To let time pass, use the week."

    def clean_week_length(self) -> int:
        days: int = self.cleaned_data["week_length"]
        if days != self.campaign.week_length and week_is_prepared(self.campaign):
            raise forms.ValidationError(
                "Orders or choices are waiting for this week’s end. Resolve the week first."
            )
        return days

    def clean(self) -> None:
        if not self.errors:
            self.start_date = self.read_start_date(self.campaign.day)

    def save(self, entry: OpenEntry) -> None:
        given = self.cleaned_data
        change_settings(
            entry,
            subject="name or calendar",
            name=given["name"],
            months=given["months"],
            week_length=given["week_length"],
            month_length=given["month_length"],
            start_date=self.start_date,
        )


class RulesForm(CampaignForm):
    sheet = forms.ChoiceField(label="Stat sheet for new NPCs", choices=titles_of(SHEETS))
    loyalty_rules = forms.ChoiceField(label="Loyalty", choices=titles_of(LOYALTY_RULES))
    morale_rules = forms.ChoiceField(label="Morale", choices=titles_of(MORALE_RULES))

    def __init__(self, data: QueryDict | None, campaign: Campaign) -> None:
        super().__init__(data, campaign, initial=model_to_dict(campaign, self.base_fields))

    def save(self, entry: OpenEntry) -> None:
        given = self.cleaned_data
        change_rules(
            entry,
            sheet=given["sheet"],
            loyalty_rules=given["loyalty_rules"],
            morale_rules=given["morale_rules"],
        )


class CoinsForm(CampaignForm):
    coins = forms.ChoiceField(
        label="Coinage",
        choices=titles_of(COINAGES),
        help_text="Amounts keep their number of smallest coins.",
    )
    coin_name = forms.RegexField(
        r"^[^\W\d][^\d/#]*$",
        label="Name of the one coin",
        max_length=30,
        strip=True,
        required=False,
        error_messages={"invalid": "Use a word, like crowns or ryo."},
    )
    trained_wage = MoneyField(label="Normal day’s wage, trained")
    untrained_wage = MoneyField(label="Normal day’s wage, untrained")

    def __init__(self, data: QueryDict | None, campaign: Campaign) -> None:
        super().__init__(data, campaign, initial=model_to_dict(campaign, self.base_fields))

    def save(self, entry: OpenEntry) -> None:
        given = self.cleaned_data
        change_settings(
            entry,
            subject="coins or normal wages",
            coins=given["coins"],
            coin_name=given["coin_name"],
            trained_wage=given["trained_wage"],
            untrained_wage=given["untrained_wage"],
        )
