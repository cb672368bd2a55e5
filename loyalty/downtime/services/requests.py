"""Players' requests. They are outside the journal, and use the entry only for its lock."""

from campaign.core.journal import OpenEntry
from campaign.core.models import Character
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
    standing_order = theirs.filter(week_end=STANDING)
    this_week = theirs.filter(week_end=campaign.week_end)
    cleared = not order and not this_week.exclude(order="").exists()
    replaced = standing and order
    (standing_order if cleared or replaced else standing_order.filter(**duty)).delete()
    this_week.delete()
    if replaced:
        theirs.create(**whose, week_end=STANDING, **duty)
    extras = {"pay": pay, "amount": amount, "bonus": bonus, "aim": aim}
    asked = {**(NO_ORDER if replaced else duty), **extras}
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
