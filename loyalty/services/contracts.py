"""Changing the terms of a service, and ending it."""

from collections.abc import Iterable, Mapping

from campaign.core.journal import OpenEntry
from campaign.core.models import EntryKind
from campaign.core.rules import figures
from campaign.core.rules.refusal import Refusal
from campaign.core.rules.words import listed
from npcs.models import NPC

from ..models import Contract, EventKind, Whereabouts
from ..rules.pay import Move, Reckoning
from .history import happening, note, openly
from .pay import accrue, bill_accrued, close_by, pay_what_is_due, post
from .terms import ContractTerms, how_often, note_rate, refuse_excess

ENDINGS = {
    "dismissed": "Dismissed",
    "left": "Left on good terms",
    "deserted": "Deserted",
    "betrayed": "Turned traitor",
    "died": "Died",
    "captured": "Surrendered",
    "orphaned": "Lost their employer",
    "moved": "Passed to another employer",
}


def change_terms(entry: OpenEntry, *, contract: Contract, terms: ContractTerms) -> None:
    _require_serving(contract)
    old = ContractTerms.of(contract)
    if terms == old:
        return
    refuse_excess(entry.campaign, terms.wage, terms.headcount)
    wage, date = figures.wage, figures.date
    term = "with no fixed term" if terms.until is None else f"until {date(terms.until)}"
    public = {
        f"now {terms.role or 'without a role'}": terms.role != old.role,
        f"{wage(terms.wage)}, from {wage(old.wage)}": terms.wage != old.wage,
        f"paid {how_often(entry.campaign, terms.period)}": terms.period != old.period,
        f"{terms.headcount} strong, from {old.headcount}": terms.headcount != old.headcount,
        f"{terms.share}% of a share": terms.share != old.share,
        f"in kind: {terms.in_kind or 'nothing'}": terms.in_kind != old.in_kind,
        f"serving {term}": terms.until != old.until,
        f"pay {'' if terms.deferring else 'no longer '}deferred": terms.deferring != old.deferring,
    }
    detail = "; ".join(change for change, happened in public.items() if happened)
    words = openly("New terms", detail, secret=not detail)
    with happening(entry, contract.bond, EventKind.WAGE, **words) as event:
        accrue(entry, contract)
        entry.change(contract, **terms.columns())
        note_rate(event, contract, since=entry.campaign.day)
    entry.say(EntryKind.SERVICE, f"{contract} has new terms{detail and f': {detail}'}.", contract)


def change_everyones_terms(entry: OpenEntry, *, terms: Mapping[Contract, ContractTerms]) -> None:
    changing = [each for each in terms if terms[each] != ContractTerms.of(each)]
    if not changing:
        raise Refusal("That changes nobody’s terms.")
    with entry.quietly():
        for contract in changing:
            change_terms(entry, contract=contract, terms=terms[contract])
    entry.say(EntryKind.SERVICE, f"New terms for {listed(list(map(str, changing)))}.", *changing)


def station(
    entry: OpenEntry, *, contracts: Iterable[Contract], whereabouts: str, place: str = ""
) -> None:
    place = "" if whereabouts == Whereabouts.PRESENT else place
    label = Whereabouts(whereabouts).label
    if not (moved := list(contracts)):
        raise Refusal("Tick the hirelings to move.")
    for contract in moved:
        _require_serving(contract)
        accrue(entry, contract)
        entry.change(contract, whereabouts=whereabouts, place=place)
        event = note(entry, contract.bond, EventKind.SERVICE, **openly(label, place))
        note_rate(event, contract, since=entry.campaign.day)
    entry.say(
        EntryKind.SERVICE,
        f"{listed(list(map(str, moved)))}: {label.lower()}{place and f', {place}'}.",
        *moved,
    )


def end_service(
    entry: OpenEntry,
    *,
    contract: Contract,
    ending: str,
    what: str = "",
    settle: bool = False,
    hand_back: bool = False,
) -> None:
    """Wages to date fall due. What is not settled now stays owed, even to the dead, and an
    advance that is not handed back stays on the account. Their gear comes into question."""
    _require_serving(contract)
    entry.change(contract.bond.npc, parted=entry.number)
    today = entry.campaign.day
    billed = bill_accrued(entry, contract, through=today)
    tone = "plain" if ending in ("dismissed", "left", "moved", "orphaned") else "bad"
    words = openly(ENDINGS[ending], what)
    with happening(entry, contract.bond, EventKind.SERVICE, tone=tone, **words) as event:
        entry.change(contract, ended=today, ending=ending, leaving="")
        note_rate(event, contract, since=today)
    last_wages = Move(billed=billed)
    post(entry, contract, EventKind.ACCOUNT, last_wages, Reckoning.LAST_WAGES, billed_through=today)
    entry.say(
        EntryKind.SERVICE,
        f"{contract}: {ENDINGS[ending].lower()}{what and f' ({what})'}.",
        contract,
    )
    if settle and (paid := pay_what_is_due(entry, contract)):
        entry.say(EntryKind.MONEY, f"{contract} was paid {figures.money(paid)}.", contract)
    if hand_back and (back := -close_by(entry, contract, Reckoning.HANDED_BACK).paid):
        entry.say(EntryKind.MONEY, f"{contract} handed back {figures.money(back)}.", contract)


def record_death(entry: OpenEntry, *, npc: NPC, contract: Contract | None, what: str = "") -> None:
    if npc.dead:
        raise Refusal(f"{npc} is dead already.")
    entry.change(npc, dead=True, parted=entry.number)
    let_go(entry, npc)
    if contract:
        end_service(entry, contract=contract, ending="died", what=what)
    else:
        entry.say(EntryKind.SERVICE, f"{npc} died{what and f' ({what})'}.", npc)


def let_go(entry: OpenEntry, npc: NPC) -> None:
    """They are no longer anyone's captive or applicant."""
    if npc._state.adding:
        return
    for bond in npc.bonds.held():
        entry.change(bond, held_since=None)
    for application in npc.applications.filter(waiting=True):
        entry.change(application, waiting=False)


def restore_to_life(entry: OpenEntry, *, npc: NPC) -> None:
    entry.change(npc, dead=False)
    entry.say(EntryKind.SERVICE, f"{npc} lives again.", npc)


def keep_in_service(entry: OpenEntry, *, contract: Contract) -> None:
    """The GM's word that someone who might have left stays on, with no fixed term if it is up."""
    ran_out = contract.until is not None and contract.until <= entry.campaign.day
    entry.change(contract, leaving="", until=None if ran_out else contract.until)
    entry.say(EntryKind.SERVICE, f"{contract} stays on.", contract)


def _require_serving(contract: Contract) -> None:
    if contract.ended is not None:
        raise Refusal(f"{contract} is no longer in service.")
