"""The GM's ways to move a standing, other than by treatment."""

import re
from collections.abc import Sequence
from dataclasses import asdict

from crispy_forms.layout import Layout
from django import forms
from django.http import QueryDict

from campaign.core.forms.base import CampaignForm, EditForm
from campaign.core.forms.layout import Fold
from campaign.core.journal import OpenEntry
from campaign.core.models import Campaign
from campaign.core.rules.people import Traits
from campaign.core.rules.words import signed
from campaign.core.services.campaigns import change_settings
from campaign.core.services.changes import values_in_words
from npcs.models import NPC
from npcs.services import edit_npc

from ..models import Bond
from ..rules.standing import ALLIED
from ..services.adjustments import OwnModifier
from ..services.sheets import changing_house_rules, changing_sheet
from ..services.treatment import adjust_standing
from ..standing import house_of, morale_of, rules_of


class ModifiersForm(CampaignForm):
    """The GM's own labelled modifiers, one a line, for each number that the rules keep."""

    charisma_cows = forms.BooleanField(label="Their Charisma inspires fear too", required=False)

    def __init__(self, data: QueryDict | None, campaign: Campaign, bond: Bond) -> None:
        super().__init__(data, campaign, initial={"charisma_cows": bond.charisma_cows})
        self.bond = bond
        self.keys = [scale.key for scale in rules_of(campaign).scales]
        switch = self.fields.pop("charisma_cows")
        for scale in rules_of(campaign).scales:
            hint = "Lower means a stronger hold." if scale.is_save else "Higher means more loyal."
            self.fields[scale.key] = forms.CharField(
                label=scale.title,
                widget=forms.Textarea({"rows": 3, "placeholder": "+2 Blames them for the fire"}),
                max_length=2000,
                required=False,
                help_text=hint,
            )
            own = [(label, value) for key, label, value in bond.modifiers if key == scale.key]
            self.initial[scale.key] = "\n".join(f"{signed(value)} {label}" for label, value in own)
        if "fear" in self.keys:
            self.fields["charisma_cows"] = switch

    def clean(self) -> None:
        self.typed: list[OwnModifier] = [
            (key, *self._read(line))
            for key in self.keys
            for line in _lines(self.cleaned_data.get(key, ""))
        ]

    def save(self, entry: OpenEntry) -> None:
        # Those on the scales of other rules wait for the campaign to change back.
        others = [
            (key, label, value) for key, label, value in self.bond.modifiers if key not in self.keys
        ]
        cows = self.cleaned_data.get("charisma_cows")
        adjust_standing(entry, bond=self.bond, modifiers=others + self.typed, charisma_cows=cows)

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
    """The part of an NPC's sheet that the campaign's loyalty and morale rules read."""

    layout = Layout(
        Fold("When they tempt someone else", "charisma", "diplomacy", "intimidate", "infamy")
    )

    class Meta:
        model = NPC
        fields = [
            *Traits._fields,
            "morale_score",
            "morale_against_authority",
            "morale_against_fear",
        ]

    def __init__(self, data: QueryDict | None, campaign: Campaign, npc: NPC) -> None:
        super().__init__(data, campaign, npc)
        self.npc = npc
        from_sheet = npc.stats.columns() if npc.stats else {}
        ratings = (name for name in morale_of(campaign).npc_ratings if name not in from_sheet)
        self.keep_fields(*rules_of(campaign).npc_traits, *ratings)

    def save_to(self, entry: OpenEntry) -> None:
        with changing_sheet(entry, self.npc):
            edit_npc(entry, npc=self.npc, **self.cleaned_data)


class HouseRulesForm(CampaignForm):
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

    def __init__(self, data: QueryDict | None, campaign: Campaign) -> None:
        house = house_of(campaign)
        races = "\n".join(f"{a}, {b}: {feeling or 'allied'}" for a, b, feeling in house.races)
        super().__init__(data, campaign, initial=asdict(house) | {"races": races})
        in_use = (*morale_of(campaign).house_rules, *rules_of(campaign).house_rules)
        self.keep_fields("fade_weeks", "presumed_days", *in_use)

    def clean_races(self) -> list[list[str | int]]:
        pairs: list[list[str | int]] = []
        for line in _lines(self.cleaned_data["races"]):
            found = re.fullmatch(
                r"(.+?) ?(?:[,;/&]| and | vs\.? ) ?(.+?)[ :,;=]+\+?([1-4]|all(?:y|ies|ied))",
                line,
                re.I,
            )
            if not found:
                raise forms.ValidationError(f"“{line}” should look like “dwarf, kobold: 3”.")
            race, other, feeling = found.groups()
            pairs.append([race, other, int(feeling) if feeling.isdigit() else ALLIED])
        return pairs

    def save(self, entry: OpenEntry) -> None:
        chosen = self.campaign.house_rules | self.cleaned_data
        house_rules = {name: value for name, value in chosen.items() if value}
        with changing_house_rules(entry):
            change_settings(
                entry,
                subject="house rules",
                in_words=_house_rules_in_words,
                house_rules=house_rules,
            )


def _house_rules_in_words(campaign: Campaign) -> dict[str, str]:
    return values_in_words(asdict(house_of(campaign)))


def _lines(text: str) -> Sequence[str]:
    lines = [" ".join(line.split()) for line in text.splitlines() if line.strip()]
    if any(len(line) > 120 for line in lines):
        raise forms.ValidationError("Keep each line within 120 characters.")
    return lines
