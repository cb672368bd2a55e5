from collections.abc import Iterator, Mapping, Sequence
from copy import copy
from typing import Any, Generic, NamedTuple, TypeVar

from django import forms
from django.db import models
from django.db.models import BLANK_CHOICE_DASH

from ..models import Campaign
from .fields import CampaignField
from .values import needs_seeing

Model = TypeVar("Model", bound=models.Model)


class Section(NamedTuple):
    title: str  # blank for the fields that always show
    fields: list[forms.BoundField]
    is_open: bool


class Folding(forms.BaseForm):
    """Rare fields fold away, under the titles in `folds`."""

    folds: Mapping[str, tuple[str, ...]] = {}

    def sections(self) -> Iterator[Section]:
        shown = {field.name: field for field in self.visible_fields()}
        folded = {name for names in self.folds.values() for name in names}
        for title, names in {
            "": [name for name in shown if name not in folded],
            **self.folds,
        }.items():
            if fields := [shown[name] for name in names if name in shown]:
                yield Section(title, fields, bool(title) and any(map(needs_seeing, fields)))


class InCampaign(Folding):
    """Binds its fields to the campaign, so that no choice can name another campaign's row."""

    def __init__(self, data: Any, campaign: Campaign, **options: Any) -> None:
        super().__init__(data, **options)
        self.campaign = campaign
        self.suggestions: dict[str, Sequence[str]] = {}
        for field in self.fields.values():
            if isinstance(field, CampaignField):
                field.campaign = campaign
            elif isinstance(field, forms.ModelChoiceField):
                rows: Any = field.queryset
                if hasattr(rows.model, "campaign"):
                    field.queryset = rows.filter(campaign=campaign)
                if field.empty_label == BLANK_CHOICE_DASH[0][1]:
                    field.empty_label = "None"

    def problems(self, *, except_in: str = "") -> list[str]:
        """Its errors as a plain list, for markup that does not draw them by their fields."""
        return [
            f"{self[name].label}: {error}" if name in self.fields else str(error)
            for name, errors in self.errors.items()
            for error in errors
            if name != except_in
        ]

    def suggest(self, name: str, options: Sequence[str]) -> None:
        """Offer completions for a text field, which still takes anything."""
        self.suggestions[name] = options
        self.fields[name].widget.attrs |= {"list": f"{name}-suggestions", "autocomplete": "off"}

    def keep_fields(self, *names: str) -> None:
        self.fields = {name: self.fields[name] for name in names}


class PlainForm(Folding, forms.Form):
    pass


class CampaignForm(InCampaign, forms.Form):
    pass


class EditForm(InCampaign, forms.ModelForm, Generic[Model]):  # type: ignore[type-arg]
    """Validates a row's fields. A service saves them, so the form works on a copy."""

    def __init__(
        self, data: Any, campaign: Campaign, row: Model | None = None, **options: Any
    ) -> None:
        super().__init__(data, campaign, instance=copy(row), **options)
