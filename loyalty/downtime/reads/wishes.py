"""What is asked for the hirelings, week by week. Players' pages read it too."""

from collections import defaultdict
from collections.abc import Collection, Mapping
from dataclasses import dataclass, replace
from typing import NamedTuple
from uuid import UUID

from django.db.models import Q

from campaign.core.models import Campaign
from loyalty.rules.pay import next_payday
from loyalty.rules.payroll import Action, Choice

from ..models import Request, Wanted, WeekDraft
from ..models.requests import STANDING
from .accounts import Account, Ledger, oldest_waiting, read_accounts
from .weeks import rest_of_week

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
    bonus: int = 0
    aim: str = ""
    # The player who gave the order, and the one who asked for the aim. Blank for a GM.
    ordered_by: str = ""
    aimed_by: str = ""
    # Pay goes by the payday, so only `read_wishes` fills these in, for the next one.
    pay: str = ""
    amount: int = 0
    late_payday: int | None = None  # its day, if it falls after this week
    deferring: bool = False  # an agreed deferral comes before it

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


class RequestRow(NamedTuple):
    """Columns of a request, each named by its lookup."""

    week_end: int
    filed: int
    contract: UUID
    superseded: int | None
    asker__user__username: str | None
    order: str
    task: str
    project: UUID | None
    project__name: str | None
    project__closed: bool | None
    project__character: UUID | None
    pay: Action
    amount: int
    bonus: int
    aim: str

    @property
    def asker(self) -> str:
        return self.asker__user__username or ""

    def place(self) -> tuple[object, ...]:
        """In the order of filing, and never left to the database."""
        return self.week_end, self.filed, self.contract.int, self.order, self.pay, self.aim

    def stands_in(self, week_end: int) -> bool:
        return self.filed < week_end and (self.superseded is None or self.superseded >= week_end)

    def holds_in(self, week_ends: Collection[int]) -> bool:
        """In any of those weeks."""
        if self.project__closed:
            return False
        if self.week_end == STANDING:
            return any(map(self.stands_in, week_ends))
        return self.week_end in week_ends

    def add_to(self, wish: Wish) -> None:
        wish.bonus += self.bonus
        if self.aim:
            wish.aim, wish.aimed_by = self.aim, self.asker
        lapsed = self.order == Request.Order.PROJECT and self.project__closed is not False
        if self.order and not lapsed:
            repeats = (wish.order, wish.task, wish.project) == (self.order, self.task, self.project)
            wish.standing = self.week_end == STANDING or (wish.standing and repeats)
            wish.order, wish.task = self.order, self.task
            wish.project, wish.project_name = self.project, self.project__name or ""
            wish.project_owner, wish.ordered_by = self.project__character, self.asker


class Requests:
    """Those that bear on this week or a later one. A later week has some only after an undo."""

    def __init__(
        self, campaign: Campaign, accounts: Mapping[UUID, Account], *, only_theirs: bool = False
    ) -> None:
        since = max(oldest_waiting(campaign, accounts), 0)
        current = Q(superseded=None) | Q(superseded__gte=campaign.week_end)
        waiting = Q(week_end__gte=campaign.week_end) | (Q(filed__gte=since) & ~Q(pay=""))
        # The campaign is in both halves, so that each can use the index.
        requests = Request.objects.of_present_spells().filter(
            Q(campaign=campaign, week_end=STANDING)
            | Q(waiting, campaign=campaign, week_end__gt=since),
            current,
        )
        if only_theirs:
            requests = requests.filter(contract__in=accounts)
        rows = map(RequestRow._make, requests.values_list(*RequestRow._fields))
        self.rows = sorted(rows, key=RequestRow.place)
        self.by_week: dict[int, list[RequestRow]] = defaultdict(list)
        for row in self.rows:
            self.by_week[row.week_end].append(row)

    def wishes(self, week_end: int) -> dict[UUID, Wish]:
        """By contract."""
        standing = [row for row in self.by_week[STANDING] if row.stands_in(week_end)]
        wishes: dict[UUID, Wish] = defaultdict(Wish)
        for row in standing + self.by_week[week_end]:
            row.add_to(wishes[row.contract])
        return dict(wishes)

    @property
    def pay(self) -> dict[UUID, list[Choice]]:
        asked = defaultdict(list)
        for row in self.rows:
            if row.pay:
                choice = Choice(row.pay, row.amount, row.filed, row.week_end, row.asker)
                asked[row.contract].append(choice)
                if row.superseded is not None:
                    withdrawal = Choice("", filed=row.superseded, week_end=row.superseded + 1)
                    asked[row.contract].append(withdrawal)
        return dict(asked)


def read_wishes(campaign: Campaign, only: list[UUID] | None = None) -> dict[UUID, Wish]:
    """This week's, by contract."""
    accounts = read_accounts(campaign, only)
    requests = Requests(campaign, accounts, only_theirs=only is not None)
    wishes, week = requests.wishes(campaign.week_end), rest_of_week(campaign)
    ledger = Ledger(campaign, accounts, chosen={}, asked=requests.pay)
    for payee in (ledger.payee(accounts[key]) for key in ledger.asked if key in accounts):
        if choice := payee.next_choice(payee.asked, week):
            wish = wishes.setdefault(payee.key, Wish())
            wish.pay, wish.amount, wish.deferring = choice.action, choice.amount, payee.deferring
            if (payday := next_payday(payee.period, after=campaign.day)) > week.week_end:
                wish.late_payday = payday
    return wishes


def week_is_prepared(campaign: Campaign) -> bool:
    """Whether anything is filed under the day that this week ends, or a later one."""
    return _any_filed(Q(campaign=campaign, week_end__gte=campaign.week_end))


def later_week_is_prepared(campaign: Campaign) -> bool:
    """As only an undo leaves it."""
    return _any_filed(Q(campaign=campaign, week_end__gt=campaign.week_end))


def _any_filed(weeks: Q) -> bool:
    return (
        Request.objects.filter(weeks).of_present_spells().exists()
        or Wanted.objects.filter(weeks).exists()
        or not all(draft.is_blank for draft in WeekDraft.objects.filter(weeks))
    )
