"""Pages that keep themselves up to date.

A live page names some of its partials as regions. Its poller sends a digest of the regions that
the viewer has, and gets 204 until they differ. Since the digest is of what the viewer may see,
a secret action changes no answer.
"""

from collections.abc import Callable, Sequence
from http import HTTPStatus
from typing import Any

from django.core.cache import cache
from django.http import HttpResponse
from django.shortcuts import render
from django.template.loader import render_to_string
from django_htmx.http import trigger_client_event

from .requests import CampaignRequest
from .rules.digests import digest

Context = dict[str, Any]


def live_page(
    request: CampaignRequest,
    template: str,
    regions: Sequence[str],
    read: Callable[[], Context],
    *,
    around: Callable[[Context], Context] = lambda context: {},
) -> HttpResponse:
    """`read` gives the regions' context, and `around` adds what only the whole page needs."""
    refreshing = request.htmx.target == "poller"
    held = request.headers.get("X-Digest")
    memo = digest(
        request.campaign.revision,
        request.campaign.side_changes,
        request.member.pk,
        request.viewing_as,
        request.get_full_path(),
    )
    if refreshing and held and held == cache.get(memo):
        return HttpResponse(status=HTTPStatus.NO_CONTENT)
    context = read()
    drawn = {
        region: render_to_string(f"{template}#{region}", context, request) for region in regions
    }
    drawn["today"] = render_to_string("core/today.html", {"campaign": request.campaign})
    shown = digest(*drawn.values())
    cache.set(memo, shown)
    live = {"regions": drawn, "digest": shown}
    if not refreshing:
        return render(request, template, context | around(context) | live)
    if shown == held:
        return HttpResponse(status=HTTPStatus.NO_CONTENT)
    return trigger_client_event(render(request, "core/refresh.html", live), "redrawn", after="swap")
