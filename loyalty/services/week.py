"""Every advance of the day goes through here."""

from collections.abc import Callable
from dataclasses import dataclass
from typing import Any
from uuid import UUID

from django.db import transaction
from django.db.models import OuterRef, Subquery

from campaign.core.journal import OpenEntry
from campaign.core.models import Campaign
from campaign.core.rules.refusal import Refusal
from campaign.core.rules.words import listed

from ..models import Advert, Bond, Contract, Event, Kind, WeekDraft
from ..reads.payroll import Plan, plan_days
from ..rules.pay import paydays
from ..rules.payroll import Choice
from ..standing import describe_shift, house_of, scores_of
from .history import note
from .pay import post_payday, set_accrual
from .recruiting import answer
from .treatment import fade


class PlanChanged(Refusal):
    pass


@dataclass
class Advance:
    """What the steps of one advance share, so that each row is loaded once."""

    plan: Plan
    contracts: dict[Any, Contract]  # everyone in service
    fading: list[Bond]
    adverts: list[Advert]  # those that will be answered


def _settle_paydays(entry: OpenEntry, advance: Advance) -> None:
    for line in advance.plan.lines:
        if move := line.settlement.moves.get(entry.campaign.day):
            post_payday(entry, advance.contracts[line.settlement.payee.key], move)


def _fade_treatment(entry: OpenEntry, advance: Advance) -> None:
    campaign = entry.campaign
    weeks = house_of(campaign).fade_weeks
    if weeks and campaign.day % campaign.week_length == 0:
        for bond in advance.fading:
            fade(entry, bond, every=weeks * campaign.week_length)


def _answer_adverts(entry: OpenEntry, advance: Advance) -> None:
    for advert in advance.adverts:
        if not advert.answered and advert.due <= entry.campaign.day:
            answer(entry, advert)


# Run in this order on each day when something falls due, on each week's end and on the last
# day. So one long advance does just what several short ones would.
STEPS: tuple[Callable[[OpenEntry, Advance], None], ...] = (
    _settle_paydays,
    _fade_treatment,
    _answer_adverts,
)


def resolve_week(entry: OpenEntry, *, days: int, seen_plan: str | None = None) -> None:
    """Advance the day. `seen_plan` is the digest of the preview that the GM agreed to."""
    campaign = entry.campaign
    plan = plan_days(campaign, days)
    if seen_plan not in (None, plan.digest):
        raise PlanChanged("The campaign changed after that preview. Look over this one.")
    advance = _gather(entry, plan)
    week_ends = paydays(campaign.week_length, plan.start, plan.end)
    stops = {plan.end, *week_ends, *(day for line in plan.lines for day in line.settlement.moves)}
    stops.update(max(advert.due, plan.start + 1) for advert in advance.adverts)
    _report(entry, plan)
    for day in sorted(stops):
        entry.change(campaign, day=day)
        for step in STEPS:
            step(entry, advance)
    for line in plan.lines:
        set_accrual(entry, advance.contracts[line.settlement.payee.key], line.settlement.accrual)


def draft_choice(campaign: Campaign, *, subject: UUID, choice: Choice | None) -> None:
    """Keep the GM's choice for a contract or a purse until the day moves on. None clears it."""
    with transaction.atomic():
        drafts = WeekDraft.objects.select_for_update()
        draft, _ = drafts.get_or_create(campaign=campaign, defaults={"day": campaign.day})
        kept = draft.choices if draft.day == campaign.day else {}
        draft.choices = {key: each for key, each in (kept | {str(subject): choice}).items() if each}
        draft.day = campaign.day
        draft.save()


def _gather(entry: OpenEntry, plan: Plan) -> Advance:
    campaign = entry.campaign
    points = Event.objects.filter(bond=OuterRef("bond"), scores__isnull=False).order_by("-sequence")
    serving = Contract.objects.serving().filter(campaign=campaign).with_people()
    contracts: list[Any] = list(serving.annotate(charted=Subquery(points.values("scores")[:1])))
    for contract in contracts:
        _chart_unnoted_change(entry, contract.bond, contract.charted or {})
    fading = []
    if house_of(campaign).fade_weeks:
        known = {contract.bond_id: contract.bond for contract in contracts}
        marked = Bond.objects.filter(campaign=campaign, npc__dead=False).exclude(line_days={})
        bonds = marked.select_related("npc", "character", "contract")
        fading = [known.get(bond.pk, bond) for bond in bonds]
    adverts = Advert.objects.filter(campaign=campaign, answered=False, due__lte=plan.end)
    by_key = {contract.pk: contract for contract in contracts}
    return Advance(plan, by_key, fading, list(adverts.select_related("character").order_by("due")))


def _chart_unnoted_change(entry: OpenEntry, bond: Bond, charted: dict[str, int]) -> None:
    """A new level or a changed setting moves a standing with no event of its own."""
    scores = scores_of(entry.campaign, bond)
    if scores != charted:
        shift = describe_shift(entry.campaign, charted, scores)
        note(
            entry, bond, Kind.STANDING, title="Sheets or rules changed", shift=shift, scores=scores
        )


def _report(entry: OpenEntry, plan: Plan) -> None:
    campaign = entry.campaign
    entry.say(
        f"{campaign.calendar.duration(plan.days)} passed, to {campaign.calendar.format(plan.end)}."
    )
    if plan.paid:
        entry.say(f"Wages came to {campaign.format_money(plan.paid)}.")
    if unpaid := [line.name for line in plan.lines if line.settlement.missed]:
        entry.say(f"{listed(unpaid)} went short.")
