from npcs.models import NPC
from tests.routes import Routes

ROUTES = Routes(gm=("npcs:list", "npcs:add", "npcs:edit"))


def keys(table):
    return {"npc_id": NPC.objects.get(campaign=table.campaign, name="Oda Brandt").pk}
