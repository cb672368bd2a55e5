from campaign.core.models import JournalledRow
from combat.fight import Fight


def as_held(value):
    """An open entry's own copy of any stored row among a service's arguments."""
    if isinstance(value, JournalledRow) and not value._state.adding:
        return type(value).objects.get(pk=value.pk)
    if type(value) is list:
        return list(map(as_held, value))
    if type(value) is dict:
        return {as_held(key): as_held(each) for key, each in value.items()}
    if isinstance(value, Fight):
        return Fight(value.campaign, as_held(value.encounter))
    return value
