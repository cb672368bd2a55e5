"""Bringing the accounts and purses into line with an event that has been amended."""

from collections.abc import Collection, Iterable
from operator import attrgetter
from uuid import UUID

from django.db.models import Q, QuerySet

from campaign.core.journal import OpenEntry
from campaign.core.models import Movement, Purse
from campaign.core.services.purses import move, receive

from ..models import Bond, Contract, Event, EventKind
from ..rules.books import Books, Count, Line, Mistake, bill_again, rework
from ..rules.pay import Debt, Reckoning, paydays
from .estates import inheriting_purse
from .history import happening, note, openly
from .pay import set_accrual, set_debt
from .wording import account_words

ACCOUNT_KINDS = {EventKind.PAYDAY, EventKind.PAYMENT, EventKind.ACCOUNT}

_line_of = attrgetter(*Line._fields)


def lines_of(events: QuerySet[Event]) -> Iterable[Line]:
    """Those that bear on an account, in the order of `events`."""
    kinds = {*ACCOUNT_KINDS, EventKind.BONUS}
    bearing = Q(kind__in=kinds) | Q(heads__isnull=False) | Q(billed_through__isnull=False)
    return map(Line._make, events.filter(bearing).values_list(*Line._fields).iterator())


def rework_books(
    entry: OpenEntry, mistake: Event, *, rebilled: Collection[Contract], changed_hands: bool
) -> None:
    """The database still has the events as they were recorded, and the entry has those amended.

    `rebilled` are the contracts whose wages or heads were among the amendments.
    """
    campaign = entry.campaign
    later = {"campaign": campaign, "sequence__gt": mistake.sequence}
    went_short = Event.objects.filter(starved=True, **later).values_list("bond__npc", flat=True)
    # With all their employers, since an account can follow a transfer.
    bonds = Bond.objects.filter(npc__in={mistake.bond.npc_id, *went_short.distinct()})
    accounts = {
        each.bond_id: each for each in Contract.objects.filter(bond__in=bonds).with_people()
    }
    events = Event.objects.filter(bond__in=accounts)
    recorded = list(lines_of(events.order_by("sequence")))
    held = {event.pk: event for event in entry.rows(Event)}
    amended = {
        line.id: Line._make(_line_of(held[line.id])) if line.id in held else line
        for line in recorded
    }
    for contract in rebilled:
        lines, accrual = bill_again(
            each for each in amended.values() if each.bond_id == contract.bond_id
        )
        amended |= {line.id: line for line in lines}
        set_accrual(entry, contract, accrual)
        if unrecorded := _unrecorded_paydays(entry, contract):
            recorded.append(unrecorded._replace(billed=0))
            amended[unrecorded.id] = unrecorded
    purses = Purse.objects.filter(campaign=campaign).in_bulk()
    used = {line.purse_id for line in recorded}
    holders = {key: inheriting_purse(entry, purses[key]) for key in used if key}
    counts = Movement.objects.filter(counted=True, purse__in=holders, **later).order_by("sequence")
    books = rework(
        Mistake(
            recorded,
            list(amended.values()),
            [Count(*row) for row in counts.values_list("sequence", "purse")],
            campaign.calendar.week,
            changed_hands,
        ),
        {key: purse.balance for key, purse in holders.items() if purse.balance is not None},
    )
    changed = [line for line in recorded if books.lines[line.id][0] != line]
    _rewrite(entry, events, books, changed)
    _set_debts(entry, books, accounts.values(), mistake, changed)
    for key in sorted(holders, key=lambda key: -books.spare[key]):  # refunds first
        move(entry, purses[key], purses[key].balance, spent=-books.overspent[key])
        receive(entry, purse=holders[key], amount=books.spare[key], what="Correction")
    # What was worked out rests on all of them, whether or not it changed them.
    entry.depend_on(*accounts.values(), *holders.values())


def _unrecorded_paydays(entry: OpenEntry, contract: Contract) -> Line | None:
    """One line for those that a corrected period has added, or that had billed nothing."""
    passed = paydays(contract.period, contract.accrued_through, entry.campaign.day)
    if contract.ended is not None or not passed:
        return None
    billed, rest = contract.accrual.bill(passed[-1], contract.daily_cost)
    set_accrual(entry, contract, rest)
    event = note(
        entry,
        contract.bond,
        EventKind.PAYDAY,
        purse=contract.purse,
        billed=billed,
        billed_through=passed[-1],
        reckoning=Reckoning.DUE,
        agreed=contract.deferring,
        limit=0 if contract.deferring else None,
    )
    return Line._make(_line_of(event))


def _rewrite(entry: OpenEntry, events: QuerySet[Event], books: Books, changed: list[Line]) -> None:
    """Give the changed lines their new facts, and the words that follow from those."""
    struck = {each.pk for each in entry.rows(Event) if each.corrected}
    struck.update(events.filter(corrected=True).values_list("id", flat=True))
    causes = dict(events.filter(scores__isnull=False).values_list("id", "title"))
    changes: dict[UUID, dict[str, object]] = {}
    for was in changed:
        line, before = books.lines[was.id]
        facts = zip(Line._fields, was, line, strict=True)
        values = changes[line.id] = {name: new for name, old, new in facts if new != old}
        if line.id in struck or line.kind not in ACCOUNT_KINDS:
            continue
        words = account_words(line.move, line.reckoning, before)
        if causes.get(line.id, words["title"]) == words["title"]:
            values.update(words)
        else:
            values["corrected"] = True  # its words explain a step in the chart, and so they stay
    entry.rewrite(Event, changes)


def _set_debts(
    entry: OpenEntry,
    books: Books,
    contracts: Iterable[Contract],
    mistake: Event,
    changed: list[Line],
) -> None:
    touched = {line.bond_id for line in changed}
    # These name nobody: the mistake may be in an account that their players cannot see.
    words = openly("Corrected", "the account was worked out again after an earlier mistake")
    for contract in contracts:
        debt = books.debts.get(contract.bond_id, Debt())
        if contract.bond_id == mistake.bond_id:
            set_debt(entry, contract, debt)
        elif contract.bond_id in touched:
            with happening(entry, contract.bond, EventKind.CORRECTION, **words):
                set_debt(entry, contract, debt)
