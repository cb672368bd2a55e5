"""What is typed about pay at a hiring, a change of terms or a transfer is what then happens."""

import pytest

from campaign.core.rules.money import Wage
from campaign.transfer.verify import mismatches
from loyalty.downtime.models import Report
from loyalty.models import Contract
from loyalty.services.terms import Opening
from tests.factories import CORVIN, PELL
from tests.table import words


@pytest.fixture
def isolde(table):
    yield table.character(purse=100_000)
    assert list(mismatches(table.campaign)) == []


def hire(table, **typed):
    tab = table.open("loyalty:hire").type(name="Oda", **typed)
    assert tab.send(), tab.words
    return Contract.objects.with_people().get(bond__npc__name="Oda")


@pytest.mark.parametrize(
    ("typed", "period"),
    [
        ({"wage": "100 gp a month"}, 30),
        ({"wage": "7 gp a week"}, 7),
        ({"wage": "3 sp a day"}, 7),
        ({"wage": "100 gp a month", "period": 7}, 7),
    ],
)
def test_a_monthly_wage_is_paid_monthly_unless_the_gm_says_otherwise(table, isolde, typed, period):
    assert hire(table, **typed).period == period


def test_one_lean_month_is_one_missed_payday(table, isolde):
    oda = hire(table, wage="100 gp a month")
    table.post("edit-purse", oda.purse_id, balance="0")
    table.advance(30)
    assert table.fresh(oda).debt == (10_000, 0, 1)


@pytest.mark.parametrize(("period", "after"), [(7, 30), (1, 1)])
def test_only_a_usual_payday_follows_a_new_wage(table, isolde, period, after):
    oda = table.hire(isolde, period=period)
    assert table.open("loyalty:terms", oda.pk).type(wage="10 gp a month").send()
    assert table.fresh(oda).period == after


@pytest.mark.parametrize("wage", ["", "0", "0 sp a day", "0 gp a month"])
@pytest.mark.parametrize(
    ("terms", "tier"),
    [({}, 4), ({"share": 50}, 0), ({"in_kind": "board"}, 0), ({"normal_wage": ""}, 0)],
)
def test_no_wage_takes_the_lowest_tier_unless_they_are_paid_otherwise(
    table, isolde, wage, terms, tier
):
    oda = hire(table, wage=wage, **terms)
    fairly_paid = table.hire(isolde, {"name": "Fair"}, wage=Wage(30))
    assert table.scores(oda)["respect"] == table.scores(fairly_paid)["respect"] + tier
    before = table.scores(oda)
    assert table.open("loyalty:terms", oda.pk).type(role="Cook").send()
    assert table.scores(oda) == before
    assert table.events(oda)[-1].detail == "now Cook"


def test_terms_change_for_many_and_a_blank_leaves_each_as_it_is(table, isolde):
    oda = table.hire(isolde, wage=Wage(1000, 30), share=50)
    pell = table.hire(isolde, PELL, wage=Wage(10), period=1)
    tab = table.open("loyalty:terms-all")
    assert not tab.send()
    assert "That changes nobody’s terms." in tab.words
    assert tab.type(period="usual", deferring="yes").send()
    terms = [
        (each.wage, each.period, each.share, each.deferring)
        for each in map(table.fresh, (oda, pell))
    ]
    assert terms == [(Wage(1000, 30), 30, 50, True), (Wage(10), 7, 0, True)]

    tab = table.open("loyalty:terms-all", who=pell.bond.npc_id).type(wage="2 sp a day")
    assert "cost 7 sp a week, and would cost 1 gp 4 sp" in tab.words
    assert tab.send()
    assert [table.fresh(each).wage for each in (oda, pell)] == [Wage(1000, 30), Wage(20)]


@pytest.mark.parametrize("party", [["on"], []])
@pytest.mark.parametrize(
    ("advance", "old_spent", "new_spent"), [("follows", 700, 0), ("back", 150, 550)]
)
def test_an_advance_never_vanishes_on_a_transfer(
    table, isolde, party, advance, old_spent, new_spent
):
    oda, corvin = table.hire(isolde), table.character(purse=100_000, **CORVIN)
    table.post("loyalty:pay", oda.pk, amount="7 gp", seen_debt=0)
    table.advance(3)
    tab = table.open("loyalty:transfer", oda.pk)
    assert "Their advance of 5 gp 5 sp" in tab.words
    assert tab.type(employer=corvin.pk, party=party, advance=advance).send()
    table.advance(11)
    assert (table.purse(isolde).spent, table.purse(None if party else corvin).spent) == (
        old_spent,
        new_spent,
    )
    assert {each.owed for each in Contract.objects.all()} == {0}


@pytest.mark.parametrize(("hand_back", "after"), [(["on"], (150, 0)), ([], (700, -550))])
def test_someone_who_leaves_may_hand_an_advance_back(table, isolde, hand_back, after):
    oda = table.hire(isolde)
    table.post("loyalty:pay", oda.pk, amount="7 gp", seen_debt=0)
    table.advance(3)
    assert table.open("loyalty:end", oda.pk).type(hand_back=hand_back).send()
    assert (table.purse(isolde).spent, table.fresh(oda).owed) == after


def test_someone_already_in_service_was_not_hired_today(table, isolde):
    oda = table.hire(isolde, opening=Opening(hired=-210))
    since = f"In service: with Isolde since {table.campaign.calendar.format(-210)}, for 5 sp a day"
    table.advance()
    history = words(table.get("loyalty:hireling", oda.bond.npc_id))
    reports = [table.campaign.worded(" ".join(each.lines)) for each in Report.objects.all()]
    assert len(reports) == 2
    for text in (history, *reports):
        assert since in text
        assert "Hired:" not in text


def test_a_volunteers_paydays_are_nowhere_on_show(table, isolde):
    oda = table.hire(isolde, wage=Wage())
    table.advance(14)
    assert table.get("loyalty:hireling", oda.bond.npc_id).text.count(">Correct<") == 1  # the hiring
    assert ">Correct<" not in table.get("entry", table.entries()[0].pk).text
