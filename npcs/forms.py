from django import forms

from campaign.core.forms.base import EditForm

from .models import NPC


class NPCForm(EditForm[NPC]):
    class Meta:
        model = NPC
        fields = ["name", "description", "notes"]
        widgets = {
            "description": forms.Textarea({"rows": 2}),
            "notes": forms.Textarea({"rows": 5}),
        }
