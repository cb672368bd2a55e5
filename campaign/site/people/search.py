"""Search from the top bar: over NPCs, and the roles and posts that their contracts give them."""

from collections.abc import Callable, Sequence
from functools import partial
from typing import Any

from django.db.models import Case, Q, QuerySet, When
from django.http import HttpResponse
from django.shortcuts import render

from campaign.core.paging import Page, page_of
from campaign.core.requests import CampaignRequest
from loyalty.models import Contract
from loyalty.reads.player import contracts_seen_by
from npcs.models import Faction
from npcs.reads.search import LISTED, PUBLIC, known_to_gm, known_to_players, words_in
from npcs.rules.text import fold, sorting_key

from .sight import npcs_seen_by

AS_YOU_TYPE, WHOLE_PAGE, FACTIONS = 8, 30, 3


def as_gm(request: CampaignRequest) -> HttpResponse:
    campaign, words = request.campaign, words_in(request.GET.get("q", ""))
    contracts = Contract.objects.filter(campaign=campaign)
    page = _find(request, words, partial(known_to_gm, campaign), contracts, LISTED)
    factions = Faction.objects.filter(
        *(Q(folded_name__contains=w) for w in words), campaign=campaign
    )
    return _show(request, "gm", page, factions=words and factions.values("id", "name")[:FACTIONS])


def as_player(request: CampaignRequest) -> HttpResponse:
    words, contracts = words_in(request.GET.get("q", "")), contracts_seen_by(request.member)
    page = _find(request, words, known_to_players, contracts, PUBLIC)
    theirs = contracts.filter(bond__npc__in=[npc["id"] for npc in page.items])
    return _show(request, "player", page, hirelings=set(theirs.values_list("bond__npc", flat=True)))


def _find(
    request: CampaignRequest,
    words: Sequence[str],
    known: Callable[[str], Q],
    contracts: QuerySet[Contract],
    columns: Sequence[str],
) -> Page[Any]:
    """Those whose name fits come first."""
    if not words:
        return Page([], 1, has_next=False)
    # Contracts have no folded columns, but share a handful of roles and places between them.
    posts = {text for row in contracts.values_list("role", "place").distinct() for text in row}
    npcs = npcs_seen_by(request.member)
    for word in words:
        fits = known(word)
        if fitting := [text for text in posts if word in fold(text)]:
            posted = contracts.filter(Q(role__in=fitting) | Q(place__in=fitting))
            fits |= Q(pk__in=posted.values("bond__npc"))
        npcs = npcs.filter(fits)
    named = Case(When(folded_name__contains=sorting_key(" ".join(words)), then=0), default=1)
    rows = npcs.order_by(named, "folded_name", "id").values(*columns)
    return page_of(rows, request, AS_YOU_TYPE if request.htmx else WHOLE_PAGE)


def _show(request: CampaignRequest, role: str, page: Page[Any], **context: Any) -> HttpResponse:
    hits = f"site/people/hits.html#{role}"
    template = "site/people/search.html#found" if request.htmx else "site/people/search.html"
    return render(request, template, {"page": page, "hits": hits, **context})
