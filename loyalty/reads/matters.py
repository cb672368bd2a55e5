"""What the GM may want a say in, before a week is resolved."""

from collections.abc import Iterator, Mapping
from dataclasses import dataclass, field
from typing import Any, Literal
from uuid import UUID

from campaign.core.models import Campaign

from ..models import Advert, Wanted
from ..rules.treatment import UPSETS
from ..standing import rules_of
from .payroll import Plan
from .requests import Wish
from .roster import Row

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
    inputs: dict[str, Any] = field(default_factory=dict)
    ruling: Mapping[str, Any] = field(default_factory=dict)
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
        return int(self.ruling.get("cost") or self.inputs.get("cost", 0))

    @property
    def days(self) -> int:
        return ADVERT_DAYS if self.ruling.get("days") is None else int(self.ruling["days"])


def hirelings_matters(
    campaign: Campaign, row: Row, wish: Wish | None, *, unpaid: bool
) -> Iterator[Matter]:
    rules = rules_of(campaign)

    def matter(topic: Topic, text: str, **details: Any) -> Matter:
        standing = (*(gauge.value for gauge in row.gauges), row.facts.master)
        return Matter(
            topic, row.contract_id, row.name, text, npc_id=row.npc_id, standing=standing, **details
        )

    if wish and wish.order:
        doubtful = _is_in_doubt(campaign, row, wish)
        # It goes into histories and reports, which all read for a hireling of the party.
        inputs = {"what": wish.known_to([] if row.party else [row.employer.pk]).doing}
        mode = "yes" if doubtful else "no"
        yield matter(
            "order",
            f"is to {wish.doing}",
            mode=mode,
            check="obedience",
            inputs=inputs,
            routine=not doubtful,
        )
    if wish and wish.order == "project" and rules.nerve(row.gauges).is_low:
        yield matter(
            "slack", f"is {row.gauges[0].words.lower()}, and may slack on {wish.project_name}"
        )
    if wish and wish.aim and rules.has_influence and not row.employer.retired:
        inputs = {"aim": wish.aim}
        yield matter("attempt", f"— an attempt to {wish.attempt}", check="influence", inputs=inputs)
    if wish and wish.bonus:
        text = f"is to get a bonus of {campaign.format_money(wish.bonus)}"
        yield matter("bonus", text, inputs={"cost": wish.bonus, "purse": row.purse_id})
    if unpaid and row.missed and not row.cohort:
        yield matter("test", "goes unpaid again, and may desert", mode="no", check="desertion")
    elif row.upset_until == campaign.week_end and not row.cohort:
        reason, check = UPSETS[row.upset]
        inputs = {"trigger": "own", "reason": reason, "secret": "on"}  # the reason may be one
        yield matter("test", f"{reason}: check {check}?", mode="no", check=check, inputs=inputs)


def _is_in_doubt(campaign: Campaign, row: Row, wish: Wish) -> bool:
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
        inputs = {"role": role, "means": means, "purse": purse}
        yield Matter("advert", character, name, text, inputs=inputs)


def apply_rulings(matters: list[Matter], rulings: Mapping[str, Any], plan: Plan) -> None:
    """Take the GM's word on each. Bonuses and adverts get only what the wages leave."""
    left = dict(plan.left)
    for matter in matters:
        if ruling := rulings.get(matter.key):
            matter.ruling, matter.mode, matter.routine = ruling, ruling["mode"], False
        coins = left.get(matter.inputs.get("purse", ""))
        if coins is not None and matter.goes_ahead:
            matter.unaffordable = matter.cost > coins
            left[matter.inputs["purse"]] = coins - matter.cost * matter.goes_ahead
