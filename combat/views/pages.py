from functools import partial
from uuid import UUID

from django.http import HttpResponse

from campaign.core.access import fetch, for_gm, journalled
from campaign.core.journal import OpenEntry
from campaign.core.live import Context, live_page
from campaign.core.models import Character
from campaign.core.paging import page_of
from campaign.core.requests import CampaignRequest, posted
from campaign.core.responses import submit

from ..forms.encounters import EncounterForm
from ..forms.fighters import FighterForm
from ..models import Encounter, Fighter, Visibility
from ..reads import tracker
from ..reads.clocks import clock_rows
from ..reads.log import Log
from ..reads.player import read_scenes
from ..reads.prompts import next_move, read_prompts
from .lookup import fight_of


def encounters(request: CampaignRequest) -> HttpResponse:
    def read() -> Context:
        kept = Encounter.objects.filter(campaign=request.campaign, discarded=False)
        rows = kept.order_by("closed", "-added")
        return {
            "page": page_of(rows.values("id", "name", "round", "closed", "secret"), request, 25),
            "characters": request.campaign.character_set.filter(retired=False).values("id", "name"),
        }

    return live_page(request, "combat/encounters.html", ["encounters", "sheets"], read)


def scenes(request: CampaignRequest) -> HttpResponse:
    """A player's page. It draws on `reads.player` alone."""

    def read() -> Context:
        return {"scenes": read_scenes(request.campaign, request.member)}

    return live_page(request, "combat/scenes.html", ["scenes"], read)


@for_gm
def encounter(request: CampaignRequest, encounter_id: UUID) -> HttpResponse:
    def read() -> Context:
        fight = fight_of(request, encounter_id)
        sections = tracker.sections_of(fight)
        prompts, log = list(read_prompts(fight)), Log(fight)
        return {
            "fight": fight,
            "encounter": fight.encounter,
            "sections": sections,
            "move": next_move(prompts, sections[0].rows if fight.current else []),
            "prompts": prompts,
            "clocks": clock_rows(fight),
            "anyone_hidden": any(c.visibility == Visibility.HIDDEN for c in fight.everyone),
            "page": page_of(log, request, 12),
            "undo_url": log.undo_url(),
        }

    regions = ["heading", "moment", "turn", "order", "clocks", "log"]
    return live_page(request, "combat/encounter.html", regions, read)


@journalled
def prepare(request: CampaignRequest, entry: OpenEntry) -> HttpResponse:
    form = EncounterForm(posted(request), request.campaign)
    return submit(
        request,
        entry,
        form,
        form.save_to,
        then=Encounter.get_absolute_url,
        title="A new encounter",
        intro="Players see its name once it begins, and nothing before.",
        button="Prepare",
    )


@journalled
def edit(request: CampaignRequest, entry: OpenEntry, encounter_id: UUID) -> HttpResponse:
    fight = fight_of(request, encounter_id)
    form = EncounterForm(posted(request), request.campaign, fight.encounter)
    return submit(request, entry, form, partial(form.save_to, fight=fight), title="Name and notes")


@journalled
def fighter(request: CampaignRequest, entry: OpenEntry, character_id: UUID) -> HttpResponse:
    character = fetch(Character, request.campaign, character_id)
    sheet = Fighter.objects.filter(character=character).first() or Fighter(character=character)
    form = FighterForm(posted(request), request.campaign, sheet)
    return submit(
        request,
        entry,
        form,
        form.save_to,
        title=f"{character} in a fight",
        intro="Typed once, and used by every encounter. Anything may be left blank.",
    )
