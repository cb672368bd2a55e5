"""What the owner of a purse that is not kept has to write on their sheet."""

from collections import defaultdict
from collections.abc import Iterable
from typing import NamedTuple
from uuid import UUID

from django.db.models import Window
from django.db.models.functions import RowNumber

from .models import Purse, Receipt
from .rules import figures

LATEST = 5


class SheetLine(NamedTuple):
    day: int
    what: str
    amount: int

    @property
    def size(self) -> int:
        return abs(self.amount)


def for_the_sheet(purse: Purse, amount: int) -> str:
    """What to tell the GM of a receipt. Blank if there is nothing to write down."""
    if purse.balance is not None or not amount:
        return ""
    sheet = f"{purse.owner}’s sheet" if purse.owner else "the party’s sheet"
    money = figures.money(abs(amount))
    return f"Add {money} to {sheet}." if amount > 0 else f"Take {money} off {sheet}."


def latest_receipts(purses: Iterable[UUID]) -> dict[UUID, list[SheetLine]]:
    """By purse, the newest first. A purse that is kept by now has none: its balance tells all."""
    receipts = Receipt.objects.filter(purse__in=purses, purse__balance=None)
    place = Window(RowNumber(), partition_by="purse", order_by="-sequence")
    latest = receipts.annotate(place=place).filter(place__lte=LATEST).order_by("-sequence")
    found = defaultdict(list)
    for purse, day, what, amount in latest.values_list("purse", "day", "what", "amount"):
        found[purse].append(SheetLine(day, what, amount))
    return found
