"""Holding what is stored against the history that it follows from."""

from collections.abc import Iterator, Sequence
from itertools import groupby
from operator import attrgetter

from django.db.models import Sum

from campaign.core.models import Campaign, Movement, Purse
from loyalty.models import Bond, Event
from loyalty.rules.pay import Debt, replay
from loyalty.rules.treatment import TREATMENTS, replay_line
from loyalty.services.corrections import shifts

HISTORY = ("bond", "day", "kind", "billed", "paid", "facts")


def mismatches(campaign: Campaign) -> Iterator[str]:
    yield from _purses(campaign)
    stored = Bond.objects.filter(campaign=campaign).select_related("npc", "character", "contract")
    bonds = stored.in_bulk()
    events = Event.objects.filter(campaign=campaign).order_by("bond", "sequence")
    rolled = dict(events.filter(roll__kind="loyalty").values_list("bond", "roll__sides"))
    for bond in bonds.values():
        faces = [die["face"] for side in rolled.get(bond.pk, ()) for die in side["dice"]]
        yield from _differs(bond, "loyalty dice", bond.loyalty_dice, faces)
    for key, history in groupby(events.only(*HISTORY).iterator(), attrgetter("bond_id")):
        yield from _bond(campaign, bonds.pop(key), list(history))
    for bond in bonds.values():
        yield from _bond(campaign, bond, [])


def _purses(campaign: Campaign) -> Iterator[str]:
    money = campaign.format_money
    movements = Movement.objects.filter(campaign=campaign).values_list("purse")
    sums = {key: rest for key, *rest in movements.annotate(Sum("change"), Sum("spent"))}
    wages = Event.objects.filter(campaign=campaign).values_list("purse").annotate(Sum("paid"))
    paid = dict(wages)
    for purse in Purse.objects.filter(campaign=campaign).select_related("owner"):
        balance, spent = sums.get(purse.pk, (0, 0))
        if balance != (purse.balance or 0):
            held = money(purse.balance or 0)
            yield f"{purse} holds {held}, but its movements come to {money(balance)}."
        if spent != purse.spent:
            yield f"{purse} has spent {money(purse.spent)}, but its movements say {money(spent)}."
        # It pays for more than wages, so they can only be held to a ceiling.
        if paid.get(purse.pk, 0) > spent:
            yield f"{purse} paid {money(paid[purse.pk])} in wages, but spent only {money(spent)}."


def _bond(campaign: Campaign, bond: Bond, history: Sequence[Event]) -> Iterator[str]:
    money, contract = campaign.format_money, bond.terms
    debt, replayed = contract.debt if contract else Debt(), replay(each.move for each in history)
    yield from _differs(bond, "debt", money(debt.owed), money(replayed.owed))
    yield from _differs(bond, "deferred pay", money(debt.deferred), money(replayed.deferred))
    yield from _differs(bond, "missed paydays", debt.missed, replayed.missed)
    if contract:
        wage = next((e.facts["wage"] for e in reversed(history) if "wage" in e.facts), None)
        yield from _differs(bond, "wage, in coins and days", list(contract.wage), wage)
    treated = [event for event in history if event.facts.get("shift")]
    touched = {TREATMENTS[event.facts["shift"][0]].line for event in treated}
    for line in sorted(touched | bond.lines.keys()):
        value = replay_line(shift for _, shift in shifts(treated, line))
        yield from _differs(bond, f"treatment “{line}”", bond.lines.get(line, 0), value)


def _differs(bond: Bond, what: str, stored: object, replayed: object) -> Iterator[str]:
    if stored != replayed:
        subject = f"{bond} with {bond.character}, {what}"
        yield f"{subject}: {stored} is stored, but the history gives {replayed}."
