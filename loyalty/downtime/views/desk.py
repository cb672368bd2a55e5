"""The GM's desk: the preview of an advance, the choices made on it, and its commit."""

from collections.abc import Mapping, Sequence
from contextlib import suppress
from http import HTTPStatus
from typing import NamedTuple

from django import forms
from django.http import HttpResponse
from django.template.response import TemplateResponse
from django.views.decorators.http import require_POST

from campaign.core.access import for_gm, journalled
from campaign.core.forecasts import Forecast
from campaign.core.journal import OpenEntry
from campaign.core.live import Context
from campaign.core.paging import page_of
from campaign.core.requests import CampaignRequest
from campaign.core.responses import done
from campaign.core.rules.refusal import Refusal
from loyalty.cast import Cast
from loyalty.checks.base import PersonsSkill
from loyalty.rules.payroll import ACTIONS

from ..forms.desk import ChoiceForm, RulingForm
from ..reads.desk import Desk, open_projects, read_desk
from ..reads.matters import MODES, Matter
from ..reads.weeks import MOST_DAYS
from ..week import resolve_week
from ..week.checks import check_for

MATTERS_PAGE = 8
DAYS = forms.IntegerField(
    min_value=1,
    max_value=MOST_DAYS,
    required=False,
    error_messages=dict.fromkeys(
        ["invalid", "min_value", "max_value"], f"Advance from 1 to {MOST_DAYS:,} days at a time."
    ),
)


class Card(NamedTuple):
    """A matter, with the controls and the odds that go with it."""

    matter: Matter
    modes: Mapping[str, str]
    levels: Mapping[str, str] = {}
    level: str = ""
    forecast: Forecast | None = None
    blank_skills: Sequence[PersonsSkill] = ()
    problem: str = ""


def preview(request: CampaignRequest) -> HttpResponse:
    return _show(request)


@for_gm
@require_POST
def choose(request: CampaignRequest) -> HttpResponse:
    return _draft(request, ChoiceForm(request.POST, request.campaign))


@for_gm
@require_POST
def rule(request: CampaignRequest) -> HttpResponse:
    return _draft(request, RulingForm(request.POST, request.campaign))


def _draft(request: CampaignRequest, form: ChoiceForm | RulingForm) -> HttpResponse:
    """Keep one of the GM's choices, and say so if the desk has changed in any other way."""
    campaign = request.campaign
    if request.POST.get("day") not in (None, str(campaign.day)):
        return _show(request, f"It is {campaign.today} now, so that choice was not kept.")
    if not form.is_valid():
        return _show(request, " ".join(["That was not kept.", *form.problems()]))
    is_outdated = False
    with suppress(Refusal):  # which the redraw shows
        seen = request.POST.get("plan")
        is_outdated = seen is not None and seen != read_desk(campaign, _days(request)).digest
    form.save()
    if is_outdated:
        return _show(request, "That is kept. Something else has changed too, so look this over.")
    return _show(request, is_own_change=True)


@journalled
@require_POST
def commit(request: CampaignRequest, entry: OpenEntry) -> HttpResponse:
    try:
        with entry.all_or_nothing():
            resolve_week(entry, days=_days(request), seen_plan=request.POST.get("plan", ""))
    except Refusal as refusal:
        return _show(request, str(refusal))
    return done(request, entry, request.campaign.get_absolute_url())


def _days_asked(request: CampaignRequest) -> str | None:
    """Resolve sends what is in the box, which its preview may not have caught up with."""
    return request.POST.get("days", request.GET.get("days"))


def _days(request: CampaignRequest) -> int:
    try:
        days: int | None = DAYS.clean(_days_asked(request))
    except forms.ValidationError as error:
        raise Refusal(error.messages[0]) from None
    return days or request.campaign.calendar.days_left_in_week(request.campaign.day)


def _show(
    request: CampaignRequest, problem: str = "", *, is_own_change: bool = False
) -> HttpResponse:
    calendar = request.campaign.calendar
    week = calendar.days_left_in_week(request.campaign.day)
    spans = [("A day", 1), ("The week", week), ("Four weeks", week + 3 * calendar.week_length)]
    context: Context = {"spans": spans, "days_left": week, "actions": ACTIONS, "problem": problem}
    context |= {"is_own_change": is_own_change, "days_asked": _days_asked(request)}
    try:
        context |= _laid_out(request, read_desk(request.campaign, _days(request)))
    except Refusal as refusal:
        context["problem"] = str(refusal)
    template = "downtime/desk/redraw.html" if request.htmx else "downtime/week.html"
    status = HTTPStatus.UNPROCESSABLE_ENTITY if context["problem"] else HTTPStatus.OK
    return TemplateResponse(request, template, context, status=status)


def _laid_out(request: CampaignRequest, desk: Desk) -> Context:
    matters = desk.matters if "routine" in request.GET else desk.exceptions
    page = page_of(matters, request, MATTERS_PAGE)
    rolling = [matter.npc_id for matter in page.items if matter.check and matter.npc_id]
    cast = Cast(request.campaign, rolling, desk.characters) if rolling else None
    projects = open_projects(request.campaign)
    opened = request.GET.get("open")
    return {
        "desk": desk,
        "plan": desk.plan,
        "opened": [each for each in desk.plan.employers if str(each.key) == opened],
        "unchosen": {"action": ""},
        "page": page,
        "cards": [_card(matter, cast) for matter in page.items],
        "projects": [(project, len(desk.week.workers_on(project))) for project in projects],
    }


def _card(matter: Matter, cast: Cast | None) -> Card:
    modes = MODES[matter.topic]
    if not (cast and matter.check):
        return Card(matter, modes)
    try:
        planned = check_for(cast, matter)
    except Refusal as refusal:
        return Card(matter, modes, problem=str(refusal))
    declared = {each.key: f"Decide: {each.label.lower()}" for each in planned.check.outcomes}
    skills = planned.definition.skills_used(planned.bond)
    return Card(
        matter,
        modes | declared,
        levels=planned.definition.levels,
        level=planned.level,
        forecast=Forecast(matter.name, planned.check),
        blank_skills=[skill for skill in skills if skill.is_blank],
    )
