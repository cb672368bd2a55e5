from collections.abc import Sequence

from campaign.core.journal import OpenEntry
from campaign.core.models import EntryKind
from campaign.core.rules.refusal import Refusal
from campaign.core.rules.words import counted

from ..models import Report


def revise_report(entry: OpenEntry, *, report: Report, lines: Sequence[str]) -> None:
    entry.change(report, lines=list(lines))
    entry.say(EntryKind.WEEK, f"The report “{report}” was revised.")


def release_reports(entry: OpenEntry, *, reports: Sequence[Report]) -> None:
    if not reports:
        raise Refusal("There is nothing left to release.")
    for report in reports:
        entry.change(report, released=True)
    entry.say(EntryKind.WEEK, f"{counted(len(reports), 'report')} went to the players.")
