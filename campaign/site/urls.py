from django.urls import include, path

from campaign.core import urls as core
from campaign.home import urls as home
from campaign.house_rules import urls as house_rules
from campaign.people import urls as people
from campaign.transfer import urls as transfer
from loyalty import urls as loyalty
from npcs import urls as npcs

campaign_patterns = [
    path("", include(home.campaign_patterns)),
    path("", include((loyalty.urlpatterns + people.among_loyalty, loyalty.app_name))),
    path("", include("loyalty.downtime.urls")),
    path("", include((npcs.urlpatterns + people.among_npcs, npcs.app_name))),
    path("", include("combat.urls")),
    path("", include("campaign.history.urls")),
    path("", include(people)),
    path("", include(house_rules.campaign_patterns)),
    path("", include(transfer.campaign_patterns)),
    path("", include(core.campaign_patterns)),
]

urlpatterns = [
    path("c/<slug:slug>/", include(campaign_patterns)),
    path("", include(home.site_patterns)),
    path("", include(house_rules.site_patterns)),
    path("", include(transfer.site_patterns)),
    path("", include(core.account_patterns)),
]
