from campaign.core.journal import OpenEntry
from campaign.core.models import EntryKind

from ..models import Project


def save_project(entry: OpenEntry, *, project: Project, **fields: object) -> None:
    entry.change(project, **fields)
    entry.change(project, ticks=project.after(0))
    progress = "closed" if project.closed else f"{project.ticks} of {project.size}"
    entry.say(EntryKind.WEEK, f"{project}: {progress}.")
