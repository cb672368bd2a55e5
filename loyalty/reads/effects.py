"""What a correction would change, found by making it and taking it back."""

from collections.abc import Callable, Iterable
from typing import NamedTuple

from campaign.core.journal import OpenEntry
from campaign.core.models import Campaign, Purse
from campaign.core.rules.words import counted

from ..models import Bond, Event
from ..rules.pay import Debt
from ..standing import gauges_of

MOST_SHOWN = 6
Figures = dict[str, str]  # by label


class Effect(NamedTuple):
    label: str
    before: str
    after: str


class Effects(NamedTuple):
    on_purses: list[Effect]
    on_people: list[tuple[Bond, list[Effect]]]
    others: int  # whose accounts change too


def effects_of(entry: OpenEntry, correct: Callable[[OpenEntry], None]) -> Effects:
    """On each purse, debt and standing that it concerns."""
    campaign = entry.campaign
    with entry.trial():
        correct(entry)
        made = [event for event in entry.rows(Event) if event.entry_id == entry.id]
        bonds = list(dict.fromkeys(event.bond for event in reversed(made)))
        shown, own = bonds[:MOST_SHOWN], bonds[0].terms.purse if bonds[0].terms else None
        purses = [each for each in entry.rows(Purse) if each is own or entry.changes_to(each)]
        purses_after, after = _purses(campaign, purses), [_bond(campaign, each) for each in shown]
    return Effects(
        _compare(_purses(campaign, purses), purses_after),
        [
            (bond, _compare(_bond(campaign, bond), new))
            for bond, new in zip(shown, after, strict=True)
        ],
        len(bonds) - len(shown),
    )


def _compare(before: Figures, after: Figures) -> list[Effect]:
    return [Effect(label, figure, after[label]) for label, figure in before.items()]


def _purses(campaign: Campaign, purses: Iterable[Purse]) -> Figures:
    money = campaign.format_money
    return {
        str(purse): f"{money(purse.spent)} spent" if purse.balance is None else money(purse.balance)
        for purse in sorted(purses, key=str)
    }


def _bond(campaign: Campaign, bond: Bond) -> Figures:
    figures = {"Pay": _account(campaign, bond.terms.debt)} if bond.terms else {}
    for gauge in gauges_of(campaign, bond):
        figures[gauge.scale.name] = f"{gauge.words} {gauge.scale.format(gauge.value)}"
    return figures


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
