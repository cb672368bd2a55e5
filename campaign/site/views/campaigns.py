from django.contrib.auth.decorators import login_not_required
from django.db import connection
from django.http import HttpRequest, HttpResponse
from django.shortcuts import render
from django.urls import reverse
from django.views.decorators.http import require_safe

from campaign.core.requests import SignedInRequest, posted
from campaign.core.responses import go_to, show_form
from campaign.core.services.campaigns import start_campaign

from ..forms import NewCampaignForm, SampleForm
from ..sample.play import play_sample


@require_safe
def campaigns(request: SignedInRequest) -> HttpResponse:
    memberships = request.user.memberships.select_related("campaign").order_by("campaign__name")
    return render(request, "site/campaigns.html", {"memberships": memberships})


def new_campaign(request: SignedInRequest) -> HttpResponse:
    form = NewCampaignForm(posted(request))
    if not form.is_valid():
        return show_form(request, form, title="Start a campaign", button="Start")
    campaign = start_campaign(gm=request.user, **form.cleaned_data)
    return go_to(request, reverse("home", args=[campaign.slug]))


def sample(request: SignedInRequest) -> HttpResponse:
    form = SampleForm(posted(request))
    if not form.is_valid():
        intro = "Thirty weeks on the Salt Road, yours to try anything on."
        return show_form(request, form, title="The sample campaign", intro=intro, button="Open it")
    campaign = play_sample(gm=request.user, preset=form.cleaned_data["preset"])
    return go_to(request, campaign.get_absolute_url())


@login_not_required
@require_safe
def health(request: HttpRequest) -> HttpResponse:
    connection.ensure_connection()
    return HttpResponse("ok", content_type="text/plain")
