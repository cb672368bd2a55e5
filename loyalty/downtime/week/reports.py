"""The reports that close a week: the GM's, and one for each character."""

from collections import defaultdict
from collections.abc import Iterable, Iterator, Sequence
from operator import attrgetter
from typing import NamedTuple
from uuid import UUID

from django.db.models import F, Q

from campaign.core.journal import RECORDS_PER_ENTRY, OpenEntry
from campaign.core.models import Character, Entry
from campaign.core.rules import figures
from campaign.core.rules.words import counted
from loyalty.models import Advert, Bond, Event, EventKind

from ..models import Report
from ..reads.weeks import week_of
from .advance import Advance

MOST_ITEMS = 12  # for one hireling, which only a long advance exceeds


class ReportItem(NamedTuple):
    """One thing that happened to one hireling."""

    bond: Bond
    for_gm: str
    told: str
    wages: int = 0
    routine: bool = False  # a payday met in full is only totalled
    for_party: bool = False
    is_paid: bool = False  # from the purse or from an advance
    shift: str = ""  # of their standing, which only the GM is told


class Advertised(NamedTuple):
    character: UUID | None  # None for the party
    text: str


class Reporter:
    """Gathers what the weeks of one advance bring, for one set of reports."""

    def __init__(self, advance: Advance) -> None:
        self.advance = advance
        self.requests: list[ReportItem] = []
        self.adverts: list[Advertised] = []

    def note_week(self) -> None:
        self.requests += _requests(self.advance)
        self.adverts += _adverts_declined(self.advance)

    def write(self) -> None:
        advance, entry, campaign = self.advance, self.advance.entry, self.advance.entry.campaign
        if not (week_ends := advance.desk.plan.week_ends):
            return
        first, last = week_of(campaign, week_ends[0]), week_of(campaign, week_ends[-1])
        weeks = f"Week {first}" if first == last else f"Weeks {first} to {last}"
        since = _last_reported(entry)
        earlier, own = _events(entry, since)
        items = [*earlier, *self.requests, *own]
        adverts = [*_adverts_placed(advance, since), *self.adverts]
        lines = [*_wages("Wages paid", items), *_lines(items, for_gm=True)]
        lines += [*(each.text for each in adverts), *_projects(advance, None)]
        lines += [f"{each} {each.leaving}." for each in advance.contracts.values() if each.leaving]
        today = figures.date(campaign.day)
        entry.add(Report(title=f"{weeks}, to {today}", lines=lines + advance.desk.notices))
        with_party = {each.bond.npc_id for each in advance.contracts.values() if each.party}
        for character in advance.cast.playing:
            known = [item for item in items if item.told and _knows(character, item, with_party)]
            lines = [
                *_wages("Wages paid", (item for item in known if not item.for_party)),
                *_wages("Wages paid by the party", (item for item in known if item.for_party)),
                *_lines(known, for_gm=False),
                *(each.text for each in adverts if each.character in (None, character.pk)),
                *_projects(advance, character),
            ]
            if lines:
                title = f"{weeks} for {character}, to {today}"
                entry.add(Report(character=character, title=title, lines=lines))


def _last_reported(entry: OpenEntry) -> int:
    """The number of the entry that wrote the latest report."""
    reports = Report.objects.filter(campaign=entry.campaign).order_by("-sequence")
    return (reports.values_list("sequence", flat=True).first() or 0) // RECORDS_PER_ENTRY


def _events(entry: OpenEntry, since: int) -> tuple[list[ReportItem], list[ReportItem]]:
    """Those of mid-week, and those of this advance. One without a title is only bookkeeping."""
    made = [event for event in entry.rows(Event) if event.entry_id == entry.id and event.title]
    # A correction strikes a payday's words through, but what it pays now still counts.
    standing = Q(corrected=False) | Q(kind=EventKind.PAYDAY)
    entries = Entry.objects.filter(campaign=entry.campaign, number__gt=since)
    stored = Event.objects.shown().filter(standing, entry__in=entries)
    stored = stored.filter(day__gte=F("entry__day"))  # not the old paydays that a correction adds
    earlier = list(stored.order_by("sequence"))
    bonds = {bond.pk: bond for bond in entry.rows(Bond)}
    others = {event.bond_id for event in earlier} - bonds.keys()
    bonds |= Bond.objects.select_related("npc", "character", "contract").in_bulk(others)
    return (
        [_item(bonds[event.bond_id], event) for event in earlier],
        [_item(bonds[event.bond_id], event) for event in reversed(made)],
    )


