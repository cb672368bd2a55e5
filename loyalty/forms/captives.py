"""Conditions, what follows a failed morale check, and what becomes of a captive."""

from django import forms
from django.http import QueryDict

from campaign.core.forms.base import CampaignForm
from campaign.core.forms.fields import MoneyField, set_choices
from campaign.core.journal import OpenEntry
from campaign.core.models import Campaign
from npcs.models import NPC
from npcs.rules.conditions import CONDITIONS

from ..models import Bond, Contract
from ..models.estates import absence_of, characters_at_hand
from ..services.captives import (
    end_captivity,
    hand_over_captive,
    question,
    surrender,
)
from ..services.morale import FALTERINGS, falter, set_conditions


class ConditionsForm(CampaignForm):
    conditions = forms.MultipleChoiceField(widget=forms.CheckboxSelectMultiple, required=False)
    other = forms.CharField(label="Another", max_length=30, required=False)

    def __init__(self, data: QueryDict | None, campaign: Campaign, npc: NPC) -> None:
        super().__init__(data, campaign, initial={"conditions": npc.conditions})
        self.npc = npc
        self.names = {name: name for name in [*CONDITIONS, *npc.conditions]}
        set_choices(self.fields["conditions"], self.names)

    def save(self, entry: OpenEntry) -> str:
        typed = self.cleaned_data["other"]
        other = next((name for name in self.names if name.casefold() == typed.casefold()), typed)
        named = filter(None, [*self.cleaned_data["conditions"], other])
        return set_conditions(entry, npc=self.npc, conditions=list(dict.fromkeys(named)))


class FalterForm(CampaignForm):
    how = forms.ChoiceField(label="What they do", choices=FALTERINGS)
    for_good = forms.BooleanField(label="They do not come back: end their service", required=False)

    def __init__(
        self, data: QueryDict | None, campaign: Campaign, bond: Bond, how: str | None
    ) -> None:
        super().__init__(data, campaign, initial={"how": how})
        self.bond = bond
        if not bond.is_serving:
            del self.fields["for_good"]

    def save(self, entry: OpenEntry) -> None:
        given = self.cleaned_data
        falter(entry, bond=self.bond, how=given["how"], for_good=given.get("for_good", False))


class SurrenderForm(CampaignForm):
    captor = forms.ModelChoiceField(
        characters_at_hand(),
        label="Held by",
        required=False,
        empty_label="The enemy",
    )

    def save(self, entry: OpenEntry, npc: NPC, contract: Contract | None) -> None:
        surrender(entry, npc=npc, contract=contract, captor=self.cleaned_data["captor"])


class HandOverForm(CampaignForm):
    captor = forms.ModelChoiceField(characters_at_hand(), label="To", empty_label=None)

    def __init__(self, data: QueryDict | None, campaign: Campaign, bond: Bond) -> None:
        super().__init__(data, campaign)
        self.bond = bond
        captor = self.fields["captor"]
        assert isinstance(captor, forms.ModelChoiceField)
        others = characters_at_hand().filter(campaign=campaign).exclude(pk=bond.character_id)
        captor.queryset = others

    def save(self, entry: OpenEntry) -> None:
        hand_over_captive(entry, bond=self.bond, captor=self.cleaned_data["captor"])


class QuestionForm(CampaignForm):
    learned = forms.CharField(
        label="What they tell", widget=forms.Textarea({"rows": 3}), max_length=2000, required=False
    )
    tortured = forms.BooleanField(label="Under torture", required=False)

    def save(self, entry: OpenEntry, bond: Bond) -> bool:
        given = self.cleaned_data
        return question(entry, bond=bond, learned=given["learned"], tortured=given["tortured"])


class FateForm(CampaignForm):
    """Confirms an end to captivity that brings in no money."""

    def __init__(self, data: QueryDict | None, campaign: Campaign, bond: Bond) -> None:
        super().__init__(data, campaign)
        self.bond = bond

    def save(self, entry: OpenEntry, fate: str) -> None:
        end_captivity(entry, bond=self.bond, fate=fate)


class RansomForm(FateForm):
    amount = MoneyField(label="Price")
    to_party = forms.BooleanField(label="Into the party’s purse", required=False)

    def __init__(self, data: QueryDict | None, campaign: Campaign, bond: Bond) -> None:
        super().__init__(data, campaign, bond)
        if absence := absence_of(bond.character):
            self.initial["to_party"] = True
            self.fields["to_party"].help_text = f"{bond.character}, who held them, is {absence}."

    def save(self, entry: OpenEntry, fate: str) -> None:
        amount, to_party = self.cleaned_data["amount"], self.cleaned_data["to_party"]
        end_captivity(entry, bond=self.bond, fate=fate, amount=amount, to_party=to_party)


class SaleForm(RansomForm):
    lawful = forms.BooleanField(
        label="The law of this land allows it",
        error_messages={"required": "Captives can be sold only where the law allows."},
    )
