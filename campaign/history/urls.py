from django.urls import path

from .views import journal, undo

urlpatterns = [
    path("journal/", journal.journal, name="journal"),
    path("journal/<uuid:entry_id>/", journal.entry_details, name="entry"),
    path("journal/<uuid:entry_id>/undo/", undo.undo_entry, name="undo"),
    path("journal/<uuid:entry_id>/redo/", undo.redo_entry, name="redo"),
]
