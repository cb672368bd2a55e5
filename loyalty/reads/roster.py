"""Everyone's standing and debt at once, for the GM.

Read as bare columns: building three models for each of 200 hirelings would take longer than all
the rest of the page.
"""

from collections.abc import Callable, Iterable
from dataclasses import dataclass
from operator import attrgetter
from typing import Any
from uuid import UUID

from django.db.models import F, Q, QuerySet

from campaign.core.models import Campaign, Character
from campaign.core.rules.money import Wage
from campaign.core.rules.people import Traits
from campaign.core.rules.words import counted

from ..models import Contract, Whereabouts
from ..rules.levers import chief_reason
from ..rules.standing import MISSED_PAY, Facts, Gauge, Risk
from ..services.contracts import ENDINGS
from ..standing import BOND_COLUMNS, CONTRACT_COLUMNS, facts_from, gauges_from, house_of, rules_of


@dataclass
class RosterRow:
    contract_id: UUID
    bond_id: UUID
    npc_id: UUID
    name: str
    employer: Character
    party: bool
    role: str
    headcount: int
    wage: Wage
    hired: int
    status: str  # blank while with the party
    health: str  # blank where none is counted
    serving: bool
    owed: int
    deferred: int
    missed: int
    facts: Facts
    gauges: tuple[Gauge, ...]
    only_fear_holds: bool
    risk: Risk
    purse_id: UUID
    cohort: bool
    on_leave: bool
    upset: str
    upset_until: int | None
    # Why they are about to leave, if the GM's word is all that it waits for.
    leaving: str
    likely_ending: str  # the key in ENDINGS to offer, should they go
    # These two are filled in by `reads.causes`.
    is_falling: bool = False
    grievance: str = ""

    @property
    def causes(self) -> list[str]:
        """Why they might leave, in words. Most have no cause."""
        causes = []
        if self.employer.retired:
            causes.append(f"{self.employer} is out of play")
        if self.gauges[0].is_troubling:
            causes.append(chief_reason(self.gauges) or "Never much attached")
        if self.missed:
            causes = [cause for cause in causes if cause != MISSED_PAY]
            causes.append(f"{counted(self.missed, 'payday')} missed")
        if self.grievance and self.grievance not in causes:
            causes.append(self.grievance)
        if self.only_fear_holds:
            causes.append("Held only by fear")
        if self.is_falling:
            causes.append("Getting worse")
        return causes

    @property
    def post(self) -> str:
        """'Muleteers (4) to the party'."""
        role = self.role[:1].upper() + self.role[1:] or "Hireling"
        band = f" ({self.headcount})" if self.headcount > 1 else ""
        return f"{role}{band} to {'the party' if self.party else self.employer.name}"

    @property
    def figures(self) -> str:
        """'Fighter 2, health 5 of 8'."""
        words = ", ".join(filter(None, [self.facts.npc.class_and_level, self.health]))
        return words[:1].upper() + words[1:]


NO_RISK = Risk()
SHOWN = {
    "serving": ("In service", Q(ended=None)),
    "present": ("With the party", Q(ended=None, whereabouts=Whereabouts.PRESENT)),
    "away": ("Away", Q(ended=None) & ~Q(whereabouts=Whereabouts.PRESENT)),
    "owed": ("Owed pay", Q(owed__gt=0)),
    "former": ("Former", Q(ended__isnull=False)),
}
ORDERS: dict[str, tuple[str, Callable[[RosterRow], Any]]] = {
    "name": ("By name", lambda row: 0),
    "risk": ("Likeliest to leave first", lambda row: (not row.causes, row.gauges[0].hold)),
    "loyalty": ("Least loyal first", lambda row: row.gauges[0].hold),
    "owed": ("Most owed first", lambda row: -row.owed),
    "wage": ("Dearest first", lambda row: -row.wage.daily * row.headcount),
    "service": ("Longest serving first", lambda row: row.hired),
    "employer": ("By employer", lambda row: (row.party, row.employer.name.casefold())),
    "place": ("By place", lambda row: row.status.casefold()),
}
# The orders that fall into groups, each with what names a row's.
GROUPS: dict[str, Callable[[RosterRow], str]] = {
    "employer": lambda row: "The party" if row.party else row.employer.name,
    "place": lambda row: row.status or Whereabouts.PRESENT.label,
}
_COLUMNS = (
    "id", "party", "role", "headcount", "hired", "ending", "whereabouts", "place", "owed",
    "deferred", "purse", "cohort", "until", "leaving", "bond", "bond__npc", "bond__character",
    "bond__upset", "bond__upset_until", "bond__npc__health", "bond__npc__max_health",
    *CONTRACT_COLUMNS, *BOND_COLUMNS,
)  # fmt: skip
_TRAITS = [f"bond__npc__{name}" for name in Traits._fields]
_traits_in = attrgetter(*_TRAITS)


def read_roster(
    campaign: Campaign, contracts: QuerySet[Contract], characters: list[Character]
) -> list[RosterRow]:
    """A row for each contract, by name."""
    rules, house = rules_of(campaign), house_of(campaign)
    employers = {each.pk: (each, each.traits) for each in characters}
    with_bonds = contracts.annotate(**{name: F(f"bond__{name}") for name in BOND_COLUMNS})
    found: Iterable[Any] = with_bonds.values_list(*_COLUMNS, *_TRAITS, named=True)
    rows = []
    for row in found:
        employer, master = employers[row.bond__character]
        wage, serving = Wage(row.wage_amount, row.wage_days), not row.ending
        facts = facts_from(house, Traits(*_traits_in(row)), master, bond=row, contract=row)
        gauges = gauges_from(rules, facts)
        term_is_up = serving and row.until is not None and row.until <= campaign.day
        rows.append(
            RosterRow(
                contract_id=row.id,
                bond_id=row.bond,
                npc_id=row.bond__npc,
                name=facts.npc.name,
                employer=employer,
                party=row.party,
                role=row.role,
                headcount=row.headcount,
                wage=wage,
                hired=row.hired,
                status=describe_status(row.ending, row.whereabouts, row.place),
                health=_health(row.bond__npc__health, row.bond__npc__max_health),
                serving=serving,
                owed=row.owed,
                deferred=row.deferred,
                missed=row.missed,
                facts=facts,
                gauges=gauges,
                only_fear_holds=rules.only_fear_holds(gauges),
                risk=rules.risk(facts, gauges) if serving and not row.cohort else NO_RISK,
                purse_id=row.purse,
                cohort=row.cohort,
                on_leave=row.whereabouts == Whereabouts.LEAVE,
                upset=row.bond__upset,
                upset_until=row.bond__upset_until,
                leaving=row.leaving or ("has served their term" if term_is_up else ""),
                likely_ending="deserted" if row.leaving else "left",
            )
        )
    return sorted(rows, key=lambda row: (row.name.casefold(), row.contract_id.int))


def _health(now: int | None, most: int | None) -> str:
    return "" if most is None or now is None else f"health {now} of {most}".replace("-", "−")


def describe_status(ending: str, whereabouts: str, place: str) -> str:
    if ending:
        return ENDINGS[ending]
    if whereabouts == Whereabouts.PRESENT:
        return ""
    return f"{Whereabouts(whereabouts).label}{place and f': {place}'}"
