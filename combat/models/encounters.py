from typing import TypedDict, get_type_hints
from uuid import UUID

from django.db import models
from django.urls import reverse

from campaign.core.models import CHECKED_AT_COMMIT, Character, JournalledRow, Record, Roll
from campaign.core.models.fields import ShapedJSON, json_field
from campaign.core.models.people import between
from npcs.models import NPC, Faction
from npcs.rules.sheets.shinobi import DIFFICULTIES, RANKS

from ..rules.effects import POSITIONS, RISKY
from ..rules.hordes import Horde
from ..rules.swarms import Swarm
from ..rules.triggers import Cause
from ..rules.vitals import DEAD, FIGHTING, STATUSES, Strength

LARGEST_GROUP, MOST_HEALTH = 100_000, 1_000_000
# A combatant's `stats` hold the fields of a horde, or those of a swarm.
GroupStats = TypedDict("GroupStats", get_type_hints(Horde) | get_type_hints(Swarm), total=False)  # type: ignore[misc]


class Arrival(TypedDict, total=False):
    """The fields of a combatant that a sheet gives."""

    game: str
    name: str
    kind: str
    status: str
    size: int
    standing: int
    initiative_bonus: int
    max_health: int | None
    death_depth: int | None
    damage: int
    conditions: list[str]
    wounds: list[str]
    position: int
    chakra: int | None


class Aim(TypedDict, total=False):
    """An attack as it was set up, from which the attackers' next one starts."""

    by: list[int]  # seats
    at: int
    chosen: dict[str, str]  # such as the weapon, by the name of its field


def optional_number(
    label: str, low: int, high: int
) -> "models.IntegerField[int | None, int | None]":
    return models.IntegerField(label, null=True, blank=True, validators=between(low, high))


class Side(models.TextChoices):
    PARTY = "party"
    FOES = "foes"
    OTHERS = "others"


class Visibility(models.TextChoices):
    HIDDEN = "hidden", "Nothing"
    NAMED = "named", "The name only"
    FULL = "full", "Name and state"


class CombatantKind(models.TextChoices):
    CHARACTER = "character"
    INDIVIDUAL = "individual"
    BAND = "band"
    HORDE = "horde"
    SWARM = "swarm"


class Tension(models.TextChoices):
    EASED = "eased", "Eased: draw every consequence at random"
    BASIC = "basic", "Basic: choose reactions, draw unspent actions"
    RAISED = "raised", "Raised: choose every consequence"


class Encounter(JournalledRow):
    name = models.CharField(max_length=100)
    notes = models.TextField("GM’s notes", max_length=10_000, blank=True)
    secret = models.BooleanField("Keep it from the players, even once begun", default=False)
    added = models.PositiveIntegerField(default=0)  # by the entry of this number
    closed = models.BooleanField(default=False)
    discarded = models.BooleanField(default=False)  # closed unplayed, and off the list

    round = models.PositiveIntegerField(default=0)  # 0 while it is only prepared
    by_side = models.BooleanField(default=False)
    # Turns change this row alone, so that they never block the undo of a blow.
    side_rolls = json_field(dict[str, int], default=dict)  # this round's
    acting_sides = json_field(list[str], default=list)
    # Nobody's by side, or at the end of a conflict's round.
    turn = models.ForeignKey("Combatant", CHECKED_AT_COMMIT, null=True, related_name="+")
    # Where the order stands, while someone acts out of it.
    resumes_after = models.ForeignKey("Combatant", CHECKED_AT_COMMIT, null=True, related_name="+")
    acted = json_field(list[int], default=list)  # the seats whose turn has ended this round
    # These stand still through a hidden combatant's turn, which would give them away.
    shown_round = models.PositiveIntegerField(default=0)
    shown_turn = models.ForeignKey("Combatant", CHECKED_AT_COMMIT, null=True, related_name="+")
    shown_sides = json_field(list[str], default=list)

    # With a difficulty, it is a Shinobi conflict.
    difficulty = models.CharField(max_length=10, choices=DIFFICULTIES, blank=True)
    actions = optional_number("actions a round", 1, 99)
    shrinks = models.PositiveSmallIntegerField(
        "one action fewer",
        choices={0: "Never", 1: "For each foe removed", 2: "For every two foes removed"},
        default=0,
    )
    tension = models.CharField(max_length=10, choices=Tension, default=Tension.BASIC)
    pool = models.PositiveSmallIntegerField(default=0)
    may_open = models.BooleanField(default=False)

    class Meta:
        indexes = [models.Index(fields=["campaign", "closed", "-added"])]

    def __str__(self) -> str:
        return self.name

    def get_absolute_url(self) -> str:
        return reverse("combat:encounter", args=[self.campaign.slug, self.pk])


