"""Parting a group. The fallen stay counted with those who are left behind."""

from copy import deepcopy

from campaign.core.journal import OpenEntry
from campaign.core.rules.refusal import Refusal

from ..fight import Fight
from ..models import Combatant
from ..rules.vitals import DEAD, DOWN, FIGHTING, REMOVED
from .initiative import count_as_acted
from .log import tell
from .roster import give_seats, names_for


def split_group(
    entry: OpenEntry, *, fight: Fight, group: Combatant, leaving: int, name: str = ""
) -> Combatant:
    if group.status in (DEAD, REMOVED) or group.standing < 2:
        raise Refusal(f"{group} has too few standing to split.")
    if not 0 < leaving < group.standing:
        raise Refusal(f"{group.standing:,} are standing, and at least one must be in each part.")
    part = detach(entry, fight, group, leaving, names_for(fight, name or group.name, 1)[0])
    tell(
        entry,
        fight,
        f"{group} split: {group.standing:,} stayed, and {leaving:,} became {part}.",
        group,
    )
    return part


def detach(entry: OpenEntry, fight: Fight, group: Combatant, leaving: int, name: str) -> Combatant:
    """A new row for some who are standing. The hurt one in front is the last to leave."""
    fields = (field.attname for field in Combatant._meta.fields if not field.primary_key)
    part = Combatant(**{field: deepcopy(getattr(group, field)) for field in fields})
    part.name, part.size, part.standing = name, leaving, leaving
    give_seats(entry, fight, [part])
    if fight.has_acted(group) or group is fight.current:
        count_as_acted(entry, fight, [part])
    entry.change(group, size=group.size - leaving, standing=group.standing - leaving)
    if group.standing:
        entry.change(part, damage=0, wounds=[])
    else:
        entry.change(group, damage=0, status=DOWN if group.status == FIGHTING else group.status)
    return part
