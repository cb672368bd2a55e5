from .bonds import Bond, Contract, Whereabouts
from .estates import Bequest, Estate
from .events import Adjustment, Event, EventKind
from .notes import Note
from .recruiting import Advert, Applicant

__all__ = [
    "Adjustment",
    "Advert",
    "Applicant",
    "Bequest",
    "Bond",
    "Contract",
    "Estate",
    "Event",
    "EventKind",
    "Note",
    "Whereabouts",
]
