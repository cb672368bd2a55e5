from typing import Any

from crispy_forms.layout import Layout
from django import forms

from campaign.core.forms.base import PlainForm
from campaign.core.forms.layout import Fold
from campaign.house_rules.forms import CalendarFields, titles_of
from campaign.house_rules.presets import PRESETS


class NewCampaignForm(CalendarFields):
    preset = forms.ChoiceField(label="Game", choices=titles_of(PRESETS))
    layout = Layout(Fold("Your own calendar", "months", "week_length", "month_length"))
    field_order = ["name", "preset"]

    def clean(self) -> dict[str, Any] | None:
        if self.errors:
            return None
        self.take_start_date(0)
        preset = PRESETS[self.cleaned_data.pop("preset")]
        return self.cleaned_data | preset.settings()


class SampleForm(PlainForm):
    preset = forms.ChoiceField(label="Game", choices=titles_of(PRESETS))
