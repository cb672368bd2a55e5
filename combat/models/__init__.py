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
from .fighters import Fighter, FightRules, Initiative, fight_rules
from .pressure import Consequence, EncounterClock, Purpose
from .timers import Timer

__all__ = [
    "Arrival",
    "Combatant",
    "CombatantKind",
    "Consequence",
    "Encounter",
    "EncounterClock",
    "FightRules",
    "Fighter",
    "Initiative",
    "Line",
    "Purpose",
    "Side",
    "Tension",
    "Timer",
    "Visibility",
    "fight_rules",
]
