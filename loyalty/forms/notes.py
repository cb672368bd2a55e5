from typing import Any

from django import forms
from django.db.models import QuerySet
from django.utils.text import Truncator

from campaign.core.forms.base import CampaignForm
from campaign.core.models import Campaign, Membership

from ..models import Note

MOST_CLAIMED = 50


class NoteForm(CampaignForm):
    text = forms.CharField(
        label="Your notes", widget=forms.Textarea({"rows": 8}), max_length=10_000, required=False
    )


class ClaimsForm(CampaignForm):
    """The GM says who wrote each note that came without a writer."""

    def __init__(self, data: Any, campaign: Campaign, notes: QuerySet[Note]) -> None:
        super().__init__(data, campaign)
        self.notes = {f"note-{note.pk}": note for note in notes[:MOST_CLAIMED]}
        members = campaign.memberships.select_related("user").order_by("user__username")
        self.members: dict[str, Membership] = {str(each.pk): each for each in members}
        by_user = {each.user_id: key for key, each in self.members.items()}
        for name, note in self.notes.items():
            self.initial[name] = by_user.get(note.writer_id) if note.writer_id else None
            self.fields[name] = forms.ChoiceField(
                label=f"On {note.npc}, by {note.written_as or 'nobody'}’s player",
                help_text=Truncator(note.text).chars(200),
                choices={"": "Nobody yet"} | {key: str(each) for key, each in self.members.items()},
                widget=forms.Select({"class": "wide"}),
                required=False,
            )

    def clean(self) -> dict[str, Any]:
        chosen = self.cleaned_data.items()
        return {"writers": {self.notes[name]: self.members.get(key) for name, key in chosen}}
