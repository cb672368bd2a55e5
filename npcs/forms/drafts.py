"""Generated NPCs, to reroll, retype, keep or drop."""

from collections.abc import Mapping
from functools import cached_property
from typing import Any

from django import forms
from django.http import QueryDict

from campaign.core.forms.base import CampaignForm
from campaign.core.models import Campaign

from ..generator import FIELDS, Deck, complete, draft_npcs, normal_wage, typical_stats
from ..models import NPC

MOST_DRAFTS = 12
LABELS = {"description": "Look"}


class DraftsForm(CampaignForm):
    """A field of each draft is named like `name-0`, and its tick `keep-0`."""

    def __init__(self, data: QueryDict, campaign: Campaign) -> None:
        super().__init__(data, campaign)
        self.places = [place for place in range(MOST_DRAFTS) if f"name-{place}" in data]
        for place in self.places:
            self.fields[f"keep-{place}"] = forms.BooleanField(required=False)
            for name in FIELDS:
                column: Any = NPC._meta.get_field(name)
                self.fields[f"{name}-{place}"] = forms.CharField(
                    label=LABELS.get(name, name.capitalize()),
                    max_length=column.max_length,
                    required=name == "name" and f"keep-{place}" in data,
                )

    def resized(self, role: str, number: int) -> "DraftsForm":
        """The first drafts stay as they are, and new ones make up the number."""
        data = QueryDict(mutable=True)
        for place, draft in enumerate(draft_npcs(self.campaign, role, number)):
            values = {name: draft.fields[name] for name in FIELDS} | {"keep": "on"}
            if place in self.places:
                values = {name: self.data.get(f"{name}-{place}") for name in values}
            data.update({f"{name}-{place}": v for name, v in values.items() if v is not None})
        return DraftsForm(data, self.campaign)

    def rerolled(self, key: str) -> "DraftsForm":
        data: Any = self.data.copy()  # type: ignore[attr-defined]
        name, deck = key.partition("-")[0], Deck(self.campaign)
        if key in self.fields and name in FIELDS:
            # Two cards of one deck differ, so the field is sure to change.
            data[key] = next(
                new for new in (deck.draw(name), deck.draw(name)) if new != data.get(key)
            )
        return DraftsForm(data, self.campaign)

    @cached_property
    def cards(self) -> list[Mapping[str, Any]]:
        occupations = {p: self.data.get(f"occupation-{p}", "") for p in self.places}
        return [
            {
                "place": place,
                "keep": self[f"keep-{place}"],
                "fields": [self[f"{name}-{place}"] for name in FIELDS],
                "summary": typical_stats(self.campaign, occupation).summary,
                "wage": normal_wage(self.campaign, occupation),
            }
            for place, occupation in occupations.items()
        ]

    def clean(self) -> dict[str, Any]:
        if self.errors:
            return {}
        given = self.cleaned_data
        kept = [place for place in self.places if given[f"keep-{place}"]]
        people = [{name: given[f"{name}-{place}"] for name in FIELDS} for place in kept]
        return {"people": [complete(self.campaign, person).fields for person in people]}
