from django.http import HttpResponse

from campaign.core.access import journalled
from campaign.core.journal import OpenEntry
from campaign.core.requests import CampaignRequest, posted
from campaign.core.responses import submit

from ..forms.rules import FightRulesForm


@journalled
def edit(request: CampaignRequest, entry: OpenEntry) -> HttpResponse:
    form = FightRulesForm(posted(request), request.campaign)
    intro = "Open encounters follow a change from their next blow. Nobody falls or rises by it."
    return submit(request, entry, form, form.save_to, title="Rules for fights", intro=intro)
