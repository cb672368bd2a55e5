import re

from crispy_forms.layout import Layout
from django import forms
from django.forms import model_to_dict
from django.http import QueryDict

from campaign.core.forms.base import CampaignForm, EditForm
from campaign.core.forms.fields import as_validation
from campaign.core.forms.layout import Fold
from campaign.core.journal import OpenEntry
from campaign.core.models import Campaign

from ..models import NPC
from ..portraits import MOST_MEGABYTES, shrink
from ..rules.roles import ROLES
from ..rules.text import LONGEST_STEM, entries, fold
from ..services.people import add_npc, copy_npc, edit_npc, set_health, set_max_health, set_portrait
from .fields import Number, rows

DOCTRINE = ("purpose", "protects", "disengages", "aftermath")
WIDGETS = {"description": rows(2), "notes": rows(4), "goal": forms.TextInput({"class": "wide"})}
NOTES_HINT = "Markdown works here: **bold**, *italics*, lists and links."
MOST_COPIES = 100


class NPCForm(EditForm[NPC]):
    layout = Layout(
        Fold("Manner and goal", "manner", "goal"), Fold("How they meet trouble", *DOCTRINE)
    )

    class Meta:
        model = NPC
        fields = [
            "name", "occupation", "description", "place", "faction", "tags", "notes",
            "manner", "goal", *DOCTRINE,
        ]  # fmt: skip
        widgets = WIDGETS
        help_texts = {"notes": NOTES_HINT, "tags": "With commas between them."}

    def __init__(self, data: QueryDict | None, campaign: Campaign, npc: NPC | None = None) -> None:
        super().__init__(data, campaign, npc)
        self.npc = npc
        self.suggest("occupation", list(ROLES))

    def clean_tags(self) -> str:
        with as_validation():
            tags = [tag.lstrip("#") for tag in entries(self.cleaned_data["tags"])]
        return ", ".join({fold(tag): tag for tag in tags if tag}.values())

    def save_to(self, entry: OpenEntry) -> NPC:
        if not self.npc:
            return add_npc(entry, **self.cleaned_data)
        edit_npc(entry, npc=self.npc, **self.cleaned_data)
        return self.npc


class CopyForm(CampaignForm):
    name = forms.CharField(max_length=LONGEST_STEM, help_text="Copies are numbered after it.")
    copies = forms.IntegerField(min_value=1, max_value=MOST_COPIES, initial=1)

    def __init__(self, data: QueryDict | None, campaign: Campaign, npc: NPC) -> None:
        super().__init__(data, campaign, initial={"name": re.sub(r" \d+$", "", npc.name)})
        self.npc = npc

    def save(self, entry: OpenEntry) -> list[NPC]:
        values = self.cleaned_data
        return copy_npc(entry, npc=self.npc, name=values["name"], copies=values["copies"])


class HealthForm(CampaignForm):
    health = forms.IntegerField(label="Health now", min_value=-9999, max_value=99_999)
    max_health = Number("When unhurt", 1, 1_000_000, "Blank for as their sheet has it")

    def __init__(self, data: QueryDict | None, campaign: Campaign, npc: NPC) -> None:
        super().__init__(data, campaign, initial=model_to_dict(npc, self.base_fields))
        if npc.max_health == (npc.stats and npc.stats.max_health):  # so it is changed there
            self.keep_fields("health")

    def save(self, entry: OpenEntry, *, npc: NPC) -> None:
        if "max_health" in self.changed_data:
            set_max_health(entry, npc=npc, most=self.cleaned_data["max_health"])
        if self.changed_data != ["max_health"]:
            set_health(entry, npc=npc, health=self.cleaned_data["health"])


class PortraitForm(CampaignForm):
    picture = forms.FileField(
        required=False,
        widget=forms.FileInput({"accept": "image/*"}),
        help_text=f"Up to {MOST_MEGABYTES} MB. It is cut to a small square.",
    )
    # Not “remove”: a field of that name would hide the method that htmx redraws a form with.
    removed = forms.BooleanField(label="Remove the portrait", required=False)

    def clean_picture(self) -> bytes | None:
        if not (upload := self.cleaned_data["picture"]):
            return None
        if upload.size > MOST_MEGABYTES * 10**6:
            raise forms.ValidationError(f"A picture is at most {MOST_MEGABYTES} MB.")
        with as_validation():
            return shrink(upload)

    def clean(self) -> None:
        if not (self.errors or self.cleaned_data["picture"] or self.cleaned_data.get("removed")):
            raise forms.ValidationError("Choose a picture.")

    def save(self, entry: OpenEntry, *, npc: NPC) -> None:
        set_portrait(entry, npc=npc, picture=self.cleaned_data["picture"])
