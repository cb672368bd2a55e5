"""The GM's drafts for the week, the projects that it advances, and its reports."""

from typing import TypedDict

from django.db import models

from campaign.core.models import CHECKED_AT_COMMIT, Campaign, Character, Clock, Record
from campaign.core.models.fields import json_field
from loyalty.rules.payroll import Choice


class Ruling(TypedDict, total=False):
    """The GM's word on one matter of the desk."""

    mode: str
    level: str
    dice: str
    rules: str  # under which the dice were typed
    cost: int | None
    days: int | None


class WeekDraft(models.Model):
    """The GM's unsent choices for the days ahead. Outside the journal, so that undoing a week
    returns to the one for which they were made."""

    campaign = models.OneToOneField(Campaign, models.CASCADE, primary_key=True)
    week_end = models.IntegerField()
    # By the key of a contract or a purse: an action and an amount.
    choices = json_field(dict[str, Choice], default=dict)
    # By the key of a matter on the desk: how to settle it.
    rulings = json_field(dict[str, Ruling], default=dict)

    class Meta:
        app_label = "loyalty"

    def __str__(self) -> str:
        return f"Choices until day {self.week_end}"


class Project(Clock):
    """Downtime work. Each hireling who works on it adds a tick a week."""

    character = models.ForeignKey(Character, CHECKED_AT_COMMIT, null=True, blank=True)
    closed = models.BooleanField(default=False)

    class Meta:
        app_label = "loyalty"
        ordering = ["name", "id"]


class Report(Record):
    """A week as the GM knows it, or as one character does."""

    character = models.ForeignKey(Character, CHECKED_AT_COMMIT, null=True)
    title = models.TextField()
    lines = json_field(list[str])
    released = models.BooleanField(default=False)

    class Meta:
        app_label = "loyalty"
        indexes = [models.Index(fields=["campaign", "sequence"])]

    def __str__(self) -> str:
        return self.title
