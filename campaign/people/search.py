"""Search from the top bar: over NPCs, and the roles and posts that their contracts give them.
The GM's finds factions and gear too."""

from collections.abc import Mapping, Sequence
from dataclasses import replace

from django.db.models import Case, Q, When
from django.http import HttpResponse
from django.shortcuts import render

from campaign.core.paging import Page, page_of
from campaign.core.requests import CampaignRequest
from loyalty.models import Contract
from loyalty.reads.player import contracts_seen_by
from npcs.models import Faction
from npcs.reads.gear import find_items
from npcs.reads.search import LISTED, PUBLIC, known_to_gm, known_to_players, words_in
from npcs.rules.text import fold, sorting_key

from .sight import npcs_seen_by

AS_YOU_TYPE, WHOLE_PAGE, FACTIONS = 8, 30, 3
Hit = Mapping[str, object]  # the columns of an NPC that the searcher may see


def as_gm(request: CampaignRequest) -> HttpResponse:
    words = words_in(request.GET.get("q", ""))
    named = (Q(folded_name__contains=word) for word in words)
    factions = Faction.objects.filter(*named, campaign=request.campaign).values("id", "name")
    page = _find(request, words)
    items = page_of(find_items(request.campaign, words), request, _size(request))
    page = replace(page, has_next=page.has_next or items.has_next)
    return _show(request, "gm", page, factions=words and factions[:FACTIONS], gear=items.items)


def as_player(request: CampaignRequest) -> HttpResponse:
    page = _find(request, words_in(request.GET.get("q", "")))
    theirs = contracts_seen_by(request.member).filter(
        bond__npc__in=[npc["id"] for npc in page.items]
    )
    return _show(request, "player", page, hirelings=set(theirs.values_list("bond__npc", flat=True)))


def _find(request: CampaignRequest, words: Sequence[str]) -> Page[Hit]:
    if not words:
        return Page([], 1, has_next=False)
    member = request.member
    npcs, everyones = npcs_seen_by(member), Contract.objects.filter(campaign=request.campaign)
    contracts = everyones if member.is_gm else contracts_seen_by(member)
    # Contracts have no folded columns, so their roles and places are matched here.
    posts = list(contracts.exclude(role="", place="").values_list("bond__npc", "role", "place"))
    folded = {text: fold(text) for _, *texts in posts for text in texts}
    for word in words:
        posted = [
            npc for npc, role, place in posts if word in folded[role] or word in folded[place]
        ]
        known = known_to_gm(request.campaign, word) if member.is_gm else known_to_players(word)
        npcs = npcs.filter(known | Q(pk__in=posted))
    names_first = Case(When(folded_name__contains=sorting_key(" ".join(words)), then=0), default=1)
    found = npcs.order_by(names_first, "folded_name", "id")
    return page_of(found.values(*LISTED if member.is_gm else PUBLIC), request, _size(request))


def _size(request: CampaignRequest) -> int:
    return AS_YOU_TYPE if request.htmx else WHOLE_PAGE


def _show(request: CampaignRequest, role: str, page: Page[Hit], **context: object) -> HttpResponse:
    hits = f"people/hits.html#{role}"
    template = "people/search.html#found" if request.htmx else "people/search.html"
    return render(request, template, {"page": page, "hits": hits, **context})
