"""Hit Dice as bestiaries print them."""

import re
from contextlib import suppress

from campaign.core.rules.notation import DASHES, Notation, parse_notation
from campaign.core.rules.refusal import Refusal

USUAL_DIE = 8
REAL_DICE = (4, 6, 8, 10, 12, 20)
# Stars count special abilities, and whatever follows a bracket or a stop is a remark.
NO_PART = re.compile(r"[(\[;,].*|\*|\bhd\b|\s")
PLAIN = {"½": "1/2", "¼": "1/4", "0.5": "1/2", "plus": "+", "hitpoints": "hp", "hitpoint": "hp"}
FRACTION = re.compile(r"1/([248])(?:d([0-9]{1,3}))?([+-].+)?")
BARE = re.compile(r"([0-9]{1,3})([+-].+)?")
# A range is of points where it says so or is added to the dice: 45-75 hp, or 8 + 1-4.
POINTS_RANGE = re.compile(r"(?:^(?=[0-9-]+hp)|(?<=\+))([0-9]{1,3})-([0-9]{1,3})(?![0-9d])")


def dice_for_range(low: int, high: int) -> str:
    """The oldest books print 2-8 for 2d4, and 4-14 for 2d6+2."""
    if low and high % low == 0 and high // low > 2:
        return f"{low}d{high // low}"
    span = high - low
    number = next((n for n in (1, 2, 3) if n <= low and span / n + 1 in REAL_DICE), 1)
    return f"{number}d{span // number + 1}{low - number:+}".removesuffix("+0")


def read_hit_dice(text: str) -> Notation | None:
    """None where they do not say what to roll, as with 'varies' or '3 to 7'."""
    written = NO_PART.sub("", text.casefold().translate(DASHES))
    for old, new in PLAIN.items():
        written = written.replace(old, new)
    written = POINTS_RANGE.sub(_as_dice, written)
    if part := FRACTION.fullmatch(written):
        written = f"1d{int(part[2] or USUAL_DIE) // int(part[1])}{part[3] or ''}"
    elif bare := BARE.fullmatch(written):
        number, rest = bare[1], bare[2] or ""
        if (less := re.match(r"-([0-9]{1,3})", rest)) and int(less[1]) > int(number):
            return None  # a range of dice, like 3-7
        written = f"{number}d{USUAL_DIE}{rest}"
    with suppress(Refusal):
        return parse_notation(written.removesuffix("hp"))
    return None


def _as_dice(points: re.Match[str]) -> str:
    low, high = int(points[1]), int(points[2])
    return dice_for_range(low, high) if low < high else points[0]


def average(dice: Notation) -> int:
    """Rounded down, as bestiaries print it."""
    return dice.constant + sum(die.sign * (die.sides + 1) for die in dice.dice) // 2
