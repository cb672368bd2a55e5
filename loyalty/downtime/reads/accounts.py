"""The accounts of those in service, as a payday needs them."""

from collections import Counter
from collections.abc import Collection, Mapping, Sequence
from fractions import Fraction
from functools import lru_cache
from operator import attrgetter
from typing import NamedTuple
from uuid import UUID

from django.db.models import Max, Q, Subquery, Sum
from django.db.models.functions import Coalesce

from campaign.core.models import Campaign, Entry, EntryKind
from loyalty.models import Contract, Event, EventKind
from loyalty.models.bonds import paid_heads
from loyalty.rules.pay import Accrual, Debt
from loyalty.rules.payroll import Choice, Payee, Payer

from .weeks import week_start

Choices = Mapping[UUID, Sequence[Choice]]  # by contract or purse, in the order of their weeks
# Fractions are slow to make, and most hirelings' accounts are alike.
_fraction = lru_cache(maxsize=1024)(Fraction)


class Account(NamedTuple):
    """Columns of a contract, each named by its lookup."""

    id: UUID
    purse: UUID
    hired: int
    until: int | None
    bond__npc: UUID
    bond__npc__name: str
    bond__upset_until: int | None
    wage_amount: int
    wage_days: int
    headcount: int
    whereabouts: str
    period: int
    unbilled: str
    accrued_through: int
    owed: int
    deferred: int
    missed: int
    deferring: bool


def read_accounts(campaign: Campaign, only: Collection[UUID] | None = None) -> dict[UUID, Account]:
    """By contract. The longest-serving come first, since a short purse pays in this order."""
    serving = Contract.objects.serving().filter(campaign=campaign)
    if only is not None:
        serving = serving.filter(pk__in=only)
    accounts = map(Account._make, serving.values_list(*Account._fields))
    return {
        row.id: row for row in sorted(accounts, key=attrgetter("hired", "bond__npc__name", "id"))
    }


def oldest_waiting(campaign: Campaign, accounts: Mapping[UUID, Account]) -> int:
    """No choice of pay from before this day still waits for its payday.

    That is two of the longest periods back, since their period may have been changed meanwhile.
    """
    spans = campaign.calendar.spans
    periods = {spans["fortnight"], spans["month"], *(row.period for row in accounts.values())}
    return campaign.day - 2 * max(periods)


class Ledger:
    """Makes payees and payers of accounts, with the choices for them and their recent paydays."""

    def __init__(self, campaign: Campaign, chosen: Choices, asked: Choices) -> None:
        self.chosen, self.asked = chosen, asked
        self.last_paydays = Counter[UUID]()  # by contract or purse
        self.had = Counter[UUID]()  # this week, by contract
        self.paid_to_leavers = Counter[UUID]()  # this week, by purse
        subjects = [*chosen.items(), *asked.items()]
        if days := [choice.filed for _, choices in subjects for choice in choices]:
            since = min(week_start(campaign), *days)
            if since < campaign.day:
                self._read_paydays(campaign, [key for key, _ in subjects], since)

    def _read_paydays(self, campaign: Campaign, subjects: list[UUID], since: int) -> None:
        # Paydays have no index by day, so they are found by the entries that passed those days.
        entries = Entry.objects.filter(campaign=campaign, undone=False).exclude(kind=EntryKind.UNDO)
        first = entries.filter(day__lte=since).order_by("-number").values("number")[:1]
        recent = entries.filter(number__gte=Coalesce(Subquery(first), 0))
        paydays = Event.objects.filter(
            Q(bond__contract__in=subjects) | Q(purse__in=subjects),
            entry__in=recent,
            kind=EventKind.PAYDAY,
        )
        whose = ("bond__contract", "purse", "bond__contract__purse", "bond__contract__ended")
        totals = paydays.values_list(*whose).annotate(
            last=Max("day"),
            last_billed=Max("day", filter=Q(billed__gt=0), default=0),
            had=Sum("paid", filter=Q(day__gt=week_start(campaign)), default=0),
        )
        for contract, purse, present_purse, ended, last, last_billed, had in totals:
            self.last_paydays[contract] = max(self.last_paydays[contract], last)
            self.last_paydays[purse] = max(self.last_paydays[purse], last_billed)
            self.had[contract] += had
            if ended is not None or purse != present_purse:
                self.paid_to_leavers[purse] += had

    def payee(self, row: Account) -> Payee:
        payee = payee_of(row)
        if not (self.chosen or self.asked):
            return payee
        return payee._replace(
            chosen=self.chosen.get(row.id, ()),
            asked=self.asked.get(row.id, ()),
            # What was chosen for an earlier spell of service does not wait for this one.
            last_payday=max(self.last_paydays[row.id], row.hired),
            had=self.had[row.id],
        )

    def payer(self, purse: UUID, balance: int | None, accounts: Sequence[Account]) -> Payer:
        return Payer(
            balance,
            payees=list(map(self.payee, accounts)),
            chosen=self.chosen.get(purse, ()),
            last_payday=self.last_paydays[purse],
            paid_to_leavers=self.paid_to_leavers[purse],
        )


def payee_of(row: Account) -> Payee:
    heads = paid_heads(row.headcount, row.whereabouts)
    return Payee(
        key=row.id,
        daily=_fraction(row.wage_amount * heads, row.wage_days),
        period=row.period,
        accrual=Accrual(_fraction(row.unbilled), row.accrued_through),
        debt=Debt(row.owed, row.deferred, row.missed),
        deferring=row.deferring,
    )
