"""Treatment, and the GM's other ways to move a standing."""

import re
from collections.abc import Sequence
from dataclasses import asdict
from typing import Any

from django import forms

from campaign.core.forms.base import CampaignForm, EditForm, GuardsEdits
from campaign.core.forms.fields import WageField, as_validation
from campaign.core.models import Campaign, Character
from campaign.core.rules.money import Wage
from campaign.core.rules.people import Traits
from campaign.core.rules.words import signed
from npcs.models import NPC

from ..models import Bond, Event
from ..pairs import Cast
from ..rules.standing import ALLIED
from ..rules.treatment import TREATMENTS, Shift
from ..standing import describe_shift, facts_of, house_of, morale_of, rules_of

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
    folds = {"More…": ("how", "by", "secret")}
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
        scores = [
            {gauge.scale.key: gauge.value for gauge in rules_of(self.campaign).gauges(each)}
            for each in (facts, after)
        ]
        return describe_shift(self.campaign, *scores) or "No change"


class TreatmentCorrection(ShiftFields):
    void = forms.BooleanField(label="It never happened", required=False)

    def __init__(self, data: Any, campaign: Campaign, event: Event) -> None:
        recorded = event.facts["shift"]
        initial = Shift(*recorded)._asdict() if recorded else {"void": True}
        super().__init__(data, campaign, initial=initial)

    def clean(self) -> dict[str, Any] | None:
        if self.errors:
            return None
        return {"shift": None if self.cleaned_data["void"] else self.shift()}


class WageCorrection(CampaignForm):
    wage = WageField(label="What the wage really was", help_text="Until it was next changed.")

    def __init__(self, data: Any, campaign: Campaign, event: Event) -> None:
        super().__init__(data, campaign, initial={"wage": Wage(*event.facts["wage"])})


class ModifiersForm(GuardsEdits, forms.Form):
    """The GM's own labelled modifiers, one a line, for each number that the rules keep."""

    charisma_cows = forms.BooleanField(label="Their Charisma inspires fear too", required=False)

    def __init__(self, data: Any, campaign: Campaign, bond: Bond) -> None:
        super().__init__(data, campaign, initial={"charisma_cows": bond.charisma_cows})
        self.keys = [scale.key for scale in rules_of(campaign).scales]
        self.others = [modifier for modifier in bond.modifiers if modifier[0] not in self.keys]
        switch = self.fields.pop("charisma_cows")
        for scale in rules_of(campaign).scales:
            self.fields[scale.key] = forms.CharField(
                label=scale.title,
                widget=forms.Textarea({"rows": 3, "placeholder": "+2 Blames them for the fire"}),
                max_length=2000,
                required=False,
                help_text="Lower means a stronger hold."
                if scale.is_save
                else "Higher means more loyal.",
            )
            own = [(label, value) for key, label, value in bond.modifiers if key == scale.key]
            self.initial[scale.key] = "\n".join(f"{signed(value)} {label}" for label, value in own)
        if "fear" in self.keys:
            self.fields["charisma_cows"] = switch

    def clean(self) -> dict[str, Any] | None:
        super().clean()
        modifiers = list(self.others)
        for key in self.keys:
            for line in _lines(self.cleaned_data.pop(key, "")):
                modifiers.append([key, *self._read(line)])
        return self.cleaned_data | {"modifiers": modifiers}

    def _read(self, line: str) -> tuple[str, int]:
        plain = re.sub(
            r"(?<!\S)([+−–-]) ?(?=\d)", lambda sign: "+" if sign[1] == "+" else "-", line
        )
        # A signed number before a bare one, which may belong to the reason.
        numbers = (r"(?P<value>[+-]\d\d?)", r"(?P<value>\d\d?)")
        shapes = ("{}[ :,]+(?P<label>.+)", "(?P<label>.+?)[ :,]+{}")
        for shape in (shape.format(number) for number in numbers for shape in shapes):
            if found := re.fullmatch(shape, plain):
                return found["label"], int(found["value"])
        raise forms.ValidationError(f"“{line}” needs a number and a reason, like +2 Old grudge.")


class TraitsForm(EditForm[NPC]):
    """The part of an NPC's sheet that the campaign's loyalty rules read."""

    folds = {"When they tempt someone else": ("charisma", "diplomacy", "intimidate", "infamy")}

    class Meta:
        model = NPC
        fields = list(Traits._fields)

    def __init__(self, data: Any, campaign: Campaign, npc: NPC) -> None:
        super().__init__(data, campaign, npc)
        self.keep_fields(*rules_of(campaign).npc_traits)


class HouseRulesForm(GuardsEdits, forms.Form):
    fade_weeks = forms.IntegerField(
        label="Treatment fades every so many weeks", min_value=1, max_value=520, required=False,
        help_text="One step for each such spell without a new event. Blank: it never fades.",
    )  # fmt: skip
    strict_respect = forms.BooleanField(
        label="Earning Respect backfires on any successful save, not only by more than 5",
        required=False,
    )
    presumed_days = forms.IntegerField(
        label="Days missing until presumed dead", min_value=1, max_value=36_600, required=False
    )
    critical_margin = forms.IntegerField(
        label="Margin for critical morale", min_value=1, max_value=30, required=False
    )
    races = forms.CharField(
        label="Hostile and allied races",
        widget=forms.Textarea(
            {"rows": 4, "placeholder": "dwarf, kobold: 3\nelf, half-elf: allied"}
        ),
        max_length=10_000,
        required=False,
        help_text="A pair on each line, with its hostility from 1 to 4, or “allied”.",
    )

    def __init__(self, data: Any, campaign: Campaign) -> None:
        house = house_of(campaign)
        races = "\n".join(f"{a}, {b}: {feeling or 'allied'}" for a, b, feeling in house.races)
        super().__init__(data, campaign, initial=asdict(house) | {"races": races})
        in_use = (*morale_of(campaign).house_rules, *rules_of(campaign).house_rules)
        self.keep_fields("fade_weeks", "presumed_days", *in_use)

    def clean_races(self) -> list[list[Any]]:
        pairs = []
        for line in _lines(self.cleaned_data["races"]):
            found = re.fullmatch(
                r"(.+?) ?(?:[,;/&]| and | vs\.? ) ?(.+?)[ :,;=]+\+?([1-4]|all(?:y|ies|ied))",
                line,
                re.I,
            )
            if not found:
                raise forms.ValidationError(f"“{line}” should look like “dwarf, kobold: 3”.")
            pairs.append([found[1], found[2], int(found[3]) if found[3].isdigit() else ALLIED])
        return pairs

    def clean(self) -> dict[str, Any]:
        super().clean()
        chosen = self.campaign.house_rules | self.cleaned_data
        return {"house_rules": {name: value for name, value in chosen.items() if value}}


def _lines(text: str) -> Sequence[str]:
    lines = [" ".join(line.split()) for line in text.splitlines() if line.strip()]
    if any(len(line) > 120 for line in lines):
        raise forms.ValidationError("Keep each line within 120 characters.")
    return lines
