"""Players' requests. They are outside the journal, and use the entry only for its lock."""

from collections.abc import Mapping

from campaign.core.journal import OpenEntry
from campaign.core.models import Campaign, Character, Membership
from loyalty.models import Contract

from ..models import Project, Request, Wanted
from ..models.requests import STANDING, RequestQuerySet
from ..reads.wishes import Wish, read_wishes

Part = Mapping[str, object]  # the columns of an order, of pay, of a bonus or of an aim
NOTHING: Part = {
    "order": "",
    "task": "",
    "project_id": None,
    "pay": "",
    "amount": 0,
    "bonus": 0,
    "aim": "",
}


def request(
    entry: OpenEntry,
    *,
    contract: Contract,
    standing: bool,
    order: str = "",
    task: str = "",
    project: Project | None = None,
    pay: str = "",
    amount: int = 0,
    bonus: int = 0,
    aim: str = "",
    asker: Membership | None = None,
) -> None:
    """Say all that is asked for this hireling this week.

    Only what differs from the present wish is filed, so the rest stays with whoever asked for it.
    An order to work on no named project keeps the present one.
    """
    campaign = entry.campaign
    present = read_wishes(campaign, [contract.pk]).get(contract.pk, Wish())
    filing = Filing(campaign, contract, asker)
    project_id = project.pk if project else None
    if order == Request.Order.PROJECT and not project:
        project_id = present.project
    duty = {"order": order, "task": task, "project_id": project_id}
    if standing and order:
        filing.give_standing_order(duty)
    else:
        filing.give_weeks_order(duty, ends_standing=present.standing and not order)
    if (pay, amount) != (present.pay, present.amount):
        filing.withdraw_waiting_pay()
        filing.replace(pay=pay, amount=amount)
    if bonus != present.bonus:
        filing.replace(bonus=bonus)
    if aim != present.aim:
        filing.replace(aim=aim)
    entry.mention(f"The orders for {contract} are filed.")


class Filing:
    """One person's changes to what is asked for one hireling."""

    def __init__(self, campaign: Campaign, contract: Contract, asker: Membership | None) -> None:
        self.today, self.week_end, self.asker = campaign.day, campaign.week_end, asker
        self.whose = {"campaign": campaign, "contract": contract, "spell": contract.spell}
        self.theirs = Request.objects.filter(**self.whose)
        self.standing_orders = self.theirs.filter(week_end=STANDING)
        self.this_week = self.theirs.filter(week_end=self.week_end)

    def give_standing_order(self, duty: Part) -> None:
        """It holds from now on, so it also replaces any that an undo left waiting."""
        if not self.standing_orders.in_force(self.week_end).filter(**duty).exists():
            self._end(self.standing_orders)
            self._file(STANDING, duty, self.asker)
        if not self.this_week.filter(**duty).exists():
            self._withdraw(duty)

    def give_weeks_order(self, duty: Part, *, ends_standing: bool) -> None:
        """A standing order outlasts a different one, but ends if it is sent as for this week."""
        in_force = self.standing_orders.in_force(self.week_end)
        same = in_force.filter(**duty).first()
        if not self.this_week.filter(**duty).exclude(order="").exists():
            self._withdraw(duty)
            self._file(self.week_end, duty, same.asker if same else self.asker)
        if same or ends_standing:
            self._end(in_force)

    def withdraw_waiting_pay(self) -> None:
        earlier = self.theirs.filter(week_end__gt=STANDING, week_end__lt=self.week_end)
        earlier.exclude(pay="").supersede(self.today)

    def replace(self, **part: object) -> None:
        self._withdraw(part)
        self._file(self.week_end, part, self.asker)

    def _end(self, standing_orders: RequestQuerySet) -> None:
        standing_orders.filter(filed__gte=self.today).delete()
        standing_orders.supersede(self.today)

    def _withdraw(self, part: Part) -> None:
        """A request from version 0.1 may hold other parts too."""
        self.this_week.update(**{name: NOTHING[name] for name in part})
        self.this_week.filter(**NOTHING).delete()

    def _file(self, week_end: int, part: Part, asker: Membership | None) -> None:
        if any(part.values()):
            Request.objects.create(
                **self.whose, **part, week_end=week_end, filed=self.today, asker=asker
            )


def request_advert(
    entry: OpenEntry, *, character: Character, role: str, means: str, asker: Membership | None
) -> None:
    """A blank role withdraws it. Sent unchanged, it stays with whoever asked for it."""
    whose = {
        "campaign": entry.campaign,
        "character": character,
        "week_end": entry.campaign.week_end,
    }
    Wanted.objects.filter(**whose).exclude(role=role, means=means).delete()
    if role:
        Wanted.objects.get_or_create(**whose, role=role, means=means, defaults={"asker": asker})
    entry.mention(f"{character} seeks {f'“{role}”' if role else 'nobody'}.")
