from django.urls import URLPattern, URLResolver, include, path

from campaign.core import urls as core
from campaign.core.access import by_role
from loyalty.views.player import retinue

from .data import urls as data
from .undo import views as undo
from .views import campaigns, home, journal, party, rulebook, settings

campaign_patterns: list[URLPattern | URLResolver] = [
    path("", by_role(gm=home.home, player=retinue), name="home"),
    path("", include("loyalty.urls")),
    path("", include("npcs.urls")),
    path("", include("combat.urls")),
    path("", include(data.campaign_patterns)),
    path("", include("campaign.site.people.urls")),
    path("", include(core.campaign_patterns)),
    path("journal/", journal.journal, name="journal"),
    path("journal/<uuid:entry_id>/", journal.entry_details, name="entry"),
    path("journal/<uuid:entry_id>/undo/", undo.undo_entry, name="undo"),
    path("journal/<uuid:entry_id>/redo/", undo.redo_entry, name="redo"),
    path("party/", party.party, name="party"),
    path("party/new/", party.add_character, name="add-character"),
    path("party/<uuid:character_id>/", party.edit_character, name="edit-character"),
    path("party/purses/<uuid:purse_id>/", party.edit_purse, name="edit-purse"),
    path("settings/", settings.settings, name="settings"),
    path("settings/calendar/", settings.calendar, name="calendar"),
    path("settings/rules/", settings.rules, name="rules"),
    path("settings/coins/", settings.coins, name="coins"),
]

urlpatterns = [
    path("c/<slug:slug>/", include(campaign_patterns)),
    path("", campaigns.campaigns, name="campaigns"),
    path("new/", campaigns.new_campaign, name="new-campaign"),
    path("sample/", campaigns.sample, name="sample"),
    path("rules/<slug:game>/", rulebook.chapter, name="rulebook"),
    path("credits/", rulebook.credits, name="credits"),
    path("healthz", campaigns.health, name="health"),
    path("", include(core.account_patterns)),
    path("", include(data.site_patterns)),
]
