"""These models carry the label `loyalty`, which names them in tables, traces and exports."""

from .requests import Request, Wanted
from .weeks import Project, Report, WeekDraft

__all__ = ["Project", "Report", "Request", "Wanted", "WeekDraft"]
