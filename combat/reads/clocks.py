"""An encounter's clocks as the GM reads them, each with whose it is."""

from typing import NamedTuple

from ..fight import Fight
from ..models import EncounterClock, Purpose


class ClockRow(NamedTuple):
    clock: EncounterClock
    whose: str


def clock_rows(fight: Fight) -> list[ClockRow]:
    return [ClockRow(clock, whose(fight, clock) or "The scene’s") for clock in fight.clocks]


def label_of(fight: Fight, clock: EncounterClock) -> str:
    return f"{clock} ({whose(fight, clock) or 'the scene’s'})"


def whose(fight: Fight, clock: EncounterClock) -> str:
    """Blank for one of the scene's."""
    if not (owner := fight.find(clock.owner_id)):
        return ""
    return f"{owner}’s" if clock.purpose == Purpose.OTHER else f"{owner}’s {clock.purpose}"
