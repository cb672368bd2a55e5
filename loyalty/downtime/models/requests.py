"""What players write between games. It is outside the journal, and changes nothing by itself.

Requests are filed by the day that their week ends and never used up, so undoing a week finds
them as they were. One that outlasts its week, such as a standing order, is not erased when it is
changed: it is marked as superseded, and still holds for the weeks before that.
"""

from django.db import models

from campaign.core.models import OUTLASTS_UNDO, CampaignRow, Character, Membership
from loyalty.models.bonds import Contract
from loyalty.models.recruiting import Advert

from .weeks import Project

STANDING = 0  # the week_end of an order that holds until it is changed


class RequestQuerySet(models.QuerySet["Request"]):
    def of_present_spells(self) -> "RequestQuerySet":
        return self.filter(spell=models.F("contract__spell"), contract__ended=None)

    def in_force(self, week_end: int) -> "RequestQuerySet":
        """That week's own, and the standing orders that hold in it."""
        begun = self.filter(week_end__in=[STANDING, week_end], filed__lt=week_end)
        return begun.exclude(superseded__lt=week_end).of_present_spells()

    def supersede(self, day: int) -> None:
        """They no longer hold, from the week of that day on."""
        self.exclude(superseded__lte=day).update(superseded=day)


class Asked(CampaignRow):
    # None for a GM. What a player asked for leaves the campaign with them.
    asker = models.ForeignKey(Membership, models.CASCADE, null=True, related_name="+")

    class Meta:
        abstract = True


class Request(Asked):
    """An order, a word on pay, a bonus or an aim. Each is a row, since each has its own asker."""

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
    filed = models.IntegerField(default=0)  # on which day
    superseded = models.IntegerField(null=True)  # likewise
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
        indexes = [
            models.Index(fields=["campaign", "week_end"]),
            models.Index(fields=["contract", "week_end"], name="requests_of_contract"),
        ]

    def __str__(self) -> str:
        return f"Request until day {self.week_end}"


class Wanted(Asked):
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
