"""Ending an encounter."""

from django import forms
from django.urls import reverse

from campaign.core.journal import OpenEntry
from campaign.core.rules.words import listed

from ..services.aftermath import close_encounter
from ..services.proposals import SECTIONS, Aftermath
from .base import FightForm
from .fields import text, ticks


class AftermathForm(FightForm):
    title, button = "The aftermath", "End the encounter"
    intro = "Only what you tick is carried out. One undo takes it all back."

    summary = text("How it ends", 1000, widget=forms.Textarea({"rows": 2}))

    def prepare(self) -> None:
        aftermath = Aftermath(self.fight)
        self.proposals = {each.key: each for each in aftermath.proposals()}
        for section, title in SECTIONS.items():
            if offered := [each for each in self.proposals.values() if each.section == section]:
                choices = {each.key: each.label for each in offered}
                suggested = [each.key for each in offered if each.suggested]
                self.fields[section] = ticks(title, choices, initial=suggested)
            if section == "captives" and offered and aftermath.captors:
                captors = {str(each.pk): each for each in aftermath.captors}
                self.fields["captor"] = forms.TypedChoiceField(
                    label="The party’s captives are held by",
                    choices={key: each.name for key, each in captors.items()},
                    coerce=captors.__getitem__,
                    initial=next(iter(captors)),
                )
        if dead := [each.name for each in self.fight.unsettled_dead]:
            self.intro += f" Next comes the estate of {listed(dead)}."

    def save(self, entry: OpenEntry) -> None:
        values = self.cleaned_data
        keys = {key for section in SECTIONS for key in values.get(section, ())}
        # In the order shown, however they were sent: one may build on another.
        ticked = [each for each in self.proposals.values() if each.key in keys]
        close_encounter(
            entry,
            fight=self.fight,
            ticked=sorted(ticked, key=lambda each: list(SECTIONS).index(each.section)),
            captor=values.get("captor"),
            summary=values["summary"],
        )

    def next_dialog(self) -> str:
        if dead := self.fight.unsettled_dead:
            return reverse("loyalty:settle-estate", args=[self.campaign.slug, dead[0].pk])
        return ""
