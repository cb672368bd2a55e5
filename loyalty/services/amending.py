"""Carrying corrected terms forward through a spell of service, and its paydays with them."""

from bisect import bisect_left
from collections.abc import Iterator, Sequence
from dataclasses import replace
from typing import Any, NamedTuple

from django.db.models import Max

from campaign.core.journal import RECORDS_PER_ENTRY, OpenEntry
from campaign.core.models import Entry, EntryKind
from campaign.core.rules import figures
from campaign.core.rules.money import Wage
from campaign.core.services.purses import purse_of

from ..models import Contract, Event, EventKind
from ..rules.pay import Reckoning, paydays
from .history import note
from .terms import ContractTerms, refuse_excess

UNUSED_PLACES = RECORDS_PER_ENTRY // 2  # no entry makes so many records
Mistakes = dict[str, tuple[Any, Any]]  # the wrong value and the right one, by the term's name


class Span(NamedTuple):
    """The days after an event that set a rate, up to the next one."""

    event: Event
    through: int
    terms: ContractTerms  # as corrected
    mistakes: Mistakes  # those that still held


def amend_terms(
    entry: OpenEntry, event: Event, right: ContractTerms, *, changed_hands: bool
) -> set[Contract]:
    """Each term holds, through any transfer, until it was next changed. Returns the contracts."""
    assert event.terms
    wrong = vars(ContractTerms.from_stored(event.terms))
    mistakes = {name: (wrong[name], new) for name, new in vars(right).items() if new != wrong[name]}
    rates = Event.objects.filter(bond__npc=event.bond.npc_id, heads__isnull=False)
    rates = rates.filter(sequence__gte=event.sequence).select_related("entry", "bond__contract")
    later = list(rates.order_by("sequence"))
    rehiring = next((each for each in later[1:] if each.hiring), None)
    spell = later[: later.index(rehiring)] if rehiring else later
    serves_on = not rehiring and spell[-1].bond.is_serving
    spans = list(_spans(entry, spell, mistakes, entry.campaign.day if serves_on else spell[-1].day))
    for span in spans:
        _move_paydays(entry, span, changed_hands=changed_hands)
    taken_on_again = {each.bond_id for each in later[len(spell) :]}
    last_spans = {span.event.bond.contract: span for span in spans}
    for contract, span in last_spans.items():
        if contract.bond_id not in taken_on_again:
            entry.change(contract, **_mended(ContractTerms.of(contract), span.mistakes).columns())
    if not rehiring:  # someone who has lost their employer asks the heir for the same terms
        for applicant in event.bond.npc.applications.filter(waiting=True):
            asks = ContractTerms.from_stored(applicant.asks)
            applicant.asks = _mended(asks, spans[-1].mistakes).stored()
    return set(last_spans)


def _spans(
    entry: OpenEntry, spell: Sequence[Event], mistakes: Mistakes, last_day: int
) -> Iterator[Span]:
    """Amends each event on the way."""
    terms = ContractTerms()
    for event, through in zip(spell, [*(each.day for each in spell[1:]), last_day], strict=True):
        recorded = ContractTerms.from_stored(event.terms) if event.terms else None
        if recorded:
            if event is not spell[0] and event.entry.kind == EntryKind.SETTINGS:
                mistakes = _under_a_new_calendar(mistakes, recorded.wage)
            mistakes = {k: pair for k, pair in mistakes.items() if getattr(recorded, k) == pair[0]}
            terms = _mended(recorded, mistakes)
            refuse_excess(entry.campaign, terms.wage, terms.headcount)
            event.terms, event.wage = terms.stored(), terms.wage
            if event is not spell[0]:  # whose words are struck through instead
                was, now = figures.wage(recorded.wage), figures.wage(terms.wage)
                event.detail, event.told = (
                    event.detail.replace(was, now),
                    event.told.replace(was, now),
                )
        if event.heads and "headcount" in mistakes:
            if event.heads == mistakes["headcount"][0]:
                event.heads = terms.headcount
            else:  # the first release kept no other record of a change
                mistakes = {name: pair for name, pair in mistakes.items() if name != "headcount"}
        yield Span(event, through, terms, mistakes)


