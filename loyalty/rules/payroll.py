"""Who is paid what, as the days pass."""

from bisect import bisect_left
from collections import Counter
from collections.abc import Iterable, Sequence
from dataclasses import dataclass, field
from fractions import Fraction
from typing import Literal, NamedTuple
from uuid import UUID

from campaign.core.rules.money import apportion

from .pay import Accrual, Debt, Move, afford, next_payday, paydays

Action = Literal["", "pay", "part", "defer", "skip"]  # blank withdraws an earlier week's
ACTIONS: dict[Action, str] = {
    "pay": "Pay in full",
    "part": "Pay part",
    "defer": "Defer by agreement",
    "skip": "Do not pay",
}


class Stretch(NamedTuple):
    """Days that lie within one week: the whole of it, or a part."""

    after: int
    through: int
    week_end: int

    @property
    def ends_week(self) -> bool:
        return self.through == self.week_end


class Choice(NamedTuple):
    """The GM's word on pay, or a player's."""

    action: Action = "pay"
    amount: int = 0  # of a part payment: the total for the week
    filed: int = 0  # the day on which it was made
    week_end: int = 0  # of the week for which it was made
    asker: str = ""
    is_share: bool = False  # of a part payment for the whole purse

    @property
    def limit(self) -> int | None:
        """The most that the week's paydays are to pay between them."""
        if self.action == "pay":
            return None
        return self.amount if self.action == "part" else 0


IN_FULL, DEFERRED = Choice("pay"), Choice("defer")


def covering(
    choices: Sequence[Choice], payday: int, *, last_payday: int, week_end: int
) -> Choice | None:
    """The latest as of that week, if the payday is in its own week or the first since it was made.

    The `choices` are in the order of their weeks.
    """
    for choice in reversed(choices):
        if choice.week_end <= week_end:
            covers = payday <= choice.week_end or last_payday <= choice.filed
            return choice if choice.action and covers else None
    return None


class Payee(NamedTuple):
    key: UUID
    daily: Fraction
    period: int
    accrual: Accrual
    debt: Debt
    deferring: bool = False  # by standing agreement
    chosen: Sequence[Choice] = ()  # by the GM
    asked: Sequence[Choice] = ()  # by their player
    last_payday: int = 0
    had: int = 0  # on this week's paydays so far

    def next_choice(self, choices: Sequence[Choice], days: Stretch) -> Choice | None:
        """The one that covers their next payday, as things stand in that week."""
        payday = next_payday(self.period, after=days.after)
        return covering(choices, payday, last_payday=self.last_payday, week_end=days.week_end)


class Payer(NamedTuple):
    """A purse, with its payees in the order in which it pays them when it is short."""

    balance: int | None
    payees: Sequence[Payee]
    chosen: Sequence[Choice] = ()  # by the GM, for all of them
    last_payday: int = 0  # of those that billed anything
    paid_to_leavers: int = 0  # on this week's paydays so far

    def next_payday(self, after: int) -> int:
        """A volunteer's does not count."""
        periods = {each.period for each in self.payees if each.daily or each.debt.owed > 0}
        return min((next_payday(period, after=after) for period in periods), default=after + 1)

    def choice_for(self, payday: int, *, last_payday: int, week_end: int) -> Choice | None:
        if not any(payee.daily for payee in self.payees):
            last_payday = payday  # no wage will be billed, so no choice waits for one
        return covering(self.chosen, payday, last_payday=last_payday, week_end=week_end)

    def next_choice(self, days: Stretch) -> Choice | None:
        payday = self.next_payday(days.after)
        return self.choice_for(payday, last_payday=self.last_payday, week_end=days.week_end)

    def next_choice_for(self, payee: Payee, days: Stretch) -> Choice | None:
        """The one that covers that payee's next payday. Another's may come first, and spend it."""
        first, payday = self.next_payday(days.after), next_payday(payee.period, after=days.after)
        last_payday = first if first < payday else self.last_payday
        return self.choice_for(payday, last_payday=last_payday, week_end=days.week_end)


@dataclass(slots=True)
class Settlement:
    """One payee's paydays, and where they leave the account."""

    payee: Payee
    accrual: Accrual
    debt: Debt
    last_payday: int
    had: int
    moves: dict[int, Move] = field(default_factory=dict)  # by day
    billed: int = 0
    paid: int = 0
    missed_on: tuple[int, ...] = ()

    @property
    def missed(self) -> int:
        return len(self.missed_on)

    @property
    def due(self) -> int:
        """All that paying in full would cost, arrears included."""
        return max(0, self.payee.debt.owed + self.billed)

    def claim(self, *, since: int, through: int) -> int:
        """What the week comes to in full: what they have had, and what falls due on those days."""
        last = through - through % self.payee.period
        if last < since:
            return self.had
        billed, _ = self.accrual.bill(last, self.payee.daily)
        return self.had + max(0, self.debt.owed + billed)

    def post(self, day: int, move: Move) -> None:
        self.moves[day], self.last_payday = move, day
        self.billed += move.billed
        self.paid += move.paid
        self.had += move.paid
        if not move.agreed and self.debt.shortfall(move):
            self.missed_on += (day,)
        self.debt = self.debt.after(move)


