"""Numbers and lists as people read them."""

from collections.abc import Sequence
from fractions import Fraction


def signed(number: int) -> str:
    return f"+{number}" if number >= 0 else f"−{-number}"


def counted(number: int, noun: str, plural: str = "") -> str:
    return f"{number:,} {noun if number == 1 else plural or noun + 's'}"


def out_of(now: int, most: int) -> str:
    return f"{now:,} of {most:,}".replace("-", "−")


def listed(names: Sequence[str], most: int = 4) -> str:
    """'A, B and C', cut short with a count when there are more than `most`."""
    if len(names) > most:
        names = [*names[: most - 1], f"{len(names) - most + 1:,} others"]
    return " and ".join(filter(None, [", ".join(names[:-1]), *names[-1:]]))


def percent(chance: Fraction) -> str:
    """To the nearest whole percent, but 0% and 100% only when that is the whole truth."""
    whole = round(chance * 100)  # halves go to the even number, so two chances add up to 100
    if whole == 0 and chance > 0:
        return "<1%"
    if whole == 100 and chance < 1:
        return ">99%"
    return f"{whole}%"
