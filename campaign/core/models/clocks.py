from django.db import models

from .campaigns import JournalledRow
from .people import between

LARGEST_CLOCK = 100


class Clock(JournalledRow):
    """Progress toward something, in segments. Ticks do not overflow."""

    name = models.CharField(max_length=100)
    size = models.PositiveSmallIntegerField("segments", validators=between(1, LARGEST_CLOCK))
    ticks = models.PositiveSmallIntegerField(default=0)

    class Meta:
        abstract = True

    def __str__(self) -> str:
        return self.name

    @property
    def is_full(self) -> bool:
        return self.ticks >= self.size

    def after(self, ticks: int) -> int:
        return min(max(self.ticks + ticks, 0), self.size)
