from .encounters import Combatant, Encounter, Kind, Line, Side, Tension, Visibility
from .fighters import Fighter, HordeRules
from .pressure import Consequence, EncounterClock, Purpose

__all__ = [
    "Combatant",
    "Consequence",
    "Encounter",
    "EncounterClock",
    "Fighter",
    "HordeRules",
    "Kind",
    "Line",
    "Purpose",
    "Side",
    "Tension",
    "Visibility",
]
