from django.urls import path

from . import views

app_name = "npcs"
urlpatterns = [
    path("npcs/", views.npc_list, name="list"),
    path("npcs/new/", views.add, name="add"),
    path("npcs/<uuid:npc_id>/edit/", views.edit, name="edit"),
]
