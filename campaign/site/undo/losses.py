"""All that an undo would take, in words."""

from collections.abc import Iterator, Sequence
from functools import cached_property

from django.db.models import Model

from campaign.core.models import Campaign, Character, Entry, Movement, Trace
from campaign.core.rules.digests import digest
from campaign.core.rules.words import listed
from combat.models import Line
from loyalty.models import Contract, Event, Note, Project, Request, Wanted
from loyalty.models.requests import STANDING
from npcs.models import NPC

MOST_NAMED = 250


class Losses:
    def __init__(self, campaign: Campaign, traces: Sequence[Trace]) -> None:
        self.campaign, self.traces = campaign, traces
        self.target: Entry = traces[0].entry
        self.later: list[Entry] = [trace.entry for trace in traces[1:]]

    def exceed(self, line: str) -> bool:
        """Whether it takes more than the entry, or than the one line of it that was shown."""
        return bool(self.later or self.writings or (line and not self._is_all_in(line)))

    @property
    def digest(self) -> str:
        return digest([trace.pk for trace in self.traces], self.writings)

    @cached_property
    def lines(self) -> list[str]:
        """The target's, in histories and logs."""
        events = Event.objects.filter(entry=self.target).select_related("bond__npc")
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
                everyone = model.objects.filter(campaign=self.campaign).values_list("pk", "name")
                names += sorted(name for key, name in everyone if key.hex in made)
        return listed(names, MOST_NAMED)

    @cached_property
    def writings(self) -> list[str]:
        """What players wrote about those who would be gone."""
        return sorted({*self._notes(), *self._requests(), *self._adverts()})

    def _notes(self) -> Iterator[str]:
        if npcs := self._made(NPC):
            notes = Note.objects.filter(campaign=self.campaign)
            for npc, name, writer in notes.values_list("npc", "npc__name", "writer__username"):
                if npc.hex in npcs:
                    yield f"{writer or 'A player'}’s notes on {name}"

    def _requests(self) -> Iterator[str]:
        if subjects := self._made(Contract) | self._made(Project):
            requests = Request.objects.filter(campaign=self.campaign)
            waiting = requests.exclude(week_end__range=(STANDING + 1, self.campaign.day))
            for name, *keys in waiting.values_list(
                "contract__bond__npc__name", "contract", "project"
            ):
                if any(key.hex in subjects for key in keys if key):
                    yield f"The orders for {name}"

    def _adverts(self) -> Iterator[str]:
        if characters := self._made(Character):
            wanted = Wanted.objects.filter(campaign=self.campaign, week_end__gt=self.campaign.day)
            for key, name, role in wanted.values_list("character", "character__name", "role"):
                if key.hex in characters:
                    yield f"{name}’s request to advertise for “{role}”"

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
            return trace.written_keys <= own | self._made(Movement)
        return False
