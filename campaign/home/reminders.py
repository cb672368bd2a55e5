"""What waits on the GM's word."""

from typing import NamedTuple

from django.urls import reverse

from campaign.core.models import Campaign
from campaign.core.rules.words import counted
from loyalty.downtime.models import Report
from loyalty.downtime.reads.notices import missing_characters
from loyalty.models import Applicant, Bond
from loyalty.reads.gear import open_questions
from loyalty.services.estates import presumed_on

RECENT_REPORTS = 40  # older ones are marked in the list of reports, and nag no more
GEAR_QUESTIONS = 5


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
        url = reverse("downtime:report", args=[campaign.slug, unreleased[0]])
        text = f"{counted(len(unreleased), 'report')} not yet released"
        reminders.append(Reminder(text, "Review them", url))
    for key, name, since in missing_characters(campaign):
        if presumed_on(campaign, since) <= campaign.day:
            text = f"{name} has been missing for {campaign.day - since} days"
            url = reverse(
                "loyalty:settle-estate", args=[campaign.slug, key], query={"presumed": "1"}
            )
            reminders.append(Reminder(text, "Presume death", url, in_dialog=True))
    return reminders + _gear_questions(campaign)


def _gear_questions(campaign: Campaign) -> list[Reminder]:
    questions, reminders = open_questions(campaign), []
    for key, name in questions[:GEAR_QUESTIONS]:
        url = reverse("loyalty:settle-gear", args=[campaign.slug, key])
        reminders.append(Reminder(f"What became of {name}’s gear?", "Decide", url, in_dialog=True))
    if more := len(questions[GEAR_QUESTIONS:]):
        url = reverse("loyalty:gear", args=[campaign.slug])
        reminders.append(Reminder(f"And the gear of {counted(more, 'other')}", "See them", url))
    return reminders
