"""What a server answered, and whether that was a success."""

import base64
import json
import re
import zlib
from html import unescape
from http import HTTPStatus
from typing import NamedTuple

from django.contrib import messages

SUCCESSES = (HTTPStatus.OK, HTTPStatus.NO_CONTENT, HTTPStatus.FOUND)
SENT_TWICE = "That was sent twice"
TO_SIGN_IN = "/sign-in/?next="
# Each of these holds the words of a refusal, in an answer of any status.
SHOWN_REFUSALS = (
    r'class="toast-line error">\s*<span>([^<]*)',
    rf"<span>({SENT_TWICE}[^<]*)",
    r'role="alert">([^<]*)',
    r'class="invalid-feedback[^>]*><b>([^<]*)',
)


class Answer(NamedTuple):
    status: int
    text: str
    milliseconds: float
    location: str
    messages_cookie: str  # what the next page will say, if this answer left it anything


class Unsuccessful(Exception):
    pass


def succeeded(answer: Answer) -> Answer:
    """The same answer, unless it is a failure or a refusal.

    The status alone does not tell. A refused write may answer 200 with a toast, or redirect to a
    page that will give the cause.
    """
    causes = _shown_refusals(answer.text) + _waiting_refusals(answer.messages_cookie)
    if answer.location.startswith(TO_SIGN_IN):
        causes.append("The visitor is not signed in.")
    if causes or answer.status not in SUCCESSES:
        raise Unsuccessful(f"Status {answer.status}: {' '.join(causes) or answer.text[:400]}")
    return answer


def find(pattern: str, answer: Answer) -> str:
    """The pattern's first group."""
    if not (found := re.search(pattern, answer.text, re.DOTALL)):
        raise LookupError(f"{pattern} is not in this answer ({answer.status}): {answer.text[:400]}")
    return found[1]


def _shown_refusals(html: str) -> list[str]:
    return [unescape(words) for pattern in SHOWN_REFUSALS for words in re.findall(pattern, html)]


def _waiting_refusals(cookie: str) -> list[str]:
    """Read by hand, since Django's own reader needs the server's secret key."""
    if not cookie:
        return []
    payload, _timestamp, _signature = cookie.split(":")
    data = base64.urlsafe_b64decode(payload.removeprefix(".") + "==")
    if payload.startswith("."):
        data = zlib.decompress(data)
    return [
        text
        for _marker, _is_safe, level, text, *_tags in json.loads(data)
        if level >= messages.ERROR or text.startswith(SENT_TWICE)
    ]
