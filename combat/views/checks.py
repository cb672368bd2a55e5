from uuid import UUID

from django.http import Http404, HttpResponse
from django.views.decorators.http import require_POST

from campaign.core.access import for_gm, journalled
from campaign.core.journal import OpenEntry
from campaign.core.requests import CampaignRequest
from campaign.core.rules.words import listed
from campaign.core.views.checks import Panel, panel_inputs, roll_panel, show_panel

from ..forms.checks import fight_check_forms
from .lookup import fight_of, on_the_list


@for_gm
def show(request: CampaignRequest, encounter_id: UUID, check: str, seats: str) -> HttpResponse:
    return show_panel(request, _panel(request, encounter_id, check, seats))


@journalled
@require_POST
def roll(
    request: CampaignRequest, entry: OpenEntry, encounter_id: UUID, check: str, seats: str
) -> HttpResponse:
    return roll_panel(request, entry, _panel(request, encounter_id, check, seats))


def _panel(request: CampaignRequest, encounter_id: UUID, check: str, seats: str) -> Panel:
    fight = fight_of(request, encounter_id)
    form, subjects = fight_check_forms(request.campaign).get(check), on_the_list(fight, seats)
    if not (form and form.suits(subjects)):
        raise Http404
    return Panel(
        form=form(panel_inputs(request, form), fight, subjects),
        url=fight.address("combat:check", check, seats),
        roll_url=fight.address("combat:roll", check, seats),
        heading=f"{form.defines.title}: {listed([each.name for each in subjects])}",
    )
