"""How a form is shown, and how a write is answered."""

from collections.abc import Callable, Collection
from functools import partial
from http import HTTPStatus
from typing import TypeVar
from uuid import UUID

from django import forms
from django.contrib import messages
from django.db import transaction
from django.http import HttpResponse, HttpResponseRedirect
from django.template.loader import render_to_string
from django.template.response import TemplateResponse
from django.urls import reverse
from django.utils.html import format_html
from django_htmx.http import HttpResponseClientRedirect, reswap, retarget, trigger_client_event

from .forms.seen import catch_up, outdated_preview, stamp_form, stamp_preview
from .journal import OpenEntry
from .locks import names_locked
from .models import Campaign
from .presses import earlier_press, store_press
from .requests import CampaignRequest, HtmxRequest, SignedInRequest
from .rules.refusal import Refusal

Saved = TypeVar("Saved")


def go_to(request: HtmxRequest, url: str) -> HttpResponse:
    return HttpResponseClientRedirect(url) if request.htmx else HttpResponseRedirect(url)


def changed(response: HttpResponse) -> HttpResponse:
    """Have the page close its dialog and take the redraw that comes with this answer."""
    return trigger_client_event(response, "changed")


def finish(request: CampaignRequest, url: str = "") -> HttpResponse:
    """Show the waiting messages: at `url`, or else on the page that the request came from."""
    form_was_the_page = request.htmx.current_url_abs_path == request.get_full_path()
    if url or not request.htmx or form_was_the_page:
        return go_to(request, url or request.campaign.get_absolute_url())
    response = TemplateResponse(request, "core/toasts.html")
    return changed(reswap(retarget(response, "#toasts"), "innerHTML"))


def done(
    request: CampaignRequest, entry: OpenEntry, url: str = "", *, way_back: str = ""
) -> HttpResponse:
    """Report what the entry did, once it is safely stored, with a button for the GM to undo it.

    An undo gives its own `way_back`: the button's label and address.
    """
    if entry.has_writes:
        text = entry.campaign.worded(entry.text)
        if request.member.is_gm and not way_back:
            way_back = f"Undo {reverse('undo', args=[entry.campaign.slug, entry.id])}"
        transaction.on_commit(partial(messages.success, request, text, extra_tags=way_back))
    if entry.asides:
        transaction.on_commit(partial(messages.success, request, " ".join(entry.asides)))
    return finish(request, url)


def start_once(request: SignedInRequest, start: Callable[[], Campaign]) -> HttpResponse:
    """Go to the new campaign, which a retry does not start again."""
    with names_locked():
        if press := earlier_press(request):
            return go_to(request, press.led_to)
        answer = go_to(request, start().get_absolute_url())
        store_press(request, answer, None)
        return answer


def show_form(
    request: HtmxRequest, form: forms.BaseForm, template: str = "core/form.html", **context: object
) -> HttpResponse:
    """A form as a page of its own, or as its `form` partial for a dialog."""
    is_refused = form.errors or context.get("outdated")
    return TemplateResponse(
        request,
        f"{template}#form" if request.htmx else template,
        {"form": form, **context},
        status=HTTPStatus.UNPROCESSABLE_ENTITY if is_refused else HTTPStatus.OK,
    )


def submit(
    request: CampaignRequest,
    entry: OpenEntry,
    form: forms.BaseForm,
    save: Callable[[OpenEntry], Saved],
    *,
    then: Callable[[Saved], str] | None = None,
    then_ask: Callable[[Saved], str] | None = None,
    preview: str = "",
    concerns: Collection[UUID] = (),
    only_show: bool = False,
    template: str = "core/form.html",
    **context: object,
) -> HttpResponse:
    """If the form is valid, call `save`. Then go to the address that `then` makes of its
    result, or open the dialog that `then_ask` does. Otherwise show the form, with the cause and
    all that was typed.

    A `preview` template is drawn under the fields, and again whenever they change. A refusal
    that it meets is shown in its place. `concerns` holds the keys of those whom the form is about,
    where its title may not name them all.
    """
    campaign = request.campaign

    def draw_preview() -> str:
        form.is_valid()
        try:
            return render_to_string(preview, {"form": form, **context}, request) if preview else ""
        except Refusal as refusal:
            return format_html('<p class="notice refused">{}</p>', refusal)

    def stamped(drawn: str) -> dict[str, str]:
        return {"preview": drawn, "previewed": stamp_preview(campaign, drawn)} if preview else {}

    if preview and request.htmx.target == "preview":
        return TemplateResponse(request, "core/preview.html", stamped(draw_preview()))
    said = [str(context.get(part)) for part in ("title", "intro", "button")]
    frame = (said, sorted(concerns))
    outdated = catch_up(form, campaign, frame) or outdated_preview(form, campaign, draw_preview)
    if form.is_valid() and not (outdated or only_show):
        try:
            with entry.all_or_nothing():
                result = save(entry)
        except Refusal as refusal:
            form.add_error(None, str(refusal))
        else:
            response = done(request, entry, then(result) if then else "")
            if then_ask and (url := then_ask(result)):
                trigger_client_event(response, "ask", {"url": url})
            return response
    context |= {
        "seen": stamp_form(form, campaign, frame),
        "outdated": outdated,
        **stamped(draw_preview()),
    }
    return show_form(request, form, template, **context)
