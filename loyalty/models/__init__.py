from .bonds import Bond, Contract, Whereabouts
from .estates import Estate
from .events import Adjustment, Event, Kind
from .recruiting import Advert, Applicant
from .requests import Note, Request, Wanted
from .weeks import Project, Report, WeekDraft

__all__ = [
    "Adjustment",
    "Advert",
    "Applicant",
    "Bond",
    "Contract",
    "Estate",
    "Event",
    "Kind",
    "Note",
    "Project",
    "Report",
    "Request",
    "Wanted",
    "WeekDraft",
    "Whereabouts",
]
