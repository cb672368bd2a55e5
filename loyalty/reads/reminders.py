"""What waits on the GM's word."""

from typing import NamedTuple

from django.urls import reverse

from campaign.core.models import Campaign
from campaign.core.rules.words import counted

from ..models import Applicant, Bond, Estate, Report
from ..services.estates import presumed_on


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
    report = latest.values("id", "character", "released").first()
    if report and report["character"] and not report["released"]:
        url = reverse("loyalty:report", args=[campaign.slug, report["id"]])
        reminders.append(Reminder("The players’ reports are ready", "Review them", url))
    for estate in missing_characters(campaign):
        if presumed_on(campaign, estate) <= campaign.day:
            text = f"{estate.character} has been missing for {campaign.day - estate.since} days"
            url = reverse("loyalty:settle-estate", args=[campaign.slug, estate.character_id])
            reminders.append(Reminder(text, "Presume death", f"{url}?presumed", in_dialog=True))
    return reminders


def missing_characters(campaign: Campaign) -> list[Estate]:
    missing = Estate.objects.filter(campaign=campaign, fate=Estate.Fate.MISSING)
    return list(missing.prefetch_related("character").order_by("since", "id"))
