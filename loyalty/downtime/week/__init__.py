from .drafts import draft_choice, draft_ruling
from .resolve import resolve_week

__all__ = ["draft_choice", "draft_ruling", "resolve_week"]
