"""The settings for experience and levels."""

from django import forms
from django.http import QueryDict

from campaign.core.forms.base import CampaignForm
from campaign.core.forms.fields import as_validation
from campaign.core.journal import OpenEntry
from campaign.core.models import Campaign
from npcs.forms.experience import Rate
from npcs.reads.experience import ladder_of
from npcs.rules.levels import Tables, read_tables, write_tables
from npcs.services.experience import change_experience_rules


class ExperienceRulesForm(CampaignForm):
    rate = Rate("A hireling’s rate, %", hint="Of a character’s share, unless they have their own.")
    tables = forms.CharField(
        label="Experience for level 2 and onward",
        widget=forms.Textarea({"rows": 12, "placeholder": "Any: 300 900 2,700 6,500"}),
        max_length=20_000,
        required=False,
        help_text="A line for each class. One named Any serves every class without its own. "
        "Leave it all blank for the game’s figures.",
    )

    def __init__(self, data: QueryDict | None, campaign: Campaign) -> None:
        self.ladder = ladder_of(campaign)
        initial = {"rate": self.ladder.rate, "tables": write_tables(self.ladder.tables)}
        super().__init__(data, campaign, initial=initial)

    def clean_tables(self) -> Tables:
        with as_validation():
            return read_tables(self.cleaned_data["tables"]) or self.ladder.game.tables

    def save(self, entry: OpenEntry) -> None:
        change_experience_rules(entry, **self.cleaned_data)
