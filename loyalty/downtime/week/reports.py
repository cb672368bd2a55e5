"""The reports that close a week: the GM's, and one for each character."""

from collections import Counter, defaultdict
from collections.abc import Callable, Iterator, Sequence
from typing import NamedTuple
from uuid import UUID

from campaign.core.journal import RECORDS_PER_ENTRY, OpenEntry
from campaign.core.models import Character, Entry
from campaign.core.rules import figures
from campaign.core.rules.words import counted
from loyalty.models import Bond, Event, EventKind

from ..models import Report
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


def write_reports(advance: Advance) -> None:
    if not advance.week_ends:
        return
    entry, campaign = advance.entry, advance.entry.campaign
    first = campaign.calendar.week(advance.week_ends[0] - 1)
    last = campaign.calendar.week(advance.week_ends[-1] - 1)
    weeks = f"Week {first}" if first == last else f"Weeks {first} to {last}"
    earlier, own = _events_since_last_report(entry)
    items = [*earlier, *_requests(advance), *own]
    lines = [*_lines(items, lambda item: item.for_gm), *_projects(advance, None)]
    lines += [f"{each} {each.leaving}." for each in advance.contracts.values() if each.leaving]
    today = figures.date(campaign.day)
    entry.add(Report(title=f"{weeks}, to {today}", lines=lines + advance.desk.notices))
    with_party = {each.bond.npc_id for each in advance.contracts.values() if each.party}
    for character in advance.cast.playing:
        known = [item for item in items if item.told and _knows(character, item, with_party)]
        if lines := [*_lines(known, lambda item: item.told), *_projects(advance, character)]:
            title = f"{weeks} for {character}, to {today}"
            entry.add(Report(character=character, title=title, lines=lines))


def _events_since_last_report(entry: OpenEntry) -> tuple[list[ReportItem], list[ReportItem]]:
    """Those of mid-week, and those of this advance."""
    made = [event for event in entry.rows(Event) if event.entry_id == entry.id]
    reports = Report.objects.filter(campaign=entry.campaign).order_by("-sequence")
    since = (reports.values_list("sequence", flat=True).first() or 0) // RECORDS_PER_ENTRY
    entries = Entry.objects.filter(campaign=entry.campaign, number__gt=since)
    earlier = list(Event.objects.filter(entry__in=entries, corrected=False).order_by("sequence"))
    bonds = {bond.pk: bond for bond in entry.rows(Bond)}
    others = {event.bond_id for event in earlier} - bonds.keys()
    bonds |= Bond.objects.select_related("npc", "contract").in_bulk(others)
    return (
        [_item(bonds[event.bond_id], event) for event in earlier],
        [_item(bonds[event.bond_id], event) for event in reversed(made)],
    )


def _item(bond: Bond, event: Event) -> ReportItem:
    words = ": ".join(filter(None, [event.title, event.detail]))
    is_payday = event.kind == EventKind.PAYDAY
    routine = is_payday and event.title == "Paid"
    for_gm = f"{words} ({event.shift})" if event.shift else words
    wages = event.paid if is_payday else 0
    return ReportItem(bond, for_gm, event.told, wages, routine, event.for_party)


def _requests(advance: Advance) -> Iterator[ReportItem]:
    """An order reads alike whether it was rolled or not. Slacking shows only in the clock."""
    slacking = {matter.subject for matter in advance.going_ahead("slack")}
    for matter in advance.desk.matters:
        if matter.topic == "bonus" and not matter.goes_ahead:
            contract = advance.contracts[matter.subject]
            told = f"Bonus of {figures.money(matter.cost)} not given"
            yield ReportItem(contract.bond, told, told, for_party=contract.party)
        elif matter.topic == "order":
            bond = advance.contracts[matter.subject].bond
            told = f"Ordered to {matter.brief.what}"
            for_gm = f"{told}, and slacked" if matter.subject in slacking else told
            yield ReportItem(bond, for_gm, told, for_party=bond.contract.party)


def _knows(character: Character, item: ReportItem, with_party: set[UUID]) -> bool:
    """A stranger is left out even of their own dealings: the GM may not have revealed the name."""
    in_retinue = item.bond.terms is not None or item.bond.npc_id in with_party
    return item.for_party or (item.bond.character_id == character.pk and in_retinue)


def _lines(items: Sequence[ReportItem], words: Callable[[ReportItem], str]) -> list[str]:
    by_npc: dict[tuple[str, UUID], list[str]] = defaultdict(list)
    paid, total = set(), 0
    for item in items:
        if not item.routine:
            by_npc[item.bond.npc.name, item.bond.npc_id].append(words(item))
        if item.routine or item.wages:
            paid.add(item.bond.npc_id)
            total += item.wages
    wages = f"Wages paid: {counted(len(paid), 'hireling')}, {figures.money(total)}."
    told = [f"{name} — {_in_brief(said)}." for (name, _), said in sorted(by_npc.items())]
    return [wages, *told] if paid else told


def _in_brief(said: Sequence[str]) -> str:
    once_each = [text if n == 1 else f"{text}, {n} times" for text, n in Counter(said).items()]
    return "; ".join(once_each[-MOST_ITEMS:])


def _projects(advance: Advance, character: Character | None) -> Iterator[str]:
    for project in advance.projects:
        theirs = character is None or project.character_id in (None, character.pk)
        if theirs and project.ticks != advance.ticks_before[project.pk]:
            progress = f"{project}: {project.ticks} of {project.size}"
            yield f"{progress}, finished." if project.is_full else f"{progress}."
