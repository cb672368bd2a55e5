from typing import Any

from django import forms
from django.db.models import F

from campaign.core.forms.base import CampaignForm
from campaign.core.forms.fields import MoneyField
from campaign.core.models import Campaign, Character
from campaign.core.rules.words import listed

from ..models import Contract, Estate
from ..rules.estates import pass_on
from ..services.estates import HEIR_CHOICES, describe_passing, owed_on_leaving, retinue_of


class HeirForm(CampaignForm):
    relative = forms.CharField(
        label="A relative, by name",
        max_length=100,
        required=False,
        help_text="They start at level 1.",
    )
    heir = forms.ModelChoiceField(
        Character.objects.filter(retired=False),
        label="Or a fellow adventurer",
        required=False,
        empty_label="None",
    )

    def __init__(self, data: Any, campaign: Campaign, estate: Estate) -> None:
        super().__init__(
            data, campaign, initial={"relative": estate.relative, "heir": estate.heir_id}
        )
        heirs: Any = self.fields["heir"]
        heirs.queryset = heirs.queryset.exclude(pk=estate.character_id)

    def clean(self) -> None:
        if self.cleaned_data.get("relative") and self.cleaned_data.get("heir"):
            raise forms.ValidationError("There is one heir: a relative, or a fellow adventurer.")


class EstateForm(CampaignForm):
    """The worth of an estate, with a preview of where it goes."""

    coin = MoneyField(required=False)
    goods = MoneyField(label="Goods, valued at", required=False)

    def __init__(self, data: Any, campaign: Campaign, estate: Estate, **initial: Any) -> None:
        super().__init__(data, campaign, initial=initial)
        self.estate = estate

    def clean(self) -> dict[str, Any]:
        return {name: value for name, value in self.cleaned_data.items() if value}

    def given(self) -> dict[str, Any]:
        return self.cleaned_data if self.is_bound else dict(self.initial)


class SettlementForm(EstateForm):
    def __init__(self, data: Any, campaign: Campaign, estate: Estate) -> None:
        super().__init__(data, campaign, estate)
        self.balance = estate.character.purse.balance
        if self.balance is not None:
            del self.fields["coin"]

    def consequences(self) -> list[str]:
        estate, heir, money = self.estate, self.estate.heir_name, self.campaign.format_money
        retinue: Any = retinue_of(estate.character).annotate(name=F("bond__npc__name"))
        owed = sum(owed_on_leaving(self.campaign, contract) for contract in retinue)
        coin = self.given().get("coin", 0) if self.balance is None else self.balance
        passing = pass_on(coin, self.given().get("goods", 0), owed)
        lines = [describe_passing(passing, heir)]
        if owed > passing.arrears_paid:
            lines.append(
                f"{money(owed - passing.arrears_paid)} stays owed{heir and f', by {heir}'}."
            )
        if estate.relative:
            lines.append(f"{heir} joins the party at level 1.")
        if serving := listed([contract.name for contract in retinue if contract.ended is None]):
            lines.append(
                f"Leaving service{heir and f', to await an offer from {heir}'}: {serving}."
            )
        if Contract.objects.serving().filter(party=True, bond__character=estate.character).exists():
            lines.append("The party’s hirelings stay on. Transfer them to a new leader.")
        return lines


class ReturnForm(EstateForm):
    heir_choice = forms.ChoiceField()
    field_order = ["heir_choice"]

    def __init__(self, data: Any, campaign: Campaign, estate: Estate) -> None:
        self.heir = estate.heir if estate.is_settled else None
        held = self.heir.purse.balance if self.heir else None
        # A relative's whole purse is the estate; a fellow adventurer has money of their own.
        coin = (
            estate.passed_coin
            if held is None
            else held
            if estate.relative
            else min(held, estate.passed_coin)
        )
        super().__init__(data, campaign, estate, coin=coin, goods=estate.passed_goods)
        choices = {
            key: label for key, label in HEIR_CHOICES.items() if estate.relative or key != "serves"
        }
        self.fields["heir_choice"] = forms.ChoiceField(label=estate.heir_name, choices=choices)
        self.fields["coin"].label = "Coin, as the estate now stands"
        if not self.heir:
            self.keep_fields()

    def consequences(self) -> list[str]:
        given, name = self.given(), self.estate.character.name
        if not self.heir:
            return [f"{name} has nothing left." if self.estate.is_settled else "Nothing is taxed."]
        if given.get("heir_choice") == "refuses":
            return [f"{self.heir} keeps it all, and nothing is taxed."]
        lines = [describe_passing(pass_on(given.get("coin", 0), given.get("goods", 0)), name)]
        if given.get("heir_choice") == "serves":
            lines.append(
                f"{self.heir} retires as a character, and serves {name} at a trained hand’s wage."
            )
        return lines
