"""A player marks damage and healing on a hireling whose sheet they are shown."""

from uuid import UUID

from django.contrib import messages
from django.http import Http404, HttpResponse

from campaign.core.access import fetch, requested
from campaign.core.journal import OpenEntry
from campaign.core.requests import CampaignRequest, posted
from campaign.core.responses import finish, submit
from loyalty.reads.player import contracts_seen_by
from loyalty.reads.sheets import read_sheets
from npcs.models import NPC

from ..forms.marking import MarkForm
from ..reads.own_rows import OwnRow, read_own_rows


@requested
def mark_health(request: CampaignRequest, entry: OpenEntry, npc_id: UUID) -> HttpResponse:
    if not contracts_seen_by(request.member).filter(bond__npc=npc_id).exists():
        raise Http404
    npc, row = fetch(NPC, request.campaign, npc_id), _row_of(request, npc_id)
    sheet = read_sheets(request.member, [npc_id]).get(npc_id)
    health = row.health if row else sheet.health if sheet else None
    if not (health and health.can_be_marked):
        messages.error(request, f"Only your GM can mark {npc}’s health now.")
        return finish(request)
    form = MarkForm(posted(request), request.campaign, npc, row)
    return submit(
        request,
        entry,
        form,
        form.save,
        title=f"Hurt or heal {npc}",
        # So a blow that the GM marked while this was open is seen before it is marked again.
        intro=f"Now {health.text}{health.fight and f', in {health.fight}'}.",
        button="Mark",
    )


def _row_of(request: CampaignRequest, npc_id: UUID) -> OwnRow | None:
    """The row that was pressed, or else theirs in the latest fight."""
    rows = [row for row in read_own_rows(request.member) if row.npc == npc_id]
    pressed = [row for row in rows if str(row.id) == request.GET.get("row")]
    return next(iter(pressed or rows), None)
