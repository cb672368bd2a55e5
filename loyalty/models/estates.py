from uuid import UUID

from django.db import models

from campaign.core.models import CHECKED_AT_COMMIT, Character, JournalledRow
from npcs.models import NPC

from ..rules.estates import Worth
from .bonds import Contract
from .recruiting import Advert, Applicant


class Estate(JournalledRow):
    """A character's will, and what has become of them and of it."""

    class Fate(models.TextChoices):
        ALIVE = "alive"
        MISSING = "missing"
        PRESUMED = "presumed", "Presumed dead"
        DEAD = "dead"

    character = models.OneToOneField(Character, CHECKED_AT_COMMIT)
    # The one heir is a relative, who becomes a character on inheriting, or a fellow adventurer.
    relative = models.CharField(max_length=100, blank=True)
    heir = models.ForeignKey(Character, CHECKED_AT_COMMIT, null=True, related_name="+")
    fate = models.CharField(max_length=10, choices=Fate, default=Fate.ALIVE)
    since = models.IntegerField(default=0)
    # What the heir got, less whatever has left their hands by another's return.
    passed_coin = models.BigIntegerField(default=0)
    passed_goods = models.BigIntegerField(default=0)

    def __str__(self) -> str:
        return f"{self.character}’s estate"

    @property
    def is_settled(self) -> bool:
        return self.fate in (self.Fate.PRESUMED, self.Fate.DEAD)

    @property
    def passed(self) -> Worth:
        return Worth(self.passed_coin, self.passed_goods)

    @property
    def fellow(self) -> Character | None:
        """The named adventurer, unless they are gone themselves and so cannot inherit."""
        return None if not self.heir or self.heir.retired or is_dead(self.heir) else self.heir

    @property
    def heir_name(self) -> str:
        """Who inherits, or did. Blank for nobody."""
        heir = self.heir if self.is_settled else self.fellow
        return heir.name if heir else self.relative

    def line(self) -> "list[Estate]":
        """This estate if it is settled, then its heir's if they have died too, and so on."""
        line: list[Estate] = []
        estate: Estate | None = self
        # Version 0.1 could leave heirs in a circle.
        while estate and estate.is_settled and estate not in line:
            line.append(estate)
            estate = getattr(estate.heir, "estate", None)
        return line

    def holder(self) -> Character | None:
        """The living heir at the end of the line, if there is one."""
        line = self.line()
        heir = line[-1].heir if line else None
        return None if not heir or is_dead(heir) else heir


class Bequest(JournalledRow):
    """One thing that passed with an estate, noted so that a return can bring it back."""

    estate = models.ForeignKey(Estate, CHECKED_AT_COMMIT)
    # The number of the entry that settled it. A thing may pass through several estates in turn.
    turn = models.PositiveIntegerField()
    stands = models.BooleanField(default=True)
    # Just one of these is set.
    applicant = models.ForeignKey(Applicant, CHECKED_AT_COMMIT, null=True, related_name="+")
    advert = models.ForeignKey(Advert, CHECKED_AT_COMMIT, null=True, related_name="+")
    captive = models.ForeignKey(NPC, CHECKED_AT_COMMIT, null=True, related_name="+")
    account = models.ForeignKey(Contract, CHECKED_AT_COMMIT, null=True, related_name="+")

    def __str__(self) -> str:
        return f"Bequest of {self.thing}"

    @property
    def thing(self) -> UUID | None:
        return self.applicant_id or self.advert_id or self.captive_id or self.account_id


def settled_estates() -> models.QuerySet[Estate]:
    return Estate.objects.filter(fate__in=(Estate.Fate.PRESUMED, Estate.Fate.DEAD))


def is_dead(character: Character) -> bool:
    """Or presumed so."""
    return hasattr(character, "estate") and character.estate.is_settled


def absence_of(character: Character) -> str:
    """Why they cannot see to their own affairs, in a word or two. Blank if they can."""
    if hasattr(character, "estate") and character.estate.fate != Estate.Fate.ALIVE:
        return character.estate.get_fate_display().lower()
    return "retired" if character.retired else ""


def characters_at_hand() -> models.QuerySet[Character]:
    """Those with no absence."""
    is_alive = models.Q(estate=None) | models.Q(estate__fate=Estate.Fate.ALIVE)
    return Character.objects.filter(is_alive, retired=False)
