"""From rows to rules: how an NPC stands with a character today."""

from fractions import Fraction
from functools import lru_cache
from operator import attrgetter

from campaign.core.models import Campaign
from campaign.core.rules.money import Wage
from npcs.models import NPC

from .models import Bond
from .rules.morale import MoraleRules, Troop
from .rules.registry import LOYALTY_RULES, MORALE_RULES
from .rules.standing import Facts, Gauge, HouseRules, LoyaltyRules, Nerve

# The facts that are a bond's own columns, in the order that Facts has them.
BOND_FACTS = Facts._fields[Facts._fields.index("lines") :]
_bond_facts = attrgetter(*BOND_FACTS)


def rules_of(campaign: Campaign) -> LoyaltyRules:
    return LOYALTY_RULES[campaign.loyalty_rules]


def morale_of(campaign: Campaign) -> MoraleRules:
    return MORALE_RULES[campaign.morale_rules]


def troop_of(npc: NPC, nerve: Nerve) -> Troop:
    totals = (npc.morale_against_authority, npc.morale_against_fear)
    badly_hurt = getattr(npc.stats, "severely_wounded", False)
    return Troop(npc.name, nerve, npc.morale_score, *totals, npc.conditions, badly_hurt)


def house_of(campaign: Campaign) -> HouseRules:
    return HouseRules(**campaign.house_rules)


@lru_cache(maxsize=1024)  # fractions are slow to make, and most hirelings share a few
def pay_ratio(wage: Wage, normal: Wage) -> Fraction | None:
    return Fraction(wage.amount * normal.days, normal.amount * wage.days) if normal.amount else None


def facts_of(campaign: Campaign, bond: Bond) -> Facts:
    contract = bond.terms
    serving = contract if bond.is_serving else None
    return Facts(
        bond.npc.traits,
        bond.character.traits,
        house_of(campaign),
        pay_ratio(serving.wage, serving.normal_wage) if serving else None,
        contract.missed if contract else 0,
        serving.rare_pay if serving else 0,
        *_bond_facts(bond),
    )


def gauges_of(campaign: Campaign, bond: Bond) -> tuple[Gauge, ...]:
    return gauges_from(rules_of(campaign), facts_of(campaign, bond))


@lru_cache(maxsize=2048)
def gauges_from(rules: LoyaltyRules, facts: Facts) -> tuple[Gauge, ...]:
    """Memoised, since one week asks for each hireling's several times."""
    return rules.gauges(facts)


def scores_of(campaign: Campaign, bond: Bond, facts: Facts | None = None) -> dict[str, int]:
    """As they are, or as they would be with these facts."""
    gauges = gauges_from(rules_of(campaign), facts or facts_of(campaign, bond))
    return {gauge.scale.key: gauge.value for gauge in gauges}


def describe_shift(campaign: Campaign, before: dict[str, int], after: dict[str, int]) -> str:
    return ", ".join(
        f"{scale.title} {scale.format(before[scale.key])} → {scale.format(after[scale.key])}"
        for scale in rules_of(campaign).scales
        if scale.key in before and before[scale.key] != after[scale.key]
    )
