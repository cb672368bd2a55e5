"""Every advance of the day goes through here."""

from functools import partial

from campaign.core.journal import OpenEntry
from campaign.core.models import EntryKind
from campaign.core.rules import figures
from campaign.core.rules.refusal import Refusal
from campaign.core.rules.words import listed

from ..reads.desk import read_desk
from . import steps
from .advance import Advance
from .reports import Reporter

# Run at each stop of a week: each day on which something falls due, and the last.
DAILY_STEPS = (
    steps.settle_paydays,
    steps.grant_requests,
    steps.advance_projects,
    steps.recover,
    steps.fade_treatment,
    steps.answer_adverts,
)


def resolve_week(entry: OpenEntry, *, days: int, seen_plan: str | None = None) -> None:
    """Advance the day, a week at a time. `seen_plan` is the digest of the desk that the GM saw."""
    desk = read_desk(entry.campaign, days)
    if seen_plan not in (None, desk.digest):
        raise Refusal("Something changed after that preview. Look over this one.")
    advance = Advance(entry, desk)
    reporter = Reporter(advance)
    _summarise(advance)
    steps.roll_missing_loyalty(advance)
    for week in desk.plan.weeks:
        advance.begin_week(week)
        _pass_week(advance)
        reporter.note_week()
    steps.carry_accruals(advance)
    steps.name_those_leaving(advance)
    reporter.write()


def _pass_week(advance: Advance) -> None:
    # Checks come before anything moves, so that they are rolled at the odds that the desk showed.
    steps.make_checks(advance)
    for day in advance.stops():
        advance.entry.change(advance.entry.campaign, day=day)
        for step in DAILY_STEPS:
            step(advance)
        advance.last_stop = day


def _summarise(advance: Advance) -> None:
    plan, say = advance.desk.plan, partial(advance.entry.say, EntryKind.WEEK)
    say(f"{figures.span(plan.days)} passed, to {figures.date(plan.end)}.")
    if plan.paid:
        say(f"Wages came to {figures.money(plan.paid)}.")
    if plan.extras:
        say(f"Bonuses and advertisements came to {figures.money(plan.extras)}.")
    missed = (settlement.payee.key for settlement in plan.settlements if settlement.missed)
    if unpaid := [advance.contracts[key] for key in missed]:
        say(f"{listed(list(map(str, unpaid)))} went short.", *unpaid)
