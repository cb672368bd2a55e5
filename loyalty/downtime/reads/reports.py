"""The weeks' reports, as each member may read them."""

import re
from collections.abc import Mapping

from django.db.models import Exists, OuterRef, QuerySet

from campaign.core.models import Campaign, Membership

from ..models import Report

# Markdown's marks, and those with which chat apps call people.
MARKUP = re.compile(r"[\\`*_~|\[\]<>#@]")


def reports_for(member: Membership) -> QuerySet[Report]:
    reports = Report.objects.filter(campaign=member.campaign_id).order_by("-sequence")
    if member.is_gm:
        return reports
    return reports.filter(released=True, character__player__member=member.pk)


def read_archive(member: Membership) -> QuerySet[Report, Mapping[str, object]]:
    """A player's own reports. The GM gets one for each week, marked if any awaits release."""
    rows = reports_for(member).values("id", "title")
    if not member.is_gm:
        return rows
    waiting = Report.objects.filter(entry=OuterRef("entry"), released=False).exclude(character=None)
    return rows.filter(character=None).annotate(unreleased=Exists(waiting))


def as_markdown(campaign: Campaign, report: Report) -> str:
    worded = map(campaign.worded, [report.title, *report.lines])
    title, *lines = (MARKUP.sub(r"\\\g<0>", text) for text in worded)
    return "\n".join([f"**{title}**", *(f"- {line}" for line in lines)])
