"""A user's list of campaigns, and starting another."""

from functools import partial

from django.http import HttpResponse
from django.shortcuts import render
from django.views.decorators.http import require_safe

from campaign.core.requests import SignedInRequest, posted
from campaign.core.responses import show_form, start_once

from ..forms import NewCampaignForm, SampleForm


@require_safe
def campaigns(request: SignedInRequest) -> HttpResponse:
    memberships = request.user.memberships.select_related("campaign").order_by("campaign__name")
    return render(request, "home/campaigns.html", {"memberships": memberships})


def new_campaign(request: SignedInRequest) -> HttpResponse:
    form = NewCampaignForm(posted(request))
    if not form.is_valid():
        return show_form(request, form, title="Start a campaign", button="Start")
    return start_once(request, partial(form.save, gm=request.user))


def sample(request: SignedInRequest) -> HttpResponse:
    form = SampleForm(posted(request))
    if not form.is_valid():
        intro = "Thirty weeks on the Salt Road, yours to try anything on."
        return show_form(request, form, title="The sample campaign", intro=intro, button="Open it")
    return start_once(request, partial(form.save, gm=request.user))
