from uuid import UUID

from django.db import models
from django.db.models import F, Q

from campaign.core.models import CHECKED_AT_COMMIT, Campaign, Character, JournalledRow
from campaign.core.models.people import between
from campaign.core.rules.money import MOST_MONEY
from campaign.core.rules.words import counted

from ..rules import gear
from ..rules.load import MOST_WEIGHT, PARTS, UNITS, Load, Unit
from .people import NPC

HELD = Q(quantity__gt=0, fate="")


class Claim(models.TextChoices):
    """By what right the carrier has it."""

    LENT = "lent"  # as is all that nobody carries
    OWN = "own"
    STOLEN = "stolen"


class Fate(models.TextChoices):
    USED = "used", "used up"
    SOLD = "sold"
    LOST = "lost"
    STRUCK = "struck", "struck off"


class ItemQuerySet(models.QuerySet["Item"]):
    def held(self) -> "ItemQuerySet":
        return self.filter(HELD)

    def in_question(self) -> "ItemQuerySet":
        """As `Item.is_in_question` has it."""
        at_stake = Q(claim=Claim.LENT) | Q(carrier__dead=True)
        return self.held().filter(at_stake, placed__lte=F("carrier__parted"))


class Item(JournalledRow):
    """A stack of like things. Pieces only ever pass from one stack to another, even to meet their
    fate, so none goes uncounted. A stack keeps its carrier, and stays when it is empty."""

    name = models.CharField(max_length=gear.LONGEST_NAME)
    folded_name = models.TextField(blank=True, editable=False)
    quantity = models.IntegerField(validators=between(0, gear.MOST_PIECES))
    carrier = models.ForeignKey(NPC, CHECKED_AT_COMMIT, null=True, related_name="items")
    claim = models.CharField(max_length=10, choices=Claim, default=Claim.LENT)
    # Unless it is the carrier's own, what no character owns is the party's.
    owner = models.ForeignKey(Character, CHECKED_AT_COMMIT, null=True, related_name="+")
    fate = models.CharField(max_length=10, choices=Fate, blank=True)
    placed = models.PositiveIntegerField(default=0)  # with its carrier, by the entry of this number

    # Of each piece.
    weight = models.IntegerField(null=True, validators=between(0, MOST_WEIGHT * PARTS))
    value = models.BigIntegerField(null=True, validators=between(0, MOST_MONEY))
    light = models.IntegerField("turns of light", null=True, validators=between(0, gear.MOST_TURNS))
    note = models.CharField("GM’s note", max_length=gear.LONGEST_NOTE, blank=True)

    objects = ItemQuerySet.as_manager()

    class Meta:
        indexes = [models.Index(fields=["campaign", "folded_name"], condition=HELD, name="held")]

    def __str__(self) -> str:
        return gear.counted_as(self.name, self.quantity)

    @property
    def people(self) -> tuple[UUID | None, ...]:
        return self.carrier_id, self.owner_id

    @property
    def is_held(self) -> bool:
        return self.quantity > 0 and not self.fate

    @property
    def is_in_question(self) -> bool:
        """Whether its carrier has died or left a service, with no word since of what became of it.
        The living take their own things with them unasked."""
        if not (self.is_held and self.carrier):
            return False
        return self.placed <= self.carrier.parted and (
            self.claim == Claim.LENT or self.carrier.dead
        )

    @property
    def whose(self) -> str:
        owner = self.owner or "the party"
        if self.claim == Claim.OWN:
            return "their own"
        if self.claim == Claim.STOLEN:
            return f"stolen from {owner}"
        return f"lent by {owner}" if self.carrier_id else f"{owner}’s"


class GearRules(JournalledRow):
    """A campaign's rules for load and light, once the GM has changed them."""

    unit = models.CharField(
        "load is counted in", max_length=10, choices={key: key for key in UNITS}, default="coins"
    )
    capacity = models.IntegerField(
        "one person carries at most", null=True, blank=True, validators=between(1, MOST_WEIGHT)
    )
    torch_turns = models.IntegerField(
        "turns that a torch burns", default=gear.TORCH_TURNS, validators=between(1, gear.MOST_TURNS)
    )
    oil_turns = models.IntegerField(
        "turns that a flask of oil burns",
        default=gear.OIL_TURNS,
        validators=between(1, gear.MOST_TURNS),
    )

    class Meta:
        constraints = [models.UniqueConstraint(fields=["campaign"], name="one_set_of_gear_rules")]

    def __str__(self) -> str:
        return (
            f"One person carries {self.measure.format(self.load(0).capacity)} at most. "
            f"A torch burns for {counted(self.torch_turns, 'turn')}, "
            f"and a flask of oil for {self.oil_turns}."
        )

    @property
    def measure(self) -> Unit:
        return UNITS[self.unit]

    def load(self, weight: int, heads: int = 1) -> Load:
        each = self.capacity or self.measure.usual_capacity
        return Load(weight, each * heads * PARTS, self.measure)


def gear_rules(campaign: Campaign) -> GearRules:
    """The defaults, unsaved, if the GM has changed nothing."""
    return GearRules.objects.filter(campaign=campaign).first() or GearRules()
