"""What the Salt Road's NPCs are made of, and what they remember."""

from dataclasses import replace

from campaign.core.journal import open_entry
from campaign.core.models import Campaign, EntryKind, User
from loyalty.models import Contract
from npcs.generator import typical_stats
from npcs.models import NPC, Faction, Feeling
from npcs.rules.sheets.base import Sheet
from npcs.rules.sheets.statline import StatLine
from npcs.services import store_npc
from npcs.services.ties import remember, save_faction, tie_npcs

FACTION = "The Salt Riders"
RIDERS = ("Captain Roake", "Hask the toll-keeper")
# Anyone else's occupation is the role that they were hired for.
OCCUPATIONS = {
    "Brother Anselm": "sage",
    "The Tolliver crew": "muleteer",
    "Tam Ferrier": "man-at-arms",
    "Hask the toll-keeper": "scribe",
    "Abbess Wendreth": "healer",
    "Captain Roake": "sergeant",
}
DETAILS: dict[str, dict[str, object]] = {
    "Oda Brandt": {"tags": "veteran", "manner": "blunt; checks every strap twice"},
    "Pell": {"tags": "witness"},
    "Brother Anselm": {"place": "Wendreth Abbey", "tags": "clergy, spy"},
    "Hask the toll-keeper": {
        "place": "The toll house", "tags": "informer, moneylender",
        "goal": "to own every well on the road",
    },
    "Abbess Wendreth": {"place": "Wendreth Abbey", "tags": "clergy, patron", "revealed": True},
    "Captain Roake": {
        "place": "The salt flats", "tags": "bandit", "revealed": True,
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
        riders = save_faction(entry, name=FACTION, notes="Deserters, paid in **water**.")
        named = {npc.name: npc for npc in NPC.objects.filter(campaign=campaign, sheet="")}
        for npc in named.values():
            occupation = OCCUPATIONS.get(npc.name) or roles.get(npc.pk, "")
            details = DETAILS.get(npc.name, {})
            stats = _stats(campaign, occupation, npc.level or 1)
            faction = riders if npc.name in RIDERS else None
            store_npc(entry, npc, stats=stats, faction=faction, occupation=occupation, **details)
        entry.say(EntryKind.PEOPLE, "Everyone was given a sheet.")
    _add_history(campaign, gm)


def _stats(campaign: Campaign, occupation: str, level: int) -> Sheet:
    stats = typical_stats(campaign, occupation)
    if isinstance(stats, StatLine) and level > 1:
        return replace(stats, hit_points=(stats.hit_points or 1) * level, hit_dice=str(level))
    return stats


def _add_history(campaign: Campaign, gm: User) -> None:
    npcs = NPC.objects.filter(campaign=campaign)
    with open_entry(campaign, actor=gm) as entry:
        remember(
            entry,
            holder=Faction.objects.get(campaign=campaign, name=FACTION),
            character=campaign.character_set.get(name="Corvin"),
            feeling=Feeling.GRUDGE,
            what="burned their fodder at the toll house",
            happened=campaign.day - 20,
            consequence="Six riders lie in wait at the next ford",
            due=campaign.day,
        )
    with open_entry(campaign, actor=gm) as entry:
        if abbess := npcs.filter(name="Abbess Wendreth").first():
            remember(
                entry,
                holder=abbess,
                feeling=Feeling.DEBT,
                what="brought the reliquary home",
                happened=campaign.day - 9,
                consequence="A letter of safe conduct arrives",
                due=campaign.day + 12,
            )
            if anselm := npcs.filter(name="Brother Anselm").first():
                tie_npcs(entry, npc=abbess, kind="leader", other=anselm)
