"""What middleware and the access decorators add to a request."""

from django.http import HttpRequest, QueryDict
from django_htmx.middleware import HtmxDetails

from .models import Campaign, Membership, User


class HtmxRequest(HttpRequest):
    htmx: HtmxDetails


class SignedInRequest(HtmxRequest):
    user: User


class CampaignRequest(SignedInRequest):
    campaign: Campaign
    member: Membership
    viewing_as: bool


def posted(request: HttpRequest) -> QueryDict | None:
    return request.POST if request.method == "POST" else None


def campaign_context(request: HttpRequest) -> dict[str, object]:
    if not hasattr(request, "member"):
        return {}
    member: Membership = request.member
    viewing_as = getattr(request, "viewing_as", False)
    return {
        "campaign": member.campaign,
        "member": member,
        # Appended to the links on a player's pages, to keep a GM in that player's view.
        "as_player": f"?as={member.pk}" if viewing_as else "",
    }
