"""What waits on the GM's word."""

from collections.abc import Iterable
from typing import NamedTuple
from uuid import UUID

from django.urls import reverse

from campaign.core.models import Campaign
from campaign.core.rules.words import counted

from ..models import Applicant, Bond, Estate, Report
from ..services.estates import presumed_on

RECENT_REPORTS = 40  # older ones are marked in the list of reports, and nag no more


class Reminder(NamedTuple):
    text: str
    action: str
    url: str
    in_dialog: bool = False


def read_reminders(campaign: Campaign) -> list[Reminder]:
    board = reverse("loyalty:recruiting", args=[campaign.slug])
    reminders = []
    if applicants := Applicant.objects.filter(campaign=campaign, waiting=True).count():
        reminders.append(Reminder(f"{counted(applicants, 'applicant')} waiting", "See them", board))
    if captives := Bond.objects.held().filter(campaign=campaign).count():
        reminders.append(Reminder(f"{counted(captives, 'captive')} held", "See them", board))
    latest = Report.objects.filter(campaign=campaign).order_by("-sequence")
    recent = latest.values_list("id", "character__player", "released")[:RECENT_REPORTS]
    if unreleased := [key for key, player, released in recent if player and not released]:
        url = reverse("loyalty:report", args=[campaign.slug, unreleased[0]])
        text = f"{counted(len(unreleased), 'report')} not yet released"
        reminders.append(Reminder(text, "Review them", url))
    for key, name, since in missing_characters(campaign):
        if presumed_on(campaign, since) <= campaign.day:
            text = f"{name} has been missing for {campaign.day - since} days"
            url = reverse("loyalty:settle-estate", args=[campaign.slug, key])
            reminders.append(Reminder(text, "Presume death", f"{url}?presumed", in_dialog=True))
    return reminders


def missing_characters(campaign: Campaign) -> Iterable[tuple[UUID, str, int]]:
    """Each one's key and name, and the day that they were last seen."""
    missing = Estate.objects.filter(campaign=campaign, fate=Estate.Fate.MISSING)
    return missing.order_by("character").values_list("character", "character__name", "since")
