"""Taking service, for the first time or under another employer."""

from collections.abc import Sequence
from dataclasses import replace
from math import floor

from django.db.models import Q

from campaign.core.journal import OpenEntry
from campaign.core.models import Character, EntryKind
from campaign.core.rules import figures
from campaign.core.rules.refusal import Refusal
from campaign.core.services.purses import purse_of
from npcs.models import NPC
from npcs.services import store_npc

from ..cast import bond_between
from ..models import Bond, Contract, Event, EventKind, Whereabouts
from ..rules.pay import Move, Reckoning
from ..standing import facts_of, rules_of, scores_of, uncapped_scores
from .contracts import end_service, let_go
from .history import happening, openly
from .opening import OpeningAccount, add_to_past, gaps, opening_account
from .pay import bill_accrued, close_by, post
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
    shows_sheet: bool | None = None,
) -> Contract:
    """Unless `shows_sheet` says, only the sheet of one who answered an advertisement is shown."""
    if npc.dead:
        raise Refusal(f"{npc} is dead.")
    is_new = npc._state.adding
    if not is_new and (serving := Contract.objects.serving().filter(bond__npc=npc.pk).first()):
        raise Refusal(f"{npc} already serves {serving.bond.character}. Transfer them instead.")
    if employer.retired:
        raise Refusal(f"{employer} is out of play.")
    opening, bond = opening or Opening(), bond_between(entry, npc, employer)
    account = opening_account(entry.campaign, terms, opening, entry.campaign.day)
    if shows_sheet is None:
        shows_sheet = not is_new and answered_advert(npc)
    let_go(entry, npc)
    event = _engage(entry, bond, terms, party, account, opening.loyalty_dice)
    contract = bond.contract
    entry.change(contract, shows_sheet=shows_sheet)
    _open_account(entry, contract, account, opening.arrears)
    event.hiring = opening.stored(
        uncapped_scores(facts_of(entry.campaign, bond), rules_of(entry.campaign))
    )
    if any(gaps(event.hiring).values()):
        with happening(entry, bond, EventKind.STANDING, title="Opening standing") as standing:
            add_to_past(entry, standing, gaps(event.hiring))
    return contract


def answered_advert(npc: NPC) -> bool:
    """Any other applicant has served before. A captive may be more than they seem."""
    has_past = npc.bonds.filter(Q(contract__isnull=False) | Q(held_since__isnull=False))
    return npc.applications.filter(waiting=True).exists() and not has_past.exists()


def transfer(
    entry: OpenEntry,
    *,
    contract: Contract,
    employer: Character,
    party: bool,
    settle: bool,
    hand_back: bool = False,
    place: str = "",
    loyalty_dice: Sequence[int] = (),
    shows_sheet: bool = False,
) -> Contract:
    """The same terms under another employer. A debt stays with its purse. An advance goes with
    the hireling, unless they hand it back."""
    bond, terms = contract.bond, ContractTerms.of(contract)
    if employer != bond.character:
        bond = bond_between(entry, bond.npc, employer)
    elif party == contract.party:
        raise Refusal(f"{contract} serves {employer} already.")
    whereabouts = contract.whereabouts
    end_service(entry, contract=contract, ending="moved", settle=settle, hand_back=hand_back)
    account = opening_account(entry.campaign, terms, Opening(), entry.campaign.day)
    _engage(entry, bond, terms, party, account, loyalty_dice, whereabouts, place)
    entry.change(bond.contract, shows_sheet=shows_sheet)
    if (new := bond.contract) is not contract:
        same_purse = new.purse_id == contract.purse_id
        out = close_by(
            entry, contract, Reckoning.ACCOUNT_OUT if same_purse else Reckoning.ADVANCE_OUT
        )
        post(entry, new, EventKind.ACCOUNT, Move(billed=-out.billed), Reckoning.CARRIED_IN)
    return new


def _engage(
    entry: OpenEntry,
    bond: Bond,
    terms: ContractTerms,
    party: bool,
    account: OpeningAccount,
    loyalty_dice: Sequence[int],
    whereabouts: str = Whereabouts.PRESENT,
    place: str = "",
) -> Event:
    campaign, today = entry.campaign, entry.campaign.day
    if terms.until is not None and terms.until <= today:
        terms = replace(terms, until=None)  # the old term of someone taken on again
    store_npc(entry, bond.npc)
    entry.depend_on(bond.npc)  # so that no undo can leave them with two employers
    purse = purse_of(entry, None if party else bond.character)
    if (past := bond.terms) and past.purse_id != purse.pk:
        if past.owed > 0:
            debt = campaign.format_money(past.owed)
            raise Refusal(f"{past.purse} owes {bond} {debt}. Pay that or write it off first.")
        close_by(entry, past, Reckoning.CLOSING)
    refuse_excess(campaign, terms.wage, terms.headcount)
    master = f"the party, under {bond.character}" if party else bond.character.name
    pay = figures.wage(terms.wage)
    if account.hired < today:
        title, detail = (
            "In service",
            f"with {master} since {figures.date(account.hired)}, for {pay}",
        )
        said = f"{bond} has been in service {detail}."
    else:
        title, detail = "Rehired" if past else "Hired", f"by {master}, for {pay}"
        said = f"{bond} was {title.lower()} {detail}."
    with happening(entry, bond, EventKind.WAGE, **openly(title, detail)) as event:
        contract = bond.first_contract = past or Contract(bond=bond, purse=purse)
        entry.change(
            contract,
            **terms.columns(),
            party=party,
            purse=purse,
            hired=account.hired,
            spell=entry.number,
            ended=None,
            ending="",
            whereabouts=whereabouts,
            place=place,
            accrued_through=account.earning_since,
        )
        entry.change(bond, refused_order={})  # it was given in another service, perhaps in private
        note_rate(event, contract, since=account.earning_since)
    roll_loyalty(entry, bond, loyalty_dice)
    event.scores = scores_of(campaign, bond)
    if not past:  # a first hiring starts the chart, and is no step on it
        event.shift = ""
    entry.say(EntryKind.SERVICE, said, bond)
    return event


def _open_account(
    entry: OpenEntry, contract: Contract, account: OpeningAccount, arrears: int
) -> None:
    billed = bill_accrued(entry, contract, through=account.billed_through)
    billed += arrears - floor(contract.daily_cost * account.days_ahead)
    if billed or account.missed or arrears or account.days_ahead:
        post(
            entry,
            contract,
            EventKind.ACCOUNT,
            Move(billed=billed, missed_before=account.missed),
            Reckoning.OPENING,
            billed_through=account.billed_through,
            arrears=arrears,
            days_ahead=account.days_ahead,
        )
