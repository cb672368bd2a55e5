"""All that a player may know of a hireling's sheet. What is not named here cannot leak."""

from collections.abc import Iterable
from dataclasses import dataclass
from typing import NamedTuple
from uuid import UUID

from django.db.models import QuerySet

from campaign.core.models import Membership
from campaign.core.rules.words import out_of
from npcs.rules.sheets.registry import SHEETS, load
from npcs.rules.sheets.shown import ShownLine

from ..models import Contract
from .player import Servant, contracts_seen_by


class Health(NamedTuple):
    text: str  # blank where none is counted
    can_be_marked: bool = False
    fight: str = ""  # the name of the one whose row it is read from


@dataclass(frozen=True)
class ShownSheet:
    npc_id: UUID
    calling: str  # with race and level
    health: Health
    lines: list[ShownLine]

    @property
    def short_lines(self) -> list[ShownLine]:
        return [line for line in self.lines if line.in_short]

    @property
    def is_blank(self) -> bool:
        return not (self.calling or self.health.text or self.lines)


class WithSheet(NamedTuple):
    servant: Servant
    sheet: ShownSheet | None


class SheetRow(NamedTuple):
    """The columns that are read, each named by its lookup from the contract."""

    bond__npc: UUID
    bond__npc__race: str
    bond__npc__calling: str
    bond__npc__level: int | None
    bond__npc__health: int | None
    bond__npc__max_health: int | None
    bond__npc__sheet: str
    bond__npc__sheets: dict[str, dict[str, object]]  # only `shown_lines` reads these
    headcount: int


def contracts_shown_to(member: Membership) -> QuerySet[Contract]:
    """The one gate on a hireling's stats, gear and experience."""
    return contracts_seen_by(member).filter(ended=None, shows_sheet=True)


def read_sheets(member: Membership, npc_ids: Iterable[UUID]) -> dict[UUID, ShownSheet]:
    """Of those among them whose sheets this member is shown."""
    contracts = contracts_shown_to(member).filter(bond__npc__in=list(npc_ids))
    rows = map(SheetRow._make, contracts.values_list(*SheetRow._fields))
    return {row.bond__npc: _sheet(row) for row in rows}


def with_sheets(member: Membership, servants: list[Servant]) -> list[WithSheet]:
    sheets = read_sheets(member, (each.npc_id for each in servants))
    return [WithSheet(each, sheets.get(each.npc_id) if each.serving else None) for each in servants]


def _sheet(row: SheetRow) -> ShownSheet:
    key, level = row.bond__npc__sheet, row.bond__npc__level
    lines = load(SHEETS[key], row.bond__npc__sheets.get(key, {})).shown_lines() if key else []
    who = f"{row.bond__npc__race} {row.bond__npc__calling}".strip()
    calling = ", ".join(filter(None, [who, "" if level is None else f"level {level}"]))
    return ShownSheet(row.bond__npc, calling, _health(row), [each for each in lines if each.text])


def _health(row: SheetRow) -> Health:
    now, most = row.bond__npc__health, row.bond__npc__max_health
    if now is None or most is None:
        return Health("")
    if row.headcount > 1:  # a band carries no damage from one fight to the next
        return Health(f"{most:,} each")
    return Health(out_of(now, most), can_be_marked=True)
