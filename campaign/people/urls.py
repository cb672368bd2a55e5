from django.urls import path

from campaign.core.access import by_role

from . import portraits, printing, search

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
