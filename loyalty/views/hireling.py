"""The part of a person's page that says how they stand with a character, hired or not."""

from collections.abc import Sequence

from django.db.models import F
from django.http import QueryDict

from campaign.core.access import as_key
from campaign.core.live import Context
from campaign.core.models import Campaign
from campaign.core.paging import page_of
from campaign.core.requests import CampaignRequest

from ..cast import Cast
from ..forms.checks.registry import tabs_for
from ..models import Bond
from ..reads.chart import lay_out
from ..reads.course import read_course, restate
from ..reads.history import TOPICS, read_history
from ..reads.remedies import read_remedies
from ..reads.roster import describe_status
from ..rules.pay import next_payday
from ..rules.standing import Gauge
from ..standing import facts_of, gauges_of, rules_of
from .checks import panel_for

HISTORY_PAGE = 8


def read_standing(request: CampaignRequest, cast: Cast) -> Context:
    campaign, npc = request.campaign, cast.npcs[0]
    bonds = list(cast.bonds[npc.pk])
    usual = cast.bond(npc)
    other = cast.character(as_key(request.GET["with"])) if request.GET.get("with") else None
    bond = cast.bond(npc, other) if other else usual
    gauges = gauges_of(campaign, bond) if bond else ()
    contract = usual.terms if usual else None
    history = read_history(bonds, request.GET.get("topic", ""))
    page = page_of(history.annotate(toward=F("bond__character__name")), request, HISTORY_PAGE)
    courses = {each: read_course(campaign, each) for each in bonds}
    for course in courses.values():
        restate(campaign, page.items, course)
    return {
        "bond": bond,
        "contract": contract,
        "status": contract
        and describe_status(contract.ending, contract.whereabouts, contract.place),
        "next_payday": contract and next_payday(contract.period, after=campaign.day),
        "debts": [each.terms for each in bonds if each.terms and each.terms.owed > 0],
        "held": next((each for each in bonds if each.held_since is not None), None),
        "others": [each for each in cast.playing if bond and each != bond.character],
        "gauges": gauges,
        **(_outlook(campaign, bond, gauges) if bond and bond.is_serving else {}),
        "chart": bond and lay_out(courses.get(bond, ()), gauges, campaign.day),
        "page": page,
    }


def _outlook(campaign: Campaign, bond: Bond, gauges: Sequence[Gauge]) -> Context:
    if bond.contract.cohort:
        return {}
    rules = rules_of(campaign)
    return {
        "risk": rules.risk(facts_of(campaign, bond), gauges),
        "remedies": list(read_remedies(campaign, bond)),
        "assumptions": rules.assumptions,
    }


def first_check(request: CampaignRequest, cast: Cast) -> Context:
    inputs = QueryDict(mutable=True)
    if "with" in request.GET:
        inputs["by"] = request.GET["with"]
    return {
        "panel": panel_for(tabs_for(cast)[0](inputs, cast)),
        "topics": {key: label for key, (label, _) in TOPICS.items()},
    }
