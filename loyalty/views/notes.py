"""Players write notes on their hirelings. The GM hands out those that came without a writer."""

from functools import partial
from uuid import UUID

from django.http import Http404, HttpResponse

from campaign.core.access import journalled, requested
from campaign.core.journal import OpenEntry
from campaign.core.requests import CampaignRequest, posted
from campaign.core.responses import submit

from ..forms.notes import ClaimsForm, NoteForm
from ..reads.notes import notes_to_give, own_notes
from ..reads.player import contracts_seen_by, plays_anyone


@requested
def note(request: CampaignRequest, entry: OpenEntry, npc_id: UUID) -> HttpResponse:
    contract = contracts_seen_by(request.member).filter(bond__npc=npc_id).order_by("id").first()
    if not contract:
        raise Http404
    text = own_notes(request.member, npc_id)
    if not (text or plays_anyone(request.member)):
        raise Http404
    form = NoteForm(posted(request), request.campaign, initial={"text": text})
    return submit(
        request,
        entry,
        form,
        partial(form.save, npc=contract.bond.npc, member=request.member),
        title=f"Notes on {contract}",
        intro="No other player sees these.",
    )


@journalled
def claim_notes(request: CampaignRequest, entry: OpenEntry) -> HttpResponse:
    notes = notes_to_give(request.campaign).select_related("npc")
    form = ClaimsForm(posted(request), request.campaign, notes)
    return submit(
        request,
        entry,
        form,
        form.save,
        title="Whose notes are these?",
        intro="Each is shown to the player whom you name, and to no other.",
    )
