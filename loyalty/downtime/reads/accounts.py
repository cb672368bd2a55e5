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
from loyalty.rules.pay import Accrual, Debt, next_payday, paydays
from loyalty.rules.payroll import Choice, Payee, Payer

from .weeks import week_around, week_start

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

    @property
    def daily(self) -> Fraction:
        heads = paid_heads(self.headcount, self.whereabouts)
        return _fraction(self.wage_amount * heads, self.wage_days)

    @property
    def billed_through(self) -> int | None:
        """Their last payday, or the start of their account. None if wages have been counted since
        without being billed, as on a change of terms: then only their history tells."""
        return self.accrued_through if _fraction(self.unbilled) < 1 else None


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


def weeks_wages(campaign: Campaign, subject: UUID) -> int:
    """What a contract or a purse is to be billed in the week of its next payday."""
    accounts = read_accounts(campaign).values()
    staff = [row for row in accounts if subject in (row.id, row.purse) and row.daily]
    if not staff:
        return 0
    payday = min(next_payday(row.period, after=campaign.day) for row in staff)
    after, through, _ = week_around(campaign, payday - 1)
    return int(
        sum(row.daily * row.period * len(paydays(row.period, after, through)) for row in staff)
    )


class Ledger:
    """Makes payees and payers of accounts, with the choices for them and their recent paydays."""

    def __init__(
        self, campaign: Campaign, accounts: Mapping[UUID, Account], chosen: Choices, asked: Choices
    ) -> None:
        self.chosen, self.asked = chosen, asked
        self.last_paydays = Counter[UUID]()  # by contract or purse
        self.had = Counter[UUID]()  # this week, by contract
        self.paid_to_leavers = Counter[UUID]()  # this week, by purse
        start, purses = week_start(campaign), {row.purse for row in accounts.values()}

        def needs_history(key: UUID, choice: Choice) -> bool:
            if key not in accounts:
                return key in purses
            may_be_part_paid = choice.action == "part" and start < campaign.day
            return may_be_part_paid or accounts[key].billed_through is None

        unclear = [
            (key, choice.filed)
            for key, choices in [*chosen.items(), *asked.items()]
            for choice in choices
            if needs_history(key, choice)
        ]
        if unclear and (since := min(start, *(day for _, day in unclear))) < campaign.day:
            self._read_paydays(campaign, {key for key, _ in unclear}, since)
        self.concerned = {*chosen, *asked, *self.had}

    def _read_paydays(self, campaign: Campaign, subjects: set[UUID], since: int) -> None:
        # Paydays have no index by day, so they are found by the entries that passed those days.
        entries = Entry.objects.filter(campaign=campaign, undone=False).exclude(kind=EntryKind.UNDO)
        first = entries.filter(day__lte=since).order_by("-number").values("number")[:1]
        recent = entries.filter(number__gte=Coalesce(Subquery(first), 0))
        events = Event.objects.filter(
            Q(bond__contract__in=subjects) | Q(purse__in=subjects),
            entry__in=recent,
            kind=EventKind.PAYDAY,
        )
        whose = ("bond__contract", "purse", "bond__contract__purse", "bond__contract__ended")
        totals = events.values_list(*whose).annotate(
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
        key = row.id
        payee = Payee(
            key,
            row.daily,
            row.period,
            Accrual(_fraction(row.unbilled), row.accrued_through),
            Debt(row.owed, row.deferred, row.missed),
            row.deferring,
        )
        if key not in self.concerned:
            return payee
        return payee._replace(
            chosen=self.chosen.get(key, ()),
            asked=self.asked.get(key, ()),
            # What was chosen for an earlier spell of service does not wait for this one.
            last_payday=max(self.last_paydays[key], row.billed_through or 0, row.hired),
            had=self.had[key],
        )

    def payer(self, purse: UUID, balance: int | None, accounts: Sequence[Account]) -> Payer:
        return Payer(
            balance,
            payees=list(map(self.payee, accounts)),
            chosen=self.chosen.get(purse, ()),
            last_payday=self.last_paydays[purse],
            paid_to_leavers=self.paid_to_leavers[purse],
        )
