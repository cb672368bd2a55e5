"""Mending an old mistake. The event's facts are amended and its words struck through; all that
the app worked out from it is then worked out again. Stored rolls stay as they fell."""

from collections.abc import Iterator, Sequence
from contextlib import contextmanager

from campaign.core.journal import OpenEntry
from campaign.core.models import EntryKind
from campaign.core.rules import figures
from campaign.core.rules.refusal import Refusal

from ..models import Event, EventKind
from ..rules.treatment import LIFTS, TREATMENTS, Shift, replay_line
from ..standing import house_of
from .books import rework_books
from .history import happening
from .pay import GIVEN_A_BONUS
from .treatment import describe, fade, set_line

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
    if event.kind == EventKind.BONUS and not paid:
        following = event.bond.events.filter(entry=event.entry_id, sequence__gt=event.sequence)
        treatment = following.order_by("sequence").first()
        if treatment and treatment.detail == GIVEN_A_BONUS and treatment.line_shift:
            correct_treatment(entry, event=treatment, shift=None)


def correct_treatment(entry: OpenEntry, *, event: Event, shift: Shift | None) -> None:
    """Say what the treatment really was, or with no shift that it never happened."""
    touched = [each.treatment for each in (event.line_shift, shift) if each]
    if shift == event.line_shift:
        raise Refusal(UNCHANGED)
    told = truth = describe(shift).lower() if shift else "it never happened"
    if shift and shift.how not in LIFTS:
        truth += f", {'set to' if shift.how == 'set' else 'with a strength of'} {shift.size}"
    if shift and TREATMENTS[shift.treatment].is_circumstance and event.told:
        raise Refusal("The players saw this. Void it, and record the circumstance by itself.")
    with correcting(entry, event, truth, told=told):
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
    campaign = entry.campaign
    if weeks := house_of(campaign).fade_weeks:  # as it would have at each week's end since
        last_week_end = campaign.calendar.start_of_week(campaign.week)
        fade(entry, bond, every=weeks * campaign.week_length, as_of=last_week_end)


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
