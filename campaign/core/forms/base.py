from collections.abc import Mapping, Sequence
from copy import copy
from functools import cached_property
from typing import Any, Generic, TypeVar

from crispy_forms.helper import FormHelper
from crispy_forms.layout import Div, Layout
from django import forms
from django.db import models
from django.db.models import BLANK_CHOICE_DASH
from django.http import QueryDict

from ..models import Campaign
from .fields import CampaignField
from .layout import names_in

Model = TypeVar("Model", bound=models.Model)


class LaidOut(forms.BaseForm):
    """Drawn by `{% crispy form %}`. The fields that `layout` does not place come first."""

    layout = Layout()
    scope = ""  # starts each of its ids, where a dialog may open a second form over it

    @cached_property
    def helper(self) -> FormHelper:
        placed = names_in(self.layout)
        first = [field.name for field in self.visible_fields() if field.name not in placed]
        helper = FormHelper()
        helper.layout = Layout(Div(*first, css_class="fields") if first else None, self.layout)
        return helper


class InCampaign(LaidOut):
    """Binds its fields to the campaign, so that no choice can name another campaign's row."""

    def __init__(
        self, data: Mapping[str, object] | None, campaign: Campaign, **options: Any
    ) -> None:
        super().__init__(data, **options)
        self.campaign = campaign
        self.suggestions: dict[str, Sequence[str]] = {}
        for field in self.fields.values():
            if isinstance(field, CampaignField):
                field.campaign = campaign
            elif isinstance(field, forms.ModelChoiceField):
                rows = field.queryset
                if rows is not None and hasattr(rows.model, "campaign"):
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
        list_id = f"{self.scope}{name}-suggestions"
        self.suggestions[list_id] = options
        self.fields[name].widget.attrs |= {"list": list_id, "autocomplete": "off"}

    def keep_fields(self, *names: str) -> None:
        self.fields = {name: self.fields[name] for name in names}


class PlainForm(LaidOut, forms.Form):
    pass


class CampaignForm(InCampaign, forms.Form):
    pass


class EditForm(InCampaign, forms.ModelForm, Generic[Model]):  # type: ignore[type-arg]
    """Validates a row's fields. A service saves them, so the form works on a copy."""

    def __init__(
        self, data: QueryDict | None, campaign: Campaign, row: Model | None = None, **options: Any
    ) -> None:
        super().__init__(data, campaign, instance=copy(row), **options)
