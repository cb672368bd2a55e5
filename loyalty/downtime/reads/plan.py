"""The money that would be spent if the days were advanced. None of it depends on dice."""

from collections import defaultdict
from collections.abc import Iterator, Mapping, Sequence
from dataclasses import dataclass
from functools import cached_property
from itertools import islice
from typing import NamedTuple
from uuid import UUID

from campaign.core.models import Campaign, Purse
from campaign.core.rules import figures
from campaign.core.rules.refusal import Refusal
from campaign.core.rules.words import listed
from loyalty.rules.pay import next_payday, paydays
from loyalty.rules.payroll import ACTIONS, Choice, Payer, Payroll, Settlement, Stretch

from .accounts import Account, Ledger
from .filed import Filed
from .matters import Matter, asked_by, spending_matters

MOST_PAYDAYS = 30_000


def describe_choice(choice: Choice) -> str:
    part = f"pay only {figures.money(choice.amount)}"
    return (part if choice.action == "part" else ACTIONS[choice.action].lower()) + asked_by(
        choice.asker
    )


class Waiting(NamedTuple):
    """A choice whose payday lies beyond the days in view."""

    name: str
    words: str
    payday: int
    days_away: int


@dataclass(slots=True)
class PayLine:
    name: str
    npc_id: UUID
    settlement: Settlement
    # What covers their next payday.
    own_choice: Choice | None
    asked: Choice | None
    follows_purse: bool  # a choice for the whole purse outranks what is asked

    @property
    def usual(self) -> str:
        """What happens without a choice of the GM's."""
        if self.settlement.payee.deferring:
            return "As deferred"
        return "As requested" if self.asked and not self.follows_purse else "Like the rest"

    @property
    def request(self) -> str:
        if not self.asked:
            return ""
        words = describe_choice(self.asked)
        if self.own_choice:
            return f"{words}, but your choice comes first"
        if self.settlement.payee.deferring:
            return f"{words}, but their pay is deferred"
        return (
            f"{words}, but your choice for the purse comes first" if self.follows_purse else words
        )


@dataclass(eq=False)
class Employer:
    """A purse, and all that it would pay for."""

    key: UUID
    name: str
    payer: Payer
    own_choice: Choice | None
    staff: list[PayLine]
    extras: int  # bonuses and advertisements
    left: int | None
    short_by: int
    overrun: int  # beyond its part payment

    @cached_property
    def lines(self) -> list[PayLine]:
        """Those for whom anything falls due."""
        with_paydays = (line for line in self.staff if line.settlement.moves)
        return [line for line in with_paydays if line.settlement.billed or line.settlement.due]

    @cached_property
    def due(self) -> int:
        return sum(line.settlement.due for line in self.lines)

    @cached_property
    def paid(self) -> int:
        return sum(line.settlement.paid for line in self.lines)

    @cached_property
    def unpaid(self) -> str:
        return listed([line.name for line in self.lines if line.settlement.missed_on], most=6)

    @property
    def exceptions(self) -> list[PayLine]:
        """Those with a choice or a request, and the first few who are in arrears."""
        chosen = [line for line in self.lines if line.own_choice or line.asked]
        owed = (line for line in self.lines if line.settlement.payee.debt.owed > 0)
        return chosen + [line for line in islice(owed, 3) if line not in chosen]


