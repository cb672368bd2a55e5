"""Who has what, for the GM."""

from collections.abc import Sequence
from functools import reduce
from operator import or_

from django.db.models import Q

from campaign.core.models import Campaign

from ..models.gear import Item, ItemQuerySet
from ..rules.nouns import forms_of


def held_in(campaign: Campaign) -> ItemQuerySet:
    items = Item.objects.held().filter(campaign=campaign).select_related("carrier", "owner")
    return items.order_by("folded_name", "placed", "id")


def find_items(campaign: Campaign, words: Sequence[str]) -> ItemQuerySet:
    """Those with every word in their name. A word in the plural finds its singular too."""
    items = held_in(campaign)
    for word in words:
        forms = (Q(folded_name__contains=each) for each in {word, *forms_of(word)})
        items = items.filter(reduce(or_, forms))
    return items if words else items.none()
