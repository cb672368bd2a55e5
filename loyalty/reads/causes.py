"""What has lately given hirelings cause to leave."""

from collections.abc import Iterable, Sequence
from uuid import UUID

from django.db.models import OuterRef, Subquery

from campaign.core.models import Campaign
from campaign.core.prepared import prepared

from ..models import Bond, Event, Kind
from ..rules.treatment import TREATMENTS, Shift
from .roster import Row

TREND_WEEKS, GRIEVANCE_WEEKS = 4, 2
MARKED_FALL = 2  # a smaller one counts only if it changes the word for their standing


def note_causes(campaign: Campaign, rows: Sequence[Row]) -> None:
    serving = [row for row in rows if row.serving]
    _note_trends(serving, since=campaign.day - TREND_WEEKS * campaign.week_length)
    note_grievances(campaign, serving, since=campaign.day - GRIEVANCE_WEEKS * campaign.week_length)


def note_grievances(campaign: Campaign, rows: Sequence[Row], *, since: int) -> None:
    """Give each row the latest wrong done to them since that day, unless it is made good."""
    by_bond = {row.bond_id: row for row in rows}
    treatments = Event.objects.filter(campaign=campaign, kind=Kind.TREATMENT, day__gte=since)
    for _, bond, facts in sorted(treatments.values_list("sequence", "bond", "facts")):
        if (row := by_bond.get(bond)) and facts["shift"]:
            shift = Shift(*facts["shift"])
            treatment = TREATMENTS[shift.treatment]
            still_rankles = row.facts.lines.get(treatment.line, 0) > 0
            if treatment.is_grievance and shift.how != "lift" and still_rankles:
                row.grievance = treatment.label


def _note_trends(rows: Sequence[Row], *, since: int) -> None:
    by_bond = {row.bond_id: row for row in rows}
    for key, scores in _scores_on(list(by_bond), since):
        gauge = by_bond[key].gauges[0]
        if scores and gauge.scale.key in scores:
            was = gauge._replace(value=scores[gauge.scale.key])
            fall = was.hold - gauge.hold
            by_bond[key].is_falling = fall >= MARKED_FALL or (fall > 0 and was.words != gauge.words)


@prepared
def _scores_on(bonds: list[UUID], day: int) -> Iterable[tuple[UUID, dict[str, int] | None]]:
    points = Event.objects.filter(bond=OuterRef("pk"), scores__isnull=False, day__lte=day)
    past = Subquery(points.order_by("-sequence").values("scores")[:1])
    return Bond.objects.filter(pk__in=bonds).values_list("id", past)
