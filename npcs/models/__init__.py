from .people import NPC, Faction, Portrait, SkillSetNames
from .ties import Feeling, Memory, Tie

__all__ = ["NPC", "Faction", "Feeling", "Memory", "Portrait", "SkillSetNames", "Tie"]
