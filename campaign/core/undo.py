"""Undo and redo, written once for every entry."""

from collections.abc import Sequence

from django.db import IntegrityError, transaction
from django.db.models import F, QuerySet

from .images import put_back, swap, take_out
from .journal import OpenEntry
from .models import Campaign, Entry, EntryKind, Press, Trace
from .models.campaigns import UNDO_REACH
from .rules.refusal import Refusal
from .rules.words import counted


class OutOfReach(Refusal):
    def __init__(self) -> None:
        super().__init__(f"Undo reaches back {UNDO_REACH:,} entries, and not across an upgrade.")


def traces_to_undo(campaign: Campaign, target: Entry) -> list[Trace]:
    """The target's, and then those of the later entries that build on it."""
    if target.undone:
        raise Refusal("That has been undone already.")
    if target.kind == EntryKind.UNDO or target.number <= campaign.undo_horizon:
        raise OutOfReach
    standing = _traces(campaign).filter(entry__undone=False, entry__number__gte=target.number)
    found: list[Trace] = []
    made, written, moved_the_day = set[str](), set[str](), False
    for trace in standing.iterator(chunk_size=20):
        builds_on_them = moved_the_day or written & trace.written_keys or made & {*trace.relied_on}
        if builds_on_them or not found:
            found.append(trace)
            made |= trace.made_keys | trace.redefined_keys
            written |= trace.written_keys
            moved_the_day |= trace.moved_the_day
    return found


def undo(entry: OpenEntry, *, traces: Sequence[Trace]) -> None:
    for trace in reversed(traces):
        trace.removed = take_out(trace.made)
        _turn(entry, trace)
    # Sent again, what was undone is wanted again.
    Press.objects.filter(entry__in=[trace.pk for trace in traces]).delete()
    _conclude(entry, traces, undone=True)


def traces_to_redo(campaign: Campaign, target: Entry) -> list[Trace]:
    """The target's, and those of the entries that were undone with it."""
    if not target.undone:
        raise Refusal("That stands already.")
    own = _traces(campaign).filter(pk=target.pk, last_turn__gt=campaign.undo_horizon).first()
    if not own:
        raise OutOfReach
    undone_at = own.last_turn
    traces = list(_traces(campaign).filter(last_turn=undone_at))
    written = {key for trace in traces for key in trace.written_keys}
    relied_on = {key for trace in traces for key in trace.relied_on}
    moved_the_day = any(trace.moved_the_day for trace in traces)
    for other in _traces(campaign).filter(last_turn__gt=undone_at).iterator(chunk_size=20):
        touches_them = other.written_keys & (written | relied_on) or written & {*other.relied_on}
        is_in_the_way = touches_them or moved_the_day or other.moved_the_day
        if is_in_the_way and other.has_turned_since(undone_at):
            since = "was undone" if other.entry.undone else "was done"
            what = campaign.worded(other.entry.text)
            raise Refusal(f"That cannot be redone, because this {since} since: {what}")
    return traces


def redo(entry: OpenEntry, *, traces: Sequence[Trace]) -> None:
    """The same rows, keys and dice return."""
    for trace in traces:
        try:
            with transaction.atomic():
                put_back(trace.removed)
        except IntegrityError:
            raise Refusal("That cannot be redone: something newer has taken its place.") from None
        trace.removed = {}
        _turn(entry, trace)
    _conclude(entry, traces, undone=False)


def seal_journals() -> None:
    """End undo for everything so far: before-images do not outlive the tables that they fit."""
    Campaign.objects.update(sealed_revision=F("revision"))
    Trace.objects.all().delete()


def _traces(campaign: Campaign) -> QuerySet[Trace]:
    traces = Trace.objects.filter(entry__campaign=campaign).select_related("entry")
    return traces.order_by("entry__number")


def _turn(entry: OpenEntry, trace: Trace) -> None:
    trace.other_values = swap(trace.other_values)
    trace.turns, trace.last_turn = [*trace.turns, entry.number], entry.number
    trace.save()


def _conclude(entry: OpenEntry, traces: Sequence[Trace], *, undone: bool) -> None:
    Entry.objects.filter(pk__in=[trace.pk for trace in traces]).update(undone=undone)
    entry.campaign.refresh_from_db()
    entry.say(EntryKind.UNDO, f"{'Undone' if undone else 'Redone'}: {traces[0].entry}")
    if later := len(traces) - 1:
        entry.say(EntryKind.UNDO, f"So too {counted(later, 'later entry', 'later entries')}.")
