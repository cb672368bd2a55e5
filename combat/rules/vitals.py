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
SETTABLE_STATUSES = {key: label for key, label in STATUSES.items() if key != REMOVED}
GIVING_WAY = {WITHDRAWN: "Withdraw", ROUTED: "Rout", SURRENDERED: "Surrender"}
HELPLESS, PASSIVE = "Helpless", "Passive"


class Dying(NamedTuple):
    """The healths at or below which someone is down, and dead."""

    down_at: int = 0
    dead_at: int | None = None  # None leaves death to the GM

    def status_at(self, damage: int, max_health: int | None) -> str:
        if max_health is None:
            return FIGHTING
        health = max_health - damage
        if self.dead_at is not None and health <= self.dead_at:
            return DEAD
        return DOWN if health <= self.down_at else FIGHTING


def status_after_blow(status: str, by_health: str) -> str:
    """A blow fells those still fighting, and can kill anyone. It makes nobody better."""
    if status == FIGHTING or (by_health == DEAD and status != REMOVED):
        return by_health
    return status


def status_after_change(status: str, *, stood: bool, stands: bool) -> str:
    """After anything but a blow: healing, an edit, a changed sheet.

    `stood` and `stands` say whether their health was, and is, enough to stand on. Only a step over
    that line counts, so a status that the GM set against the numbers holds, and nobody dies.
    """
    if status not in (FIGHTING, DOWN) or stood == stands:
        return status
    return FIGHTING if stands else DOWN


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