def _under_a_new_calendar(mistakes: Mistakes, wage: Wage) -> Mistakes:
    """A wage that kept its amount for a longer or shorter week is the same mistake."""
    if "wage" not in mistakes:
        return mistakes
    wrong, right = mistakes["wage"]
    return mistakes | {
        "wage": (wage, Wage(right.amount, wage.days) if right.days == wrong.days else right)
    }


def _mended(terms: ContractTerms, mistakes: Mistakes) -> ContractTerms:
    still = {
        name: right for name, (wrong, right) in mistakes.items() if getattr(terms, name) == wrong
    }
    return replace(terms, **still)


def _move_paydays(entry: OpenEntry, span: Span, *, changed_hands: bool) -> None:
    """Put them on the days of the right period, deferred or not as they should have been."""
    # The first release recorded no payday for a volunteer.
    was_unpaid = "wage" in span.mistakes and not span.mistakes["wage"][0].amount
    if not (was_unpaid or span.mistakes.keys() & {"period", "deferring"}):
        return
    bond, period, after = span.event.bond, span.terms.period, span.event.day
    theirs = bond.events.filter(kind=EventKind.PAYDAY, day__gt=after, day__lte=span.through)
    recorded = {payday.day: payday for payday in theirs.order_by("day")}
    if "deferring" in span.mistakes:
        for payday in recorded.values():
            _defer(payday, span.terms.deferring)
    if was_unpaid or "period" in span.mistakes:
        missing = [day for day in paydays(period, after, span.through) if day not in recorded]
        for day, sequence in zip(missing, _places_in_history(entry, missing), strict=True):
            replaced = [recorded[old] for old in range(day - period + 1, day) if old in recorded]
            _add_payday(entry, span, replaced, day=day, sequence=sequence)
    if "period" in span.mistakes:
        for payday in (each for each in recorded.values() if each.day % period):
            is_typed = changed_hands or not payday.reckoning
            paid = payday.paid if is_typed else 0
            entry.change(payday, kind=EventKind.PAYMENT, billed=0, paid=paid, agreed=False)
            entry.change(payday, reckoning="", limit=None, starved=False)


def _defer(payday: Event, deferring: bool) -> None:
    if deferring and payday.limit is None and payday.reckoning:
        payday.limit = 0
    elif not deferring and payday.limit == 0 and payday.agreed:
        payday.limit = None
    payday.agreed = deferring


def _add_payday(
    entry: OpenEntry, span: Span, replaced: Sequence[Event], *, day: int, sequence: int
) -> None:
    """The latest choice made for those that it replaces holds, and so does an empty purse."""
    chosen = next((each for each in reversed(replaced) if each.limit is not None), None)
    deferring = span.terms.deferring
    payday = note(
        entry,
        span.event.bond,
        EventKind.PAYDAY,
        purse=purse_of(entry, None if span.event.for_party else span.event.bond.character),
        reckoning=Reckoning.DUE,
        limit=chosen.limit if chosen else 0 if deferring else None,
        agreed=chosen.agreed if chosen else deferring,
        starved=any(each.starved for each in replaced),
    )
    entry.change(payday, day=day, sequence=sequence, for_party=span.event.for_party)


def _places_in_history(entry: OpenEntry, days: Sequence[int]) -> list[int]:
    """For each day, a sequence among the last of the advance that passed it."""
    if not days:
        return []
    advances = Entry.objects.filter(campaign=entry.campaign, undone=False, day__lt=days[-1])
    latest = advances.exclude(kind=EntryKind.UNDO).values_list("day").annotate(Max("number"))
    starts, numbers = zip(*latest.order_by("day"), strict=True)
    places = []
    for day in days:
        advance = bisect_left(starts, day) - 1
        places.append(numbers[advance] * RECORDS_PER_ENTRY + UNUSED_PLACES + day - starts[advance])
    return places
