from uuid import UUID

from django.http import HttpResponse

from campaign.core.access import fetch, journalled
from campaign.core.journal import OpenEntry
from campaign.core.models import Character
from campaign.core.requests import CampaignRequest, posted
from campaign.core.responses import submit
from campaign.core.rules.words import listed
from npcs.models import NPC

from ..cast import Cast
from ..forms.experience import AwardForm, ExperienceForm
from ..forms.levels import LevelForm
from ..models import Contract
from .lookup import ticked


@journalled
def award(request: CampaignRequest, entry: OpenEntry) -> HttpResponse:
    campaign = request.campaign
    serving = Contract.objects.serving().filter(campaign=campaign, bond__npc__in=ticked(request))
    contracts = list(serving.select_related("bond__npc").order_by("bond__npc__folded_name", "id"))
    playing = Character.objects.filter(campaign=campaign, retired=False).select_related("estate")
    form = AwardForm(posted(request), campaign, contracts, list(playing))
    return submit(
        request,
        entry,
        form,
        form.save,
        title=f"Experience for {listed(list(map(str, contracts))) or 'nobody'}",
        preview="loyalty/experience/award_preview.html",
        concerns=[contract.pk for contract in contracts],
        button="Award",
    )


@journalled
def experience(request: CampaignRequest, entry: OpenEntry, npc_id: UUID) -> HttpResponse:
    npc = fetch(NPC, request.campaign, npc_id)
    form = ExperienceForm(posted(request), request.campaign, npc)
    return submit(request, entry, form, form.save, title=f"{npc}’s experience")


@journalled
def level(request: CampaignRequest, entry: OpenEntry, npc_id: UUID) -> HttpResponse:
    cast = Cast(request.campaign, [npc_id])
    npc = cast.npcs[0]
    form = LevelForm(posted(request), request.campaign, npc, cast.contract(npc))
    now = "" if npc.level is None else f"level {npc.level}"
    return submit(
        request,
        entry,
        form,
        form.save,
        title=f"A new level for {npc}",
        intro=f"Now {', '.join(filter(None, [npc.calling, now, f'{npc.experience:,} XP']))}. "
        "The figures below are proposed for one level.",
        preview="loyalty/experience/level_preview.html",
        button="Level up",
    )
