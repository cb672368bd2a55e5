"""Each press counts once.

The page gives every press a key, and sends the same key again when it got no answer. A press is
stored in the transaction of its write, so a retry finds both or neither.
"""

from uuid import UUID, uuid5

from django.contrib import messages
from django.http import HttpResponse

from .models import Press
from .requests import SignedInRequest


def earlier_press(request: SignedInRequest) -> Press | None:
    """The first sending, if this is a retry of one that was carried out. Hold the write's lock."""
    key = press_key(request)
    press = Press.objects.select_related("entry__campaign").filter(pk=key).first() if key else None
    if press:
        entry, what = press.entry, ""
        if entry:
            what = f" The first sending stands: {entry.campaign.worded(entry.text)}"
        messages.info(request, f"That was sent twice, and counted once.{what}")
    return press


def store_press(request: SignedInRequest, answer: HttpResponse, entry_id: UUID | None) -> None:
    if key := press_key(request):
        Press.objects.create(id=key, entry_id=entry_id, led_to=answer.get("HX-Redirect", ""))


def press_key(request: SignedInRequest) -> UUID | None:
    sent = request.headers.get("X-Press")
    return uuid5(request.user.pk, sent) if sent else None
