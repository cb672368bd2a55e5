from django.http import Http404, HttpResponse
from django.urls import reverse
from django.views.decorators.http import require_POST

from campaign.core.access import for_gm, journalled
from campaign.core.journal import OpenEntry
from campaign.core.requests import CampaignRequest
from campaign.core.rules.words import listed
from campaign.core.views.checks import Panel, PanelTab, panel_inputs, roll_panel, show_panel

from ..cast import Cast
from ..forms.checks.base import BondCheckForm
from ..forms.checks.registry import check_forms_of, tabs_for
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


def panel_for(form: BondCheckForm, *, in_dialog: bool = False) -> Panel:
    cast, keys = form.cast, [form.campaign.slug, form.defines.kind]
    panel = Panel(
        form=form,
        url=reverse("loyalty:check", args=keys),
        roll_url=reverse("loyalty:roll", args=keys),
        carried=[("who", str(npc.pk)) for npc in cast.npcs],
        tabs=_tabs(cast),
        scope="" if in_dialog else "page-",
    )
    if in_dialog:
        panel.carried = [*panel.carried, ("dialog", "1")]
        panel.heading = listed([npc.name for npc in cast.npcs]) or "Nobody"
    return panel


def _requested_panel(request: CampaignRequest, cast: Cast, kind: str) -> Panel:
    if not (form := check_forms_of(cast.campaign).get(kind)):
        raise Http404
    in_dialog = request.htmx.target == "dialog-body" or "dialog" in request.POST
    return panel_for(form(panel_inputs(request, form), cast), in_dialog=in_dialog)


def _tabs(cast: Cast) -> list[PanelTab]:
    slug = cast.campaign.slug
    return [
        PanelTab(form.tab_title(cast), reverse("loyalty:check", args=[slug, form.defines.kind]))
        for form in tabs_for(cast)
    ]
