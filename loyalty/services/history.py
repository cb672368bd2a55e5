from collections.abc import Iterator
from contextlib import contextmanager

from campaign.core.journal import OpenEntry

from ..models import Bond, Event, EventKind
from ..rules.standing import Facts
from ..standing import describe_shift, facts_of, scores_of


@contextmanager
def happening(entry: OpenEntry, bond: Bond, kind: EventKind, **fields: object) -> Iterator[Event]:
    """Add an event to a bond's history, noting how the changes made inside moved its standing."""
    entry.change(bond)  # stores it, if this is the first that passes between them
    old_facts = facts_of(entry.campaign, bond)
    event = entry.add(Event(bond=bond, kind=kind, **fields))
    yield event
    event.for_party = _concerns_party(bond, kind)
    note_move(entry, event, since=old_facts)


def note_move(entry: OpenEntry, event: Event, *, since: Facts) -> None:
    """Make the event a point on the chart, if the standing is not what those facts gave."""
    now = facts_of(entry.campaign, event.bond)
    if now == since:  # as on most paydays
        return
    before, after = (scores_of(entry.campaign, event.bond, facts) for facts in (since, now))
    if after != before:
        event.scores = after
        event.shift = describe_shift(entry.campaign, before, after)


def note(entry: OpenEntry, bond: Bond, kind: EventKind, **fields: object) -> Event:
    """Add an event that moves no standing."""
    entry.change(bond)
    return entry.add(Event(bond=bond, kind=kind, for_party=_concerns_party(bond, kind), **fields))


def _concerns_party(bond: Bond, kind: EventKind) -> bool:
    """Settled when it happens, so that joining the party later lays no private past open."""
    if not (bond.terms and bond.terms.party) or kind == EventKind.READING:
        return False
    return bond.is_serving or kind not in (EventKind.CHECK, EventKind.TREATMENT)


def openly(title: str, detail: str = "", *, secret: bool = False) -> dict[str, str]:
    """An event's words, for when the players may read just what the GM does."""
    told = f"{title}: {detail}" if detail else title
    return {"title": title, "detail": detail, "told": "" if secret else told}
