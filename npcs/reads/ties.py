from collections.abc import Mapping
from typing import NamedTuple
from uuid import UUID

from django.db.models import Q, QuerySet

from campaign.core.models import Campaign, Character

from ..models import NPC, Faction, Memory, Tie

MOST_SHOWN = 6
TOLD = (
    "id", "npc", "faction", "faction__name", "character__name", "feeling", "what",
    "happened", "settled", "consequence", "due", "played_out",
)  # fmt: skip
Told = Mapping[str, object]  # a memory's TOLD columns
_MEMORIES: QuerySet[Memory, Told] = Memory.objects.values(*TOLD).order_by(
    "settled", "-happened", "-sequence"
)


class TieLabels(NamedTuple):
    """How a tie reads on the page of the NPC at each end."""

    at_head: str
    at_foot: str


RELATIONS = {
    "kin": TieLabels("Kin of", "Kin of"),
    "handler": TieLabels("Handles", "Handled by"),
    "leader": TieLabels("Leads", "Led by"),
}


class Relation(NamedTuple):
    tie_id: UUID
    label: str
    npc_id: UUID
    name: str
    commands: bool = False


def memories_of(holder: NPC | Faction) -> QuerySet[Memory, Told]:
    """An NPC shares their faction's. Those that stand come first, the latest at the top."""
    held = Q(faction=holder) if isinstance(holder, Faction) else Q(npc=holder.pk)
    if isinstance(holder, NPC) and holder.faction_id:
        held |= Q(faction=holder.faction_id)
    return _MEMORIES.filter(held)


def standing_memories(npc: NPC, character: Character | None = None) -> list[Told]:
    """The first few, and one more if there are more. With a character, only those of them or of
    the whole party."""
    standing = memories_of(npc).filter(settled=False)
    if character:
        standing = standing.filter(Q(character=character) | Q(character=None))
    return list(standing[: MOST_SHOWN + 1])


def due_by(campaign: Campaign, day: int) -> QuerySet[Memory]:
    """Those with a consequence that is still to be played out."""
    return Memory.objects.filter(campaign=campaign, played_out=False, settled=False, due__lte=day)


def fallen_due(campaign: Campaign, day: int) -> list[Told]:
    told: QuerySet[Memory, Told] = due_by(campaign, day).values(*TOLD, "npc__name")
    return list(told.order_by("due", "sequence")[: MOST_SHOWN + 1])


def relations_of(npc: NPC) -> list[Relation]:
    ties = Tie.objects.filter(Q(npc=npc) | Q(other=npc), cut=False)
    rows = ties.values_list("id", "kind", "npc", "npc__name", "other", "other__name")
    relations = [
        Relation(key, RELATIONS[kind].at_head, foot, foot_name, kind == Tie.Kind.HANDLER)
        if head == npc.pk
        else Relation(key, RELATIONS[kind].at_foot, head, head_name)
        for key, kind, head, head_name, foot, foot_name in rows
    ]
    return sorted(relations, key=lambda each: (each.label, each.name, each.tie_id))


def beasts_of(handler: NPC) -> QuerySet[NPC]:
    ties = Tie.objects.filter(npc=handler, kind=Tie.Kind.HANDLER, cut=False)
    return NPC.objects.filter(pk__in=ties.values("other"), dead=False).order_by("folded_name", "id")
