"""The GM's drafts for the week, the projects that it advances, and its reports."""

from typing import TypedDict

from django.db import models

from campaign.core.models import CHECKED_AT_COMMIT, Campaign, Character, Clock, Record
from campaign.core.models.fields import json_field
from campaign.core.models.keyed import Keyed
from loyalty.rules.payroll import Action


class Ruling(TypedDict, total=False):
    """The GM's word on one matter of the desk."""

    mode: str
    level: str
    dice: str
    rules: str  # under which the dice were typed
    cost: int | None
    days: int | None


class WeekDraft(Keyed):
    """The GM's choices on one week's desk. Outside the journal, so that undoing a week returns to
    those that were made for it."""

    campaign = models.ForeignKey(Campaign, models.CASCADE, db_index=False)
    week_end = models.IntegerField()
    # By the key of a contract or a purse: an action, an amount, and the day that it was chosen.
    choices = json_field(dict[str, tuple[Action, int, int]], default=dict)
    # By the key of a matter on the desk: how to settle it.
    rulings = json_field(dict[str, Ruling], default=dict)

    class Meta:
        app_label = "loyalty"
        constraints = [models.UniqueConstraint(fields=["campaign", "week_end"], name="one_draft")]

    def __str__(self) -> str:
        return f"Choices until day {self.week_end}"

    @property
    def is_blank(self) -> bool:
        return not (self.rulings or any(action for action, _, _ in self.choices.values()))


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
