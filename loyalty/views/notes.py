from functools import partial
from uuid import UUID

from django.http import Http404, HttpResponse

from campaign.core.access import journalled, requested
from campaign.core.journal import OpenEntry
from campaign.core.requests import CampaignRequest, posted
from campaign.core.responses import submit_cleaned

from ..forms.notes import ClaimsForm, NoteForm
from ..reads.notes import notes_to_give, own_notes
from ..reads.player import contracts_seen_by, plays_anyone
from ..services.notes import give_notes, keep_note


@requested
def note(request: CampaignRequest, entry: OpenEntry, npc_id: UUID) -> HttpResponse:
    contract = contracts_seen_by(request.member).filter(bond__npc=npc_id).order_by("id").first()
    if not contract:
        raise Http404
    text = own_notes(request.member, npc_id)
    if not (text or plays_anyone(request.member)):
        raise Http404
    return submit_cleaned(
        request,
        entry,
        NoteForm(posted(request), request.campaign, initial={"text": text}),
        partial(keep_note, npc=contract.bond.npc, member=request.member),
        title=f"Notes on {contract}",
        intro="No other player sees these.",
    )


@journalled
def claim_notes(request: CampaignRequest, entry: OpenEntry) -> HttpResponse:
    notes = notes_to_give(request.campaign).select_related("npc")
    return submit_cleaned(
        request,
        entry,
        ClaimsForm(posted(request), request.campaign, notes),
        give_notes,
        title="Whose notes are these?",
        intro="Each is shown to the player whom you name, and to no other.",
    )
