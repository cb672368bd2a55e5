from collections.abc import Sequence

from django import forms
from django.http import QueryDict

from campaign.core.forms.base import CampaignForm
from campaign.core.forms.fields import MoneyField
from campaign.core.forms.values import refill
from campaign.core.journal import OpenEntry
from campaign.core.models import Campaign

from ..models import Contract
from ..services.pay import give_bonus, pay_everyone, pay_wages, write_off


class SeenDebtForm(CampaignForm):
    seen_debt = forms.IntegerField(widget=forms.HiddenInput)

    def __init__(
        self, data: QueryDict | None, campaign: Campaign, owed: int, **initial: object
    ) -> None:
        super().__init__(data, campaign, initial={"seen_debt": owed, **initial})
        self.owed = owed

    def clean(self) -> None:
        # Redrawn after a refusal, the form has shown the present debt, and so may now pay it.
        refill(self, {"seen_debt": [str(self.owed)]})


class PayForm(SeenDebtForm):
    amount = MoneyField(help_text="Less pays in part. More pays ahead.")

    def __init__(self, data: QueryDict | None, campaign: Campaign, contract: Contract) -> None:
        a_period = int(contract.daily_cost * contract.period)
        usual = contract.owed if contract.owed > 0 else a_period or None
        affordable = usual and min(usual, contract.purse.balance or usual)
        super().__init__(data, campaign, contract.owed, amount=affordable)
        self.contract = contract

    def owed_afterwards(self) -> int | None:
        amount: int | None = (self.cleaned_data if self.is_bound else self.initial).get("amount")
        return None if amount is None else self.owed - amount

    def save(self, entry: OpenEntry) -> None:
        amount, seen_debt = self.cleaned_data["amount"], self.cleaned_data["seen_debt"]
        pay_wages(entry, contract=self.contract, amount=amount, seen_debt=seen_debt)


class PayEveryoneForm(SeenDebtForm):
    def save(self, entry: OpenEntry, contracts: Sequence[Contract]) -> None:
        pay_everyone(entry, contracts=contracts, seen_debt=self.cleaned_data["seen_debt"])


class WriteOffForm(SeenDebtForm):
    def save(self, entry: OpenEntry, contract: Contract) -> None:
        write_off(entry, contract=contract, seen_debt=self.cleaned_data["seen_debt"])


class BonusForm(CampaignForm):
    amount = MoneyField(label="Coin", required=False)
    gift = forms.CharField(label="Or a gift", max_length=200, required=False)
    is_good_treatment = forms.BooleanField(
        label="Count it as good treatment", required=False, initial=True
    )

    def save(self, entry: OpenEntry, contract: Contract) -> None:
        given = self.cleaned_data
        give_bonus(
            entry,
            contract=contract,
            amount=given["amount"],
            gift=given["gift"],
            is_good_treatment=given["is_good_treatment"],
        )
