"""The forms that one NPC's page opens."""

from functools import partial
from uuid import UUID

from django.http import HttpResponse
from django.urls import reverse

from campaign.core.access import fetch, journalled
from campaign.core.journal import OpenEntry
from campaign.core.live import Context
from campaign.core.requests import CampaignRequest, posted
from campaign.core.responses import show_form, submit

from ..forms.drafts import MOST_DRAFTS, DraftsForm
from ..forms.people import CopyForm, HealthForm, NPCForm, PortraitForm
from ..models import NPC
from ..rules.roles import ROLES
from .lookup import page_url, person_or_kind


@journalled
def add(request: CampaignRequest, entry: OpenEntry) -> HttpResponse:
    form = NPCForm(posted(request), request.campaign)
    return submit(
        request, entry, form, form.save_to, then=partial(page_url, request), title="New NPC"
    )


@journalled
def edit(request: CampaignRequest, entry: OpenEntry, npc_id: UUID) -> HttpResponse:
    npc = person_or_kind(request, npc_id)
    form = NPCForm(posted(request), request.campaign, npc)
    return submit(request, entry, form, form.save_to, title=npc.name)


@journalled
def copy(request: CampaignRequest, entry: OpenEntry, npc_id: UUID) -> HttpResponse:
    npc = person_or_kind(request, npc_id)
    form = CopyForm(posted(request), request.campaign, npc)
    return submit(
        request,
        entry,
        form,
        form.save,
        then=partial(_where_to_see, request),
        title=f"Copy {npc}",
        intro="Copies start unhurt and unrevealed, with no links or memories of their own.",
        button="Copy",
    )


@journalled
def health(request: CampaignRequest, entry: OpenEntry, npc_id: UUID) -> HttpResponse:
    npc = fetch(NPC, request.campaign, npc_id)
    form = HealthForm(posted(request), request.campaign, npc)
    return submit(request, entry, form, partial(form.save, npc=npc), title=f"{npc}’s health")


@journalled
def portrait(request: CampaignRequest, entry: OpenEntry, npc_id: UUID) -> HttpResponse:
    npc = fetch(NPC, request.campaign, npc_id)
    form = PortraitForm(posted(request), request.campaign, files=request.FILES or None)
    if not npc.portrait_id:
        form.keep_fields("picture")
    return submit(request, entry, form, partial(form.save, npc=npc), title=f"{npc}’s portrait")


@journalled
def generate(request: CampaignRequest, entry: OpenEntry) -> HttpResponse:
    sizes = {str(size): size for size in range(1, MOST_DRAFTS + 1)}
    context: Context = {
        "template": "npcs/generate.html",
        "roles": {"": "Anyone"} | {role: role.capitalize() for role in sorted(ROLES)},
        "sizes": {size: size for size in sizes},
    }
    form = DraftsForm(request.POST, request.campaign)
    if request.method != "POST" or "resize" in request.GET:
        asked = request.POST or request.GET
        role, size = asked.get("role", ""), asked.get("number", "")
        form = form.resized(role if role in ROLES else "", sizes.get(size, 1))
        return show_form(request, form, **context)
    if "reroll" in request.POST:
        return show_form(request, form.rerolled(request.POST.get("reroll", "")), **context)
    return submit(request, entry, form, form.save, then=partial(_where_to_see, request), **context)


def _where_to_see(request: CampaignRequest, made: list[NPC]) -> str:
    """One NPC's page, or else the list, with the newest first."""
    if len(made) > 1:
        return reverse("npcs:list", args=[request.campaign.slug], query={"sort": "newest"})
    return page_url(request, made[0])
