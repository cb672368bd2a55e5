"""What the GM's page shows of an NPC's own sheet, whether they are a person or a kind."""

from django.urls import reverse

from campaign.core.live import Context
from campaign.core.models import Campaign

from ..forms.rolls import ROLL_FORMS
from ..generator import normal_wage
from ..models import NPC
from .morale import morale_urls


def read_sheet(campaign: Campaign, npc: NPC) -> Context:
    rolls = [kind for kind, form in ROLL_FORMS.items() if form.sheet == npc.sheet]
    return {
        "npc": npc,
        "stat_block": npc.block,
        "rolls": rolls,
        "roll_url": rolls and reverse("npcs:check", args=[campaign.slug, npc.pk, rolls[0]]),
        "morale_urls": morale_urls(campaign, npc),
        "wage": npc.occupation and normal_wage(campaign, npc.occupation),
    }
