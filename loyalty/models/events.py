from typing import Any

from django.db import models

from campaign.core.models import CHECKED_AT_COMMIT, Purse, Record, Roll

from ..rules.pay import Move
from .bonds import Bond


class Kind(models.TextChoices):
    SERVICE = "service"
    WAGE = "wage"  # a hiring, or a change of wage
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


CORRECTABLE = frozenset({Kind.WAGE, Kind.PAYDAY, Kind.PAYMENT, Kind.BONUS, Kind.TREATMENT})


class Event(Record):
    """One line of a bond's history. It serves as ledger line and as chart point too."""

    bond = models.ForeignKey(Bond, CHECKED_AT_COMMIT, related_name="events", db_index=False)
    kind = models.CharField(max_length=10, choices=Kind)
    title = models.TextField()
    detail = models.TextField(blank=True)
    tone = models.CharField(max_length=10, default="plain")
    told = models.TextField(blank=True)  # all that a player reads of it; blank for a secret
    for_party = models.BooleanField(default=False)  # told to every player, not just the bond's
    roll = models.ForeignKey(Roll, CHECKED_AT_COMMIT, null=True)

    shift = models.TextField(blank=True)  # how the standing moved, in words
    scores: "models.JSONField[dict[str, int] | None]" = models.JSONField(null=True)

    # The facts that replaying needs. A correction amends these, and strikes the words through.
    purse = models.ForeignKey(Purse, CHECKED_AT_COMMIT, null=True)
    billed = models.BigIntegerField(default=0)
    paid = models.BigIntegerField(default=0)
    facts: "models.JSONField[dict[str, Any]]" = models.JSONField(default=dict)
    corrected = models.BooleanField(default=False)

    class Meta:
        indexes = [
            models.Index(fields=["bond", "sequence"], name="history"),
            models.Index(
                fields=["bond", "sequence"], condition=models.Q(scores__isnull=False), name="chart"
            ),
            models.Index(
                fields=["campaign", "day"], condition=models.Q(kind="treatment"), name="treatments"
            ),
        ]

    def __str__(self) -> str:
        return self.title

    @property
    def is_correctable(self) -> bool:
        return self.kind in CORRECTABLE

    @property
    def move(self) -> Move:
        return Move(
            billed=self.billed,
            paid=0 if self.kind == Kind.BONUS else self.paid,
            is_payday=self.kind == Kind.PAYDAY,
            agreed=self.facts.get("agreed", False),
            forgiven=self.facts.get("forgiven", 0),
            missed_before=self.facts.get("missed_before", 0),
        )
