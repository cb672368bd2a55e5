from .experience import Award, ExperienceRules
from .gear import GearRules, Item
from .people import NPC, Faction, Portrait, SkillSetNames
from .ties import Feeling, Memory, Tie

__all__ = [
    "NPC",
    "Award",
    "ExperienceRules",
    "Faction",
    "Feeling",
    "GearRules",
    "Item",
    "Memory",
    "Portrait",
    "SkillSetNames",
    "Tie",
]
