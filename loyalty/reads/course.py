"""The course that a standing has run.

A line keeps the scores that it saw, and those go stale when an earlier entry is undone. Its step
does not, so the course is worked back from the present standing, step by step.
"""

import re
from collections.abc import Sequence
from dataclasses import dataclass
from itertools import pairwise
from typing import NamedTuple
from uuid import UUID

from campaign.core.models import Campaign

from ..models import Bond, Event, EventKind
from ..models.events import Scores
from ..rules.standing import Scale
from ..standing import describe_shift, rules_of, scores_of

MOST_POINTS = 120
NUMBER = r"([+−-]?[0-9]{1,9})"


class Line(NamedTuple):
    """The columns of an event that are read, each named by its lookup."""

    id: UUID
    day: int
    kind: str
    title: str
    tone: str
    shift: str
    scores: Scores
    corrected: bool
    treatment: str
    entry__kind: str

    @property
    def is_void(self) -> bool:
        return self.kind == EventKind.TREATMENT and not self.treatment

    @property
    def is_of_version_1(self) -> bool:
        """Which moved standings without a line, so that its steps need not add up."""
        return not self.entry__kind


@dataclass
class Point:
    line: Line
    step: Scores
    scores: Scores  # after the step

    @property
    def before(self) -> Scores:
        return {key: value - self.step[key] for key, value in self.scores.items()}


def read_course(campaign: Campaign, bond: Bond) -> list[Point]:
    """Its latest points under the present rules, the oldest first."""
    scales, level = rules_of(campaign).scales, scores_of(campaign, bond)
    events = Event.objects.filter(bond=bond.pk, scores__isnull=False).order_by("-sequence")
    lines = map(Line._make, events.values_list(*Line._fields)[:MOST_POINTS])
    points = [
        Point(line, {scale.key: step_in(line.shift, scale) for scale in scales}, line.scores)
        for line in lines
        if line.scores.keys() == level.keys()
    ]
    points.reverse()
    for last, point in pairwise(points):
        if not point.line.shift:  # a fresh start, such as a return to these rules
            point.step = {key: point.scores[key] - last.scores[key] for key in level}
    points = _without_mistakes(points)
    for point in reversed(points):
        if not point.line.is_of_version_1:
            point.scores = level
            level = point.before
    return points


def step_in(shift: str, scale: Scale) -> int:
    """How far the words of `describe_shift` say that a scale moved."""
    found = re.search(f"{scale.title} {NUMBER} → {NUMBER}", shift)
    if not found:
        return 0
    before, after = (int(number.replace("−", "-")) for number in found.groups())
    return after - before


def restate(campaign: Campaign, events: Sequence[Event], course: Sequence[Point]) -> None:
    """Have these lines, which are only for show, give the figures that the chart does."""
    points = {point.line.id: point for point in course}
    for event in events:
        if point := points.get(event.pk):
            event.shift = describe_shift(campaign, point.before, point.scores)


def _without_mistakes(points: Sequence[Point]) -> list[Point]:
    """A voided treatment goes, with the correction that took back the whole of its step."""
    kept: list[Point] = []
    for point in points:
        undoes = {key: -size for key, size in point.step.items()}
        voided = (each for each in reversed(kept) if each.line.is_void and each.step == undoes)
        mistake = next(voided, None) if point.line.kind == EventKind.CORRECTION else None
        if mistake and not mistake.line.is_of_version_1:
            kept.remove(mistake)
        else:
            kept.append(point)
    return kept
