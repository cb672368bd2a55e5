"""What each game says of initiative, of dying and of how its foes act."""

from collections.abc import Callable
from typing import NamedTuple

from campaign.core.rules.dice import D20, Dice

# Gives the face of one die with that many sides: a rolled one, or a real one that was typed.
Roller = Callable[[int], int]


class Game(NamedTuple):
    initiative: Dice | None  # without dice, the party goes first
    death_depth: int | None = None  # how far below zero health is death, if the game says
    by_side: bool = False  # one initiative roll for each side
    wants_difficulty: bool = False  # its foes act from a pool, which a difficulty sizes


GAMES = {
    "d20": Game(D20, death_depth=10),
    "oldschool": Game(Dice(1, 6), death_depth=0, by_side=True),
    "hack100": Game(Dice(1, 10)),  # each sheet has a depth of its own
    "kaernest": Game(Dice(2, 12)),
    "shinobi": Game(None, wants_difficulty=True),
}
