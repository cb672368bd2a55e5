"""One search box for all who may join an encounter."""

from collections.abc import Iterator
from contextlib import suppress
from dataclasses import dataclass
from functools import cached_property
from typing import NamedTuple
from uuid import UUID

from crispy_forms.layout import Layout
from django import forms

from campaign.core.forms.controls import Pills
from campaign.core.forms.layout import Fold
from campaign.core.journal import OpenEntry
from campaign.core.rules.digests import digest
from campaign.core.rules.notation import parse_notation
from campaign.core.rules.refusal import Refusal
from campaign.core.rules.words import listed
from loyalty.cast import Cast
from npcs.models import NPC

from ..creatures import horde_stats
from ..models import CombatantKind, Side, Visibility
from ..reads.finding import Found, find
from ..rules.calls import Call
from ..rules.hordes import Horde
from ..services.batches import Batch, add_batch
from ..services.roster import Placing, add_npcs, names_for
from .base import FightForm
from .fields import text, tick

SHAPES: dict[str, str] = {
    CombatantKind.INDIVIDUAL: "Singly",
    CombatantKind.BAND: "A band",
    CombatantKind.HORDE: "A horde",
    CombatantKind.SWARM: "A swarm",
}
ON_SIDE: dict[str, str] = {
    Side.PARTY: "On the party’s side",
    Side.FOES: "On the foes’ side",
    Side.OTHERS: "On neither side",
}
SEEN: dict[str, str] = {
    Visibility.HIDDEN: "hidden",
    Visibility.NAMED: "seen by name only",
    Visibility.FULL: "in view",
}
MOST_TICKED = 50

Addition = NPC | Batch


@dataclass(frozen=True)
class Offer:
    """A box to tick."""

    field: str
    value: str
    label: str
    detail: str
    ticked: bool

    @property
    def id(self) -> str:
        return f"offer-{digest(self.value)}"


class Outlook(NamedTuple):
    lines: list[str]
    problem: str = ""


