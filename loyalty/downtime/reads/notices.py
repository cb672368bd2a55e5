"""What else the days ahead will bring."""

from collections.abc import Iterable, Iterator
from uuid import UUID

from django.db.models import QuerySet

from campaign.core.models import Campaign
from campaign.core.rules import figures
from campaign.core.rules.words import counted, listed
from loyalty.models import Advert, Bond, Estate, Whereabouts
from loyalty.rules.recovery import DAILY
from loyalty.services.estates import presumed_on
from loyalty.standing import house_of
from npcs.models import NPC
from npcs.models.people import WOUNDED
from npcs.reads.ties import due_by

from .filed import Filed
from .plan import PayPlan

MOST_NAMED = 10


def wounded(campaign: Campaign) -> QuerySet[NPC]:
    return NPC.objects.filter(WOUNDED, campaign=campaign, sheet__in=DAILY)


def fading(campaign: Campaign) -> QuerySet[Bond]:
    return Bond.objects.filter(campaign=campaign, npc__dead=False).exclude(line_days={})


def read_notices(campaign: Campaign, plan: PayPlan, filed: Filed) -> list[str]:
    end, week_ends = plan.end, plan.week_ends
    dated = sorted(_dated(campaign, end, filed))
    notices = [
        f"{figures.near_date(day)}: {text}" for day, text in dated if campaign.day < day <= end
    ]
    if names := _ordered_on_leave(filed, week_ends):
        notices.append(f"On leave, so no orders are carried out: {listed(names, MOST_NAMED)}.")
    if names := sorted(wounded(campaign).values_list("name", flat=True)):
        notices.append(f"Recovering: {listed(names, MOST_NAMED)}.")
    if week_ends and (weeks := house_of(campaign).fade_weeks):
        stale = week_ends[-1] - weeks * campaign.week_length
        marked = fading(campaign).order_by("npc__name").values_list("npc__name", "line_days")
        if names := [name for name, days in marked if min(days.values()) <= stale]:
            notices.append(f"Old treatment fades for {listed(names, MOST_NAMED)}.")
    return notices


def _ordered_on_leave(filed: Filed, week_ends: list[int]) -> list[str]:
    away = {key for key, row in filed.accounts.items() if row.whereabouts == Whereabouts.LEAVE}
    ordered = {
        row.contract
        for row in filed.requests.rows
        if row.contract in away and (row.order or row.aim) and row.holds_in(week_ends)
    }
    return sorted(filed.accounts[key].bond__npc__name for key in ordered)


def _dated(campaign: Campaign, end: int, filed: Filed) -> Iterator[tuple[int, str]]:
    for account in filed.accounts.values():
        if account.until is not None:
            yield account.until, f"{account.bond__npc__name}’s term of service ends."
    unanswered = Advert.objects.filter(campaign=campaign, answered=False)
    for due, role, number in unanswered.values_list("due", "role", "applicants"):
        yield due, f"{counted(number, 'applicant')} for “{role}”."
    for _, name, since in missing_characters(campaign):
        yield presumed_on(campaign, since), f"{name} may be presumed dead."
    for day, what in due_by(campaign, end).values_list("due", "consequence"):
        yield day or 0, f"a consequence falls due: {what}"


def missing_characters(campaign: Campaign) -> Iterable[tuple[UUID, str, int]]:
    """Each one's key and name, and the day that they were last seen."""
    missing = Estate.objects.filter(campaign=campaign, fate=Estate.Fate.MISSING)
    return missing.order_by("character").values_list("character", "character__name", "since")
