"""Taking service, for the first time or under another employer."""

from collections.abc import Mapping, Sequence
from dataclasses import replace
from math import ceil, floor

from campaign.core.journal import OpenEntry
from campaign.core.models import Character, EntryKind
from campaign.core.rules import figures
from campaign.core.rules.refusal import Refusal
from campaign.core.services.purses import purse_of
from npcs.models import NPC
from npcs.services import store_npc

from ..cast import bond_between
from ..models import Bond, Contract, EventKind, Whereabouts
from ..rules.pay import paydays
from ..standing import scores_of
from .adjustments import set_modifiers
from .contracts import end_service, let_go
from .history import happening, openly
from .pay import bill_accrued, post
from .scores import roll_loyalty
from .terms import ContractTerms, Opening, note_rate, refuse_excess


def hire(
    entry: OpenEntry,
    *,
    npc: NPC,
    employer: Character,
    terms: ContractTerms,
    party: bool = False,
    opening: Opening | None = None,
) -> Contract:
    if npc.dead:
        raise Refusal(f"{npc} is dead.")
    is_new = npc._state.adding
    if not is_new and (serving := Contract.objects.serving().filter(bond__npc=npc.pk).first()):
        raise Refusal(f"{npc} already serves {serving.bond.character}. Transfer them instead.")
    if employer.retired:
        raise Refusal(f"{employer} is out of play.")
    let_go(entry, npc)
    return _engage(entry, bond_between(entry, npc, employer), terms, party, opening or Opening())


def transfer(
    entry: OpenEntry,
    *,
    contract: Contract,
    employer: Character,
    party: bool,
    settle: bool,
    place: str = "",
    loyalty_dice: Sequence[int] = (),
) -> Contract:
    """The same terms under another employer. An account stays with its purse."""
    bond = contract.bond
    if employer != bond.character:
        bond = bond_between(entry, bond.npc, employer)
    elif party == contract.party:
        raise Refusal(f"{contract} serves {employer} already.")
    where = {"whereabouts": contract.whereabouts, "place": place}
    end_service(entry, contract=contract, ending="moved", settle=settle)
    new = _engage(
        entry, bond, ContractTerms.of(contract), party, Opening(loyalty_dice=loyalty_dice), **where
    )
    if new is not contract and new.purse_id == contract.purse_id and (owed := contract.owed):
        words = openly("Account carried over", figures.money(owed))
        for side, amount in ((contract, -owed), (new, owed)):
            post(entry, side, EventKind.ACCOUNT, billed=amount, **words)
    return new


def _engage(
    entry: OpenEntry,
    bond: Bond,
    terms: ContractTerms,
    party: bool,
    opening: Opening,
    *,
    whereabouts: str = Whereabouts.PRESENT,
    place: str = "",
) -> Contract:
    campaign, today = entry.campaign, entry.campaign.day
    hired = today if opening.hired is None else opening.hired
    paid_through = today if opening.paid_through is None else opening.paid_through
    if hired > today:
        raise Refusal(f"The hire date lies ahead. Today is {campaign.today}.")
    if opening.hired is not None and paid_through < hired:
        raise Refusal("They cannot be paid through a day before they were hired.")
    if terms.until is not None and terms.until <= today:
        terms = replace(terms, until=None)  # the old term of someone taken on again
    store_npc(entry, bond.npc)
    entry.depend_on(bond.npc)  # so that no undo can leave them with two employers
    purse = purse_of(entry, None if party else bond.character)
    if (past := bond.terms) and past.owed > 0 and past.purse_id != purse.pk:
        debt = campaign.format_money(past.owed)
        raise Refusal(f"{past.purse} owes {bond} {debt}. Pay that or write it off first.")
    refuse_excess(campaign, terms.wage, terms.headcount)
    master = f"the party, under {bond.character}" if party else bond.character.name
    pay = figures.wage(terms.wage)
    title = "Rehired" if bond.terms else "Hired"
    with happening(
        entry, bond, EventKind.WAGE, **openly(title, f"by {master}, for {pay}")
    ) as event:
        contract = bond.first_contract = bond.terms or Contract(bond=bond, purse=purse)
        entry.change(
            contract,
            **terms.columns(),
            party=party,
            purse=purse,
            hired=min(hired, paid_through),
            spell=entry.number,
            ended=None,
            ending="",
            whereabouts=whereabouts,
            place=place,
            accrued_through=min(paid_through, today),
        )
        entry.change(bond, refused_order={})  # it was given in another service, perhaps in private
        note_rate(event, contract, since=contract.accrued_through)
    roll_loyalty(entry, bond, opening.loyalty_dice)
    event.scores = scores_of(campaign, bond)
    event.shift = ""
    _open_account(entry, contract, opening, paid_through)
    _open_standing(entry, bond, opening.scores)
    entry.say(EntryKind.SERVICE, f"{bond} was {title.lower()} by {master}, for {pay}.", bond)
    return contract


def _open_account(
    entry: OpenEntry, contract: Contract, opening: Opening, paid_through: int
) -> None:
    today, daily = entry.campaign.day, contract.daily_cost
    passed = paydays(contract.period, paid_through, today)
    ahead = max(0, paid_through - today)
    billed = opening.arrears - floor(daily * ahead)
    if passed:
        billed += bill_accrued(entry, contract, through=passed[-1])
    missed = opening.missed
    if missed is None:
        missed = len(passed) + ceil(opening.arrears / (daily * contract.period)) if daily else 0
    if billed or missed:
        title = "Owed from before" if billed >= 0 else "Paid ahead"
        words = openly(title, figures.money(abs(billed)))
        post(
            entry,
            contract,
            EventKind.ACCOUNT,
            billed=billed,
            billed_through=contract.accrued_through,
            arrears=opening.arrears,
            days_ahead=ahead,
            missed_before=min(missed, 9999),
            **words,
        )


def _open_standing(entry: OpenEntry, bond: Bond, wanted: Mapping[str, int]) -> None:
    scores = scores_of(entry.campaign, bond) if wanted else {}
    gaps = {key: wanted[key] - scores[key] for key in wanted}
    if past := [(key, "Their past together", gap) for key, gap in gaps.items() if gap]:
        with happening(entry, bond, EventKind.STANDING, title="Opening standing") as event:
            set_modifiers(entry, event, [*bond.modifiers, *past])
