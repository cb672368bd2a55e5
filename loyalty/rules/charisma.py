"""What a Charisma score is worth under the old-school rules. The table is a house rule."""

from typing import NamedTuple


class Charisma(NamedTuple):
    up_to: int
    reaction: int
    loyalty_roll: int
    retainer_loyalty: int
    most_retainers: int


CHARISMA = (
    Charisma(3, -2, -2, 4, 1),
    Charisma(4, -1, -2, 5, 2),
    Charisma(5, -1, -1, 5, 2),
    Charisma(6, -1, -1, 6, 3),
    Charisma(8, -1, 0, 6, 3),
    Charisma(9, 0, 0, 7, 4),
    Charisma(12, 0, 0, 7, 4),
    Charisma(15, 1, 1, 8, 5),
    Charisma(17, 1, 2, 9, 6),
    Charisma(18, 2, 4, 10, 7),
)


def charisma_row(score: int | None) -> Charisma:
    return next((row for row in CHARISMA if (score or 10) <= row.up_to), CHARISMA[-1])
