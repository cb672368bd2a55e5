from .bonds import Bond, Contract, Whereabouts
from .estates import Estate
from .events import Event, Kind
from .recruiting import Advert, Applicant
from .weeks import WeekDraft

__all__ = [
    "Advert",
    "Applicant",
    "Bond",
    "Contract",
    "Estate",
    "Event",
    "Kind",
    "WeekDraft",
    "Whereabouts",
]
