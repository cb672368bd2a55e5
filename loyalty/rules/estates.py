"""What an estate is worth once its debts and the tax are paid."""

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
