from campaign.core.journal import OpenEntry
from campaign.core.models import EntryKind
from campaign.core.services.changes import edit

from ..models import Project


def save_project(entry: OpenEntry, *, project: Project, **fields: object) -> None:
    is_new = project._state.adding
    changes = edit(entry, project, f"The project {project}", **fields)
    project.ticks = project.after(0)
    entry.say(EntryKind.WEEK, f"The project {project} was begun." if is_new else changes)