class Combatant(JournalledRow):
    """One row of the order. What befalls them reaches their own sheet only in the aftermath."""

    encounter = models.ForeignKey(Encounter, CHECKED_AT_COMMIT, related_name="combatants")
    seat = models.PositiveSmallIntegerField()  # names them in the GM's addresses and forms
    name = models.CharField(max_length=100)
    kind = models.CharField(max_length=10, choices=CombatantKind)
    side = models.CharField(max_length=10, choices=Side, default=Side.FOES)
    visibility = models.CharField(
        "players see", max_length=10, choices=Visibility, default=Visibility.HIDDEN
    )
    character = models.ForeignKey(Character, CHECKED_AT_COMMIT, null=True, related_name="+")
    npc = models.ForeignKey(NPC, CHECKED_AT_COMMIT, null=True, related_name="+")
    # The bestiary's kind that they are one of. It lends its sheet, and nothing befalls it.
    creature = models.ForeignKey(NPC, CHECKED_AT_COMMIT, null=True, related_name="+")
    faction = models.ForeignKey(Faction, CHECKED_AT_COMMIT, null=True, blank=True, related_name="+")
    leader = models.ForeignKey("self", CHECKED_AT_COMMIT, null=True, related_name="+")
    arrival = json_field(Arrival, default=dict)  # as their sheet gave it
    joined_in_service = models.BooleanField(default=False)  # as a hireling, on the party's side

    game = models.CharField(max_length=20)
    initiative = optional_number("initiative", -999, 999)
    initiative_bonus = models.SmallIntegerField(default=0, validators=between(-99, 99))
    status = models.CharField(max_length=12, choices=STATUSES, default=FIGHTING)
    # The status that Remove found them in. Blank for a row that was merged away or left out.
    removed_as = models.CharField(max_length=12, choices=STATUSES, blank=True)
    size = models.PositiveIntegerField("how many", default=1, validators=between(1, LARGEST_GROUP))
    standing = models.PositiveIntegerField(default=1)
    max_health = optional_number("health", 1, MOST_HEALTH)  # of each member, in a group
    death_depth = models.SmallIntegerField(null=True)
    damage = models.BigIntegerField(default=0)
    conditions = json_field(list[str], default=list)
    last_rounds = json_field(dict[str, int], default=dict)  # of the conditions that wear off
    wounds = json_field(list[str], default=list)
    ordeals = json_field(list[str], default=list)  # for the aftermath

    # For those without a sheet that says.
    armour_class = optional_number("armour class", -20, 99)
    to_hit = optional_number("attack bonus", -99, 99)
    weapon_damage = models.CharField("damage dealt", max_length=100, blank=True)
    morale_score = optional_number("morale score, for 2d6", 2, 12)
    base_ability = optional_number("Hack100 base, %", 1, 200)
    shinobi_rank = models.CharField(
        "Shinobi rank",
        max_length=10,
        choices={key: rank.label for key, rank in RANKS.items()},
        blank=True,
    )
    stats = ShapedJSON(GroupStats, None, default=dict)

    fracture = models.CharField(max_length=12, blank=True)  # what broke a swarm
    triggers = json_field(list[Cause], default=list)  # of the morale checks that are due
    wavering = models.BooleanField(default=False)  # failed one, and the GM is yet to say how
    dodging = models.ForeignKey("self", CHECKED_AT_COMMIT, null=True, related_name="+")
    deflected_in = models.PositiveIntegerField(null=True)  # a round

    position = models.PositiveSmallIntegerField(choices=POSITIONS, default=RISKY)
    hindrance = models.PositiveIntegerField(default=0)
    chakra = optional_number("chakra left", 0, 999)

    def __str__(self) -> str:
        return self.name

    @property
    def is_active(self) -> bool:
        return self.status == FIGHTING

    @property
    def fate(self) -> str:
        """Their status, which being cleared from the list does not wipe out."""
        return self.removed_as or self.status

    @property
    def people(self) -> tuple[UUID | None, ...]:
        return self.npc_id, self.character_id

    @property
    def sheet_id(self) -> UUID | None:
        """That of the NPC whose stats they fight with."""
        return self.npc_id or self.creature_id

    @property
    def is_group(self) -> bool:
        return self.kind in (CombatantKind.BAND, CombatantKind.HORDE, CombatantKind.SWARM)

    @property
    def checks_morale(self) -> bool:
        return self.is_active and self.kind not in (CombatantKind.CHARACTER, CombatantKind.HORDE)

    @property
    def strength(self) -> Strength:
        dead = self.size if self.fate == DEAD else self.size - self.standing
        return Strength(self.size, self.standing if self.is_active else 0, dead)

    @property
    def horde(self) -> Horde:
        return Horde(**self.stats)

    @property
    def swarm(self) -> Swarm:
        """With the benefits that still hold."""
        swarm = Swarm(**self.stats)
        return swarm.fractured() if self.fracture else swarm


class Line(Record):
    """A line of an encounter's log."""

    encounter = models.ForeignKey(Encounter, CHECKED_AT_COMMIT, db_index=False)
    round = models.PositiveIntegerField()
    text = models.TextField()
    roll = models.ForeignKey(Roll, CHECKED_AT_COMMIT, null=True, related_name="+")
    working = models.TextField(blank=True)  # the dice, one step to a line
    aim = json_field(Aim, default=dict)  # on a combatant, it would block the undo of their wounds

    class Meta:
        indexes = [models.Index(fields=["encounter", "-sequence"])]

    def __str__(self) -> str:
        return self.text
