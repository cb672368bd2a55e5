from uuid import UUID

from django.db import models
from django.db.models import Q

from campaign.core.models import CHECKED_AT_COMMIT, Character, JournalledRow, Record

from .people import NPC, Faction


class Tie(JournalledRow):
    """`npc` is the kin, the handler or the leader of `other`."""

    class Kind(models.TextChoices):
        KIN = "kin"
        HANDLER = "handler"
        LEADER = "leader"

    npc = models.ForeignKey(NPC, CHECKED_AT_COMMIT, related_name="+")
    other = models.ForeignKey(NPC, CHECKED_AT_COMMIT, related_name="+")
    kind = models.CharField(max_length=10, choices=Kind)
    cut = models.BooleanField(default=False)

    def __str__(self) -> str:
        return f"{self.npc} as {self.kind} of {self.other}"


class Feeling(models.TextChoices):
    GRUDGE = "grudge"
    DEBT = "debt"


class Memory(Record):
    """What a character did, or the whole party, as an NPC or a faction remembers it."""

    npc = models.ForeignKey(NPC, CHECKED_AT_COMMIT, null=True, blank=True)
    faction = models.ForeignKey(Faction, CHECKED_AT_COMMIT, null=True, blank=True)
    character = models.ForeignKey(Character, CHECKED_AT_COMMIT, null=True, blank=True)
    feeling = models.CharField(max_length=10, choices=Feeling, default=Feeling.GRUDGE)
    what = models.CharField("what they did", max_length=300)
    happened = models.IntegerField()
    settled = models.BooleanField(default=False)

    consequence = models.CharField(max_length=300, blank=True)
    due = models.IntegerField(null=True, blank=True)
    played_out = models.BooleanField(default=False)

    class Meta:
        verbose_name_plural = "memories"
        indexes = [
            models.Index(
                fields=["campaign", "due"],
                condition=Q(played_out=False, settled=False),
                name="pending_consequences",
            )
        ]
        constraints = [
            models.CheckConstraint(
                condition=Q(npc=None, faction__isnull=False) | Q(npc__isnull=False, faction=None),
                name="one_holder",
            )
        ]

    def __str__(self) -> str:
        return f"{self.npc or self.faction}’s {self.feeling}"

    @property
    def people(self) -> tuple[UUID | None, ...]:
        return self.npc_id, self.character_id
