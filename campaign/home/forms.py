"""The two ways to start a campaign: an empty one, or the sample."""

from crispy_forms.layout import Layout
from django import forms

from campaign.core.forms.base import PlainForm
from campaign.core.forms.layout import Fold
from campaign.core.models import Campaign, User
from campaign.core.models.campaigns import calendar_columns
from campaign.core.services.campaigns import start_campaign
from campaign.house_rules.forms import FIRST_CALENDAR, CalendarFields, titles_of
from campaign.house_rules.presets import PRESETS
from campaign.sample.play import play_sample


class NewCampaignForm(CalendarFields):
    preset = forms.ChoiceField(label="Game", choices=titles_of(PRESETS))
    layout = Layout(Fold("Your own calendar", "months", "week_length", "month_length"))
    field_order = ["name", "preset"]

    def clean(self) -> None:
        if not self.errors:
            self.calendar = self.read_calendar(FIRST_CALENDAR, today=0)

    def save(self, gm: User) -> Campaign:
        given = self.cleaned_data
        return start_campaign(
            gm=gm,
            name=given["name"],
            **calendar_columns(self.calendar),
            **PRESETS[given["preset"]].settings(),
        )


class SampleForm(PlainForm):
    preset = forms.ChoiceField(label="Game", choices=titles_of(PRESETS))

    def save(self, gm: User) -> Campaign:
        return play_sample(gm=gm, preset=self.cleaned_data["preset"])
