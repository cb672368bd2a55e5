"""Being hurt, falling, and the losses that test a side's nerve."""

from collections.abc import Iterable
from typing import NamedTuple

FIGHTING, DOWN, DEAD, REMOVED = "fighting", "down", "dead", "removed"
WITHDRAWN, ROUTED, SURRENDERED = "withdrawn", "routed", "surrendered"
STATUSES = {
    FIGHTING: "In the fight",
    DOWN: "Down",
    DEAD: "Dead",
    WITHDRAWN: "Withdrew",
    ROUTED: "Routed",
    SURRENDERED: "Surrendered",
    REMOVED: "Taken off the list",
}
GIVING_WAY = {WITHDRAWN: "Withdraw", ROUTED: "Rout", SURRENDERED: "Surrender"}
HELPLESS, PASSIVE = "Helpless", "Passive"


def status_at(damage: int, max_health: int | None, death_depth: int | None) -> str:
    if max_health is None or damage < max_health:
        return FIGHTING
    return DEAD if death_depth is not None and damage >= max_health + death_depth else DOWN


def thin_out(hits: Iterable[int], damage: int, health_each: int | None) -> tuple[int, int]:
    """How many of a group fall, and the damage then carried by the one in front.

    Nothing spills over. Where members have no health, any hit fells one.
    """
    fallen = 0
    for hit in hits:
        damage += hit
        if damage >= (health_each or 1):
            fallen, damage = fallen + 1, 0
    return fallen, damage


def health_in_words(damage: int, max_health: int | None) -> str:
    if not damage:
        return "Unhurt"
    if max_health is None or 2 * damage < max_health:
        return "Hurt"
    return "Badly hurt" if 4 * damage < 3 * max_health else "Barely standing"


def numbers_in_words(standing: int, size: int) -> str:
    if standing == size:
        return "At full strength"
    if 2 * standing > size:
        return "Thinned"
    return "Half gone" if 4 * standing > size else "Few are left"


class Strength(NamedTuple):
    size: int
    standing: int
    dead: int


def loss_that_tests(before: Strength, after: Strength) -> str:
    """The old-school occasion for a morale check that this change brings, if any."""
    if 2 * before.standing > before.size and 2 * after.standing <= after.size:
        return "down to half strength"
    return "the first death" if after.dead and not before.dead else ""
