from loyalty.models import Contract
from npcs.models import NPC, Faction, Item

from .helpers import GOBLIN, named, picture


def edit_npcs_in_secret(table):
    def act(name, /, *keys, **data):
        revision = table.campaign.revision
        table.post(f"npcs:{name}", *keys, **data)
        assert table.campaign.revision > revision, name

    table.campaign.refresh_from_db()
    act("add", name="XYZZY the hidden", description="XYZZY")
    act("add-faction", name="XYZZY", notes="XYZZY")
    hidden, faction = named(table, "XYZZY the hidden"), Faction.objects.get(name="XYZZY")
    act("portrait", hidden.pk, picture=picture())
    act("faction-remember", faction.pk, what="XYZZY", feeling="debt")
    act("generate", **{"name-0": "XYZZY made up", "keep-0": "on"})
    act("skill-sets", **{f"set_{number}": f"XYZZY {number}" for number in range(1, 6)})
    revealed = NPC.objects.filter(campaign=table.campaign, revealed=True)
    for npc in {named(table, "Oda Brandt"), *revealed}:
        public = {"name": npc.name, "description": npc.description}
        secret = dict.fromkeys(["notes", "occupation", "place", "tags", "manner", "goal"], "XYZZY")
        act("sheet", npc.pk, "hack100", **GOBLIN | public | {"innate": "XYZZY"})
        act("edit", npc.pk, **public, **secret, faction=faction.pk)
        act("quantities", npc.pk)
        act("health", npc.pk, health=1)
        act("roll", npc.pk, "opposed", opponent="XYZZY")
        act("tie", npc.pk, relation="Led by", other=hidden.name)
        act("remember", npc.pk, what="XYZZY", feeling="grudge", consequence="XYZZY", due="today")
        act("copy", npc.pk, name=f"XYZZY {npc.name}", copies=2)
        act("mark", "archive", who=npc.pk)
    handle_gear_in_secret(table)


def handle_gear_in_secret(table):
    def act(name, /, *keys, **data):
        revision = table.campaign.revision
        table.post(f"loyalty:{name}", *keys, **data)
        assert table.campaign.revision > revision, name

    serving = Contract.objects.serving().filter(campaign=table.campaign)
    unseen = serving.filter(shows_sheet=False).values_list("bond__npc", flat=True)
    for npc in [named(table, "XYZZY the hidden").pk, *unseen]:
        act("add-gear", query=f"?who={npc}", text="2 XYZZY (lent, weighs 9)", whose="own")
        act("item-act", Item.objects.held().get(carrier=npc, name="XYZZY").pk, "use", quantity=1)
    act("add-gear", text="XYZZY hoard", whose="party")
    for item in Item.objects.held().filter(campaign=table.campaign).exclude(claim="stolen"):
        seen = {"name": item.name, "quantity": item.quantity}
        seen["light"] = "" if item.light is None else item.light
        seen["weight"] = "" if item.weight is None else item.weight / 100
        seen["whose"] = "own" if item.claim == "own" else item.owner_id or "party"
        act("item", item.pk, **seen, note="XYZZY", value=table.campaign.format_money(7700))
