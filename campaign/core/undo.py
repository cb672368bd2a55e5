"""Undo, written once for every entry."""

from collections import defaultdict
from dataclasses import dataclass, field
from types import SimpleNamespace
from uuid import UUID

from django.apps import apps
from django.db.models import F

from .bulk import update_rows
from .journal import OpenEntry
from .models import Campaign, Entry, Trace
from .models.campaigns import UNDO_REACH
from .rules.refusal import Refusal
from .rules.words import counted


class Blocked(Refusal):
    def __init__(self, blockers: list[Entry]) -> None:
        super().__init__(
            f"This is built on by {counted(len(blockers), 'later entry', 'later entries')}."
        )
        self.blockers = blockers


@dataclass
class _Footprint:
    """The rows that a set of entries made and changed."""

    made: set[str] = field(default_factory=set)
    written: set[str] = field(default_factory=set)
    moved_the_day: bool = False

    def include(self, trace: Trace) -> None:
        self.made.update(*trace.made.values())
        self.written.update(*trace.made.values(), *trace.before.values())
        self.moved_the_day |= trace.moved_the_day

    def is_built_on_by(self, later: Trace) -> bool:
        return (
            self.moved_the_day
            or any(not self.written.isdisjoint(keys) for keys in later.before.values())
            or not self.made.isdisjoint(later.relied_on)
        )


def undo(entry: OpenEntry, *, target: Entry, along_with: frozenset[UUID] = frozenset()) -> None:
    """Take back `target`, and the later entries that build on it if `along_with` names them all."""
    if target.undone:
        raise Refusal("That has been undone already.")
    if target.is_undo or target.number <= entry.campaign.undo_horizon:
        raise Refusal(
            f"Undo reaches back {UNDO_REACH:,} entries, and not across an upgrade. "
            "Make a correction instead."
        )
    traces = _with_dependents(target)
    blockers = [trace.entry for trace in traces[1:]]
    if any(blocker.pk not in along_with for blocker in blockers):
        raise Blocked(blockers)
    for trace in reversed(traces):
        _revert(trace)
    keys = [trace.pk for trace in traces]
    Entry.objects.filter(pk__in=keys).update(undone=True)
    Trace.objects.filter(pk__in=keys).delete()
    entry.campaign.refresh_from_db()
    entry.is_undo = True
    entry.say(f"Undone: {target.text}")
    if blockers:
        entry.say(f"So too {counted(len(blockers), 'later entry', 'later entries')}.")


def seal_journals() -> None:
    """End undo for everything so far: before-images do not outlive the tables that they fit."""
    Campaign.objects.update(sealed_revision=F("revision"))
    Trace.objects.all().delete()


def _with_dependents(target: Entry) -> list[Trace]:
    traces = Trace.objects.filter(
        entry__campaign=target.campaign_id, entry__number__gte=target.number
    )
    found: list[Trace] = []
    footprint = _Footprint()
    for trace in traces.select_related("entry").order_by("entry__number").iterator(chunk_size=20):
        if not found or footprint.is_built_on_by(trace):
            found.append(trace)
            footprint.include(trace)
    return found


def _revert(trace: Trace) -> None:
    for label, keys in trace.made.items():
        apps.get_model(label)._base_manager.filter(pk__in=keys).delete()
    for label, images in trace.before.items():
        model = apps.get_model(label)
        read = {field.attname: field.to_python for field in model._meta.fields}
        alike = defaultdict(list)
        for key, image in images.items():
            old = {attname: read[attname](value) for attname, value in image.items()}
            alike[frozenset(image)].append(SimpleNamespace(id=UUID(key), **old))
        alike.pop(frozenset(), None)  # touched, and not changed
        for attnames, rows in alike.items():
            update_rows(model, rows, attnames)
