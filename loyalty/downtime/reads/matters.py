"""What the GM may want a say in, before a week is resolved."""

from collections.abc import Iterable, Iterator, Mapping
from dataclasses import dataclass, field
from functools import partial
from typing import Literal
from uuid import UUID

from campaign.core.models import Campaign
from loyalty.checks.base import Brief
from loyalty.models import Advert, Estate, Whereabouts
from loyalty.models.estates import absence_of
from loyalty.reads.roster import RosterRow
from loyalty.rules.payroll import Stretch
from loyalty.rules.treatment import UPSETS
from loyalty.standing import rules_of

from ..models import Project
from ..models.weeks import Ruling
from .filed import Filed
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
    asker: str = ""  # the player whose request it is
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

    def hold_back(self, reason: str) -> None:
        """It goes ahead only on the GM's word. To a player, that is like any that was declined."""
        self.text, self.mode = f"{self.text}, but {reason}", "no"

    def place(self) -> tuple[bool, str, int]:
        """On the desk: the hirelings by name, and then the advertisements."""
        return self.topic == "advert", self.name.casefold(), self.subject.int


@dataclass
class Week:
    """One week's desk. Nothing on it is carried out unless the days reach the week's end."""

    days: Stretch
    wishes: dict[UUID, Wish]
    matters: list[Matter]

    def going_ahead(self, *topics: Topic) -> list[Matter]:
        """In the order of the topics."""
        return [m for topic in topics for m in self.matters if m.topic == topic and m.goes_ahead]

    def workers_on(self, project: Project) -> list[UUID]:
        """Those who will add a tick, unless they refuse."""
        ordered = {matter.subject for matter in self.matters if matter.topic == "order"}
        idle = {matter.subject for matter in self.going_ahead("slack")}
        return [key for key in ordered - idle if self.wishes[key].project == project.pk]


def asked_by(asker: str) -> str:
    return f" (asked by {asker})" if asker else ""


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
            asker=wish.ordered_by,
            routine=not doubtful,
        )
    if wish and wish.order == "project" and rules.nerve(row.gauges).is_low:
        text = f"is {row.gauges[0].words.lower()}, and may slack on {wish.project_name}"
        yield matter("slack", text=text)
    if wish and wish.aim and rules.has_influence and not row.employer.retired:
        text = f"— an attempt to {wish.attempt}"
        brief = Brief(aim=wish.aim)
        attempt = matter("attempt", text=text, check="influence", brief=brief, asker=wish.aimed_by)
        if absence := absence_of(row.employer):
            attempt.hold_back(f"{row.employer} is {absence}")
        yield attempt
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


def spending_matters(campaign: Campaign, filed: Filed, week_end: int) -> list[Matter]:
    """The week's bonuses and advertisements, in the order in which a purse meets them."""
    matters = [*_bonuses(campaign, filed, week_end), *_adverts(filed, week_end)]
    apply_rulings(campaign, matters, filed.rulings[week_end])
    return sorted(matters, key=Matter.place)


def _bonuses(campaign: Campaign, filed: Filed, week_end: int) -> Iterator[Matter]:
    for request in filed.requests.by_week[week_end]:
        account = filed.accounts.get(request.contract) if request.bonus else None
        if account:
            bonus = Matter(
                "bonus",
                subject=account.id,
                name=account.bond__npc__name,
                text=f"is to get a bonus of {campaign.format_money(request.bonus)}",
                npc_id=account.bond__npc,
                price=request.bonus,
                purse_id=account.purse,
                asker=request.asker,
            )
            if account.whereabouts == Whereabouts.LEAVE:
                bonus.hold_back("is on leave")
            yield bonus


def _adverts(filed: Filed, week_end: int) -> Iterator[Matter]:
    for row in filed.wanted[week_end]:
        advert = Matter(
            "advert",
            subject=row.character,
            name=row.character__name,
            text=f"would advertise for “{row.role}” by {Advert.Means(row.means).label.lower()}",
            purse_id=row.character__purse,
            role=row.role,
            means=row.means,
            asker=row.asker__user__username or "",
        )
        if row.character__estate__fate == Estate.Fate.MISSING:
            advert.hold_back("is missing")
        yield advert


def rules_in_force(campaign: Campaign) -> str:
    return f"{campaign.loyalty_rules} {campaign.morale_rules}"


def apply_rulings(
    campaign: Campaign, matters: Iterable[Matter], rulings: Mapping[str, Ruling]
) -> None:
    """Take the GM's word on each."""
    for matter in matters if rulings else ():
        if ruling := rulings.get(matter.key):
            if ruling.get("rules") not in (None, rules_in_force(campaign)):
                ruling = ruling | {"dice": ""}  # they were other dice
            matter.ruling, matter.mode, matter.routine = ruling, ruling["mode"], False
