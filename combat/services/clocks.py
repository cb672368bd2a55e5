from collections.abc import Iterator
from contextlib import contextmanager
from uuid import UUID

from campaign.core.journal import OpenEntry
from campaign.core.rules.refusal import Refusal
from campaign.core.services.changes import edit

from ..fight import Fight
from ..models import Combatant, EncounterClock, Purpose, Visibility
from ..rules.vitals import DOWN, FIGHTING
from .harm import befall
from .log import tell

MOST_CLOCKS = 100


def save_clock(
    entry: OpenEntry,
    *,
    fight: Fight,
    clock: EncounterClock | None = None,
    name: str,
    size: int,
    purpose: str = "",
    owner: Combatant | None = None,
    visibility: str = Visibility.HIDDEN,
    waiting: bool = False,
    removed: bool = False,
) -> None:
    """Unless its purpose is given, it is its owner's health, or else a goal of the scene's."""
    if not clock and len(fight.clocks) >= MOST_CLOCKS:
        raise Refusal(f"An encounter has at most {MOST_CLOCKS} clocks. Take one off the table.")
    is_new, clock = clock is None, clock or new_clock(fight)
    with _health_watched(entry, fight, fight.find(clock.owner_id), owner):
        changes = edit(
            entry,
            clock,
            f"The clock {clock}",
            name=name,
            size=size,
            purpose=purpose or (Purpose.HEALTH if owner else Purpose.OTHER),
            owner=owner,
            visibility=visibility,
            waiting=waiting,
            removed=removed,
        )
        clock.ticks = clock.after(0)
    tell(entry, fight, f"The clock {clock} was added." if is_new else changes)


def new_clock(fight: Fight, **fields: object) -> EncounterClock:
    number = max((clock.number for clock in fight.all_clocks), default=0) + 1
    fight.all_clocks.append(EncounterClock(encounter=fight.encounter, number=number, **fields))
    return fight.all_clocks[-1]


def tick_clock(entry: OpenEntry, *, fight: Fight, clock: EncounterClock, ticks: int) -> None:
    tell(entry, fight, tick(entry, fight, clock, ticks))


def begin_phase(entry: OpenEntry, *, fight: Fight, clock: EncounterClock) -> None:
    entry.change(clock, waiting=False)
    tell(entry, fight, f"A new phase begins: {clock}.")


def tick(entry: OpenEntry, fight: Fight, clock: EncounterClock, ticks: int) -> str:
    if clock.waiting:
        raise Refusal(f"The phase {clock} has not begun.")
    owner = fight.find(clock.owner_id)
    stood = owner and owner.is_active
    with _health_watched(entry, fight, owner):
        entry.change(clock, ticks=clock.after(ticks))
    fell = f" {owner} is down." if owner and stood and not owner.is_active else ""
    return f"{clock}: {clock.ticks} of {clock.size}.{fell}"


@contextmanager
def _health_watched(entry: OpenEntry, fight: Fight, *owners: Combatant | None) -> Iterator[None]:
    """An owner is down while all of their health clocks, in every phase, are full."""
    before = {owner: _is_spent(fight, owner) for owner in owners if owner}
    yield
    for owner, was_spent in before.items():
        if was_spent == _is_spent(fight, owner):
            continue
        if owner.is_active and not was_spent:
            befall(entry, fight, owner, status=DOWN)
        elif owner.status == DOWN and owner.standing and was_spent and fight.health_clocks(owner):
            befall(entry, fight, owner, status=FIGHTING)


def _is_spent(fight: Fight, owner: Combatant) -> bool:
    clocks = fight.health_clocks(owner)
    return bool(clocks) and all(clock.is_full for clock in clocks)


def clocks_running_for(fight: Fight, owner: UUID | None) -> list[EncounterClock]:
    """The scene's are nobody's health or armour, whatever they are said to track."""
    return [clock for clock in fight.running_clocks if owner and clock.owner_id == owner]


def first_struck(fight: Fight, clock: EncounterClock) -> EncounterClock:
    """Armour takes the ticks meant for its wearer's health, until it is full."""
    armour = (c for c in clocks_running_for(fight, clock.owner_id) if c.purpose == Purpose.ARMOUR)
    return next(armour, clock) if clock.purpose == Purpose.HEALTH else clock
