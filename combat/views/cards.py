"""A closer look at one row, or at one line of the log."""

from uuid import UUID

from django.http import HttpResponse
from django.template.response import TemplateResponse
from django.urls import reverse

from campaign.core.access import fetch, for_gm
from campaign.core.live import Context
from campaign.core.requests import CampaignRequest
from npcs.forms.rolls import ROLL_FORMS

from ..models import Line, Visibility
from ..reads import tracker
from ..reads.prompts import morale_url, morale_urls
from ..reads.rolls import wound_inputs
from ..services.persons import why_no_person
from ..sheets import Sheets
from ..troops import Troops
from .lookup import fight_of


@for_gm
def card(request: CampaignRequest, encounter_id: UUID, seat: int) -> HttpResponse:
    fight = fight_of(request, encounter_id)
    who = fight.at(seat)
    troops = Troops(fight.campaign, [who])
    sheets = Sheets([who], troops.npcs)
    npc = sheets.npc(who)
    roll = next((kind for kind, form in ROLL_FORMS.items() if npc and form.sheet == npc.sheet), "")
    context = {
        "fight": fight,
        "who": who,
        "vitals": tracker.vitals_of(fight, who).words,
        "notes": [
            who.get_side_display(),
            *tracker.whose(troops, who),
            *tracker.notes_on(fight, who),
        ],
        "attacks": list(tracker.attacks_of(fight, who, fight.horde_sides)),
        "morale_url": who.checks_morale and morale_url(fight, [who]),
        "morale_urls": morale_urls(fight, who),
        "has_acted": fight.has_acted(who),
        "lines": tracker.stat_lines_of(sheets, who),
        "npc": npc,
        "could_be_a_person": not why_no_person(who),
        "roll_url": roll
        and reverse(
            "npcs:check",
            args=[request.campaign.slug, who.sheet_id, roll],
            query=wound_inputs(who, npc),
        ),
        "visibilities": Visibility.choices,
    }
    return _dialog_or_page(request, "combat/card.html", context)


@for_gm
def line(request: CampaignRequest, line_id: UUID) -> HttpResponse:
    found = fetch(Line.objects.select_related("roll"), request.campaign, line_id)
    return _dialog_or_page(request, "combat/line.html", {"line": found})


def _dialog_or_page(request: CampaignRequest, template: str, context: Context) -> HttpResponse:
    return TemplateResponse(request, f"{template}#body" if request.htmx else template, context)
