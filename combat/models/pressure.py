"""A conflict's clocks, and the consequences that hang over its characters."""

from django.db import models

from campaign.core.models import CHECKED_AT_COMMIT, Clock, JournalledRow
from campaign.core.models.fields import json_field

from ..rules.effects import MENU, MenuItem
from .encounters import Combatant, Encounter, Visibility


class Purpose(models.TextChoices):
    HEALTH = "health", "Health, or a phase of it"
    ARMOUR = "armour", "Armour, filled before health"
    OTHER = "other", "A complication or a goal"


class EncounterClock(Clock):
    encounter = models.ForeignKey(Encounter, CHECKED_AT_COMMIT, related_name="clocks")
    number = models.PositiveSmallIntegerField()
    purpose = models.CharField("it tracks", max_length=10, choices=Purpose, default=Purpose.HEALTH)
    owner = models.ForeignKey(Combatant, CHECKED_AT_COMMIT, null=True, related_name="+")
    waiting = models.BooleanField("A later phase, which begins when I say", default=False)
    visibility = models.CharField(
        "players see", max_length=10, choices=Visibility, default=Visibility.HIDDEN
    )
    removed = models.BooleanField("Take it off the table", default=False)

    class Meta:
        ordering = ["number"]


class Consequence(JournalledRow):
    """What an action bought against one target, who may defend or take it."""

    encounter = models.ForeignKey(Encounter, CHECKED_AT_COMMIT, db_index=False)
    number = models.PositiveIntegerField()
    target = models.ForeignKey(Combatant, CHECKED_AT_COMMIT, related_name="+")
    bought = json_field(list[str])  # from the menu
    own_item = models.CharField(max_length=100, blank=True)
    harm_name = models.CharField(max_length=60, blank=True)
    clock_name = models.CharField(max_length=100, blank=True)
    defence_dice = models.SmallIntegerField(default=0)  # from rank and skill
    settled = models.BooleanField(default=False)

    class Meta:
        indexes = [models.Index(fields=["encounter", "settled"])]

    def __str__(self) -> str:
        return f"Consequence {self.number}"

    @property
    def items(self) -> list[MenuItem]:
        own = [MenuItem(self.own_item, 0)] if self.own_item else []
        return [MENU[key] for key in self.bought] + own

    @property
    def surcharge(self) -> int:
        """The chakra that a defence costs on top of its roll."""
        return sum(item.chakra for item in self.items)
