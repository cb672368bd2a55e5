"""Experience as the GM sees it."""

from dataclasses import dataclass
from typing import NamedTuple
from uuid import UUID

from campaign.core.models import Campaign
from npcs.models import NPC, Award
from npcs.reads.experience import has_experience, ladder_of, progress_of, rate_of
from npcs.rules.experience import has_class
from npcs.rules.levels import Progress

from ..models import Contract
from ..services.levels import outgrowing


@dataclass(frozen=True)
class ExperienceCard:
    progress: Progress
    awards: list[Award]  # the latest first
    rate: int
    has_class: bool
    is_serving: bool
    outgrown: str
    holds_something: bool


class Ready(NamedTuple):
    npc_id: UUID
    name: str
    progress: Progress


def read_experience(
    campaign: Campaign, npc: NPC, contract: Contract | None
) -> ExperienceCard | None:
    """`contract` is the one in force. None where there can be no experience."""
    if npc.is_kind or not has_experience(campaign):
        return None
    ladder = ladder_of(campaign)
    awards = list(Award.objects.filter(npc=npc).order_by("-sequence"))
    return ExperienceCard(
        progress=progress_of(npc, ladder),
        awards=awards,
        rate=rate_of(npc, ladder),
        has_class=has_class(npc.calling),
        is_serving=contract is not None,
        outgrown=outgrowing(contract, npc.level),
        holds_something=bool(awards or npc.next_level_at or npc.experience_rate is not None),
    )


def read_ready(campaign: Campaign) -> list[Ready]:
    """The hirelings who have the experience for their next level."""
    if not has_experience(campaign):
        return []
    serving = Contract.objects.serving().filter(campaign=campaign, bond__npc__experience__gt=0)
    columns = ("id", "name", "calling", "level", "experience", "next_level_at")
    ordered = serving.order_by("bond__npc__folded_name", "id")
    if not (rows := ordered.values_list(*(f"bond__npc__{name}" for name in columns))):
        return []
    ladder = ladder_of(campaign)
    everyone = (Ready(key, name, ladder.progress(*facts)) for key, name, *facts in rows)
    return [each for each in everyone if each.progress.is_ready]
