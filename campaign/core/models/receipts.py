from django.db import models

from .campaigns import CHECKED_AT_COMMIT
from .journal import Record
from .people import Purse


class Receipt(Record):
    """Money for a purse that is not kept, which the player has to write on their own sheet."""

    purse = models.ForeignKey(Purse, CHECKED_AT_COMMIT)
    amount = models.BigIntegerField()  # below zero for money to cross off
    what = models.CharField(max_length=60)  # players read this

    def __str__(self) -> str:
        return f"{self.what}: {self.amount:+}"
