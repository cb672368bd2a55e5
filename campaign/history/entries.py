"""The journal's lines, as the GM reads them."""

from collections.abc import Iterable, Mapping, Sequence
from itertools import islice
from typing import NamedTuple
from uuid import UUID

from django.db.models import Count, Exists, OuterRef, Q, QuerySet

from campaign.core.access import as_key
from campaign.core.models import Campaign, Character, Entry, EntryKind, Subject
from campaign.core.paging import Sliceable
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


class Saying:
    """Those of some entries that read as the given words, or name that amount."""

    def __init__(self, campaign: Campaign, entries: QuerySet[Entry], words: str) -> None:
        self.campaign, self.words = campaign, words.casefold()
        # The database cannot tell how an amount or a day reads, so those are tried here.
        self.entries = entries.filter(Q(text__icontains=words) | Q(text__contains=figures.OPENING))
        try:
            self.amount = figures.money(campaign.coinage.parse(words))
        except Refusal:
            self.amount = ""

    def __getitem__(self, span: slice) -> Iterable[Entry]:
        return islice(filter(self._matches, self.entries.iterator(200)), span.start, span.stop)

    def _matches(self, entry: Entry) -> bool:
        if self.amount and self.amount in entry.text:
            return True
        return self.words in self.campaign.worded(entry.text).casefold()


def find_entries(campaign: Campaign, filters: Mapping[str, str]) -> Sliceable[Entry]:
    """Narrowed by `kind`, `person`, `fight` and the words in `q`. The latest come first."""
    entries = Entry.objects.filter(campaign=campaign).exclude(kind=EntryKind.UNDO)
    later = Entry.objects.filter(fight=OuterRef("fight"), number__gt=OuterRef("number"))
    if (kind := filters.get("kind")) in EntryKind.values:
        entries, later = entries.filter(kind=kind), later.filter(kind=kind)
    if filters.get("fight"):
        entries = entries.filter(fight=as_key(filters["fight"]))
    if person := _typed(filters, "person"):
        entries = entries.filter(_about(campaign, person))
    if folds_fights(filters):
        entries = entries.exclude(Exists(later))
    if words := _typed(filters, "q"):
        return Saying(campaign, entries, words)
    return entries


def folds_fights(filters: Mapping[str, str]) -> bool:
    is_narrowed = any(map(filters.get, ("fight", "person", "q")))
    return filters.get("kind", "") in ("", EntryKind.FIGHT) and not is_narrowed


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
        for rows in (Character.objects, NPC.with_kinds)
        for key, theirs in rows.filter(campaign=campaign).values_list("id", "name")
        if name.casefold() in theirs.casefold()
    ]
    subjects = Subject.objects.filter(person__in=people[:1000])
    return Q(pk__in=subjects.values("entry")) | Q(kind="", text__icontains=name)
