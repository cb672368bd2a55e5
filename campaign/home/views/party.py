"""The characters, their purses, and the people at the table."""

from uuid import UUID

from django.db.models import Count
from django.http import HttpResponse

from campaign.core.access import fetch, for_gm, journalled
from campaign.core.forms.characters import CharacterForm, PurseForm
from campaign.core.journal import OpenEntry
from campaign.core.live import Context, live_page
from campaign.core.models import Character, Purse
from campaign.core.receipts import latest_receipts
from campaign.core.requests import CampaignRequest, posted
from campaign.core.responses import submit
from campaign.core.services.links import usable_links
from loyalty.models.estates import is_dead
from loyalty.reads.notes import notes_to_give
from loyalty.services.sheets import changing_sheet
from loyalty.standing import rules_of


@for_gm
def party(request: CampaignRequest) -> HttpResponse:
    campaign = request.campaign

    def read() -> Context:
        purses = Purse.objects.filter(campaign=campaign).select_related(
            "owner__player__member__user", "owner__estate__heir"
        )
        receipts = latest_receipts([purse.pk for purse in purses])
        members = campaign.memberships.select_related("user")
        return {
            "purses": [(purse, receipts[purse.pk]) for purse in sorted(purses, key=_place)],
            "members": members.order_by("role", "user__username"),
            "notes": notes_to_give(campaign).aggregate(all=Count("pk"), given=Count("writer")),
            "invitations": usable_links().filter(campaign=campaign).order_by("expires"),
        }

    return live_page(request, "home/party.html", ["party"], read)


@journalled
def add_character(request: CampaignRequest, entry: OpenEntry) -> HttpResponse:
    traits = rules_of(request.campaign).character_traits
    form = CharacterForm(posted(request), request.campaign, None, traits)
    return submit(
        request,
        entry,
        form,
        form.save_to,
        title="New character",
        intro="Only the name is needed. The rest sharpens their hirelings’ loyalty.",
    )


@journalled
def edit_character(request: CampaignRequest, entry: OpenEntry, character_id: UUID) -> HttpResponse:
    character = fetch(Character, request.campaign, character_id)
    traits = rules_of(request.campaign).character_traits
    dead = is_dead(character)
    form = CharacterForm(posted(request), request.campaign, character, traits, is_dead=dead)
    intro = "Their estate has been settled. To put them in play again, choose “Comes back”."

    def save(entry: OpenEntry) -> None:
        with changing_sheet(entry, character):
            form.save_to(entry)

    return submit(request, entry, form, save, title=character.name, intro=intro if dead else "")


@journalled
def edit_purse(request: CampaignRequest, entry: OpenEntry, purse_id: UUID) -> HttpResponse:
    purse = fetch(Purse.objects.select_related("owner"), request.campaign, purse_id)
    form = PurseForm(posted(request), request.campaign, purse)
    return submit(request, entry, form, form.save, title=str(purse))


def _place(purse: Purse) -> tuple[int, str]:
    """Those in play, then the party's purse, then the retired."""
    if not purse.owner:
        return 1, ""
    return (2 if purse.owner.retired else 0), purse.owner.name.casefold()
