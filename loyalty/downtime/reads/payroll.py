"""What each purse spends, and how long it will last."""

from collections import Counter, defaultdict
from dataclasses import dataclass
from fractions import Fraction
from math import ceil
from typing import NamedTuple
from uuid import UUID

from campaign.core.models import Campaign, Movement, Purse
from loyalty.models import Contract
from loyalty.models.bonds import paid_heads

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
    weeks_left: int | None  # None without a kept purse, or with nobody to pay
    bars: list[Bar]
    most: int


def read_payrolls(campaign: Campaign) -> list[Payroll]:
    # Summed by period first, so that there are a few fractions to add and not hundreds.
    wages: dict[UUID, Counter[int]] = defaultdict(Counter)
    heads, owed = Counter[UUID](), Counter[UUID]()
    contracts = Contract.objects.filter(campaign=campaign).exclude(ended__isnull=False, owed__lte=0)
    columns = ("purse", "ended", "wage_amount", "wage_days", "headcount", "whereabouts", "owed")
    for purse, ended, amount, days, headcount, whereabouts, debt in contracts.values_list(*columns):
        owed[purse] += debt
        if ended is None:
            heads[purse] += 1
            wages[purse][days] += amount * paid_heads(headcount, whereabouts)
    purses = Purse.objects.filter(campaign=campaign).select_related("owner").order_by("owner__name")
    spending = _spending(campaign, list(purses))
    payrolls = []
    for each in purses:
        weekly = campaign.week_length * sum(Fraction(a, days) for days, a in wages[each.pk].items())
        spare = None if each.balance is None else max(each.balance - owed[each.pk], 0)
        weeks_left = spare // weekly if weekly and spare is not None else None
        most = max(spending[each.pk].values(), default=0)
        if heads[each.pk] or owed[each.pk] or most > 0:
            bars = _bars(campaign, spending[each.pk], most)
            payrolls.append(
                Payroll(each, heads[each.pk], ceil(weekly), owed[each.pk], weeks_left, bars, most)
            )
    return payrolls


def _spending(campaign: Campaign, purses: list[Purse]) -> dict[UUID, Counter[int]]:
    """By purse and week. A payday belongs to the week that it ends."""
    since = campaign.day - CHARTED_WEEKS * campaign.week_length
    movements = Movement.objects.filter(purse__in=purses, day__gt=since)
    spending: dict[UUID, Counter[int]] = defaultdict(Counter)
    for purse, day, spent in movements.values_list("purse", "day", "spent"):
        spending[purse][campaign.calendar.week(max(day - 1, 0))] += spent
    return spending


def _bars(campaign: Campaign, spent: Counter[int], most: int) -> list[Bar]:
    first = max(campaign.week - CHARTED_WEEKS, 1)
    heights = {
        week: ceil(60 * amount / most) for week, amount in sorted(spent.items()) if amount > 0
    }
    return [Bar(week, spent[week], 12 * (week - first), 60 - h, h) for week, h in heights.items()]
