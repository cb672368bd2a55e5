from uuid import UUID

import segno
from django.conf import settings
from django.http import HttpResponse
from django.shortcuts import get_object_or_404, render
from django.urls import reverse
from django.views.decorators.http import require_POST

from ..access import for_gm, journalled
from ..forms.accounts import InvitationForm
from ..forms.base import PlainForm
from ..journal import OpenEntry
from ..models import Link
from ..presses import press_key
from ..requests import CampaignRequest, posted
from ..responses import go_to, show_form, submit
from ..services.campaigns import remove_member
from ..services.links import issue_link, spend_link


@for_gm
def invite(request: CampaignRequest) -> HttpResponse:
    initial = {"character": request.GET.get("character")}
    form = InvitationForm(posted(request), request.campaign, initial=initial)
    if not form.is_valid():
        return show_form(request, form, title="Invite someone", button="Make a link")
    path = issue_link(
        purpose=Link.Purpose.INVITATION,
        press=press_key(request),
        campaign=request.campaign,
        user=request.user,
        **form.cleaned_data,
    )
    url = settings.PUBLIC_URL + path if settings.PUBLIC_URL else request.build_absolute_uri(path)
    code = segno.make(url, micro=False).svg_data_uri(scale=6, light="#fff")
    here_only = not settings.PUBLIC_URL and request.get_host().startswith(("127.", "localhost"))
    return render(request, "core/invited.html", {"url": url, "code": code, "here_only": here_only})


@for_gm
@require_POST
def revoke(request: CampaignRequest, link_id: UUID) -> HttpResponse:
    spend_link(get_object_or_404(request.campaign.invitations, pk=link_id))
    return go_to(request, reverse("party", args=[request.campaign.slug]))


@journalled
def remove(request: CampaignRequest, entry: OpenEntry, member_id: UUID) -> HttpResponse:
    member = get_object_or_404(request.campaign.memberships, pk=member_id)
    leaving = member.user == request.user
    return submit(
        request,
        entry,
        PlainForm(posted(request)),
        lambda entry: remove_member(entry, member=member),
        then=lambda _: (
            reverse("campaigns") if leaving else reverse("party", args=[entry.campaign.slug])
        ),
        title=f"Remove {member}?",
        intro="They lose access at once. Their characters and hirelings stay.",
        button="Remove",
    )
