"""The party's gear, and the dialogs that change anyone's."""

from uuid import UUID

from django.http import Http404, HttpResponse

from campaign.core.access import fetch, for_gm, journalled, requested
from campaign.core.journal import OpenEntry
from campaign.core.live import Context, live_page
from campaign.core.paging import page_of
from campaign.core.requests import CampaignRequest, posted
from campaign.core.responses import submit
from campaign.core.rules.words import listed
from npcs.models import NPC
from npcs.models.gear import Claim, Item, gear_rules
from npcs.reads.gear import held_in

from ..forms.gear import AddGearForm, GearRulesForm, ItemForm
from ..forms.gear_acts import ACTS, CHANGES_OWNER, PassForm, SettleForm
from ..reads.gear import as_lines, open_questions
from ..reads.player import contracts_seen_by
from ..reads.player_gear import read_seen_gear, shown_retinue

PAGE = 40


@for_gm
def party_gear(request: CampaignRequest) -> HttpResponse:
    def read() -> Context:
        campaign, rules = request.campaign, gear_rules(request.campaign)
        ours = held_in(campaign).exclude(claim=Claim.OWN)
        page = page_of(ours, request, PAGE)
        lines = as_lines(page.items, rules)
        return {
            "page": page,
            "stored": [line for line in lines if not line.item.carrier],
            "carried": [line for line in lines if line.item.carrier],
            "questions": open_questions(campaign),
            "rules": rules,
        }

    return live_page(request, "loyalty/gear/party.html", ["gear"], read)


@journalled
def add(request: CampaignRequest, entry: OpenEntry) -> HttpResponse:
    campaign, query = request.campaign, request.GET
    npc = fetch(NPC, campaign, query["who"]) if "who" in query else None
    form = AddGearForm(posted(request), campaign, npc, from_sheet="sheet" in query)
    return submit(
        request,
        entry,
        form,
        form.save,
        title=f"Gear for {npc or 'the party'}",
        intro="These items replace the Gear line on their sheet." if form.sheet_text else "",
        preview="loyalty/gear/preview.html",
        button="Add",
    )


@journalled
def edit(request: CampaignRequest, entry: OpenEntry, item_id: UUID) -> HttpResponse:
    item = fetch(Item, request.campaign, item_id)
    form = ItemForm(posted(request), request.campaign, item)
    return submit(request, entry, form, form.save, title=f"Edit {item.name}")


@journalled
def act(request: CampaignRequest, entry: OpenEntry, item_id: UUID, act: str) -> HttpResponse:
    if act not in ACTS:
        raise Http404
    item = fetch(Item, request.campaign, item_id)
    form = ACTS[act](posted(request), request.campaign, item)
    title = f"{form.verb}: {item}"
    return submit(request, entry, form, form.save, title=title, intro=form.intro, button=form.verb)


@journalled
def settle(request: CampaignRequest, entry: OpenEntry, npc_id: UUID) -> HttpResponse:
    npc = fetch(NPC, request.campaign, npc_id)
    items = list(held_in(request.campaign).in_question().filter(carrier=npc))
    form = SettleForm(posted(request), request.campaign, npc, items)
    had = listed(list(map(str, items)), most=20)
    return submit(
        request,
        entry,
        form,
        form.save,
        title=f"What became of {npc}’s gear?",
        intro=f"They had {had}." if items else "That has been settled.",
        concerns=[item.pk for item in items],
    )


@journalled
def rules(request: CampaignRequest, entry: OpenEntry) -> HttpResponse:
    form = GearRulesForm(posted(request), request.campaign, gear_rules(request.campaign))
    intro = "Gear that is listed already keeps its figures, for weight and for light."
    return submit(request, entry, form, form.save_to, title="Load and light", intro=intro)


@requested
def pass_on(request: CampaignRequest, entry: OpenEntry, npc_id: UUID) -> HttpResponse:
    member = request.member
    if not (member.is_gm or contracts_seen_by(member).filter(bond__npc=npc_id).exists()):
        raise Http404
    npc = fetch(NPC, request.campaign, npc_id)
    seen = read_seen_gear(member, [npc_id]).get(npc_id)
    lines, picked = seen.lines if seen else [], request.GET.get("line", "")
    form = PassForm(posted(request), request.campaign, npc, lines, shown_retinue(member), picked)
    return submit(
        request,
        entry,
        form,
        form.save,
        title=f"Hand over {npc}’s gear",
        intro=CHANGES_OWNER if form.lines else "They have nothing that you can hand over.",
        button="Hand over",
    )
