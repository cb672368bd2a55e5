"""What has lately given hirelings cause to leave."""

from collections.abc import Sequence

from django.db.models import OuterRef, Subquery

from campaign.core.models import Campaign

from ..models import Contract, Event, EventKind
from ..rules.treatment import LIFTS, TREATMENTS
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
    by_bond = {row.bond_id: row for row in rows}
    points = Event.objects.filter(bond=OuterRef("bond"), scores__isnull=False, day__lte=since)
    then = Subquery(points.order_by("-sequence").values("scores")[:1])
    serving = Contract.objects.serving().filter(campaign=campaign)
    for key, scores in serving.values_list("bond", then):
        if key not in by_bond:
            continue
        gauge = by_bond[key].gauges[0]
        if scores and gauge.scale.key in scores:
            was = gauge._replace(value=scores[gauge.scale.key])
            fall = was.hold - gauge.hold
            by_bond[key].is_falling = fall >= MARKED_FALL or (fall > 0 and was.words != gauge.words)
