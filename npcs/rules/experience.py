"""Who earns experience, and how a sum of it is divided."""

from collections.abc import Sequence
from dataclasses import dataclass

from .text import fold

FULL_RATE, USUAL_RATE, HIGHEST_RATE = 100, 50, 200  # in percent of a character's share
MOST_EXPERIENCE = 999_999_999
NO_CLASS = frozenset({"", "none", "normal human", "normal man"})


@dataclass(frozen=True)
class Earner:
    """A hireling, as a division sees them."""

    calling: str
    rate: int = USUAL_RATE
    heads: int = 1
    # The characters' figure would give away that someone whose sheet is hidden has a class.
    unseen: bool = False

    @property
    def why_none(self) -> str:
        """Blank if they earn."""
        if not has_class(self.calling):
            return "has no class"
        if not self.rate:
            return "has a rate of 0%"
        return "has a hidden sheet" if self.unseen else ""

    def keeps(self, share: int) -> int:
        return 0 if self.why_none else share * self.rate // FULL_RATE


@dataclass(frozen=True)
class Division:
    shares: int
    share: int  # what each character gets
    kept: list[int]  # by each hireling, in order, and for each head of a band


def has_class(calling: str) -> bool:
    return fold(calling) not in NO_CLASS


def divide(total: int, *, characters: int, hirelings: Sequence[Earner]) -> Division:
    """A hireling takes a whole share, and what their rate leaves of it is lost."""
    shares = characters + sum(each.heads for each in hirelings if not each.why_none)
    share = total // shares if shares else 0
    return Division(shares, share, [each.keeps(share) for each in hirelings])
