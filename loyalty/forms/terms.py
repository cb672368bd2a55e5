"""The terms of a service, for one hireling or for many."""

from collections.abc import Sequence
from contextlib import suppress
from dataclasses import replace
from math import ceil

from django import forms
from django.http import QueryDict

from campaign.core.forms.base import CampaignForm
from campaign.core.forms.fields import DayField, WageField, set_choices
from campaign.core.journal import OpenEntry
from campaign.core.models import Campaign
from campaign.core.rules.money import Wage

from ..models import Contract
from ..services.contracts import (
    change_everyones_terms,
    change_terms,
)
from ..services.terms import ContractTerms, how_often, usual_period
from ..standing import pay_ratio

RARE_PAY = {0: "No", 1: "Uncommon", 2: "Rare", 3: "Very rare", 4: "Priceless"}
RARE_TERMS = ("period", "until", "headcount", "share", "in_kind", "rare_pay", "cohort", "deferring")
MOST_HEADS = 10_000
AS_IT_IS, USUAL = {"": "As it is"}, "usual"
USUAL_PAYDAY = "Monthly for a monthly wage, else weekly"
PAYDAY_RULES = {"": "As it is, or to suit a new wage", USUAL: USUAL_PAYDAY}


def paydays(campaign: Campaign, *others: int) -> dict[str, str]:
    calendar = campaign.calendar
    periods = {calendar.spans[unit] for unit in ("day", "week", "fortnight", "month")}
    return {
        str(days): how_often(campaign, days).capitalize() for days in sorted(periods | {*others})
    }


class TermsFields(CampaignForm):
    role = forms.CharField(max_length=60, required=False)
    wage = WageField(required=False, help_text="For each head. Blank for none.")
    normal_wage = WageField(
        label="Normal wage",
        required=False,
        help_text="The going rate, to judge the pay by. Blank for a volunteer.",
    )
    period = forms.TypedChoiceField(label="Payday", coerce=int, required=False)
    until = DayField(label="Serves until", required=False, help_text="A date, or “in 8 weeks”.")
    headcount = forms.IntegerField(
        min_value=1, max_value=MOST_HEADS, initial=1, required=False, help_text="For a band."
    )
    share = forms.IntegerField(
        label="Treasure share, %",
        min_value=0,
        max_value=1000,
        required=False,
        help_text="100 is a full share.",
    )
    in_kind = forms.CharField(label="Paid in kind", max_length=200, required=False)
    rare_pay = forms.TypedChoiceField(
        label="With rare or magic things", choices=RARE_PAY, coerce=int, required=False
    )
    cohort = forms.BooleanField(label="A cohort, who makes no loyalty checks", required=False)
    deferring = forms.BooleanField(label="Pay is deferred by agreement", required=False)

    def __init__(
        self, data: QueryDict | None, campaign: Campaign, terms: ContractTerms, **initial: object
    ) -> None:
        super().__init__(data, campaign, initial=vars(terms) | initial)
        self.starts = campaign.day
        set_choices(self.fields["period"], {"": USUAL_PAYDAY} | paydays(campaign, terms.period))
        if terms.period == usual_period(campaign, terms.wage):
            self.initial["period"] = ""  # and so it follows a change of wage
        usual = [
            campaign.format_wage(Wage(each))
            for each in (campaign.trained_wage, campaign.untrained_wage)
        ]
        self.suggest("wage", usual)
        self.suggest("normal_wage", usual)

    def pay_percent(self) -> int | None:
        """The wage as typed, against the normal one, unless they are equal or unreadable."""
        with suppress(forms.ValidationError):
            wage, normal, share, in_kind = (
                self.fields[name].clean(self[name].value())
                for name in ("wage", "normal_wage", "share", "in_kind")
            )
            otherwise_paid = bool(share or in_kind)
            ratio = pay_ratio(wage or Wage(), normal or Wage(), otherwise_paid=otherwise_paid)
            if ratio is not None and ratio != 1:
                return round(100 * ratio)
        return None

    def clean_until(self) -> int | None:
        until: int | None = self.cleaned_data["until"]
        if until is not None and until <= self.starts and until != self.initial["until"]:
            raise forms.ValidationError(
                f"{self.campaign.calendar.format(until)} is not ahead. Give its year."
            )
        return until

    def terms(self) -> ContractTerms:
        given = self.cleaned_data
        wage = given["wage"] or Wage()
        return ContractTerms(
            role=given["role"],
            wage=wage,
            normal_wage=given["normal_wage"] or Wage(),
            period=given["period"] or usual_period(self.campaign, wage),
            headcount=given["headcount"] or 1,
            share=given["share"] or 0,
            in_kind=given["in_kind"],
            rare_pay=given["rare_pay"] or 0,
            cohort=given["cohort"],
            deferring=given["deferring"],
            until=given["until"],
        )


class TermsForm(TermsFields):
    def __init__(
        self, data: QueryDict | None, campaign: Campaign, contract: Contract, wage: str = ""
    ) -> None:
        super().__init__(data, campaign, ContractTerms.of(contract))
        self.contract = contract
        if wage:  # a suggestion, shown in place of the stored one
            self.initial["wage"] = wage

    def save(self, entry: OpenEntry) -> None:
        change_terms(entry, contract=self.contract, terms=self.terms())


class ManyTermsForm(CampaignForm):
    wage = WageField(required=False, help_text="For each head.")
    normal_wage = WageField(label="Normal wage", required=False)
    period = forms.ChoiceField(label="Payday", required=False)
    share = forms.IntegerField(
        label="Treasure share, %", min_value=0, max_value=1000, required=False
    )
    deferring = forms.TypedChoiceField(
        label="Pay is deferred by agreement",
        choices=AS_IT_IS | {"yes": "Yes", "no": "No"},
        coerce=lambda answer: answer == "yes",
        empty_value=None,
        required=False,
    )

    def __init__(
        self, data: QueryDict | None, campaign: Campaign, contracts: Sequence[Contract]
    ) -> None:
        super().__init__(data, campaign)
        self.contracts = contracts
        set_choices(self.fields["period"], PAYDAY_RULES | paydays(campaign))

    def new_terms(self, contract: Contract) -> ContractTerms:
        given = {name: value for name, value in self.cleaned_data.items() if value is not None}
        period = given.pop("period")
        terms = replace(ContractTerms.of(contract), **given)
        # As for one hireling, a payday that suited the old wage follows the new one.
        suited = contract.period == usual_period(self.campaign, contract.wage)
        if period == USUAL or (suited and not period):
            period = usual_period(self.campaign, terms.wage)
        return replace(terms, period=int(period or contract.period))

    def weekly_cost(self) -> tuple[int, int]:
        """Now, and under the new terms."""
        now = sum(each.daily_cost for each in self.contracts)
        new = now
        if self.is_valid():
            new = sum(self.new_terms(each).wage.daily * each.paid_heads for each in self.contracts)
        return ceil(now * self.campaign.week_length), ceil(new * self.campaign.week_length)

    def save(self, entry: OpenEntry) -> None:
        change_everyones_terms(entry, terms={each: self.new_terms(each) for each in self.contracts})
