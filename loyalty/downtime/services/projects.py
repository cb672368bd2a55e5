from typing import Any

from campaign.core.journal import OpenEntry
from campaign.core.models import EntryKind

from ..models import Project


def save_project(entry: OpenEntry, *, project: Project, **fields: Any) -> None:
    entry.change(project, **fields)
    entry.change(project, ticks=project.after(0))
    entry.say(
        EntryKind.WEEK,
        f"{project}: {'closed' if project.closed else f'{project.ticks} of {project.size}'}.",
    )
