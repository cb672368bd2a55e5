"""Who is paid what, as the days pass."""

from collections import defaultdict
from collections.abc import Mapping, Sequence
from dataclasses import dataclass, field, replace
from fractions import Fraction
from typing import Literal, NamedTuple
from uuid import UUID

from campaign.core.rules.money import apportion
from campaign.core.rules.refusal import Refusal

from .pay import Accrual, Debt, Move, paydays

Action = Literal["pay", "part", "defer", "skip"]
ACTIONS: dict[Action, str] = {
    "pay": "Pay in full",
    "part": "Pay part",
    "defer": "Defer by agreement",
    "skip": "Do not pay",
}
MOST_PAYDAYS = 30_000


class Choice(NamedTuple):
    action: Action = "pay"
    amount: int = 0  # of a part payment, on each payday

    def would_pay(self, due: int) -> int:
        if self.action == "part":
            return min(self.amount, due)
        return due if self.action == "pay" else 0


class Payee(NamedTuple):
    key: UUID
    purse: UUID
    daily: Fraction
    period: int
    accrual: Accrual
    debt: Debt
    deferring: bool = False  # by standing agreement
    asked: Choice | None = None  # by their player, for the present week


@dataclass(slots=True)
class Settlement:
    """One payee's paydays, and where they leave the account."""

    payee: Payee
    accrual: Accrual
    debt: Debt
    bills: dict[int, int]  # by day
    due: int  # all that paying in full would cost, arrears included
    moves: dict[int, Move] = field(default_factory=dict)
    paid: int = 0
    missed: int = 0
    intended: int = 0  # what a purse deep enough would have paid

    @property
    def first_bill(self) -> int:
        return next(iter(self.bills.values()))

    def post(self, day: int, paid: int, choice: Choice) -> None:
        move = Move(self.bills[day], paid, True, choice.action == "defer" or self.payee.deferring)
        if move.billed or move.paid:
            self.moves[day] = move
            self.paid += paid
            if self.debt.shortfall(move) > 0 and not move.agreed:
                self.missed += 1
            self.debt = self.debt.after(move)


IN_FULL, DEFERRED = Choice("pay"), Choice("defer")


def settle(
    payees: Sequence[Payee],
    balances: Mapping[UUID, int | None],
    choices: Mapping[UUID, Choice],
    *,
    after: int,
    through: int,
    week_end: int,
) -> dict[UUID, list[Settlement]]:
    """Settle every payday in the span, in order, and answer by purse.

    The GM's `choices` are keyed by payee or by purse. A short purse pays each payday's wages in
    the payees' order, and only then arrears, so that as few paydays as possible are missed.
    """
    days = {
        period: paydays(period, after, through) for period in {payee.period for payee in payees}
    }
    if sum(len(days[payee.period]) for payee in payees) > MOST_PAYDAYS:
        raise Refusal(f"That is over {MOST_PAYDAYS:,} paydays at once. Advance in shorter steps.")
    by_purse = defaultdict(list)
    for payee in payees:
        if days[payee.period]:
            by_purse[payee.purse].append(_bill(payee, days[payee.period]))
    for purse, staff in by_purse.items():
        _pay(staff, choices, week_end, coins=sum(each.due for each in staff))
        for each in staff:
            each.intended = each.paid
        balance = balances[purse]
        if balance is not None and balance < sum(each.paid for each in staff):
            staff[:] = [
                replace(each, debt=each.payee.debt, moves={}, paid=0, missed=0) for each in staff
            ]
            _pay(staff, choices, week_end, coins=balance)
    return by_purse


def _bill(payee: Payee, days: range) -> Settlement:
    accrual, bills = payee.accrual, {}
    for day in days:
        bills[day], accrual = accrual.bill(day, payee.daily)
    return Settlement(
        payee, accrual, payee.debt, bills, max(0, payee.debt.owed + sum(bills.values()))
    )


def _pay(
    staff: Sequence[Settlement], choices: Mapping[UUID, Choice], week_end: int, coins: int
) -> None:
    for day in sorted({day for each in staff for day in each.bills}):
        payable = [each for each in staff if day in each.bills]
        dues = [max(0, each.debt.owed + each.bills[day]) for each in payable]
        chosen = _choose(payable, dues, choices, requests_hold=day <= week_end)
        wanted = list(map(Choice.would_pay, chosen, dues))
        paid = _afford(wanted, [each.bills[day] for each in payable], coins)
        coins -= sum(paid)
        for each, amount, choice in zip(payable, paid, chosen, strict=True):
            each.post(day, amount, choice)


def _afford(wanted: Sequence[int], wages: Sequence[int], coins: int) -> Sequence[int]:
    """What each gets: the day's wages first, in order, and then the rest of what is wanted."""
    if sum(wanted) <= coins:
        return wanted
    paid = [0] * len(wanted)
    for claims in (map(min, wages, wanted), wanted):
        for place, claim in enumerate(claims):
            amount = min(claim - paid[place], coins)
            paid[place] += amount
            coins -= amount
    return paid


def _choose(
    payable: Sequence[Settlement],
    dues: Sequence[int],
    choices: Mapping[UUID, Choice],
    *,
    requests_hold: bool,
) -> list[Choice]:
    """The GM's choice for the payee, an agreed deferral, the choice for the purse, the request."""
    for_all = choices.get(payable[0].payee.purse)
    payees = [each.payee for each in payable]
    own = [choices.get(payee.key) or (DEFERRED if payee.deferring else None) for payee in payees]
    if for_all and for_all.action == "part":
        shares = apportion(
            for_all.amount, [0 if c else due for c, due in zip(own, dues, strict=True)]
        )
        return [choice or Choice("part", share) for choice, share in zip(own, shares, strict=True)]
    asked = [payee.asked if requests_hold else None for payee in payees]
    return [choice or for_all or wish or IN_FULL for choice, wish in zip(own, asked, strict=True)]
