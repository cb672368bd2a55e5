"""The drift of a standing, laid out for an SVG."""

from collections.abc import Sequence
from dataclasses import dataclass
from itertools import pairwise
from typing import NamedTuple

from campaign.core.models import Campaign

from ..models import Bond, Event, EventKind
from ..rules.standing import Gauge

MOST_POINTS = 120
LEFT, RIGHT, TOP, BOTTOM = 34, 440, 26, 126
LABEL_GAP = 13


class ChartPoint(NamedTuple):
    day: int
    scores: dict[str, int]
    title: str = ""
    kind: str = ""
    tone: str = ""


class Label(NamedTuple):
    x: int
    y: int
    text: str
    style: str = ""


@dataclass
class Chart:
    lines: list[tuple[str, Label]]  # a path, and its name at the right
    ticks: list[Label]
    marks: list[Label]  # the treatments that moved it most
    first_day: int
    summary: str


def read_chart(campaign: Campaign, bond: Bond, gauges: Sequence[Gauge]) -> Chart | None:
    now = {gauge.scale.key: gauge.value for gauge in gauges}
    events = Event.objects.filter(bond=bond.pk, scores__isnull=False).order_by("-sequence")
    stored = map(ChartPoint._make, events.values_list(*ChartPoint._fields)[:MOST_POINTS])
    points = [point for point in stored if point.scores.keys() == now.keys()]
    points.reverse()
    return lay_out([*points, ChartPoint(campaign.day, now)], gauges) if points else None


def lay_out(points: Sequence[ChartPoint], gauges: Sequence[Gauge]) -> Chart:
    scale = gauges[0].scale
    values = [value for point in points for value in point.scores.values()]
    low, high = min(values) - 1, max(values) + 1
    high += (high - low) % 2  # so that the middle tick is a whole number
    first, days = points[0].day, points[-1].day - points[0].day

    def x(place: int) -> int:
        along = (points[place].day - first) / days if days else place / (len(points) - 1)
        return round(LEFT + along * (RIGHT - LEFT))

    def y(value: int) -> int:
        # A stronger hold is always higher up.
        down = (value - low if scale.is_save else high - value) / (high - low)
        return round(TOP + down * (BOTTOM - TOP))

    lines: list[tuple[str, Label]] = []
    clear_of_last = 0
    for gauge in sorted(gauges, key=lambda gauge: y(gauge.value)):
        heights = [y(point.scores[gauge.scale.key]) for point in points]
        steps = "".join(f"H{x(place)}V{height}" for place, height in enumerate(heights))
        name = Label(RIGHT + 6, max(heights[-1], clear_of_last), gauge.scale.name, gauge.scale.key)
        lines.append((f"M{LEFT} {heights[0]}{steps}", name))
        clear_of_last = name.y + LABEL_GAP

    jumps = [
        (abs(after.scores[key] - before.scores[key]), place, key)
        for place, (before, after) in enumerate(pairwise(points), 1)
        for key in after.scores
        if after.kind == EventKind.TREATMENT and after.scores[key] != before.scores[key]
    ]
    marks: list[Label] = []
    for _, place, key in sorted(jumps, reverse=True):
        point = points[place]
        mark = Label(x(place), y(point.scores[key]), point.title.lower(), point.tone)
        if len(marks) < 3 and all(abs(mark.x - m.x) > 200 or abs(mark.y - m.y) > 36 for m in marks):
            marks.append(mark)

    ticks = [Label(LEFT, y(value), scale.format(value)) for value in (low, (low + high) // 2, high)]
    summary = ", ".join(
        f"{each.scale.title} from {scale.format(points[0].scores[each.scale.key])} to {each.text}"
        for each in gauges
    )
    return Chart(lines, ticks, marks, first, summary)
