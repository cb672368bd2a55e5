import re
from functools import partial
from typing import Any
from uuid import UUID

from django.db.models import Exists, OuterRef
from django.http import HttpResponse
from django.shortcuts import get_object_or_404
from django.views.decorators.http import require_POST

from campaign.core.access import fetch, for_members, journalled
from campaign.core.journal import OpenEntry
from campaign.core.live import Context, live_page
from campaign.core.models import Campaign
from campaign.core.paging import page_of
from campaign.core.requests import CampaignRequest, posted
from campaign.core.responses import done, submit_cleaned

from ..forms.reports import ReportForm
from ..models import Report
from ..reads.orders import reports_for
from ..week.reports import release_reports, revise_report

# Markdown's marks, and those with which chat apps call people.
MARKUP = re.compile(r"[\\`*_~|\[\]<>#@]")


@for_members
def archive(request: CampaignRequest) -> HttpResponse:
    reports = reports_for(request.member)
    rows: Any = reports.values("id", "title")
    if request.member.is_gm:
        waiting = Report.objects.filter(entry=OuterRef("entry"), released=False).exclude(
            character=None
        )
        rows = rows.filter(character=None).annotate(unreleased=Exists(waiting))
    return live_page(
        request, "downtime/reports.html", ["reports"], lambda: {"page": page_of(rows, request, 25)}
    )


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
    return submit_cleaned(request, entry, form, partial(revise_report, report=found), title=title)


@journalled
@require_POST
def release(request: CampaignRequest, entry: OpenEntry, report_id: UUID) -> HttpResponse:
    """One character's report, or through the GM's all of that week's."""
    found = fetch(Report, request.campaign, report_id)
    waiting = Report.objects.filter(entry=found.entry_id, released=False).exclude(character=None)
    release_reports(
        entry, reports=list(waiting.filter(pk=found.pk) if found.character_id else waiting)
    )
    return done(request, entry)


def as_markdown(campaign: Campaign, report: Report) -> str:
    worded = map(campaign.worded, [report.title, *report.lines])
    title, *lines = (MARKUP.sub(r"\\\g<0>", text) for text in worded)
    return "\n".join([f"**{title}**", *(f"- {line}" for line in lines)])