class AddForm(FightForm):
    """Adds those who are ticked, or else the best match. A tick outlasts its search."""

    title, button = "Add to the encounter", "Add"
    preview = "combat/adding.html"
    layout = Layout(Fold("Side, sight and hit points", "side", "visibility", "printed"))

    q = text(
        "Who, and how many",
        widget=forms.SearchInput(
            {"class": "wide", "autocomplete": "off", "placeholder": "A name, 6 gnolls, 2d4 wolves"}
        ),
    )
    shape = Pills(SHAPES, "Add them")
    side = forms.ChoiceField(choices=[("", "Foes, unless hired"), *Side.choices], required=False)
    visibility = forms.ChoiceField(
        label="Players see", choices=[("", "Only hirelings"), *Visibility.choices], required=False
    )
    printed = tick("Take the printed hit points, and roll none")
    npcs = forms.ModelMultipleChoiceField(NPC.objects.all(), required=False)
    batches = forms.Field(required=False, widget=forms.MultipleHiddenInput)

    def prepare(self) -> None:
        self.fields["shape"].widget.attrs["class"] = "wide"  # which gives its pills a whole line

    def visible_fields(self) -> list[forms.BoundField]:
        """The preview draws the boxes to tick."""
        return [field for field in super().visible_fields() if field.name != "npcs"]

    def save(self, entry: OpenEntry) -> None:
        chosen, placing = self._chosen(), self._placing
        if people := [each for each in chosen if isinstance(each, NPC)]:
            add_npcs(entry, fight=self.fight, npcs=people, **placing._asdict())
        for batch in (each for each in chosen if isinstance(each, Batch)):
            add_batch(entry, fight=self.fight, batch=batch, placing=placing)

    @property
    def outlook(self) -> Outlook:
        try:
            return Outlook(list(self._in_words(self._chosen())))
        except Refusal as refusal:
            return Outlook([], str(refusal))

    @property
    def offers(self) -> list[Offer]:
        """Those ticked in earlier searches, then the matches."""
        ticked: list[Addition] = []
        matches: list[Addition] = []
        with suppress(Refusal):  # the outlook gives the cause
            ticked = self._ticked
            matches = self._matches
        earlier = [each for each in ticked if each not in matches]
        return [_offer(each, each in ticked) for each in earlier + matches]

    def _chosen(self) -> list[Addition]:
        if not self._ticked and self._found.here:
            raise Refusal(f"{self._found.here} is in the encounter already.")
        if not (self._ticked or self._found.call.name):
            raise Refusal("Type a name, or tick someone.")
        return self._ticked or self._matches[:1]

    @property
    def _placing(self) -> Placing:
        return Placing(self.given.get("side", ""), self.given.get("visibility", ""))

    @cached_property
    def _found(self) -> Found:
        return find(self.fight, self.given.get("q", ""))

    @property
    def _matches(self) -> list[Addition]:
        return [
            each
            if isinstance(each, NPC) and not each.is_kind
            else self._batch(each, self._found.call)
            for each in self._found.matches
        ]

    @cached_property
    def _ticked(self) -> list[Addition]:
        values = dict.fromkeys(self.given.get("batches") or ())
        if len(values) > MOST_TICKED:
            raise Refusal(f"Tick at most {MOST_TICKED} kinds at once.")
        here = {each.npc_id for each in self.fight.everyone}
        people = [npc for npc in self.given.get("npcs", ()) if npc.pk not in here]
        if self.given.get("npcs") and not (people or values):
            raise Refusal("Tick someone who is not in the encounter yet.")
        return [*people, *map(self._read_batch, values)]

    def _read_batch(self, value: str) -> Batch:
        """The way back from `_offer`."""
        with suppress(ValueError, NPC.DoesNotExist):
            number, key, name = value.replace("\0", "").split("|", 2)
            kinds = NPC.kinds.filter(campaign=self.campaign)
            of = kinds.get(pk=UUID(key)) if key else name.strip()
            if of:
                return self._batch(of, Call(name, parse_notation(number) if number else None))
        raise Refusal("One that you ticked has left the bestiary. Find it again.")

    def _batch(self, of: NPC | str, call: Call) -> Batch:
        shape = self.given.get("shape", CombatantKind.INDIVIDUAL)
        return Batch(of, call.number, shape, self.given.get("printed", False))

    def _in_words(self, chosen: list[Addition]) -> Iterator[str]:
        if people := [each.pk for each in chosen if isinstance(each, NPC)]:
            cast = Cast(self.campaign, people)
            names: dict[Placing, list[str]] = {}
            for npc in cast.npcs:
                placing = self._placing.settled(is_hireling=bool(cast.contract(npc)))
                names.setdefault(placing, []).append(npc.name)
            for placing, alike in names.items():
                yield f"{listed(alike, len(alike))}. {_placed(placing)}"
        for batch in (each for each in chosen if isinstance(each, Batch)):
            batch.check(self.fight)
            yield f"{self._rows(batch)}, {_strength(batch)}. {_placed(self._placing.settled())}"

    def _rows(self, batch: Batch) -> str:
        [first] = names_for(self.fight, batch.row_name, 1)
        if batch.is_group:
            return f"{first}: a {batch.shape} of {batch.number}"
        return first if batch.most == 1 else f"{batch.number} × {batch.row_name}, numbered"


def _strength(batch: Batch) -> str:
    creature, vigour = batch.creature, batch.vigour
    if batch.shape == CombatantKind.HORDE:
        horde = Horde(**horde_stats(creature) if creature else {})  # type: ignore[arg-type]
        return f"with AC {horde.armour_class} and damage {horde.melee_damage}"
    each = "each " if batch.most > 1 else ""
    if vigour.dice:
        return f"{each}with hit points rolled on {vigour.dice}"
    if vigour.figure:
        return f"{each}with health {vigour.figure:,}"
    return "with no health given" if creature else "with no sheet"


def _placed(placing: Placing) -> str:
    return f"{ON_SIDE[placing.side]}, {SEEN[placing.visibility]}."


def _offer(addition: Addition, ticked: bool) -> Offer:
    if isinstance(addition, NPC):
        return Offer("npcs", str(addition.pk), addition.name, addition.occupation, ticked)
    number, creature = addition.number or "", addition.creature
    times = f"{number} × " if number else ""
    if not creature:
        return Offer(
            "batches",
            f"{number}||{addition.of}",
            f"{times}“{addition.row_name}”",
            "By name only",
            ticked,
        )
    detail = f"Bestiary · {creature.stats.summary}" if creature.stats else "Bestiary"
    return Offer("batches", f"{number}|{creature.pk}|", f"{times}{creature}", detail, ticked)
