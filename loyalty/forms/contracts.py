"""Stationing someone, and ending their service."""

from collections.abc import Iterable

from django import forms
from django.http import QueryDict

from campaign.core.forms.base import CampaignForm
from campaign.core.journal import OpenEntry
from campaign.core.models import Campaign
from npcs.models import NPC

from ..models import Contract, Whereabouts
from ..services.contracts import ENDINGS, end_service, record_death, station
from ..services.pay import advance_on_leaving

CHOSEN_ENDINGS = ("dismissed", "left", "deserted", "betrayed")
SETTLE = "Pay all that is owed now"


class EndForm(CampaignForm):
    ending = forms.ChoiceField(
        label="How it ends",
        choices={key: label for key, label in ENDINGS.items() if key in CHOSEN_ENDINGS},
    )
    what = forms.CharField(label="What the players see", max_length=200, required=False)
    settle = forms.BooleanField(label=SETTLE, required=False)
    hand_back = forms.BooleanField(
        required=False, help_text="Otherwise they keep it, and it counts if they are rehired."
    )

    def __init__(
        self, data: QueryDict | None, campaign: Campaign, contract: Contract, ending: str
    ) -> None:
        super().__init__(
            data, campaign, initial={"ending": ending, "settle": ending == "dismissed"}
        )
        self.contract = contract
        if advance := advance_on_leaving(campaign, contract):
            money = campaign.format_money(advance)
            self.fields["hand_back"].label = f"They hand back their advance of {money}"
        else:
            del self.fields["hand_back"]

    def save(self, entry: OpenEntry) -> None:
        given = self.cleaned_data
        end_service(
            entry,
            contract=self.contract,
            ending=given["ending"],
            what=given["what"],
            settle=given["settle"],
            hand_back=given.get("hand_back", False),
        )


class DeathForm(CampaignForm):
    what = forms.CharField(label="How they died", max_length=200, required=False)

    def save(self, entry: OpenEntry, npc: NPC, contract: Contract | None) -> None:
        record_death(entry, npc=npc, contract=contract, what=self.cleaned_data["what"])


class StationForm(CampaignForm):
    whereabouts = forms.ChoiceField(choices=Whereabouts.choices)
    place = forms.CharField(label="Where", max_length=100, required=False)

    def save(self, entry: OpenEntry, contracts: Iterable[Contract]) -> None:
        given = self.cleaned_data
        station(entry, contracts=contracts, whereabouts=given["whereabouts"], place=given["place"])
