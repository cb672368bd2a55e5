from uuid import UUID

from django.http import HttpResponse
from django.urls import reverse

from campaign.core.access import fetch, journalled
from campaign.core.journal import OpenEntry
from campaign.core.requests import CampaignRequest, posted
from campaign.core.responses import submit

from ..forms.projects import ProjectForm
from ..models import Project


@journalled
def project(
    request: CampaignRequest, entry: OpenEntry, project_id: UUID | None = None
) -> HttpResponse:
    found = fetch(Project, request.campaign, project_id) if project_id else Project(size=6)
    form = ProjectForm(posted(request), request.campaign, found)
    return submit(
        request,
        entry,
        form,
        form.save_to,
        then=lambda _: reverse("downtime:week", args=[request.campaign.slug]),
        title=found.name or "New project",
        intro="Its owner’s player sees it, and can set hirelings to work on it.",
    )
