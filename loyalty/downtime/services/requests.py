"""Players' requests. They are outside the journal, and use the entry only for its lock."""

from campaign.core.journal import OpenEntry
from campaign.core.models import Character, Membership
from loyalty.models import Contract

from ..models import Project, Request, Wanted
from ..models.requests import STANDING
from ..reads.wishes import read_wishes

NO_ORDER = {"order": "", "task": "", "project": None}


def request(
    entry: OpenEntry,
    *,
    contract: Contract,
    standing: bool,
    order: str = "",
    task: str = "",
    project: Project | None = None,
    pay: str = "",
    amount: int = 0,
    bonus: int = 0,
    aim: str = "",
    asker: Membership | None = None,
) -> None:
    """Replace all that is asked for this hireling this week.

    A standing order outlasts a different order for one week. It ends when it is itself cleared,
    or sent again as for this week only. An order to work on no named project keeps the present one.
    """
    campaign = entry.campaign
    whose = {"campaign": campaign, "contract": contract, "spell": contract.spell}
    theirs = Request.objects.filter(**whose)
    if order == Request.Order.PROJECT and not project:
        present = read_wishes(campaign, [contract.pk])[contract.pk]
        project = Project.objects.get(pk=str(present.project))
    duty = {"order": order, "task": task, "project": project}
    filing = {**whose, "filed": campaign.day, "asker": asker}
    standing_orders = theirs.filter(week_end=STANDING)
    this_week = theirs.filter(week_end=campaign.week_end)
    is_standing = standing and bool(order)
    is_same = standing_orders.in_force(campaign.week_end).filter(**duty).exists()
    is_cleared = not order and not this_week.exclude(order="").exists()
    changes_standing = not is_same if is_standing else is_same or is_cleared
    if changes_standing:
        standing_orders.filter(filed__gte=campaign.day).delete()
        standing_orders.supersede(campaign.day)
        if is_standing:
            theirs.create(**filing, week_end=STANDING, **duty)
    # The form showed any request for pay that still waited for its payday, and restates it.
    earlier = theirs.filter(week_end__gt=STANDING, week_end__lt=campaign.week_end)
    earlier.exclude(pay="").supersede(campaign.day)
    this_week.delete()
    extras = {"pay": pay, "amount": amount, "bonus": bonus, "aim": aim}
    asked = {**(NO_ORDER if is_standing else duty), **extras}
    if any(asked.values()):
        theirs.create(**filing, week_end=campaign.week_end, **asked)
    entry.mention(f"The orders for {contract} are filed.")


def request_advert(
    entry: OpenEntry, *, character: Character, role: str, means: str, asker: Membership | None
) -> None:
    """A blank role withdraws it."""
    whose = {
        "campaign": entry.campaign,
        "character": character,
        "week_end": entry.campaign.week_end,
    }
    Wanted.objects.filter(**whose).delete()
    if role:
        Wanted.objects.create(**whose, role=role, means=means, asker=asker)
    entry.mention(f"{character} seeks {f'“{role}”' if role else 'nobody'}.")
