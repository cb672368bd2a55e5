"""Who is paid what, as the days pass."""

from collections import defaultdict
from collections.abc import Hashable, Mapping, Sequence
from dataclasses import dataclass, field
from fractions import Fraction
from typing import Literal, NamedTuple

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
    amount: int = 0  # of a part payment, over all the days advanced


class Payee(NamedTuple):
    key: Hashable
    purse: Hashable
    daily: Fraction
    period: int
    accrual: Accrual
    debt: Debt
    deferring: bool = False  # by standing agreement


@dataclass
class Settlement:
    """One payee's paydays, and where they leave the account."""

    payee: Payee
    accrual: Accrual
    debt: Debt
    bills: dict[int, int] = field(default_factory=dict)  # by day
    moves: dict[int, Move] = field(default_factory=dict)
    choice: Choice = Choice()  # noqa: RUF009
    paid: int = 0
    missed: int = 0

    @property
    def due(self) -> int:
        """All that paying in full would cost, arrears included."""
        return max(0, self.payee.debt.owed + sum(self.bills.values())) if self.bills else 0

    @property
    def intended(self) -> int:
        """What the GM's choice would pay, from a purse deep enough."""
        action, amount = self.choice
        return self.due if action == "pay" else min(amount, self.due) if action == "part" else 0


def settle(
    payees: Sequence[Payee],
    balances: Mapping[Hashable, int | None],
    choices: Mapping[Hashable, Choice],
    *,
    after: int,
    through: int,
) -> list[Settlement]:
    """Settle every payday in the span, in order. `choices` is keyed by payee or by purse.

    A short purse pays each payday's wages in the payees' order, and only then arrears, so that
    as few paydays as possible are missed.
    """
    if sum(len(paydays(payee.period, after, through)) for payee in payees) > MOST_PAYDAYS:
        raise Refusal(f"That is over {MOST_PAYDAYS:,} paydays at once. Advance in shorter steps.")
    settlements = [_bill(payee, after, through) for payee in payees]
    by_purse = defaultdict(list)
    for settlement in settlements:
        by_purse[settlement.payee.purse].append(settlement)
    for purse, staff in by_purse.items():
        _choose(staff, choices, choices.get(purse))
        _pay(staff, balances[purse])
    return settlements


def _bill(payee: Payee, after: int, through: int) -> Settlement:
    accrual, bills = payee.accrual, {}
    for day in paydays(payee.period, after, through):
        bills[day], accrual = accrual.until(day, payee.daily).bill()
    return Settlement(payee, accrual, payee.debt, bills)


def _choose(
    staff: Sequence[Settlement], choices: Mapping[Hashable, Choice], for_all: Choice | None
) -> None:
    covered = []
    for settlement in staff:
        if own := choices.get(settlement.payee.key):
            settlement.choice = own
        elif settlement.payee.deferring:
            settlement.choice = Choice("defer")
        elif for_all:
            settlement.choice = for_all
            covered.append(settlement)
    if for_all and for_all.action == "part":
        shares = apportion(for_all.amount, [settlement.due for settlement in covered])
        for settlement, share in zip(covered, shares, strict=True):
            settlement.choice = Choice("part", share)


def _pay(staff: Sequence[Settlement], balance: int | None) -> None:
    allowances = [settlement.intended for settlement in staff]
    coins = sum(allowances) if balance is None else balance
    for day in sorted({day for settlement in staff for day in settlement.bills}):
        paid = {place: 0 for place, settlement in enumerate(staff) if day in settlement.bills}
        for with_arrears in (False, True):
            for place in paid:
                owed = staff[place].debt.owed
                asked = staff[place].bills[day] + (owed if with_arrears else min(owed, 0))
                amount = max(0, min(asked - paid[place], allowances[place], coins))
                paid[place] += amount
                allowances[place] -= amount
                coins -= amount
        for place, amount in paid.items():
            _post(staff[place], day, amount)


def _post(settlement: Settlement, day: int, paid: int) -> None:
    agreed = settlement.choice.action == "defer" or settlement.payee.deferring
    move = Move(settlement.bills[day], paid, is_payday=True, agreed=agreed)
    if move.billed or move.paid:
        settlement.moves[day] = move
        settlement.paid += paid
        settlement.missed += settlement.debt.shortfall(move) > 0 and not agreed
        settlement.debt = settlement.debt.after(move)
