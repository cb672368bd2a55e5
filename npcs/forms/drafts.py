"""Generated NPCs, to reroll, retype, keep or drop."""

from collections.abc import Mapping
from functools import cached_property

from django import forms
from django.http import QueryDict

from campaign.core.forms.base import CampaignForm
from campaign.core.journal import OpenEntry
from campaign.core.models import Campaign

from ..generator import FIELDS, Deck, complete, draft_npcs, normal_wage, typical_stats
from ..models import NPC
from ..services.people import add_npcs

MOST_DRAFTS = 12
LABELS = {"description": "Look"}


def _longest(column: str) -> int | None:
    return next(field.max_length for field in NPC._meta.fields if field.name == column)


class DraftsForm(CampaignForm):
    """A field of each draft is named like `name-0`, and its tick `keep-0`."""

    data: QueryDict

    def __init__(self, data: QueryDict, campaign: Campaign) -> None:
        super().__init__(data, campaign)
        self.places = [place for place in range(MOST_DRAFTS) if f"name-{place}" in data]
        for place in self.places:
            self.fields[f"keep-{place}"] = forms.BooleanField(required=False)
            for name in FIELDS:
                self.fields[f"{name}-{place}"] = forms.CharField(
                    label=LABELS.get(name, name.capitalize()),
                    max_length=_longest(name),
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
        data, deck = self.data.copy(), Deck(self.campaign)
        name, _, _ = key.partition("-")
        if key in self.fields and name in FIELDS:
            # Two cards of one deck differ, so the field is sure to change.
            data[key] = next(
                new for new in (deck.draw(name), deck.draw(name)) if new != data.get(key)
            )
        return DraftsForm(data, self.campaign)

    @cached_property
    def cards(self) -> list[Mapping[str, object]]:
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

    def save(self, entry: OpenEntry) -> list[NPC]:
        given = self.cleaned_data
        kept = [place for place in self.places if given[f"keep-{place}"]]
        people = [{name: given[f"{name}-{place}"] for name in FIELDS} for place in kept]
        return add_npcs(entry, people=[complete(self.campaign, each).fields for each in people])
