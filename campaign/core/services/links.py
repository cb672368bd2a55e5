"""One-time links: the first account, invitations, and the way back in after a lost password."""

import hashlib
import secrets
from datetime import timedelta
from uuid import UUID

from django.contrib.auth.hashers import UNUSABLE_PASSWORD_PREFIX
from django.db.models import Q, QuerySet
from django.urls import reverse
from django.utils import timezone
from django.utils.crypto import salted_hmac

from ..journal import open_entry
from ..models import Link, User
from .characters import hand_over

LIFETIMES = {
    Link.Purpose.SETUP: timedelta(days=1),
    Link.Purpose.INVITATION: timedelta(days=7),
    Link.Purpose.SIGN_IN: timedelta(minutes=15),
}


def issue_link(*, purpose: Link.Purpose, press: UUID | None = None, **details: object) -> str:
    """The path of a new link. Nothing can show it again, but a retry of the same `press`."""
    token = secrets.token_urlsafe(24)
    if press:
        token = salted_hmac("link", press.bytes, algorithm="sha256").hexdigest()[:40]
    expires = timezone.now() + LIFETIMES[purpose]
    details |= {"purpose": purpose, "expires": expires}
    link, _ = Link.objects.update_or_create(details, digest=_digest(token))
    if link.campaign:
        link.campaign.note_side_change()
    return reverse(purpose.value, args=[token])


def issue_setup_link() -> str | None:
    """A link to make the first account, until someone can sign in."""
    if User.objects.exclude(password__startswith=UNUSABLE_PASSWORD_PREFIX).exists():
        return None
    return issue_link(purpose=Link.Purpose.SETUP)


def issue_sign_in_link(user: User) -> str:
    """It withdraws any earlier one."""
    Link.objects.filter(purpose=Link.Purpose.SIGN_IN, user=user).delete()
    return issue_link(purpose=Link.Purpose.SIGN_IN, user=user)


def usable_links() -> QuerySet[Link]:
    # The join reads an undone character as none.
    return Link.objects.filter(expires__gt=timezone.now()).select_related("character")


def find_link(token: str, purpose: Link.Purpose) -> Link | None:
    return usable_links().filter(digest=_digest(token), purpose=purpose).first()


def spend_link(link: Link) -> bool:
    """False if another request has just spent it. The first account spends every setup link."""
    is_setup = link.purpose == Link.Purpose.SETUP
    deleted, _ = Link.objects.filter(
        Q(purpose=link.purpose) if is_setup else Q(pk=link.pk)
    ).delete()
    if link.campaign:
        link.campaign.note_side_change()
    return bool(deleted)


def join_campaign(*, user: User, invitation: Link) -> None:
    assert invitation.campaign
    with open_entry(invitation.campaign, actor=user) as entry:
        member = invitation.campaign.memberships.create(user=user, role=invitation.role)
        if character := invitation.character_on_offer:
            hand_over(entry, character=character, player=member)


def _digest(token: str) -> str:
    return hashlib.sha256(token.encode()).hexdigest()
