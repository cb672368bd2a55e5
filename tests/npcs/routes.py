from npcs.models import NPC
from tests.routes import Routes

ROUTES = Routes(gm=("npcs:list", "npcs:add", "npcs:edit"))


def keys(table):
    return {"npc_id": NPC.objects.get(campaign=table.campaign, name="Oda Brandt").pk}


def secrets(table):
    table.post("npcs:add", name="XYZZY the hidden", description="XYZZY")
    oda = NPC.objects.get(campaign=table.campaign, name="Oda Brandt")
    table.post("npcs:edit", oda.pk, name=oda.name, description=oda.description, notes="XYZZY")
