"""Changing the terms of a service, and ending it."""

from collections.abc import Iterable

from campaign.core.journal import OpenEntry
from campaign.core.models import EntryKind
from campaign.core.rules import figures
from campaign.core.rules.refusal import Refusal
from campaign.core.rules.words import listed
from npcs.models import NPC

from ..models import Contract, EventKind, Whereabouts
from .history import happening, note, openly
from .pay import accrue, bill_accrued, pay_wages, set_debt
from .terms import ContractTerms, note_rate, refuse_excess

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
        f"paid {entry.campaign.calendar.every(terms.period)}": terms.period != old.period,
        f"{terms.headcount} strong, from {old.headcount}": terms.headcount != old.headcount,
        f"{terms.share}% of a share": terms.share != old.share,
        f"in kind: {terms.in_kind or 'nothing'}": terms.in_kind != old.in_kind,
        f"serving {term}": terms.until != old.until,
        f"pay {'' if terms.deferring else 'no longer '}deferred": terms.deferring != old.deferring,
    }
    detail = "; ".join(change for change, happened in public.items() if happened)
    kind = EventKind.WAGE if terms.wage != old.wage else EventKind.SERVICE
    words = openly("New terms", detail, secret=not detail)
    with happening(entry, contract.bond, kind, **words) as event:
        accrue(entry, contract)
        entry.change(contract, **terms.columns())
        note_rate(event, contract, since=entry.campaign.day)
    entry.say(EntryKind.SERVICE, f"{contract} has new terms{detail and f': {detail}'}.", contract)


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
    entry: OpenEntry, *, contract: Contract, ending: str, what: str = "", settle: bool = False
) -> None:
    """Wages to date fall due. What is not settled now stays owed, even to the dead."""
    _require_serving(contract)
    entry.depend_on(contract.bond.npc)
    today = entry.campaign.day
    billed = bill_accrued(entry, contract, through=today)
    tone = "plain" if ending in ("dismissed", "left", "moved", "orphaned") else "bad"
    last_wages = f"last wages of {figures.money(billed)} fall due" if billed else ""
    words = openly(ENDINGS[ending], "; ".join(filter(None, [what, last_wages])))
    with happening(
        entry, contract.bond, EventKind.SERVICE, tone=tone, billed=billed, **words
    ) as event:
        entry.change(contract, ended=today, ending=ending, leaving="")
        note_rate(event, contract, since=today)
        event.billed_through = today
        set_debt(entry, contract, contract.debt.after(event.move))
    entry.say(
        EntryKind.SERVICE,
        f"{contract}: {ENDINGS[ending].lower()}{what and f' ({what})'}.",
        contract,
    )
    if settle and contract.owed > 0:
        pay_wages(entry, contract=contract, amount=contract.owed, seen_debt=contract.owed)


def record_death(entry: OpenEntry, *, npc: NPC, contract: Contract | None, what: str = "") -> None:
    if npc.dead:
        raise Refusal(f"{npc} is dead already.")
    entry.change(npc, dead=True)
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
