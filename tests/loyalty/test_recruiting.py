import pytest

from campaign.core.models import Roll
from campaign.core.rules.money import Wage
from loyalty.models import Applicant, Bond, Contract
from loyalty.services.terms import Opening
from npcs.models import NPC
from tests.table import Table, words


@pytest.fixture
def table(db):
    return Table("oldschool")


@pytest.fixture
def isolde(table):
    return table.character(purse=240)


@pytest.fixture
def wat(table, isolde):
    return table.npc("Wat")


def advertise(table, employer, **fields):
    usual = {"role": "man-at-arms", "means": "notices", "cost": "2s", "days": 10, "applicants": 3}
    return table.post("loyalty:advertise", employer=employer.pk, **usual | fields)


def offer(table, npc, *faces, **inputs):
    dice = {f"die-0-0-{place}": face for place, face in enumerate(faces)}
    return table.post("loyalty:roll", "offer", who=npc.pk, **dice, **inputs)


def test_an_advert_costs_coin_now_and_brings_applicants_on_its_day(table, isolde):
    advertise(table, isolde)
    assert table.purse(isolde).balance == 240 - 24
    table.advance(9)
    assert not Applicant.objects.exists()
    table.advance(19)
    assert [each.wage for each in Applicant.objects.all()] == [Wage(8)] * 3
    assert "3 applicants waiting" in words(table.get("home"))
    table.undo()
    assert not NPC.objects.exists()


def test_an_advert_cannot_overdraw_the_purse(table, isolde):
    assert "holds £1" in words(advertise(table, isolde, cost="£2"))


def test_an_applicant_is_hired_or_discarded_in_one_click(table, isolde):
    advertise(table, isolde, days=0, applicants=2, party="on")
    kept, sent_off = Applicant.objects.all()
    for _ in range(2):
        table.post("loyalty:accept", kept.pk)
    table.post("loyalty:discard", sent_off.pk)
    contract = Contract.objects.get()
    assert (contract.bond.npc, contract.wage, contract.party) == (kept.npc, Wage(8), True)
    assert NPC.objects.get(archived=True) == sent_off.npc
    assert not Applicant.objects.filter(waiting=True).exists()


def test_acceptance_makes_the_contract_in_the_same_entry(table, wat):
    offer(table, wat, 3, 4, wage="1s a day", role="guide")  # Charisma +1, half as much again +1
    contract = Contract.objects.get()
    assert (contract.wage, contract.role, contract.bond.enthusiast) == (Wage(12), "guide", False)
    assert len(contract.bond.loyalty_dice) == 3
    table.undo()
    assert not Bond.objects.exists()


def test_an_enthusiast_gains_three(table, wat):
    offer(table, wat, 6, 5)
    contract = Contract.objects.get()
    assert table.scores(contract) == {"loyalty": sum(contract.bond.loyalty_dice) + 2 + 3}


def test_uncertainty_allows_haggling_and_the_gm_may_judge_the_offer(table, wat):
    assert "Haggle" in words(offer(table, wat, 3, 3))
    offer(table, wat, 3, 3, appeal="2")
    assert Contract.objects.exists()


def test_a_bad_roll_bars_that_character_until_the_gm_reopens(table, isolde, wat):
    corvin = table.character(name="Corvin")
    offer(table, wat, 2, 2, by=isolde.pk)
    assert "no more offers from Isolde" in words(offer(table, wat, 6, 6, by=isolde.pk))
    assert offer(table, wat, 3, 3, by=corvin.pk).status_code == 200
    offer(table, wat, 6, 6, by=isolde.pk, reopen="on")
    assert Contract.objects.get().bond.character == isolde


@pytest.mark.parametrize(
    ("terms", "outcome"),
    [
        ({"wage": ""}, "uncertain"),
        ({"wage": "0d a day"}, "uncertain"),
        ({"wage": "", "share": 50}, "accepts"),
        ({"wage": "", "in_kind": "a goat"}, "accepts"),
        ({"wage": "", "normal_wage": ""}, "accepts"),
    ],
)
def test_a_blank_wage_is_nothing_unless_something_takes_its_place(table, wat, terms, outcome):
    offer(table, wat, 4, 5, **terms)  # with Charisma, 10, or 8 at −2
    assert Roll.objects.get(kind="offer").outcome == outcome


def test_an_offer_of_a_share_or_of_no_wage_goes_into_the_contract(table, wat):
    offer(table, wat, ruling="accepts", wage="", share=50, in_kind="a goat")
    contract = Contract.objects.get()
    assert (contract.wage, contract.normal_wage) == (Wage(), Wage(8))
    assert (contract.share, contract.in_kind) == (50, "a goat")


@pytest.mark.parametrize(
    ("had", "offered", "period"), [(7, "£1 a month", 30), (7, "5s a week", 7), (1, "£1 a month", 1)]
)
def test_an_offered_wage_brings_its_usual_payday_unless_one_was_chosen(
    table, isolde, wat, had, offered, period
):
    before = table.hire(isolde, wat, period=had)
    table.post("loyalty:end", before.pk, ending="left")
    offer(table, wat, ruling="accepts", wage=offered)
    assert Contract.objects.serving().get().period == period


def test_the_board_shows_who_refuses_all_offers(table, isolde, wat):
    advertise(table, isolde, days=0, applicants=2)
    table.post("loyalty:surrender", wat.pk, captor=isolde.pk)
    applicant = Applicant.objects.all()[0].npc

    def refusals():
        return words(table.get("loyalty:recruiting")).count("Refuses all offers from Isolde.")

    assert refusals() == 0
    for npc in (applicant, wat):
        offer(table, npc, ruling="hostile")
    assert refusals() == 2
    offer(table, wat, ruling="uncertain", reopen="on")
    assert refusals() == 1


def test_the_loyalty_roll_takes_real_dice_and_is_made_once(table, isolde):
    table.post("loyalty:hire", name="Wat", employer=isolde.pk, loyalty_dice="1, 2 4")
    contract = Contract.objects.get()
    table.post("loyalty:end", contract.pk, ending="dismissed")
    table.hire(isolde, NPC.objects.get(), wage=Wage(30))
    assert table.scores(contract) == {"loyalty": 7 + 2}
    assert Roll.objects.get().method == "typed"


@pytest.mark.parametrize(
    ("preset", "faces"), [("oldschool", [(3, 4), (3, 3)]), ("bx", [(4, 4), (4, 5)])]
)
def test_an_order_is_tested_with_the_rules_own_roll(db, preset, faces):
    table = Table(preset)
    opening = Opening(scores={"loyalty": 13} if preset == "oldschool" else {"retainer": 9})
    oda = table.hire(table.character(), opening=opening)
    for thrown, outcome in zip(faces, ["obeys", "refuses"], strict=True):
        table.roll("obedience", oda, thrown, pressure=-1)
        assert Roll.objects.latest("sequence").outcome == outcome
