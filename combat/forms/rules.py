"""A campaign's rules for fights."""

from crispy_forms.layout import Layout
from django import forms
from django.http import QueryDict

from campaign.core.forms.base import EditForm
from campaign.core.forms.layout import Fold
from campaign.core.journal import OpenEntry
from campaign.core.models import Campaign
from npcs.forms.fields import Number

from ..models import FightRules, fight_rules
from ..reads.rules import usual_death
from ..rules.games import GAMES
from ..services.fighters import set_fight_rules


class FightRulesForm(EditForm[FightRules]):
    layout = Layout(Fold("A full attack against a horde", "generous_attacks"))

    dead_at = Number("Dead at", -999, 0)

    class Meta:
        model = FightRules
        fields = [
            *("initiative", "down_at", "dead_at", "gm_rules_death", "nameless_die"),
            "generous_attacks",
        ]
        widgets = {"initiative": forms.Select({"class": "wide"})}
        help_texts = {
            "initiative": "For encounters that you prepare from now on.",
            "nameless_die": "Any foe who is not on your list of NPCs, whatever holds for the rest.",
        }

    def __init__(self, data: QueryDict | None, campaign: Campaign) -> None:
        super().__init__(data, campaign, fight_rules(campaign))
        dead_at, usual = self.fields["dead_at"], usual_death(GAMES[campaign.sheet])
        dead_at.help_text = f"A health, like 0 or −10. Blank for the game’s own: {usual}."
        self.fields["down_at"].required = False

    def clean_down_at(self) -> int:
        return self.cleaned_data["down_at"] or 0

    def clean(self) -> None:
        super().clean()
        values = self.cleaned_data
        if self.errors or values["dead_at"] is None:
            return
        if values["gm_rules_death"]:
            self.add_error("dead_at", "Leave this blank, or untick “Dead only when I say”.")
        elif values["dead_at"] > values["down_at"]:
            self.add_error("dead_at", "They still stand at 0, so make this −1 or lower.")

    def save_to(self, entry: OpenEntry) -> None:
        set_fight_rules(entry, **self.cleaned_data)
