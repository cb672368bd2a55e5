"""What the GM may want a say in, before a week is resolved."""

from collections.abc import Iterator, Mapping
from dataclasses import dataclass, field
from functools import partial
from typing import Literal
from uuid import UUID

from campaign.core.models import Campaign
from loyalty.checks.base import Brief
from loyalty.models import Advert
from loyalty.reads.roster import RosterRow
from loyalty.rules.treatment import UPSETS
from loyalty.standing import rules_of

from ..models import Wanted
from ..models.weeks import Ruling
from .plan import PayPlan
from .wishes import Wish

Topic = Literal["order", "attempt", "test", "slack", "bonus", "advert"]
# The words for going ahead, and for not.
MODES: dict[Topic, dict[str, str]] = {
    "order": {"yes": "Roll", "no": "Waive"},
    "attempt": {"yes": "Roll", "no": "Waive"},
    "test": {"yes": "Roll", "no": "Waive"},
    "slack": {"yes": "They slack", "no": "They work"},
    "bonus": {"yes": "Give it", "no": "Decline"},
    "advert": {"yes": "Place it", "no": "Decline"},
}
ADVERT_DAYS, ADVERT_APPLICANTS = 7, 3


@dataclass
class Matter:
    topic: Topic
    subject: UUID  # a contract, or a character for an advert
    name: str
    text: str
    mode: str = "yes"  # or "no", or the key of a declared outcome
    npc_id: UUID | None = None
    check: str = ""  # its kind, if it takes one
    brief: Brief = field(default_factory=Brief)
    ruling: Ruling = field(default_factory=lambda: Ruling())
    price: int = 0  # of a bonus
    purse_id: UUID | None = None
    role: str = ""  # that an advert is for, and by what means
    means: str = ""
    routine: bool = False
    unaffordable: bool = False
    standing: tuple[object, ...] = ()  # so that a change in the odds changes the desk's digest

    @property
    def key(self) -> str:
        return f"{self.topic}-{self.subject}"

    @property
    def goes_ahead(self) -> bool:
        return self.mode != "no" and not self.unaffordable

    @property
    def cost(self) -> int:
        return self.ruling.get("cost") or self.price

    @property
    def days(self) -> int:
        days = self.ruling.get("days")
        return ADVERT_DAYS if days is None else days


def hirelings_matters(
    campaign: Campaign, row: RosterRow, wish: Wish | None, *, unpaid: bool
) -> Iterator[Matter]:
    rules = rules_of(campaign)
    standing = (*(gauge.value for gauge in row.gauges), row.facts.master)
    matter = partial(
        Matter, subject=row.contract_id, name=row.name, npc_id=row.npc_id, standing=standing
    )
    if wish and wish.order:
        doubtful = _is_in_doubt(campaign, row, wish)
        # It goes into histories and reports, which all read for a hireling of the party.
        what = wish.known_to([] if row.party else [row.employer.pk]).doing
        yield matter(
            "order",
            text=f"is to {wish.doing}",
            mode="yes" if doubtful else "no",
            check="obedience",
            brief=Brief(what=what, in_downtime=True),
            routine=not doubtful,
        )
    if wish and wish.order == "project" and rules.nerve(row.gauges).is_low:
        text = f"is {row.gauges[0].words.lower()}, and may slack on {wish.project_name}"
        yield matter("slack", text=text)
    if wish and wish.aim and rules.has_influence and not row.employer.retired:
        text = f"— an attempt to {wish.attempt}"
        yield matter("attempt", text=text, check="influence", brief=Brief(aim=wish.aim))
    if wish and wish.bonus:
        text = f"is to get a bonus of {campaign.format_money(wish.bonus)}"
        yield matter("bonus", text=text, price=wish.bonus, purse_id=row.purse_id)
    if unpaid and row.missed and not row.cohort:
        yield matter("test", text="goes unpaid again, and may desert", mode="no", check="desertion")
    elif row.upset_until == campaign.week_end and not row.cohort:
        reason, check = UPSETS[row.upset]
        brief = Brief(what=reason, secret=True)  # the reason may be one
        yield matter("test", text=f"{reason}: check {check}?", mode="no", check=check, brief=brief)


def _is_in_doubt(campaign: Campaign, row: RosterRow, wish: Wish) -> bool:
    """Whether an ordinary order is rolled for, unless the GM says otherwise."""
    if wish.order == "rest" or row.cohort or (wish.standing and row.leaving):
        return False
    is_upset = row.grievance or row.upset_until == campaign.week_end
    has_cause = row.gauges[0].is_troubling or row.missed or is_upset
    return bool(has_cause) and rules_of(campaign).may_refuse(row.gauges)


def advert_matters(campaign: Campaign) -> Iterator[Matter]:
    wanted = Wanted.objects.filter(
        campaign=campaign, week_end=campaign.week_end, character__retired=False
    )
    columns = ("character__name", "character", "character__purse", "role", "means")
    for name, character, purse, role, means in sorted(wanted.values_list(*columns)):
        text = f"would advertise for “{role}” by {Advert.Means(means).label.lower()}"
        yield Matter("advert", character, name, text, purse_id=purse, role=role, means=means)


def rules_in_force(campaign: Campaign) -> str:
    return f"{campaign.loyalty_rules} {campaign.morale_rules}"


def apply_rulings(
    campaign: Campaign, matters: list[Matter], rulings: Mapping[str, Ruling], plan: PayPlan
) -> None:
    """Take the GM's word on each. Bonuses and adverts get only what the wages leave."""
    left = dict(plan.left)
    for matter in matters:
        if ruling := rulings.get(matter.key):
            if ruling.get("rules") not in (None, rules_in_force(campaign)):
                ruling = ruling | {"dice": ""}  # they were other dice
            matter.ruling, matter.mode, matter.routine = ruling, ruling["mode"], False
        if not (matter.purse_id and matter.goes_ahead):
            continue
        if (coins := left.get(matter.purse_id)) is not None:
            matter.unaffordable = matter.cost > coins
            if not matter.unaffordable:
                left[matter.purse_id] = coins - matter.cost
