"""Health regained by the day, under each kind of sheet. Games that count none are left out."""

from collections.abc import Callable

DAILY: dict[str, Callable[[int | None], int]] = {
    "hack100": lambda level: 2,
    "d20": lambda level: max(level or 1, 1),
    "oldschool": lambda level: 1,
}
FULL_REST = 2  # times as fast


def recovery(sheet: str, level: int | None, *, days: int, resting: bool) -> int:
    daily = DAILY[sheet](level) if sheet in DAILY else 0
    return daily * days * (FULL_REST if resting else 1)
