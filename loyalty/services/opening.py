"""The account and the standing with which a service opens."""

from collections.abc import Mapping
from math import ceil
from typing import NamedTuple

from campaign.core.journal import OpenEntry
from campaign.core.models import Campaign
from campaign.core.rules.refusal import Refusal

from ..models import Event
from ..models.events import Hiring, Scores
from ..rules.pay import paydays
from ..rules.standing import Facts
from ..standing import uncapped_scores
from .adjustments import set_modifiers, totals
from .terms import ContractTerms, Opening

PAST_TOGETHER = "Their past together"  # the modifier that makes up an opening standing
MOST_MISSED = 9999


class OpeningAccount(NamedTuple):
    hired: int
    earning_since: int
    billed_through: int
    days_ahead: int
    missed: int


def opening_account(
    campaign: Campaign, terms: ContractTerms, opening: Opening, day: int
) -> OpeningAccount:
    """For a hiring that is recorded on that day."""
    hired = day if opening.hired is None else opening.hired
    paid_through = day if opening.paid_through is None else opening.paid_through
    if hired > day:
        raise Refusal(f"The hire date cannot be after {campaign.calendar.format(day)}.")
    if opening.hired is not None and paid_through < hired:
        raise Refusal("They cannot be paid through a day before they were hired.")
    passed, since = paydays(terms.period, paid_through, day), min(paid_through, day)
    missed = opening.missed
    if missed is None:
        a_period = terms.wage.daily * terms.headcount * terms.period
        missed = len(passed) + ceil(max(opening.arrears, 0) / a_period) if a_period else 0
    return OpeningAccount(
        hired=min(hired, paid_through),
        earning_since=since,
        billed_through=passed[-1] if passed else since,
        days_ahead=paid_through - since,
        missed=min(missed, MOST_MISSED),
    )


def gaps(hiring: Hiring) -> Scores:
    """What the GM's figures added to each score."""
    return {key: score - hiring["by_the_rules"][key] for key, score in hiring["scores"].items()}


def with_other_facts(hiring: Hiring, wrong: Facts, right: Facts) -> Scores:
    """What the rules would have given at that hiring, had the right facts been known."""
    was, now = uncapped_scores(wrong), uncapped_scores(right)
    return {key: score + now[key] - was[key] for key, score in hiring["by_the_rules"].items()}


def amend_hiring(hiring_event: Event, amended: Hiring) -> Scores:
    """Returns what must be added to their past together, for the GM's figures to hold."""
    assert hiring_event.hiring
    was, now = gaps(hiring_event.hiring), gaps(amended)
    hiring_event.hiring = amended
    changes = {key: now.get(key, 0) - was.get(key, 0) for key in was | now}
    return {key: change for key, change in changes.items() if change}


def add_to_past(entry: OpenEntry, event: Event, changes: Mapping[str, int]) -> None:
    modifiers = event.bond.modifiers
    others = [each for each in modifiers if each[1] != PAST_TOGETHER]
    past = totals(each for each in modifiers if each[1] == PAST_TOGETHER)
    past.update({(key, PAST_TOGETHER): change for key, change in changes.items()})
    kept = [(key, label, value) for (key, label), value in past.items() if value]
    set_modifiers(entry, event, [*others, *kept])
