from uuid import UUID

from django.db.models import Exists, OuterRef
from django.http import HttpResponse
from django.urls import reverse
from django.views.decorators.http import require_POST

from campaign.core.access import fetch, for_gm, journalled
from campaign.core.journal import OpenEntry
from campaign.core.live import Context, live_page
from campaign.core.paging import page_of
from campaign.core.requests import CampaignRequest, posted
from campaign.core.responses import done, submit

from ..forms.recruiting import AdvertForm
from ..models import Advert, Applicant, Bond, Contract
from ..reads.board import listings
from ..services import recruiting


@for_gm
def board(request: CampaignRequest) -> HttpResponse:
    campaign = request.campaign

    def read() -> Context:
        people = ("npc", "character__estate")
        waiting = Applicant.objects.filter(campaign=campaign, waiting=True).select_related(*people)
        adverts = Advert.objects.filter(campaign=campaign, answered=False).select_related(
            "character"
        )
        captives = Bond.objects.held().filter(campaign=campaign).select_related(*people)
        veterans_first = Exists(Contract.objects.filter(bond__npc=OuterRef("npc"))).desc()
        page = page_of(
            waiting.order_by(veterans_first, "character__name", "npc__name", "id"), request, 15
        )
        return {
            "page": page,
            "applicants": listings(page.items),
            "adverts": adverts.order_by("due", "id"),
            "captives": listings(list(captives.order_by("npc__name", "id"))),
        }

    return live_page(request, "loyalty/recruiting.html", ["board"], read)


@journalled
def advertise(request: CampaignRequest, entry: OpenEntry) -> HttpResponse:
    form = AdvertForm(posted(request), request.campaign)
    return submit(
        request,
        entry,
        form,
        form.save,
        then=lambda _: reverse("loyalty:recruiting", args=[request.campaign.slug]),
        title="Advertise for hirelings",
        button="Put the word out",
    )


@journalled
@require_POST
def accept(request: CampaignRequest, entry: OpenEntry, applicant_id: UUID) -> HttpResponse:
    recruiting.accept(entry, applicant=_applicant(request, applicant_id))
    return done(request, entry)


@journalled
@require_POST
def discard(request: CampaignRequest, entry: OpenEntry, applicant_id: UUID) -> HttpResponse:
    recruiting.discard(entry, applicant=_applicant(request, applicant_id))
    return done(request, entry)


def _applicant(request: CampaignRequest, key: UUID) -> Applicant:
    return fetch(Applicant.objects.select_related("npc", "character"), request.campaign, key)
