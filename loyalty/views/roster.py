from itertools import groupby

from django.db.models import Q
from django.http import HttpResponse

from campaign.core.live import Context, live_page
from campaign.core.paging import page_of
from campaign.core.reads import characters_in
from campaign.core.requests import CampaignRequest
from npcs.reads.experience import has_experience

from ..checks.obedience import Retry
from ..checks.registry import checks_of
from ..models import Contract
from ..reads.causes import note_causes
from ..reads.roster import GROUPS, ORDERS, SHOWN, read_roster
from ..standing import rules_of

ROSTER_PAGE = 25


def roster(request: CampaignRequest) -> HttpResponse:
    return live_page(request, "loyalty/roster.html", ["roster"], lambda: _read(request))


def _read(request: CampaignRequest) -> Context:
    campaign, asked = request.campaign, request.GET
    characters = characters_in(campaign)
    employers = {"party": Q(party=True)} | {
        str(each.pk): Q(party=False, bond__character=each) for each in characters
    }
    _, shown = SHOWN.get(asked.get("show", ""), SHOWN["serving"])
    _, order = ORDERS.get(asked.get("sort", ""), ORDERS["name"])
    words = asked.get("q", "").strip().casefold()
    employer = employers.get(asked.get("employer", ""), Q())
    contracts = Contract.objects.filter(shown, employer, campaign=campaign)
    rows = read_roster(campaign, contracts, characters)
    rows = [row for row in rows if words in f"{row.name} {row.role} {row.status}".casefold()]
    note_causes(campaign, rows)
    page = page_of(sorted(rows, key=order), request, ROSTER_PAGE)
    group_of = GROUPS.get(asked.get("sort", ""), lambda row: "")
    return {
        "page": page,
        "groups": [(name, list(alike)) for name, alike in groupby(page.items, group_of)],
        "assumptions": rules_of(campaign).assumptions,
        "count": len(rows),
        "has_experience": has_experience(campaign),
        "employers": {"": "Any employer", "party": "The party"}
        | {str(each.pk): each.name for each in characters},
        "shown": {key: label for key, (label, _) in SHOWN.items()},
        "orders": {key: label for key, (label, _) in ORDERS.items()},
        # Templates would call a class, so pass what they need of it.
        "group_checks": [
            {"kind": check.kind, "title": check.title}
            for check in checks_of(campaign).values()
            if check.for_groups and check is not Retry
        ],
    }
