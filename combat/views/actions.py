"""What a GM does in an encounter. Each is a dialog or a button in front of one service."""

from collections.abc import Callable
from functools import partial
from typing import Any
from uuid import UUID

from django.http import Http404, HttpResponse
from django.urls import reverse
from django.views.decorators.http import require_POST
from django_htmx.http import reswap

from campaign.core.access import View, journalled
from campaign.core.journal import OpenEntry
from campaign.core.requests import CampaignRequest, posted
from campaign.core.responses import changed, done, submit_cleaned
from campaign.core.rules.refusal import Refusal

from ..fight import Fight
from ..forms.base import FightForm
from ..forms.combatants import FORMS
from ..forms.tracker import DiceBoxForm
from ..models import CombatantKind, Visibility
from ..services import log, roster
from .lookup import fight_of, subject_of

Service = Callable[..., Any]
# From a service's result, the address of a dialog to open next, or nothing.
Sequel = Callable[[Fight, Any], str]


def to_the_aftermath(fight: Fight, scene_ended: bool) -> str:
    return fight.address("combat:end") if scene_ended else ""


def to_an_estate(fight: Fight, result: None) -> str:
    keys = ([fight.campaign.slug, each.pk] for each in fight.unsettled_dead)
    return next((reverse("loyalty:settle-estate", args=each) for each in keys), "")


def dialog(form: type[FightForm], service: Service, *, leads_to: Sequel | None = None) -> View:

    @journalled
    def view(
        request: CampaignRequest, entry: OpenEntry, /, encounter_id: UUID, **keys: Any
    ) -> HttpResponse:
        fight = fight_of(request, encounter_id)
        return _submit(request, entry, fight, form, service, subject_of(fight, keys), leads_to)

    return view


def button(service: Service, *, quiet: bool = False, **arguments: Any) -> View:
    """A quiet one leaves it to the screen to show what it did."""

    @journalled
    @require_POST
    def view(
        request: CampaignRequest, entry: OpenEntry, /, encounter_id: UUID, **keys: Any
    ) -> HttpResponse:
        fight = fight_of(request, encounter_id)
        service(entry, fight=fight, **subject_of(fight, keys), **arguments)
        if quiet and request.htmx:
            return changed(reswap(HttpResponse(), "none"))
        return done(request, entry)

    return view


@journalled
def add(request: CampaignRequest, entry: OpenEntry, encounter_id: UUID, group: str) -> HttpResponse:
    if group not in FORMS or group == CombatantKind.CHARACTER:
        raise Http404
    fight = fight_of(request, encounter_id)
    return _submit(request, entry, fight, FORMS[group], roster.add_nameless, {})


@journalled
def edit(request: CampaignRequest, entry: OpenEntry, encounter_id: UUID, seat: int) -> HttpResponse:
    fight = fight_of(request, encounter_id)
    who = fight.at(seat)
    swarms = who.kind == CombatantKind.BAND and request.GET.get("as") == CombatantKind.SWARM
    form = FORMS[CombatantKind.SWARM if swarms else who.kind]
    return _submit(request, entry, fight, form, roster.edit_combatant, {"combatant": who})


@journalled
@require_POST
def reveal(request: CampaignRequest, entry: OpenEntry, encounter_id: UUID) -> HttpResponse:
    """The one whose `seat` is posted, or else everyone who is hidden."""
    fight = fight_of(request, encounter_id)
    visibility = request.POST.get("visibility", Visibility.FULL)
    if visibility not in Visibility.values:
        raise Http404
    hidden = [each for each in fight.everyone if each.visibility == Visibility.HIDDEN]
    whom = [fight.at(request.POST["seat"])] if "seat" in request.POST else hidden
    roster.set_visibility(entry, fight=fight, combatants=whom, visibility=visibility)
    return done(request, entry)


@journalled
@require_POST
def dice(request: CampaignRequest, entry: OpenEntry, encounter_id: UUID) -> HttpResponse:
    fight = fight_of(request, encounter_id)
    form = DiceBoxForm(request.POST, fight, {})
    if not form.is_valid():
        raise Refusal(form.errors["dice"][0])
    log.roll_dice(entry, fight=fight, **form.cleaned_data)
    return done(request, entry)


def _submit(
    request: CampaignRequest,
    entry: OpenEntry,
    fight: Fight,
    kind: type[FightForm],
    service: Service,
    subject: dict[str, Any],
    leads_to: Sequel | None = None,
) -> HttpResponse:
    if "combatant" in subject and subject["combatant"].kind not in kind.kinds:
        raise Http404
    form = kind(posted(request), fight, request.GET, **subject)
    is_the_page = not request.htmx or request.htmx.current_url_abs_path == request.get_full_path()
    return submit_cleaned(
        request,
        entry,
        form,
        partial(service, fight=fight, **subject),
        then=lambda _: fight.encounter.get_absolute_url() if is_the_page else "",
        then_ask=partial(leads_to, fight) if leads_to else None,
        title=form.title,
        intro=form.intro,
        button=form.button,
        preview=form.preview,
    )
