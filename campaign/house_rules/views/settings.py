"""The settings page, and the dialogs that change it."""

from django.http import HttpResponse

from campaign.core.access import for_gm, journalled
from campaign.core.journal import OpenEntry
from campaign.core.live import live_page
from campaign.core.requests import CampaignRequest, posted
from campaign.core.responses import submit
from loyalty.standing import house_of, morale_of, rules_of

from ..forms import CalendarForm, CoinsForm, RulesForm


@for_gm
def settings(request: CampaignRequest) -> HttpResponse:
    context = {
        "loyalty": rules_of(request.campaign),
        "morale": morale_of(request.campaign),
        "house": house_of(request.campaign),
    }
    return live_page(request, "house_rules/settings.html", ["settings"], lambda: context)


@journalled
def calendar(request: CampaignRequest, entry: OpenEntry) -> HttpResponse:
    form = CalendarForm(posted(request), request.campaign)
    preview = "house_rules/calendar_preview.html"
    return submit(request, entry, form, form.save, title="Name and calendar", preview=preview)


@journalled
def rules(request: CampaignRequest, entry: OpenEntry) -> HttpResponse:
    form = RulesForm(posted(request), request.campaign)
    intro = "Nothing is lost by a change: changing back restores every standing."
    return submit(request, entry, form, form.save, title="Rules", intro=intro)


@journalled
def coins(request: CampaignRequest, entry: OpenEntry) -> HttpResponse:
    form = CoinsForm(posted(request), request.campaign)
    preview = "house_rules/coins_preview.html"
    return submit(request, entry, form, form.save, title="Coins and normal wages", preview=preview)
