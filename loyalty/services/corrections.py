"""Mending an old mistake. The event's facts are amended and its words struck through; today's
debt and standing are then worked out again from the history. Stored rolls stay as they fell."""

from collections.abc import Iterator, Sequence
from contextlib import contextmanager
from fractions import Fraction
from math import floor
from typing import Any

from campaign.core.journal import OpenEntry
from campaign.core.rules.money import Wage
from campaign.core.rules.refusal import Refusal
from campaign.core.services.purses import spend

from ..models import Event, Kind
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
    truth = f"{entry.campaign.format_money(paid)} was paid" if paid else "nothing was paid"
    truth += ", and the rest deferred by agreement" * agreed
    spend(entry, purse=inheriting_purse(entry, event.purse), amount=paid - event.paid)
    with _correcting(entry, event, truth, paid=paid, facts={"agreed": True} if agreed else {}):
        set_debt(entry, event.bond.contract, replay(each.move for each in _history(event)))


def correct_wage(entry: OpenEntry, *, event: Event, wage: Wage) -> None:
    """Say what the wage really was, from that event until the next change of wage."""
    if list(wage) == event.facts["wage"]:
        raise Refusal("That is what the record says already.")
    contract, history, today = event.bond.contract, _history(event), entry.campaign.day
    refuse_excess(entry.campaign, wage, max(each.facts.get("heads", 0) for each in history))
    truth = f"the wage was {entry.campaign.format_wage(wage)}"
    with _correcting(entry, event, truth, facts=event.facts | {"wage": list(wage)}) as correction:
        # Paydays with nothing to bill left no event, so this one bills them.
        correction.facts = {"through": today - today % contract.period}
        history.append(correction)
        billed = _bill_again(entry, history)
        set_accrual(entry, contract, Accrual(earned(rates(history), today) - billed, today))
        set_debt(entry, contract, replay(each.move for each in history))
        amount, days = next(e.facts["wage"] for e in reversed(history) if "wage" in e.facts)
        entry.change(contract, wage_amount=amount, wage_days=days)


def _bill_again(entry: OpenEntry, history: Sequence[Event]) -> int:
    """Work out every bill from the wages as they now stand. Returns the wages billed in all."""
    true_rates, debt, total, hired_at = rates(history), Debt(), 0, Fraction(0)
    daily = iter(true_rates)
    for event in history:
        hired_at = next(daily).daily if "heads" in event.facts else hired_at
        was_met = not debt.shortfall(event.move)
        debt = debt.after(event.move)
        through = event.day if event.kind == Kind.PAYDAY else event.facts.get("through")
        if through is None:
            continue
        wages = max(0, floor(earned(true_rates, through)) - total)
        total += wages
        billed = (
            wages + event.facts.get("arrears", 0) - floor(hired_at * event.facts.get("ahead", 0))
        )
        if event.kind == Kind.PAYDAY and was_met and billed > event.billed:
            # It was paid as billed: the difference is owed, but is no cause for a grudge.
            entry.change(event, facts={"agreed": True})
        entry.change(event, billed=billed)
    return total


def correct_treatment(entry: OpenEntry, *, event: Event, shift: Shift | None) -> None:
    """Say what the treatment really was, or with no shift that it never happened."""
    touched = [each[0] for each in (event.facts["shift"], shift) if each]
    truth = describe(shift).lower() if shift else "it never happened"
    if shift and TREATMENTS[shift.treatment].is_circumstance and event.told:
        raise Refusal("The players saw this. Void it, and record the circumstance by itself.")
    with _correcting(entry, event, truth, facts={"shift": shift and list(shift)}):
        history, bond = _history(event), event.bond
        if bond.upset in touched and bond.upset != (shift and shift.treatment):
            entry.change(bond, upset="", upset_until=None)
        for key in touched:
            line = TREATMENTS[key].line
            on_line = shifts(history, line)
            set_line(entry, bond, line, replay_line(shift for _, shift in on_line))
            if line in bond.lines and TREATMENTS[key].fades:
                entry.change(bond, line_days=bond.line_days | {line: on_line[-1][0]})


def rates(history: Sequence[Event]) -> list[Rate]:
    found, daily = [], Fraction(0)
    for event in history:
        if "wage" in event.facts:
            daily = Wage(*event.facts["wage"]).daily
        if "heads" in event.facts:
            found.append(Rate(event.facts["since"], daily * event.facts["heads"]))
    return found


def shifts(history: Sequence[Event], line: str) -> list[tuple[int, Shift]]:
    """The events on one line, each with its day."""
    dated = [
        (event.day, Shift(*event.facts["shift"])) for event in history if event.facts.get("shift")
    ]
    return [(day, shift) for day, shift in dated if TREATMENTS[shift.treatment].line == line]


def _history(event: Event) -> list[Event]:
    """The bond's events in order, with the one being corrected in its place."""
    stored = Event.objects.filter(bond=event.bond_id).order_by("sequence")
    return [event if each.pk == event.pk else each for each in stored]


@contextmanager
def _correcting(entry: OpenEntry, event: Event, truth: str, **amended: Any) -> Iterator[Event]:
    about = f"“{event.title}” of {entry.campaign.calendar.format(event.day)}"
    words = openly("Corrected", f"{about}: {truth}", secret=not event.told)
    with happening(entry, event.bond, Kind.CORRECTION, **words) as correction:
        entry.change(event, corrected=True, **amended)
        yield correction
    correction.for_party = event.for_party
    entry.say(f"{event.bond}’s {about} was corrected: {truth}.")
