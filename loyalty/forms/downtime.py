from collections.abc import Sequence
from typing import Any

from crispy_forms.layout import Layout
from django import forms
from django.db.models import QuerySet

from campaign.core.forms.base import CampaignForm, EditForm
from campaign.core.forms.fields import MoneyField
from campaign.core.forms.layout import Fold
from campaign.core.models import Campaign, Character, Purse

from ..models import Contract, Project, Report
from ..services.downtime import FULL_SHARE, Claim, portions

EVERYONE_LISTED_UP_TO = 24


class RulingForm(CampaignForm):
    """The GM's word on one matter of the desk."""

    matter = forms.RegexField(r"^[a-z]+-[0-9a-f-]{36}$")
    mode = forms.SlugField(max_length=30)
    level = forms.CharField(max_length=20, required=False)
    dice = forms.CharField(max_length=60, required=False)
    cost = MoneyField(required=False)
    delay = forms.IntegerField(label="Days", min_value=0, max_value=3660, required=False)


class ProjectForm(EditForm[Project]):
    class Meta:
        model = Project
        fields = ["name", "character", "size", "ticks", "closed"]
        labels = {"character": "Whose", "size": "Weeks of work", "ticks": "Done so far"}
        help_texts = {"size": "For one hireling. Two finish in half the time."}

    def __init__(self, data: Any, campaign: Campaign, project: Project) -> None:
        super().__init__(data, campaign, project)
        whose: Any = self.fields["character"]
        whose.empty_label = "The party’s"
        if project._state.adding:
            self.keep_fields("name", "character", "size")


class ReportForm(CampaignForm):
    lines = forms.CharField(
        label="One point on each line", widget=forms.Textarea({"rows": 12}), max_length=500_000
    )

    def __init__(self, data: Any, campaign: Campaign, report: Report) -> None:
        self.stored = {campaign.worded(line): line for line in report.lines}
        initial = {"lines": "\n".join(map(campaign.worded, report.lines))}
        super().__init__(data, campaign, initial=initial)

    def clean_lines(self) -> list[str]:
        """A line that was left alone keeps its amounts and days as numbers."""
        typed = map(str.strip, self.cleaned_data["lines"].splitlines())
        return [self.stored.get(line, line) for line in typed if line]


class TreasureForm(CampaignForm):
    haul = MoneyField(label="The haul")
    as_treatment = forms.BooleanField(
        label="Count a generous or mean share as treatment", required=False, initial=True
    )

    def __init__(
        self, data: Any, campaign: Campaign, purses: Sequence[Purse], hirelings: QuerySet[Contract]
    ) -> None:
        super().__init__(data, campaign)
        if hirelings.count() > EVERYONE_LISTED_UP_TO:
            hirelings = hirelings.filter(share__gt=0)
        usual = [Claim(purse, _usual_share(purse.owner)) for purse in purses]
        usual += [Claim(contract, contract.share) for contract in hirelings]
        self.claimants = {f"share-{claim.claimant.pk}": claim.claimant for claim in usual}
        for name, claim in zip(self.claimants, usual, strict=True):
            band = " each" if claim.weight != claim.share else ""
            self.fields[name] = forms.IntegerField(
                label=f"{claim.name}, %{band}",
                min_value=0,
                max_value=1000,
                initial=claim.share,
                required=False,
            )
        without = (
            name for name, claim in zip(self.claimants, usual, strict=True) if not claim.share
        )
        self.layout = Layout(Fold("Those with no agreed share", *without))
        self.order_fields(["haul", *self.claimants])

    def clean(self) -> dict[str, Any]:
        shares = {name: self.cleaned_data.pop(name, None) or 0 for name in self.claimants}
        claims = [Claim(self.claimants[name], share) for name, share in shares.items()]
        return self.cleaned_data | {"claims": claims}

    def portions(self) -> list[tuple[Claim, int]]:
        if not self.is_valid():
            return []
        divided = portions(self.cleaned_data["haul"], self.cleaned_data["claims"])
        return [(claim, amount) for claim, amount in divided if amount or claim.treatment]


def _usual_share(character: Character | None) -> int:
    estate = getattr(character, "estate", None)
    return FULL_SHARE if character and (not estate or estate.fate == estate.Fate.ALIVE) else 0
