from collections.abc import Iterable
from typing import NotRequired, Protocol, TypedDict
from uuid import UUID

from django.apps import apps
from django.db import models

from ..rules.checks import Terms
from .accounts import User
from .campaigns import CHECKED_AT_COMMIT, CampaignRow, JournalledRow
from .fields import LooseKey, json_field
from .people import Purse

Images = dict[str, dict[str, dict[str, object]]]  # by model, key and field


class EntryKind(models.TextChoices):
    CHECK = "check", "Checks"
    MONEY = "money", "Money"
    SERVICE = "service", "Hiring and service"
    TREATMENT = "treatment", "Treatment"
    WEEK = "week", "The week"
    FIGHT = "fight", "Fights"
    PEOPLE = "people", "People and sheets"
    SETTINGS = "settings", "Settings"
    UNDO = "undo", "Undo and redo"


class Entry(CampaignRow):
    """One action, as the journal lists it."""

    number = models.PositiveIntegerField()
    day = models.IntegerField()
    actor = models.ForeignKey(User, models.SET_NULL, null=True, related_name="+")
    kind = models.CharField(max_length=10, choices=EntryKind, blank=True)  # blank in version 1
    fight = LooseKey(null=True)
    text = models.TextField()  # with figures
    undone = models.BooleanField(default=False)

    class Meta:
        ordering = ["-number"]
        constraints = [models.UniqueConstraint(fields=["campaign", "number"], name="one_number")]
        indexes = [models.Index(fields=["fight", "number"], name="fights")]

    def __str__(self) -> str:
        return self.text


class About(Protocol):
    """What a sentence of the journal can be about."""

    @property
    def people(self) -> Iterable[UUID | None]: ...


class Subject(CampaignRow):
    """A character or an NPC whom an entry concerns."""

    entry = models.ForeignKey(Entry, models.CASCADE, related_name="subjects")
    person = LooseKey(null=True, db_index=True)

    def __str__(self) -> str:
        return str(self.person)


class Press(models.Model):
    """A press of a button that was carried out, kept so that its retry is not."""

    id = models.UUIDField(primary_key=True)
    entry = models.ForeignKey(Entry, models.CASCADE, null=True)
    led_to = models.TextField(blank=True)

    def __str__(self) -> str:
        return str(self.id)


class Trace(models.Model):
    """What it takes to undo an entry, or to redo it. Kept only while that is possible."""

    entry = models.OneToOneField(Entry, models.CASCADE, primary_key=True)
    made = json_field(dict[str, list[str]])  # model: keys
    # The changed fields as they were before the entry or, while it is undone, after it.
    other_values = json_field(Images)
    removed = json_field(Images, default=dict)  # by the undo
    # The numbers of the entries that did, undid and redid it, and the last of them.
    turns = json_field(list[int], default=list)
    last_turn = models.PositiveIntegerField(default=0)
    relied_on = json_field(list[str])  # keys that its rows point at
    moved_the_day = models.BooleanField()

    def __str__(self) -> str:
        return f"Trace of {self.entry_id}"

    def has_turned_since(self, number: int) -> bool:
        """Whether it stands now and did not then, or the other way round."""
        return sum(turn > number for turn in self.turns) % 2 == 1

    @property
    def made_keys(self) -> set[str]:
        return {key for keys in self.made.values() for key in keys}

    @property
    def redefined_keys(self) -> set[str]:
        return {
            key
            for label, images in self.other_values.items()
            for key, image in images.items()
            if image.keys() & getattr(apps.get_model(label), "DEFINING", ())
        }

    @property
    def written_keys(self) -> set[str]:
        return self.made_keys.union(*self.other_values.values())


class Record(JournalledRow):
    """A row of history. The entry that adds it stamps it with its day and its place in order."""

    entry = models.ForeignKey(Entry, CHECKED_AT_COMMIT)
    day = models.IntegerField()
    sequence = models.BigIntegerField()

    class Meta:
        abstract = True


class RolledDie(TypedDict):
    face: int
    kept: bool
    typed: NotRequired[bool]


class RolledSide(TypedDict):
    name: str
    notation: str
    dice: list[RolledDie]
    terms: Terms
    extra_dice: Terms
    bonus: int
    total: int


class RollTarget(TypedDict, total=False):
    """Empty unless there is a number to reach."""

    name: str
    terms: Terms
    total: int


class Roll(Record):
    """A check as it was made. It is never worked out again."""

    class Method(models.TextChoices):
        ROLLED = "rolled"
        TYPED = "typed", "real dice"
        RULED = "ruled", "the GM’s ruling"
        FOREGONE = "foregone", "no roll"

    kind = models.CharField(max_length=30)
    method = models.CharField(max_length=10, choices=Method)
    sides = json_field(list[RolledSide])
    target = json_field(RollTarget)
    reason = models.CharField(max_length=200, blank=True)
    outcome = models.CharField(max_length=30)
    label = models.CharField(max_length=100)
    tone = models.CharField(max_length=10)

    def __str__(self) -> str:
        return f"{self.kind}: {self.label}"


class Movement(Record):
    """What one entry did to one purse on one day."""

    purse = models.ForeignKey(Purse, CHECKED_AT_COMMIT, db_index=False)
    change = models.BigIntegerField(default=0)  # to the balance, while one is kept
    spent = models.BigIntegerField(default=0)
    counted = models.BooleanField(default=False)  # the GM typed the balance

    class Meta:
        indexes = [models.Index(fields=["purse", "day"])]

    def __str__(self) -> str:
        return f"{self.change:+} on day {self.day}"
