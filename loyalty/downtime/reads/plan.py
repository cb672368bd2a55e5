"""The wages that would fall due if the days were advanced."""

from collections.abc import Mapping
from dataclasses import dataclass
from fractions import Fraction
from functools import cached_property, lru_cache
from itertools import islice
from operator import attrgetter
from typing import NamedTuple
from uuid import UUID

from campaign.core.models import Campaign, Purse
from campaign.core.rules.refusal import Refusal
from campaign.core.rules.words import listed
from loyalty.models import Contract
from loyalty.models.bonds import paid_heads
from loyalty.rules.pay import Accrual, Debt
from loyalty.rules.payroll import Choice, Payee, Settlement, settle

MOST_DAYS = 3660


class AccountRow(NamedTuple):
    """The columns of a contract that a payday needs, each named by its lookup."""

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


@dataclass(slots=True)
class PayLine:
    name: str
    npc_id: UUID
    settlement: Settlement
    own_choice: Choice | None

    @property
    def usual(self) -> str:
        """What happens without a choice of the GM's."""
        if self.settlement.payee.asked:
            return "As requested"
        return "As deferred" if self.settlement.payee.deferring else "Like the rest"


@dataclass(eq=False)
class Employer:
    """A purse, and those whose payday it meets."""

    key: UUID
    name: str
    balance: int | None
    own_choice: Choice | None
    lines: list[PayLine]

    @cached_property
    def due(self) -> int:
        return sum(line.settlement.due for line in self.lines)

    @property
    def first_bill(self) -> int:
        return sum(line.settlement.first_bill for line in self.lines)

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
    def exceptions(self) -> list[PayLine]:
        """Those with a choice or a request, and the first few who are in arrears."""
        chosen = [line for line in self.lines if line.own_choice or line.settlement.payee.asked]
        owed = (line for line in self.lines if line.settlement.payee.debt.owed > 0)
        return chosen + [line for line in islice(owed, 3) if line not in chosen]

    @property
    def left(self) -> int | None:
        return None if self.balance is None else self.balance - self.paid


@dataclass
class PayPlan:
    start: int
    end: int
    employers: list[Employer]
    left: dict[UUID, int | None]  # in every purse, once the wages are paid
    # Read with the wages, which saves the desk a pass over everyone in service.
    terms: dict[str, int]  # the last day of each fixed term, by name
    anyone_upset: bool

    @property
    def days(self) -> int:
        return self.end - self.start

    @property
    def paid(self) -> int:
        return sum(employer.paid for employer in self.employers)

    @cached_property
    def lines(self) -> list[PayLine]:
        return [line for employer in self.employers for line in employer.lines]

    @property
    def is_small(self) -> bool:
        """Whether there are few enough to list every one."""
        return len(self.lines) <= 3

    @property
    def outline(self) -> object:
        """All that it would do, in plain values."""
        moves = [
            f"{line.npc_id.int:x} {day} {move.billed} {move.paid} {move.agreed}"
            for line in self.lines
            for day, move in line.settlement.moves.items()
        ]
        return self.start, self.end, [(each.key, len(each.lines)) for each in self.employers], moves


def plan_days(
    campaign: Campaign, days: int, choices: Mapping[UUID, Choice], asked: Mapping[UUID, Choice]
) -> PayPlan:
    """`choices` are the GM's, by contract or by purse. `asked` is the players', by contract."""
    if not 1 <= days <= MOST_DAYS:
        raise Refusal(f"Advance from 1 to {MOST_DAYS:,} days at a time.")
    purses = Purse.objects.filter(campaign=campaign).values_list("id", "owner__name", "balance")
    by_name = sorted((name or "", key, balance) for key, name, balance in purses)
    employers = [
        Employer(key, name or "The party", balance, choices.get(key), [])
        for name, key, balance in by_name
    ]
    # The longest-serving come first, since a short purse pays in this order.
    serving = Contract.objects.serving().filter(campaign=campaign)
    accounts = map(AccountRow._make, serving.values_list(*AccountRow._fields))
    found = sorted(accounts, key=attrgetter("hired", "bond__npc__name", "id"))
    settlements = settle(
        [_payee(row, asked.get(row.id)) for row in found],
        {employer.key: employer.balance for employer in employers},
        choices,
        after=campaign.day,
        through=campaign.day + days,
        week_end=campaign.week_end,
    )
    rows = {row.id: row for row in found}
    for employer in employers:
        for settlement in settlements.get(employer.key, ()):
            row = rows[settlement.payee.key]
            employer.lines.append(
                PayLine(row.bond__npc__name, row.bond__npc, settlement, choices.get(row.id))
            )
    week_end = campaign.week_end
    return PayPlan(
        start=campaign.day,
        end=campaign.day + days,
        employers=[each for each in employers if each.lines],
        left={employer.key: employer.left for employer in employers},
        terms={row.bond__npc__name: row.until for row in found if row.until is not None},
        anyone_upset=any(row.bond__upset_until == week_end for row in found),
    )


# Fractions are slow to make, and most hirelings' accounts are alike.
_fraction = lru_cache(maxsize=1024)(Fraction)


def _payee(row: AccountRow, asked: Choice | None) -> Payee:
    heads = paid_heads(row.headcount, row.whereabouts)
    return Payee(
        key=row.id,
        purse=row.purse,
        daily=_fraction(row.wage_amount * heads, row.wage_days),
        period=row.period,
        accrual=Accrual(_fraction(row.unbilled), row.accrued_through),
        debt=Debt(row.owed, row.deferred, row.missed),
        deferring=row.deferring,
        asked=asked,
    )
