from .encounters import (
    Arrival,
    Combatant,
    CombatantKind,
    Encounter,
    Line,
    Side,
    Tension,
    Visibility,
)
from .fighters import Fighter, HordeRules
from .pressure import Consequence, EncounterClock, Purpose

__all__ = [
    "Arrival",
    "Combatant",
    "CombatantKind",
    "Consequence",
    "Encounter",
    "EncounterClock",
    "Fighter",
    "HordeRules",
    "Line",
    "Purpose",
    "Side",
    "Tension",
    "Visibility",
]
