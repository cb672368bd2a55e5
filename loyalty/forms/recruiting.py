from django import forms
from django.http import QueryDict

from campaign.core.forms.base import CampaignForm
from campaign.core.forms.fields import MoneyField
from campaign.core.journal import OpenEntry
from campaign.core.models import Campaign
from npcs.rules.roles import ROLES

from ..models import Advert
from ..services.recruiting import advertise
from .hiring import EmployerFields


class AdvertForm(EmployerFields, CampaignForm):
    role = forms.CharField(label="Wanted", max_length=60, initial="porter")
    means = forms.ChoiceField(label="By", choices=Advert.Means.choices)
    cost = MoneyField(required=False)
    days = forms.IntegerField(
        label="Days until they come",
        min_value=0,
        max_value=3660,
        initial=7,
        help_text="0 for at once.",
    )
    applicants = forms.IntegerField(label="How many come", min_value=0, max_value=30, initial=3)
    field_order = ["employer", "role", "means", "cost", "days", "applicants"]

    def __init__(self, data: QueryDict | None, campaign: Campaign) -> None:
        super().__init__(data, campaign)
        self.suggest("role", list(ROLES))

    def save(self, entry: OpenEntry) -> Advert:
        given = self.cleaned_data
        return advertise(
            entry,
            employer=given["employer"],
            party=given["party"],
            role=given["role"],
            means=given["means"],
            cost=given["cost"],
            days=given["days"],
            applicants=given["applicants"],
        )
