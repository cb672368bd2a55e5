"""Whom the sign-in throttle counts: a name and an address together."""

from contextlib import suppress
from ipaddress import ip_address

from django.conf import settings
from django.http import HttpRequest


def username(request: HttpRequest, credentials: dict[str, object] | None) -> str:
    """Sign-in ignores case, so every spelling must count as one name."""
    typed = (credentials or request.POST).get("username") or ""
    return str(typed).replace("\0", "").casefold()[:150]


def address(request: HttpRequest) -> str:
    """A proxy appends the address that it saw. Anything before that is the visitor's own claim."""
    if settings.BEHIND_PROXY:
        with suppress(ValueError):
            return str(
                ip_address(request.headers.get("X-Forwarded-For", "").split(",")[-1].strip())
            )
    return str(request.META.get("REMOTE_ADDR", ""))
