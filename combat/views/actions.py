"""What a GM does in an encounter. Each is a dialog or a button in front of one service."""

from uuid import UUID

from django.http import Http404, HttpResponse
from django.views.decorators.http import require_POST
from django_htmx.http import reswap

from campaign.core.access import View, journalled
from campaign.core.journal import OpenEntry
from campaign.core.requests import CampaignRequest, posted
from campaign.core.responses import changed, done, submit
from campaign.core.rules.refusal import Refusal

from ..forms.base import FightForm, SeatForm, SeatsForm
from ..forms.combatants import FORMS
from ..forms.conflicts import ClockForm
from ..forms.tracker import DiceBoxForm
from ..models import CombatantKind, Visibility
from ..services import clocks, conflicts, morale, removal, roster, turns
from ..services.visibility import set_visibility
from .lookup import fight_of, on_the_list, seated


def dialog(form_class: type[FightForm]) -> View:
    @journalled
    def view(request: CampaignRequest, entry: OpenEntry, encounter_id: UUID) -> HttpResponse:
        fight = fight_of(request, encounter_id)
        return _submit(request, entry, form_class(posted(request), fight, request.GET))

    return view


def seat_dialog(form_class: type[SeatForm]) -> View:
    @journalled
    def view(
        request: CampaignRequest, entry: OpenEntry, encounter_id: UUID, seat: int
    ) -> HttpResponse:
        fight = fight_of(request, encounter_id)
        [who] = on_the_list(fight, seat)
        if who.kind not in form_class.kinds:
            raise Http404
        return _submit(request, entry, form_class(posted(request), fight, request.GET, who))

    return view


def seats_dialog(form_class: type[SeatsForm]) -> View:
    @journalled
    def view(
        request: CampaignRequest, entry: OpenEntry, encounter_id: UUID, seats: str
    ) -> HttpResponse:
        fight = fight_of(request, encounter_id)
        form = form_class(posted(request), fight, request.GET, on_the_list(fight, seats))
        return _submit(request, entry, form)

    return view


@journalled
def add(request: CampaignRequest, entry: OpenEntry, encounter_id: UUID, group: str) -> HttpResponse:
    if group not in FORMS or group == CombatantKind.CHARACTER:
        raise Http404
    fight = fight_of(request, encounter_id)
    return _submit(request, entry, FORMS[group](posted(request), fight, request.GET))


@journalled
def edit(request: CampaignRequest, entry: OpenEntry, encounter_id: UUID, seat: int) -> HttpResponse:
    fight = fight_of(request, encounter_id)
    who = fight.at(seat)
    swarms = who.kind == CombatantKind.BAND and request.GET.get("as") == CombatantKind.SWARM
    form_class = FORMS[CombatantKind.SWARM if swarms else who.kind]
    return _submit(request, entry, form_class(posted(request), fight, request.GET, who))


@journalled
def edit_clock(
    request: CampaignRequest, entry: OpenEntry, encounter_id: UUID, clock: int
) -> HttpResponse:
    fight = fight_of(request, encounter_id)
    form = ClockForm(posted(request), fight, request.GET, fight.clock(clock))
    return _submit(request, entry, form)


@journalled
@require_POST
def add_party(request: CampaignRequest, entry: OpenEntry, encounter_id: UUID) -> HttpResponse:
    roster.add_party(entry, fight=fight_of(request, encounter_id))
    return done(request, entry)


@journalled
@require_POST
def next_turn(request: CampaignRequest, entry: OpenEntry, encounter_id: UUID) -> HttpResponse:
    fight = fight_of(request, encounter_id)
    if request.POST.get("seen", fight.moment) != fight.moment:
        raise Refusal("The turn had moved on in another tab, so it was not passed again.")
    turns.next_turn(entry, fight=fight)
    return _redraw(request, entry)


@journalled
@require_POST
def give_turn(
    request: CampaignRequest, entry: OpenEntry, encounter_id: UUID, seat: int
) -> HttpResponse:
    fight = fight_of(request, encounter_id)
    turns.give_turn(entry, fight=fight, combatant=fight.at(seat), again="again" in request.POST)
    return _redraw(request, entry)


@journalled
@require_POST
def turn_order(request: CampaignRequest, entry: OpenEntry, encounter_id: UUID) -> HttpResponse:
    by_side = request.POST.get("by") == "side"
    turns.set_turn_order(entry, fight=fight_of(request, encounter_id), by_side=by_side)
    return done(request, entry)


@journalled
@require_POST
def remove(
    request: CampaignRequest, entry: OpenEntry, encounter_id: UUID, seats: str
) -> HttpResponse:
    fight = fight_of(request, encounter_id)
    removal.remove(entry, fight=fight, combatants=seated(fight, seats))
    return done(request, entry)


@journalled
@require_POST
def fight_on(
    request: CampaignRequest, entry: OpenEntry, encounter_id: UUID, seats: str
) -> HttpResponse:
    fight = fight_of(request, encounter_id)
    trigger = request.GET.get("trigger", "")
    morale.let_pass(entry, fight=fight, troops=seated(fight, seats), trigger=trigger)
    return _redraw(request, entry)


@journalled
@require_POST
def take(
    request: CampaignRequest, entry: OpenEntry, encounter_id: UUID, consequence: int
) -> HttpResponse:
    fight = fight_of(request, encounter_id)
    conflicts.take_consequence(entry, fight=fight, consequence=fight.consequence(consequence))
    return done(request, entry)


@journalled
@require_POST
def tick(
    request: CampaignRequest, entry: OpenEntry, encounter_id: UUID, clock: int
) -> HttpResponse:
    fight = fight_of(request, encounter_id)
    clocks.tick_clock(entry, fight=fight, clock=fight.clock(clock), ticks=1)
    return _redraw(request, entry)


@journalled
@require_POST
def untick(
    request: CampaignRequest, entry: OpenEntry, encounter_id: UUID, clock: int
) -> HttpResponse:
    fight = fight_of(request, encounter_id)
    clocks.tick_clock(entry, fight=fight, clock=fight.clock(clock), ticks=-1)
    return _redraw(request, entry)


@journalled
@require_POST
def begin_phase(
    request: CampaignRequest, entry: OpenEntry, encounter_id: UUID, clock: int
) -> HttpResponse:
    fight = fight_of(request, encounter_id)
    clocks.begin_phase(entry, fight=fight, clock=fight.clock(clock))
    return done(request, entry)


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
    set_visibility(entry, fight=fight, combatants=whom, visibility=visibility)
    return done(request, entry)


@journalled
@require_POST
def dice(request: CampaignRequest, entry: OpenEntry, encounter_id: UUID) -> HttpResponse:
    form = DiceBoxForm(request.POST, fight_of(request, encounter_id), request.GET)
    if not form.is_valid():
        raise Refusal(form.errors["dice"][0])
    form.save(entry)
    return done(request, entry)


def _redraw(request: CampaignRequest, entry: OpenEntry) -> HttpResponse:
    """Answer without a message, where the screen itself shows what was done."""
    if request.htmx:
        return changed(reswap(HttpResponse(), "none"))
    return done(request, entry)


def _submit(request: CampaignRequest, entry: OpenEntry, form: FightForm) -> HttpResponse:
    is_the_page = not request.htmx or request.htmx.current_url_abs_path == request.get_full_path()
    return submit(
        request,
        entry,
        form,
        form.save,
        then=lambda _: form.fight.encounter.get_absolute_url() if is_the_page else "",
        then_ask=lambda _: form.next_dialog(),
        title=form.title,
        intro=form.intro,
        button=form.button,
        preview=form.preview,
    )
