"""All that a player may know of their hirelings' experience."""

from collections import defaultdict
from collections.abc import Collection
from dataclasses import dataclass
from typing import NamedTuple
from uuid import UUID

from django.db.models import Q

from campaign.core.models import Membership
from npcs.models import Award
from npcs.reads.experience import has_experience, ladder_of
from npcs.rules.levels import Progress

from .sheets import contracts_shown_to


class KnownAward(NamedTuple):
    day: int
    amount: int
    reason: str


@dataclass(frozen=True)
class KnownExperience:
    progress: Progress
    awards: list[KnownAward]  # those that they were told of, the latest first

    @property
    def untold(self) -> int:
        """The rest of the total, as one figure with no days or reasons."""
        return self.progress.total - sum(award.amount for award in self.awards)


def read_known_experience(
    member: Membership, npc_ids: Collection[UUID]
) -> dict[UUID, KnownExperience]:
    """By NPC: those of them who serve the player now, show their sheet, and have any."""
    if not has_experience(member.campaign):
        return {}
    shown = contracts_shown_to(member).filter(bond__npc__in=npc_ids, bond__npc__experience__gt=0)
    columns = ("id", "calling", "level", "experience", "next_level_at")
    if not (rows := shown.values_list(*(f"bond__npc__{name}" for name in columns))):
        return {}
    theirs = Q(for_party=True) | Q(told_to__player__member=member.pk)
    told = Award.objects.filter(theirs, npc__in=[key for key, *_ in rows]).order_by("-sequence")
    awards = defaultdict(list)
    for key, *award in told.values_list("npc", *KnownAward._fields):
        awards[key].append(KnownAward._make(award))
    ladder = ladder_of(member.campaign)
    return {key: KnownExperience(ladder.progress(*facts), awards[key]) for key, *facts in rows}
