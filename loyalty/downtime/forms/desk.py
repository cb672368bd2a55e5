from django import forms

from campaign.core.forms.base import CampaignForm
from campaign.core.forms.fields import MoneyField
from loyalty.rules.payroll import ACTIONS


class RulingForm(CampaignForm):
    """The GM's word on one matter of the desk."""

    matter = forms.RegexField(r"^[a-z]+-[0-9a-f-]{36}$")
    mode = forms.SlugField(max_length=30)
    level = forms.CharField(max_length=20, required=False)
    dice = forms.CharField(max_length=60, required=False)
    cost = MoneyField(required=False)
    delay = forms.IntegerField(label="Days", min_value=0, max_value=3660, required=False)


class ChoiceForm(CampaignForm):
    """The GM's choice for one hireling or one purse, in the week's preview."""

    subject = forms.UUIDField()
    action = forms.ChoiceField(choices=ACTIONS, required=False)
    amount = MoneyField(required=False)
    due = forms.IntegerField(min_value=0, max_value=2**62)
