"""The calendar's weeks, as an advance of the days meets them."""

from campaign.core.models import Campaign
from campaign.core.rules.refusal import Refusal
from loyalty.rules.payroll import Stretch

MOST_DAYS = 3660


def week_around(campaign: Campaign, day: int) -> Stretch:
    """The whole of the week in which that day's morning lies."""
    calendar = campaign.calendar
    week = calendar.week(day)
    week_end = calendar.start_of_week(week + 1)
    return Stretch(calendar.start_of_week(week), week_end, week_end)


def weeks_ahead(campaign: Campaign, days: int) -> list[Stretch]:
    """The first may have begun already, and the last may not be finished."""
    if not 1 <= days <= MOST_DAYS:
        raise Refusal(f"Advance from 1 to {MOST_DAYS:,} days at a time.")
    weeks, day, end = [], campaign.day, campaign.day + days
    while day < end:
        week_end = week_around(campaign, day).week_end
        weeks.append(Stretch(day, min(week_end, end), week_end))
        day = week_end
    return weeks


def rest_of_week(campaign: Campaign) -> Stretch:
    return Stretch(campaign.day, campaign.week_end, campaign.week_end)


def week_start(campaign: Campaign) -> int:
    """The day on which the last week was resolved."""
    return week_around(campaign, campaign.day).after


def week_of(campaign: Campaign, day: int) -> int:
    """The number of the week in which a payday falls: it belongs to the week that it ends."""
    return campaign.calendar.week(day - 1)
