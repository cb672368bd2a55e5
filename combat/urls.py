from django.urls import URLPattern, URLResolver, include, path

from campaign.core.access import by_role

from .forms.conflicts import ClockForm, ConflictForm, ConsequenceForm
from .forms.encounters import NPCsForm
from .forms.hordes import BlastForm, OnslaughtForm, VolleyForm
from .forms.tracker import (
    AftermathForm,
    BreakForm,
    CombatantConditionsForm,
    GiveWayForm,
    HarmForm,
    InitiativeForm,
)
from .services import aftermath, clocks, conflicts, harm, hordes, morale, roster, turns
from .views import actions, checks, pages
from .views.actions import button, dialog

combatant_patterns = [
    path("", pages.card, name="card"),
    path("edit/", actions.edit, name="edit-combatant"),
    path("turn/", button(turns.give_turn, quiet=True), name="give-turn"),
    path("harm/", dialog(HarmForm, harm.hurt), name="harm"),
    path("conditions/", dialog(CombatantConditionsForm, harm.set_conditions), name="conditions"),
    path("volley/", dialog(VolleyForm, hordes.volley), name="volley"),
    path("onslaught/", dialog(OnslaughtForm, hordes.attack_horde), name="onslaught"),
    path("blast/", dialog(BlastForm, hordes.blast_horde), name="blast"),
    path("break/", dialog(BreakForm, morale.break_swarm), name="break"),
]

clock_patterns = [
    path("", dialog(ClockForm, clocks.save_clock), name="edit-clock"),
    path("tick/", button(clocks.tick_clock, quiet=True, ticks=1), name="tick"),
    path("untick/", button(clocks.tick_clock, quiet=True, ticks=-1), name="untick"),
    path("begin/", button(clocks.begin_phase), name="begin-phase"),
]

encounter_patterns: list[URLPattern | URLResolver] = [
    path("", pages.encounter, name="encounter"),
    path("edit/", pages.edit, name="edit"),
    path("party/", button(roster.add_party), name="add-party"),
    path("npcs/", dialog(NPCsForm, roster.add_npcs), name="add-npcs"),
    path("add/<slug:group>/", actions.add, name="add"),
    path("reveal/", actions.reveal, name="reveal"),
    path("initiative/", dialog(InitiativeForm, turns.set_initiative), name="initiative"),
    path("next/", button(turns.next_turn, quiet=True), name="next"),
    path("dice/", actions.dice, name="dice"),
    path("checks/<slug:check>/<slug:seats>/", checks.show, name="check"),
    path("checks/<slug:check>/<slug:seats>/roll/", checks.roll, name="roll"),
    path("fight-on/<slug:seats>/", button(morale.let_pass, quiet=True), name="fight-on"),
    path(
        "give-way/",
        dialog(GiveWayForm, morale.give_way, leads_to=actions.to_the_aftermath),
        name="give-way",
    ),
    path("conflict/", dialog(ConflictForm, conflicts.set_conflict), name="conflict"),
    path("consequence/", dialog(ConsequenceForm, conflicts.impose), name="consequence"),
    path("consequence/<int:consequence>/take/", button(conflicts.take_consequence), name="take"),
    path("clocks/new/", dialog(ClockForm, clocks.save_clock), name="add-clock"),
    path("clocks/<int:clock>/", include(clock_patterns)),
    path(
        "end/",
        dialog(AftermathForm, aftermath.close_encounter, leads_to=actions.to_an_estate),
        name="end",
    ),
    path("<int:seat>/", include(combatant_patterns)),
]

app_name = "combat"
urlpatterns = [
    path("encounters/", by_role(gm=pages.encounters, player=pages.scenes), name="encounters"),
    path("encounters/new/", pages.prepare, name="prepare"),
    path("encounters/horde-rules/", pages.horde_rules, name="horde-rules"),
    path("encounters/sheets/<uuid:character_id>/", pages.fighter, name="fighter"),
    path("encounters/log/<uuid:line_id>/", pages.line, name="line"),
    path("encounters/<uuid:encounter_id>/", include(encounter_patterns)),
]
