"""Finding NPCs. Every word of a query must be somewhere in what the viewer may know."""

from collections.abc import Mapping
from functools import reduce
from operator import or_
from uuid import UUID

from django.db.models import Q, QuerySet

from campaign.core.access import as_key
from campaign.core.models import Campaign

from ..models import NPC, Faction
from ..rules.nouns import forms_of, name_words
from ..rules.text import fold

LONGEST_QUERY, MOST_WORDS = 200, 8
SHOWN = {
    "": ("In play", Q(archived=False)),
    "revealed": ("Revealed", Q(revealed=True)),
    "dead": ("Dead", Q(dead=True)),
    "archived": ("Archived", Q(archived=True)),
    "all": ("Everyone", Q()),
}
ORDERS = {"": "By name", "newest": "Newest first"}
PUBLIC = ("id", "name", "description", "portrait_digest")
LISTED = (*PUBLIC, "occupation", "place", "tags", "dead", "archived", "revealed")


def words_in(query: str) -> list[str]:
    return fold(query[:LONGEST_QUERY]).replace(",", " ").split()[:MOST_WORDS]


def everyone(campaign: Campaign | UUID) -> QuerySet[NPC]:
    return NPC.objects.filter(campaign=campaign).order_by("folded_name", "id")


def known_to_gm(campaign: Campaign, word: str) -> Q:
    factions = Faction.objects.filter(campaign=campaign, folded_name__contains=word)
    return Q(folded_for_gm__contains=word) | Q(faction__in=factions)


def known_to_players(word: str) -> Q:
    return Q(folded_for_players__contains=word)


def filtered(campaign: Campaign, filters: Mapping[str, str]) -> QuerySet[NPC]:
    """The GM's list, narrowed by its `q`, `show` and `faction`, in the order of its `sort`."""
    _, shown = SHOWN.get(filters.get("show", ""), SHOWN[""])
    found = [known_to_gm(campaign, word) for word in words_in(filters.get("q", ""))]
    if filters.get("faction"):
        found.append(Q(faction=as_key(filters["faction"])))
    npcs = everyone(campaign).filter(shown, *found)
    return npcs.order_by("-added", "folded_name", "id") if filters.get("sort") == "newest" else npcs


def kinds_in(campaign: Campaign, query: str = "", *, archived: bool = False) -> QuerySet[NPC]:
    """The bestiary. A word in the plural finds its singular too."""
    kinds = NPC.kinds.filter(campaign=campaign, archived=archived)
    for word in name_words(query[:LONGEST_QUERY])[:MOST_WORDS]:
        kinds = kinds.filter(reduce(or_, (known_to_gm(campaign, each) for each in forms_of(word))))
    return kinds.order_by("folded_name", "id")
