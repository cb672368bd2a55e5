"""Bringing the accounts and purses into line with an event that has been amended."""

from collections import Counter
from collections.abc import Collection, Iterable, Mapping
from operator import attrgetter
from uuid import UUID

from django.db.models import Q, QuerySet

from campaign.core.journal import OpenEntry
from campaign.core.models import Movement, Purse
from campaign.core.services.purses import move, receive

from ..models import Contract, Event, EventKind
from ..models.events import RESTS_ON_OTHERS
from ..rules.books import Books, Coffer, Count, Line, Mistake, bill_again, rework
from ..rules.pay import Debt
from .estates import inheriting_purse
from .history import happening, openly
from .holdings import add_to_estates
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

    `rebilled` are the contracts whose terms were among the amendments.
    """
    campaign = entry.campaign
    later = {"campaign": campaign, "sequence__gt": mistake.sequence}
    others = Event.objects.filter(RESTS_ON_OTHERS, **later).values_list("bond__npc", flat=True)
    # With all their employers, since an account can follow a transfer.
    contracts = Contract.objects.filter(bond__npc__in={mistake.bond.npc_id, *others.distinct()})
    accounts = {each.bond_id: each for each in contracts.with_people()}
    events = Event.objects.filter(bond__in=accounts)
    recorded, amended = _both_versions(entry, events)
    for contract in rebilled:
        own = (line for line in amended.values() if line.bond_id == contract.bond_id)
        lines, accrual = bill_again(own)
        amended |= {line.id: line for line in lines}
        set_accrual(entry, contract, accrual)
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
        _coffers(holders),
    )
    _rewrite(entry, events, books)
    _set_debts(entry, books, accounts.values(), mistake)
    gains = Counter[Purse]()
    for key, holder in holders.items():
        move(entry, purses[key], purses[key].balance, spent=-books.overspent[key])
        gains[holder] += books.spare[key]
        add_to_estates(purses[key], books.spare[key])
    for holder, gain in gains.items():
        receive(entry, purse=holder, amount=gain, what="Correction")
    # What was worked out rests on all of them, whether or not it changed them.
    entry.depend_on(*accounts.values(), *holders.values())


def _both_versions(
    entry: OpenEntry, events: QuerySet[Event]
) -> tuple[list[Line], dict[UUID, Line]]:
    """As recorded, and as amended. A payday that has been added was recorded as one of nothing."""
    held = {event.pk: Line._make(_line_of(event)) for event in entry.rows(Event)}
    made = (event for event in entry.rows(Event) if event.entry_id == entry.id)
    added = [held[event.pk] for event in made if event.kind == EventKind.PAYDAY]
    recorded = sorted([*lines_of(events), *added], key=attrgetter("sequence"))
    return recorded, {line.id: held.get(line.id, line) for line in recorded}


def _coffers(holders: Mapping[UUID, Purse]) -> dict[UUID, Coffer]:
    return {
        key: Coffer(holder.balance, [other for other in holders if holders[other] is holder])
        for key, holder in holders.items()
        if holder.balance is not None
    }


def _rewrite(entry: OpenEntry, events: QuerySet[Event], books: Books) -> None:
    """Give the changed lines their new facts, and the words that follow from those."""
    struck = {each.pk for each in entry.rows(Event) if each.corrected}
    struck.update(events.filter(corrected=True).values_list("id", flat=True))
    causes = dict(events.filter(scores__isnull=False).values_list("id", "title"))
    changes: dict[UUID, dict[str, object]] = {}
    for was, line, before in books.changed:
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
) -> None:
    touched = {each.line.bond_id for each in books.changed}
    # These name nobody: the mistake may be in an account that their players cannot see.
    words = openly("Corrected", "the account was worked out again after an earlier mistake")
    for contract in contracts:
        debt = books.debts.get(contract.bond_id, Debt())
        if contract.bond_id == mistake.bond_id:
            set_debt(entry, contract, debt)
        elif contract.bond_id in touched:
            with happening(entry, contract.bond, EventKind.CORRECTION, **words):
                set_debt(entry, contract, debt)
