from .models import Campaign, Character


def characters_in(campaign: Campaign) -> list[Character]:
    return list(Character.objects.filter(campaign=campaign))
