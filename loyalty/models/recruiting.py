from typing import TypedDict

from django.db import models

from campaign.core.models import CHECKED_AT_COMMIT, Character, JournalledRow
from campaign.core.models.fields import json_field
from campaign.core.rules.money import Wage
from npcs.models import NPC


class Advert(JournalledRow):
    class Means(models.TextChoices):
        WORD = "word", "Word of mouth"
        NOTICES = "notices", "Notices"
        LETTERS = "letters", "Letters"

    character = models.ForeignKey(Character, CHECKED_AT_COMMIT)
    party = models.BooleanField(default=False)
    means = models.CharField(max_length=10, choices=Means)
    role = models.CharField(max_length=60)
    applicants = models.PositiveSmallIntegerField()
    cost = models.BigIntegerField(default=0)
    placed_in = models.PositiveIntegerField(default=0)  # the number of that entry
    # Who paid for it, whoever has inherited it since. None for the party.
    placed_by = models.ForeignKey(Character, CHECKED_AT_COMMIT, null=True, related_name="+")
    due = models.IntegerField()
    answered = models.BooleanField(default=False)

    class Meta:
        indexes = [models.Index(fields=["campaign", "answered"])]

    def __str__(self) -> str:
        return f"{self.character}’s call for “{self.role}”"


class Asks(TypedDict):
    """The terms on which someone would serve."""

    role: str
    wage: Wage
    normal_wage: Wage
    period: int
    headcount: int
    share: int
    in_kind: str
    rare_pay: int
    cohort: bool
    deferring: bool
    until: int | None


class Applicant(JournalledRow):
    """Someone who waits on a character's word: a recruit, or a dead employer's hireling."""

    npc = models.ForeignKey(NPC, CHECKED_AT_COMMIT, related_name="applications")
    character = models.ForeignKey(Character, CHECKED_AT_COMMIT)
    party = models.BooleanField(default=False)
    asks = json_field(Asks)
    reason = models.TextField()
    waiting = models.BooleanField(default=True)

    class Meta:
        indexes = [models.Index(fields=["campaign", "waiting"])]

    def __str__(self) -> str:
        return self.npc.name

    @property
    def wage(self) -> Wage:
        return Wage(*self.asks["wage"])
