from django.urls import path

from campaign.core.access import by_role

from .views import bestiary, lists, people, sheets, ties

app_name = "npcs"
urlpatterns = [
    path("npcs/", by_role(gm=lists.npc_list, player=lists.people_met), name="list"),
    path("npcs/mark/<slug:mark>/", lists.mark, name="mark"),
    path("npcs/print/", lists.print_blocks, name="print"),
    path("npcs/new/", people.add, name="add"),
    path("npcs/new/<slug:sheet>/", sheets.sheet, name="add-with-sheet"),
    path("npcs/generate/", people.generate, name="generate"),
    path("npcs/skill-sets/", sheets.skill_sets, name="skill-sets"),
    path("npcs/<uuid:npc_id>/edit/", people.edit, name="edit"),
    path("npcs/<uuid:npc_id>/copy/", people.copy, name="copy"),
    path("npcs/<uuid:npc_id>/health/", people.health, name="health"),
    path("npcs/<uuid:npc_id>/portrait/", people.portrait, name="portrait"),
    path("npcs/<uuid:npc_id>/sheet/<slug:sheet>/", sheets.sheet, name="sheet"),
    path("npcs/<uuid:npc_id>/quantities/", sheets.quantities, name="quantities"),
    path("npcs/<uuid:npc_id>/checks/<slug:kind>/", sheets.check, name="check"),
    path("npcs/<uuid:npc_id>/checks/<slug:kind>/roll/", sheets.roll, name="roll"),
    path("npcs/<uuid:npc_id>/link/", ties.tie, name="tie"),
    path("npcs/<uuid:npc_id>/remember/", ties.remember, name="remember"),
    path("npcs/links/<uuid:tie_id>/cut/", ties.cut, name="cut"),
    path("npcs/memories/<uuid:memory_id>/", ties.amend, name="memory"),
    path("npcs/memories/<uuid:memory_id>/play-out/", ties.play_out, name="play-out"),
    path("npcs/bestiary/", bestiary.bestiary, name="bestiary"),
    path("npcs/bestiary/keep/", bestiary.keep, name="keep-as-kind"),
    path("npcs/bestiary/new/<slug:sheet>/", sheets.sheet, {"is_kind": True}, name="add-kind"),
    path("npcs/bestiary/<uuid:kind_id>/archive/", bestiary.archive, name="archive-kind"),
    path("npcs/bestiary/<uuid:kind_id>/turn-back/", bestiary.make_person, name="turn-back"),
    path("npcs/factions/", ties.factions, name="factions"),
    path("npcs/factions/new/", ties.edit_faction, name="add-faction"),
    path("npcs/factions/<uuid:faction_id>/", ties.faction, name="faction"),
    path("npcs/factions/<uuid:faction_id>/edit/", ties.edit_faction, name="edit-faction"),
    path("npcs/factions/<uuid:faction_id>/remember/", ties.remember, name="faction-remember"),
]
