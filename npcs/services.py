from typing import Any

from campaign.core.journal import OpenEntry

from .models import NPC


def store_npc(entry: OpenEntry, npc: NPC, **fields: Any) -> NPC:
    """Add a new NPC or change an old one. Every write of who they are comes through here."""
    entry.change(npc, **fields)
    return npc


def add_npc(entry: OpenEntry, **fields: Any) -> NPC:
    npc = store_npc(entry, NPC(**fields))
    entry.say(f"{npc} was added.")
    return npc


def edit_npc(entry: OpenEntry, *, npc: NPC, **fields: Any) -> None:
    store_npc(entry, npc, **fields)
    entry.say(f"{npc}’s sheet was changed.")
