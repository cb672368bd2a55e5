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
from .reports import write_reports

# Checks come before anything moves, so that they are rolled at the odds that the desk showed.
OPENING_STEPS = (steps.chart_unnoted_changes, steps.make_checks)
# Run at each stop, so that one long advance does just what several short ones would.
DAILY_STEPS = (
    steps.settle_paydays,
    steps.grant_requests,
    steps.advance_projects,
    steps.recover,
    steps.fade_treatment,
    steps.answer_adverts,
)
CLOSING_STEPS = (steps.carry_accruals, write_reports)


def resolve_week(entry: OpenEntry, *, days: int, seen_plan: str | None = None) -> None:
    """Advance the day. `seen_plan` is the digest of the desk that the GM agreed to."""
    desk = read_desk(entry.campaign, days)
    if seen_plan not in (None, desk.digest):
        raise Refusal("Something changed after that preview. Look over this one.")
    advance = Advance(entry, desk)
    _summarise(advance)
    for step in OPENING_STEPS:
        step(advance)
    for day in advance.stops():
        entry.change(entry.campaign, day=day)
        for step in DAILY_STEPS:
            step(advance)
        advance.last_stop = day
    for step in CLOSING_STEPS:
        step(advance)


def _summarise(advance: Advance) -> None:
    desk, plan, say = advance.desk, advance.desk.plan, partial(advance.entry.say, EntryKind.WEEK)
    say(f"{figures.span(plan.days)} passed, to {figures.date(plan.end)}.")
    if plan.paid:
        say(f"Wages came to {figures.money(plan.paid)}.")
    if desk.extras:
        say(f"Bonuses and advertisements came to {figures.money(desk.extras)}.")
    missed = (line.settlement.payee.key for line in plan.lines if line.settlement.missed)
    if unpaid := [advance.contracts[key] for key in missed]:
        say(f"{listed(list(map(str, unpaid)))} went short.", *unpaid)
