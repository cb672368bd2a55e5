from django import forms
from django.http import QueryDict

from campaign.core.forms.base import CampaignForm
from campaign.core.journal import OpenEntry
from campaign.core.models import Campaign

from ..models import Report
from ..services.reports import revise_report


class ReportForm(CampaignForm):
    lines = forms.CharField(
        label="One point on each line", widget=forms.Textarea({"rows": 12}), max_length=500_000
    )

    def __init__(self, data: QueryDict | None, campaign: Campaign, report: Report) -> None:
        self.report = report
        self.stored = {campaign.worded(line): line for line in report.lines}
        initial = {"lines": "\n".join(map(campaign.worded, report.lines))}
        super().__init__(data, campaign, initial=initial)

    def clean_lines(self) -> list[str]:
        """A line that was left alone keeps its amounts and days as numbers."""
        typed = map(str.strip, self.cleaned_data["lines"].splitlines())
        return [self.stored.get(line, line) for line in typed if line]

    def save(self, entry: OpenEntry) -> None:
        revise_report(entry, report=self.report, lines=self.cleaned_data["lines"])
