from django.urls import path

from campaign.core.access import by_role
from loyalty.views import roster

from . import person, portraits, printing, retinue, search

app_name = "people"
urlpatterns = [
    path("search/", by_role(gm=search.as_gm, player=search.as_player), name="search"),
    path("portraits/<uuid:npc_id>/", portraits.portrait, name="portrait"),
    path(
        "party/<uuid:character_id>/retinue/",
        by_role(gm=printing.as_gm, player=printing.as_player),
        name="retinue",
    ),
]

# These pages join the facts of several apps, but have their addresses among one app's routes.
among_npcs = [path("npcs/<uuid:npc_id>/", person.page, name="page")]
among_loyalty = [
    path("retinue/", by_role(gm=roster.roster, player=retinue.retinue), name="roster"),
    path(
        "retinue/<uuid:npc_id>/",
        by_role(gm=person.with_standing, player=retinue.servant),
        name="hireling",
    ),
]
