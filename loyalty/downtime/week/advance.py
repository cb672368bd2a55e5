"""The state of one advance of the days, loaded once for all of its steps."""

from dataclasses import dataclass, field
from uuid import UUID

from campaign.core.journal import OpenEntry
from campaign.core.models import Purse
from loyalty.cast import Cast
from loyalty.models import Advert, Bond, Contract
from loyalty.rules.pay import paydays
from loyalty.standing import house_of

from ..reads.desk import Desk, open_projects
from ..reads.matters import Matter, Topic
from ..reads.notices import fading, wounded


@dataclass
class Advance:
    """What the steps of one advance share."""

    entry: OpenEntry
    desk: Desk
    refused: set[UUID] = field(default_factory=set)  # contracts whose order was not carried out

    def __post_init__(self) -> None:
        campaign, plan = self.entry.campaign, self.desk.plan
        self.last_stop = plan.start
        self.week_ends = paydays(campaign.week_length, plan.start, plan.end)
        serving = Contract.objects.serving().filter(campaign=campaign)
        npc_ids = list(serving.values_list("bond__npc", flat=True))
        self.cast = Cast(campaign, npc_ids, self.desk.characters)
        self.purses = Purse.objects.filter(campaign=campaign).in_bulk()
        self.contracts: dict[UUID, Contract] = {}
        for contract in filter(None, map(self.cast.contract, self.cast.npcs)):
            contract.purse = self.purses[contract.purse_id]
            self.contracts[contract.pk] = contract
        adverts = Advert.objects.filter(campaign=campaign, answered=False, due__lte=plan.end)
        self.adverts = list(adverts.select_related("character").order_by("due", "id"))
        self.projects = open_projects(campaign)
        self.ticks_before = {project.pk: project.ticks for project in self.projects}
        self.wounded = list(wounded(campaign))
        self.fading: list[Bond] = []
        if house_of(campaign).fade_weeks:
            self.fading = list(fading(campaign).select_related("npc", "character", "contract"))

    @property
    def today(self) -> int:
        return self.entry.campaign.day

    def going_ahead(self, *topics: Topic) -> list[Matter]:
        """In the order of the topics."""
        matters = [matter for matter in self.desk.matters if matter.goes_ahead]
        return [matter for topic in topics for matter in matters if matter.topic == topic]

    def stops(self) -> list[int]:
        """Each day on which something falls due, each week's end, and the last day."""
        plan = self.desk.plan
        days = {plan.end, *self.week_ends}
        days.update(max(advert.due, plan.start + 1) for advert in self.adverts)
        days.update(day for line in plan.lines for day in line.settlement.moves)
        days.update(self.week_ends[0] + matter.days for matter in self.going_ahead("advert"))
        return sorted(day for day in days if day <= plan.end)

    def order_holds(self, contract: UUID) -> bool:
        """Whether its order covers the days up to today: a single one lapses with its week."""
        wish = self.desk.wishes.get(contract)
        in_its_week = not self.week_ends or self.today <= self.week_ends[0]
        return bool(wish and (wish.standing or in_its_week)) and contract not in self.refused