@dataclass
class PayPlan:
    weeks: list[Stretch]
    purses: list[Employer]
    spending: Mapping[int, Sequence[Matter]]  # bonuses and advertisements, by the week's end

    @property
    def start(self) -> int:
        return self.weeks[0].after

    @property
    def end(self) -> int:
        return self.weeks[-1].through

    @property
    def days(self) -> int:
        return self.end - self.start

    @property
    def week_ends(self) -> list[int]:
        return [week.week_end for week in self.weeks if week.ends_week]

    @property
    def paid(self) -> int:
        return sum(employer.paid for employer in self.purses)

    @property
    def extras(self) -> int:
        return sum(employer.extras for employer in self.purses)

    @cached_property
    def employers(self) -> list[Employer]:
        """The purses that have anything to pay."""
        return [each for each in self.purses if each.lines or each.extras]

    @cached_property
    def lines(self) -> list[PayLine]:
        return [line for employer in self.employers for line in employer.lines]

    @cached_property
    def settlements(self) -> list[Settlement]:
        """Everyone's in service, volunteers included."""
        return [line.settlement for employer in self.purses for line in employer.staff]

    @property
    def is_small(self) -> bool:
        """Whether there are few enough to list every one."""
        return len(self.lines) <= 3

    @cached_property
    def waiting(self) -> list[Waiting]:
        return [each for employer in self.purses for each in self._waiting(employer)]

    def _waiting(self, employer: Employer) -> Iterator[Waiting]:
        if employer.own_choice and (payday := employer.payer.next_payday(self.start)) > self.end:
            yield Waiting(
                employer.name, describe_choice(employer.own_choice), payday, payday - self.start
            )
        for line in employer.staff:
            if (line.own_choice or line.asked) and not line.settlement.moves:
                words = describe_choice(line.own_choice) if line.own_choice else line.request
                payday = next_payday(line.settlement.payee.period, after=self.start)
                yield Waiting(line.name, words, payday, payday - self.start)

    @cached_property
    def unpaid(self) -> dict[int, set[UUID]]:
        """The contracts that miss a payday, by its day."""
        unpaid = defaultdict(set)
        for settlement in self.settlements:
            for day in settlement.missed_on:
                unpaid[day].add(settlement.payee.key)
        return unpaid

    def unpaid_in(self, week: Stretch) -> set[UUID]:
        days = range(week.after + 1, week.through + 1)
        return {key for day in days for key in self.unpaid.get(day, ())}

    @property
    def outline(self) -> object:
        """All the wages that it would pay, in plain values."""
        moves = [
            f"{line.npc_id.int:x} {day} {move.billed} {move.paid} {move.agreed}"
            for line in self.lines
            for day, move in line.settlement.moves.items()
        ]
        return self.start, self.end, [(each.key, len(each.lines)) for each in self.employers], moves


def plan_weeks(campaign: Campaign, weeks: list[Stretch], filed: Filed) -> PayPlan:
    accounts, start, end = filed.accounts.values(), weeks[0].after, weeks[-1].through
    if sum(len(paydays(row.period, start, end)) for row in accounts) > MOST_PAYDAYS:
        raise Refusal(f"That is over {MOST_PAYDAYS:,} paydays at once. Advance in shorter steps.")
    by_purse = defaultdict(list)
    for row in accounts:
        by_purse[row.purse].append(row)
    ledger = Ledger(campaign, filed.accounts, filed.chosen, filed.requests.pay)
    spending = {
        week.week_end: spending_matters(campaign, filed, week.week_end)
        for week in weeks
        if week.ends_week
    }
    plan = PayPlan(weeks, [], spending)
    purses = Purse.objects.filter(campaign=campaign).values_list("id", "owner__name", "balance")
    for name, key, balance in sorted((name or "", key, balance) for key, name, balance in purses):
        payer = ledger.payer(key, balance, by_purse[key])
        plan.purses.append(_employer(plan, key, name or "The party", payer, by_purse[key]))
    return plan


def _employer(
    plan: PayPlan, key: UUID, name: str, payer: Payer, accounts: Sequence[Account]
) -> Employer:
    """Week by week: the wages first, and then bonuses and advertisements from what they leave."""
    payroll, extras, this_week = Payroll(payer), 0, plan.weeks[0]
    for week in plan.weeks:
        payroll.pay_wages(week)
        for matter in plan.spending.get(week.week_end, ()):
            if matter.purse_id == key and matter.goes_ahead:
                matter.unaffordable = not payroll.spend(matter.cost)
                extras += matter.cost if matter.goes_ahead else 0
    staff = []
    for settlement, row in zip(payroll.staff, accounts, strict=True):
        payee = settlement.payee
        own = payee.next_choice(payee.chosen, this_week) if payee.chosen else None
        asked = payee.next_choice(payee.asked, this_week) if payee.asked else None
        follows = bool(asked and payer.chosen and payer.next_choice_for(payee, this_week))
        staff.append(PayLine(row.bond__npc__name, row.bond__npc, settlement, own, asked, follows))
    short_by = _wages_meant(plan, payer) - _wages(payroll) if payroll.is_starved else 0
    choice = payer.next_choice(this_week) if payer.chosen else None
    return Employer(
        key, name, payer, choice, staff, extras, payroll.balance, short_by, payroll.overrun
    )


def _wages_meant(plan: PayPlan, payer: Payer) -> int:
    """What a purse deep enough would pay."""
    payroll = Payroll(payer._replace(balance=None))
    for week in plan.weeks:
        payroll.pay_wages(week)
    return _wages(payroll)


def _wages(payroll: Payroll) -> int:
    return sum(settlement.paid for settlement in payroll.staff)
