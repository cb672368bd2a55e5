from django import forms
from django.http import QueryDict

from campaign.core.forms.base import CampaignForm
from campaign.core.journal import OpenEntry
from campaign.core.models import Campaign
from npcs.models import NPC

from ..fight import Fight
from ..models import Encounter
from ..reads.own_rows import OwnRow
from ..services.marking import mark_row, mark_sheet
from .fields import number

MOST_AT_ONCE = 999


class MarkForm(CampaignForm):
    """A player's damage or healing: to their hireling's row if there is one, else to the sheet."""

    damage = number("Damage", 0, MOST_AT_ONCE)
    healing = number("Healing", 0, MOST_AT_ONCE)

    def __init__(
        self, data: QueryDict | None, campaign: Campaign, npc: NPC, row: OwnRow | None
    ) -> None:
        super().__init__(data, campaign)
        self.npc, self.row = npc, row
        if row and row.is_band:  # whether its fallen get up again is for the GM
            self.keep_fields("damage")
            self.fields["damage"].help_text = "One hit, on one of them."

    def clean(self) -> None:
        if self.errors:
            return
        damage, healing = self.cleaned_data["damage"] or 0, self.cleaned_data.get("healing") or 0
        if damage and healing:
            raise forms.ValidationError("Mark the damage and the healing one at a time.")
        if not (damage or healing):
            raise forms.ValidationError(f"Type the {' or the '.join(self.fields)}.")
        self.change = healing - damage

    def save(self, entry: OpenEntry) -> None:
        if not self.row:
            mark_sheet(entry, npc=self.npc, change=self.change)
            return
        fight = Fight(self.campaign, Encounter.objects.get(pk=self.row.encounter))
        [row] = (each for each in fight.seated if each.pk == self.row.id)
        mark_row(entry, fight=fight, row=row, change=self.change)
