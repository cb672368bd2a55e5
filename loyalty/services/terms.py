"""A contract's terms, and the past of someone who was already in service."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass, field, fields
from fractions import Fraction

import msgspec

from campaign.core.models import Campaign
from campaign.core.rules.money import MOST_MONEY, Wage
from campaign.core.rules.refusal import Refusal

from ..models import Contract, Event, EventKind
from ..models.events import Hiring, Scores
from ..models.recruiting import Asks
from ..standing import pay_ratio


@dataclass(frozen=True)
class ContractTerms:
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
    def of(cls, contract: Contract) -> "ContractTerms":
        return cls(**{each.name: getattr(contract, each.name) for each in fields(cls)})

    @classmethod
    def from_stored(cls, asks: Asks) -> "ContractTerms":
        return msgspec.convert(asks, cls)

    @property
    def pay_ratio(self) -> Fraction | None:
        otherwise_paid = bool(self.share or self.in_kind)
        return pay_ratio(self.wage, self.normal_wage, otherwise_paid=otherwise_paid)

    def stored(self) -> Asks:
        return msgspec.convert(msgspec.to_builtins(self), Asks)

    def columns(self) -> dict[str, object]:
        values = dict(vars(self))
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

    def stored(self, by_the_rules: Scores) -> Hiring:
        return Hiring(
            hired=self.hired,
            paid_through=self.paid_through,
            arrears=self.arrears,
            missed=self.missed,
            scores=dict(self.scores),
            by_the_rules=by_the_rules,
        )


def usual_period(campaign: Campaign, wage: Wage) -> int:
    """The days between paydays, unless the GM says otherwise."""
    is_monthly = wage.days == campaign.month_length
    return campaign.month_length if is_monthly else campaign.week_length


def how_often(campaign: Campaign, period: int) -> str:
    """'every week', 'every 10 days'."""
    return campaign.calendar.every(period).replace("a ", "every ", 1)


def refuse_excess(campaign: Campaign, wage: Wage, headcount: int) -> None:
    if wage.amount * headcount > MOST_MONEY:
        raise Refusal(f"A wage for all its heads is at most {campaign.format_money(MOST_MONEY)}.")


def note_rate(event: Event, contract: Contract, *, since: int) -> None:
    """What a later correction needs, to work out the wages earned from that day on."""
    event.rate_since, event.heads = since, contract.paid_heads
    if event.kind == EventKind.WAGE:
        event.wage = contract.wage
        event.terms = ContractTerms.of(contract).stored()
