from heapq import nlargest

from django.db.models import Q
from django.http import HttpResponse

from campaign.core.live import Context, live_page
from campaign.core.models import Campaign, Character, Entry
from campaign.core.requests import CampaignRequest
from loyalty.reads.outlook import note_trends
from loyalty.reads.reminders import read_reminders
from loyalty.reads.roster import read_roster
from loyalty.standing import rules_of

SHOWN = 5


def home(request: CampaignRequest) -> HttpResponse:
    return live_page(request, "site/home.html", ["home"], lambda: _read(request.campaign))


def _read(campaign: Campaign) -> Context:
    characters = list(Character.objects.filter(campaign=campaign))
    rows = read_roster(campaign, Q(ended=None) | Q(owed__gt=0), characters)
    owed = sorted((row for row in rows if row.owed > 0), key=lambda row: (-row.missed, -row.owed))
    at_risk = (row for row in rows if row.risk.desert or row.risk.turned or row.concern)
    worrying = nlargest(
        SHOWN, at_risk, key=lambda row: (row.employer.retired, float(row.risk.worst))
    )
    note_trends(campaign, worrying)
    return {
        "has_characters": bool(characters),
        "serving": sum(row.serving for row in rows),
        "owed": owed[:SHOWN],
        "owed_count": len(owed),
        "owed_total": sum(row.owed for row in owed),
        "worrying": worrying,
        "assumptions": rules_of(campaign).assumptions,
        "leaving": [row for row in rows if row.leaving][:SHOWN],
        "entries": Entry.objects.filter(campaign=campaign, is_undo=False)[:SHOWN],
        "reminders": read_reminders(campaign),
    }
