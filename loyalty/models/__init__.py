from .bonds import Bond, Contract, Whereabouts
from .events import Event, Kind
from .weeks import WeekDraft

__all__ = ["Bond", "Contract", "Event", "Kind", "WeekDraft", "Whereabouts"]
