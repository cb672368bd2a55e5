"""Players' requests. They take the campaign's lock from the entry, and no more."""

from typing import Any

from campaign.core.journal import OpenEntry
from campaign.core.models import Character
from loyalty.models import Contract

from ..models import Project, Request, Wanted
from ..models.requests import STANDING
from ..reads.wishes import read_wishes

NO_ORDER = {"order": "", "task": "", "project": None}


def request(entry: OpenEntry, *, contract: Contract, standing: bool, **asked: Any) -> None:
    """Replace all that is asked for this hireling this week.

    A standing order outlasts a different order for one week. It ends when it is itself cleared,
    or sent again as for this week only. An order to work on no named project keeps the present one.
    """
    campaign = entry.campaign
    whose = {"campaign": campaign, "contract": contract, "spell": contract.spell}
    theirs = Request.objects.filter(**whose)
    if asked["order"] == Request.Order.PROJECT and not asked["project"]:
        present = read_wishes(campaign, [contract.pk])[contract.pk]
        asked["project"] = Project.objects.get(pk=str(present.project))
    order = {name: asked[name] for name in NO_ORDER}
    standing_order, this_week = (
        theirs.filter(week_end=day) for day in (STANDING, campaign.week_end)
    )
    cleared = not asked["order"] and not this_week.exclude(order="").exists()
    replaced = standing and asked["order"]
    (standing_order if cleared or replaced else standing_order.filter(**order)).delete()
    this_week.delete()
    if replaced:
        theirs.create(**whose, week_end=STANDING, **order)
        asked |= NO_ORDER
    if any(asked.values()):
        theirs.create(**whose, week_end=campaign.week_end, **asked)
    entry.mention(f"The orders for {contract} are filed.")


def request_advert(entry: OpenEntry, *, character: Character, role: str, means: str) -> None:
    """A blank role withdraws it."""
    whose = {
        "campaign": entry.campaign,
        "character": character,
        "week_end": entry.campaign.week_end,
    }
    Wanted.objects.filter(**whose).delete()
    if role:
        Wanted.objects.create(**whose, role=role, means=means)
    entry.mention(f"{character} seeks {f'“{role}”' if role else 'nobody'}.")
