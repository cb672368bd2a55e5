"""What the Salt Road's NPCs are made of, and what they remember."""

from dataclasses import replace
from typing import Any

from campaign.core.journal import open_entry
from campaign.core.models import Campaign, Character, EntryKind, User
from loyalty.models import Contract
from npcs.generator import typical_stats
from npcs.models import NPC, Faction, Feeling
from npcs.rules.sheets.base import Sheet
from npcs.rules.sheets.statline import StatLine
from npcs.services import store_npc
from npcs.services.ties import remember, save_faction, tie_npcs

RIDERS = ("Captain Roake", "Hask the toll-keeper")
DETAILS: dict[str, dict[str, Any]] = {
    "Oda Brandt": {"tags": "veteran", "manner": "blunt; checks every strap twice"},
    "Pell": {"tags": "witness"},
    "Brother Anselm": {"occupation": "sage", "place": "Wendreth Abbey", "tags": "clergy, spy"},
    "The Tolliver crew": {"occupation": "muleteer"},
    "Tam Ferrier": {"occupation": "man-at-arms"},
    "Hask the toll-keeper": {
        "occupation": "scribe", "place": "The toll house", "tags": "informer, moneylender",
        "goal": "to own every well on the road",
    },
    "Abbess Wendreth": {
        "occupation": "healer", "place": "Wendreth Abbey", "tags": "clergy, patron",
        "revealed": True,
    },
    "Captain Roake": {
        "occupation": "sergeant", "place": "The salt flats", "tags": "bandit", "revealed": True,
        "purpose": "takes a cut of whatever crosses the flats",
        "protects": "his riders, and their one sweet well",
        "disengages": "as soon as the horses are in danger",
        "aftermath": "the wells ahead are fouled",
    },
}  # fmt: skip


def flesh_out(campaign: Campaign, gm: User) -> None:
    """Call it after the last week: one consequence is then due, and another is on its way."""
    roles = dict(Contract.objects.filter(campaign=campaign).values_list("bond__npc", "role"))
    with open_entry(campaign, actor=gm) as entry:
        riders = save_faction(entry, name="The Salt Riders", notes="Deserters, paid in **water**.")
        named = {npc.name: npc for npc in NPC.objects.filter(campaign=campaign, sheet="")}
        for npc in named.values():
            details = {"occupation": roles.get(npc.pk, "")} | DETAILS.get(npc.name, {})
            stats = _stats(campaign, details["occupation"], npc.level or 1)
            faction = riders if npc.name in RIDERS else None
            store_npc(entry, npc, stats=stats, faction=faction, **details)
        entry.say(EntryKind.PEOPLE, "Everyone was given a sheet.")
    _add_history(campaign, gm, named, riders)


def _stats(campaign: Campaign, occupation: str, level: int) -> Sheet:
    stats = typical_stats(campaign, occupation)
    if isinstance(stats, StatLine) and level > 1:
        return replace(stats, hit_points=(stats.hit_points or 1) * level, hit_dice=str(level))
    return stats


def _add_history(campaign: Campaign, gm: User, named: dict[str, NPC], riders: Faction) -> None:
    characters = {each.name: each for each in Character.objects.filter(campaign=campaign)}
    with open_entry(campaign, actor=gm) as entry:
        remember(
            entry,
            holder=riders,
            character=characters["Corvin"],
            feeling=Feeling.GRUDGE,
            what="burned their fodder at the toll house",
            happened=campaign.day - 20,
            consequence="Six riders lie in wait at the next ford",
            due=campaign.day,
        )
    if abbess := named.get("Abbess Wendreth"):
        with open_entry(campaign, actor=gm) as entry:
            remember(
                entry,
                holder=abbess,
                feeling=Feeling.DEBT,
                what="brought the reliquary home",
                happened=campaign.day - 9,
                consequence="A letter of safe conduct arrives",
                due=campaign.day + 12,
            )
            if anselm := named.get("Brother Anselm"):
                tie_npcs(entry, npc=abbess, kind="leader", other=anselm)
