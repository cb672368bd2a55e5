"""A character's retinue, on paper."""

from uuid import UUID

from django.http import HttpResponse
from django.shortcuts import render

from campaign.core.access import fetch
from campaign.core.models import Character
from campaign.core.requests import CampaignRequest
from combat.reads.own_rows import as_they_stand
from loyalty.models import Bond, Contract
from loyalty.reads.player import read_retinue
from loyalty.reads.player_experience import read_known_experience
from loyalty.reads.player_gear import read_seen_gear
from loyalty.reads.sheets import with_sheets


def as_gm(request: CampaignRequest, character_id: UUID) -> HttpResponse:
    character = fetch(Character, request.campaign, character_id)
    contracts = Contract.objects.serving().filter(bond__character=character)
    in_order = contracts.select_related("bond__npc").order_by("bond__npc__folded_name", "id")
    gear = read_seen_gear(request.member, [each.bond.npc_id for each in in_order])
    cards = [(each, gear.get(each.bond.npc_id)) for each in in_order]
    context = {"name": character.name, "cards": cards}
    return render(request, "people/retinue.html", context)


def as_player(request: CampaignRequest, character_id: UUID) -> HttpResponse:
    own = Character.objects.filter(player__member=request.member)
    character = fetch(own, request.campaign, character_id)
    bonds = set(Bond.objects.filter(character=character).values_list("pk", flat=True))
    servants = [s for s in read_retinue(request.member) if s.serving and s.bond_id in bonds]
    hirelings = as_they_stand(request.member, with_sheets(request.member, servants))
    keys = [each.npc_id for each in servants]
    known, gear = read_known_experience(request.member, keys), read_seen_gear(request.member, keys)
    cards = [
        (each, sheet, known.get(each.npc_id), gear.get(each.npc_id)) for each, sheet in hirelings
    ]
    context = {"name": character.name, "cards": cards}
    return render(request, "people/player_retinue.html", context)
