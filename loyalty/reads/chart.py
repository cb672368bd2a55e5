"""The drift of a standing, laid out for an SVG."""

from collections.abc import Sequence
from dataclasses import dataclass
from typing import NamedTuple

from ..models import EventKind
from ..rules.standing import Gauge
from .course import Point

LEFT, RIGHT, TOP, BOTTOM = 34, 440, 26, 126
LABEL_GAP = 13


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


def lay_out(course: Sequence[Point], gauges: Sequence[Gauge], today: int) -> Chart | None:
    if not course:
        return None
    scale, now = gauges[0].scale, {gauge.scale.key: gauge.value for gauge in gauges}
    dates = [*(point.line.day for point in course), today]
    scores = [*(point.scores for point in course), now]
    values = [value for each in scores for value in each.values()]
    low, high = min(values) - 1, max(values) + 1
    high += (high - low) % 2  # so that the middle tick is a whole number
    first, days = dates[0], today - dates[0]

    def x(place: int) -> int:
        along = (dates[place] - first) / days if days else place / len(course)
        return round(LEFT + along * (RIGHT - LEFT))

    def y(value: int) -> int:
        # A stronger hold is always higher up.
        down = (value - low if scale.is_save else high - value) / (high - low)
        return round(TOP + down * (BOTTOM - TOP))

    lines: list[tuple[str, Label]] = []
    clear_of_last = 0
    for gauge in sorted(gauges, key=lambda gauge: y(gauge.value)):
        heights = [y(each[gauge.scale.key]) for each in scores]
        steps = "".join(f"H{x(place)}V{height}" for place, height in enumerate(heights))
        name = Label(RIGHT + 6, max(heights[-1], clear_of_last), gauge.scale.name, gauge.scale.key)
        lines.append((f"M{LEFT} {heights[0]}{steps}", name))
        clear_of_last = name.y + LABEL_GAP

    jumps = [
        (abs(size), place, key)
        for place, point in enumerate(course[1:], 1)
        for key, size in point.step.items()
        if size and point.line.kind == EventKind.TREATMENT and not point.line.corrected
    ]
    marks: list[Label] = []
    for _, place, key in sorted(jumps, reverse=True):
        line = course[place].line
        mark = Label(x(place), y(scores[place][key]), line.title.lower(), line.tone)
        if len(marks) < 3 and all(abs(mark.x - m.x) > 200 or abs(mark.y - m.y) > 36 for m in marks):
            marks.append(mark)

    ticks = [Label(LEFT, y(value), scale.format(value)) for value in (low, (low + high) // 2, high)]
    summary = ", ".join(
        f"{each.scale.title} from {scale.format(scores[0][each.scale.key])} to {each.text}"
        for each in gauges
    )
    return Chart(lines, ticks, marks, first, summary)
