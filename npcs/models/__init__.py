from .experience import Award, ExperienceRules
from .people import NPC, Faction, Portrait, SkillSetNames
from .ties import Feeling, Memory, Tie

__all__ = [
    "NPC",
    "Award",
    "ExperienceRules",
    "Faction",
    "Feeling",
    "Memory",
    "Portrait",
    "SkillSetNames",
    "Tie",
]
