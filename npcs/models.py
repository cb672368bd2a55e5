from django.db import models

from campaign.core.models import Person
from campaign.core.models.people import between


class NPC(Person):
    description = models.TextField("what players see", max_length=2000, blank=True)
    notes = models.TextField("GM’s notes", max_length=50_000, blank=True)
    portrait_digest = models.CharField(max_length=16, blank=True)
    dead = models.BooleanField(default=False)

    conditions: "models.JSONField[list[str]]" = models.JSONField(default=list, blank=True)
    morale_score = models.SmallIntegerField(null=True, blank=True, validators=between(2, 12))
    # Kaernest's two totals: Morale with Discipline and Presence, and with Resolve and Will.
    morale_against_authority = models.SmallIntegerField(
        null=True, blank=True, validators=between(-99, 99)
    )
    morale_against_fear = models.SmallIntegerField(
        null=True, blank=True, validators=between(-99, 99)
    )

    class Meta:
        verbose_name = "NPC"
        indexes = [models.Index(fields=["campaign", "name"])]
