"""A campaign's settings: its calendar, its choice of rules and its coins."""

from collections.abc import Mapping
from dataclasses import replace
from typing import Protocol

from django import forms
from django.forms import model_to_dict
from django.http import QueryDict

from campaign.core.forms.base import CampaignForm, PlainForm
from campaign.core.forms.fields import as_validation
from campaign.core.journal import OpenEntry
from campaign.core.models import Campaign
from campaign.core.rules.calendar import (
    Calendar,
    Date,
    Month,
    check_months,
    format_months,
    parse_months,
)
from campaign.core.rules.money import COINAGES, Coinage, parse_rate
from campaign.core.rules.refusal import Refusal
from loyalty.downtime.reads.wishes import later_week_is_prepared, week_is_prepared
from loyalty.models import Contract
from loyalty.rules.registry import LOYALTY_RULES, MORALE_RULES
from loyalty.services.scores import change_rules
from npcs.rules.sheets.registry import SHEETS

from .previews import Exchange, calendar_effects, read_exchange
from .services import change_calendar, change_coins

FIRST_CALENDAR = Calendar(start=Date(1000, 1, 1))
LONGEST_MONTHS = 4000
NORMAL_WAGES = ("trained_wage", "untrained_wage")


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
        help_text=f"Like 14 March 1312. Without a year, it is {FIRST_CALENDAR.start.year}.",
    )
    months = forms.CharField(
        widget=forms.Textarea({"rows": 3, "placeholder": "Thaw 30, Seedtime 31, Harvest 30"}),
        max_length=LONGEST_MONTHS,
        required=False,
        help_text="Each with its length. Blank for the Gregorian calendar.",
    )
    week_length = forms.IntegerField(label="Days in a week", min_value=1, max_value=100, initial=7)
    month_length = forms.IntegerField(
        label="Days in a wage month", min_value=1, max_value=1000, initial=30
    )

    def clean_months(self) -> tuple[Month, ...]:
        with as_validation():
            months = parse_months(self.cleaned_data["months"])
            if format_months(months) != self.initial.get("months"):
                check_months(months)
        self.fields["months"].run_validators(format_months(months))
        return months

    def read_calendar(self, old: Calendar, *, today: int) -> Calendar:
        """The calendar as typed. A date without a year stays in the old one's present year."""
        given, year = self.cleaned_data, old.date(today).year
        when = Date(year, 1, 1)
        new = replace(old, months=given["months"], month_length=given["month_length"], start=when)
        with as_validation("today"):
            if given["today"]:
                when = new.read_date(given["today"], year=year)
            new = new.with_today(when, today=today)
        return new.with_week_length(given["week_length"], today=today)


class CalendarForm(CampaignForm, CalendarFields):
    wages_follow = forms.BooleanField(
        label="Weekly and monthly wages keep their amount if those lengths change",
        required=False,
        help_text="Otherwise they keep their cost for each day.",
    )

    def __init__(self, data: QueryDict | None, campaign: Campaign) -> None:
        names = ("name", "today", "months", "week_length", "month_length")
        super().__init__(data, campaign, initial={name: getattr(campaign, name) for name in names})
        self.fields["today"].required = True
        self.fields["today"].help_text = "This renames the days. To let time pass, use the week."
        if not Contract.objects.serving().filter(campaign=campaign, wage_days__gt=1).exists():
            del self.fields["wages_follow"]

    def clean(self) -> None:
        if self.errors:
            return
        campaign = self.campaign
        self.calendar = self.read_calendar(campaign.calendar, today=campaign.day)
        self.wages_do_follow = self.cleaned_data.get("wages_follow", False)
        moves_its_end = self.calendar.start_of_week(campaign.week + 1) != campaign.week_end
        moves_later_ends = self.calendar.week_length != campaign.week_length
        is_in_the_way = (moves_its_end and week_is_prepared(campaign)) or (
            moves_later_ends and later_week_is_prepared(campaign)
        )
        if is_in_the_way:
            self.add_error(
                "week_length",
                "Orders or choices are waiting for this week or later. Resolve the week first.",
            )

    def effects(self) -> list[str]:
        if not self.is_valid():
            return []
        return list(
            calendar_effects(self.campaign, self.calendar, wages_follow=self.wages_do_follow)
        )

    def save(self, entry: OpenEntry) -> None:
        name = self.cleaned_data["name"]
        change_calendar(entry, name=name, calendar=self.calendar, wages_follow=self.wages_do_follow)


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
    coins = forms.ChoiceField(label="Coinage", choices=titles_of(COINAGES))
    coin_name = forms.RegexField(
        r"^[^\W\d][^\d/#=]*$",
        label="Name of the one coin",
        max_length=30,
        strip=True,
        required=False,
        error_messages={"invalid": "Use a word, like crowns or ryo."},
    )
    # Plain text, since they are read in the coins that this same form chooses.
    trained_wage = forms.CharField(label="Normal day’s wage, trained", max_length=100)
    untrained_wage = forms.CharField(label="Normal day’s wage, untrained", max_length=100)
    rate = forms.CharField(
        label="Rate of exchange",
        max_length=100,
        required=False,
        help_text="Old coins = new coins, like 1 gp = 10 crowns. Blank for the rate shown below.",
    )

    def __init__(self, data: QueryDict | None, campaign: Campaign) -> None:
        wages = {name: campaign.format_money(getattr(campaign, name)) for name in NORMAL_WAGES}
        initial = {"coins": campaign.coins, "coin_name": campaign.coin_name, **wages}
        super().__init__(data, campaign, initial=initial)
        self.coinage: Coinage | None = None  # as chosen, once that much of the form can be read

    def clean_coin_name(self) -> str:
        name: str = self.cleaned_data["coin_name"]
        chosen = COINAGES.get(self.cleaned_data.get("coins", ""))
        if name and name != self.campaign.coin_name and chosen and len(chosen.coins) > 1:
            raise forms.ValidationError("Those coins have their names. Choose One coin to name it.")
        return name

    def clean(self) -> None:
        given, old = self.cleaned_data, self.campaign.coinage
        if self.errors.keys() - NORMAL_WAGES:
            return
        new = COINAGES[given["coins"]].named(given["coin_name"])
        if given["coins"] == self.campaign.coins:
            new = new.valued_at(old.worth)
        with as_validation("rate"):
            self.coinage = parse_rate(given["rate"], old, new) if given["rate"] else new
        for name in given.keys() & NORMAL_WAGES:
            if given[name] == self.initial[name]:  # still in the old coins
                given[name] = getattr(self.campaign, name)
                continue
            try:
                given[name] = self.coinage.parse(given[name])
            except Refusal as refusal:
                self.add_error(name, str(refusal))

    def exchange(self) -> Exchange | None:
        old, new = self.campaign.coinage, self.coinage
        if new is None or new == old:
            return None
        wages = [
            (
                f"Normal wage, {name.removesuffix('_wage')}",
                self.initial[name],
                new.format(self.cleaned_data[name]),
            )
            for name in NORMAL_WAGES
            if name in self.cleaned_data
        ]
        return read_exchange(self.campaign, new, wages)

    def save(self, entry: OpenEntry) -> None:
        assert self.coinage
        columns = {name: self.cleaned_data[name] for name in ("coins", "coin_name", *NORMAL_WAGES)}
        change_coins(entry, coin_worth=str(self.coinage.worth), **columns)
