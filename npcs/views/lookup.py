"""What the views' addresses and forms name."""

from collections.abc import Mapping
from typing import TypeVar

from django.db.models import QuerySet
from django.http import Http404
from django.urls import reverse

from campaign.core.access import as_key
from campaign.core.requests import CampaignRequest

from ..models import NPC
from ..reads.search import everyone, filtered

Registered = TypeVar("Registered")


def page_url(request: CampaignRequest, npc: NPC) -> str:
    return reverse("npcs:page", args=[request.campaign.slug, npc.pk])


def registered(kinds: Mapping[str, Registered], key: str) -> Registered:
    if key not in kinds:
        raise Http404
    return kinds[key]


def chosen(request: CampaignRequest) -> QuerySet[NPC]:
    """Those ticked, or with `every`, all that the list's filters find."""
    sent = request.POST or request.GET
    if sent.get("every"):
        return filtered(request.campaign, sent.dict())
    keys = {as_key(key) for key in sent.getlist("who")}
    ticked = everyone(request.campaign).filter(pk__in=keys)
    if ticked.count() < len(keys):
        raise Http404
    return ticked
