"""The GM's home page: who is owed, who may leave, and what happened last."""

from django.http import HttpResponse

from campaign.core.live import Context, live_page
from campaign.core.models import Campaign
from campaign.core.reads import characters_in
from campaign.core.requests import CampaignRequest
from campaign.history.entries import as_lines, find_entries
from loyalty.models import Contract
from loyalty.reads.causes import note_causes
from loyalty.reads.experience import read_ready
from loyalty.reads.roster import read_roster
from loyalty.standing import rules_of

from ..reminders import read_reminders

SHOWN = 5


def home(request: CampaignRequest) -> HttpResponse:
    return live_page(request, "home/home.html", ["home"], lambda: _read(request.campaign))


def _read(campaign: Campaign) -> Context:
    characters = characters_in(campaign)
    contracts = Contract.objects.serving_or_owed().filter(campaign=campaign)
    rows = read_roster(campaign, contracts, characters)
    owed = sorted((row for row in rows if row.owed > 0), key=lambda row: (-row.missed, -row.owed))
    note_causes(campaign, rows)
    with_cause = (row for row in rows if row.serving and row.causes)
    worrying = sorted(with_cause, key=lambda row: (row.gauges[0].hold, -row.missed))
    ready = read_ready(campaign)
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
        "ready": ready[:SHOWN],
        "more_ready": len(ready[SHOWN:]),
        "lines": as_lines(list(find_entries(campaign, {})[:SHOWN]), folded=True),
        "reminders": read_reminders(campaign),
    }
