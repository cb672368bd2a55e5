from collections.abc import Collection
from fractions import Fraction
from functools import lru_cache
from typing import Any, ClassVar, Self

from django.db import models
from django.urls import reverse

from ..identity import current_map
from ..rules import figures
from ..rules.calendar import Calendar, Date, format_months, parse_months
from ..rules.money import COINAGES, Coinage, Wage, format_wage
from .fields import json_field
from .keyed import Keyed

UNDO_REACH = 1000
# The on_delete of keys between a campaign's rows. Only undo deletes those, in no set order, and
# the database's deferred constraint then refuses a commit that would leave a key dangling.
CHECKED_AT_COMMIT = models.DO_NOTHING
# The on_delete of keys from outside the journal into it, which take db_constraint=False. While its
# subject is undone, such a row points at nothing, so no join finds it. A redo brings both back.
OUTLASTS_UNDO = models.DO_NOTHING
HouseRule = bool | int | list[tuple[str, str, int]]


class Campaign(Keyed):
    name = models.CharField(max_length=100)
    slug = models.SlugField(unique=True)
    day = models.IntegerField(default=0)
    # The number of the latest journal entry: whatever is derived from the campaign is as
    # fresh as this.
    revision = models.PositiveIntegerField(default=0)
    # Counts what changes outside the journal: members, invitations, players' requests and notes.
    side_changes = models.PositiveIntegerField(default=0)
    sealed_revision = models.PositiveIntegerField(default=0)

    months = models.TextField(blank=True, max_length=4000)
    week_length = models.PositiveSmallIntegerField(default=7)
    month_length = models.PositiveSmallIntegerField(default=30)
    start_date = models.CharField(max_length=20, default="1 1 1")  # year, month and day
    earlier_weeks = json_field(list[tuple[int, int]], default=list)  # as a Calendar has them

    coins = models.CharField(max_length=20, default="gp")
    coin_name = models.CharField(max_length=30, blank=True)
    # The stored amount that the smallest coin stands for: an exact fraction, such as 5/12.
    coin_worth = models.CharField(max_length=20, default="1")
    trained_wage = models.BigIntegerField(default=COINAGES["gp"].trained_wage)
    untrained_wage = models.BigIntegerField(default=COINAGES["gp"].untrained_wage)

    # Keys into the registries of the apps above, and those apps' settings.
    sheet = models.CharField(max_length=20, default="d20")
    loyalty_rules = models.CharField(max_length=20, default="fear-respect")
    morale_rules = models.CharField(max_length=20, default="2d12")
    house_rules = json_field(dict[str, HouseRule], default=dict)

    def __str__(self) -> str:
        return self.name

    def get_absolute_url(self) -> str:
        return _home(self.slug)

    @property
    def calendar(self) -> Calendar:
        earlier = tuple(map(tuple, self.earlier_weeks))
        return _calendar(self.months, self.week_length, self.month_length, self.start_date, earlier)

    @property
    def coinage(self) -> Coinage:
        return _coinage(self.coins, self.coin_name, self.coin_worth)

    @property
    def today(self) -> str:
        return self.calendar.format(self.day)

    @property
    def week(self) -> int:
        return self.calendar.week(self.day)

    @property
    def week_end(self) -> int:
        """The day on which the present week will be resolved."""
        return self.day + self.calendar.days_left_in_week(self.day)

    @property
    def undo_horizon(self) -> int:
        """Entries up to this number stand for good."""
        return max(self.sealed_revision, self.revision - UNDO_REACH)

    def note_side_change(self) -> None:
        Campaign.objects.filter(pk=self.pk).update(side_changes=models.F("side_changes") + 1)

    def format_money(self, amount: int) -> str:
        return self.coinage.format(amount)

    def format_wage(self, wage: Wage) -> str:
        return format_wage(wage, self.coinage, self.calendar)

    def worded(self, text: str) -> str:
        """Stored text, with its amounts and days put into words."""
        return figures.worded(text, self.coinage, self.calendar, self.day)


class CampaignRow(Keyed):
    """The base of everything that a campaign holds, and that an export carries."""

    campaign = models.ForeignKey(Campaign, models.CASCADE)

    class Meta:
        abstract = True


class JournalledRow(CampaignRow):
    """A row that only a journal entry writes. While one is open, every query gives its copy."""

    # Fields that say what the row is. Whatever points at it builds on a change to one of them.
    DEFINING: ClassVar[frozenset[str]] = frozenset()

    class Meta:
        abstract = True

    @classmethod
    def from_db(
        cls, db: str | None, field_names: Collection[str], values: Collection[object]
    ) -> Self:
        row, held = super().from_db(db, field_names, values), current_map.get()
        return held.loaded(row) if held else row


def calendar_columns(calendar: Calendar) -> dict[str, Any]:
    """The values that give a campaign this calendar."""
    return {
        "months": format_months(calendar.months),
        "week_length": calendar.week_length,
        "month_length": calendar.month_length,
        "start_date": " ".join(map(str, calendar.start)),
        "earlier_weeks": list(calendar.earlier_weeks),
    }


@lru_cache(maxsize=128)
def _home(slug: str) -> str:
    return reverse("home", args=[slug])


@lru_cache(maxsize=128)
def _calendar(
    months: str,
    week_length: int,
    month_length: int,
    start: str,
    earlier_weeks: tuple[tuple[int, int], ...],
) -> Calendar:
    first_day = Date(*map(int, start.split()))
    return Calendar(parse_months(months), week_length, month_length, first_day, earlier_weeks)


@lru_cache(maxsize=128)
def _coinage(key: str, coin_name: str, worth: str) -> Coinage:
    return COINAGES[key].named(coin_name).valued_at(Fraction(worth))
