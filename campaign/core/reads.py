from django.db.models import QuerySet

from .models import Campaign, Character
from .prepared import prepared


@prepared
def characters_in(campaign: Campaign) -> QuerySet[Character]:
    return Character.objects.filter(campaign=campaign)
