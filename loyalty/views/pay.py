from functools import partial
from uuid import UUID

from django.http import HttpResponse

from campaign.core.access import journalled
from campaign.core.journal import OpenEntry
from campaign.core.requests import CampaignRequest, posted
from campaign.core.responses import submit
from campaign.core.rules.words import listed

from ..forms.pay import BonusForm, PayEveryoneForm, PayForm, WriteOffForm
from ..models import Contract
from .lookup import contract_at, ticked


@journalled
def pay(request: CampaignRequest, entry: OpenEntry, contract_id: UUID) -> HttpResponse:
    contract = contract_at(request, contract_id)
    form = PayForm(posted(request), request.campaign, contract)
    return submit(
        request,
        entry,
        form,
        form.save,
        title=f"Pay {contract}’s kin" if contract.bond.npc.dead else f"Pay {contract}",
        intro=f"{_account(request, contract)} {_paid_from(request, contract)}",
        preview="loyalty/pay_preview.html",
        button="Pay",
    )


@journalled
def pay_all(request: CampaignRequest, entry: OpenEntry) -> HttpResponse:
    unpaid = Contract.objects.filter(campaign=request.campaign, owed__gt=0).with_people()
    contracts = list(unpaid.filter(bond__npc__in=ticked(request)).order_by("bond__npc__name"))
    total = sum(contract.owed for contract in contracts)
    names = listed(list(map(str, contracts)), most=8) or "anyone"
    form = PayEveryoneForm(posted(request), request.campaign, total)
    return submit(
        request,
        entry,
        form,
        partial(form.save, contracts=contracts),
        title="Pay their arrears",
        intro=f"{request.campaign.format_money(total) if total else 'Nothing'} is owed to {names}.",
        concerns=[contract.pk for contract in contracts],
        button="Pay",
    )


@journalled
def bonus(request: CampaignRequest, entry: OpenEntry, contract_id: UUID) -> HttpResponse:
    contract = contract_at(request, contract_id)
    form = BonusForm(posted(request), request.campaign)
    return submit(
        request,
        entry,
        form,
        partial(form.save, contract=contract),
        title=f"A bonus for {contract}",
        intro=f"It is over their wage, and pays off no arrears. {_paid_from(request, contract)}",
        button="Give",
    )


@journalled
def forgo(request: CampaignRequest, entry: OpenEntry, contract_id: UUID) -> HttpResponse:
    contract = contract_at(request, contract_id)
    form = WriteOffForm(posted(request), request.campaign, contract.owed)
    return submit(
        request,
        entry,
        form,
        partial(form.save, contract=contract),
        title=f"Write off {request.campaign.format_money(max(contract.owed, 0))}?",
        intro=f"The debt goes, but {contract} resents it until a payday is paid in full.",
        button="Write off",
    )


def _account(request: CampaignRequest, contract: Contract) -> str:
    money = request.campaign.format_money
    if contract.owed > 0:
        owed = f"Owed {money(contract.owed)}."
    elif contract.owed < 0:
        owed = f"Paid {money(-contract.owed)} ahead already."
    else:
        owed = "Nothing is owed."
    return owed if contract.ended is None else f"{owed} They are no longer in service."


def _paid_from(request: CampaignRequest, contract: Contract) -> str:
    if (balance := contract.purse.balance) is None:
        return f"{contract.purse} pays."
    return f"{contract.purse} holds {request.campaign.format_money(balance)}."
