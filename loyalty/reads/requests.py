"""This week's requests. They hold no secrets, so players' pages read them too."""

from dataclasses import dataclass
from typing import Any
from uuid import UUID

from django.db.models import Q, QuerySet

from campaign.core.models import Campaign

from ..models import Request
from ..models.requests import STANDING


@dataclass
class Wish:
    """All that is asked for one hireling: the week's request, over any standing order."""

    order: str = ""
    task: str = ""
    project: UUID | None = None
    project_name: str = ""
    standing: bool = False
    pay: str = ""
    amount: int = 0
    bonus: int = 0
    aim: str = ""

    @property
    def doing(self) -> str:
        if self.order == Request.Order.PROJECT:
            return f"work on {self.project_name}"
        return "rest" if self.order == Request.Order.REST else self.task

    @property
    def attempt(self) -> str:
        return Request.Aim(self.aim).label.lower() if self.aim else ""


def this_weeks(campaign: Campaign) -> QuerySet[Request]:
    return Request.objects.filter(campaign=campaign, week_end__in=[STANDING, campaign.week_end])


def read_wishes(campaign: Campaign, where: Q | None = None) -> dict[UUID, Wish]:
    """By contract."""
    wishes: dict[UUID, Wish] = {}
    rows: Any = this_weeks(campaign).filter(where or Q()).order_by("week_end").values_list(
        "contract", "week_end", "order", "task", "project", "project__name", "project__closed",
        "pay", "amount", "bonus", "aim",
        named=True,
    )  # fmt: skip
    for row in rows:
        wish = wishes.setdefault(row.contract, Wish())
        wish.pay, wish.amount, wish.bonus, wish.aim = row.pay, row.amount, row.bonus, row.aim
        lapsed = row.order == Request.Order.PROJECT and row.project__closed is not False
        if row.order and not lapsed:
            wish.order, wish.task, wish.standing = row.order, row.task, row.week_end == STANDING
            wish.project, wish.project_name = row.project, row.project__name or ""
    return wishes
