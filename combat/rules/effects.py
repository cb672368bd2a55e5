"""Shinobi: Origins. The Effect that an action has to spend, and what it buys."""

from collections import Counter
from collections.abc import Iterable, Sequence
from typing import NamedTuple

from campaign.core.rules.checks import Term, Terms, nonzero, total
from campaign.core.rules.refusal import Refusal

from .games import Roller

# Each is also the Effect that it lets through.
POSITIONS = {1: "Controlled", 2: "Risky", 3: "Desperate", 4: "Terrible", 5: "Hopeless"}
RISKY, HOPELESS = 2, 5
PINNED, DISARMED = "Cannot move", "Disarmed"


class Complication(NamedTuple):
    name: str
    size: int
    ticks: int


class MenuItem(NamedTuple):
    label: str
    cost: int
    harm: int = 0
    clock: Complication | None = None
    condition: str = ""
    position: int = 0
    hindrance: int = 0  # off the Effect of the target's next action
    defence_dice: int = 0
    chakra: int = 0
    automatic: bool = False  # no defence cancels it


MENU = {
    "harm-1": MenuItem("Level 1 harm", 1, harm=1),
    "minor": MenuItem(
        "Minor complication, 1 tick", 1, clock=Complication("Minor complication", 4, 1)
    ),
    "move-15": MenuItem("Moved 15 ft", 1),
    "opportunity": MenuItem(
        "Lost opportunity, 1 tick", 1, clock=Complication("Lost opportunity", 2, 1)
    ),
    "pinned": MenuItem("No movement this turn", 1, condition=PINNED),
    "defence": MenuItem("−1 die to defend", 1, defence_dice=-1),
    "chakra": MenuItem("+1 chakra to defend", 1, chakra=1),
    "harm-2": MenuItem("Level 2 harm", 2, harm=2),
    "standard": MenuItem("Complication, 2 ticks", 2, clock=Complication("Complication", 6, 2)),
    "move-30": MenuItem("Moved 30 ft", 2),
    "hindered": MenuItem("−1 Effect on their action", 2, hindrance=1),
    "position": MenuItem("Position one step worse", 2, position=1),
    "disarmed": MenuItem("Disarmed", 2, condition=DISARMED),
    "harm-3": MenuItem("Level 3 harm", 3, harm=3),
    "serious": MenuItem(
        "Serious complication, 3 ticks", 3, clock=Complication("Serious complication", 8, 3)
    ),
    "auto-hit": MenuItem("Auto hit of 1 harm", 3, harm=1, automatic=True),
}


def budget(position: int, strengths: int, rank_and_skill: int) -> Terms:
    extras = nonzero(Term("Strengths", strengths), Term("Rank and skill", rank_and_skill))
    return Term(POSITIONS[position], position), *extras


def effect_of(terms: Terms) -> int:
    return max(total(terms), 0)


def cost_of(items: Iterable[MenuItem]) -> int:
    return sum(item.cost for item in items)


def left_over(effect: int, items: Sequence[MenuItem], target: str) -> int:
    if cost_of(items) > effect:
        raise Refusal(
            f"That costs {cost_of(items)} Effect, and there is {effect} against {target}."
        )
    return effect - cost_of(items)


def draw(effect: int, roll: Roller) -> list[str]:
    """Spend it all at random. A dearer defence is never the first thing drawn, since by itself
    it would leave nothing to defend against."""
    drawn: list[str] = []
    while affordable := [
        key
        for key, item in MENU.items()
        if item.cost <= effect and (drawn or not (item.defence_dice or item.chakra))
    ]:
        drawn.append(affordable[roll(len(affordable)) - 1])
        effect -= MENU[drawn[-1]].cost
    return drawn


def in_words(items: Iterable[MenuItem]) -> str:
    counts = Counter(item.label for item in items).items()
    return "; ".join(label if count == 1 else f"{label} ×{count}" for label, count in counts)
