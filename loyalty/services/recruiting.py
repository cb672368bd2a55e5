from campaign.core.journal import OpenEntry
from campaign.core.models import Character, EntryKind
from campaign.core.rules import figures
from campaign.core.rules.money import Wage
from campaign.core.rules.refusal import Refusal
from campaign.core.rules.words import counted
from campaign.core.services.purses import purse_of, spend
from npcs.generator import draft_npcs
from npcs.models import NPC
from npcs.services import store_npc

from ..models import Advert, Applicant, Bequest, Contract
from .hiring import hire
from .terms import ContractTerms, usual_period


def advertise(
    entry: OpenEntry,
    *,
    employer: Character,
    means: str,
    role: str,
    cost: int | None,
    days: int,
    applicants: int,
    party: bool = False,
) -> Advert:
    campaign = entry.campaign
    payer = None if party else employer
    spend(entry, purse=purse_of(entry, payer), amount=cost or 0)
    advert = Advert(
        character=employer,
        party=party,
        means=means,
        role=role,
        applicants=applicants,
        cost=cost or 0,
        placed_in=entry.number,
        placed_by=payer,
        due=campaign.day + days,
    )
    entry.add(advert)
    price = f", for {figures.money(cost)}" if cost else ""
    entry.say(
        EntryKind.SERVICE,
        f"{advert} went out by {advert.get_means_display().lower()}{price}.",
        employer,
    )
    if not days:
        answer(entry, advert)
    return advert


def answer(entry: OpenEntry, advert: Advert) -> None:
    """Make up those who apply."""
    campaign = entry.campaign
    bequests = list(Bequest.objects.filter(advert=advert.pk, stands=True))
    for draft in draft_npcs(campaign, advert.role, advert.applicants):
        wage = Wage(draft.wage)
        asks = ContractTerms(advert.role, wage, wage, usual_period(campaign, wage))
        reason = f"Came by {advert.get_means_display().lower()}, {figures.date(campaign.day)}"
        npc = store_npc(entry, NPC(), **draft.fields)
        who = put_forward(entry, npc, advert.character, asks, party=advert.party, reason=reason)
        for each in bequests:  # those who answer an inherited advert go back as it would have
            entry.add(Bequest(estate_id=each.estate_id, turn=each.turn, applicant=who))
    entry.change(advert, answered=True)
    entry.say(
        EntryKind.SERVICE,
        f"{advert} brought {counted(advert.applicants, 'applicant')}.",
        advert.character,
    )


def put_forward(
    entry: OpenEntry,
    npc: NPC,
    character: Character,
    terms: ContractTerms,
    *,
    party: bool,
    reason: str,
) -> Applicant:
    return entry.add(
        Applicant(npc=npc, character=character, party=party, asks=terms.stored(), reason=reason)
    )


def accept(entry: OpenEntry, *, applicant: Applicant) -> Contract:
    """Hire them on their own terms, with no roll."""
    _require_waiting(applicant)
    if applicant.character.retired:
        raise Refusal(
            f"{applicant.character} is out of play. Choose another employer under “Set terms”."
        )
    terms = ContractTerms.from_stored(applicant.asks)
    return hire(
        entry, npc=applicant.npc, employer=applicant.character, terms=terms, party=applicant.party
    )


def discard(entry: OpenEntry, *, applicant: Applicant) -> None:
    """A recruit with no past is archived too, so that they do not crowd the NPC list."""
    _require_waiting(applicant)
    entry.change(applicant, waiting=False)
    if not applicant.npc.bonds.filter(contract__isnull=False).exists():
        store_npc(entry, applicant.npc, archived=True)
    entry.say(EntryKind.SERVICE, f"{applicant} was turned away.", applicant.npc)


def _require_waiting(applicant: Applicant) -> None:
    if not applicant.waiting:
        raise Refusal(f"{applicant} is no longer waiting.")
