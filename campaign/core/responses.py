"""How a form is shown, and how a write is answered."""

from collections.abc import Callable
from functools import partial
from http import HTTPStatus
from typing import Any

from django import forms
from django.contrib import messages
from django.db import transaction
from django.http import HttpResponse, HttpResponseRedirect
from django.template.response import TemplateResponse
from django_htmx.http import HttpResponseClientRedirect, reswap, retarget, trigger_client_event

from .journal import OpenEntry
from .requests import CampaignRequest, Request
from .rules.refusal import Refusal


def go_to(request: Request, url: str) -> HttpResponse:
    return HttpResponseClientRedirect(url) if request.htmx else HttpResponseRedirect(url)


def changed(response: HttpResponse) -> HttpResponse:
    """Have the page close its dialog and refresh its live regions."""
    return trigger_client_event(response, "changed")


def finish(request: CampaignRequest, url: str = "") -> HttpResponse:
    """Show the waiting messages: at `url`, or else on the page that the request came from."""
    form_was_the_page = request.htmx.current_url_abs_path == request.get_full_path()
    if url or not request.htmx or form_was_the_page:
        return go_to(request, url or request.campaign.get_absolute_url())
    response = TemplateResponse(request, "core/toasts.html")
    return changed(reswap(retarget(response, "#toasts"), "innerHTML"))


def done(request: CampaignRequest, entry: OpenEntry, url: str = "") -> HttpResponse:
    """Report what the entry did, once it is safely stored, with a button to undo it."""
    if entry.has_writes:
        undo_key = "" if entry.is_undo else str(entry.id)
        transaction.on_commit(partial(messages.success, request, entry.text, extra_tags=undo_key))
    return finish(request, url)


def show_form(
    request: Request, form: forms.BaseForm, template: str = "core/form.html", **context: Any
) -> HttpResponse:
    """A form as a page of its own, or as its `form` partial for a dialog."""
    return TemplateResponse(
        request,
        f"{template}#form" if request.htmx else template,
        {"form": form, **context},
        status=HTTPStatus.UNPROCESSABLE_ENTITY if form.errors else HTTPStatus.OK,
    )


def submit(
    request: CampaignRequest,
    entry: OpenEntry,
    form: forms.BaseForm,
    service: Callable[..., Any],
    *,
    then: Callable[[Any], str] | None = None,
    then_ask: Callable[[Any], str] | None = None,
    **context: Any,
) -> HttpResponse:
    """Hand a valid form's data to the service, then go to the address that `then` makes of its
    result, or open the dialog that `then_ask` does. Otherwise show the form, with the cause and
    all that was typed.

    A `preview` template is drawn under the fields, and again whenever they change.
    """
    if request.htmx.target == "preview":
        form.is_valid()
        return TemplateResponse(request, context["preview"], {"form": form, **context})
    if form.is_valid():
        try:
            result = service(entry, **form.cleaned_data)
        except Refusal as refusal:
            entry.discard()
            form.add_error(None, str(refusal))
        else:
            response = done(request, entry, then(result) if then else "")
            if then_ask and (url := then_ask(result)):
                trigger_client_event(response, "ask", {"url": url})
            return response
    return show_form(request, form, **context)
