"""What an estate is worth once its debts and the tax are paid."""

from collections.abc import Sequence
from typing import NamedTuple

TAX_PERCENT = 10


class Inheritance(NamedTuple):
    arrears_paid: int
    tax: int
    coin: int
    goods: int


def pass_on(coin: int, goods: int, arrears: int = 0) -> Inheritance:
    """Hirelings are paid first, as far as the coin goes. Goods are sold only to meet the tax."""
    paid = min(arrears, coin)
    tax = (coin - paid + goods) * TAX_PERCENT // 100
    left = coin - paid - tax
    return Inheritance(paid, tax, max(left, 0), goods + min(left, 0))


def left_of(passed: Sequence[int]) -> int:
    """What remains of the first of these sums, each an estate that took in the one before.

    Every later death taxes it again, and it cannot be more than that estate passed on.
    """
    left = passed[0]
    for whole in passed[1:]:
        left = min(pass_on(left, 0).coin, whole)
    return left
