"""The one panel in which every check is set up, forecast and rolled."""

from collections import defaultdict
from collections.abc import Sequence
from dataclasses import dataclass
from http import HTTPStatus
from typing import Any, NamedTuple

from django.http import HttpResponse, QueryDict
from django.template.response import TemplateResponse
from django_htmx.http import trigger_client_event

from ..forms.checks import CheckForm, FollowUp
from ..forms.kept import carry_over, stamp_kept, stamp_only
from ..forms.seen import outdated_preview, stamp_preview
from ..journal import OpenEntry
from ..models import Roll
from ..requests import CampaignRequest
from ..responses import done
from ..rules.refusal import Refusal
from ..services.checks import Result, Who

WORST_FIRST = ("bad", "poor", "fair", "plain", "good", "great")
OUTLAST_A_ROLL = ("by", "secret")


class PanelTab(NamedTuple):
    title: str
    url: str


class Settled(NamedTuple):
    """A result, with what it puts to the GM."""

    name: str
    roll: Roll
    effects: str
    follow_ups: Sequence[FollowUp]


@dataclass
class Panel:
    form: CheckForm[Any]
    url: str  # of `show_panel`
    roll_url: str
    carried: Sequence[tuple[str, str]] = ()  # names the subjects in every request
    tabs: Sequence[PanelTab] = ()
    heading: str = ""
    # For a panel that stays on a live page: its odds follow the page, and its ids take this
    # prefix, since a dialog may open another panel over it.
    scope: str = ""

    def __post_init__(self) -> None:
        self.form.scope, self.form.auto_id = self.scope, f"{self.scope}id_%s"

    @property
    def kind(self) -> str:
        return self.form.defines.kind

    @property
    def kept(self) -> str:
        boxes = (box for each in self.form.shown_forecasts for side in each.boxes for box in side)
        names = {box.name for box in boxes}.union(self.form.typed_dice)
        return stamp_kept(self.form, own=["reveals", *names])

    @property
    def previewed(self) -> str:
        return stamp_preview(self.form.campaign, self.form.stakes)


def panel_inputs(request: CampaignRequest, form: type[CheckForm[Any]]) -> QueryDict:
    """What was sent or, on a switch from another check, what carries over from that one."""
    if "switch" not in request.GET:
        return request.POST or request.GET
    inputs = carry_over(request.POST, form)
    for name, values in request.GET.lists():
        inputs.setlist(name, values)
    return inputs


def show_panel(request: CampaignRequest, panel: Panel) -> HttpResponse:
    """The whole panel, or only its odds while the inputs are being changed."""
    template = {
        "forecast": "core/checks/panel.html#odds_update",
        "dialog-body": "core/checks/dialog.html",
    }.get((request.htmx.target or "").removeprefix(panel.scope), "core/checks/panel.html")
    return TemplateResponse(request, template, {"panel": panel})


def roll_panel(request: CampaignRequest, entry: OpenEntry, panel: Panel) -> HttpResponse:
    form = panel.form
    outdated = outdated_preview(form, request.campaign, lambda: form.stakes)
    if form.is_valid() and not outdated:
        try:
            with entry.all_or_nothing():
                results = form.perform(entry)
        except Refusal as refusal:
            form.add_error(None, str(refusal))
        else:
            if form.closes:
                return done(request, entry)
            kept = stamp_only(request.POST, OUTLAST_A_ROLL)
            context = {"panel": panel, "entry": entry, "kept": kept} | _laid_out(form, results)
            response = TemplateResponse(request, "core/checks/results.html", context)
            return trigger_client_event(response, "rolled")
    return TemplateResponse(
        request,
        "core/checks/panel.html",
        {"panel": panel, "outdated": outdated},
        status=HTTPStatus.UNPROCESSABLE_ENTITY,
    )


def _laid_out(form: CheckForm[Who], results: Sequence[Result[Who]]) -> dict[str, object]:
    """A crowd is counted by outcome. Only those who need the GM's word follow, the worst first."""
    settled = [
        Settled(str(each.subject), each.roll, each.verdict.effects, form.follow_ups(each))
        for each in results
    ]
    tally = defaultdict(list)
    if form.is_crowd:
        settled.sort(key=lambda each: WORST_FIRST.index(each.roll.tone))
        for each in settled:
            tally[each.roll.label, each.roll.tone].append(each.name)
    singly = [each for each in settled if each.follow_ups or not tally]
    return {"results": singly, "tally": list(tally.items()), "several": len(results) > 1}
