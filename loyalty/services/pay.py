from collections.abc import Sequence

from campaign.core.journal import OpenEntry
from campaign.core.models import Campaign, EntryKind
from campaign.core.rules import figures
from campaign.core.rules.refusal import Refusal
from campaign.core.rules.words import listed
from campaign.core.services.purses import spend

from ..models import Contract, Event, EventKind
from ..rules.pay import Accrual, Debt, Move, Reckoning, closing_move
from ..rules.treatment import Shift
from .history import happening, note, openly
from .treatment import treat
from .wording import account_words

GIVEN_A_BONUS = "given a bonus"  # with no amount, which a correction could change


def pay_wages(entry: OpenEntry, *, contract: Contract, amount: int, seen_debt: int) -> None:
    """Pay in full, in part or ahead. `seen_debt` is what the GM was shown as owed."""
    _require_debt(entry, contract, seen_debt)
    if amount <= 0:
        raise Refusal("Give an amount to pay.")
    post(entry, contract, EventKind.PAYMENT, Move(paid=amount))
    entry.say(EntryKind.MONEY, f"{contract} was paid {figures.money(amount)}.", contract)


def pay_what_is_due(entry: OpenEntry, contract: Contract, *, at_most: int | None = None) -> int:
    """Close the account, as far as `at_most` coins go. Returns what was paid."""
    due = max(contract.owed, 0)
    paid = due if at_most is None else min(due, at_most)
    post(entry, contract, EventKind.PAYMENT, Move(paid=paid, starved=paid < due), Reckoning.DUE)
    return paid


def pay_everyone(entry: OpenEntry, *, contracts: Sequence[Contract], seen_debt: int) -> None:
    unpaid = [contract for contract in contracts if contract.owed > 0]
    total = sum(contract.owed for contract in unpaid)
    if seen_debt != total:
        now = entry.campaign.format_money(total)
        raise Refusal(f"Nothing was paid: what they are owed has changed, to {now}.")
    if not unpaid:
        raise Refusal("Nothing is owed.")
    for contract in unpaid:
        pay_what_is_due(entry, contract)
    entry.say(
        EntryKind.MONEY,
        f"Arrears of {figures.money(total)} were paid to {listed(list(map(str, unpaid)))}.",
        *unpaid,
    )


def give_bonus(
    entry: OpenEntry, *, contract: Contract, amount: int | None, gift: str, is_good_treatment: bool
) -> None:
    """Coin or a gift over and above wages: it leaves the debt alone."""
    coin = figures.money(amount) if amount else ""
    given = " and ".join(filter(None, [coin, gift]))
    if not given:
        raise Refusal("Give an amount, or name the gift.")
    spend(entry, purse=contract.purse, amount=amount or 0)
    words = openly("Bonus" if amount else "Gift", given)
    note(
        entry,
        contract.bond,
        EventKind.BONUS,
        tone="good",
        paid=amount or 0,
        purse=contract.purse,
        **words,
    )
    if is_good_treatment:
        treat(entry, contract.bond, Shift("good"), what=f"given {gift}" if gift else GIVEN_A_BONUS)
    entry.say(EntryKind.MONEY, f"{contract} was given {given}.", contract)


def write_off(entry: OpenEntry, *, contract: Contract, seen_debt: int) -> None:
    _require_debt(entry, contract, seen_debt)
    if contract.owed <= 0:
        raise Refusal(f"{contract} is owed nothing.")
    amount = figures.money(contract.owed)
    close_by(entry, contract, Reckoning.WRITTEN_OFF)
    entry.say(EntryKind.MONEY, f"The {amount} owed to {contract} was written off.", contract)


def post_payday(entry: OpenEntry, contract: Contract, move: Move) -> None:
    post(
        entry, contract, EventKind.PAYDAY, move, Reckoning.SHARED if move.shared else Reckoning.DUE
    )


def close_by(entry: OpenEntry, contract: Contract, reckoning: Reckoning) -> Event:
    """Clear the debt or the advance in that way."""
    move = closing_move(reckoning, contract.owed)
    is_payment = reckoning == Reckoning.CLOSING
    return post(
        entry, contract, EventKind.PAYMENT if is_payment else EventKind.ACCOUNT, move, reckoning
    )


def post(
    entry: OpenEntry,
    contract: Contract,
    kind: EventKind,
    move: Move,
    reckoning: str = "",
    **fields: object,
) -> Event:
    """Put one line on the account: it moves the debt and the purse, and so the standing."""
    fields |= move._asdict() | account_words(move, reckoning, contract.debt)
    del fields["is_payday"], fields["shared"]  # the kind and the reckoning say these
    with happening(
        entry, contract.bond, kind, purse=contract.purse, reckoning=reckoning, **fields
    ) as event:
        spend(entry, purse=contract.purse, amount=move.paid)
        set_debt(entry, contract, contract.debt.after(move))
    return event


def set_debt(entry: OpenEntry, contract: Contract, debt: Debt) -> None:
    entry.change(contract, **debt._asdict())


def set_accrual(entry: OpenEntry, contract: Contract, accrual: Accrual) -> None:
    entry.change(contract, unbilled=str(accrual.unbilled), accrued_through=accrual.through)


def accrue(entry: OpenEntry, contract: Contract) -> None:
    """Count wages up to today at the present rate, as must be done before that changes."""
    set_accrual(entry, contract, contract.accrual.until(entry.campaign.day, contract.daily_cost))


def bill_accrued(entry: OpenEntry, contract: Contract, *, through: int) -> int:
    billed, rest = contract.accrual.bill(through, contract.daily_cost)
    set_accrual(entry, contract, rest)
    return billed


def balance_on_leaving(campaign: Campaign, contract: Contract) -> int:
    """What is owed once the wages up to today are counted. Below zero for an advance."""
    last_wages, _ = contract.accrual.bill(campaign.day, contract.daily_cost)
    return contract.owed + last_wages


def advance_on_leaving(campaign: Campaign, contract: Contract) -> int:
    return max(0, -balance_on_leaving(campaign, contract))


def _require_debt(entry: OpenEntry, contract: Contract, seen: int) -> None:
    if seen != contract.owed:
        now = entry.campaign.format_money(max(contract.owed, 0))
        raise Refusal(f"Nothing was done: what {contract} is owed has changed, to {now}.")
