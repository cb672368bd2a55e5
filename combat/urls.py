from django.urls import URLPattern, URLResolver, include, path

from campaign.core.access import by_role

from .forms.adding import AddForm
from .forms.aftermath import AftermathForm
from .forms.conflicts import ClockForm, ConflictForm, ConsequenceForm
from .forms.groups import MergeForm, PersonForm, SplitForm
from .forms.harm import CombatantConditionsForm, HarmForm
from .forms.hordes import BlastForm, OnslaughtForm, VolleyForm
from .forms.tracker import BreakForm, GiveWayForm
from .forms.turns import InitiativeForm
from .views import actions, cards, checks, encounters, marking, pages, rules, timers
from .views.actions import dialog, seat_dialog, seats_dialog

combatant_patterns = [
    path("", cards.card, name="card"),
    path("edit/", actions.edit, name="edit-combatant"),
    path("turn/", actions.give_turn, name="give-turn"),
    path("volley/", seat_dialog(VolleyForm), name="volley"),
    path("onslaught/", seat_dialog(OnslaughtForm), name="onslaught"),
    path("blast/", seat_dialog(BlastForm), name="blast"),
    path("break/", seat_dialog(BreakForm), name="break"),
    path("split/", seat_dialog(SplitForm), name="split"),
    path("person/", seat_dialog(PersonForm), name="make-person"),
]

# For one row or several, as in 3-4-7.
ticked_patterns = [
    path("harm/", seats_dialog(HarmForm), name="harm"),
    path("conditions/", seats_dialog(CombatantConditionsForm), name="conditions"),
    path("merge/", seats_dialog(MergeForm), name="merge"),
    path("remove/", actions.remove, name="remove"),
]

clock_patterns = [
    path("", actions.edit_clock, name="edit-clock"),
    path("tick/", actions.tick, name="tick"),
    path("untick/", actions.untick, name="untick"),
    path("begin/", actions.begin_phase, name="begin-phase"),
]

encounter_patterns: list[URLPattern | URLResolver] = [
    path("", pages.encounter, name="encounter"),
    path("edit/", pages.edit, name="edit"),
    path("copy/", encounters.copy, name="copy"),
    path("discard/", encounters.discard, name="discard"),
    path("party/", actions.add_party, name="add-party"),
    path("npcs/", dialog(AddForm), name="add-npcs"),
    path("add/<slug:group>/", actions.add, name="add"),
    path("reveal/", actions.reveal, name="reveal"),
    path("initiative/", dialog(InitiativeForm), name="initiative"),
    path("next/", actions.next_turn, name="next"),
    path("turn-order/", actions.turn_order, name="turn-order"),
    path("dice/", actions.dice, name="dice"),
    path("checks/<slug:check>/<slug:seats>/", checks.show, name="check"),
    path("checks/<slug:check>/<slug:seats>/roll/", checks.roll, name="roll"),
    path("fight-on/<slug:seats>/", actions.fight_on, name="fight-on"),
    path("give-way/", dialog(GiveWayForm), name="give-way"),
    path("conflict/", dialog(ConflictForm), name="conflict"),
    path("count-again/", timers.count_again, name="count-again"),
    path("consequence/", dialog(ConsequenceForm), name="consequence"),
    path("consequence/<int:consequence>/take/", actions.take, name="take"),
    path("clocks/new/", dialog(ClockForm), name="add-clock"),
    path("clocks/<int:clock>/", include(clock_patterns)),
    path("end/", dialog(AftermathForm), name="end"),
    path("<int:seat>/", include(combatant_patterns)),
    path("<slug:seats>/", include(ticked_patterns)),
]

app_name = "combat"
urlpatterns = [
    path("encounters/", by_role(gm=pages.encounters, player=pages.scenes), name="encounters"),
    path("retinue/<uuid:npc_id>/health/", marking.mark_health, name="mark-health"),
    path("encounters/new/", pages.prepare, name="prepare"),
    path("encounters/rules/", rules.edit, name="rules"),
    path("encounters/sheets/<uuid:character_id>/", pages.fighter, name="fighter"),
    path("encounters/log/<uuid:line_id>/", cards.line, name="line"),
    path("encounters/<uuid:encounter_id>/", include(encounter_patterns)),
]
