"""What would fall due if the days were advanced. Reading it changes nothing and rolls nothing."""

import hashlib
from collections.abc import Hashable
from dataclasses import dataclass
from fractions import Fraction
from functools import cached_property
from typing import Any
from uuid import UUID

from campaign.core.models import Campaign, Purse
from campaign.core.rules.refusal import Refusal
from campaign.core.rules.words import listed

from ..models import Contract, WeekDraft
from ..models.bonds import paid_heads
from ..rules.pay import Accrual, Debt
from ..rules.payroll import Choice, Payee, Settlement, settle

MOST_DAYS = 3660


@dataclass
class Line:
    name: str
    npc_id: UUID
    settlement: Settlement
    own_choice: Choice | None


@dataclass
class Employer:
    """A purse, and those whose payday it meets."""

    key: UUID
    name: str
    balance: int | None
    own_choice: Choice | None
    lines: list[Line]

    @cached_property
    def due(self) -> int:
        return sum(line.settlement.due for line in self.lines)

    @cached_property
    def paid(self) -> int:
        return sum(line.settlement.paid for line in self.lines)

    @cached_property
    def short_by(self) -> int:
        return sum(line.settlement.intended for line in self.lines) - self.paid

    @cached_property
    def unpaid(self) -> str:
        return listed([line.name for line in self.lines if line.settlement.missed], most=6)

    @property
    def exceptions(self) -> list[Line]:
        return [line for line in self.lines if line.own_choice]

    @property
    def left(self) -> int | None:
        return None if self.balance is None else self.balance - self.paid


@dataclass
class Plan:
    start: int
    end: int
    employers: list[Employer]

    @property
    def days(self) -> int:
        return self.end - self.start

    @property
    def paid(self) -> int:
        return sum(employer.paid for employer in self.employers)

    @cached_property
    def lines(self) -> list[Line]:
        return [line for employer in self.employers for line in employer.lines]

    @cached_property
    def digest(self) -> str:
        """Differs whenever committing would do something other than what this plan shows."""
        moves = [(line.npc_id.int, line.settlement.moves) for line in self.lines]
        purses = [(employer.key, len(employer.lines)) for employer in self.employers]
        return hashlib.sha256(repr((self.start, self.end, purses, moves)).encode()).hexdigest()


def plan_days(campaign: Campaign, days: int) -> Plan:
    if not 1 <= days <= MOST_DAYS:
        raise Refusal(f"Advance from 1 to {MOST_DAYS:,} days at a time.")
    choices = drafted_choices(campaign)
    purses = Purse.objects.filter(campaign=campaign).order_by("owner__name", "id")
    employers = {
        key: Employer(key, name or "The party", balance, choices.get(key), [])
        for key, name, balance in purses.values_list("id", "owner__name", "balance")
    }
    # The longest-serving come first, since a short purse pays in this order.
    contracts = Contract.objects.serving().filter(campaign=campaign)
    rows = list(
        contracts.order_by("hired", "bond__npc__name", "id").values_list(*_COLUMNS, named=True)
    )
    settlements = settle(
        [_payee(row) for row in rows],
        {key: employer.balance for key, employer in employers.items()},
        choices,
        after=campaign.day,
        through=campaign.day + days,
    )
    for row, settlement in zip(rows, settlements, strict=True):
        if settlement.bills:
            line = Line(row.bond__npc__name, row.bond__npc, settlement, choices.get(row.id))
            employers[row.purse].lines.append(line)
    return Plan(
        campaign.day, campaign.day + days, [each for each in employers.values() if each.lines]
    )


def drafted_choices(campaign: Campaign) -> dict[Hashable, Choice]:
    drafts = WeekDraft.objects.filter(campaign=campaign, day=campaign.day)
    stored = drafts.values_list("choices", flat=True).first() or {}
    return {UUID(key): Choice(*choice) for key, choice in stored.items()}


_COLUMNS = (
    "id", "purse", "bond__npc", "bond__npc__name", "wage_amount", "wage_days", "headcount",
    "whereabouts", "period", "unbilled", "accrued_through", "owed", "deferred", "missed",
    "deferring",
)  # fmt: skip


def _payee(row: Any) -> Payee:
    return Payee(
        key=row.id,
        purse=row.purse,
        daily=Fraction(row.wage_amount * paid_heads(row.headcount, row.whereabouts), row.wage_days),
        period=row.period,
        accrual=Accrual(Fraction(*map(int, row.unbilled.split("/"))), row.accrued_through),
        debt=Debt(row.owed, row.deferred, row.missed),
        deferring=row.deferring,
    )
