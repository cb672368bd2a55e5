"""All that an advance of the day would do. Reading it changes nothing and rolls nothing."""

import hashlib
from collections.abc import Iterable
from dataclasses import dataclass
from functools import cached_property
from uuid import UUID

from django.db.models import Q

from campaign.core.models import Campaign, Character
from campaign.core.reads import characters_in
from loyalty.models import Contract
from loyalty.reads.causes import note_grievances
from loyalty.reads.roster import RosterRow, read_roster
from loyalty.rules.payroll import Stretch

from ..models import Project
from .filed import Filed
from .later import Later, read_later
from .matters import Matter, Week, apply_rulings, hirelings_matters
from .notices import read_notices
from .plan import PayPlan, plan_weeks
from .weeks import week_start, weeks_ahead
from .wishes import Wish


@dataclass
class Desk:
    plan: PayPlan
    filed: Filed
    week: Week  # the present one
    later: Later | None  # for an advance that goes past it
    notices: list[str]
    characters: list[Character]

    @property
    def wishes(self) -> dict[UUID, Wish]:
        return self.week.wishes

    @property
    def matters(self) -> list[Matter]:
        return self.week.matters

    @property
    def exceptions(self) -> list[Matter]:
        return [matter for matter in self.matters if not matter.routine]

    @property
    def routine(self) -> list[Matter]:
        return [matter for matter in self.matters if matter.routine]

    @property
    def waived(self) -> int:
        """Suggested checks that will not be made."""
        return sum(matter.topic == "test" and not matter.goes_ahead for matter in self.matters)

    @cached_property
    def chancy_projects(self) -> set[UUID | None]:
        """Those on which a roll may keep someone from their work."""
        rolled = [m.subject for m in self.week.going_ahead("order", "test") if m.mode == "yes"]
        now = {self.wishes[key].project for key in rolled if key in self.wishes}
        return now.union(self.later.chancy_projects if self.later else ())

    @cached_property
    def digest(self) -> str:
        """Differs whenever committing would do something other than what the desk shows."""
        matters = [vars(matter) for matter in self.matters]
        shown = (self.plan.outline, matters, self.later, self.notices)
        return hashlib.sha256(repr(shown).encode()).hexdigest()


def read_desk(campaign: Campaign, days: int) -> Desk:
    weeks, filed = weeks_ahead(campaign, days), Filed(campaign)
    plan, characters = plan_weeks(campaign, weeks, filed), characters_in(campaign)
    wishes = filed.requests.wishes(campaign.week_end)
    rows = _concerned(campaign, plan, filed, characters) if weeks[0].ends_week else []
    week = lay_out_week(campaign, weeks[0], wishes, rows, plan=plan, filed=filed)
    later = read_later(campaign, week, rows, plan=plan, filed=filed) if weeks[1:] else None
    return Desk(plan, filed, week, later, read_notices(campaign, plan, filed), characters)


def _concerned(
    campaign: Campaign, plan: PayPlan, filed: Filed, characters: list[Character]
) -> list[RosterRow]:
    """Only hirelings with a request, missed pay or an upset need their standing worked out."""
    week_end = campaign.week_end
    asked_for = {row.contract for row in filed.requests.rows if row.order or row.aim}
    upset = any(row.bond__upset_until == week_end for row in filed.accounts.values())
    if not (asked_for or upset or plan.unpaid):
        return []
    wanted = Q(pk__in=asked_for) | Q(missed__gt=0) | Q(bond__upset_until=week_end)
    found = Contract.objects.serving().filter(wanted, campaign=campaign)
    rows = read_roster(campaign, found, characters)
    note_grievances(campaign, rows, since=week_start(campaign))
    return rows


def lay_out_week(
    campaign: Campaign,
    days: Stretch,
    wishes: dict[UUID, Wish],
    rows: Iterable[RosterRow],
    *,
    plan: PayPlan,
    filed: Filed,
) -> Week:
    """The campaign's present week, for those hirelings as they stand."""
    if not days.ends_week:
        return Week(days, wishes, [])
    unpaid = plan.unpaid_in(days)
    matters: list[Matter] = []
    for row in rows:
        wish = None if row.on_leave else wishes.get(row.contract_id)
        matters += hirelings_matters(campaign, row, wish, unpaid=row.contract_id in unpaid)
    apply_rulings(campaign, matters, filed.rulings[days.week_end])
    if spending := plan.spending[days.week_end]:
        matters = sorted([*matters, *spending], key=Matter.place)
    return Week(days, wishes, matters)


def open_projects(campaign: Campaign) -> list[Project]:
    return list(Project.objects.filter(campaign=campaign, closed=False))
