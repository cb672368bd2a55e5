from typing import Any

from django import forms
from django.db.models import Q

from campaign.core.forms.base import CampaignForm, EditForm
from campaign.core.forms.fields import DayField
from campaign.core.models import Campaign, Character

from ..models import NPC, Faction, Memory
from ..reads.search import everyone, words_in
from ..reads.ties import RELATIONS
from ..rules.text import fold, sorting_key
from .fields import ComingDayField, rows
from .people import NOTES_HINT

MOST_SUGGESTIONS = 30
# Each label, with its kind of tie and whether the NPC whose page it is stands at the foot.
WAYS = {
    label: (kind, bool(at_foot))
    for kind, labels in RELATIONS.items()
    for at_foot, label in enumerate(labels)
}


class FactionForm(EditForm[Faction]):
    class Meta:
        model = Faction
        fields = ["name", "notes"]
        widgets = {"notes": rows(5)}
        help_texts = {"notes": NOTES_HINT}


class TieForm(CampaignForm):
    relation = forms.ChoiceField(choices={label: label for label in WAYS})
    other = forms.CharField(label="Whom", max_length=100)

    def __init__(self, data: Any, campaign: Campaign, npc: NPC) -> None:
        super().__init__(data, campaign)
        self.npc = npc
        self.others = everyone(campaign).exclude(pk=npc.pk)
        self.fields["other"].widget.attrs |= {"list": "matches", "autocomplete": "off"}

    def matches(self) -> list[str]:
        """Names to suggest, narrowed by what has been typed."""
        typed = [Q(folded_name__contains=word) for word in words_in(self["other"].data or "")]
        names = self.others.filter(*typed, archived=False).values_list("name", flat=True)
        return list(names[:MOST_SUGGESTIONS])

    def clean_other(self) -> NPC:
        name = self.cleaned_data["other"]
        found = list(self.others.filter(folded_name=sorting_key(name)))
        found = [npc for npc in found if not npc.archived] or found
        if not found:
            itself = fold(name) == fold(self.npc.name)
            raise forms.ValidationError(f"Nobody {'else ' * itself}is called {name}.")
        if found[1:]:
            raise forms.ValidationError(f"{len(found)} NPCs are called {name}. Rename one first.")
        return found[0]

    def clean(self) -> dict[str, Any]:
        if self.errors:
            return {}
        kind, at_foot = WAYS[self.cleaned_data["relation"]]
        other = self.cleaned_data["other"]
        head, foot = (other, self.npc) if at_foot else (self.npc, other)
        return {"npc": head, "kind": kind, "other": foot}


class MemoryForm(EditForm[Memory]):
    character = forms.ModelChoiceField(
        Character.objects.all(), label="Toward", empty_label="The whole party", required=False
    )
    happened = DayField(label="When", required=False, help_text="Today, unless you say.")
    due = ComingDayField(label="It falls due", required=False, help_text="A date, or “in 2 weeks”.")

    class Meta:
        model = Memory
        fields = ["what", "feeling", "character", "happened", "consequence", "due", "settled"]
        labels = {
            "feeling": "Remembered as a",
            "consequence": "What will come of it, if anything",
            "settled": "Settled: repaid, avenged or forgiven",
        }
        widgets = {name: forms.TextInput({"class": "wide"}) for name in ("what", "consequence")}

    def __init__(self, data: Any, campaign: Campaign, memory: Memory | None = None) -> None:
        super().__init__(data, campaign, memory)
        offered: Any = self.fields["character"]
        offered.queryset = offered.queryset.filter(
            Q(retired=False) | Q(pk=self.instance.character_id)
        )
        if not memory:
            del self.fields["settled"]

    def clean(self) -> dict[str, Any] | None:
        given, today = self.cleaned_data, self.campaign.day
        if self.errors:
            return given
        if given["happened"] is None:
            given["happened"] = today
        if given["happened"] > today:
            self.add_error("happened", f"That lies ahead. Today is {self.campaign.today}.")
        elif given["due"] is None:
            if given["consequence"]:
                self.add_error("due", "Say when it falls due.")
        elif not given["consequence"]:
            self.add_error("consequence", "Say what falls due on that day.")
        elif given["due"] < given["happened"]:
            self.add_error(
                "due", f"{self.campaign.calendar.format(given['due'])} is before the deed."
            )
        return super().clean()
