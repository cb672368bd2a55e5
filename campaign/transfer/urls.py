from django.urls import path

from .views import campaigns, npcs

campaign_patterns = [
    path("npcs/import/", npcs.confirm, name="import-npcs"),
    path("npcs/import/preview/", npcs.preview, name="preview-npcs"),
    path("export/campaign.json", campaigns.export, name="export-campaign"),
    path("export/<slug:subject>.csv", campaigns.spreadsheet, name="export-spreadsheet"),
]
site_patterns = [path("import/", campaigns.bring_in, name="import-campaign")]
