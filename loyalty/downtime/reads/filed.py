"""All that the players and the GM have filed for the weeks ahead, read once for any number."""

from collections import defaultdict
from functools import cached_property
from typing import NamedTuple
from uuid import UUID

from campaign.core.models import Campaign
from loyalty.rules.payroll import Choice

from ..models import Wanted, WeekDraft
from ..models.weeks import Ruling
from .accounts import oldest_waiting, read_accounts
from .wishes import Requests


class WantedRow(NamedTuple):
    """Columns of a request to advertise, each named by its lookup."""

    character__name: str
    character: UUID
    week_end: int
    character__purse: UUID
    character__estate__fate: str | None
    role: str
    means: str
    asker__user__username: str | None


class Filed:
    def __init__(self, campaign: Campaign) -> None:
        self.campaign, self.week_end = campaign, campaign.week_end
        self.accounts = read_accounts(campaign)
        self.requests = Requests(campaign, self.accounts)
        self.chosen: dict[UUID, list[Choice]] = {}  # by contract or purse
        self.rulings: dict[int, dict[str, Ruling]] = defaultdict(dict)  # by the week's end
        since = oldest_waiting(campaign, self.accounts)
        drafts = WeekDraft.objects.filter(campaign=campaign, week_end__gt=since)
        columns = ("week_end", "choices", "rulings")
        for week_end, choices, rulings in drafts.order_by("week_end").values_list(*columns):
            self.rulings[week_end] = rulings
            for key, (action, amount, filed) in choices.items():
                if filed >= since or week_end >= self.week_end:
                    choice = Choice(action, amount, filed, week_end)
                    self.chosen.setdefault(UUID(key), []).append(choice)

    @cached_property
    def wanted(self) -> dict[int, list[WantedRow]]:
        """By the week's end."""
        wanted = Wanted.objects.filter(
            campaign=self.campaign, week_end__gte=self.week_end, character__retired=False
        )
        by_week = defaultdict(list)
        for row in sorted(map(WantedRow._make, wanted.values_list(*WantedRow._fields))):
            by_week[row.week_end].append(row)
        return by_week
