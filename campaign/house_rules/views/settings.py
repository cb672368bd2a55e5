from functools import partial

from django.http import HttpResponse

from campaign.core.access import for_gm, journalled
from campaign.core.journal import OpenEntry
from campaign.core.live import live_page
from campaign.core.requests import CampaignRequest, posted
from campaign.core.responses import submit_cleaned
from campaign.core.services.campaigns import change_settings
from loyalty.services.scores import change_rules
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
    service = partial(change_settings, subject="name or calendar")
    return submit_cleaned(request, entry, form, service, title="Name and calendar")


@journalled
def rules(request: CampaignRequest, entry: OpenEntry) -> HttpResponse:
    form = RulesForm(posted(request), request.campaign)
    intro = "Nothing is lost by a change: changing back restores every standing."
    return submit_cleaned(request, entry, form, change_rules, title="Rules", intro=intro)


@journalled
def coins(request: CampaignRequest, entry: OpenEntry) -> HttpResponse:
    form = CoinsForm(posted(request), request.campaign)
    service = partial(change_settings, subject="coins or normal wages")
    return submit_cleaned(request, entry, form, service, title="Coins and normal wages")
