"""NPCs made on the spot. Nothing here saves one."""

from collections.abc import Callable
from typing import Any, NamedTuple

from campaign.core.chance import source
from campaign.core.models import Campaign

from ..models import NPC
from ..rules.roles import ROLES, role_named
from ..rules.sheets.base import Sheet
from ..rules.sheets.registry import SHEETS
from ..services.people import sheet_fields
from . import names, tables


class Generated(NamedTuple):
    fields: dict[str, Any]  # for NPC(**fields)
    wage: int  # the normal one for a day, in the smallest coin


def draft_npcs(campaign: Campaign, role: str, number: int) -> list[Generated]:
    """People of that trade, or of any. No two share a name, a look, a manner or a goal."""
    deck = Deck(campaign)
    people = [{field: deck.draw(field) for field in FIELDS} for _ in range(number)]
    return [
        complete(campaign, person | {"occupation": role or person["occupation"]})
        for person in people
    ]


def complete(campaign: Campaign, person: dict[str, str]) -> Generated:
    """Add the sheet and the wage that go with their occupation."""
    stats = typical_stats(campaign, person["occupation"])
    return Generated(
        {**person, **sheet_fields(NPC(), stats)}, normal_wage(campaign, person["occupation"])
    )


def typical_stats(campaign: Campaign, occupation: str) -> Sheet:
    return SHEETS[campaign.sheet].typical(role_named(occupation))


def normal_wage(campaign: Campaign, occupation: str) -> int:
    return role_named(occupation).pay * campaign.trained_wage or campaign.untrained_wage


class Deck:
    """Deals from each table as from a pack of cards: no line comes twice before the rest."""

    def __init__(self, campaign: Campaign) -> None:
        self.names = names.BY_SHEET.get(campaign.sheet, names.WESTERN)
        self._piles: dict[tuple[str, ...], list[str]] = {}

    def draw(self, field: str) -> str:
        return FIELDS[field](self)

    def deal(self, table: tuple[str, ...]) -> str:
        if not self._piles.get(table):
            self._piles[table] = source().sample(table, len(table))
        return self._piles[table].pop()


FIELDS: dict[str, Callable[[Deck], str]] = {
    "name": lambda deck: "{} {}{}".format(*map(deck.deal, deck.names)),
    "occupation": lambda deck: deck.deal((*ROLES, *tables.TRADES)),
    "description": lambda deck: f"{deck.deal(tables.BUILDS)}, with {deck.deal(tables.FEATURES)}",
    "manner": lambda deck: f"{deck.deal(tables.TEMPERS)}; {deck.deal(tables.HABITS)}",
    "goal": lambda deck: f"to {deck.deal(tables.WANTS)}, {deck.deal(tables.SNAGS)}",
}
