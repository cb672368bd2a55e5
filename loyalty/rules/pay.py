"""Wages: how they accrue, and what each payday, payment or write-off does to a debt."""

from collections.abc import Sequence
from enum import StrEnum
from fractions import Fraction
from functools import lru_cache
from typing import NamedTuple

NOTHING = Fraction(0)


class Accrual(NamedTuple):
    """Wages earned through a day and not yet billed. Fractions of a coin carry over."""

    unbilled: Fraction
    through: int

    def until(self, day: int, daily: Fraction) -> "Accrual":
        return Accrual(self.unbilled + daily * (day - self.through), day)

    def bill(self, day: int, daily: Fraction) -> "tuple[int, Accrual]":
        """The whole coins earned through that day, and what is left."""
        # In integers: this runs for every payday of every hireling, and Fraction is slow.
        held, held_per = self.unbilled.as_integer_ratio()
        rate, rate_per = daily.as_integer_ratio()
        per = held_per * rate_per
        coins, rest = divmod(held * rate_per + rate * held_per * (day - self.through), per)
        return coins, Accrual(Fraction(rest, per) if rest else NOTHING, day)


def next_payday(period: int, *, after: int) -> int:
    """Counted from the campaign's first day, so that everyone's coincide."""
    return (after // period + 1) * period


def paydays(period: int, after: int, through: int) -> range:
    return range(next_payday(period, after=after), through + 1, period)


class Reckoning(StrEnum):
    """How the app worked a line out, and so how a correction works it out again.

    What the GM typed has none, and stays.
    """

    DUE = "due"  # pays what is due, up to the line's limit
    SHARED = "shared"  # the same, where the limit is a share of what the whole purse paid
    CLOSING = "closing"  # all that is due, from a purse that the account then leaves
    HANDED_BACK = "handed_back"  # the advance
    WRITTEN_OFF = "written_off"
    OPENING = "opening"
    LAST_WAGES = "last_wages"
    ACCOUNT_OUT = "account_out"  # to the next employer
    ADVANCE_OUT = "advance_out"
    CARRIED_IN = "carried_in"  # what the line before took out


class Move(NamedTuple):
    """One line of a hireling's account."""

    billed: int = 0
    paid: int = 0
    is_payday: bool = False
    agreed: bool = False  # whatever a payday leaves unpaid is deferred, not missed
    forgiven: int = 0
    missed_before: int = 0  # paydays missed before the record began
    # What a correction needs, to make the payment again as it was meant.
    limit: int | None = None  # the most that this week's paydays, up to this one, were to pay
    starved: bool = False  # the purse could not pay all that was meant
    shared: bool = False  # the limit is a share of a part payment for the whole purse


class Debt(NamedTuple):
    owed: int = 0  # below zero when paid ahead
    deferred: int = 0  # the part that is owed by agreement
    missed: int = 0

    def shortfall(self, move: Move) -> int:
        """What a payday leaves unpaid of its own wage, counting any advance."""
        return max(0, move.billed - move.paid + min(0, self.owed)) if move.is_payday else 0

    @lru_cache(maxsize=1024)  # noqa: B019 (a plain value, and most paydays are alike)
    def after(self, move: Move) -> "Debt":
        short = self.shortfall(move)
        owed = self.owed - min(move.forgiven, max(self.owed, 0)) + move.billed - move.paid
        deferred = min(self.deferred + short * move.agreed, max(owed, 0))
        missed = self.missed + move.missed_before + (short > 0 and not move.agreed)
        # A write-off is neither of these, so the grudge outlives the debt.
        met_arrears = self.owed > self.deferred and move.paid > 0
        met_payday = move.is_payday and move.billed > 0 and not short
        settled = owed <= deferred and (met_arrears or met_payday)
        return Debt(owed, deferred, 0 if settled else missed)


def afford(wanted: Sequence[int], wages: Sequence[int], coins: int) -> Sequence[int]:
    """What each gets: the day's wages first, in order, and then the rest of what is wanted."""
    if sum(wanted) <= coins:
        return wanted
    paid = [0] * len(wanted)
    for claims in (map(min, wages, wanted), wanted):
        for place, claim in enumerate(claims):
            amount = min(claim - paid[place], coins)
            paid[place] += amount
            coins -= amount
    return paid


def closing_move(reckoning: str, owed: int) -> Move:
    """A line whose amount follows from nothing but the debt before it."""
    debt, advance = max(owed, 0), max(-owed, 0)
    match reckoning:
        case Reckoning.CLOSING:
            return Move(paid=debt)
        case Reckoning.HANDED_BACK:
            return Move(paid=-advance)
        case Reckoning.WRITTEN_OFF:
            return Move(forgiven=debt)
        case Reckoning.ADVANCE_OUT:
            return Move(billed=advance)
        case _:
            return Move(billed=-owed)
