from campaign.core.models import Campaign

from ..models import NPC, ExperienceRules
from ..rules.levels import ADVANCEMENTS, NO_ADVANCEMENT, Ladder, Progress


def has_experience(campaign: Campaign) -> bool:
    return campaign.sheet in ADVANCEMENTS


def experience_rules(campaign: Campaign) -> ExperienceRules:
    return ExperienceRules.objects.filter(campaign=campaign).first() or ExperienceRules()


def ladder_of(campaign: Campaign) -> Ladder:
    rules = experience_rules(campaign)
    return Ladder(ADVANCEMENTS.get(campaign.sheet, NO_ADVANCEMENT), rules.rate, rules.tables)


def progress_of(npc: NPC, ladder: Ladder) -> Progress:
    return ladder.progress(npc.calling, npc.level, npc.experience, npc.next_level_at)


def rate_of(npc: NPC, ladder: Ladder) -> int:
    return ladder.rate if npc.experience_rate is None else npc.experience_rate
