from campaign.core.models import Character, Link, Role
from campaign.core.services.links import issue_link
from tests.routes import Routes

ROUTES = Routes(
    anyone=("login", "setup", "invitation", "sign-in"),
    signed_in=("logout", "password"),
    gm=("invite", "revoke", "remove-member", "undo", "redo"),
)


def keys(table):
    issue_link(purpose=Link.Purpose.INVITATION, campaign=table.campaign, role=Role.PLAYER)
    return {
        "token": "no-such-token",
        "link_id": table.campaign.invitations.first().pk,
        "member_id": table.member.pk,
        "entry_id": table.entries()[0].pk,
        "character_id": Character.objects.get(campaign=table.campaign, name="Isolde").pk,
        "purse_id": table.purse().pk,
    }
