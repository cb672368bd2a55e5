from django.http import HttpResponse

from campaign.core.access import journalled
from campaign.core.journal import OpenEntry
from campaign.core.models import Purse
from campaign.core.requests import CampaignRequest, posted
from campaign.core.responses import submit
from loyalty.models import Contract, Whereabouts

from ..forms.treasure import TreasureForm


@journalled
def treasure(request: CampaignRequest, entry: OpenEntry) -> HttpResponse:
    campaign = request.campaign
    purses = Purse.objects.filter(campaign=campaign).exclude(owner__retired=True)
    here = Contract.objects.serving().filter(campaign=campaign, whereabouts=Whereabouts.PRESENT)
    form = TreasureForm(
        posted(request),
        campaign,
        list(purses.select_related("owner__estate").order_by("owner__name")),
        here.with_people().order_by("bond__npc__name"),
    )
    return submit(
        request,
        entry,
        form,
        form.save,
        title="Divide treasure",
        intro="100% is one full share.",
        preview="downtime/treasure_preview.html",
        button="Divide",
    )
