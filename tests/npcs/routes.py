from npcs.models import NPC, Faction, Memory, Tie
from npcs.services.ties import remember, save_faction, tie_npcs
from tests.routes import Routes

from .helpers import GOBLIN, named, picture

GM_ONLY = (
    "mark print add add-with-sheet generate skill-sets page edit copy health portrait sheet "
    "quantities check roll tie remember cut memory play-out factions add-faction faction "
    "edit-faction faction-remember"
)
ROUTES = Routes(
    members=("npcs:list",),
    gm=tuple(f"npcs:{name}" for name in GM_ONLY.split()),
    queries=dict.fromkeys(["npcs:print", "npcs:mark"], "?who={npc_id}"),
)


def keys(table):
    oda, ours = named(table, "Oda Brandt"), {"campaign": table.campaign}
    faction = Faction.objects.filter(**ours).first() or table.do(save_faction, name="The Watch")
    memory = Memory.objects.filter(**ours).first() or table.do(remember, holder=faction, what="-")
    tie = Tie.objects.filter(**ours).first() or table.do(
        tie_npcs, npc=oda, kind="kin", other=named(table, "Pell")
    )
    return {
        "npc_id": oda.pk,
        "faction_id": faction.pk,
        "memory_id": memory.pk,
        "tie_id": tie.pk,
        "mark": "archive",
        "sheet": table.campaign.sheet,
        "npcs:sheet.sheet": "hack100",
        "npcs:check.kind": "task",
        "npcs:roll.kind": "task",
    }


def secrets(table):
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
