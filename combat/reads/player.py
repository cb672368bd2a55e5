"""All that players learn of an encounter. Each column that is read is named here."""

from collections import defaultdict
from dataclasses import replace
from typing import NamedTuple
from uuid import UUID

from django.db.models import Case, Q, Value, When

from campaign.core.models import Campaign, Membership
from loyalty.reads.sheets import ShownSheet, read_sheets

from ..fight import place_in_order, turn_of_sides
from ..models import Combatant, CombatantKind, EncounterClock, Side, Visibility
from ..rules.effects import POSITIONS
from ..rules.vitals import FIGHTING, REMOVED, STATUSES, health_in_words, numbers_in_words
from .own_rows import followed_encounters, read_own_rows
from .timers import Countdown, players_countdown

MOST_SHOWN = 10


class Seen(NamedTuple):
    key: UUID
    name: str
    side: str  # blank for one who is only named
    is_current: bool
    state: str  # likewise
    sheet: ShownSheet | None  # for the viewer's own hireling, with the health of this row


class SeenClock(NamedTuple):
    name: str
    ticks: int = 0
    size: int = 0  # zero for one that is only named
    owner: str = ""  # blank unless both are shown in full, so that it passes for the scene's


class Scene(NamedTuple):
    name: str
    round: int
    whose_turn: str  # blank unless it goes by side
    order: list[Seen]
    clocks: list[SeenClock]
    countdown: Countdown | None


class EncounterColumns(NamedTuple):
    id: UUID
    name: str
    shown_round: int
    shown_turn: UUID | None
    shown_sides: list[str]
    by_side: bool
    difficulty: str


class CombatantColumns(NamedTuple):
    id: UUID
    encounter: UUID
    seat: int
    name: str
    kind: str
    side: str
    visibility: str
    initiative: int | None
    initiative_bonus: int
    status: str
    size: int
    standing: int
    damage: int
    max_health: int | None
    conditions: list[str]
    wounds: list[str]
    position: int
    chakra: int | None

    def place(self, *, by_side: bool) -> tuple[int, ...]:
        """Without initiative the list goes by side, which it must not tell of one only named."""
        if self.initiative is not None and not by_side:
            return place_in_order(self.initiative, self.initiative_bonus, self.side, self.seat)
        side = self.side if self.visibility == Visibility.FULL else Side.OTHERS
        return place_in_order(None, 0, side, self.seat)


def read_scenes(campaign: Campaign, viewer: Membership | None = None) -> list[Scene]:
    """Without a viewer, just what every player sees."""
    running = followed_encounters(campaign.pk)
    latest = running.order_by("-added").values_list(*EncounterColumns._fields)[:MOST_SHOWN]
    found = {row.id: row for row in map(EncounterColumns._make, latest)}
    sheets = _read_own_sheets(viewer) if viewer and found else {}
    orders, clocks = _read_orders(found, sheets), _read_clocks(list(found))
    return [
        Scene(
            row.name,
            row.shown_round,
            turn_of_sides(row.shown_sides),
            orders[key],
            clocks[key],
            players_countdown(
                row.difficulty, [each.key for each in orders[key] if each.is_current]
            ),
        )
        for key, row in found.items()
    ]


def _read_own_sheets(viewer: Membership) -> dict[UUID, ShownSheet]:
    """By row."""
    rows = read_own_rows(viewer)
    sheets = read_sheets(viewer, (row.npc for row in rows))
    return {
        row.id: replace(sheets[row.npc], health=row.health) for row in rows if row.npc in sheets
    }


def _read_orders(
    encounters: dict[UUID, EncounterColumns], sheets: dict[UUID, ShownSheet]
) -> dict[UUID, list[Seen]]:
    listed = Combatant.objects.filter(encounter__in=encounters).exclude(status=REMOVED)
    revealed = listed.exclude(visibility=Visibility.HIDDEN).values_list(*CombatantColumns._fields)
    orders = defaultdict(list)
    rows = map(CombatantColumns._make, revealed)
    for row in sorted(rows, key=lambda row: row.place(by_side=encounters[row.encounter].by_side)):
        encounter = encounters[row.encounter]
        side = state = ""
        sheet = sheets.get(row.id)
        if row.visibility == Visibility.FULL:
            side, state = row.side, _state(row, sheet, in_conflict=bool(encounter.difficulty))
        with_their_side = side in encounter.shown_sides and row.status == FIGHTING
        is_current = with_their_side or row.id == encounter.shown_turn
        orders[row.encounter].append(Seen(row.id, row.name, side, is_current, state, sheet))
    return orders


def _state(row: CombatantColumns, sheet: ShownSheet | None, *, in_conflict: bool) -> str:
    """Numbers for the characters and the viewer's own hirelings, and words for everyone else."""
    is_character = row.kind == CombatantKind.CHARACTER
    # Whose health is a clock is not called unhurt: the clock speaks for them, if it is shown.
    by_clock = in_conflict and row.side != Side.PARTY and not row.max_health
    parts = [] if row.status == FIGHTING else [STATUSES[row.status]]
    if sheet and sheet.health.text:
        parts.append(sheet.health.text)
    elif is_character and row.max_health:
        parts.append(f"{row.max_health - row.damage} of {row.max_health}".replace("-", "−"))
    elif not parts and row.size > 1:
        parts.append(numbers_in_words(row.standing, row.size))
    elif not parts and (row.damage or not (row.wounds or by_clock)):
        parts.append(health_in_words(row.damage, row.max_health))
    if in_conflict and row.side == Side.PARTY:
        parts.append(POSITIONS[row.position])
        if row.chakra is not None:
            parts.append(f"{row.chakra} chakra")
    return " · ".join([*parts, *row.conditions, *row.wounds])


def _read_clocks(encounters: list[UUID]) -> dict[UUID, list[SeenClock]]:
    running = EncounterClock.objects.filter(encounter__in=encounters, removed=False, waiting=False)
    revealed = running.exclude(visibility=Visibility.HIDDEN)
    clocks = defaultdict(list)
    in_sight = Q(owner__visibility=Visibility.FULL) & ~Q(owner__status=REMOVED)
    owner = Case(When(in_sight, then="owner__name"), default=Value(""))
    for key, visibility, name, *state in revealed.values_list(
        "encounter", "visibility", "name", "ticks", "size", owner
    ):
        in_full = visibility == Visibility.FULL
        clocks[key].append(SeenClock(name, *state) if in_full else SeenClock(name))
    return clocks
