"""Filling in a sheet, and rolling from one."""

from functools import partial
from uuid import UUID

from django.http import HttpResponse
from django.urls import reverse
from django.views.decorators.http import require_POST

from campaign.core.access import fetch, for_gm, journalled
from campaign.core.journal import OpenEntry
from campaign.core.requests import CampaignRequest, posted
from campaign.core.responses import done, submit
from campaign.core.views.checks import Panel, Tab, roll_panel, show_panel

from ..forms.rolls import ROLLS
from ..forms.sheets import SHEET_FORMS
from ..forms.sheets.shinobi import SkillSetsForm
from ..models import NPC
from ..rules.sheets.registry import SHEETS
from ..services.people import add_npc, edit_npc
from ..services.sheets import name_skill_sets, roll_quantities
from .lookup import page_url, registered


@journalled
def sheet(
    request: CampaignRequest, entry: OpenEntry, sheet: str, npc_id: UUID | None = None
) -> HttpResponse:
    npc = fetch(NPC, request.campaign, npc_id) if npc_id else NPC()
    return submit(
        request,
        entry,
        registered(SHEET_FORMS, sheet)(posted(request), request.campaign, npc),
        partial(edit_npc, npc=npc) if npc_id else add_npc,
        then=lambda added: page_url(request, added or npc),
        template="npcs/sheet.html",
        preview="npcs/sheet.html#preview",
        title=npc.name or "New NPC",
        sheets={kind.title: f"../{key}/" for key, kind in SHEETS.items()},
    )


@journalled
def skill_sets(request: CampaignRequest, entry: OpenEntry) -> HttpResponse:
    return submit(
        request,
        entry,
        SkillSetsForm(posted(request), request.campaign),
        name_skill_sets,
        title="Skill Sets",
        intro="What your table calls them. Every Shinobi sheet in the campaign follows.",
    )


@journalled
@require_POST
def quantities(request: CampaignRequest, entry: OpenEntry, npc_id: UUID) -> HttpResponse:
    roll_quantities(entry, npc=fetch(NPC, request.campaign, npc_id))
    return done(request, entry)


@for_gm
def check(request: CampaignRequest, npc_id: UUID, kind: str) -> HttpResponse:
    return show_panel(request, _panel(request, npc_id, kind))


@journalled
@require_POST
def roll(request: CampaignRequest, entry: OpenEntry, npc_id: UUID, kind: str) -> HttpResponse:
    return roll_panel(request, entry, _panel(request, npc_id, kind))


def _panel(request: CampaignRequest, npc_id: UUID, kind: str) -> Panel:
    npc, form = fetch(NPC, request.campaign, npc_id), registered(ROLLS, kind)
    data = request.POST or request.GET
    url = reverse("npcs:check", args=[request.campaign.slug, npc.pk, kind])
    return Panel(
        form=form(data, request.campaign, [npc]),
        url=url,
        kept={name: data.get(name, "") for name in ("stat", "attribute", "skill") if name in data},
        tabs=[
            Tab(other.title, f"{url.removesuffix(f'{kind}/')}{other.kind}/")
            for other in ROLLS.values()
            if other.sheet == form.sheet and other.suits(npc)
        ],
        heading=npc.name,
    )
