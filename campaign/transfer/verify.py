"""Holding what is stored against the history that it follows from."""

from collections import defaultdict
from collections.abc import Iterable, Iterator, Mapping, Sequence
from uuid import UUID

from django.db.models import QuerySet, Sum

from campaign.core.models import Campaign, Movement, Purse
from loyalty.models import Adjustment, Bond, Event
from loyalty.rules.pay import Debt
from loyalty.rules.treatment import TREATMENTS, replay_line
from loyalty.services.adjustments import totals
from loyalty.services.books import lines_of
from loyalty.services.corrections import shifts
from npcs.models import NPC, Award

TREATED = ("bond", "day", "treatment", "treatment_how", "treatment_size")


def mismatches(campaign: Campaign) -> Iterator[str]:
    yield from _purses(campaign)
    yield from _experience(campaign)
    stored = Bond.objects.filter(campaign=campaign).select_related("npc", "character", "contract")
    bonds = stored.in_bulk()
    events = Event.objects.filter(campaign=campaign).order_by("bond", "sequence")
    rolled = dict(events.filter(roll__kind="loyalty").values_list("bond", "roll__sides"))
    for bond in bonds.values():
        faces = [die["face"] for side in rolled.get(bond.pk, ()) for die in side["dice"]]
        yield from _differs(bond, "loyalty dice", bond.loyalty_dice, faces)
    yield from _adjustments(campaign, bonds.values())
    yield from _accounts(campaign, bonds, events)
    treated = defaultdict(list)
    for event in events.exclude(treatment="").only(*TREATED).iterator():
        treated[event.bond_id].append(event)
    for bond in bonds.values():
        yield from _treatment(bond, treated[bond.pk])


def _adjustments(campaign: Campaign, bonds: Iterable[Bond]) -> Iterator[str]:
    recorded = defaultdict(list)
    adjustments = Adjustment.objects.filter(campaign=campaign)
    for key, scale, label, change in adjustments.values_list("bond", "scale", "label", "change"):
        recorded[key].append((scale, label, change))
    for bond in bonds:
        drift = [(scale, "", value) for scale, value in bond.drift.items()]
        stored, replayed = totals([*drift, *bond.modifiers]), totals(recorded[bond.pk])
        for scale, label in sorted(stored.keys() | replayed.keys()):
            what = f"{scale} modifier “{label}”" if label else f"{scale} drift"
            yield from _differs(bond, what, stored[scale, label], replayed[scale, label])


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


def _experience(campaign: Campaign) -> Iterator[str]:
    sums = dict(Award.objects.filter(campaign=campaign).values_list("npc").annotate(Sum("amount")))
    everyone = NPC.with_kinds.filter(campaign=campaign)
    for key, name, total in everyone.values_list("pk", "name", "experience"):
        if total != (awarded := sums.get(key, 0)):
            yield f"{name} has {total:,} XP, but their awards come to {awarded:,}."


def _accounts(
    campaign: Campaign, bonds: Mapping[UUID, Bond], events: QuerySet[Event]
) -> Iterator[str]:
    debts: dict[UUID, Debt] = defaultdict(Debt)
    wages = {}
    for line in lines_of(events):
        debts[line.bond_id] = debts[line.bond_id].after(line.move)
        if line.wage_amount is not None:
            wages[line.bond_id] = [line.wage_amount, line.wage_days]
    money = campaign.format_money
    for key, bond in bonds.items():
        contract, replayed = bond.terms, debts[key]
        debt = contract.debt if contract else Debt()
        yield from _differs(bond, "debt", money(debt.owed), money(replayed.owed))
        yield from _differs(bond, "deferred pay", money(debt.deferred), money(replayed.deferred))
        yield from _differs(bond, "missed paydays", debt.missed, replayed.missed)
        if contract:
            yield from _differs(
                bond, "wage, in coins and days", list(contract.wage), wages.get(key)
            )


def _treatment(bond: Bond, treated: Sequence[Event]) -> Iterator[str]:
    touched = {TREATMENTS[event.treatment].line for event in treated}
    for line in sorted(touched | bond.lines.keys()):
        value = replay_line(shift for _, shift in shifts(treated, line))
        yield from _differs(bond, f"treatment “{line}”", bond.lines.get(line, 0), value)


def _differs(bond: Bond, what: str, stored: object, replayed: object) -> Iterator[str]:
    if stored != replayed:
        subject = f"{bond} with {bond.character}, {what}"
        yield f"{subject}: {stored} is stored, but the history gives {replayed}."
