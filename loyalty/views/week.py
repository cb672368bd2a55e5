from http import HTTPStatus

from django import forms
from django.http import HttpResponse
from django.template.response import TemplateResponse
from django.views.decorators.http import require_POST

from campaign.core.access import for_gm, journalled
from campaign.core.journal import OpenEntry
from campaign.core.requests import CampaignRequest
from campaign.core.responses import done
from campaign.core.rules.refusal import Refusal

from ..forms.pay import ChoiceForm
from ..reads.payroll import MOST_DAYS, plan_days
from ..rules.payroll import ACTIONS, Choice
from ..services.week import draft_choice, resolve_week

ALL_SHOWN_UP_TO = 16
DAYS = forms.IntegerField(
    min_value=1,
    max_value=MOST_DAYS,
    required=False,
    error_messages=dict.fromkeys(
        ["invalid", "min_value", "max_value"], f"Advance from 1 to {MOST_DAYS:,} days at a time."
    ),
)


@for_gm
def preview(request: CampaignRequest) -> HttpResponse:
    return _show(request)


@for_gm
@require_POST
def choose(request: CampaignRequest) -> HttpResponse:
    form = ChoiceForm(request.POST, request.campaign)
    if not form.is_valid():
        return _show(request, " ".join(str(errors[0]) for errors in form.errors.values()))
    action, amount, due = (form.cleaned_data[name] for name in ("action", "amount", "due"))
    choice = Choice(action, due // 2 if amount is None else amount) if action else None
    draft_choice(request.campaign, subject=form.cleaned_data["subject"], choice=choice)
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


def _show(request: CampaignRequest, problem: str = "") -> HttpResponse:
    calendar, plan = request.campaign.calendar, None
    try:
        plan = plan_days(request.campaign, _days(request))
    except Refusal as refusal:
        problem = str(refusal)
    week = calendar.days_left_in_week(request.campaign.day)
    context = {
        "plan": plan,
        "problem": problem,
        "actions": ACTIONS,
        "show_all": plan and len(plan.lines) <= ALL_SHOWN_UP_TO,
        "is_week": plan and plan.days == week,
        "spans": [
            ("A day", 1),
            ("The week", week),
            ("Four weeks", week + 3 * calendar.week_length),
        ],
    }
    template = "loyalty/week.html#plan" if request.htmx else "loyalty/week.html"
    status = HTTPStatus.UNPROCESSABLE_ENTITY if problem else HTTPStatus.OK
    return TemplateResponse(request, template, context, status=status)
