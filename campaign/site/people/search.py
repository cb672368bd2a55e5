"""Search from the top bar: over NPCs, and the roles and posts that their contracts give them."""

from collections.abc import Callable, Iterable, Sequence
from functools import cache
from typing import Any
from uuid import UUID

from django.db.models import Case, Q, When
from django.http import HttpResponse
from django.shortcuts import render

from campaign.core.models import Campaign, Membership
from campaign.core.paging import Page, page_of
from campaign.core.prepared import prepared
from campaign.core.requests import CampaignRequest
from loyalty.models import Contract
from loyalty.reads.player import contracts_seen_by
from npcs.models import Faction
from npcs.reads.search import LISTED, PUBLIC, known_to_gm, known_to_players, words_in
from npcs.rules.text import fold, sorting_key

from .sight import npcs_seen_by

AS_YOU_TYPE, WHOLE_PAGE, FACTIONS = 8, 30, 3


def as_gm(request: CampaignRequest) -> HttpResponse:
    words = words_in(request.GET.get("q", ""))
    named = (Q(folded_name__contains=word) for word in words)
    factions = Faction.objects.filter(*named, campaign=request.campaign).values("id", "name")
    return _show(request, "gm", _find(request, words), factions=words and factions[:FACTIONS])


def as_player(request: CampaignRequest) -> HttpResponse:
    page = _find(request, words_in(request.GET.get("q", "")))
    theirs = contracts_seen_by(request.member).filter(
        bond__npc__in=[npc["id"] for npc in page.items]
    )
    return _show(request, "player", page, hirelings=set(theirs.values_list("bond__npc", flat=True)))


def _find(request: CampaignRequest, words: Sequence[str]) -> Page[Any]:
    if not words:
        return Page([], 1, has_next=False)
    member = request.member
    # Contracts have no folded columns, but share a handful of roles and places between them.
    posts = {text for row in _posts(request.campaign) for text in row}
    fitting = ([text for text in posts if word in fold(text)] for word in words)
    asked: Any = (
        member.campaign_id,
        member.pk,
        sorting_key(" ".join(words)),
        *words,
        *fitting,
    )
    if request.htmx:
        return page_of(_first_matches(member.role)(*asked), request, AS_YOU_TYPE)
    return page_of(_matches(member.role, *asked), request, WHOLE_PAGE)


@prepared
def _posts(campaign: Campaign) -> Iterable[tuple[str, str]]:
    return Contract.objects.filter(campaign=campaign).values_list("role", "place").distinct()


@cache
def _first_matches(role: str) -> Callable[..., list[Any]]:
    return prepared(lambda *asked: _matches(role, *asked)[: AS_YOU_TYPE + 1])


def _matches(role: str, campaign: Any, key: UUID, name: str, *terms: Any) -> Any:
    """`terms` holds the words, and then for each the posts that it fits. Names come first."""
    member = Membership(id=key, campaign_id=campaign, role=role)
    npcs, everyones = npcs_seen_by(member), Contract.objects.filter(campaign=campaign)
    contracts = everyones if member.is_gm else contracts_seen_by(member)
    for word, posts in zip(terms, terms[len(terms) // 2 :], strict=False):
        posted = contracts.filter(Q(role__in=posts) | Q(place__in=posts)).values("bond__npc")
        known = known_to_gm(campaign, word) if member.is_gm else known_to_players(word)
        npcs = npcs.filter(known | Q(pk__in=posted))
    named = Case(When(folded_name__contains=name, then=0), default=1)
    return npcs.order_by(named, "folded_name", "id").values(*LISTED if member.is_gm else PUBLIC)


def _show(request: CampaignRequest, role: str, page: Page[Any], **context: Any) -> HttpResponse:
    hits = f"site/people/hits.html#{role}"
    template = "site/people/search.html#found" if request.htmx else "site/people/search.html"
    return render(request, template, {"page": page, "hits": hits, **context})
