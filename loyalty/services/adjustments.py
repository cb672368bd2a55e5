"""Drift and the GM's modifiers. Each change leaves a record, so that `verify` can replay them."""

from collections import Counter
from collections.abc import Iterable, Mapping, Sequence

from campaign.core.journal import OpenEntry

from ..models import Adjustment, Event

OwnModifier = tuple[str, str, int]  # its scale, label and value


def add_drift(entry: OpenEntry, event: Event, drift: Mapping[str, int]) -> None:
    bond = event.bond
    for scale, change in drift.items():
        bond.drift[scale] = bond.drift.get(scale, 0) + change
        entry.add(Adjustment(bond=bond, event=event, scale=scale, change=change))


def set_modifiers(entry: OpenEntry, event: Event, modifiers: Sequence[OwnModifier]) -> None:
    changes = totals(modifiers)
    changes.subtract(totals(event.bond.modifiers))
    event.bond.modifiers = list(modifiers)
    for (scale, label), change in changes.items():
        if change:
            entry.add(
                Adjustment(bond=event.bond, event=event, scale=scale, label=label, change=change)
            )


def totals(modifiers: Iterable[OwnModifier]) -> Counter[tuple[str, str]]:
    """By scale and label."""
    sums = Counter[tuple[str, str]]()
    for scale, label, value in modifiers:
        sums[scale, label] += value
    return sums
