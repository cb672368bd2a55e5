"""What would help someone stay."""

from collections.abc import Iterator
from math import ceil
from typing import NamedTuple

from django.urls import reverse

from campaign.core.models import Campaign
from campaign.core.rules.money import Wage

from ..models import Bond, Contract
from ..rules.levers import Lever, levers
from ..rules.standing import Gauge, Risk
from ..rules.treatment import TREATMENTS
from ..standing import facts_of, rules_of


class Remedy(NamedTuple):
    text: str
    url: str
    gauge: Gauge
    risk: Risk
    in_dialog: bool = True


def read_remedies(campaign: Campaign, bond: Bond) -> Iterator[Remedy]:
    for lever in levers(rules_of(campaign), facts_of(campaign, bond)):
        yield _remedy_for(campaign, bond.contract, lever)


def _remedy_for(campaign: Campaign, contract: Contract, lever: Lever) -> Remedy:
    money, slug = campaign.format_money, campaign.slug
    if lever.kind == "grievance":
        text = f"Make amends: {TREATMENTS[lever.treatment].label.lower()}"
        query = {"who": str(contract.bond.npc_id), "treatment": lever.treatment, "how": "lift"}
        url = reverse("loyalty:treat", args=[slug], query=query)
        return Remedy(text, url, lever.gauge, lever.risk)
    if lever.kind == "wage":
        days = contract.wage_days
        wage = Wage(ceil(contract.normal_wage.daily * lever.pay_ratio * days), days)
        more = ceil((wage.daily - contract.wage.daily) * contract.headcount * campaign.week_length)
        text = f"Raise them to {campaign.format_wage(wage)} ({money(more)} more a week)"
        query = {"wage": campaign.format_wage(wage)}
        url = reverse("loyalty:terms", args=[slug, contract.pk], query=query)
        return Remedy(text, url, lever.gauge, lever.risk)
    if contract.owed > contract.deferred:
        text = f"Pay their arrears ({money(contract.owed - contract.deferred)})"
        url = reverse("loyalty:pay", args=[slug, contract.pk])
        return Remedy(text, url, lever.gauge, lever.risk)
    url = reverse("downtime:week", args=[slug])
    return Remedy("Meet the next payday in full", url, lever.gauge, lever.risk, in_dialog=False)
