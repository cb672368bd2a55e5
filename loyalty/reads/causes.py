"""What has lately given hirelings cause to leave."""

from collections import Counter
from collections.abc import Sequence
from uuid import UUID

from django.db.models import Exists, OuterRef, QuerySet

from campaign.core.journal import RECORDS_PER_ENTRY
from campaign.core.models import Campaign, Entry, EntryKind

from ..models import Contract, Event, EventKind
from ..rules.treatment import LIFTS, TREATMENTS
from ..standing import rules_of
from .course import step_in
from .roster import RosterRow

TREND_WEEKS, GRIEVANCE_WEEKS = 4, 2
MARKED_FALL = 2  # a smaller one counts only if it changes the word for their standing


def note_causes(campaign: Campaign, rows: Sequence[RosterRow]) -> None:
    serving = [row for row in rows if row.serving]
    _note_trends(campaign, serving, since=campaign.day - TREND_WEEKS * campaign.week_length)
    note_grievances(campaign, serving, since=campaign.day - GRIEVANCE_WEEKS * campaign.week_length)


def note_grievances(campaign: Campaign, rows: Sequence[RosterRow], *, since: int) -> None:
    """Give each row the latest wrong done to them since that day, unless it is made good."""
    by_bond = {row.bond_id: row for row in rows}
    treatments = Event.objects.filter(campaign=campaign, kind=EventKind.TREATMENT, day__gte=since)
    moves = treatments.exclude(treatment="").exclude(treatment_how__in=LIFTS)
    for _, bond, key in sorted(moves.values_list("sequence", "bond", "treatment")):
        row, treatment = by_bond.get(bond), TREATMENTS[key]
        if row and treatment.is_grievance and row.facts.lines.get(treatment.line, 0) > 0:
            row.grievance = treatment.label


def _note_trends(campaign: Campaign, rows: Sequence[RosterRow], *, since: int) -> None:
    """Only for those whose record reaches back to that day."""
    scale, moved = rules_of(campaign).scales[0], Counter[UUID]()
    for bond, shift in _points_after(campaign, since).values_list("bond", "shift"):
        moved[bond] += step_in(shift, scale)
    for row in rows:
        gauge = row.gauges[0]
        was = gauge._replace(value=gauge.value - moved[row.bond_id])
        fall = was.hold - gauge.hold
        row.is_falling = fall >= MARKED_FALL or (fall > 0 and was.words != gauge.words)


def _points_after(campaign: Campaign, day: int) -> QuerySet[Event]:
    points = Event.objects.filter(scores__isnull=False)
    older = points.filter(bond=OuterRef("bond"), day__lte=day)
    serving = Contract.objects.serving().filter(Exists(older), campaign=campaign)
    # The index is by sequence, so say where to start: an advance is filed under its first day.
    entries = Entry.objects.filter(campaign=campaign, day__lte=day).exclude(kind=EntryKind.UNDO)
    start = entries.filter(undone=False).values_list("number", flat=True).first() or 0
    return points.filter(
        bond__in=serving.values("bond"), sequence__gte=start * RECORDS_PER_ENTRY, day__gt=day
    )
