"""The journal's lines, as the GM reads them."""

from collections.abc import Mapping, Sequence
from contextlib import suppress
from typing import NamedTuple
from uuid import UUID

from django.db.models import Count, Exists, OuterRef, Q, QuerySet

from campaign.core.access import as_key
from campaign.core.models import Campaign, Character, Entry, EntryKind, Subject
from campaign.core.rules import figures
from campaign.core.rules.refusal import Refusal
from combat.models import Encounter
from npcs.models import NPC

UNFOLDED = "all"
KINDS = {"": "Everything", UNFOLDED: "Everything, turn by turn"} | {
    kind.value: str(kind.label) for kind in EntryKind if kind != EntryKind.UNDO
}
LONGEST_SEARCH = 100


class FoldedFight(NamedTuple):
    key: UUID
    name: str
    entries: int


class JournalLine(NamedTuple):
    entry: Entry
    fight: FoldedFight | None  # the one that it stands for, as its latest entry


def find_entries(campaign: Campaign, filters: Mapping[str, str]) -> QuerySet[Entry]:
    """Narrowed by `kind`, `person`, `fight` and the words in `q`. The latest come first."""
    entries = Entry.objects.filter(campaign=campaign).exclude(kind=EntryKind.UNDO)
    if (kind := filters.get("kind")) in EntryKind.values:
        entries = entries.filter(kind=kind)
    if filters.get("fight"):
        entries = entries.filter(fight=as_key(filters["fight"]))
    if person := _typed(filters, "person"):
        entries = entries.filter(_about(campaign, person))
    if words := _typed(filters, "q"):
        entries = entries.filter(_saying(campaign, words))
    if folds_fights(filters):
        later = Entry.objects.filter(fight=OuterRef("fight"), number__gt=OuterRef("number"))
        entries = entries.exclude(Exists(later))
    return entries


def folds_fights(filters: Mapping[str, str]) -> bool:
    return filters.get("kind") != UNFOLDED and not any(map(filters.get, ("fight", "person", "q")))


def as_lines(entries: Sequence[Entry], *, folded: bool) -> list[JournalLine]:
    fights = {}
    if folded and (keys := {entry.fight for entry in entries if entry.fight}):
        sizes = Entry.objects.filter(fight__in=keys).values_list("fight").annotate(Count("id"))
        names = dict(Encounter.objects.filter(pk__in=keys).values_list("id", "name"))
        fights = {
            key: FoldedFight(key, names.get(key, "A fight"), size)
            for key, size in sizes.order_by()
            if size > 1
        }
    return [JournalLine(entry, fights.get(entry.fight)) for entry in entries]


def _typed(filters: Mapping[str, str], name: str) -> str:
    return " ".join(filters.get(name, "").replace("\0", "").split())[:LONGEST_SEARCH]


def _about(campaign: Campaign, name: str) -> Q:
    """Entries from before subjects were kept are found by the name in their text."""
    people = [
        key
        for model in (Character, NPC)
        for key, theirs in model.objects.filter(campaign=campaign).values_list("id", "name")
        if name.casefold() in theirs.casefold()
    ]
    subjects = Subject.objects.filter(person__in=people[:1000])
    return Q(pk__in=subjects.values("entry")) | Q(kind="", text__icontains=name)


def _saying(campaign: Campaign, words: str) -> Q:
    saying = Q(text__icontains=words)
    with suppress(Refusal):
        saying |= Q(text__contains=figures.money(campaign.coinage.parse(words)))
    return saying
