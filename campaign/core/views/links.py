"""The pages behind one-time links. Chat apps fetch links for previews, so a POST spends one."""

from http import HTTPStatus

from django.contrib.auth import login
from django.contrib.auth.decorators import login_not_required
from django.http import HttpResponse
from django.shortcuts import redirect, render

from ..forms.accounts import AccountForm, SignInLinkForm
from ..forms.base import PlainForm
from ..locks import names_locked
from ..models import Link, User
from ..requests import HtmxRequest, posted
from ..responses import show_form
from ..services.links import find_link, join_campaign, spend_link

BACKEND = "django.contrib.auth.backends.ModelBackend"


@login_not_required
def setup(request: HtmxRequest, token: str) -> HttpResponse:
    if not (link := find_link(token, Link.Purpose.SETUP)):
        return _gone(request)
    form = AccountForm(posted(request))
    with names_locked():
        if not form.is_valid():
            return show_form(request, form, "core/accounts/setup.html")
        if not spend_link(link):
            return _gone(request)
        login(request, User.objects.create_user(**form.cleaned_data), BACKEND)
    return redirect("campaigns")


@login_not_required
def invitation(request: HtmxRequest, token: str) -> HttpResponse:
    link = find_link(token, Link.Purpose.INVITATION)
    if not link or not link.campaign:
        return _gone(request)
    user = request.user if isinstance(request.user, User) else None
    form = PlainForm(posted(request)) if user else AccountForm(posted(request))
    with names_locked():
        if user and link.campaign.memberships.filter(user=user).exists():
            # Most likely the GM, trying the link: leave it for the player.
            return render(request, "core/accounts/member_already.html", {"link": link})
        if not form.is_valid():
            return show_form(request, form, "core/accounts/invitation.html", link=link)
        if not spend_link(link):
            return _gone(request)
        user = user or User.objects.create_user(**form.cleaned_data)
        join_campaign(user=user, invitation=link)
        login(request, user, BACKEND)
    return redirect(link.campaign)


@login_not_required
def sign_in(request: HtmxRequest, token: str) -> HttpResponse:
    link = find_link(token, Link.Purpose.SIGN_IN)
    if not link or not link.user:
        return _gone(request)
    form = SignInLinkForm(posted(request))
    if not form.is_valid():
        return show_form(request, form, "core/accounts/sign_in_link.html", link=link)
    if not spend_link(link):
        return _gone(request)
    if password := form.cleaned_data["password"]:
        link.user.set_password(password)
        link.user.save(update_fields=["password"])
    login(request, link.user, BACKEND)
    return redirect("campaigns")


def _gone(request: HtmxRequest) -> HttpResponse:
    return render(request, "core/accounts/gone.html", status=HTTPStatus.NOT_FOUND)
