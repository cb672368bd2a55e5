"""What the factories make is what the product would have made."""

from io import StringIO

import pytest
from django.core.management import call_command

from campaign.core.models import Campaign, Purse
from npcs.models import NPC
from tests.factories import CharacterFactory, ContractFactory, MemberFactory
from tests.table import Table

pytestmark = pytest.mark.django_db


def verified():
    call_command("verify", stdout=(output := StringIO()))
    return output.getvalue()


def test_a_contract_with_no_arguments_gives_a_campaign_that_passes_verify():
    contract = ContractFactory()
    campaign = Campaign.objects.get()
    assert contract.bond.npc.campaign == contract.bond.character.campaign == campaign
    assert verified() == "Everything agrees with the history in 1 campaign.\n"


def test_a_band_is_paid_for_each_head_from_its_employers_purse():
    contract = ContractFactory(band=True, employer__purse=10_000, campaign__preset="bx")
    Table(campaign=contract.campaign).advance(7)
    assert Purse.objects.get(owner=contract.bond.character).balance == 10_000 - 10 * 7 * 50
    assert "Everything agrees" in verified()


def test_each_step_is_in_the_journal_and_can_be_undone():
    table = Table(campaign=ContractFactory().campaign)
    assert [entry.actor for entry in table.entries()] == [table.gm] * 3
    for entry in table.entries():
        table.undo(entry)
    assert not NPC.objects.exists()
    assert not table.campaign.character_set.exists()


def test_a_member_can_be_given_a_character():
    member = MemberFactory()
    character = CharacterFactory(campaign=member.campaign, player=member)
    assert not member.is_gm
    assert character.played_by == member


def test_an_employer_from_another_campaign_is_turned_down():
    with pytest.raises(ValueError, match="give their campaign too"):
        ContractFactory(employer=CharacterFactory())
