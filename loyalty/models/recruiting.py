from typing import Any

from django.db import models

from campaign.core.models import CHECKED_AT_COMMIT, CampaignRow, Character
from campaign.core.rules.money import Wage
from npcs.models import NPC


class Advert(CampaignRow):
    class Means(models.TextChoices):
        WORD = "word", "Word of mouth"
        NOTICES = "notices", "Notices"
        LETTERS = "letters", "Letters"

    character = models.ForeignKey(Character, CHECKED_AT_COMMIT)
    party = models.BooleanField(default=False)
    means = models.CharField(max_length=10, choices=Means)
    role = models.CharField(max_length=60)
    applicants = models.PositiveSmallIntegerField()
    due = models.IntegerField()
    answered = models.BooleanField(default=False)

    class Meta:
        indexes = [models.Index(fields=["campaign", "answered"])]

    def __str__(self) -> str:
        return f"{self.character}’s call for “{self.role}”"


class Applicant(CampaignRow):
    """Someone who waits on a character's word: a recruit, or a dead employer's hireling."""

    npc = models.ForeignKey(NPC, CHECKED_AT_COMMIT, related_name="applications")
    character = models.ForeignKey(Character, CHECKED_AT_COMMIT)
    party = models.BooleanField(default=False)
    asks: "models.JSONField[dict[str, Any]]" = models.JSONField()  # their terms
    reason = models.TextField()
    waiting = models.BooleanField(default=True)

    class Meta:
        indexes = [models.Index(fields=["campaign", "waiting"])]

    def __str__(self) -> str:
        return self.npc.name

    @property
    def wage(self) -> Wage:
        return Wage(*self.asks["wage"])
