from typing import Any

from django import forms

from campaign.core.forms.base import CampaignForm
from campaign.core.forms.fields import MoneyField, WageField
from campaign.core.forms.values import refill
from campaign.core.models import Campaign

from ..models import Contract, Event, EventKind


class SeenDebtForm(CampaignForm):
    seen_debt = forms.IntegerField(widget=forms.HiddenInput)

    def __init__(self, data: Any, campaign: Campaign, owed: int, **initial: Any) -> None:
        super().__init__(data, campaign, initial={"seen_debt": owed, **initial})
        self.owed = owed

    def clean(self) -> None:
        # Redrawn after a refusal, the form has shown the present debt, and so may now pay it.
        refill(self, {"seen_debt": [str(self.owed)]})


class PayForm(SeenDebtForm):
    amount = MoneyField(help_text="Less pays in part. More pays ahead.")

    def __init__(self, data: Any, campaign: Campaign, contract: Contract) -> None:
        a_period = int(contract.daily_cost * contract.period)
        usual = contract.owed if contract.owed > 0 else a_period or None
        affordable = usual and min(usual, contract.purse.balance or usual)
        super().__init__(data, campaign, contract.owed, amount=affordable)

    def owed_afterwards(self) -> int | None:
        amount: int | None = (self.cleaned_data if self.is_bound else self.initial).get("amount")
        return None if amount is None else self.owed - amount


class BonusForm(CampaignForm):
    amount = MoneyField(label="Coin", required=False)
    gift = forms.CharField(label="Or a gift", max_length=200, required=False)
    is_good_treatment = forms.BooleanField(
        label="Count it as good treatment", required=False, initial=True
    )


class PaymentCorrection(CampaignForm):
    paid = MoneyField(label="What was really paid", help_text="0 voids it.")
    agreed = forms.BooleanField(
        label="The rest was deferred by agreement, not missed", required=False
    )

    def __init__(self, data: Any, campaign: Campaign, event: Event) -> None:
        super().__init__(data, campaign, initial={"paid": event.paid, "agreed": event.move.agreed})
        if event.kind != EventKind.PAYDAY:
            del self.fields["agreed"]


class WageCorrection(CampaignForm):
    wage = WageField(label="What the wage really was", help_text="Until it was next changed.")

    def __init__(self, data: Any, campaign: Campaign, event: Event) -> None:
        super().__init__(data, campaign, initial={"wage": event.wage})
