from functools import partial
from uuid import UUID

from django.http import HttpResponse
from django.urls import reverse
from django.views.decorators.http import require_POST

from campaign.core.access import fetch, for_gm, journalled
from campaign.core.journal import OpenEntry
from campaign.core.live import live_page
from campaign.core.models import Purse
from campaign.core.requests import CampaignRequest, posted
from campaign.core.responses import done, submit

from ..forms.downtime import ProjectForm, TreasureForm
from ..models import Contract, Project, Whereabouts
from ..reads.outlook import read_payrolls
from ..services.downtime import divide_treasure, keep_in_service, save_project
from .lookup import contract_at


@for_gm
def payroll(request: CampaignRequest) -> HttpResponse:
    return live_page(
        request,
        "loyalty/payroll.html",
        ["payrolls"],
        lambda: {"payrolls": read_payrolls(request.campaign)},
    )


@journalled
def treasure(request: CampaignRequest, entry: OpenEntry) -> HttpResponse:
    campaign = request.campaign
    purses = Purse.objects.filter(campaign=campaign).exclude(owner__retired=True)
    here = Contract.objects.serving().filter(campaign=campaign, whereabouts=Whereabouts.PRESENT)
    form = TreasureForm(
        posted(request),
        campaign,
        list(purses.select_related("owner__estate").order_by("owner__name")),
        here.with_people().order_by("bond__npc__name"),
    )
    return submit(
        request,
        entry,
        form,
        divide_treasure,
        title="Divide treasure",
        intro="100% is one full share.",
        preview="loyalty/treasure_preview.html",
        button="Divide",
    )


@journalled
def project(
    request: CampaignRequest, entry: OpenEntry, project_id: UUID | None = None
) -> HttpResponse:
    found = fetch(Project, request.campaign, project_id) if project_id else Project(size=6)
    return submit(
        request,
        entry,
        ProjectForm(posted(request), request.campaign, found),
        partial(save_project, project=found),
        then=lambda _: reverse("loyalty:week", args=[request.campaign.slug]),
        title=found.name or "New project",
        intro="Its owner’s player sees it, and can set hirelings to work on it.",
    )


@journalled
@require_POST
def stay(request: CampaignRequest, entry: OpenEntry, contract_id: UUID) -> HttpResponse:
    keep_in_service(entry, contract=contract_at(request, contract_id))
    return done(request, entry)
