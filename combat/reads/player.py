"""All that players learn of an encounter. Each column that is read is named here."""

from collections import defaultdict
from typing import Any, NamedTuple
from uuid import UUID

from campaign.core.models import Campaign

from ..fight import place_in_order
from ..models import Combatant, CombatantKind, Encounter, EncounterClock, Side, Visibility
from ..rules.effects import POSITIONS
from ..rules.vitals import FIGHTING, REMOVED, STATUSES, health_in_words, numbers_in_words

MOST_SHOWN = 10


class Seen(NamedTuple):
    name: str
    side: str  # blank for one who is only named
    is_current: bool
    state: str  # likewise


class SeenClock(NamedTuple):
    name: str
    ticks: int = 0
    size: int = 0  # zero for one that is only named


class Scene(NamedTuple):
    name: str
    round: int
    order: list[Seen]
    clocks: list[SeenClock]


def read_scenes(campaign: Campaign) -> list[Scene]:
    running = Encounter.objects.filter(campaign=campaign, closed=False, secret=False, round__gt=0)
    columns = ("id", "name", "shown_round", "shown_turn", "difficulty")
    found = {
        row.id: row
        for row in running.order_by("-added").values_list(*columns, named=True)[:MOST_SHOWN]
    }
    orders, clocks = _read_orders(found), _read_clocks(list(found))
    return [
        Scene(row.name, row.shown_round, orders[key], clocks[key]) for key, row in found.items()
    ]


def _read_orders(encounters: dict[UUID, Any]) -> dict[UUID, list[Seen]]:
    revealed = Combatant.objects.filter(encounter__in=encounters).exclude(status=REMOVED)
    rows = revealed.exclude(visibility=Visibility.HIDDEN).values_list(
        *("initiative", "initiative_bonus", "side", "seat"),
        *("id", "encounter", "name", "visibility", "kind", "status", "size", "standing"),
        *("damage", "max_health", "conditions", "wounds", "position", "chakra"),
        named=True,
    )
    orders = defaultdict(list)
    for row in sorted(rows, key=lambda row: place_in_order(*row[:4])):
        encounter = encounters[row.encounter]
        in_full = row.visibility == Visibility.FULL
        state = _state(row, in_conflict=bool(encounter.difficulty)) if in_full else ""
        orders[row.encounter].append(
            Seen(row.name, row.side * in_full, row.id == encounter.shown_turn, state)
        )
    return orders


def _state(row: Any, *, in_conflict: bool) -> str:
    """Numbers for the characters, and words for everyone else."""
    is_character = row.kind == CombatantKind.CHARACTER
    # Whose health is a clock is not called unhurt: the clock speaks for them, if it is shown.
    by_clock = in_conflict and row.side != Side.PARTY and not row.max_health
    parts = [] if row.status == FIGHTING else [STATUSES[row.status]]
    if is_character and row.max_health:
        parts.append(f"{row.max_health - row.damage} of {row.max_health}".replace("-", "−"))
    elif not parts and row.size > 1:
        parts.append(numbers_in_words(row.standing, row.size))
    elif not parts and (row.damage or not (row.wounds or by_clock)):
        parts.append(health_in_words(row.damage, row.max_health))
    if in_conflict and row.side == Side.PARTY:
        parts.append(POSITIONS[row.position])
        parts += [f"{row.chakra} chakra"] * (row.chakra is not None)
    return " · ".join([*parts, *row.conditions, *row.wounds])


def _read_clocks(encounters: list[UUID]) -> dict[UUID, list[SeenClock]]:
    running = EncounterClock.objects.filter(encounter__in=encounters, removed=False, waiting=False)
    revealed = running.exclude(visibility=Visibility.HIDDEN)
    clocks = defaultdict(list)
    for key, visibility, name, ticks, size in revealed.values_list(
        "encounter", "visibility", "name", "ticks", "size"
    ):
        in_full = visibility == Visibility.FULL
        clocks[key].append(SeenClock(name, ticks, size) if in_full else SeenClock(name))
    return clocks
