from operator import attrgetter
from uuid import UUID

from django.core.validators import MaxValueValidator, MinValueValidator
from django.db import models

from ..rules.people import ALIGNMENTS, RANKS, SETTLEMENTS, Traits
from .accounts import Membership
from .campaigns import CHECKED_AT_COMMIT, OUTLASTS_UNDO, JournalledRow

_traits_of = attrgetter(*Traits._fields)


def between(low: int, high: int) -> list[MinValueValidator | MaxValueValidator]:
    return [MinValueValidator(low), MaxValueValidator(high)]


def _bonus(label: str) -> "models.SmallIntegerField[int | None, int | None]":
    return models.SmallIntegerField(label, null=True, blank=True, validators=between(-99, 99))


class Person(JournalledRow):
    """What characters and NPCs share. Only the name is needed."""

    name = models.CharField(max_length=100)
    race = models.CharField(max_length=50, blank=True)
    calling = models.CharField("class", max_length=50, blank=True)
    level = models.SmallIntegerField(null=True, blank=True, validators=between(0, 99))
    alignment = models.CharField(max_length=2, choices=ALIGNMENTS, blank=True)
    rank = models.SmallIntegerField("social rank", choices=RANKS, null=True, blank=True)
    charisma = models.SmallIntegerField(
        "Charisma score", null=True, blank=True, validators=between(1, 99)
    )
    attack_bonus = _bonus("base attack bonus")
    diplomacy = _bonus("Diplomacy")
    intimidate = _bonus("Intimidate")
    sense_motive = _bonus("Sense Motive")
    bluff = _bonus("Bluff")
    gods = models.CharField("worships", max_length=200, blank=True)
    despised_gods = models.CharField("despises these gods", max_length=200, blank=True)
    settlement = models.CharField("comes from", max_length=10, choices=SETTLEMENTS, blank=True)
    infamy = models.SmallIntegerField(
        "sinister prestige class",
        choices={1: "Whispered about", 2: "Feared", 3: "Dreaded"},
        null=True,
        blank=True,
    )

    class Meta:
        abstract = True

    def __str__(self) -> str:
        return self.name

    @property
    def traits(self) -> Traits:
        return Traits._make(_traits_of(self))

    @property
    def people(self) -> tuple[UUID | None, ...]:
        return (self.pk,)


class Character(Person):
    retired = models.BooleanField(default=False)

    class Meta:
        ordering = ["name", "id"]

    @property
    def played_by(self) -> Membership | None:
        return self.player.member if hasattr(self, "player") else None


class Player(models.Model):
    """Who plays a character. It is part of their membership, and so outside the journal."""

    character = models.OneToOneField(
        Character, OUTLASTS_UNDO, db_constraint=False, primary_key=True
    )
    member = models.ForeignKey(Membership, models.CASCADE)

    def __str__(self) -> str:
        return f"{self.member} plays {self.character}"


class Purse(JournalledRow):
    """A character's money, or the party's. Without a balance, spending is only totalled."""

    owner = models.OneToOneField(Character, CHECKED_AT_COMMIT, null=True)
    balance = models.BigIntegerField(null=True)
    spent = models.BigIntegerField(default=0)

    class Meta:
        constraints = [
            models.CheckConstraint(condition=models.Q(balance__gte=0), name="never_overdrawn")
        ]

    def __str__(self) -> str:
        return f"{self.owner.name}’s purse" if self.owner else "The party’s purse"

    @property
    def people(self) -> tuple[UUID | None, ...]:
        return (self.owner_id,)
