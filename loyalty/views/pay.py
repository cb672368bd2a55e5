from functools import partial
from uuid import UUID

from django.http import HttpResponse

from campaign.core.access import journalled
from campaign.core.journal import OpenEntry
from campaign.core.requests import CampaignRequest, posted
from campaign.core.responses import submit_cleaned
from campaign.core.rules.words import listed

from ..forms.pay import BonusForm, PayForm, SeenDebtForm
from ..models import Contract
from ..services.pay import give_bonus, pay_everyone, pay_wages, write_off
from .lookup import contract_at, ticked


@journalled
def pay(request: CampaignRequest, entry: OpenEntry, contract_id: UUID) -> HttpResponse:
    contract, money = contract_at(request, contract_id), request.campaign.format_money
    owed = f"Owed {money(contract.owed)}." if contract.owed > 0 else "Nothing is owed."
    if contract.owed < 0:
        owed = f"Paid {money(-contract.owed)} ahead already."
    if contract.ended is not None:
        owed += " They are no longer in service."
    return submit_cleaned(
        request,
        entry,
        PayForm(posted(request), request.campaign, contract),
        partial(pay_wages, contract=contract),
        title=f"Pay {contract}{'’s kin' * contract.bond.npc.dead}",
        intro=f"{owed} {_paid_from(request, contract)}",
        preview="loyalty/pay_preview.html",
        button="Pay",
    )


@journalled
def pay_all(request: CampaignRequest, entry: OpenEntry) -> HttpResponse:
    unpaid = Contract.objects.filter(campaign=request.campaign, owed__gt=0).with_people()
    contracts = list(unpaid.filter(bond__npc__in=ticked(request)).order_by("bond__npc__name"))
    total = sum(contract.owed for contract in contracts)
    names = listed(list(map(str, contracts)), most=8) or "anyone"
    return submit_cleaned(
        request,
        entry,
        SeenDebtForm(posted(request), request.campaign, total),
        partial(pay_everyone, contracts=contracts),
        title="Pay their arrears",
        intro=f"{request.campaign.format_money(total) if total else 'Nothing'} is owed to {names}.",
        concerns=[contract.pk for contract in contracts],
        button="Pay",
    )


@journalled
def bonus(request: CampaignRequest, entry: OpenEntry, contract_id: UUID) -> HttpResponse:
    contract = contract_at(request, contract_id)
    return submit_cleaned(
        request,
        entry,
        BonusForm(posted(request), request.campaign),
        partial(give_bonus, contract=contract),
        title=f"A bonus for {contract}",
        intro=f"It is over their wage, and pays off no arrears. {_paid_from(request, contract)}",
        button="Give",
    )


@journalled
def forgo(request: CampaignRequest, entry: OpenEntry, contract_id: UUID) -> HttpResponse:
    contract = contract_at(request, contract_id)
    return submit_cleaned(
        request,
        entry,
        SeenDebtForm(posted(request), request.campaign, contract.owed),
        partial(write_off, contract=contract),
        title=f"Write off {request.campaign.format_money(max(contract.owed, 0))}?",
        intro=f"The debt goes, but {contract} resents it until a payday is paid in full.",
        button="Write off",
    )


def _paid_from(request: CampaignRequest, contract: Contract) -> str:
    if (balance := contract.purse.balance) is None:
        return f"{contract.purse} pays."
    return f"{contract.purse} holds {request.campaign.format_money(balance)}."
