from typing import Any

from campaign.core.journal import OpenEntry
from campaign.core.rules.refusal import Refusal

from ..fight import Fight
from ..models import EncounterClock, Purpose
from ..rules.vitals import DOWN, FIGHTING
from .harm import befall
from .log import tell

MOST_CLOCKS = 100


def save_clock(
    entry: OpenEntry, *, fight: Fight, clock: EncounterClock | None = None, **fields: Any
) -> None:
    if not clock and len(fight.clocks) >= MOST_CLOCKS:
        raise Refusal(f"An encounter has at most {MOST_CLOCKS} clocks. Take one off the table.")
    did = "changed" if clock else "added"
    clock = clock or new_clock(fight)
    entry.change(clock, **fields)
    entry.change(clock, ticks=clock.after(0))
    tell(entry, fight, f"The clock {clock} was {did}.")


def new_clock(fight: Fight, **fields: Any) -> EncounterClock:
    number = max((clock.number for clock in fight.all_clocks), default=0) + 1
    fight.all_clocks.append(EncounterClock(encounter=fight.encounter, number=number, **fields))
    return fight.all_clocks[-1]


def tick_clock(entry: OpenEntry, *, fight: Fight, clock: EncounterClock, ticks: int) -> None:
    tell(entry, fight, tick(entry, fight, clock, ticks))


def begin_phase(entry: OpenEntry, *, fight: Fight, clock: EncounterClock) -> None:
    entry.change(clock, waiting=False)
    tell(entry, fight, f"A new phase begins: {clock}.")


def tick(entry: OpenEntry, fight: Fight, clock: EncounterClock, ticks: int) -> str:
    """Whoever has no health clock left to fill, in any phase, is down."""
    if clock.waiting:
        raise Refusal(f"The phase {clock} has not begun.")
    was_full = clock.is_full
    entry.change(clock, ticks=clock.after(ticks))
    said = f"{clock}: {clock.ticks} of {clock.size}."
    owner = fight.find(clock.owner_id)
    if owner and clock.purpose == Purpose.HEALTH and was_full != clock.is_full:
        if owner.is_active and not _unfilled(fight, clock, Purpose.HEALTH):
            befall(entry, fight, owner, status=DOWN)
            return f"{said} {owner} is down."
        if was_full and owner.status == DOWN and owner.standing:
            befall(entry, fight, owner, status=FIGHTING)
    return said


def first_struck(fight: Fight, clock: EncounterClock) -> EncounterClock:
    """Armour takes the ticks meant for its wearer's health, until it is full."""
    armour = (each for each in _unfilled(fight, clock, Purpose.ARMOUR) if not each.waiting)
    return next(armour, clock) if clock.purpose == Purpose.HEALTH else clock


def _unfilled(fight: Fight, like: EncounterClock, purpose: str) -> list[EncounterClock]:
    owned = (each for each in fight.clocks if each.owner_id == like.owner_id)
    return [each for each in owned if each.purpose == purpose and not each.is_full]
