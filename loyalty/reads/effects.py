"""What a correction would change, found by making it and taking it back."""

from collections.abc import Callable, Iterable, Iterator
from typing import NamedTuple

from campaign.core.journal import OpenEntry
from campaign.core.models import Campaign, Purse
from campaign.core.rules.words import counted

from ..models import Bond, Event
from ..rules.pay import Debt
from ..standing import gauges_of


class Effect(NamedTuple):
    subject: str
    before: str
    after: str


def effects_of(entry: OpenEntry, correct: Callable[[OpenEntry], None]) -> list[Effect]:
    """On each purse, debt and standing that it concerns."""
    with entry.trial():
        correct(entry)
        made = [event for event in entry.rows(Event) if event.entry_id == entry.id]
        bonds = list(dict.fromkeys(event.bond for event in reversed(made)))
        own = bonds[0].terms.purse if bonds[0].terms else None
        purses = [each for each in entry.rows(Purse) if each is own or entry.changes_to(each)]
        after = list(_figures(entry.campaign, purses, bonds))
    before = _figures(entry.campaign, purses, bonds)
    return [Effect(name, old, new) for (name, old), (_, new) in zip(before, after, strict=True)]


def _figures(
    campaign: Campaign, purses: Iterable[Purse], bonds: list[Bond]
) -> Iterator[tuple[str, str]]:
    for purse in sorted(purses, key=str):
        if purse.balance is None:
            yield str(purse), f"{campaign.format_money(purse.spent)} spent"
        else:
            yield str(purse), campaign.format_money(purse.balance)
    for bond in bonds:
        has_others = any(each is not bond and each.npc_id == bond.npc_id for each in bonds)
        name = f"{bond}, with {bond.character}" if has_others else str(bond)
        if bond.terms:
            yield name, _account(campaign, bond.terms.debt)
        for gauge in gauges_of(campaign, bond):
            score = f"{gauge.words}, {gauge.scale.format(gauge.value)}"
            yield f"{name}: {gauge.scale.title}", score


def _account(campaign: Campaign, debt: Debt) -> str:
    money = campaign.format_money
    parts = {
        "paid up": not debt.owed,
        f"paid {money(-debt.owed)} ahead": debt.owed < 0,
        f"owed {money(debt.owed)}": debt.owed > 0,
        f"{money(debt.deferred)} of it deferred": debt.deferred,
        f"{counted(debt.missed, 'payday')} missed": debt.missed,
    }
    return ", ".join(part for part, holds in parts.items() if holds)
