from django.http import Http404, HttpResponse, QueryDict
from django.urls import reverse
from django.views.decorators.http import require_POST

from campaign.core.access import for_gm, journalled
from campaign.core.journal import OpenEntry
from campaign.core.requests import CampaignRequest
from campaign.core.rules.words import listed
from campaign.core.views.checks import Panel, Tab, roll_panel, show_panel

from ..checks.registry import checks_of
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
    panel = panel_for(cast_of(request), kind, request.POST, in_dialog="dialog" in request.POST)
    return roll_panel(request, entry, panel)


def panel_for(cast: Cast, kind: str, data: QueryDict, *, in_dialog: bool = False) -> Panel:
    checks = checks_of(cast.campaign)
    if kind not in checks:
        raise Http404
    base = reverse("loyalty:check", args=[cast.campaign.slug, kind]).removesuffix(f"{kind}/")
    alone = len(cast.npcs) == 1
    return Panel(
        form=checks[kind](data, cast),
        url=f"{base}{kind}/",
        carried=[("who", str(npc.pk)) for npc in cast.npcs] + [("dialog", "1")] * in_dialog,
        kept={"by": data.get("by", "")},
        tabs=[
            Tab(check.title, f"{base}{check.kind}/")
            for check in checks.values()
            if check.has_tab and (alone or check.for_groups)
        ],
        heading=listed([npc.name for npc in cast.npcs]) or "Nobody" if in_dialog else "",
    )
