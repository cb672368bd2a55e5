"""Where the two morale totals of a stat block lead."""

from django.urls import reverse

from campaign.core.models import Campaign

from ..models import NPC
from ..rules.kaernest import usual_triggers


def morale_urls(campaign: Campaign, npc: NPC) -> dict[str, str]:
    """By threat. The check is the one on their standing, so loyalty and conditions count."""
    check = [campaign.slug, "morale"]
    return {
        threat: reverse("loyalty:check", args=check, query={"who": str(npc.pk), "trigger": trigger})
        for threat, trigger in usual_triggers(campaign.morale_rules).items()
    }
