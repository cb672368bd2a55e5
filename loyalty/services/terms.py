"""A contract's terms, and the past of someone who was already in service."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass, field, fields
from typing import Any

from campaign.core.journal import OpenEntry
from campaign.core.models import Campaign
from campaign.core.rules.money import MOST_MONEY, Wage
from campaign.core.rules.refusal import Refusal

from ..models import Contract


@dataclass(frozen=True)
class Terms:
    role: str = ""
    wage: Wage = Wage()  # noqa: RUF009
    normal_wage: Wage = Wage()  # noqa: RUF009
    period: int = 7
    headcount: int = 1
    share: int = 0
    in_kind: str = ""
    rare_pay: int = 0
    cohort: bool = False
    deferring: bool = False
    until: int | None = None

    @classmethod
    def of(cls, contract: Contract) -> "Terms":
        return cls(**{each.name: getattr(contract, each.name) for each in fields(cls)})

    @classmethod
    def from_stored(cls, stored: Mapping[str, Any]) -> "Terms":
        return cls(**{**stored, **{name: Wage(*stored[name]) for name in ("wage", "normal_wage")}})

    def stored(self) -> dict[str, Any]:
        return dict(vars(self))

    def columns(self) -> dict[str, Any]:
        values = self.stored()
        values["wage_amount"], values["wage_days"] = values.pop("wage")
        values["normal_amount"], values["normal_days"] = values.pop("normal_wage")
        return values


@dataclass(frozen=True)
class Opening:
    """The past of someone who was already in service when the record began."""

    hired: int | None = None
    paid_through: int | None = None
    arrears: int = 0
    missed: int | None = None  # worked out from the debt, if not given
    scores: Mapping[str, int] = field(default_factory=dict)
    loyalty_dice: Sequence[int] = ()  # real ones, where the rules roll at hiring


def refuse_excess(campaign: Campaign, wage: Wage, headcount: int) -> None:
    if wage.amount * headcount > MOST_MONEY:
        raise Refusal(f"A wage for all its heads is at most {campaign.format_money(MOST_MONEY)}.")


def rate_facts(entry: OpenEntry, contract: Contract, *, with_wage: bool = False) -> dict[str, Any]:
    """What a later correction needs, to work out the wages earned from this day on."""
    facts = {"since": entry.campaign.day, "heads": contract.paid_heads}
    return {**facts, "wage": contract.wage} if with_wage else dict(facts)
