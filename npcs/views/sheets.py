"""Filling in a sheet, and rolling from one."""

from functools import partial
from uuid import UUID

from django.http import HttpResponse
from django.urls import reverse
from django.views.decorators.http import require_POST
from django_htmx.http import replace_url

from campaign.core.access import fetch, for_gm, journalled
from campaign.core.forms.kept import carry_over, stamp_kept
from campaign.core.journal import OpenEntry
from campaign.core.requests import CampaignRequest, posted
from campaign.core.responses import done, submit
from campaign.core.views.checks import Panel, PanelTab, panel_inputs, roll_panel, show_panel

from ..forms.rolls import ROLL_FORMS
from ..forms.sheets import SHEET_FORMS
from ..forms.sheets.shinobi import SkillSetsForm
from ..models import NPC
from ..rules.sheets.registry import SHEETS
from ..services.sheets import roll_quantities
from .lookup import page_url, person_or_kind, registered


@journalled
def sheet(
    request: CampaignRequest,
    entry: OpenEntry,
    sheet: str,
    npc_id: UUID | None = None,
    is_kind: bool = False,
) -> HttpResponse:
    npc = person_or_kind(request, npc_id) if npc_id else NPC(is_kind=is_kind)
    kind, is_switch = registered(SHEET_FORMS, sheet), "switch" in request.GET
    form = kind(posted(request), request.campaign, npc)
    if is_switch and form.is_bound:
        form.start_over_with(carry_over(request.POST, kind))
    response = submit(
        request,
        entry,
        form,
        form.save_to,
        then=partial(page_url, request),
        only_show=is_switch,
        template="npcs/sheet.html",
        preview="npcs/sheet.html#preview",
        title=npc.name or ("New kind of creature" if is_kind else "New NPC"),
        sheets={each.title: _sheet_url(request, key, npc) for key, each in SHEETS.items()},
        kept=stamp_kept(form),
    )
    return replace_url(response, request.path) if is_switch else response


def _sheet_url(request: CampaignRequest, sheet: str, npc: NPC) -> str:
    if not npc._state.adding:
        return reverse("npcs:sheet", args=[request.campaign.slug, npc.pk, sheet])
    route = "npcs:add-kind" if npc.is_kind else "npcs:add-with-sheet"
    return reverse(route, args=[request.campaign.slug, sheet])


@journalled
def skill_sets(request: CampaignRequest, entry: OpenEntry) -> HttpResponse:
    form = SkillSetsForm(posted(request), request.campaign)
    return submit(
        request,
        entry,
        form,
        form.save,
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
    npc, form = person_or_kind(request, npc_id), registered(ROLL_FORMS, kind)
    keys = [request.campaign.slug, npc.pk]
    return Panel(
        form=form(panel_inputs(request, form), request.campaign, [npc]),
        url=reverse("npcs:check", args=[*keys, kind]),
        roll_url=reverse("npcs:roll", args=[*keys, kind]),
        tabs=[
            PanelTab(other.defines.title, reverse("npcs:check", args=[*keys, key]))
            for key, other in ROLL_FORMS.items()
            if other.sheet == form.sheet and other.suits(npc)
        ],
        heading=npc.name,
    )
