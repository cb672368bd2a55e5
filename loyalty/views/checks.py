from django.http import Http404, HttpResponse
from django.urls import reverse
from django.views.decorators.http import require_POST

from campaign.core.access import for_gm, journalled
from campaign.core.journal import OpenEntry
from campaign.core.requests import CampaignRequest
from campaign.core.rules.words import listed
from campaign.core.views.checks import Panel, Tab, panel_inputs, roll_panel, show_panel

from ..checks.base import BondCheck
from ..checks.registry import checks_of, tabs_for
from ..pairs import Cast
from .lookup import cast_of


@for_gm
def show(request: CampaignRequest, kind: str) -> HttpResponse:
    return show_panel(request, _requested_panel(request, cast_of(request), kind))


@journalled
@require_POST
def roll(request: CampaignRequest, entry: OpenEntry, kind: str) -> HttpResponse:
    cast = cast_of(request)
    panel = _requested_panel(request, cast, kind)
    response = roll_panel(request, entry, panel)
    panel.tabs = _tabs(cast)  # an accepted offer or a refused order changes which apply
    return response


def panel_for(form: BondCheck, *, in_dialog: bool = False) -> Panel:
    cast = form.cast
    panel = Panel(
        form=form,
        url=reverse("loyalty:check", args=[cast.campaign.slug, form.kind]),
        carried=[("who", str(npc.pk)) for npc in cast.npcs],
        tabs=_tabs(cast),
    )
    if in_dialog:
        panel.carried = [*panel.carried, ("dialog", "1")]
        panel.heading = listed([npc.name for npc in cast.npcs]) or "Nobody"
    else:
        panel.scope = "page-"
    return panel


def _requested_panel(request: CampaignRequest, cast: Cast, kind: str) -> Panel:
    if not (form := checks_of(cast.campaign).get(kind)):
        raise Http404
    in_dialog = request.htmx.target == "dialog-body" or "dialog" in request.POST
    return panel_for(form(panel_inputs(request, form), cast), in_dialog=in_dialog)


def _tabs(cast: Cast) -> list[Tab]:
    base = f"{cast.campaign.get_absolute_url()}checks/"
    return [Tab(check.tab_title(cast), f"{base}{check.kind}/") for check in tabs_for(cast)]
