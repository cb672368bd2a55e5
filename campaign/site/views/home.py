from collections.abc import Iterable
from typing import Any

from django.http import HttpResponse

from campaign.core.live import Context, live_page
from campaign.core.models import Campaign, Entry
from campaign.core.prepared import prepared
from campaign.core.reads import characters_in
from campaign.core.requests import CampaignRequest
from loyalty.models import Contract
from loyalty.reads.causes import note_causes
from loyalty.reads.reminders import read_reminders
from loyalty.reads.roster import read_roster, roster_columns
from loyalty.standing import rules_of

SHOWN = 5


def home(request: CampaignRequest) -> HttpResponse:
    return live_page(request, "site/home.html", ["home"], lambda: _read(request.campaign))


@prepared
def _serving_or_owed(campaign: Campaign) -> Iterable[Any]:
    return roster_columns(Contract.objects.serving_or_owed().filter(campaign=campaign))


def _read(campaign: Campaign) -> Context:
    characters = characters_in(campaign)
    rows = read_roster(campaign, _serving_or_owed(campaign), characters)
    owed = sorted((row for row in rows if row.owed > 0), key=lambda row: (-row.missed, -row.owed))
    note_causes(campaign, rows)
    with_cause = (row for row in rows if row.serving and row.causes)
    worrying = sorted(with_cause, key=lambda row: (row.gauges[0].hold, -row.missed))
    return {
        "has_characters": bool(characters),
        "serving": sum(row.serving for row in rows),
        "owed": owed[:SHOWN],
        "owed_count": len(owed),
        "owed_total": sum(row.owed for row in owed),
        "worrying": worrying[:SHOWN],
        "worrying_count": len(worrying),
        "assumptions": rules_of(campaign).assumptions,
        "leaving": [row for row in rows if row.leaving][:SHOWN],
        "entries": Entry.objects.filter(campaign=campaign, is_undo=False)[:SHOWN],
        "reminders": read_reminders(campaign),
    }
