"""Mending an old mistake. The event's facts are amended and its words struck through; today's
debt and standing are then worked out again from the history. Stored rolls stay as they fell."""

from collections.abc import Iterator, Sequence
from contextlib import contextmanager
from fractions import Fraction
from math import floor

from campaign.core.journal import OpenEntry
from campaign.core.models import EntryKind
from campaign.core.rules import figures
from campaign.core.rules.money import Wage
from campaign.core.rules.refusal import Refusal
from campaign.core.services.purses import spend

from ..models import Event, EventKind
from ..rules.pay import Accrual, Debt, Rate, earned, replay
from ..rules.treatment import TREATMENTS, Shift, replay_line
from .estates import inheriting_purse
from .history import happening, openly
from .pay import set_accrual, set_debt
from .terms import refuse_excess
from .treatment import describe, set_line


def correct_payment(entry: OpenEntry, *, event: Event, paid: int, agreed: bool = False) -> None:
    """Say what a payment, bonus or payday really paid. The purse takes the difference."""
    assert event.purse
    if (paid, agreed) == (event.paid, event.move.agreed):
        raise Refusal("That is what the record says already.")
    truth = f"{figures.money(paid)} was paid" if paid else "nothing was paid"
    if agreed:
        truth += ", and the rest deferred by agreement"
    spend(entry, purse=inheriting_purse(entry, event.purse), amount=paid - event.paid)
    with _correcting(entry, event, truth, paid=paid, agreed=agreed):
        set_debt(entry, event.bond.contract, replay(each.move for each in _history(event)))


def correct_wage(entry: OpenEntry, *, event: Event, wage: Wage) -> None:
    """Say what the wage really was, from that event until the next change of wage."""
    if wage == event.wage:
        raise Refusal("That is what the record says already.")
    contract, history, today = event.bond.contract, _history(event), entry.campaign.day
    refuse_excess(entry.campaign, wage, max(each.heads or 0 for each in history))
    truth = f"the wage was {figures.wage(wage)}"
    with _correcting(entry, event, truth, wage=wage) as correction:
        # Paydays with nothing to bill left no event, so this one bills them.
        correction.billed_through = today - today % contract.period
        history.append(correction)
        billed = _bill_again(entry, history)
        set_accrual(entry, contract, Accrual(earned(rates(history), today) - billed, today))
        set_debt(entry, contract, replay(each.move for each in history))
        amount, days = next(each.wage for each in reversed(history) if each.wage)
        entry.change(contract, wage_amount=amount, wage_days=days)


def _bill_again(entry: OpenEntry, history: Sequence[Event]) -> int:
    """Work out every bill from the wages as they now stand. Returns the wages billed in all."""
    true_rates, debt, total, hired_at = rates(history), Debt(), 0, Fraction(0)
    daily = iter(true_rates)
    for event in history:
        hired_at = next(daily).daily if event.heads is not None else hired_at
        was_met = not debt.shortfall(event.move)
        debt = debt.after(event.move)
        through = event.day if event.kind == EventKind.PAYDAY else event.billed_through
        if through is None:
            continue
        wages = max(0, floor(earned(true_rates, through)) - total)
        total += wages
        billed = wages + event.arrears - floor(hired_at * event.days_ahead)
        if event.kind == EventKind.PAYDAY and was_met and billed > event.billed:
            # It was paid as billed: the difference is owed, but is no cause for a grudge.
            entry.change(event, agreed=True)
        entry.change(event, billed=billed)
    return total


def correct_treatment(entry: OpenEntry, *, event: Event, shift: Shift | None) -> None:
    """Say what the treatment really was, or with no shift that it never happened."""
    touched = [each.treatment for each in (event.line_shift, shift) if each]
    truth = describe(shift).lower() if shift else "it never happened"
    if shift and TREATMENTS[shift.treatment].is_circumstance and event.told:
        raise Refusal("The players saw this. Void it, and record the circumstance by itself.")
    with _correcting(entry, event, truth, line_shift=shift):
        history, bond = _history(event), event.bond
        if bond.upset in touched and bond.upset != (shift and shift.treatment):
            entry.change(bond, upset="", upset_until=None)
        for key in touched:
            line = TREATMENTS[key].line
            on_line = shifts(history, line)
            set_line(entry, bond, line, replay_line(shift for _, shift in on_line))
            if line in bond.lines and TREATMENTS[key].fades:
                last_day, _ = on_line[-1]
                entry.change(bond, line_days=bond.line_days | {line: last_day})


def rates(history: Sequence[Event]) -> list[Rate]:
    found, daily = [], Fraction(0)
    for event in history:
        if event.wage:
            daily = event.wage.daily
        if event.rate_since is not None and event.heads is not None:
            found.append(Rate(event.rate_since, daily * event.heads))
    return found


def shifts(history: Sequence[Event], line: str) -> list[tuple[int, Shift]]:
    """The events on one line, each with its day."""
    dated = [(event.day, event.line_shift) for event in history if event.line_shift]
    return [(day, shift) for day, shift in dated if TREATMENTS[shift.treatment].line == line]


def _history(event: Event) -> list[Event]:
    return list(Event.objects.filter(bond=event.bond_id).order_by("sequence"))


@contextmanager
def _correcting(entry: OpenEntry, event: Event, truth: str, **amended: object) -> Iterator[Event]:
    about = f"“{event.title}” of {figures.date(event.day)}"
    words = openly("Corrected", f"{about}: {truth}", secret=not event.told)
    with happening(entry, event.bond, EventKind.CORRECTION, **words) as correction:
        entry.change(event, corrected=True, **amended)
        yield correction
    correction.for_party = event.for_party
    kind = EntryKind.TREATMENT if event.kind == EventKind.TREATMENT else EntryKind.MONEY
    entry.say(kind, f"{event.bond}’s {about} was corrected: {truth}.", event.bond)
