"""The page on which a week is prepared. It holds nothing that a player may not see; a GM gets
the same page, for the whole table."""

from typing import NamedTuple
from uuid import UUID

from django.db.models import Exists, Q, QuerySet

from campaign.core.models import Character, Membership
from loyalty.models import Contract, Whereabouts
from loyalty.reads.player import contracts_seen_by

from ..models import Project, Wanted
from .wishes import Wish, read_wishes

ChargeRow = tuple[UUID, str, str, int]  # a contract's key, and its name, role and debt


class Charge(NamedTuple):
    contract_id: UUID
    name: str
    role: str
    owed: int
    wish: Wish | None


def characters_of(member: Membership) -> QuerySet[Character]:
    playing = Character.objects.filter(campaign=member.campaign_id, retired=False)
    return playing if member.is_gm else playing.filter(player__member=member.pk)


def commanded_by(member: Membership) -> QuerySet[Contract]:
    if member.is_gm:
        return _at_work(Contract.objects.filter(campaign=member.campaign_id))
    # Someone who only watches has no say over the party's hirelings.
    return _at_work(contracts_seen_by(member)).filter(Exists(characters_of(member)))


def projects_of(member: Membership) -> QuerySet[Project]:
    projects = Project.objects.filter(campaign=member.campaign_id, closed=False)
    theirs = Q(character=None) | Q(character__player__member=member.pk)
    return projects if member.is_gm else projects.filter(theirs)


def listed_for(member: Membership) -> QuerySet[Contract, ChargeRow]:
    in_order = commanded_by(member).order_by("bond__npc__name", "id")
    return in_order.values_list("id", "bond__npc__name", "role", "owed")


def wishes_seen_by(member: Membership, contracts: list[UUID]) -> dict[UUID, Wish]:
    wishes = read_wishes(member.campaign, contracts)
    if member.is_gm:
        return wishes
    own = set(member.player_set.values_list("character", flat=True))
    return {key: wish.known_to(own) for key, wish in wishes.items()}


def read_charges(member: Membership, rows: list[ChargeRow]) -> list[Charge]:
    wishes = wishes_seen_by(member, [key for key, *_ in rows])
    return [Charge(key, name, role, owed, wishes.get(key)) for key, name, role, owed in rows]


def read_adverts(member: Membership) -> list[tuple[UUID, str, str]]:
    """Each character's key and name, with the role that they ask for this week."""
    asked = Wanted.objects.filter(campaign=member.campaign_id, week_end=member.campaign.week_end)
    roles = dict(asked.values_list("character", "role"))
    return [
        (key, name, roles.get(key, ""))
        for key, name in characters_of(member).values_list("id", "name")
    ]


def _at_work(contracts: QuerySet[Contract]) -> QuerySet[Contract]:
    return contracts.filter(ended=None).exclude(whereabouts=Whereabouts.LEAVE)
