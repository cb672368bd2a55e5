"""What the Salt Road's NPCs are made of, and what they remember."""

from campaign.core.journal import open_entry
from campaign.core.models import Campaign, Character, User
from loyalty.models import Contract
from npcs.generator import typical_stats
from npcs.models import NPC, Faction, Feeling
from npcs.services import store_npc
from npcs.services.ties import remember, save_faction, tie_npcs

RIDERS = "The Salt Riders"
DETAILS: dict[str, dict[str, str | bool]] = {
    "Oda Brandt": {"tags": "veteran", "manner": "blunt; checks every strap twice"},
    "Pell": {"tags": "witness"},
    "Brother Anselm": {"occupation": "sage", "place": "Wendreth Abbey", "tags": "clergy, spy"},
    "The Tolliver cousins": {"occupation": "muleteer"},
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
        riders = save_faction(entry, name=RIDERS, notes="Deserters, paid in **water** and salt.")
        named = {}
        for npc in NPC.objects.filter(campaign=campaign):
            details = {"occupation": roles.get(npc.pk, "")} | DETAILS.get(npc.name, {})
            store_npc(entry, npc, stats=None, **details)
            stats = typical_stats(campaign, npc.occupation)
            rides = npc.name in ("Captain Roake", "Hask the toll-keeper")
            named[npc.name] = store_npc(entry, npc, stats=stats, faction=riders if rides else None)
        entry.say("Everyone was given a sheet.")
    _add_history(campaign, gm, named, riders)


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
