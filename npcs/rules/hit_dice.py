"""Hit Dice as bestiaries print them."""

import re
from contextlib import suppress

from campaign.core.rules.notation import DASHES, Notation, parse_notation
from campaign.core.rules.refusal import Refusal

USUAL_DIE = 8
# Stars count special abilities, and whatever follows a bracket or a stop is a remark.
NO_PART = re.compile(r"[(\[;,].*|\*|\bhd\b|\s")
PLAIN = {"½": "1/2", "¼": "1/4", "0.5": "1/2", "plus": "+"}
FRACTION = re.compile(r"1/([248])(?:d([0-9]{1,3}))?([+-].+)?")
BARE = re.compile(r"([0-9]{1,3})([+-].+)?")


def read_hit_dice(text: str) -> Notation | None:
    """None where they do not say what to roll, as with 'varies' or '3 to 7'."""
    written = NO_PART.sub("", text.casefold().translate(DASHES))
    for old, new in PLAIN.items():
        written = written.replace(old, new)
    if written.endswith("hp"):
        written = written.removesuffix("hp")
    elif part := FRACTION.fullmatch(written):
        written = f"1d{int(part[2] or USUAL_DIE) // int(part[1])}{part[3] or ''}"
    elif bare := BARE.fullmatch(written):
        number, rest = bare[1], bare[2] or ""
        if re.fullmatch(r"-[0-9]{1,3}", rest) and -int(rest) > int(number):
            return None  # a range, like 3-7
        written = f"{number}d{USUAL_DIE}{rest}"
    with suppress(Refusal):
        return parse_notation(written)
    return None


def average(dice: Notation) -> int:
    """Rounded down, as bestiaries print it."""
    return dice.constant + sum(die.sign * (die.sides + 1) for die in dice.dice) // 2
