from django.db.models import Q, QuerySet

from campaign.core.models import Membership
from loyalty.reads.player import contracts_seen_by
from npcs.models import NPC
from npcs.reads.search import everyone


def npcs_seen_by(member: Membership) -> QuerySet[NPC]:
    """A player knows the name, portrait and description of these, and nothing of anyone else."""
    npcs = everyone(member.campaign_id)
    if member.is_gm:
        return npcs
    serving = contracts_seen_by(member).values("bond__npc")
    return npcs.filter(Q(revealed=True) | Q(pk__in=serving))
