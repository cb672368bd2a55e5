"""The page on which a week is prepared. It holds nothing that a player may not see; a GM gets
the same page, for the whole table."""

from typing import Any, NamedTuple
from uuid import UUID

from django.db.models import Exists, Q, QuerySet

from campaign.core.models import Character, Membership
from loyalty.models import Contract, Whereabouts
from loyalty.reads.player import contracts_seen_by

from ..models import Project, Report, Wanted
from .wishes import Wish, read_wishes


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
    contracts = (
        Contract.objects.filter(campaign=member.campaign_id)
        if member.is_gm
        else contracts_seen_by(member)
    )
    at_work = contracts.filter(ended=None).exclude(whereabouts=Whereabouts.LEAVE)
    # Someone who only watches has no say over the party's hirelings.
    return at_work.filter(Exists(characters_of(member))) if not member.is_gm else at_work


def projects_of(member: Membership) -> QuerySet[Project]:
    projects = Project.objects.filter(campaign=member.campaign_id, closed=False)
    theirs = Q(character=None) | Q(character__player__member=member.pk)
    return projects if member.is_gm else projects.filter(theirs)


def reports_for(member: Membership) -> QuerySet[Report]:
    reports = Report.objects.filter(campaign=member.campaign_id).order_by("-sequence")
    return (
        reports
        if member.is_gm
        else reports.filter(released=True, character__player__member=member.pk)
    )


def listed_for(member: Membership) -> QuerySet[Contract, Any]:
    in_order = commanded_by(member).order_by("bond__npc__name", "id")
    return in_order.values_list("id", "bond__npc__name", "role", "owed")


def wishes_seen_by(member: Membership, contracts: list[UUID]) -> dict[UUID, Wish]:
    wishes = read_wishes(member.campaign, contracts)
    if member.is_gm:
        return wishes
    own = set(member.player_set.values_list("character", flat=True))
    return {key: wish.known_to(own) for key, wish in wishes.items()}


def read_charges(member: Membership, rows: list[Any]) -> list[Charge]:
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
