"""An encounter's log, as the GM reads it."""

from collections import defaultdict
from collections.abc import Iterable, Iterator
from itertools import islice
from typing import NamedTuple
from uuid import UUID

from django.db.models import BooleanField, ExpressionWrapper, Q
from django.urls import reverse

from campaign.core.models import Entry

from ..fight import Fight
from ..models import Line


class LogLine(NamedTuple):
    text: str
    undone: bool = False
    turn_url: str = ""  # undoes it, or redoes it; blank once that is out of reach
    key: str = ""  # that of the stored line, if there is one
    dice_url: str = ""


class Log:
    """Newest first. An undo takes an entry's lines away, so the journal's text stands in for them.

    Each entry gives at least one line, so a page reads no further back than it shows.
    """

    def __init__(self, fight: Fight) -> None:
        self.campaign, self.encounter = fight.campaign, fight.encounter
        self.entries = Entry.objects.filter(fight=self.encounter.pk).order_by("-number")

    def __getitem__(self, span: slice) -> Iterable[LogLine]:
        return islice(self._newest(span.stop), span.start, span.stop)

    def undo_url(self) -> str:
        """That of the newest entry that still stands, short of the encounter's own making."""
        oldest = max(self.encounter.added, self.campaign.undo_horizon)
        standing = self.entries.filter(undone=False, number__gt=oldest)
        key = standing.values_list("id", flat=True).first()
        return self._address("undo", key) if key else ""

    def _newest(self, count: int) -> Iterator[LogLine]:
        stored = self._stored_lines(count)
        entries = self.entries.values_list("id", "number", "undone", "text")[:count]
        for key, number, undone, text in entries:
            in_reach = number > self.campaign.undo_horizon
            turn_url = self._address("redo" if undone else "undo", key) if in_reach else ""
            if key in stored:
                yield from (line._replace(turn_url=turn_url) for line in stored[key])
            elif number != self.encounter.added:
                yield LogLine(self.campaign.worded(text), undone, turn_url)

    def _stored_lines(self, count: int) -> dict[UUID, list[LogLine]]:
        """By entry. The dice are fetched only when they are asked for."""
        has_dice = ExpressionWrapper(Q(roll__isnull=False) | ~Q(working=""), BooleanField())
        lines = Line.objects.filter(encounter=self.encounter.pk).order_by("-sequence")
        found = defaultdict(list)
        for key, entry, text, dice in lines.values_list("id", "entry", "text", has_dice)[:count]:
            dice_url = self._address("combat:line", key) if dice else ""
            found[entry].append(LogLine(text, key=str(key), dice_url=dice_url))
        return found

    def _address(self, route: str, key: UUID) -> str:
        return reverse(route, args=[self.campaign.slug, key])
