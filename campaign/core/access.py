"""Who may see what. Whoever may not see a thing gets the same 404 as if it did not exist."""

from collections.abc import Callable
from contextlib import suppress
from functools import wraps
from typing import Concatenate, ParamSpec, TypeVar
from uuid import UUID

from django.contrib import messages
from django.db.models import QuerySet
from django.http import Http404, HttpResponse, HttpResponseNotAllowed
from django.shortcuts import get_object_or_404

from .journal import OpenEntry, open_entry
from .models import Campaign, CampaignRow, Membership, Role
from .presses import earlier_press, store_press
from .requests import CampaignRequest
from .responses import finish
from .rules.refusal import Refusal

Fetched = TypeVar("Fetched", bound=CampaignRow)
Keys = ParamSpec("Keys")
View = Callable[..., HttpResponse]
ReadingView = Callable[Concatenate[CampaignRequest, Keys], HttpResponse]
WritingView = Callable[Concatenate[CampaignRequest, OpenEntry, Keys], HttpResponse]


def fetch(
    rows: type[Fetched] | QuerySet[Fetched], campaign: Campaign, key: UUID | str | None
) -> Fetched:
    """One of this campaign's rows, by a key from a URL or a query string."""
    return get_object_or_404(rows, campaign=campaign, pk=as_key(key))


def as_key(text: UUID | str | None) -> UUID:
    with suppress(ValueError):
        return UUID(str(text))
    raise Http404


def for_members(view: ReadingView[Keys]) -> View:
    """For the GM and the players. With `?as=`, a GM gets just what that player would."""

    @wraps(view)
    def wrapper(
        request: CampaignRequest, slug: str, *args: Keys.args, **keys: Keys.kwargs
    ) -> HttpResponse:
        _admit(request, slug)
        if request.method not in ("GET", "HEAD"):
            return HttpResponseNotAllowed(["GET", "HEAD"])
        _view_as(request)
        return view(request, *args, **keys)

    return wrapper


def by_role(*, gm: ReadingView[...], player: ReadingView[...]) -> View:
    """One address with a view for each role, so that no player's page starts from the GM's."""

    def view(request: CampaignRequest, /, **keys: object) -> HttpResponse:
        return (gm if request.member.is_gm else player)(request, **keys)

    return for_members(view)


def for_gm(view: ReadingView[Keys]) -> View:
    @wraps(view)
    def wrapper(
        request: CampaignRequest, slug: str, *args: Keys.args, **keys: Keys.kwargs
    ) -> HttpResponse:
        _admit(request, slug, gm_only=True)
        return view(request, *args, **keys)

    return wrapper


def requested(view: WritingView[Keys]) -> View:
    """Any member's view that writes. Where that is outside the journal, its entry only holds the
    lock."""

    @wraps(view)
    def wrapper(request: CampaignRequest, slug: str, **keys: object) -> HttpResponse:
        _admit(request, slug)
        _view_as(request)
        return _with_entry(view, request, keys)

    return wrapper


def journalled(view: WritingView[Keys]) -> View:
    """A GM's view that writes. A POST runs inside an open entry; any other request gets an
    entry that is never saved."""

    @for_gm
    @wraps(view)
    def wrapper(request: CampaignRequest, /, **keys: object) -> HttpResponse:
        return _with_entry(view, request, keys)

    return wrapper


def _with_entry(view: View, request: CampaignRequest, keys: dict[str, object]) -> HttpResponse:
    if request.method != "POST":
        return view(request, OpenEntry(request.campaign), **keys)
    try:
        with open_entry(request.campaign, actor=request.user) as entry:
            if press := earlier_press(request):
                return finish(request, press.led_to)
            answer = view(request, entry, **keys)
            if entry.has_writes or entry.asides:
                store_press(request, answer, entry.id if entry.has_writes else None)
            return answer
    except Refusal as refusal:
        messages.error(request, str(refusal))
        return finish(request)


def _view_as(request: CampaignRequest) -> None:
    if request.member.is_gm and "as" in request.GET:
        players = request.campaign.memberships.filter(role=Role.PLAYER)
        request.member = get_object_or_404(players, pk=as_key(request.GET["as"]))
        request.viewing_as = True


def _admit(request: CampaignRequest, slug: str, *, gm_only: bool = False) -> None:
    memberships = Membership.objects.select_related("campaign")
    member = get_object_or_404(memberships, user=request.user.pk, campaign__slug=slug)
    if gm_only and not member.is_gm:
        raise Http404
    request.member, request.campaign, request.viewing_as = member, member.campaign, False
