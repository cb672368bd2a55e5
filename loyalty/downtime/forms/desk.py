"""The GM's choices on the desk. They are drafts, so they are saved without a journal entry."""

from django import forms

from campaign.core.forms.base import CampaignForm
from campaign.core.forms.fields import MoneyField
from loyalty.rules.payroll import ACTIONS, Choice

from ..models.weeks import Ruling
from ..reads.accounts import weeks_wages
from ..reads.matters import rules_in_force
from ..week import draft_choice, draft_ruling


class RulingForm(CampaignForm):
    """The GM's word on one matter of the desk."""

    matter = forms.RegexField(r"^[a-z]+-[0-9a-f-]{36}$")
    mode = forms.SlugField(max_length=30)
    level = forms.CharField(max_length=20, required=False)
    dice = forms.CharField(max_length=60, required=False)
    cost = MoneyField(required=False)
    delay = forms.IntegerField(label="Days", min_value=0, max_value=3660, required=False)

    def save(self) -> None:
        given = self.cleaned_data
        ruling = Ruling(
            mode=given["mode"],
            level=given["level"],
            dice=given["dice"],
            rules=rules_in_force(self.campaign),
            cost=given["cost"],
            days=given["delay"],
        )
        draft_ruling(self.campaign, matter=given["matter"], ruling=ruling)


class ChoiceForm(CampaignForm):
    """The GM's choice for one hireling or one purse, in the week's preview."""

    subject = forms.UUIDField()
    action = forms.ChoiceField(choices=ACTIONS, required=False)
    amount = MoneyField(required=False)

    def save(self) -> None:
        given = self.cleaned_data
        amount = given["amount"]
        if amount is None and given["action"] == "part":
            amount = weeks_wages(self.campaign, given["subject"]) // 2
        choice = Choice(given["action"], amount or 0) if given["action"] else None
        draft_choice(self.campaign, subject=given["subject"], choice=choice)
