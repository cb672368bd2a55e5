from django.urls import path

from campaign.core.access import by_role
from campaign.people.retinue import retinue

from .views import campaigns, health, home, party

campaign_patterns = [
    path("", by_role(gm=home.home, player=retinue), name="home"),
    path("party/", party.party, name="party"),
    path("party/new/", party.add_character, name="add-character"),
    path("party/<uuid:character_id>/", party.edit_character, name="edit-character"),
    path("party/purses/<uuid:purse_id>/", party.edit_purse, name="edit-purse"),
]

site_patterns = [
    path("", campaigns.campaigns, name="campaigns"),
    path("new/", campaigns.new_campaign, name="new-campaign"),
    path("sample/", campaigns.sample, name="sample"),
    path("healthz", health.health, name="health"),
]
