from fractions import Fraction
from typing import Literal, TypedDict
from uuid import UUID

from django.db import models

from campaign.core.models import CHECKED_AT_COMMIT, Character, JournalledRow, Purse
from campaign.core.models.fields import json_field
from campaign.core.rules.checks import Terms
from campaign.core.rules.money import Wage
from npcs.models import NPC

from ..rules.orders import Task
from ..rules.pay import Accrual, Debt


class RefusedOrder(TypedDict, total=False):
    """Empty unless there is one to try again."""

    day: int
    save: Literal["respect", "fear"]
    task: Task
    terms: Terms
    what: str
    secret: bool


class Estimate(TypedDict):
    truth: int
    estimate: int
    day: int


class BondQuerySet(models.QuerySet["Bond"]):
    def held(self) -> "BondQuerySet":
        """Those in which the NPC is the character's captive."""
        return self.filter(held_since__isnull=False)


class Bond(JournalledRow):
    """What has passed between an NPC and a character: the inputs of every loyalty rule."""

    npc = models.ForeignKey(NPC, CHECKED_AT_COMMIT, related_name="bonds", db_index=False)
    character = models.ForeignKey(Character, CHECKED_AT_COMMIT, related_name="bonds")
    lines = json_field(dict[str, int], default=dict)
    # The day from which each line's fading is counted.
    line_days = json_field(dict[str, int], default=dict)
    drift = json_field(dict[str, int], default=dict)
    modifiers = json_field(list[tuple[str, str, int]], default=list)
    charisma_cows = models.BooleanField(default=False)
    loyalty_dice = json_field(list[int], default=list)
    enthusiast = models.BooleanField(default=False)
    barred = models.BooleanField(default=False)  # from making further offers
    held_since = models.IntegerField(null=True)
    # The latest cause for the desk to suggest a check, and the end of its week.
    upset = models.CharField(max_length=10, blank=True)
    upset_until = models.IntegerField(null=True)
    # What the checks remember: recent tries, an order that may be asked again, estimates.
    tries = json_field(dict[str, list[int]], default=dict)
    refused_order = json_field(RefusedOrder, default=dict)
    readings = json_field(dict[str, Estimate], default=dict)

    first_contract: "Contract | None" = None  # one made before the bond is stored

    objects = BondQuerySet.as_manager()

    class Meta:
        indexes = [models.Index(fields=["campaign", "held_since"])]
        constraints = [models.UniqueConstraint(fields=["npc", "character"], name="one_bond")]

    def __str__(self) -> str:
        return self.npc.name

    @property
    def people(self) -> tuple[UUID | None, ...]:
        return self.npc_id, self.character_id

    @property
    def terms(self) -> "Contract | None":
        """The contract, past or present, if there has ever been one."""
        if self._state.adding:  # the database knows nothing of it, so do not ask
            return self.first_contract
        return getattr(self, "contract", None)

    @property
    def is_serving(self) -> bool:
        return self.terms is not None and self.terms.ended is None


class Whereabouts(models.TextChoices):
    PRESENT = "present", "With the party"
    STATIONED = "stationed", "Stationed"
    LEAVE = "leave", "On unpaid leave"


class ContractQuerySet(models.QuerySet["Contract"]):
    def serving(self) -> "ContractQuerySet":
        return self.filter(ended=None)

    def serving_or_owed(self) -> "ContractQuerySet":
        return self.filter(models.Q(ended=None) | models.Q(owed__gt=0))

    def with_people(self) -> "ContractQuerySet":
        """Ready to change. Prefetching shares one purse object among all that it pays."""
        return self.select_related("bond__npc").prefetch_related("bond__character", "purse")


class Contract(JournalledRow):
    """A bond's terms of service and its account. A rehire reopens it, old debts and all."""

    bond = models.OneToOneField(Bond, CHECKED_AT_COMMIT)
    party = models.BooleanField(default=False)  # then the bond's character only leads
    purse = models.ForeignKey(Purse, CHECKED_AT_COMMIT)
    role = models.CharField(max_length=60, blank=True)
    hired = models.IntegerField()
    # Tells this spell of service from earlier ones: the number of the entry that began it.
    spell = models.PositiveIntegerField(default=0)
    until = models.IntegerField(null=True)  # the last day of a fixed term
    leaving = models.CharField(max_length=30, blank=True)  # why, while that awaits the GM's word
    ended = models.IntegerField(null=True)
    ending = models.CharField(max_length=10, blank=True)
    whereabouts = models.CharField(max_length=10, choices=Whereabouts, default=Whereabouts.PRESENT)
    place = models.CharField(max_length=100, blank=True)
    cohort = models.BooleanField(default=False)
    # Whether the employer's player sees their stats, gear and experience.
    shows_sheet = models.BooleanField(default=False)

    wage_amount = models.BigIntegerField(default=0)  # for each head
    wage_days = models.PositiveIntegerField(default=1)
    normal_amount = models.BigIntegerField(default=0)
    normal_days = models.PositiveIntegerField(default=1)
    period = models.PositiveIntegerField(default=7)
    headcount = models.PositiveIntegerField(default=1)
    share = models.PositiveSmallIntegerField(default=0)  # percent of a full share
    in_kind = models.CharField(max_length=200, blank=True)
    rare_pay = models.PositiveSmallIntegerField(default=0)
    deferring = models.BooleanField(default=False)

    unbilled = models.TextField(default="0")  # an exact fraction of coins, such as 1/3
    accrued_through = models.IntegerField()
    owed = models.BigIntegerField(default=0)
    deferred = models.BigIntegerField(default=0)
    missed = models.PositiveIntegerField(default=0)

    objects = ContractQuerySet.as_manager()

    class Meta:
        indexes = [models.Index(fields=["campaign", "ended"])]

    def __str__(self) -> str:
        return self.bond.npc.name

    @property
    def people(self) -> tuple[UUID | None, ...]:
        return self.bond.people

    @property
    def wage(self) -> Wage:
        return Wage(self.wage_amount, self.wage_days)

    @property
    def normal_wage(self) -> Wage:
        return Wage(self.normal_amount, self.normal_days)

    @property
    def paid_heads(self) -> int:
        return paid_heads(self.headcount, self.whereabouts) if self.ended is None else 0

    @property
    def daily_cost(self) -> Fraction:
        return Fraction(self.wage_amount * self.paid_heads, self.wage_days)

    @property
    def accrual(self) -> Accrual:
        return Accrual(Fraction(self.unbilled), self.accrued_through)

    @property
    def debt(self) -> Debt:
        return Debt(self.owed, self.deferred, self.missed)


def paid_heads(headcount: int, whereabouts: str) -> int:
    return 0 if whereabouts == Whereabouts.LEAVE else headcount
