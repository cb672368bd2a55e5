"""Kinds of creature: sheets that stand for any number, and for nobody in particular."""

from collections.abc import Sequence
from uuid import UUID

from django.db import models

from campaign.core.images import KEYS_PER_QUERY
from campaign.core.journal import OpenEntry
from campaign.core.models import EntryKind
from campaign.core.rules.refusal import Refusal
from campaign.core.rules.words import listed

from ..models import NPC
from ..rules.text import fold
from .people import likeness_of, store_npc


def keep_as_kinds(entry: OpenEntry, *, npcs: Sequence[NPC]) -> list[NPC]:
    """Whoever has a past stays a person, and a copy of them is the kind."""
    if not npcs:
        raise Refusal("Tick somebody first.")
    staying = _with_a_past(npcs)
    known = set(map(fold, NPC.kinds.filter(campaign=entry.campaign).values_list("name", flat=True)))
    moved = [npc for npc in npcs if npc.pk not in staying]
    copied = [npc for npc in npcs if npc.pk in staying and fold(npc.name) not in known]
    if not (moved or copied):
        raise Refusal(f"The bestiary has {_names(npcs)} already.")
    for npc in moved:
        entry.change(npc, is_kind=True)
    copies = [_kind_like(entry, npc) for npc in copied]
    if moved:
        entry.say(EntryKind.PEOPLE, f"Moved to the bestiary: {_names(moved)}.", *moved)
    if copies:
        told = f"Copied to the bestiary, since they have a past as people: {_names(copies)}."
        entry.say(EntryKind.PEOPLE, told, *copies)
    return moved + copies


def turn_back(entry: OpenEntry, *, kind: NPC) -> None:
    entry.change(kind, is_kind=False)
    entry.say(EntryKind.PEOPLE, f"{kind} left the bestiary, and is a person on the NPC list.", kind)


def _kind_like(entry: OpenEntry, npc: NPC) -> NPC:
    fields = likeness_of(npc) | {"name": npc.name, "is_kind": True}
    return store_npc(entry, NPC(), stats=npc.stats.unhurt() if npc.stats else None, **fields)


def _with_a_past(npcs: Sequence[NPC]) -> set[UUID]:
    """Those whom something has befallen, or whom any row names as a person."""
    found = {npc.pk for npc in npcs if _is_marked(npc)}
    for relation in NPC._meta.get_fields(include_hidden=True):
        # A key called `creature` takes only the sheet, which a kind still lends.
        if isinstance(relation, models.ManyToOneRel) and relation.field.name != "creature":
            key, rows = relation.field.name, relation.field.model._base_manager
            for start in range(0, len(npcs), KEYS_PER_QUERY):
                some = npcs[start : start + KEYS_PER_QUERY]
                found.update(rows.filter(**{f"{key}__in": some}).values_list(key, flat=True))
    return found


def _is_marked(npc: NPC) -> bool:
    stats = npc.stats
    is_hurt = npc.health != npc.max_health or (stats and stats != stats.unhurt())
    return bool(npc.dead or npc.revealed or npc.conditions or is_hurt)


def _names(npcs: Sequence[NPC]) -> str:
    return listed([npc.name for npc in npcs])
