"""Changing the calendar or the coins of a campaign that is under way."""

from dataclasses import replace
from typing import Any

from campaign.core.journal import OpenEntry
from campaign.core.models import EntryKind
from campaign.core.models.campaigns import calendar_columns
from campaign.core.rules.calendar import Calendar
from campaign.core.rules.money import Wage, format_rate
from campaign.core.services.campaigns import change_settings
from loyalty.models import Applicant, Bond, Contract
from loyalty.services.contracts import change_terms
from loyalty.services.terms import ContractTerms


def payday_unit(terms: ContractTerms, calendar: Calendar) -> str | None:
    """If a week is as long as a day or a month, the payday is taken to be the usual one for the
    wage: monthly for a wage by the month or longer, and otherwise weekly."""
    is_monthly = terms.period == calendar.month_length <= terms.wage.days
    if terms.period == calendar.week_length and not is_monthly:
        return "week"
    return calendar.unit_of(terms.period)


def carried_over(
    terms: ContractTerms, old: Calendar, new: Calendar, *, wages_follow: bool
) -> ContractTerms:
    """A weekly payday stays weekly. A wage costs as much a day as before, unless it follows too."""
    if unit := payday_unit(terms, old):
        terms = replace(terms, period=new.spans[unit])
    if not wages_follow:
        return terms
    wage, normal = (
        Wage(each.amount, old.same_span(each.days, new)) for each in (terms.wage, terms.normal_wage)
    )
    return replace(terms, wage=wage, normal_wage=normal)


def change_calendar(entry: OpenEntry, *, name: str, calendar: Calendar, wages_follow: bool) -> None:
    campaign = entry.campaign
    old, old_week_end = campaign.calendar, campaign.week_end
    change_settings(entry, subject="name or calendar", name=name, **calendar_columns(calendar))
    if calendar.spans == old.spans:
        return

    def carry(terms: ContractTerms) -> ContractTerms:
        return carried_over(terms, old, calendar, wages_follow=wages_follow)

    with entry.quietly():
        for contract in Contract.objects.serving().filter(campaign=campaign).with_people():
            change_terms(entry, contract=contract, terms=carry(ContractTerms.of(contract)))
    for applicant in Applicant.objects.filter(campaign=campaign, waiting=True):
        entry.change(applicant, asks=carry(ContractTerms.from_stored(applicant.asks)).stored())
    for bond in Bond.objects.filter(campaign=campaign, upset_until=old_week_end):
        entry.change(bond, upset_until=campaign.week_end)


def change_coins(entry: OpenEntry, **columns: Any) -> None:
    old = entry.campaign.coinage
    change_settings(entry, subject="coins or normal wages", **columns)
    new = entry.campaign.coinage
    if (new.title, new.worth) != (old.title, old.worth):
        entry.say(EntryKind.SETTINGS, f"Money was changed at {format_rate(old, new)}.")
