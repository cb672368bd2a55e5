"""Any run of deaths, disappearances, returns and wills, played through the forms."""

from random import Random

import pytest
from django.db.models import Sum

from campaign.core.models import Character, Purse
from campaign.transfer.verify import mismatches
from loyalty.models import Advert, Applicant, Bond, Contract, Estate, Event
from loyalty.models.estates import is_dead

STEPS = 24


class Saga:
    def __init__(self, table, seed):
        self.table, self.chance = table, Random(seed)
        self.coins = 0  # all that there was, less tax and what was lost
        self.was_refused = False
        for name in ("Ash", "Bryn", "Cade"):
            purse = self.chance.choice([0, 130, 999, 5000])
            self.coins += purse
            founder = table.character(name=name, purse=purse)
            # Each role and name says whose they were at first.
            hireling = table.hire(founder, {"name": name}, role=name)
            if purse > 1000:
                assert table.open("loyalty:pay", hireling.pk).send(amount="20 gp")
            table.post("loyalty:surrender", table.npc(name).pk, captor=founder.pk)
            for days, party in ((0, ""), (12, ""), (200, "on")):
                sent = {"role": name, "means": "word", "applicants": 1, "party": party}
                table.post("loyalty:advertise", employer=founder.pk, days=days, **sent)
            self.names_an_heir(founder)

    def everyone(self):
        return list(Character.objects.order_by("name"))

    def step(self):
        character = self.chance.choice(self.everyone())
        if is_dead(character):
            acts = [self.returns, self.returns, self.is_edited]
        elif character.retired:
            acts = [self.is_edited]
        elif Estate.objects.filter(character=character, fate="missing").exists():
            acts = [self.returns, self.dies, self.waits]
        else:
            acts = [self.names_an_heir, self.dies, self.dies, self.goes_missing, self.waits]
        self.chance.choice(acts)(character)

    def send(self, route, character, **typed):
        tab = self.table.open(route, character.pk)
        assert tab.send(**typed), tab.words

    def names_an_heir(self, character):
        fellows = [each for each in self.everyone() if each != character and not each.retired]
        wills = [{"heir": each.pk} for each in fellows]
        wills += [{"relative": f"Kin {self.table.campaign.revision:03}"}, {}]
        self.send(
            "loyalty:heir", character, **{"heir": "", "relative": ""} | self.chance.choice(wills)
        )

    def goes_missing(self, character):
        self.send("loyalty:missing", character)

    def waits(self, character):
        self.table.advance(self.chance.choice([3, 10]))

    def is_edited(self, character):
        self.table.post("edit-character", character.pk, name=character.name)

    def dies(self, character):
        balance, paid = self.table.purse(character).balance, wages_paid()
        self.send("loyalty:settle-estate", character)
        left = balance - (wages_paid() - paid)
        self.coins -= left // 10 if Estate.objects.get(character=character).heir else left

    def returns(self, character, choice=None):
        tab = self.table.open("loyalty:return", character.pk)
        if tab["heir_choice"]:
            offered = [key for key in ("yields", "serves", "refuses") if key in tab.response.text]
            choice = choice or self.chance.choice(["yields", *offered])
            tab.type(heir_choice=choice)
            self.was_refused |= choice == "refuses"
            if choice != "refuses":
                self.coins -= self.table.campaign.coinage.parse(tab["coin"]) // 10
        assert tab.send(), tab.words

    def check(self):
        assert all(each.retired for each in self.everyone() if is_dead(each))
        assert not [(name, holder) for name, holder in recruits() + captives() if holder.retired]
        assert not Contract.objects.serving().filter(bond__character__retired=True)
        for _, debtor in debts():
            # Only a debt that nobody inherited stays with the dead, and the home page lists it.
            assert not debtor.retired or (is_dead(debtor) and not debtor.estate.heir)
        held = Purse.objects.aggregate(all=Sum("balance"))["all"]
        assert held + wages_paid() == self.coins


def wages_paid():
    return Event.objects.aggregate(all=Sum("paid"))["all"]


def recruits():
    applicants = Applicant.objects.filter(waiting=True)
    return [(each.asks["role"], each.character) for each in applicants] + [
        (each.role, each.character) for each in Advert.objects.filter(answered=False)
    ]


def captives():
    return [(each.npc.name, each.character) for each in Bond.objects.held()]


def debts():
    return [(each.role, each.purse.owner) for each in Contract.objects.filter(owed__gt=0)]


@pytest.mark.parametrize("seed", range(8))
def test_nobody_is_stranded_and_coins_are_conserved_less_tax(table, seed):
    saga = Saga(table, seed)
    for _ in range(STEPS):
        saga.step()
        saga.check()
    dead = list(filter(is_dead, saga.everyone()))
    for character in saga.chance.sample(dead, len(dead)):
        saga.returns(character, "yields")
        saga.check()
    regained = recruits() if saga.was_refused else recruits() + captives() + debts()
    assert all(first in (holder.name, "kin") for first, holder in regained)
    assert not list(mismatches(table.campaign))
