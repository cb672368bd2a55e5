"""All that a player may know of their retinue. A column that is not named here cannot leak."""

from collections import Counter, defaultdict
from collections.abc import Mapping
from dataclasses import dataclass, field
from typing import NamedTuple
from uuid import UUID

from django.db.models import Q, QuerySet

from campaign.core.models import Character, Membership, Purse
from campaign.core.receipts import SheetLine, latest_receipts
from campaign.core.rules.money import Wage

from ..models import Bond, Contract, Event
from ..standing import rules_of
from .roster import describe_status


class KnownEstimate(NamedTuple):
    reader: str
    title: str
    value: str
    day: int


@dataclass
class Servant:
    npc_id: UUID
    bond_id: UUID
    name: str
    description: str
    portrait_digest: str
    employer: str
    role: str
    headcount: int
    wage: str
    share: int
    in_kind: str
    hired: int
    status: str
    serving: bool
    owed: int
    deferred: int
    missed: int
    inherited_debt: int
    estimates: list[KnownEstimate] = field(default_factory=list)


class ServiceRow(NamedTuple):
    """The columns of a contract that are read, each named by its lookup."""

    bond: UUID
    bond__npc: UUID
    bond__npc__name: str
    bond__npc__description: str
    bond__npc__portrait_digest: str
    bond__character__name: str
    party: bool
    role: str
    headcount: int
    wage_amount: int
    wage_days: int
    share: int
    in_kind: str
    hired: int
    ending: str
    whereabouts: str
    place: str
    owed: int
    deferred: int
    missed: int


class InheritedDebt(NamedTuple):
    """All that an heir learns of a service that was another player's."""

    purse: UUID
    npc_id: UUID
    name: str
    owed: int


class Wallet(NamedTuple):
    name: str
    balance: int | None
    spent: int
    owner: UUID | None
    receipts: list[SheetLine]
    debts: list[InheritedDebt]


def contracts_seen_by(member: Membership) -> QuerySet[Contract]:
    theirs = Q(party=True) | Q(bond__character__player__member=member.pk)
    return Contract.objects.filter(theirs, campaign=member.campaign_id)


def read_retinue(member: Membership, npc_id: UUID | None = None) -> list[Servant]:
    """Those in service first, then by name."""
    contracts = contracts_seen_by(member)
    if npc_id:
        contracts = contracts.filter(bond__npc=npc_id)
    rows = [ServiceRow._make(row) for row in contracts.values_list(*ServiceRow._fields)]
    estimates = _estimates(member)
    inherited = Counter[UUID]()
    for debt in _inherited_debts(member):
        inherited[debt.npc_id] += debt.owed
    serving = {row.bond__npc for row in rows if not row.ending}
    servants = [
        _servant(member, row, estimates[row.bond__npc], inherited[row.bond__npc])
        for row in rows
        # In the list, an old service that is paid up gives way to their present one.
        if npc_id or not row.ending or row.owed > 0 or row.bond__npc not in serving
    ]
    return sorted(servants, key=lambda s: (not s.serving, s.name.casefold(), s.bond_id.int))


def read_wallets(member: Membership) -> list[Wallet]:
    purses = Purse.objects.filter(
        Q(owner=None) | Q(owner__player__member=member.pk, owner__retired=False),
        campaign=member.campaign_id,
    )
    rows = list(purses.values_list("pk", "owner__name", "balance", "spent", "owner"))
    receipts = latest_receipts([key for key, *_ in rows])
    debts = defaultdict(list)
    for debt in _inherited_debts(member):
        debts[debt.purse].append(debt)
    wallets = [
        Wallet(name or "The party", balance, spent, owner, receipts[key], debts[key])
        for key, name, balance, spent, owner in rows
        if name or spent or balance is not None or receipts[key]
    ]
    return sorted(wallets, key=lambda wallet: (wallet.owner is None, wallet.name))


def read_witnessed(
    member: Membership, npc_id: UUID, servants: list[Servant]
) -> QuerySet[Event, Mapping[str, object]]:
    """What their own characters saw, and what happened in the party's service."""
    own = Bond.objects.filter(npc=npc_id, character__player__member=member.pk)
    own_keys = list(own.values_list("pk", flat=True))
    keys = {*own_keys, *(servant.bond_id for servant in servants)}
    events = Event.objects.filter(Q(bond__in=own_keys) | Q(for_party=True), bond__in=keys)
    return events.exclude(told="").order_by("-sequence").values("day", "told", "corrected")


def plays_anyone(member: Membership) -> bool:
    playing = Character.objects.filter(campaign=member.campaign_id, retired=False)
    return playing.filter(player__member=member.pk).exists()


def _inherited_debts(member: Membership) -> list[InheritedDebt]:
    """What their characters' purses owe for services that they may not see."""
    owing = Contract.objects.filter(
        campaign=member.campaign_id, purse__owner__player__member=member.pk, owed__gt=0
    )
    unseen = owing.exclude(pk__in=contracts_seen_by(member)).order_by("bond__npc__name", "id")
    rows = unseen.values_list("purse", "bond__npc", "bond__npc__name", "owed")
    return [InheritedDebt._make(row) for row in rows]


def _servant(
    member: Membership, row: ServiceRow, estimates: list[KnownEstimate], inherited_debt: int
) -> Servant:
    leader = row.bond__character__name
    wage = Wage(row.wage_amount, row.wage_days)
    return Servant(
        npc_id=row.bond__npc,
        bond_id=row.bond,
        name=row.bond__npc__name,
        description=row.bond__npc__description,
        portrait_digest=row.bond__npc__portrait_digest,
        employer=f"the party, under {leader}" if row.party else leader,
        role=row.role,
        headcount=row.headcount,
        wage=member.campaign.format_wage(wage),
        share=row.share,
        in_kind=row.in_kind,
        hired=row.hired,
        status=describe_status(row.ending, row.whereabouts, row.place),
        serving=not row.ending,
        owed=row.owed,
        deferred=row.deferred,
        missed=row.missed,
        inherited_debt=inherited_debt,
        estimates=estimates,
    )


def _estimates(member: Membership) -> dict[UUID, list[KnownEstimate]]:
    bonds = Bond.objects.filter(campaign=member.campaign_id, character__player__member=member.pk)
    rows = bonds.exclude(readings={}).order_by("character__name", "id")
    found = defaultdict(list)
    for npc_id, reader, readings in rows.values_list("npc", "character__name", "readings"):
        for scale in rules_of(member.campaign).scales:
            if reading := readings.get(scale.key):
                value = scale.format(reading["estimate"])
                found[npc_id].append(KnownEstimate(reader, scale.title, value, reading["day"]))
    return found
