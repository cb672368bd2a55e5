"""Mending an old mistake. The event's facts are amended and its words struck through; all that
the app worked out from it is then worked out again. Stored rolls stay as they fell."""

from collections.abc import Iterator, Sequence
from contextlib import contextmanager

from campaign.core.journal import OpenEntry
from campaign.core.models import EntryKind
from campaign.core.rules import figures
from campaign.core.rules.money import Wage
from campaign.core.rules.refusal import Refusal
from campaign.core.rules.words import counted

from ..models import Contract, Event, EventKind
from ..rules.pay import Reckoning
from ..rules.treatment import TREATMENTS, Shift, replay_line
from .books import rework_books
from .history import happening
from .terms import refuse_excess
from .treatment import describe, set_line

UNCHANGED = "That is what the record says already."


def correct_payment(
    entry: OpenEntry, *, event: Event, paid: int, agreed: bool = False, changed_hands: bool = False
) -> None:
    """Say what a payment, bonus or payday really paid."""
    if (paid, agreed) == (event.paid, event.agreed):
        raise Refusal(UNCHANGED)
    truth = f"{figures.money(paid)} was paid" if paid else "nothing was paid"
    if agreed:
        truth += ", and the rest deferred by agreement"
    with correcting(entry, event, truth):
        entry.change(event, paid=paid, agreed=agreed, reckoning="", limit=None, starved=False)
        rework_books(entry, event, rebilled=(), changed_hands=changed_hands)


def correct_wage(
    entry: OpenEntry, *, event: Event, wage: Wage, headcount: int, changed_hands: bool = False
) -> None:
    """Say what a change of terms really gave. `headcount` is 0 for someone who was on leave."""
    truths = {
        f"the wage was {figures.wage(wage)}": wage != event.wage,
        f"there were {counted(headcount, 'head')}": headcount != event.heads,
    }
    if not any(truths.values()):
        raise Refusal(UNCHANGED)
    with correcting(entry, event, "; ".join(truth for truth, differs in truths.items() if differs)):
        contracts = amend_rate(entry, event, wage, heads=(event.heads or 0, headcount))
        rework_books(entry, event, rebilled=contracts, changed_hands=changed_hands)


def amend_rate(
    entry: OpenEntry, event: Event, wage: Wage, *, heads: tuple[int, int]
) -> list[Contract]:
    """Carry the right wage and headcount forward, through any transfer, until each was next typed.

    `heads` is the wrong count and the right one. Returns the contracts of that spell of service.
    """
    wrong_heads, right_heads = heads
    if wage != event.wage:
        entry.change(event, wage=wage, reckoning="")
    rates = Event.objects.filter(bond__npc=event.bond.npc_id, heads__isnull=False)
    later = rates.filter(sequence__gte=event.sequence).select_related("bond__contract")
    wage_holds = heads_hold = in_spell = True
    holding: dict[Contract, tuple[bool, bool]] = {}
    for each in later.order_by("sequence"):
        if each is not event:
            in_spell &= each.hiring is None
            wage_holds &= each.wage is None or each.reckoning == Reckoning.SAME_WAGE
            heads_hold &= in_spell and each.heads in (0, wrong_heads)
        if each.wage and wage_holds:
            each.wage = wage
        if each.heads and heads_hold:
            each.heads = right_heads
        if in_spell or each.bond.contract in holding:
            holding[each.bond.contract] = wage_holds, heads_hold
        if each.wage:
            refuse_excess(entry.campaign, each.wage, each.heads or 0)
    for contract, (has_wage, has_heads) in holding.items():
        if has_wage:
            contract.wage_amount, contract.wage_days = wage
        if has_heads and contract.headcount == wrong_heads:
            contract.headcount = right_heads
        refuse_excess(entry.campaign, contract.wage, contract.headcount)
    return list(holding)


def correct_treatment(entry: OpenEntry, *, event: Event, shift: Shift | None) -> None:
    """Say what the treatment really was, or with no shift that it never happened."""
    touched = [each.treatment for each in (event.line_shift, shift) if each]
    truth = describe(shift).lower() if shift else "it never happened"
    if shift and TREATMENTS[shift.treatment].is_circumstance and event.told:
        raise Refusal("The players saw this. Void it, and record the circumstance by itself.")
    with correcting(entry, event, truth):
        entry.change(event, line_shift=shift)
        history, bond = _treatments(event), event.bond
        if bond.upset in touched and bond.upset != (shift and shift.treatment):
            entry.change(bond, upset="", upset_until=None)
        for key in touched:
            line = TREATMENTS[key].line
            on_line = shifts(history, line)
            set_line(entry, bond, line, replay_line(shift for _, shift in on_line))
            if line in bond.lines and TREATMENTS[key].fades:
                last_day, _ = on_line[-1]
                entry.change(bond, line_days=bond.line_days | {line: last_day})


def shifts(history: Sequence[Event], line: str) -> list[tuple[int, Shift]]:
    """The events on one line, each with its day."""
    dated = [(event.day, event.line_shift) for event in history if event.line_shift]
    return [(day, shift) for day, shift in dated if TREATMENTS[shift.treatment].line == line]


def _treatments(event: Event) -> list[Event]:
    """The amended one among them, though the database may have it as void."""
    on_a_line = event.bond.events.exclude(treatment="")
    return sorted({event, *on_a_line}, key=lambda each: each.sequence)


@contextmanager
def correcting(
    entry: OpenEntry, event: Event, truth: str, *, told: str | None = None
) -> Iterator[Event]:
    """`told` is the part of the truth that players may read, if that is not all of it."""
    told = truth if told is None else told
    about = f"“{event.title}” of {figures.date(event.day)}"
    words = {"title": "Corrected", "detail": f"{about}: {truth}"}
    if told and event.told:
        words["told"] = f"Corrected: {about}: {told}"
    kind = EntryKind.TREATMENT if event.kind == EventKind.TREATMENT else EntryKind.MONEY
    entry.say(kind, f"{event.bond}’s {about} was corrected: {truth}.", event.bond)
    with happening(entry, event.bond, EventKind.CORRECTION, **words) as correction:
        entry.change(event, corrected=event.corrected or bool(told))
        entry.depend_on(event.bond)  # its whole history is replayed, so none of it can be undone
        yield correction
    correction.for_party = event.for_party
