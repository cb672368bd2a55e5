from django.http import Http404, HttpResponse, QueryDict
from django.urls import reverse
from django.views.decorators.http import require_POST

from campaign.core.access import for_gm, journalled
from campaign.core.journal import OpenEntry
from campaign.core.requests import CampaignRequest
from campaign.core.rules.words import listed
from campaign.core.views.checks import Panel, Tab, roll_panel, show_panel

from ..checks.registry import checks_of, tabs_for
from ..pairs import Cast
from .lookup import cast_of


@for_gm
def show(request: CampaignRequest, kind: str) -> HttpResponse:
    data = request.POST or request.GET
    in_dialog = request.htmx.target == "dialog-body" or "dialog" in data
    return show_panel(request, panel_for(cast_of(request), kind, data, in_dialog=in_dialog))


@journalled
@require_POST
def roll(request: CampaignRequest, entry: OpenEntry, kind: str) -> HttpResponse:
    cast = cast_of(request)
    panel = panel_for(cast, kind, request.POST, in_dialog="dialog" in request.POST)
    response = roll_panel(request, entry, panel)
    panel.tabs = _tabs(cast)  # an accepted offer changes which apply
    return response


def _tabs(cast: Cast) -> list[Tab]:
    base = f"{cast.campaign.get_absolute_url()}checks/"
    return [Tab(check.title, f"{base}{check.kind}/") for check in tabs_for(cast)]


def panel_for(cast: Cast, kind: str, data: QueryDict, *, in_dialog: bool = False) -> Panel:
    checks = checks_of(cast.campaign)
    if kind not in checks:
        raise Http404
    lasting = {"by": data.get("by", ""), "dialog": "1" * in_dialog}
    return Panel(
        form=checks[kind](data, cast),
        url=reverse("loyalty:check", args=[cast.campaign.slug, kind]),
        carried=[("who", str(npc.pk)) for npc in cast.npcs] + [("dialog", "1")] * in_dialog,
        scope="" if in_dialog else "page-",
        kept={name: value for name, value in lasting.items() if value},
        tabs=_tabs(cast),
        heading=listed([npc.name for npc in cast.npcs]) or "Nobody" if in_dialog else "",
    )
