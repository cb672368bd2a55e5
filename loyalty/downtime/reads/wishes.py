"""This week's requests. Players' pages read them too."""

from collections.abc import Collection
from dataclasses import dataclass, replace
from uuid import UUID

from django.db.models import Q

from campaign.core.models import Campaign

from ..models import Request, Wanted, WeekDraft
from ..models.requests import STANDING

PRIVATE_PROJECT = "a private project"


@dataclass
class Wish:
    """All that is asked for one hireling: the week's request, over any standing order."""

    order: str = ""
    task: str = ""
    project: UUID | None = None
    project_name: str = ""
    project_owner: UUID | None = None
    standing: bool = False
    pay: str = ""
    amount: int = 0
    bonus: int = 0
    aim: str = ""

    def known_to(self, characters: Collection[UUID]) -> "Wish":
        """As their player may read it: anyone else's project goes unnamed."""
        if self.project_owner is None or self.project_owner in characters:
            return self
        return replace(self, project=None, project_name=PRIVATE_PROJECT, project_owner=None)

    @property
    def doing(self) -> str:
        if self.order == Request.Order.PROJECT:
            return f"work on {self.project_name}"
        return "rest" if self.order == Request.Order.REST else self.task

    @property
    def attempt(self) -> str:
        return Request.Aim(self.aim).label.lower() if self.aim else ""


def read_wishes(campaign: Campaign, only: list[UUID] | None = None) -> dict[UUID, Wish]:
    """By contract."""
    requests = Request.objects.filter(campaign=campaign).in_force(campaign.week_end)
    if only is not None:
        requests = requests.filter(contract__in=only)
    rows = requests.order_by("week_end").values_list(
        "contract", "week_end", "order", "task", "project", "project__name", "project__closed",
        "project__character", "pay", "amount", "bonus", "aim",
        named=True,
    )  # fmt: skip
    wishes: dict[UUID, Wish] = {}
    for row in rows:
        wish = wishes.setdefault(row.contract, Wish())
        wish.pay, wish.amount, wish.bonus, wish.aim = row.pay, row.amount, row.bonus, row.aim
        lapsed = row.order == Request.Order.PROJECT and row.project__closed is not False
        if row.order and not lapsed:
            wish.order, wish.task, wish.standing = row.order, row.task, row.week_end == STANDING
            wish.project, wish.project_name = row.project, row.project__name or ""
            wish.project_owner = row.project__character
    return wishes


def week_is_prepared(campaign: Campaign) -> bool:
    """Whether anything is filed under the day that this week ends."""
    this_week = Q(campaign=campaign, week_end=campaign.week_end)
    return (
        Request.objects.filter(this_week).in_force(campaign.week_end).exists()
        or Wanted.objects.filter(this_week).exists()
        or WeekDraft.objects.filter(this_week).exclude(choices={}, rulings={}).exists()
    )
