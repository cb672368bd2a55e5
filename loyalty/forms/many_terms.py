"""New terms for many hirelings at once."""

from collections.abc import Sequence
from dataclasses import replace
from math import ceil

from django import forms
from django.http import QueryDict

from campaign.core.forms.base import CampaignForm
from campaign.core.forms.fields import WageField, set_choices
from campaign.core.journal import OpenEntry
from campaign.core.models import Campaign

from ..models import Contract
from ..services.contracts import change_everyones_terms
from ..services.terms import ContractTerms, usual_period
from .contracts import USUAL_PAYDAY, paydays

AS_IT_IS = {"": "As it is"}
USUAL = "usual"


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
        set_choices(self.fields["period"], AS_IT_IS | {USUAL: USUAL_PAYDAY} | paydays(campaign))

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
