import hashlib
from collections.abc import Iterator, Mapping, Sequence
from copy import copy
from typing import Any, Generic, NamedTuple, TypeVar

from django import forms
from django.db import models
from django.db.models import BLANK_CHOICE_DASH

from ..models import Campaign
from ..rules.words import listed
from .fields import CampaignField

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
                yield Section(title, fields, any(map(self._needs_seeing, fields)))

    def _needs_seeing(self, field: forms.BoundField) -> bool:
        """When the form comes back, nothing that was typed should seem lost."""
        if not self.is_bound:
            return False
        offered = str(field.field.prepare_value(field.initial))
        return bool(field.errors or (field.data and str(field.data) != offered))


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

    def redraw_with(self, **values: object) -> None:
        """Change what was sent, for when the form is shown again."""
        self.data = self.data.copy()  # type: ignore[attr-defined]
        for name, value in values.items():
            self.data[name] = str(value)

    def keep_fields(self, *names: str) -> None:
        self.fields = {name: self.fields[name] for name in names}


class PlainForm(Folding, forms.Form):
    pass


class CampaignForm(InCampaign, forms.Form):
    pass


class GuardsEdits(InCampaign):
    """Notices when what it edits has changed since it was drawn. It then names the fields and
    keeps the typing; sent again, it saves."""

    @property
    def seen_digests(self) -> str:
        return ",".join(self._digests().values())

    def _digests(self) -> dict[str, str]:
        return {
            name: hashlib.sha256(repr((name, self.initial.get(name))).encode()).hexdigest()[:8]
            for name in self.fields
        }

    def clean(self) -> dict[str, Any] | None:
        seen = str(self.data.get("seen", self.seen_digests)).split(",")
        stale = [
            str(self[name].label) for name, digest in self._digests().items() if digest not in seen
        ]
        if stale:
            raise forms.ValidationError(
                f"Changed elsewhere since you opened this form: {listed(stale)}. "
                "Save again to keep what you see here, or reload to see that change."
            )
        return super().clean()


class EditForm(GuardsEdits, forms.ModelForm, Generic[Model]):  # type: ignore[type-arg]
    """Validates a row's fields. A service saves them, so the form works on a copy."""

    def __init__(
        self, data: Any, campaign: Campaign, row: Model | None = None, **options: Any
    ) -> None:
        super().__init__(data, campaign, instance=copy(row), **options)
