"""The GM's desk."""

from collections.abc import Mapping
from http import HTTPStatus
from typing import NamedTuple

from django import forms
from django.http import HttpResponse
from django.template.response import TemplateResponse
from django.views.decorators.http import require_POST

from campaign.core.access import for_gm, journalled
from campaign.core.forms.checks import Forecast
from campaign.core.journal import OpenEntry
from campaign.core.live import Context
from campaign.core.paging import page_of
from campaign.core.requests import CampaignRequest
from campaign.core.responses import done
from campaign.core.rules.refusal import Refusal

from ..checks.unattended import prepare_matters
from ..forms.downtime import RulingForm
from ..forms.pay import ChoiceForm
from ..pairs import Cast
from ..reads.desk import Desk, open_projects, read_desk
from ..reads.matters import MODES, Matter
from ..reads.payroll import MOST_DAYS
from ..rules.payroll import ACTIONS, Choice
from ..services.week import draft_choice, draft_ruling, resolve_week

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
    problem: str = ""


def preview(request: CampaignRequest) -> HttpResponse:
    return _show(request)


@for_gm
@require_POST
def choose(request: CampaignRequest) -> HttpResponse:
    form = ChoiceForm(request.POST, request.campaign)
    if not form.is_valid():
        return _show(request, _first_error(form))
    action, amount, due = (form.cleaned_data[name] for name in ("action", "amount", "due"))
    choice = Choice(action, due // 2 if amount is None else amount) if action else None
    draft_choice(request.campaign, subject=form.cleaned_data["subject"], choice=choice)
    return _show(request)


@for_gm
@require_POST
def rule(request: CampaignRequest) -> HttpResponse:
    form = RulingForm(request.POST, request.campaign)
    if not form.is_valid():
        return _show(request, _first_error(form))
    draft_ruling(request.campaign, matter=form.cleaned_data.pop("matter"), ruling=form.cleaned_data)
    return _show(request)


@journalled
@require_POST
def commit(request: CampaignRequest, entry: OpenEntry) -> HttpResponse:
    try:
        resolve_week(entry, days=_days(request), seen_plan=request.POST.get("plan", ""))
    except Refusal as refusal:
        entry.discard()
        return _show(request, str(refusal))
    return done(request, entry, request.campaign.get_absolute_url())


def _days(request: CampaignRequest) -> int:
    try:
        days: int | None = DAYS.clean(request.GET.get("days"))
    except forms.ValidationError as error:
        raise Refusal(error.messages[0]) from None
    return days or request.campaign.calendar.days_left_in_week(request.campaign.day)


def _first_error(form: forms.Form) -> str:
    return str(next(iter(form.errors.values()))[0])


def _show(request: CampaignRequest, problem: str = "") -> HttpResponse:
    calendar = request.campaign.calendar
    week = calendar.days_left_in_week(request.campaign.day)
    spans = [("A day", 1), ("The week", week), ("Four weeks", week + 3 * calendar.week_length)]
    context: Context = {"spans": spans, "days_left": week, "actions": ACTIONS, "problem": problem}
    try:
        context |= _laid_out(request, read_desk(request.campaign, _days(request)))
    except Refusal as refusal:
        context["problem"] = str(refusal)
    template = "loyalty/week.html#plan" if request.htmx else "loyalty/week.html"
    status = HTTPStatus.UNPROCESSABLE_ENTITY if context["problem"] else HTTPStatus.OK
    return TemplateResponse(request, template, context, status=status)


def _laid_out(request: CampaignRequest, desk: Desk) -> Context:
    page = page_of(
        desk.matters if "routine" in request.GET else desk.exceptions, request, MATTERS_PAGE
    )
    rolling = [matter.npc_id for matter in page.items if matter.check]
    cast = Cast(request.campaign, rolling, desk.characters) if rolling else None
    projects = open_projects(request.campaign)
    return {
        "desk": desk,
        "plan": desk.plan,
        "opened": [
            each for each in desk.plan.employers if str(each.key) == request.GET.get("open")
        ],
        "unchosen": {"action": ""},
        "page": page,
        "cards": [_card(matter, cast) for matter in page.items],
        "projects": [(project, len(desk.workers_on(project))) for project in projects],
    }


def _card(matter: Matter, cast: Cast | None) -> Card:
    modes = MODES[matter.topic]
    if not (cast and matter.check):
        return Card(matter, modes)
    try:
        form = prepare_matters(cast, matter)
    except Refusal as refusal:
        return Card(matter, modes, problem=str(refusal))
    [forecast] = form.forecasts
    declared = {
        outcome.key: f"Decide: {outcome.label.lower()}" for outcome in forecast.check.outcomes
    }
    levels = getattr(form.fields.get(form.difficulty_input), "options", {})
    return Card(
        matter, modes | declared, levels, form.cleaned_data.get(form.difficulty_input, ""), forecast
    )
