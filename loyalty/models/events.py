from typing import TypedDict, cast

from django.db import models

from campaign.core.models import CHECKED_AT_COMMIT, JournalledRow, Purse, Record, Roll
from campaign.core.models.fields import ShapedJSON
from campaign.core.rules.money import Wage

from ..rules.pay import Reckoning
from ..rules.treatment import How, Shift
from .bonds import Bond
from .recruiting import Asks

Scores = dict[str, int]  # by scale


class EventKind(models.TextChoices):
    SERVICE = "service"
    WAGE = "wage"  # a hiring, a transfer or a change of terms
    PAYDAY = "payday"
    PAYMENT = "payment"
    BONUS = "bonus"
    SHARE = "share"  # of treasure, which passes through no purse
    ACCOUNT = "account"  # any other change to the debt
    TREATMENT = "treatment"
    CHECK = "check"
    READING = "reading"  # an estimate, which only the reader's player is told
    STANDING = "standing"
    CORRECTION = "correction"


CORRECTABLE = frozenset(
    {EventKind.WAGE, EventKind.PAYDAY, EventKind.PAYMENT, EventKind.BONUS, EventKind.TREATMENT}
)


# The paydays that got less because of what others were paid.
RESTS_ON_OTHERS = models.Q(starved=True) | models.Q(reckoning=Reckoning.SHARED.value)


class Hiring(TypedDict):
    """What was typed at a hiring, besides the terms."""

    hired: int | None
    paid_through: int | None
    arrears: int
    missed: int | None
    scores: Scores
    by_the_rules: Scores  # without the GM's figures, and before any limit


class EventQuerySet(models.QuerySet["Event"]):
    def shown(self) -> "EventQuerySet":
        """A line of nothing has no words. It is kept because a correction may make it something."""
        return self.exclude(title="")


class Event(Record):
    """One line of a bond's history. It serves as ledger line and as chart point too."""

    bond = models.ForeignKey(Bond, CHECKED_AT_COMMIT, related_name="events", db_index=False)
    kind = models.CharField(max_length=10, choices=EventKind)
    title = models.TextField()
    detail = models.TextField(blank=True)
    tone = models.CharField(max_length=10, default="plain")
    told = models.TextField(blank=True)  # all that a player reads of it; blank for a secret
    for_party = models.BooleanField(default=False)  # told to every player, not just the bond's
    roll = models.ForeignKey(Roll, CHECKED_AT_COMMIT, null=True)

    shift = models.TextField(blank=True)  # how the standing moved, in words
    scores: "models.JSONField[Scores | None, Scores | None]" = ShapedJSON(Scores, None, null=True)

    # The facts that replaying needs. A correction amends these, and strikes the words through.
    purse = models.ForeignKey(Purse, CHECKED_AT_COMMIT, null=True)
    billed = models.BigIntegerField(default=0)
    paid = models.BigIntegerField(default=0)
    agreed = models.BooleanField(default=False)  # what a payday left unpaid was deferred
    forgiven = models.BigIntegerField(default=0)
    billed_through = models.IntegerField(null=True)  # for wages that fell due off a payday
    reckoning = models.CharField(
        max_length=12, blank=True, choices={each.value: each.name for each in Reckoning}
    )
    limit = models.BigIntegerField(null=True)  # these two are those of a `Move`
    starved = models.BooleanField(default=False)
    terms: "models.JSONField[Asks | None, Asks | None]" = ShapedJSON(Asks, None, null=True)
    hiring: "models.JSONField[Hiring | None, Hiring | None]" = ShapedJSON(Hiring, None, null=True)
    # Of an account that was open before the record began.
    arrears = models.BigIntegerField(default=0)
    days_ahead = models.IntegerField(default=0)
    missed_before = models.PositiveIntegerField(default=0)
    # From `rate_since` on, so many heads are paid. The wage is given only with the terms.
    rate_since = models.IntegerField(null=True)
    heads = models.PositiveIntegerField(null=True)
    wage_amount = models.BigIntegerField(null=True)
    wage_days = models.PositiveIntegerField(default=1)
    # A move on a line of treatment. It is blank once it has been voided.
    treatment = models.CharField(max_length=20, blank=True)
    treatment_how = models.CharField(max_length=10, blank=True)
    treatment_size = models.PositiveIntegerField(default=0)
    corrected = models.BooleanField(default=False)

    objects = EventQuerySet.as_manager()

    class Meta:
        indexes = [
            models.Index(fields=["bond", "sequence"], name="history"),
            models.Index(
                fields=["bond", "sequence"], condition=models.Q(scores__isnull=False), name="chart"
            ),
            models.Index(
                fields=["campaign", "day"], condition=models.Q(kind="treatment"), name="treatments"
            ),
            models.Index(
                fields=["campaign", "sequence"], condition=RESTS_ON_OTHERS, name="rest_on_others"
            ),
        ]

    def __str__(self) -> str:
        return self.title

    @property
    def is_correctable(self) -> bool:
        return self.kind in CORRECTABLE

    @property
    def wage(self) -> Wage | None:
        return None if self.wage_amount is None else Wage(self.wage_amount, self.wage_days)

    @wage.setter
    def wage(self, wage: Wage) -> None:
        self.wage_amount, self.wage_days = wage

    @property
    def line_shift(self) -> Shift | None:
        if not self.treatment:
            return None
        return Shift(self.treatment, cast(How, self.treatment_how), self.treatment_size)

    @line_shift.setter
    def line_shift(self, shift: Shift | None) -> None:
        self.treatment, self.treatment_how, self.treatment_size = shift or ("", "", 0)


class Adjustment(JournalledRow):
    """One change to a bond's drift, or to a modifier of the GM's. They add up to what it holds."""

    bond = models.ForeignKey(Bond, CHECKED_AT_COMMIT)
    # None for an opening record, of all that went before these were kept.
    event = models.ForeignKey(Event, CHECKED_AT_COMMIT, null=True)
    scale = models.CharField(max_length=20)
    label = models.TextField(blank=True)  # the modifier's; blank for drift
    change = models.IntegerField()

    def __str__(self) -> str:
        return f"{self.change:+} {self.label or 'drift'}"