class Payroll:
    """One purse, as the weeks pass.

    When it is short it pays each payday's wages in the payees' order, and only then arrears, so
    that as few paydays as possible are missed.
    """

    def __init__(self, payer: Payer) -> None:
        self.payer = payer
        self.balance = payer.balance
        self.last_payday = payer.last_payday
        self.paid_to_leavers = payer.paid_to_leavers
        self.staff = [
            Settlement(each, each.accrual, each.debt, each.last_payday, each.had)
            for each in payer.payees
        ]
        self.periods = {payee.period for payee in payer.payees}
        self.is_starved = False
        self.overrun = 0  # the most by which a week exceeds a part payment for the whole purse

    def pay_wages(self, days: Stretch) -> None:
        due = {day for period in self.periods for day in paydays(period, days.after, days.through)}
        for day in sorted(due):
            self._payday(day, days.week_end)
        if days.ends_week:
            self.paid_to_leavers = 0
            for each in self.staff:
                each.had = 0

    def spend(self, cost: int) -> bool:
        """False, and nothing is spent, if the purse cannot meet all of it."""
        if self.balance is not None:
            if cost > self.balance:
                return False
            self.balance -= cost
        return True

    def _payday(self, day: int, week_end: int) -> None:
        payable = [each for each in self.staff if day % each.payee.period == 0]
        chosen = self._choose(payable, day, week_end)
        bills, wanted = [], []
        for each, choice in zip(payable, chosen, strict=True):
            billed, each.accrual = each.accrual.bill(day, each.payee.daily)
            due, limit = each.debt.owed + billed, choice.limit
            bills.append(billed)
            wanted.append(max(0, due if limit is None else min(due, limit - each.had)))
        paid = wanted if self.balance is None else afford(wanted, bills, self.balance)
        self.spend(sum(paid))
        self.is_starved |= paid != wanted
        if any(bills):
            self.last_payday = day
        for each, choice, billed, meant, amount in zip(
            payable, chosen, bills, wanted, paid, strict=True
        ):
            agreed = choice.action == "defer" or each.payee.deferring
            move = Move(
                billed,
                amount,
                True,
                agreed,
                limit=choice.limit,
                starved=amount < meant,
                shared=choice.is_share,
            )
            each.post(day, move)

    def _choose(self, payable: Sequence[Settlement], day: int, week_end: int) -> list[Choice]:
        """The GM's choice for the payee, an agreed deferral, that for the purse, the request."""

        def among(choices: Sequence[Choice], each: Settlement) -> Choice | None:
            if not choices:
                return None
            return covering(choices, day, last_payday=each.last_payday, week_end=week_end)

        def own(each: Settlement) -> Choice | None:
            return among(each.payee.chosen, each) or (DEFERRED if each.payee.deferring else None)

        for_all = self.payer.choice_for(day, last_payday=self.last_payday, week_end=week_end)
        if for_all and for_all.action == "part":
            shares = self._share_out(for_all, [own(each) for each in self.staff], day)
            return [own(each) or shares[each.payee.key] for each in payable]
        return [
            own(each) or for_all or among(each.payee.asked, each) or IN_FULL for each in payable
        ]

    def _share_out(
        self, total: Choice, own_choices: Sequence[Choice | None], day: int
    ) -> dict[UUID, Choice]:
        """Those with a choice of their own take theirs from the total first. The rest share by
        what the whole week comes to, so that an early payday leaves a later one its part."""
        taken, sharers, claims = self.paid_to_leavers, [], []
        for each, own in zip(self.staff, own_choices, strict=True):
            claim = each.claim(since=day, through=max(day, total.week_end))
            if own:
                taken += claim if own.limit is None else max(each.had, min(claim, own.limit))
            else:
                sharers.append(each)
                claims.append(claim)
        pool, had = max(0, total.amount - taken), sum(each.had for each in sharers)
        self.overrun = max(self.overrun, taken + had - total.amount)
        # Someone may have had more than their part before the choice was made.
        left, shares = max(0, pool - had), {}
        for each, part in zip(sharers, apportion(pool, claims), strict=True):
            more = min(max(0, part - each.had), left)
            left -= more
            shares[each.payee.key] = Choice("part", each.had + more, is_share=True)
        return shares


def first_short_payday(payees: Iterable[Payee], balance: int, days: range) -> int | None:
    """The first of those days on which the purse cannot pay all that is due, arrears included."""
    alike = Counter(
        (each.period, each.daily, each.accrual, each.debt.owed)
        for each in payees
        if not each.deferring
    )

    def is_short_by(day: int) -> bool:
        paid = 0
        for (period, daily, accrual, owed), number in alike.items():
            if (last := day - day % period) in days:
                paid += number * max(0, owed + accrual.bill(last, daily)[0])
        return paid > balance

    place = bisect_left(days, True, key=is_short_by)
    return days[place] if place < len(days) else None
