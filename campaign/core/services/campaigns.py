from collections.abc import Callable
from itertools import count
from typing import Any

from django.utils.text import slugify

from ..journal import OpenEntry
from ..locks import names_locked
from ..models import Campaign, EntryKind, Membership, Purse, Role, User
from ..rules import figures
from ..rules.refusal import Refusal
from .changes import Shown, fields_in_words, what_changed


@names_locked()
def start_campaign(*, gm: User, name: str, slug: str = "", **settings: Any) -> Campaign:
    stem = slug or slugify(name)[:40].strip("-") or "campaign"
    taken = set(Campaign.objects.filter(slug__startswith=stem).values_list("slug", flat=True))
    candidates = (stem if number == 1 else f"{stem}-{number}" for number in count(1))
    slug = next(candidate for candidate in candidates if candidate not in taken)
    campaign = Campaign.objects.create(name=name, slug=slug, **settings)
    Membership.objects.create(campaign=campaign, user=gm, role=Role.GM)
    Purse.objects.create(campaign=campaign)
    return campaign


def _basics(campaign: Campaign) -> Shown:
    names = ("name", "months", "week_length", "month_length", "coin_name")
    return fields_in_words(campaign, names) | {
        "today’s date": campaign.today,
        "coinage": campaign.coinage.title,
        "trained wage": figures.money(campaign.trained_wage),
        "untrained wage": figures.money(campaign.untrained_wage),
    }


def change_settings(
    entry: OpenEntry,
    *,
    subject: str,
    in_words: Callable[[Campaign], Shown] = _basics,
    **settings: object,
) -> None:
    """`in_words` gives the settings as the GM knows them, to say what has changed."""
    before = in_words(entry.campaign)
    entry.change(entry.campaign, **settings)
    changes = what_changed(f"The campaign’s {subject}", before, in_words(entry.campaign))
    entry.say(EntryKind.SETTINGS, changes)


def remove_member(entry: OpenEntry, *, member: Membership) -> None:
    """Membership is outside the journal: the entry only lends its lock."""
    others = entry.campaign.memberships.exclude(pk=member.pk)
    if not others.filter(role=Role.GM).exists():
        raise Refusal("A campaign needs a GM. Invite another before this one leaves.")
    if member.is_gm:
        # They may have kept an invitation to come back with.
        entry.campaign.invitations.filter(user=member.user).delete()
    entry.mention(f"{member} is no longer in {entry.campaign}.")
    member.delete()
