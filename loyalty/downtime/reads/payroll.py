"""What each purse spends, and how long it will last."""

from collections import Counter, defaultdict
from dataclasses import dataclass
from fractions import Fraction
from math import ceil
from typing import NamedTuple
from uuid import UUID

from django.db.models import Sum

from campaign.core.models import Campaign, Movement, Purse
from loyalty.models import Contract
from loyalty.rules.payroll import Payee, first_short_payday

from .accounts import Ledger, read_accounts
from .weeks import MOST_DAYS, week_of

CHARTED_WEEKS = 26


class Bar(NamedTuple):
    week: int
    spent: int
    x: int
    y: int
    height: int


@dataclass
class Payroll:
    purse: Purse
    hirelings: int
    weekly: int
    owed: int
    ahead: int
    # The first payday that it cannot meet, and how many weeks are resolved before that one.
    # None if there is no such payday within the longest advance, or no kept purse.
    short_on: int | None
    weeks_left: int | None
    bars: list[Bar]
    most: int


def read_payrolls(campaign: Campaign) -> list[Payroll]:
    accounts, staff = read_accounts(campaign), defaultdict(list)
    ledger = Ledger(campaign, accounts, chosen={}, asked={})
    for account in accounts.values():
        staff[account.purse].append(ledger.payee(account))
    former = Contract.objects.filter(campaign=campaign, ended__isnull=False, owed__gt=0)
    old_debts = dict(former.values_list("purse").annotate(Sum("owed")))
    purses = Purse.objects.filter(campaign=campaign).select_related("owner").order_by("owner__name")
    spending = _spending(campaign, list(purses))
    payrolls = [
        _payroll(campaign, each, staff[each.pk], old_debts.get(each.pk, 0), spending[each.pk])
        for each in purses
    ]
    return [each for each in payrolls if each.hirelings or each.owed or each.most > 0]


def _payroll(
    campaign: Campaign, purse: Purse, staff: list[Payee], old_debts: int, spent: Counter[int]
) -> Payroll:
    # Counted first, so that there are a few fractions to add and not hundreds.
    wages = Counter(payee.daily.as_integer_ratio() for payee in staff)
    daily = sum(Fraction(coins * number, days) for (coins, days), number in wages.items())
    short_on, most = None, max(spent.values(), default=0)
    if purse.balance is not None:
        days = range(campaign.day + 1, campaign.day + MOST_DAYS + 1)
        short_on = first_short_payday(staff, purse.balance, days)
    return Payroll(
        purse,
        hirelings=len(staff),
        weekly=ceil(daily * campaign.week_length),
        owed=old_debts + sum(max(payee.debt.owed, 0) for payee in staff),
        ahead=sum(max(-payee.debt.owed, 0) for payee in staff),
        short_on=short_on,
        weeks_left=None if short_on is None else week_of(campaign, short_on) - campaign.week,
        bars=_bars(campaign, spent, most),
        most=most,
    )


def _spending(campaign: Campaign, purses: list[Purse]) -> dict[UUID, Counter[int]]:
    """By purse and week. What an advance spends belongs to the day that has just passed."""
    first = _first_week(campaign)
    since = campaign.calendar.start_of_week(first)
    movements = Movement.objects.filter(purse__in=purses, day__gte=since)
    spending: dict[UUID, Counter[int]] = defaultdict(Counter)
    for purse, day, begun, spent in movements.values_list("purse", "day", "entry__day", "spent"):
        week = week_of(campaign, day) if begun < day else campaign.calendar.week(day)
        if week >= first:
            spending[purse][week] += spent
    return spending


def _first_week(campaign: Campaign) -> int:
    return max(campaign.week - CHARTED_WEEKS, 1)


def _bars(campaign: Campaign, spent: Counter[int], most: int) -> list[Bar]:
    first = _first_week(campaign)
    heights = {
        week: ceil(60 * amount / most) for week, amount in sorted(spent.items()) if amount > 0
    }
    return [Bar(week, spent[week], 12 * (week - first), 60 - h, h) for week, h in heights.items()]
