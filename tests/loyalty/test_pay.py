import pytest

from campaign.core.rules.money import Wage
from campaign.core.rules.refusal import Refusal
from loyalty.models import Contract, EventKind
from loyalty.services.contracts import change_terms, station
from loyalty.services.pay import pay_wages, write_off
from loyalty.services.terms import ContractTerms, Opening
from tests.table import words

WEEK = 350  # Oda's 5 sp a day


@pytest.fixture
def isolde(table):
    return table.character()


@pytest.fixture
def oda(table, isolde):
    return table.hire(isolde)


def pay(table, contract, amount):
    contract = table.fresh(contract)
    table.do(pay_wages, contract=contract, amount=amount, seen_debt=contract.owed)


def account(table, contract):
    contract = table.fresh(contract)
    return contract.owed, contract.missed


def bills(table, contract):
    return [event.billed for event in table.events(contract, kind=EventKind.PAYDAY)]


def test_fractions_of_a_coin_carry_over(table, isolde):
    sage = table.hire(isolde, wage=Wage(1000, 30))
    table.advance(30 * 7)
    assert bills(table, sage)[:3] == [233, 233, 234]
    assert table.purse(isolde).spent == 7000


def test_paydays_coincide_whenever_someone_was_hired(table, isolde):
    table.advance(3)
    oda = table.hire(isolde)
    table.advance(11)
    paydays = table.events(oda, kind=EventKind.PAYDAY)
    assert [(event.day, event.billed) for event in paydays] == [(7, 200), (14, WEEK)]


def test_a_change_of_wage_or_headcount_applies_from_its_day(table, oda):
    table.advance(2)
    table.do(
        change_terms, contract=table.fresh(oda), terms=ContractTerms(wage=Wage(60), headcount=3)
    )
    table.advance(5)
    assert bills(table, oda) == [2 * 50 + 5 * 60 * 3]


@pytest.mark.parametrize(("whereabouts", "bill"), [("leave", 100), ("stationed", WEEK)])
def test_only_leave_stops_the_wage(table, oda, whereabouts, bill):
    table.advance(2)
    table.do(station, contracts=[table.fresh(oda)], whereabouts=whereabouts)
    table.advance(5)
    assert bills(table, oda) == [bill]


def test_one_coin_short_is_a_missed_payday(table, oda):
    table.advance(choices={oda: WEEK - 1})
    assert account(table, oda) == (1, 1)


def test_the_count_resets_only_when_the_arrears_are_paid_in_full(table, oda):
    table.advance(14, {oda: "skip"})
    table.advance(choices={oda: WEEK})
    pay(table, oda, 2 * WEEK - 1)
    assert account(table, oda) == (1, 2)
    pay(table, oda, 1)
    assert account(table, oda) == (0, 0)


def test_a_write_off_keeps_the_count_until_a_payday_is_paid_in_full(table, oda):
    table.advance(14, {oda: "skip"})
    table.do(write_off, contract=table.fresh(oda), seen_debt=2 * WEEK)
    pay(table, oda, 10)
    assert account(table, oda) == (-10, 2)
    table.advance()
    assert account(table, oda) == (0, 0)


def test_an_advance_covers_later_paydays(table, isolde, oda):
    pay(table, oda, 2 * WEEK + 50)
    table.advance(14, {oda: "skip"})
    assert account(table, oda) == (-50, 0)
    table.advance()
    assert table.purse(isolde).spent == 3 * WEEK


def test_six_deferred_weeks_are_owed_but_not_missed(table, isolde):
    oda = table.hire(isolde, deferring=True)
    table.advance(42)
    assert account(table, oda) == (6 * WEEK, 0)
    assert table.scores(oda)["respect"] == 2


def test_paying_what_was_missed_clears_the_count_though_deferred_pay_is_owed(table, oda):
    table.advance(choices={oda: "skip"})
    table.advance(choices={oda: "defer"})
    pay(table, oda, WEEK)
    assert account(table, oda) == (WEEK, 0)


def test_a_purse_is_never_overdrawn(table):
    oda = table.hire(table.character(purse=100))
    with pytest.raises(Refusal, match="holds 1 gp"):
        pay(table, oda, 101)


def test_a_second_tab_cannot_pay_the_same_debt_again(table, isolde, oda):
    table.advance(choices={oda: "skip"})
    table.post("loyalty:pay", oda.pk, amount="3 gp 5 sp", seen_debt=WEEK, press=1)
    again = table.post("loyalty:pay", oda.pk, amount="3 gp 5 sp", seen_debt=WEEK, press=2)
    assert "Nothing was done" in words(again)
    assert table.purse(isolde).spent == WEEK


def test_everyone_present_is_paid_at_once(table, isolde, oda):
    away = table.hire(isolde, {"name": "Away"})
    table.hire(isolde, {"name": "Here"})
    table.do(station, contracts=[away], whereabouts="stationed")
    table.advance(choices={table.purse(isolde): "skip"})
    table.post("loyalty:pay-all", seen_debt=2 * WEEK)
    assert [str(contract) for contract in Contract.objects.filter(owed__gt=0)] == ["Away"]


def test_a_bonus_leaves_the_debt_and_counts_as_good_treatment(table, isolde, oda):
    table.advance(choices={oda: "skip"})
    table.post("loyalty:bonus", oda.pk, amount="2 gp", is_good_treatment="on")
    assert account(table, oda) == (WEEK, 1)
    assert table.purse(isolde).spent == 200
    assert table.scores(oda)["respect"] == 2 + 1 - 1


@pytest.mark.parametrize(
    ("opening", "at_once", "after_a_week"),
    [
        (Opening(hired=-730), (0, 0), WEEK),
        (Opening(hired=-730, paid_through=-16), (800, 3), 800 + WEEK),
        (Opening(arrears=700), (700, 2), 700 + WEEK),
        (Opening(arrears=700, missed=0), (700, 0), 700 + WEEK),
        (Opening(paid_through=7), (-WEEK, 0), 0),
    ],
)
def test_someone_already_in_service(table, isolde, opening, at_once, after_a_week):
    oda = table.hire(isolde, opening=opening)
    assert account(table, oda) == at_once
    table.advance(choices={oda: "skip"})
    assert table.fresh(oda).owed == after_a_week
