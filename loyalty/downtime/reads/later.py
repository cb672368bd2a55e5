"""What a long advance does after its first week, as far as that can be told before the dice."""

from collections.abc import Iterator, Mapping, Sequence
from dataclasses import dataclass
from uuid import UUID

from campaign.core.models import Campaign
from campaign.core.rules import figures
from campaign.core.rules.words import counted, listed
from loyalty.models.estates import absence_of
from loyalty.reads.roster import RosterRow
from loyalty.rules.payroll import Choice, Stretch
from loyalty.standing import house_of, rules_of

from ..models import Request
from ..models.requests import STANDING
from ..models.weeks import Ruling
from .filed import Filed
from .matters import Week, asked_by
from .notices import MOST_NAMED
from .plan import PayPlan, describe_choice
from .weeks import week_of
from .wishes import RequestRow, Wish


@dataclass
class Later:
    last_week: int
    standing_orders: int
    may_be_rolled: str  # the names of those for whom that depends on the dice
    chancy_projects: list[UUID]  # those that they work on
    filed: list[tuple[int, str]]  # what an undo left waiting, with the number of its week
    unshown: object  # so that a change to it changes the desk's digest


def read_later(
    campaign: Campaign, first: Week, rows: Sequence[RosterRow], *, plan: PayPlan, filed: Filed
) -> Later:
    weeks = plan.weeks[1:]
    ends = {week.week_end for week in weeks if week.ends_week}
    at_work = {row.contract_id: row for row in rows if not row.on_leave}
    orders = [
        request
        for request in filed.requests.rows
        if request.order and request.contract in at_work and request.holds_in(ends)
    ]
    rulings = [(end, filed.rulings[end]) for end in sorted(ends) if filed.rulings[end]]
    # Whatever moves their standing meanwhile may give them cause.
    unsettled = {matter.subject for matter in first.going_ahead("order", "attempt", "test")}
    unsettled.update(*(keys for day, keys in plan.unpaid.items() if day < max(ends, default=0)))
    unsettled.update(row.contract for row in filed.requests.rows if row.aim)
    ruled = {key.partition("-")[2] for _, by_matter in rulings for key in by_matter}
    chancy = [
        order
        for order in orders
        if str(order.contract) in ruled
        or _may_be_rolled(campaign, at_work[order.contract], order, unsettled)
    ]
    names = {order.contract: at_work[order.contract].name for order in chancy}
    return Later(
        last_week=week_of(campaign, plan.end),
        standing_orders=len({order.contract for order in orders if order.week_end == STANDING}),
        may_be_rolled=listed(sorted(names.values()), MOST_NAMED),
        chancy_projects=[order.project for order in chancy if order.project],
        filed=[
            (week_of(campaign, week.week_end), line)
            for week in weeks
            for line in _filed_for(campaign, week, plan, filed, at_work)
        ],
        unshown=(orders, rulings),
    )


def _may_be_rolled(
    campaign: Campaign, row: RosterRow, order: RequestRow, unsettled: set[UUID]
) -> bool:
    if order.order == Request.Order.REST or row.cohort:
        return False
    if row.leaving and order.week_end == STANDING:
        return False
    if row.contract_id in unsettled or (house_of(campaign).fade_weeks and row.facts.lines):
        return True
    has_cause = row.gauges[0].is_troubling or row.missed
    return bool(has_cause) and rules_of(campaign).may_refuse(row.gauges)


def _is_attempted(row: RosterRow, rulings: Mapping[str, Ruling]) -> bool:
    if ruling := rulings.get(f"attempt-{row.contract_id}"):
        return ruling["mode"] != "no"
    return not absence_of(row.employer)


def _filed_for(
    campaign: Campaign,
    week: Stretch,
    plan: PayPlan,
    filed: Filed,
    at_work: Mapping[UUID, RosterRow],
) -> Iterator[str]:
    names = {employer.key: employer.name for employer in plan.purses}

    def name(key: UUID) -> str:
        return filed.accounts[key].bond__npc__name if key in filed.accounts else names.get(key, "")

    standing = filed.requests.by_week[STANDING]
    begun = [row for row in standing if week.after <= row.filed < week.week_end]
    for row in begun + filed.requests.by_week[week.week_end]:
        row.add_to(wish := Wish())
        whose, asker = name(row.contract), asked_by(row.asker)
        worker = at_work.get(row.contract)
        if worker and wish.order and (not wish.standing or row.stands_in(week.week_end)):
            yield f"{whose} is to {wish.doing}{', from then on' if wish.standing else ''}{asker}."
        may_try = wish.aim and week.ends_week and rules_of(campaign).has_influence
        if worker and may_try and _is_attempted(worker, filed.rulings[week.week_end]):
            yield f"{whose}: an attempt to {wish.attempt}, which depends on the dice{asker}."
        if row.pay:
            account = filed.accounts.get(row.contract)
            but = ", but their pay is deferred" if account and account.deferring else ""
            yield f"{whose}: {describe_choice(Choice(row.pay, row.amount))}{asker}{but}."
    replaced = {row.contract for row in begun}
    for row in standing:
        ends = row.superseded is not None and week.after <= row.superseded < week.week_end
        if ends and row.contract not in replaced:
            yield f"{name(row.contract)}’s standing order ends."
    for matter in plan.spending.get(week.week_end, ()):
        if matter.mode != "no":
            cost = f", for {figures.money(matter.cost)}" if matter.topic == "advert" else ""
            refusal = " The purse cannot meet it." if matter.unaffordable else ""
            yield f"{matter.name} {matter.text}{cost}{asked_by(matter.asker)}.{refusal}"
    for key, choices in filed.chosen.items():
        for choice in choices:
            if choice.week_end == week.week_end and choice.action and name(key):
                yield f"{name(key)}: {describe_choice(choice)}."
    if week.ends_week and (rulings := filed.rulings[week.week_end]):
        yield f"Your word on {counted(len(rulings), 'matter')} of that week’s desk stands."
