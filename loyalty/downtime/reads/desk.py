"""All that an advance of the day would do. Reading it changes nothing and rolls nothing."""

import hashlib
from dataclasses import dataclass
from functools import cached_property
from uuid import UUID

from django.db.models import Q

from campaign.core.models import Campaign, Character
from campaign.core.reads import characters_in
from loyalty.models import Contract
from loyalty.reads.causes import note_grievances
from loyalty.reads.roster import read_roster
from loyalty.rules.payroll import Choice

from ..models import Project, WeekDraft
from .matters import Matter, advert_matters, apply_rulings, hirelings_matters
from .notices import read_notices
from .plan import PayPlan, plan_days
from .wishes import Wish, read_wishes


@dataclass
class Desk:
    plan: PayPlan
    ends_a_week: bool  # only then are orders carried out
    wishes: dict[UUID, Wish]
    matters: list[Matter]
    notices: list[str]
    characters: list[Character]

    @property
    def exceptions(self) -> list[Matter]:
        return [matter for matter in self.matters if not matter.routine]

    @property
    def waived(self) -> int:
        """Suggested checks that will not be made."""
        return sum(matter.topic == "test" and not matter.goes_ahead for matter in self.matters)

    @property
    def extras(self) -> int:
        """What the bonuses and advertisements will cost."""
        return sum(m.cost for m in self.matters if m.topic in ("bonus", "advert") and m.goes_ahead)

    @property
    def routine(self) -> list[Matter]:
        return [matter for matter in self.matters if matter.routine]

    @cached_property
    def digest(self) -> str:
        """Differs whenever committing would do something other than what the desk shows."""
        matters = [vars(matter) for matter in self.matters]
        return hashlib.sha256(repr((self.plan.outline, matters, self.notices)).encode()).hexdigest()

    def workers_on(self, project: Project) -> list[UUID]:
        """Those who will add a tick each week, unless they refuse."""
        ordered = {matter.subject for matter in self.matters if matter.topic == "order"}
        idle = {m.subject for m in self.matters if m.topic == "slack" and m.goes_ahead}
        return [key for key in ordered - idle if self.wishes[key].project == project.pk]


def read_desk(campaign: Campaign, days: int) -> Desk:
    ends_a_week = campaign.day + days >= campaign.week_end
    drafts = WeekDraft.objects.filter(campaign=campaign, week_end=campaign.week_end)
    draft = drafts.first() or WeekDraft()
    wishes = read_wishes(campaign)
    asked = {key: Choice(wish.pay, wish.amount) for key, wish in wishes.items() if wish.pay}  # type: ignore[arg-type]
    chosen = {UUID(key): Choice(*choice) for key, choice in draft.choices.items()}
    plan = plan_days(campaign, days, chosen, asked)
    characters = characters_in(campaign)
    matters = _matters(campaign, plan, wishes, characters) if ends_a_week else []
    apply_rulings(campaign, matters, draft.rulings, plan)
    notices = read_notices(campaign, plan.end, plan.terms)
    return Desk(plan, ends_a_week, wishes, matters, notices, characters)


def _matters(
    campaign: Campaign, plan: PayPlan, wishes: dict[UUID, Wish], characters: list[Character]
) -> list[Matter]:
    """Only hirelings with a request or a grievance need their standing worked out."""
    unpaid = {line.settlement.payee.key for line in plan.lines if line.settlement.missed}
    matters: list[Matter] = []
    if wishes or unpaid or plan.anyone_upset:
        wanted = Q(pk__in=wishes) | Q(missed__gt=0) | Q(bond__upset_until=campaign.week_end)
        found = Contract.objects.serving().filter(wanted, campaign=campaign)
        rows = read_roster(campaign, found, characters)
        note_grievances(campaign, rows, since=campaign.week_end - campaign.week_length)
        for row in rows:
            wish = None if row.on_leave else wishes.get(row.contract_id)
            matters += hirelings_matters(campaign, row, wish, unpaid=row.contract_id in unpaid)
    return [*matters, *advert_matters(campaign)]


def open_projects(campaign: Campaign) -> list[Project]:
    return list(Project.objects.filter(campaign=campaign, closed=False))
