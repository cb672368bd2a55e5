from functools import partial

from django.db import models

from campaign.core.models import CHECKED_AT_COMMIT, Character, JournalledRow
from campaign.core.models.fields import ShapedJSON, json_field
from campaign.core.models.people import between
from npcs.rules.sheets.hack100 import Hack100Sheet
from npcs.rules.sheets.registry import load

from ..rules.effects import POSITIONS, RISKY
from .encounters import MOST_HEALTH, optional_number


class Fighter(JournalledRow):
    """What fights need of a character, and what they carry from one to the next."""

    character = models.OneToOneField(Character, CHECKED_AT_COMMIT)
    max_health = optional_number("health when unhurt", 1, MOST_HEALTH)
    damage = models.BigIntegerField("damage carried", default=0, validators=between(0, MOST_HEALTH))
    hurt_on = models.IntegerField(default=0)  # the day from which that damage heals
    conditions = json_field(list[str], default=list, blank=True)
    wounds = json_field(list[str], default=list, blank=True)
    initiative_bonus = optional_number("initiative bonus", -99, 99)

    armour_class = optional_number("armour class, ascending", -20, 99)
    reflex = optional_number("Reflex save", -99, 99)
    to_hit = optional_number("full attack bonus", -99, 99)
    weapon_damage = models.CharField(max_length=100, blank=True)
    feats = json_field(list[str], default=list, blank=True)

    hack100 = ShapedJSON(Hack100Sheet, partial(load, Hack100Sheet), default=dict, blank=True)

    position = models.PositiveSmallIntegerField(
        "opening position", choices=POSITIONS, default=RISKY
    )
    chakra = optional_number("chakra left", 0, 999)

    def __str__(self) -> str:
        return f"{self.character}’s fighting sheet"


class HordeRules(JournalledRow):
    """A campaign's reading of the horde rules, once the GM has changed it."""

    generous_attacks = models.BooleanField(
        "One attack, and one more for every 4 points of base attack bonus",
        default=False,
        help_text="Otherwise one for every 4 points: two at +9, as in the rules’ example.",
    )

    class Meta:
        constraints = [models.UniqueConstraint(fields=["campaign"], name="one_horde_ruling")]

    def __str__(self) -> str:
        return "Horde rules"
