from campaign.core.models import Character
from tests.npcs.helpers import named, picture
from tests.routes import Routes

ROUTES = Routes(members=("people:search", "people:portrait", "people:retinue"))


def keys(table):
    oda = named(table, "Oda Brandt")
    if not oda.portrait_id:
        table.post("npcs:portrait", oda.pk, picture=picture())
    isolde = Character.objects.get(campaign=table.campaign, name="Isolde")
    return {"people:retinue.character_id": isolde.pk}
