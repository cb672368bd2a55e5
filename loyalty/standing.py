"""From rows to rules: how an NPC stands with a character today."""

from fractions import Fraction
from functools import lru_cache

from campaign.core.models import Campaign
from campaign.core.rules.money import Wage
from campaign.core.rules.people import Traits
from npcs.models import NPC

from .models import Bond, Contract
from .rules.morale import MoraleRules, Troop
from .rules.registry import LOYALTY_RULES, MORALE_RULES
from .rules.standing import Facts, Gauge, HouseRules, LoyaltyRules, Nerve

# What `facts_from` reads. The roster passes it these columns in place of whole rows.
BOND_COLUMNS = ("lines", "drift", "modifiers", "charisma_cows", "loyalty_dice", "enthusiast")
CONTRACT_COLUMNS = (
    "ended", "wage_amount", "wage_days", "normal_amount", "normal_days", "missed", "rare_pay",
    "share", "in_kind",
)  # fmt: skip


def rules_of(campaign: Campaign) -> LoyaltyRules:
    return LOYALTY_RULES[campaign.loyalty_rules]


def morale_of(campaign: Campaign) -> MoraleRules:
    return MORALE_RULES[campaign.morale_rules]


def troop_of(npc: NPC, nerve: Nerve) -> Troop:
    totals = (npc.morale_against_authority, npc.morale_against_fear)
    badly_hurt = getattr(npc.stats, "severely_wounded", False)
    return Troop(npc.name, nerve, npc.morale_score, *totals, npc.conditions, badly_hurt)


def house_of(campaign: Campaign) -> HouseRules:
    return HouseRules(**campaign.house_rules)  # type: ignore[arg-type]


@lru_cache(maxsize=1024)  # fractions are slow to make, and most hirelings share a few
def pay_ratio(wage: Wage, normal: Wage, *, otherwise_paid: bool = False) -> Fraction | None:
    """None without a normal wage, or where a share or pay in kind takes the place of a wage."""
    if not normal.amount or (otherwise_paid and not wage.amount):
        return None
    return Fraction(wage.amount * normal.days, normal.amount * wage.days)


def facts_of(campaign: Campaign, bond: Bond) -> Facts:
    house = house_of(campaign)
    return facts_from(house, bond.npc.traits, bond.character.traits, bond, bond.terms)


def facts_from(
    house: HouseRules, npc: Traits, master: Traits, bond: Bond, contract: Contract | None
) -> Facts:
    ratio, rare_pay = None, 0
    if contract and contract.ended is None:
        wage = Wage(contract.wage_amount, contract.wage_days)
        normal = Wage(contract.normal_amount, contract.normal_days)
        ratio = pay_ratio(wage, normal, otherwise_paid=bool(contract.share or contract.in_kind))
        rare_pay = contract.rare_pay
    return Facts(
        npc=npc,
        master=master,
        house=house,
        pay_ratio=ratio,
        missed=contract.missed if contract else 0,
        rare_pay=rare_pay,
        lines=dict(bond.lines),
        drift=dict(bond.drift),
        modifiers=list(bond.modifiers),
        charisma_cows=bond.charisma_cows,
        loyalty_dice=list(bond.loyalty_dice),
        enthusiast=bond.enthusiast,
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


def uncapped_scores(facts: Facts, *rule_sets: LoyaltyRules) -> dict[str, int]:
    """The plain sums of their terms, under those rules or else under all."""
    return {
        gauge.scale.key: gauge.value + gauge.excess
        for rules in rule_sets or LOYALTY_RULES.values()
        for gauge in gauges_from(rules, facts)
    }


def describe_shift(campaign: Campaign, before: dict[str, int], after: dict[str, int]) -> str:
    return ", ".join(
        f"{scale.title} {scale.format(before[scale.key])} → {scale.format(after[scale.key])}"
        for scale in rules_of(campaign).scales
        if scale.key in before and before[scale.key] != after[scale.key]
    )
