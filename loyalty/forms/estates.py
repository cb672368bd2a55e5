from django import forms
from django.http import QueryDict

from campaign.core.forms.base import CampaignForm
from campaign.core.forms.fields import MoneyField, set_choices
from campaign.core.journal import OpenEntry
from campaign.core.models import Campaign, Character
from campaign.core.rules.words import listed

from ..models import Contract, Estate
from ..rules.estates import pass_on
from ..services.estates import (
    HEIR_CHOICES,
    come_back,
    describe_passing,
    name_heir,
    owed_on_leaving,
    retinue_of,
    settle_estate,
)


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

    def __init__(self, data: QueryDict | None, campaign: Campaign, estate: Estate) -> None:
        super().__init__(
            data, campaign, initial={"relative": estate.relative, "heir": estate.heir_id}
        )
        self.estate = estate
        heir = self.fields["heir"]
        assert isinstance(heir, forms.ModelChoiceField)
        playing = Character.objects.filter(campaign=campaign, retired=False)
        heir.queryset = playing.exclude(pk=estate.character_id)

    def clean(self) -> None:
        if self.cleaned_data.get("relative") and self.cleaned_data.get("heir"):
            raise forms.ValidationError("There is one heir: a relative, or a fellow adventurer.")

    def save(self, entry: OpenEntry) -> None:
        given = self.cleaned_data
        name_heir(entry, estate=self.estate, relative=given["relative"], heir=given["heir"])


class EstateForm(CampaignForm):
    """The worth of an estate, with a preview of where it goes."""

    coin = MoneyField(required=False)
    goods = MoneyField(label="Goods, valued at", required=False)

    def __init__(
        self, data: QueryDict | None, campaign: Campaign, estate: Estate, **initial: int
    ) -> None:
        super().__init__(data, campaign, initial=initial)
        self.estate = estate

    def amount(self, name: str) -> int:
        """As typed, or as offered while nothing has been sent. A blank is 0."""
        amounts = self.cleaned_data if self.is_bound else self.initial
        return amounts.get(name) or 0


class SettlementForm(EstateForm):
    def __init__(self, data: QueryDict | None, campaign: Campaign, estate: Estate) -> None:
        super().__init__(data, campaign, estate)
        self.balance = estate.character.purse.balance
        if self.balance is not None:
            del self.fields["coin"]

    def consequences(self) -> list[str]:
        estate, heir, money = self.estate, self.estate.heir_name, self.campaign.format_money
        retinue = retinue_of(estate.character)
        owed = sum(owed_on_leaving(self.campaign, contract) for contract in retinue)
        coin = self.amount("coin") if self.balance is None else self.balance
        passing = pass_on(coin, self.amount("goods"), owed)
        lines = [describe_passing(passing, heir)]
        if owed > passing.arrears_paid:
            lines.append(
                f"{money(owed - passing.arrears_paid)} stays owed{heir and f', by {heir}'}."
            )
        if estate.relative:
            lines.append(f"{heir} joins the party at level 1.")
        if serving := listed(list(retinue.serving().values_list("bond__npc__name", flat=True))):
            lines.append(
                f"Leaving service{heir and f', to await an offer from {heir}'}: {serving}."
            )
        if Contract.objects.serving().filter(party=True, bond__character=estate.character).exists():
            lines.append("The party’s hirelings stay on. Transfer them to a new leader.")
        return lines

    def save(self, entry: OpenEntry, presumed: bool) -> None:
        coin, goods = self.amount("coin"), self.amount("goods")
        settle_estate(entry, estate=self.estate, presumed=presumed, coin=coin, goods=goods)


class ReturnForm(EstateForm):
    heir_choice = forms.ChoiceField()
    field_order = ["heir_choice"]

    def __init__(self, data: QueryDict | None, campaign: Campaign, estate: Estate) -> None:
        self.heir = estate.heir if estate.is_settled else None
        held = self.heir.purse.balance if self.heir else None
        if held is None:
            coin = estate.passed_coin
        elif estate.relative:  # whose whole purse is the estate
            coin = held
        else:  # a fellow adventurer has money of their own
            coin = min(held, estate.passed_coin)
        super().__init__(data, campaign, estate, coin=coin, goods=estate.passed_goods)
        choices = {
            key: label for key, label in HEIR_CHOICES.items() if estate.relative or key != "serves"
        }
        set_choices(self.fields["heir_choice"], choices)
        self.fields["heir_choice"].label = estate.heir_name
        self.fields["coin"].label = "Coin, as the estate now stands"
        if not self.heir:
            self.keep_fields()

    def choice(self) -> str:
        chosen: str | None = self.cleaned_data.get("heir_choice") if self.is_bound else None
        return chosen or "yields"

    def consequences(self) -> list[str]:
        name = self.estate.character.name
        if not self.heir:
            return [f"{name} has nothing left." if self.estate.is_settled else "Nothing is taxed."]
        if self.choice() == "refuses":
            return [f"{self.heir} keeps it all, and nothing is taxed."]
        lines = [describe_passing(pass_on(self.amount("coin"), self.amount("goods")), name)]
        if self.choice() == "serves":
            lines.append(
                f"{self.heir} retires as a character, and serves {name} at a trained hand’s wage."
            )
        return lines

    def save(self, entry: OpenEntry) -> None:
        coin, goods = self.amount("coin"), self.amount("goods")
        come_back(entry, estate=self.estate, heir_choice=self.choice(), coin=coin, goods=goods)