def _item(bond: Bond, event: Event) -> ReportItem:
    words = ": ".join(filter(None, [event.title, event.detail]))
    is_payday = event.kind == EventKind.PAYDAY
    is_deferred = event.agreed and event.paid < event.billed
    is_met = event.tone != "poor" and not is_deferred
    routine = is_payday and (is_met or event.corrected)
    wages = event.paid if is_payday else 0
    is_paid = bool(wages or (routine and event.billed))
    return ReportItem(
        bond, words, event.told, wages, routine, event.for_party, is_paid, event.shift
    )


def _requests(advance: Advance) -> Iterator[ReportItem]:
    """An order reads alike whether it was rolled or not. Slacking shows only in the clock."""
    slacking = {matter.subject for matter in advance.week.going_ahead("slack")}
    for matter in advance.week.matters:
        if matter.topic == "bonus" and not matter.goes_ahead:
            contract = advance.contracts[matter.subject]
            told = f"Bonus of {figures.money(matter.cost)} not given"
            yield ReportItem(contract.bond, told, told, for_party=contract.party)
        elif matter.topic == "order":
            bond = advance.contracts[matter.subject].bond
            told = f"Ordered to {matter.brief.what}"
            for_gm = f"{told}, and slacked" if matter.subject in slacking else told
            yield ReportItem(bond, for_gm, told, for_party=bond.contract.party)


def _adverts_declined(advance: Advance) -> Iterator[Advertised]:
    for matter in advance.week.matters:
        if matter.topic == "advert" and not matter.goes_ahead:
            how = _how(matter.role, matter.means)
            yield Advertised(matter.subject, f"{matter.name}’s advertisement {how} was not placed.")


def _adverts_placed(advance: Advance, since: int) -> Iterator[Advertised]:
    entry = advance.entry
    earlier = Advert.objects.filter(campaign=entry.campaign, placed_in__gt=since)
    placed = {*earlier, *(each for each in entry.rows(Advert) if each.placed_in > since)}
    for advert in sorted(placed, key=attrgetter("placed_in", "due", "role")):
        owner = advert.placed_by_id
        name = advance.cast.characters[owner].name if owner else "The party"
        cost = figures.money(advert.cost) if advert.cost else "free"
        yield Advertised(owner, f"{name} advertised {_how(advert.role, advert.means)}: {cost}.")


def _how(role: str, means: str) -> str:
    return f"for “{role}” by {Advert.Means(means).label.lower()}"


def _knows(character: Character, item: ReportItem, with_party: set[UUID]) -> bool:
    """A stranger is left out even of their own dealings: the GM may not have revealed the name."""
    in_retinue = item.bond.terms is not None or item.bond.npc_id in with_party
    return item.for_party or (item.bond.character_id == character.pk and in_retinue)


def _wages(heading: str, items: Iterable[ReportItem]) -> Iterator[str]:
    if paydays := [item for item in items if item.is_paid]:
        hirelings = counted(len({item.bond.npc_id for item in paydays}), "hireling")
        yield f"{heading}: {hirelings}, {figures.money(sum(item.wages for item in paydays))}."


def _lines(items: Sequence[ReportItem], *, for_gm: bool) -> list[str]:
    by_npc: dict[tuple[str, UUID], list[ReportItem]] = defaultdict(list)
    for item in items:
        if not item.routine:
            by_npc[item.bond.npc.name, item.bond.npc_id].append(item)
    return [
        f"{name} — {_in_brief(by_npc[name, key], for_gm=for_gm)}." for name, key in sorted(by_npc)
    ]


def _in_brief(items: Sequence[ReportItem], *, for_gm: bool) -> str:
    alike: dict[tuple[str, UUID], list[ReportItem]] = defaultdict(list)
    for item in items:
        alike[item.for_gm if for_gm else item.told, item.bond.pk].append(item)
    said = []
    for (text, _), repeats in alike.items():
        times = f", {len(repeats)} times" if len(repeats) > 1 else ""
        said.append(text + times + (_shifts(repeats) if for_gm else ""))
    if left_out := said[MOST_ITEMS:]:
        said[MOST_ITEMS:] = [f"and {len(left_out)} more"]
    return "; ".join(said)


def _shifts(repeats: Sequence[ReportItem]) -> str:
    if not (shifts := [item.shift for item in repeats if item.shift]):
        return ""
    several = f"{len(shifts)} shifts, the last " if len(shifts) > 1 else ""
    return f" ({several}{shifts[-1]}, toward {repeats[0].bond.character})"


def _projects(advance: Advance, character: Character | None) -> Iterator[str]:
    for project in advance.projects:
        theirs = character is None or project.character_id in (None, character.pk)
        if theirs and project.ticks != advance.ticks_before[project.pk]:
            progress = f"{project}: {project.ticks} of {project.size}"
            yield f"{progress}, finished." if project.is_full else f"{progress}."
