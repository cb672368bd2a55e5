"""What an undo would take out of the journal, in words."""

from collections.abc import Sequence
from functools import cached_property

from django.db.models import Model

from campaign.core.models import Campaign, Character, Entry, Movement, Trace
from campaign.core.rules.words import listed
from combat.models import Line
from loyalty.models import Adjustment, Event
from loyalty.models.events import CORRECTABLE
from npcs.models import NPC

MOST_NAMED = 250


def can_be_corrected(entry: Entry) -> bool:
    """Whether its details have a line with Correct beside it."""
    return Event.objects.shown().filter(entry=entry, kind__in=CORRECTABLE).exists()


class Losses:
    def __init__(self, campaign: Campaign, traces: Sequence[Trace]) -> None:
        self.campaign, self.traces = campaign, traces
        self.target, *self.later = (trace.entry for trace in traces)

    def exceed(self, line: str) -> bool:
        """Whether it takes more than the entry, or than the one line of it that was shown."""
        return bool(self.later or (line and not self._is_all_in(line)))

    @property
    def a_correction_would_spare_some(self) -> bool:
        return bool(self.later) and can_be_corrected(self.target)

    @cached_property
    def lines(self) -> list[str]:
        """The target's, in histories and logs."""
        events = Event.objects.shown().filter(entry=self.target).select_related("bond__npc")
        found = [
            ": ".join(filter(None, [event.bond.npc.name, event.title, event.detail]))
            for event in events.order_by("sequence")[:MOST_NAMED]
        ]
        for logged in Line.objects.filter(entry=self.target).order_by("sequence")[:MOST_NAMED]:
            found += [logged.text, *logged.working.splitlines()]
        return [text for text in found if text not in self.target.text]

    @cached_property
    def people(self) -> str:
        """Those who would be gone altogether."""
        names = []
        for model in (Character, NPC):
            if made := self._made(model):
                everyone = model._base_manager.filter(campaign=self.campaign).values_list(
                    "pk", "name"
                )
                names += sorted(name for key, name in everyone if key.hex in made)
        return listed(names, MOST_NAMED)

    def _made(self, model: type[Model]) -> set[str]:
        return {key for trace in self.traces for key in trace.made.get(model._meta.label, ())}

    def _is_all_in(self, line: str) -> bool:
        [trace] = self.traces
        shown = line.replace("-", "")
        if self._made(Line) == {shown} and not self._made(Event):
            return Line.objects.get(pk=shown).text == self.target.text
        if self._made(Event) == {shown} and not self._made(NPC):
            links = ("pk", "roll", "purse", "bond", "bond__npc", "bond__contract")
            own = {key.hex for key in Event.objects.values_list(*links).get(pk=shown) if key}
            return trace.written_keys <= own | self._made(Movement) | self._made(Adjustment)
        return False
