from io import BytesIO
from tempfile import TemporaryFile
from typing import IO, Any

from django.contrib import messages
from django.http import FileResponse, Http404, HttpResponse
from django.views.decorators.http import require_safe

from campaign.core.access import for_gm
from campaign.core.models import Campaign
from campaign.core.requests import CampaignRequest, SignedInRequest, posted
from campaign.core.responses import show_form, start_once
from campaign.core.rules.refusal import Refusal

from ..archive.reading import import_campaign
from ..archive.writing import export_campaign
from ..forms import CampaignImportForm
from ..spreadsheets import SPREADSHEETS, as_csv


@for_gm
@require_safe
def spreadsheet(request: CampaignRequest, subject: str) -> Any:
    if subject not in SPREADSHEETS:
        raise Http404
    rows = BytesIO(as_csv(SPREADSHEETS[subject](request.campaign)))
    return _download(request, rows, f"{subject}.csv", "text/csv; charset=utf-8")


@for_gm
@require_safe
def export(request: CampaignRequest) -> Any:
    # Written out first, so that a slow download does not hold the campaign's lock.
    file = TemporaryFile()  # noqa: SIM115 (the response closes it)
    export_campaign(request.campaign, file)
    file.seek(0)
    return _download(request, file, f"week-{request.campaign.week}.json", "application/json")


def bring_in(request: SignedInRequest) -> HttpResponse:
    form = CampaignImportForm(posted(request), request.FILES or None)

    def start() -> Campaign:
        campaign = import_campaign(form.cleaned_data["file"], gm=request.user)
        messages.success(request, f"{campaign} is imported. Invite its players from Party.")
        return campaign

    if form.is_valid():
        try:
            return start_once(request, start)
        except Refusal as refusal:
            form.add_error("file", str(refusal))
    intro = "A campaign that Retinue exported becomes a new one here, with you as its GM."
    return show_form(request, form, title="Import a campaign", intro=intro, button="Import")


def _download(request: CampaignRequest, file: IO[bytes], name: str, kind: str) -> FileResponse:
    filename = f"{request.campaign.slug}-{name}"
    response = FileResponse(file, as_attachment=True, filename=filename, content_type=kind)
    response.block_size = 2**18
    return response
