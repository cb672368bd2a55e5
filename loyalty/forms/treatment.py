from typing import Any

from crispy_forms.layout import Layout
from django import forms

from campaign.core.forms.base import CampaignForm
from campaign.core.forms.fields import as_validation
from campaign.core.forms.layout import Fold
from campaign.core.models import Campaign, Character

from ..cast import Cast
from ..models import Bond, Event
from ..rules.treatment import TREATMENTS, Shift
from ..standing import describe_shift, facts_of, rules_of, scores_of

PREVIEWED = 8


class ShiftFields(CampaignForm):
    treatment = forms.ChoiceField(label="What happened")
    size = forms.IntegerField(
        label="Strength", min_value=1, max_value=7, initial=1, required=False,
        help_text="It stays within the rule’s range.",
    )  # fmt: skip
    how = forms.ChoiceField(
        label="Effect",
        choices={
            "step": "Add to what went before",
            "set": "Set to this strength",
            "lift": "Lift it",
        },
        required=False,
    )

    def __init__(self, data: Any, campaign: Campaign, **options: Any) -> None:
        super().__init__(data, campaign, **options)
        counts = rules_of(campaign).counts
        groups: dict[str, list[tuple[str, str]]] = {}
        for key, each in sorted(TREATMENTS.items(), key=lambda item: not counts(item[0])):
            if each.is_circumstance and not counts(key):
                continue
            group = "Welcome" if each.is_welcome else "Unwelcome"
            group = "How things stand" if each.is_circumstance else group
            group = group if counts(key) else "Remembered, with no effect under these rules"
            groups.setdefault(group, []).append((key, each.label))
        self.fields["treatment"].choices = groups  # type: ignore[attr-defined]

    def shift(self) -> Shift:
        given = self.cleaned_data
        shift = Shift(given["treatment"], given["how"] or "step", given["size"] or 1)
        with as_validation():
            shift.applied_to(0)
        return shift


class TreatmentForm(ShiftFields):
    what = forms.CharField(label="In a few words", max_length=200, required=False)
    by = forms.ModelChoiceField(
        Character.objects.all(), label="Who did it", required=False, empty_label="Their employer"
    )
    witnessed = forms.BooleanField(label="For everyone with the party too", required=False)
    secret = forms.BooleanField(label="Keep this from the players", required=False)
    layout = Layout(Fold("More…", "how", "by", "secret"))
    field_order = ["treatment", "size", "what"]

    def __init__(self, data: Any, campaign: Campaign, cast: Cast, **options: Any) -> None:
        super().__init__(data, campaign, **options)
        self.cast = cast

    def clean(self) -> dict[str, Any] | None:
        if self.errors:
            return None
        given = self.cleaned_data
        bonds = self.cast.pairs(self.cast.character(given["by"] and given["by"].pk))
        if self.cast.npcs and not bonds:
            raise forms.ValidationError("Add a character first, under Party.")
        return {
            "bonds": bonds,
            "shift": self.shift(),
            "what": given["what"],
            "secret": given["secret"],
        }

    def changes(self) -> list[tuple[str, str]]:
        """What it would do to the first few, for the GM to see beforehand."""
        if not self.is_bound:
            first = self.initial.get("treatment")
            data = {
                "treatment": first if first in TREATMENTS else "good",
                "by": self.initial.get("by"),
                "how": self.initial.get("how"),
            }
            return TreatmentForm(data, self.campaign, self.cast).changes()
        if not self.is_valid():
            return []
        shift, bonds = self.cleaned_data["shift"], self.cleaned_data["bonds"]
        return [(bond.npc.name, self._change(bond, shift)) for bond in bonds[:PREVIEWED]]

    def _change(self, bond: Bond, shift: Shift) -> str:
        line, facts = TREATMENTS[shift.treatment].line, facts_of(self.campaign, bond)
        moved = bond.lines | {line: shift.applied_to(bond.lines.get(line, 0))}
        after = facts._replace(lines={key: value for key, value in moved.items() if value})
        scores = [scores_of(self.campaign, bond, each) for each in (facts, after)]
        return describe_shift(self.campaign, *scores) or "No change"


class TreatmentCorrection(ShiftFields):
    void = forms.BooleanField(label="It never happened", required=False)

    def __init__(self, data: Any, campaign: Campaign, event: Event) -> None:
        initial = event.line_shift._asdict() if event.line_shift else {"void": True}
        super().__init__(data, campaign, initial=initial)

    def clean(self) -> dict[str, Any] | None:
        if self.errors:
            return None
        return {"shift": None if self.cleaned_data["void"] else self.shift()}
