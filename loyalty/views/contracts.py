from functools import partial
from uuid import UUID

from django.http import HttpResponse
from django.urls import reverse
from django.views.decorators.http import require_POST

from campaign.core.access import as_key, fetch, journalled
from campaign.core.forms.base import PlainForm
from campaign.core.journal import OpenEntry
from campaign.core.models import Character
from campaign.core.requests import CampaignRequest, posted
from campaign.core.responses import done, go_to, submit
from campaign.core.rules.words import listed
from npcs.models import NPC

from ..cast import Cast
from ..forms.contracts import DeathForm, EndForm, StationForm
from ..forms.hiring import HireForm, TransferForm
from ..forms.terms import ManyTermsForm, TermsForm
from ..models import Contract
from ..services.contracts import keep_in_service, restore_to_life
from ..services.estates import owed_on_leaving
from .lookup import contract_at, hireling_url, ticked

WAGE_PREVIEW = "loyalty/wage_preview.html"


@journalled
def hire(request: CampaignRequest, entry: OpenEntry) -> HttpResponse:
    campaign = request.campaign
    if not Character.objects.filter(campaign=campaign, retired=False).exists():
        return go_to(request, reverse("party", args=[campaign.slug]))
    npc = past = None
    if "who" in request.GET:
        cast = Cast(campaign, [as_key(request.GET["who"])])
        npc = cast.npcs[0]
        past = bond.terms if (bond := cast.bond(npc)) else None
    form = HireForm(posted(request), campaign, npc, past)
    return submit(
        request,
        entry,
        form,
        form.save,
        then=lambda contract: hireling_url(request, contract.bond.npc_id),
        title=f"{'Rehire' if past else 'Hire'} {npc or 'someone new'}",
        preview=WAGE_PREVIEW,
        button="Hire",
    )


@journalled
def terms(request: CampaignRequest, entry: OpenEntry, contract_id: UUID) -> HttpResponse:
    contract = contract_at(request, contract_id)
    form = TermsForm(posted(request), request.campaign, contract, request.GET.get("wage", ""))
    return submit(
        request,
        entry,
        form,
        form.save,
        title=f"{contract}’s terms",
        intro=f"They get {request.campaign.format_wage(contract.wage)}. Changes count from today.",
        preview=WAGE_PREVIEW,
    )


@journalled
def everyones_terms(request: CampaignRequest, entry: OpenEntry) -> HttpResponse:
    serving = Contract.objects.serving().filter(campaign=request.campaign).with_people()
    contracts = list(serving.filter(bond__npc__in=ticked(request)).order_by("bond__npc__name"))
    form = ManyTermsForm(posted(request), request.campaign, contracts)
    return submit(
        request,
        entry,
        form,
        form.save,
        title=f"Terms of {listed(list(map(str, contracts))) or 'nobody'}",
        intro="A blank leaves each one’s term as it is. Changes count from today.",
        preview="loyalty/many_terms_preview.html",
        concerns=[contract.pk for contract in contracts],
    )


@journalled
def station(request: CampaignRequest, entry: OpenEntry) -> HttpResponse:
    serving = Contract.objects.serving().filter(campaign=request.campaign)
    moved = serving.filter(bond__npc__in=ticked(request)).order_by("bond__npc__name")
    now = list(moved.values("bond__npc__name", "bond__npc", "whereabouts", "place"))
    form = StationForm(posted(request), request.campaign, initial=now[0] if now else {})
    return submit(
        request,
        entry,
        form,
        partial(form.save, contracts=moved.with_people()),
        title=f"Whereabouts of {listed([each['bond__npc__name'] for each in now]) or 'nobody'}",
        intro="The stationed are still paid. Those on leave earn nothing.",
        concerns=[each["bond__npc"] for each in now],
    )


@journalled
def transfer(request: CampaignRequest, entry: OpenEntry, contract_id: UUID) -> HttpResponse:
    contract = contract_at(request, contract_id)
    form = TransferForm(posted(request), request.campaign, contract)
    return submit(
        request,
        entry,
        form,
        form.save,
        then=lambda _: hireling_url(request, contract.bond.npc_id),
        title=f"Transfer {contract}",
        intro=f"{_due_on_leaving(request, contract)} The terms go with them. Their orders, "
        "their standing and any debt stay with the old employer.",
        button="Transfer",
    )


@journalled
def end(request: CampaignRequest, entry: OpenEntry, contract_id: UUID) -> HttpResponse:
    contract = contract_at(request, contract_id)
    ending = request.GET.get("ending", "dismissed")
    form = EndForm(posted(request), request.campaign, contract, ending)
    return submit(
        request,
        entry,
        form,
        form.save,
        title=f"End {contract}’s service",
        intro=f"{_due_on_leaving(request, contract)} Their history is kept, should they return.",
        button="End service",
    )


@journalled
def death(request: CampaignRequest, entry: OpenEntry, npc_id: UUID) -> HttpResponse:
    cast = Cast(request.campaign, [npc_id])
    npc = cast.npcs[0]
    form = DeathForm(posted(request), request.campaign)
    return submit(
        request,
        entry,
        form,
        partial(form.save, npc=npc, contract=cast.contract(npc)),
        title=f"{npc} has died",
        intro="Any wages stay owed, to pay to their kin or to write off.",
        button="Record the death",
    )


@journalled
def revive(request: CampaignRequest, entry: OpenEntry, npc_id: UUID) -> HttpResponse:
    npc = fetch(NPC, request.campaign, npc_id)
    form, save = PlainForm(posted(request)), partial(restore_to_life, npc=npc)
    return submit(request, entry, form, save, title=f"Restore {npc} to life?")


@journalled
@require_POST
def stay(request: CampaignRequest, entry: OpenEntry, contract_id: UUID) -> HttpResponse:
    keep_in_service(entry, contract=contract_at(request, contract_id))
    return done(request, entry)


def _due_on_leaving(request: CampaignRequest, contract: Contract) -> str:
    if not (owed := owed_on_leaving(request.campaign, contract)):
        return "Nothing is owed."
    return f"{contract.purse} owes them {request.campaign.format_money(owed)}, up to today."
