"""What each game says of initiative, of dying and of the foes that it has."""

from collections.abc import Callable
from typing import NamedTuple

from campaign.core.rules.dice import D20, Dice

# Gives the face of one die with that many sides: a rolled one, or a real one that was typed.
Roller = Callable[[int], int]
SIDE_DIE = 6


class Game(NamedTuple):
    initiative: Dice | None  # without dice, the party goes first
    death_depth: int | None = None  # how far below zero health is death, if the game says
    by_side: bool = False  # unless the GM says otherwise
    wants_difficulty: bool = False  # its foes act from a pool, which a difficulty sizes
    rolls_to_hit: bool = False  # an attack is a d20 against an armour class
    counts_armour_down: bool = False  # and writes it both ways, as in 5 [14]
    has_full_attacks: bool = False  # a high base attack bonus gives more blows
    has_hordes: bool = False  # against which a character needs an armour class, a bonus and feats
    has_swarms: bool = False  # which can take their ratings from an NPC's sheet
    has_abilities: bool = False  # in percent, from which health and initiative follow
    has_ranks: bool = False  # a foe's counts for dice and Effect


GAMES = {
    "d20": Game(D20, death_depth=10, rolls_to_hit=True, has_full_attacks=True, has_hordes=True),
    "oldschool": Game(
        Dice(1, 6),
        death_depth=0,
        by_side=True,
        rolls_to_hit=True,
        counts_armour_down=True,
        has_hordes=True,
    ),
    "hack100": Game(Dice(1, 10), has_abilities=True),  # each sheet has a depth of its own
    "kaernest": Game(Dice(2, 12), has_swarms=True),
    "shinobi": Game(None, wants_difficulty=True, has_ranks=True),
}
