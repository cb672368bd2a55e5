"""Advancing the days: the GM's drafts, the steps of an advance, and the reports that close it."""

from .drafts import draft_choice, draft_ruling
from .resolve import resolve_week

__all__ = ["draft_choice", "draft_ruling", "resolve_week"]
