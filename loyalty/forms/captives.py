"""Conditions, what follows a failed morale check, and what becomes of a captive."""

from typing import Any

from django import forms

from campaign.core.forms.base import CampaignForm
from campaign.core.forms.fields import MoneyField
from campaign.core.models import Campaign, Character
from npcs.models import NPC
from npcs.rules.conditions import CONDITIONS

from ..services.morale import FALTERINGS


class ConditionsForm(CampaignForm):
    conditions = forms.MultipleChoiceField(widget=forms.CheckboxSelectMultiple, required=False)
    other = forms.CharField(label="Another", max_length=30, required=False)

    def __init__(self, data: Any, campaign: Campaign, npc: NPC) -> None:
        super().__init__(data, campaign, initial={"conditions": npc.conditions})
        self.names = list(dict.fromkeys([*CONDITIONS, *npc.conditions]))
        self.fields["conditions"].choices = zip(self.names, self.names, strict=True)  # type: ignore[attr-defined]

    def clean(self) -> dict[str, Any]:
        super().clean()
        typed = self.cleaned_data.get("other", "")
        other = next((name for name in self.names if name.casefold() == typed.casefold()), typed)
        named = [*self.cleaned_data.get("conditions", []), other]
        return {"conditions": list(dict.fromkeys(filter(None, named)))}


class FalterForm(CampaignForm):
    how = forms.ChoiceField(label="What they do", choices=FALTERINGS)
    for_good = forms.BooleanField(label="They do not come back: end their service", required=False)


class SurrenderForm(CampaignForm):
    captor = forms.ModelChoiceField(
        Character.objects.filter(retired=False),
        label="Held by",
        required=False,
        empty_label="The enemy",
    )


class QuestionForm(CampaignForm):
    learned = forms.CharField(
        label="What they tell", widget=forms.Textarea({"rows": 3}), max_length=2000, required=False
    )
    tortured = forms.BooleanField(label="Under torture", required=False)


class RansomForm(CampaignForm):
    amount = MoneyField(label="Price")
    to_party = forms.BooleanField(label="Into the party’s purse", required=False)


class SaleForm(RansomForm):
    lawful = forms.BooleanField(
        label="The law of this land allows it",
        error_messages={"required": "Captives can be sold only where the law allows."},
    )

    def clean(self) -> None:
        self.cleaned_data.pop("lawful", None)
