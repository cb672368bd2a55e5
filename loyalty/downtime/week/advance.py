"""The state of one advance of the days, loaded once for all of its weeks and steps."""

from collections import defaultdict
from dataclasses import dataclass
from functools import cached_property
from uuid import UUID

from campaign.core.journal import OpenEntry
from campaign.core.models import Purse
from loyalty.cast import Cast
from loyalty.models import Advert, Bond, Contract
from loyalty.reads.roster import RosterRow, read_roster
from loyalty.rules.pay import Move
from loyalty.rules.payroll import Stretch
from loyalty.standing import facts_of, gauges_from, house_of, rules_of

from ..reads.desk import Desk, lay_out_week, open_projects
from ..reads.matters import Week
from ..reads.notices import fading, wounded


@dataclass
class Advance:
    """What the steps of one advance share."""

    entry: OpenEntry
    desk: Desk

    def __post_init__(self) -> None:
        campaign, plan = self.entry.campaign, self.desk.plan
        self.week = self.desk.week
        self.last_stop = plan.start
        self.refused: set[UUID] = set()  # contracts whose order is not carried out this week
        self.leaving: dict[UUID, Contract] = {}
        npc_ids = [row.bond__npc for row in self.desk.filed.accounts.values()]
        self.cast = Cast(campaign, npc_ids, self.desk.characters)
        self.purses = Purse.objects.filter(campaign=campaign).in_bulk()
        self.contracts: dict[UUID, Contract] = {}
        for contract in filter(None, map(self.cast.contract, self.cast.npcs)):
            contract.purse = self.purses[contract.purse_id]
            self.contracts[contract.pk] = contract
        self.paydays: dict[int, list[tuple[Contract, Move]]] = defaultdict(list)
        for settlement in plan.settlements:
            for day, move in settlement.moves.items():
                self.paydays[day].append((self.contracts[settlement.payee.key], move))
        adverts = Advert.objects.filter(campaign=campaign, answered=False, due__lte=plan.end)
        self.adverts = list(adverts.select_related("character"))
        self.projects = open_projects(campaign)
        self.ticks_before = {project.pk: project.ticks for project in self.projects}
        self.wounded = list(wounded(campaign))
        self.fading: list[Bond] = []
        if house_of(campaign).fade_weeks:
            marked = fading(campaign).select_related("npc", "character", "contract")
            # A bonus on the way may give anyone in service a line to fade.
            serving = [contract.bond for contract in self.contracts.values()]
            self.fading = list(dict.fromkeys([*serving, *marked]))

    @property
    def today(self) -> int:
        return self.entry.campaign.day

    def begin_week(self, days: Stretch) -> None:
        """A later week has the desk that the GM would have found, and left as it was."""
        if days != self.week.days:
            self.week, self.refused = self._lay_out(days), set()

    def stops(self) -> list[int]:
        """Each day of the week on which something falls due, and the last."""
        after, through, _ = self.week.days
        answers = {max(advert.due, after + 1) for advert in self.adverts if not advert.answered}
        days = range(after + 1, through)
        return [*(day for day in days if day in self.paydays or day in answers), through]

    @property
    def is_week_end(self) -> bool:
        return self.today == self.week.days.week_end

    def order_holds(self, contract: UUID) -> bool:
        return contract in self.week.wishes and contract not in self.refused

    def _lay_out(self, days: Stretch) -> Week:
        plan, filed = self.desk.plan, self.desk.filed
        wishes = filed.requests.wishes(days.week_end)
        # A check that is only suggested is not made without the GM's word.
        everyone = bool(filed.rulings[days.week_end])
        rows = self._roster if wishes or everyone else []
        concerned = (self._as_now(row) for row in rows if everyone or row.contract_id in wishes)
        return lay_out_week(self.entry.campaign, days, wishes, concerned, plan=plan, filed=filed)

    @cached_property
    def _roster(self) -> list[RosterRow]:
        """As it is stored, which is without what this advance has done."""
        serving = Contract.objects.serving().filter(campaign=self.entry.campaign)
        return read_roster(self.entry.campaign, serving, self.desk.characters)

    def _as_now(self, row: RosterRow) -> RosterRow:
        """Saving each week, to read the roster again, would be too slow for ten years of them."""
        campaign, contract = self.entry.campaign, self.contracts[row.contract_id]
        if (facts := facts_of(campaign, contract.bond)) != row.facts:
            row.facts, row.gauges = facts, gauges_from(rules_of(campaign), facts)
        row.missed = contract.missed
        row.upset, row.upset_until = contract.bond.upset, contract.bond.upset_until
        term_is_up = contract.until is not None and contract.until <= self.today
        row.leaving = contract.leaving or ("has served their term" if term_is_up else "")
        return row
