"""Rows made as the product makes them: by its services, and so in the journal."""

import factory
from factory.django import DjangoModelFactory

from campaign.core.journal import open_entry
from campaign.core.models import Campaign, Character, Link, Membership, Purse, Role, User
from campaign.core.rules.money import Wage
from campaign.core.services.campaigns import start_campaign
from campaign.core.services.characters import add_character
from campaign.core.services.links import join_campaign
from campaign.core.services.purses import set_purse
from campaign.house_rules.presets import PRESETS
from loyalty.models import Contract
from loyalty.services.hiring import hire
from loyalty.services.terms import ContractTerms
from npcs.models import NPC
from npcs.services import add_npc

from .held import as_held


def gm_of(campaign):
    return campaign.memberships.filter(role=Role.GM)[0].user


def as_gm(campaign, service, /, **arguments):
    """Call a service in an entry of its own."""
    with open_entry(campaign, actor=gm_of(campaign)) as entry:
        return service(entry, **as_held(arguments))


class UserFactory(DjangoModelFactory):
    class Meta:
        model = User

    username = factory.Sequence(lambda number: f"user{number}")
    password = factory.django.Password("correct horse")


class CampaignFactory(DjangoModelFactory):
    """Any setting may be given, and takes the place of the preset's."""

    class Meta:
        model = Campaign

    gm = factory.SubFactory(UserFactory)
    name = "Test"
    preset = "d20"

    @classmethod
    def _create(cls, model_class, *, gm, name, preset, **settings):
        return start_campaign(gm=gm, name=name, **PRESETS[preset].settings() | settings)


class MemberFactory(DjangoModelFactory):
    """A player, or with `role` another GM, who has taken up an invitation."""

    class Meta:
        model = Membership

    campaign = factory.SubFactory(CampaignFactory)
    user = factory.SubFactory(UserFactory)
    role = Role.PLAYER

    @classmethod
    def _create(cls, model_class, *, campaign, user, role):
        invitation = Link(purpose=Link.Purpose.INVITATION, campaign=campaign, role=role)
        join_campaign(user=user, invitation=invitation)
        return campaign.memberships.get(user=user)


class CharacterFactory(DjangoModelFactory):
    """`player` is the member who plays them, and `purse` the balance that they start with."""

    class Meta:
        model = Character

    campaign = factory.SubFactory(CampaignFactory)
    name = factory.Sequence(lambda number: f"Character {number}")

    @classmethod
    def _create(cls, model_class, *, campaign, purse=None, **sheet):
        character = as_gm(campaign, add_character, **sheet)
        if purse is not None:
            as_gm(campaign, set_purse, purse=Purse.objects.get(owner=character), balance=purse)
        return character


class NPCFactory(DjangoModelFactory):
    class Meta:
        model = NPC

    campaign = factory.SubFactory(CampaignFactory)
    name = factory.Sequence(lambda number: f"NPC {number}")

    @classmethod
    def _create(cls, model_class, *, campaign, **fields):
        return as_gm(campaign, add_npc, **fields)


class ContractFactory(DjangoModelFactory):
    """At 5 sp a day against a normal 3. Any of the `ContractTerms` may be given.

    An `npc` that is only built is added by the entry that hires them, as on the hiring form.
    """

    class Meta:
        model = Contract

    class Params:
        band = factory.Trait(headcount=10)

    campaign = factory.SubFactory(CampaignFactory)
    employer = factory.SubFactory(CharacterFactory, campaign=factory.SelfAttribute("..campaign"))
    npc = factory.SubFactory(NPCFactory, campaign=factory.SelfAttribute("..campaign"))
    party = False
    opening = None
    wage = Wage(50)
    normal_wage = Wage(30)

    @classmethod
    def _create(cls, model_class, *, campaign, employer, npc, party, opening, **terms):
        if {employer.campaign_id, npc.campaign_id} != {campaign.pk}:
            raise ValueError("With an employer or an NPC, give their campaign too.")
        contract = as_gm(
            campaign,
            hire,
            npc=npc,
            employer=employer,
            terms=ContractTerms(**terms),
            party=party,
            opening=opening,
        )
        return Contract.objects.with_people().get(pk=contract.pk)


# The people of the worked examples.
ISOLDE = {
    "name": "Isolde", "race": "human", "calling": "paladin", "level": 6, "alignment": "LG",
    "rank": 3, "charisma": 16, "attack_bonus": 6, "diplomacy": 9, "intimidate": 3,
}  # fmt: skip
ODA = {
    "name": "Oda", "race": "Human", "calling": "warrior", "level": 2, "alignment": "NG",
    "rank": 2, "attack_bonus": 2,
}  # fmt: skip
CORVIN = {
    "name": "Corvin", "race": "half-orc", "calling": "rogue", "level": 8, "alignment": "CE",
    "rank": 2, "charisma": 8, "attack_bonus": 6,
}  # fmt: skip
PELL = {
    "name": "Pell", "race": "human", "calling": "commoner", "level": 1, "alignment": "LN",
    "rank": 2, "attack_bonus": 0,
}  # fmt: skip
