from uuid import UUID

from django.db import models

from campaign.core.models import CHECKED_AT_COMMIT, Character, JournalledRow, Record
from campaign.core.models.fields import json_field
from campaign.core.models.people import between

from ..rules.experience import HIGHEST_RATE, USUAL_RATE
from .people import NPC


class Award(Record):
    """A change to someone's experience. Their awards add up to their total."""

    npc = models.ForeignKey(NPC, CHECKED_AT_COMMIT, related_name="+")
    amount = models.IntegerField()
    reason = models.CharField(max_length=200, blank=True)
    # The employer who was told of it, alone or with the whole party. Without one it is GM-only.
    told_to = models.ForeignKey(
        Character, CHECKED_AT_COMMIT, null=True, blank=True, related_name="+"
    )
    for_party = models.BooleanField(default=False)

    def __str__(self) -> str:
        return f"{self.amount:+,} XP on day {self.day}"

    @property
    def people(self) -> tuple[UUID | None, ...]:
        return (self.npc_id,)


class ExperienceRules(JournalledRow):
    """A campaign's rules for experience, once the GM has changed them."""

    rate = models.PositiveSmallIntegerField(default=USUAL_RATE, validators=between(0, HIGHEST_RATE))
    tables = json_field(dict[str, list[int]], default=dict, blank=True)  # where not the game's

    class Meta:
        constraints = [models.UniqueConstraint(fields=["campaign"], name="one_experience_ruling")]

    def __str__(self) -> str:
        return "The rules for experience"
