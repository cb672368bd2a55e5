"""What a new calendar or new coins would do, for the GM to see before saving."""

from collections import Counter
from collections.abc import Iterator
from typing import NamedTuple

from django.db.models import Sum

from campaign.core.models import Campaign, Purse
from campaign.core.rules.calendar import Calendar
from campaign.core.rules.money import Coinage, format_rate, format_wage
from campaign.core.rules.words import counted
from loyalty.models import Contract
from loyalty.rules.pay import next_payday
from loyalty.services.terms import ContractTerms

from .services import carried_over, payday_unit

MOST_EXAMPLES = 3
Example = tuple[str, str, str]  # what an amount is, how it reads now, and how it would


class Exchange(NamedTuple):
    rate: str
    examples: list[Example]
    step: str  # the least amount, unless that is the smallest coin
    uncounted: str  # the smallest coin, if it is no whole number of steps
    plain_rate: str  # at which a step is the smallest coin


class PaydayChange(NamedTuple):
    old_period: int
    new_period: int
    unit: str  # blank if the period is just so many days


def calendar_effects(campaign: Campaign, new: Calendar, *, wages_follow: bool) -> Iterator[str]:
    old, today, week = campaign.calendar, campaign.day, campaign.week
    if new.months != old.months:
        months = counted(len(new.month_names), "month")
        yield f"A year has {months}, and {counted(new.spans['year'], 'day')}."
    if new.format(today) != campaign.today:
        yield f"Today, {campaign.today}, is renamed {new.format(today)}. No time passes."
    if new.week_length != old.week_length:
        start, end = new.start_of_week(week), new.start_of_week(week + 1)
        yield (
            f"Week {week} ends on {new.format(end)}, and has {counted(end - start, 'day')}. "
            f"Later weeks have {new.week_length}."
            + (" Past weeks stay as they were." if week > 1 else "")
        )
    if new.spans != old.spans:
        yield from _pay_effects(campaign, new, wages_follow=wages_follow)


def _pay_effects(campaign: Campaign, new: Calendar, *, wages_follow: bool) -> Iterator[str]:
    old, coinage = campaign.calendar, campaign.coinage
    paydays, wages = Counter[PaydayChange](), dict[str, str]()
    serving = Contract.objects.serving().filter(campaign=campaign)
    for terms in map(ContractTerms.of, serving.order_by("wage_days", "wage_amount")):
        carried = carried_over(terms, old, new, wages_follow=wages_follow)
        paydays[PaydayChange(terms.period, carried.period, payday_unit(terms, old) or "")] += 1
        was, now = format_wage(terms.wage, coinage, old), format_wage(carried.wage, coinage, new)
        if terms.wage.amount and old.same_span(terms.wage.days, new) != terms.wage.days:
            cost = "costs the same a day"
            if carried.wage != terms.wage:
                cost = f"costs {'more' if carried.wage.daily > terms.wage.daily else 'less'} a day"
            wages[was] = (
                f"A wage of {was} {'stays' if was == now else 'becomes'} {now}, and {cost}."
            )
    for change, hirelings in sorted(paydays.items()):
        yield _payday_effect(change, hirelings, new, campaign.day)
    yield from list(wages.values())[:MOST_EXAMPLES]
    if len(wages) > MOST_EXAMPLES:
        yield f"So too {counted(len(wages) - MOST_EXAMPLES, 'other wage')}."


def _payday_effect(change: PaydayChange, hirelings: int, new: Calendar, today: int) -> str:
    was, now = (next_payday(days, after=today) for days in (change.old_period, change.new_period))
    often = f"once a {change.unit}" if change.unit else f"every {change.new_period} days"
    if change.new_period != change.old_period:
        often += f": every {counted(change.new_period, 'day')}, in place of {change.old_period}"
    moved = "" if now == was else f", in place of {new.format(was)}"
    return (
        f"Payday for {counted(hirelings, 'hireling')} stays {often}. "
        f"The next is on {new.format(now)}{moved}."
    )


def read_exchange(campaign: Campaign, new: Coinage, normal_wages: list[Example]) -> Exchange:
    return Exchange(
        rate=format_rate(campaign.coinage, new),
        examples=[*_examples(campaign, new), *normal_wages],
        step="" if new.worth == 1 else new.format(1),
        uncounted="" if new.worth.denominator == 1 else new.coins[-1].write(1),
        plain_rate=format_rate(campaign.coinage, new.valued_at(1)),
    )


def _examples(campaign: Campaign, new: Coinage) -> Iterator[Example]:
    old, calendar = campaign.coinage, campaign.calendar
    purses = Purse.objects.filter(campaign=campaign, balance__gt=0).select_related("owner")
    for purse in purses.order_by("-balance", "pk")[:MOST_EXAMPLES]:
        yield str(purse), old.format(purse.balance or 0), new.format(purse.balance or 0)
    contracts = Contract.objects.filter(campaign=campaign)
    if owed := contracts.filter(owed__gt=0).aggregate(total=Sum("owed"))["total"]:
        yield "Owed in all", old.format(owed), new.format(owed)
    paid = contracts.serving().filter(wage_amount__gt=0)
    if least := paid.order_by("wage_amount", "wage_days").first():
        was, now = (format_wage(least.wage, each, calendar) for each in (old, new))
        yield "The smallest wage", was, now
