"""The rows of a player's own hirelings, whose numbers they see. Each column is named here."""

from dataclasses import dataclass, fields, replace
from uuid import UUID

from django.db.models import Q, QuerySet

from campaign.core.models import Membership
from campaign.core.rules.words import out_of
from loyalty.reads.sheets import Health, WithSheet, contracts_shown_to

from ..models import Combatant, CombatantKind, Encounter, Side, Visibility
from ..rules.vitals import DEAD, REMOVED


@dataclass(frozen=True)
class OwnRow:
    id: UUID
    npc: UUID
    encounter: UUID
    encounter__name: str
    kind: str
    status: str
    size: int
    standing: int
    damage: int
    max_health: int | None

    @property
    def is_band(self) -> bool:
        return self.kind == CombatantKind.BAND

    @property
    def health(self) -> Health:
        if self.is_band:
            text = f"{out_of(self.standing, self.size)} standing"
        else:
            text = out_of(self.max_health - self.damage, self.max_health) if self.max_health else ""
        return Health(text, bool(text) and self.status not in (DEAD, REMOVED), self.encounter__name)


def followed_encounters(campaign_id: UUID) -> QuerySet[Encounter]:
    """Those that players know to be under way."""
    return Encounter.objects.filter(campaign=campaign_id, closed=False, secret=False, round__gt=0)


def read_own_rows(member: Membership) -> list[OwnRow]:
    """Those that stand with the party in full view, the latest fight first. Any other row is as
    if it did not exist."""
    rows = Combatant.objects.filter(
        npc__in=contracts_shown_to(member).values("bond__npc"),
        kind__in=(CombatantKind.INDIVIDUAL, CombatantKind.BAND),
        side=Side.PARTY,
        visibility=Visibility.FULL,
        encounter__in=followed_encounters(member.campaign_id),
    )
    # The wounds on a row that was removed have yet to reach the sheet.
    listed = rows.exclude(Q(removed_as="") | Q(ordeals=[]), status=REMOVED).order_by(
        "-encounter__added", "seat"
    )
    return [OwnRow(*row) for row in listed.values_list(*(each.name for each in fields(OwnRow)))]


def as_they_stand(member: Membership, hirelings: list[WithSheet]) -> list[WithSheet]:
    """During a fight their health is on its row, and reaches the sheet only at the end."""
    if not any(each.sheet for each in hirelings):
        return hirelings
    healths = {row.npc: row.health for row in reversed(read_own_rows(member))}
    return [
        WithSheet(servant, replace(sheet, health=healths[sheet.npc_id]))
        if sheet and sheet.npc_id in healths
        else WithSheet(servant, sheet)
        for servant, sheet in hirelings
    ]
