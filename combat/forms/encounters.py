"""An encounter itself."""

from django import forms

from campaign.core.forms.base import EditForm
from campaign.core.journal import OpenEntry

from ..fight import Fight
from ..models import Encounter
from ..services import encounters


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
