from collections.abc import Sequence

from crispy_forms.layout import Layout
from django import forms
from django.db.models import QuerySet
from django.http import QueryDict

from campaign.core.forms.base import CampaignForm
from campaign.core.forms.fields import MoneyField
from campaign.core.forms.layout import Fold
from campaign.core.journal import OpenEntry
from campaign.core.models import Campaign, Character, Purse
from campaign.core.receipts import for_the_sheet
from loyalty.models import Contract
from loyalty.models.estates import absence_of

from ..services.treasure import FULL_SHARE, Claim, divide_treasure, portions

EVERYONE_LISTED_UP_TO = 24


class TreasureForm(CampaignForm):
    haul = MoneyField(label="The haul")
    as_treatment = forms.BooleanField(
        label="Count a generous or mean share as treatment", required=False, initial=True
    )

    def __init__(
        self,
        data: QueryDict | None,
        campaign: Campaign,
        purses: Sequence[Purse],
        hirelings: QuerySet[Contract],
    ) -> None:
        super().__init__(data, campaign)
        if hirelings.count() > EVERYONE_LISTED_UP_TO:
            hirelings = hirelings.filter(share__gt=0)
        usual = [Claim(purse, _usual_share(purse.owner)) for purse in purses]
        usual += [Claim(contract, contract.share) for contract in hirelings]
        by_field = {f"share-{claim.claimant.pk}": claim for claim in usual}
        self.claimants = {name: claim.claimant for name, claim in by_field.items()}
        for name, claim in by_field.items():
            band = " each" if claim.weight != claim.share else ""
            self.fields[name] = forms.IntegerField(
                label=f"{claim.name}, %{band}",
                min_value=0,
                max_value=1000,
                initial=claim.share,
                required=False,
            )
        without = [name for name, claim in by_field.items() if not claim.share]
        self.layout = Layout(Fold("Those with no agreed share", *without))
        self.order_fields(["haul", *self.claimants])

    def claims(self) -> list[Claim]:
        given = self.cleaned_data
        return [Claim(claimant, given[name] or 0) for name, claimant in self.claimants.items()]

    def portions(self) -> list[tuple[Claim, int]]:
        if not self.is_valid():
            return []
        divided = portions(self.cleaned_data["haul"], self.claims())
        return [(claim, amount) for claim, amount in divided if amount or claim.treatment]

    def for_the_sheets(self) -> list[str]:
        lines = (
            for_the_sheet(claim.claimant, amount)
            for claim, amount in self.portions()
            if isinstance(claim.claimant, Purse)
        )
        return list(filter(None, lines))

    def save(self, entry: OpenEntry) -> None:
        haul, as_treatment = self.cleaned_data["haul"], self.cleaned_data["as_treatment"]
        divide_treasure(entry, haul=haul, claims=self.claims(), as_treatment=as_treatment)


def _usual_share(character: Character | None) -> int:
    return FULL_SHARE if character and not absence_of(character) else 0
