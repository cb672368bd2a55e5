"""What an estate is worth once its debts and the tax are paid."""

from collections.abc import Iterable
from typing import NamedTuple

TAX_PERCENT = 10


class Worth(NamedTuple):
    coin: int = 0
    goods: int = 0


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


def left_of(first: Worth, later: Iterable[Worth]) -> Worth:
    """What remains of an inheritance that has changed hands again, within each of these sums.

    It is taxed each time. An heir is taken to spend their own money first, so it shrinks further
    only when the whole is less.
    """
    left = first
    for whole in later:
        # If the whole has coin left, none of its goods went in tax: any that are missing were gone.
        taxed = pass_on(left.coin, min(left.goods, whole.goods) if whole.coin else left.goods)
        left = Worth(min(taxed.coin, whole.coin), min(taxed.goods, whole.goods))
    return left


def share_of_purse(balance: int, inherited: int, from_others: int) -> int:
    """A purse that holds less than all its inheritances is shared among them in proportion."""
    whole = inherited + from_others
    return inherited if balance >= whole else balance * inherited // whole
