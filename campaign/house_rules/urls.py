from django.urls import path

from .views import rulebook, settings

campaign_patterns = [
    path("settings/", settings.settings, name="settings"),
    path("settings/calendar/", settings.calendar, name="calendar"),
    path("settings/rules/", settings.rules, name="rules"),
    path("settings/coins/", settings.coins, name="coins"),
    path("settings/experience/", settings.experience, name="experience-rules"),
]

site_patterns = [
    path("rules/<slug:game>/", rulebook.chapter, name="rulebook"),
    path("credits/", rulebook.credits, name="credits"),
]
