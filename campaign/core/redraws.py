"""The answer to a write carries the redraw of the page that it was made on.

A press names the address that its page polls. Once the write is stored, that poll is made here,
as the same user, and its answer goes along. So a phone waits for one request, not two.
"""

import json
from collections.abc import Callable
from http import HTTPStatus
from io import BytesIO

from django.core.handlers.wsgi import WSGIRequest
from django.http import Http404, HttpRequest, HttpResponse
from django.template.response import TemplateResponse
from django.urls import resolve
from django_htmx.http import trigger_client_event
from django_htmx.middleware import HtmxDetails

# The events with which the answer to a write tells the page of it.
WRITTEN = {"changed", "rolled"}
Respond = Callable[[HttpRequest], HttpResponse]


def carry_redraws(get_response: Respond) -> Respond:
    def respond(request: HttpRequest) -> HttpResponse:
        answer = get_response(request)
        address = request.headers.get("X-Live")
        if not (address and WRITTEN & json.loads(answer.get("HX-Trigger", "{}")).keys()):
            return answer
        try:
            redraw = _poll(request, address)
        except Http404:  # as when its subject has been undone; the page's own poll deals with it
            return trigger_client_event(answer, "look-again", after="swap")
        if redraw.status_code == HTTPStatus.NO_CONTENT:
            return answer
        answer.content += redraw.content
        return trigger_client_event(answer, "redrawn", after="swap")

    return respond


def _poll(write: HttpRequest, address: str) -> HttpResponse:
    path, _, query = address.partition("?")
    match = resolve(path)
    if "slug" not in match.kwargs:  # only a campaign's pages are live
        raise Http404
    request = WSGIRequest(
        write.META
        | {"REQUEST_METHOD": "GET", "PATH_INFO": path, "QUERY_STRING": query}
        | {"HTTP_HX_TARGET": "poller", "wsgi.input": BytesIO()}
    )
    request.user, request.session, request.resolver_match = write.user, write.session, match
    request.htmx = HtmxDetails(request)  # type: ignore[attr-defined]
    response: HttpResponse = match.func(request, **match.kwargs)
    return response.render() if isinstance(response, TemplateResponse) else response
