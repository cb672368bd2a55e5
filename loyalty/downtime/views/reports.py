"""Reading the weeks' reports, and the GM's revising and releasing of them."""

from uuid import UUID

from django.http import HttpResponse
from django.shortcuts import get_object_or_404
from django.views.decorators.http import require_POST

from campaign.core.access import fetch, for_members, journalled
from campaign.core.journal import OpenEntry
from campaign.core.live import Context, live_page
from campaign.core.paging import page_of
from campaign.core.requests import CampaignRequest, posted
from campaign.core.responses import done, submit

from ..forms.reports import ReportForm
from ..models import Report
from ..reads.reports import as_markdown, read_archive, reports_for
from ..services.reports import release_reports


@for_members
def archive(request: CampaignRequest) -> HttpResponse:
    def read() -> Context:
        return {"page": page_of(read_archive(request.member), request, 25)}

    return live_page(request, "downtime/reports.html", ["reports"], read)


@for_members
def report(request: CampaignRequest, report_id: UUID) -> HttpResponse:
    """A player's own report. The GM gets every report of that week."""

    def read() -> Context:
        reports = reports_for(request.member)
        shown = [get_object_or_404(reports, pk=report_id)]
        if request.member.is_gm:
            shown = list(reports.filter(entry=shown[0].entry_id).order_by("sequence"))
        return {
            "reports": [(each, as_markdown(request.campaign, each)) for each in shown],
            "unreleased": any(each.character_id and not each.released for each in shown),
        }

    return live_page(request, "downtime/report.html", ["report"], read)


@journalled
def revise(request: CampaignRequest, entry: OpenEntry, report_id: UUID) -> HttpResponse:
    found = fetch(Report, request.campaign, report_id)
    form = ReportForm(posted(request), request.campaign, found)
    title = request.campaign.worded(found.title)
    return submit(request, entry, form, form.save, title=title)


@journalled
@require_POST
def release(request: CampaignRequest, entry: OpenEntry, report_id: UUID) -> HttpResponse:
    """One character's report, or through the GM's all of that week's."""
    found = fetch(Report, request.campaign, report_id)
    waiting = Report.objects.filter(entry=found.entry_id, released=False).exclude(character=None)
    if found.character_id:
        waiting = waiting.filter(pk=found.pk)
    release_reports(entry, reports=list(waiting))
    return done(request, entry)
