"""The one panel in which every check is set up, forecast and rolled."""

import json
from collections import defaultdict
from collections.abc import Mapping, Sequence
from dataclasses import dataclass, field
from functools import cached_property
from http import HTTPStatus
from typing import Any, NamedTuple

from django.http import HttpResponse
from django.template.response import TemplateResponse
from django_htmx.http import trigger_client_event

from ..forms.checks import CheckForm, Result
from ..journal import OpenEntry
from ..requests import CampaignRequest
from ..rules.refusal import Refusal

WORST_FIRST = ("bad", "poor", "fair", "plain", "good", "great")


class Tab(NamedTuple):
    title: str
    url: str


@dataclass
class Panel:
    form: CheckForm[Any]
    url: str  # of `show_panel`; that of `roll_panel` is this and "roll/"
    carried: Sequence[tuple[str, str]] = ()  # names the subjects in every request
    tabs: Sequence[Tab] = ()
    kept: Mapping[str, str] = field(default_factory=dict)  # inputs that outlast a change of tab
    heading: str = ""
    # For a panel that stays on a live page: its odds follow the page, and its ids take this
    # prefix, since a dialog may open another panel over it.
    scope: str = ""

    @cached_property
    def kept_json(self) -> str:
        return json.dumps(self.kept)


def show_panel(request: CampaignRequest, panel: Panel) -> HttpResponse:
    """The whole panel, or only its odds while the inputs are being changed."""
    template = {
        "forecast": "core/checks/panel.html#odds_update",
        "dialog-body": "core/checks/dialog.html",
    }.get((request.htmx.target or "").removeprefix(panel.scope), "core/checks/panel.html")
    return TemplateResponse(request, template, {"panel": panel})


def roll_panel(request: CampaignRequest, entry: OpenEntry, panel: Panel) -> HttpResponse:
    if panel.form.is_valid():
        try:
            results = panel.form.roll(entry)
        except Refusal as refusal:
            entry.discard()
            panel.form.add_error(None, str(refusal))
        else:
            context = {"panel": panel, "entry": entry} | _laid_out(panel, results)
            response = TemplateResponse(request, "core/checks/results.html", context)
            return trigger_client_event(response, "rolled")
    return TemplateResponse(
        request, "core/checks/panel.html", {"panel": panel}, status=HTTPStatus.UNPROCESSABLE_ENTITY
    )


def _laid_out(panel: Panel, results: Sequence[Result]) -> dict[str, Any]:
    """A crowd is counted by outcome. Only those who need the GM's word follow, the worst first."""
    tally = defaultdict(list)
    if panel.form.is_crowd:
        results = sorted(results, key=lambda result: WORST_FIRST.index(result.roll.tone))
        for result in results:
            tally[result.roll.label, result.roll.tone].append(result.name)
    singly = [result for result in results if result.verdict.follow_ups or not tally]
    return {"results": singly, "tally": list(tally.items()), "several": len(results) > 1}
