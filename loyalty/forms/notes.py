"""A player's notes on a hireling, and the GM's word on who wrote the imported ones."""

from django import forms
from django.db.models import QuerySet
from django.http import QueryDict
from django.utils.text import Truncator

from campaign.core.forms.base import CampaignForm
from campaign.core.journal import OpenEntry
from campaign.core.models import Campaign, Membership
from npcs.models import NPC

from ..models import Note
from ..services.notes import give_notes, keep_note

MOST_CLAIMED = 50


class NoteForm(CampaignForm):
    text = forms.CharField(
        label="Your notes", widget=forms.Textarea({"rows": 8}), max_length=10_000, required=False
    )

    def save(self, entry: OpenEntry, npc: NPC, member: Membership) -> None:
        keep_note(entry, npc=npc, member=member, text=self.cleaned_data["text"])


class ClaimsForm(CampaignForm):
    """The GM says who wrote each note that came without a writer."""

    def __init__(self, data: QueryDict | None, campaign: Campaign, notes: QuerySet[Note]) -> None:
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

    def save(self, entry: OpenEntry) -> None:
        given = self.cleaned_data
        writers = {note: self.members.get(given[name]) for name, note in self.notes.items()}
        give_notes(entry, writers=writers)
