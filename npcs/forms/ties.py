from django import forms
from django.db.models import Q
from django.http import QueryDict

from campaign.core.forms.base import CampaignForm, EditForm
from campaign.core.forms.fields import DayField
from campaign.core.journal import OpenEntry
from campaign.core.models import Campaign, Character

from ..models import NPC, Faction, Memory, Tie
from ..reads.search import everyone, words_in
from ..reads.ties import RELATIONS
from ..rules.text import fold, sorting_key
from ..services import ties
from .fields import ComingDayField, rows
from .people import NOTES_HINT

MOST_SUGGESTIONS = 30
# Each label, with its kind of tie and whether the NPC whose page it is stands at the foot.
WAYS = {
    label: (kind, at_foot)
    for kind, labels in RELATIONS.items()
    for label, at_foot in [(labels.at_head, False), (labels.at_foot, True)]
}


class FactionForm(EditForm[Faction]):
    class Meta:
        model = Faction
        fields = ["name", "notes"]
        widgets = {"notes": rows(5)}
        help_texts = {"notes": NOTES_HINT}

    def save_to(self, entry: OpenEntry, *, faction: Faction | None) -> Faction:
        values = self.cleaned_data
        return ties.save_faction(entry, faction=faction, name=values["name"], notes=values["notes"])


class TieForm(CampaignForm):
    relation = forms.ChoiceField(choices={label: label for label in WAYS})
    other = forms.CharField(label="Whom", max_length=100)

    def __init__(self, data: QueryDict | None, campaign: Campaign, npc: NPC) -> None:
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
            nobody = "Nobody else" if fold(name) == fold(self.npc.name) else "Nobody"
            raise forms.ValidationError(f"{nobody} is called {name}.")
        if len(found) > 1:
            raise forms.ValidationError(f"{len(found)} NPCs are called {name}. Rename one first.")
        return found[0]

    def save(self, entry: OpenEntry) -> Tie:
        kind, at_foot = WAYS[self.cleaned_data["relation"]]
        other = self.cleaned_data["other"]
        head, foot = (other, self.npc) if at_foot else (self.npc, other)
        return ties.tie_npcs(entry, npc=head, kind=kind, other=foot)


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

    def __init__(
        self, data: QueryDict | None, campaign: Campaign, memory: Memory | None = None
    ) -> None:
        super().__init__(data, campaign, memory)
        offered = self.fields["character"]
        assert isinstance(offered, forms.ModelChoiceField)
        in_play_or_named = Q(retired=False) | Q(pk=self.instance.character_id)
        offered.queryset = Character.objects.filter(in_play_or_named, campaign=campaign)

    def clean(self) -> None:
        super().clean()
        given, today = self.cleaned_data, self.campaign.day
        if self.errors:
            return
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


class NewMemoryForm(MemoryForm):
    def __init__(self, data: QueryDict | None, campaign: Campaign, holder: NPC | Faction) -> None:
        super().__init__(data, campaign)
        self.holder = holder
        del self.fields["settled"]

    def save_to(self, entry: OpenEntry) -> Memory:
        return ties.remember(entry, holder=self.holder, **self.cleaned_data)


class AmendMemoryForm(MemoryForm):
    def __init__(self, data: QueryDict | None, campaign: Campaign, memory: Memory) -> None:
        super().__init__(data, campaign, memory)
        self.memory = memory

    def save_to(self, entry: OpenEntry) -> None:
        ties.amend_memory(entry, memory=self.memory, **self.cleaned_data)
