"""An encounter itself, and the NPCs to put in it."""

from functools import cached_property

from django import forms

from campaign.core.forms.base import EditForm
from campaign.core.journal import OpenEntry
from npcs.models import NPC
from npcs.reads.search import filtered

from ..fight import Fight
from ..models import Combatant, Encounter
from ..services import encounters, roster
from .base import FightForm
from .fields import column, text

MOST_OFFERED = 12


class EncounterForm(EditForm[Encounter]):
    class Meta:
        model = Encounter
        fields = ["name", "notes", "secret"]
        widgets = {"notes": forms.Textarea({"rows": 3})}

    def save_to(self, entry: OpenEntry, *, fight: Fight | None = None) -> Encounter:
        """Without a fight, the encounter is a new one."""
        if not fight:
            return encounters.prepare_encounter(entry, **self.cleaned_data)
        encounters.edit_encounter(entry, fight=fight, **self.cleaned_data)
        return fight.encounter


class NPCsForm(FightForm):
    title, button = "Add NPCs", "Add"
    preview = "combat/previews.html#npcs"

    q = text("Find", widget=forms.SearchInput({"class": "wide", "autocomplete": "off"}))
    side = column(Combatant, "side")
    visibility = column(Combatant, "visibility")
    npcs = forms.ModelMultipleChoiceField(NPC.objects.all(), required=False)

    def visible_fields(self) -> list[forms.BoundField]:
        """The preview draws the NPCs."""
        return [field for field in super().visible_fields() if field.name != "npcs"]

    @cached_property
    def offered(self) -> list[tuple[NPC, bool]]:
        """Those ticked so far, then the first that match."""
        ticked = list(self.given.get("npcs", ()))
        taken = [each.npc_id for each in self.fight.everyone if each.npc_id]
        found = filtered(self.campaign, {"q": self.given.get("q", "")}).filter(dead=False)
        matches = found.exclude(pk__in=taken)[:MOST_OFFERED]
        ticked = [npc for npc in ticked if npc not in matches] + list(matches)
        return [(npc, npc in self.given.get("npcs", ())) for npc in ticked]

    def save(self, entry: OpenEntry) -> None:
        values = self.cleaned_data
        roster.add_npcs(
            entry,
            fight=self.fight,
            npcs=values["npcs"],
            side=values["side"],
            visibility=values["visibility"],
        )
