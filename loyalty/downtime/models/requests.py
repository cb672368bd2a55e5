"""What players write between games. It is outside the journal, and changes nothing by itself.

Requests are filed by the day that their week ends and never used up, so undoing a week finds
them as they were.
"""

from django.db import models

from campaign.core.models import OUTLASTS_UNDO, CampaignRow, Character
from loyalty.models.bonds import Contract
from loyalty.models.recruiting import Advert

from .weeks import Project

STANDING = 0  # the week_end of an order that holds until it is changed


class RequestQuerySet(models.QuerySet["Request"]):
    def in_force(self, week_end: int) -> "RequestQuerySet":
        return self.filter(week_end__in=[STANDING, week_end], spell=models.F("contract__spell"))


class Request(CampaignRow):
    class Order(models.TextChoices):
        TASK = "task", "A task"
        REST = "rest", "Rest"
        PROJECT = "project", "Work on a project"

    class Pay(models.TextChoices):
        PART = "part", "Pay only part"
        SKIP = "skip", "Do not pay"

    class Aim(models.TextChoices):
        EARN = "earn", "Win them over"
        FRIGHTEN = "frighten", "Cow them"
        REASSURE = "reassure", "Reassure them"

    contract = models.ForeignKey(Contract, OUTLASTS_UNDO, db_constraint=False, db_index=False)
    spell = models.PositiveIntegerField(default=0)  # it lapses with that spell of the contract
    week_end = models.IntegerField()
    order = models.CharField(max_length=10, choices=Order, blank=True)
    task = models.CharField(max_length=200, blank=True)
    project = models.ForeignKey(Project, OUTLASTS_UNDO, db_constraint=False, null=True, blank=True)
    pay = models.CharField(max_length=10, choices=Pay, blank=True)
    amount = models.BigIntegerField(default=0)
    bonus = models.BigIntegerField(default=0)
    aim = models.CharField(max_length=10, choices=Aim, blank=True)

    objects = RequestQuerySet.as_manager()

    class Meta:
        app_label = "loyalty"
        indexes = [models.Index(fields=["campaign", "week_end"])]
        constraints = [
            models.UniqueConstraint(fields=["contract", "week_end", "spell"], name="one_request")
        ]

    def __str__(self) -> str:
        return f"Request until day {self.week_end}"


class Wanted(CampaignRow):
    """A request to advertise."""

    character = models.ForeignKey(Character, OUTLASTS_UNDO, db_constraint=False, db_index=False)
    week_end = models.IntegerField()
    role = models.CharField(max_length=60)
    means = models.CharField(max_length=10, choices=Advert.Means)

    class Meta:
        app_label = "loyalty"
        indexes = [models.Index(fields=["campaign", "week_end"])]
        constraints = [models.UniqueConstraint(fields=["character", "week_end"], name="one_wanted")]

    def __str__(self) -> str:
        return f"Wanted: {self.role}"
