"""What players have written, so that an undo can say what it would put out of their sight."""

from uuid import UUID

from campaign.core.models import Campaign
from loyalty.models import Note
from loyalty.reads.player import contracts_seen_by

from ..models import Request, Wanted


def read_writings(campaign: Campaign) -> dict[UUID, str]:
    """Names all that players have written and can now see, by its key."""
    found = {}
    requests = Request.objects.filter(campaign=campaign)
    in_force = requests.in_force(campaign.week_end)
    for key, name, order, project in in_force.values_list(
        "pk", "contract__bond__npc__name", "order", "project__name"
    ):
        if project or order != Request.Order.PROJECT:
            found[key] = f"the orders for {name}"
    wanted = Wanted.objects.filter(campaign=campaign, week_end=campaign.week_end)
    for key, name, role in wanted.values_list("pk", "character__name", "role"):
        found[key] = f"{name}’s request to advertise for “{role}”"
    notes = Note.objects.filter(campaign=campaign)
    writers = campaign.memberships.filter(user__in=notes.values("writer")).select_related("user")
    for member in writers:
        known = contracts_seen_by(member).values("bond__npc")
        theirs = notes.filter(writer=member.user, npc__in=known)
        for key, name in theirs.values_list("pk", "npc__name"):
            found[key] = f"{member}’s notes on {name}"
    return found
