from collections.abc import Mapping
from functools import cached_property

from crispy_forms.layout import Layout
from django import forms
from django.http import QueryDict

from campaign.core.forms.base import CampaignForm
from campaign.core.forms.fields import as_validation
from campaign.core.forms.layout import Fold
from campaign.core.journal import OpenEntry
from campaign.core.models import Campaign, Character

from ..cast import Cast
from ..models import Bond, Event
from ..rules.treatment import LIFTS, TREATMENTS, Shift, replay_line, shifts_for
from ..services.corrections import correct_treatment, shifts
from ..services.treatment import record_treatment, shifts_on, supplied_lines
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

    def __init__(
        self, data: Mapping[str, object] | None, campaign: Campaign, initial: Mapping[str, object]
    ) -> None:
        super().__init__(data, campaign, initial=initial)
        counts = rules_of(campaign).counts
        groups: dict[str, list[tuple[str, str]]] = {}
        for key in sorted(TREATMENTS, key=lambda key: not counts(key)):
            each = TREATMENTS[key]
            if each.is_circumstance and not counts(key):
                continue
            group = "Welcome" if each.is_welcome else "Unwelcome"
            group = "How things stand" if each.is_circumstance else group
            group = group if counts(key) else "Remembered, with no effect under these rules"
            groups.setdefault(group, []).append((key, each.label))
        treatment = self.fields["treatment"]
        assert isinstance(treatment, forms.ChoiceField)
        treatment.choices = groups

    def shift(self) -> Shift:
        given = self.cleaned_data
        return Shift(given["treatment"], given["how"] or "step", given["size"] or 1)

    def validate_shift(self) -> None:
        with as_validation():
            self.shift().applied_to(0)


class TreatmentForm(ShiftFields):
    what = forms.CharField(label="In a few words", max_length=200, required=False)
    by = forms.ModelChoiceField(
        Character.objects.all(), label="Who did it", required=False, empty_label="Their employer"
    )
    witnessed = forms.BooleanField(label="For everyone with the party too", required=False)
    secret = forms.BooleanField(label="Keep this from the players", required=False)
    layout = Layout(Fold("More…", "how", "by", "secret"))
    field_order = ["treatment", "size", "what"]

    def __init__(
        self,
        data: Mapping[str, object] | None,
        campaign: Campaign,
        cast: Cast,
        initial: Mapping[str, object],
    ) -> None:
        super().__init__(data, campaign, initial)
        self.cast = cast

    @cached_property
    def bonds(self) -> list[Bond]:
        by = self.cleaned_data["by"]
        return self.cast.pairs(self.cast.character(by.pk) if by else None)

    def clean(self) -> None:
        if self.errors:
            return
        if self.cast.npcs and not self.bonds:
            raise forms.ValidationError("Add a character first, under Party.")
        self.validate_shift()

    def save(self, entry: OpenEntry) -> None:
        what, secret = self.cleaned_data["what"], self.cleaned_data["secret"]
        record_treatment(entry, bonds=self.bonds, shift=self.shift(), what=what, secret=secret)

    def changes(self) -> list[tuple[Bond, str]]:
        """What it would do to the first few, for the GM to see beforehand."""
        if not self.is_bound:
            first = self.initial.get("treatment")
            data = {
                "treatment": first if first in TREATMENTS else "good",
                "by": self.initial.get("by"),
                "how": self.initial.get("how"),
            }
            return TreatmentForm(data, self.campaign, self.cast, initial={}).changes()
        if not self.is_valid():
            return []
        shift = self.shift()
        return [(bond, self._change(bond, shift)) for bond in self.bonds[:PREVIEWED]]

    def _change(self, bond: Bond, shift: Shift) -> str:
        line, facts = TREATMENTS[shift.treatment].line, facts_of(self.campaign, bond)
        recorded = shifts_on(self.campaign, bond, shift)
        moved = bond.lines | {line: replay_line(recorded, bond.lines.get(line, 0))}
        after = facts._replace(lines={key: value for key, value in moved.items() if value})
        scores = [scores_of(self.campaign, bond, each) for each in (facts, after)]
        return describe_shift(self.campaign, *scores) or "No change"


class TreatmentCorrection(ShiftFields):
    void = forms.BooleanField(label="It never happened", required=False)

    def __init__(self, data: QueryDict | None, campaign: Campaign, event: Event) -> None:
        shift = event.line_shift
        if shift and shift.how in LIFTS:
            shift = shift._replace(how="lift")
        initial = shift._asdict() if shift else {"void": True}
        super().__init__(data, campaign, initial)
        self.event = event

    def clean(self) -> None:
        if not self.errors and not self.cleaned_data["void"]:
            self.validate_shift()

    def save(self, entry: OpenEntry) -> None:
        shift = None if self.cleaned_data["void"] else self._in_its_place()
        correct_treatment(entry, event=self.event, shift=shift)

    def _in_its_place(self) -> Shift:
        """The one shift that does there what recording this one would have done."""
        asked, bond = self.shift(), self.event.bond
        line = TREATMENTS[asked.treatment].line
        earlier = bond.events.filter(sequence__lt=self.event.sequence).exclude(treatment="")
        held = replay_line(shift for _, shift in shifts(list(earlier.order_by("sequence")), line))
        lines = {line: held} if held else {}
        recorded = shifts_for(asked, lines, supplied_lines(self.campaign, bond))
        if len(recorded) == 1:
            return recorded[0]
        return Shift(asked.treatment, "set", abs(replay_line(recorded)))
