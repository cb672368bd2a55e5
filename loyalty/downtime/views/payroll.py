from django.http import HttpResponse

from campaign.core.access import for_gm
from campaign.core.live import live_page
from campaign.core.requests import CampaignRequest

from ..reads.payroll import read_payrolls


@for_gm
def payroll(request: CampaignRequest) -> HttpResponse:
    return live_page(
        request,
        "downtime/payroll.html",
        ["payrolls"],
        lambda: {"payrolls": read_payrolls(request.campaign)},
    )
