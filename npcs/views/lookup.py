"""What the views' addresses and forms name."""

from collections.abc import Mapping
from typing import TypeVar
from uuid import UUID

from django.db.models import QuerySet
from django.http import Http404
from django.urls import reverse

from campaign.core.access import as_key, fetch
from campaign.core.requests import CampaignRequest

from ..models import NPC
from ..reads.search import everyone, filtered

Registered = TypeVar("Registered")


def page_url(request: CampaignRequest, npc: NPC) -> str:
    return reverse("npcs:page", args=[request.campaign.slug, npc.pk])


def person_or_kind(request: CampaignRequest, key: UUID) -> NPC:
    """For what a kind of creature has too: a sheet, notes, and rolls."""
    return fetch(NPC.with_kinds.all(), request.campaign, key)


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
