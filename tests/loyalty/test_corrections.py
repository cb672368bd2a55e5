import pytest

from campaign.core.models import Roll
from campaign.core.rules.money import Wage
from loyalty.models import EventKind
from loyalty.services.contracts import change_terms, station
from loyalty.services.terms import ContractTerms, Opening
from tests.table import words


@pytest.fixture
def isolde(table):
    return table.character(purse=10_000)


@pytest.fixture
def oda(table, isolde):
    return table.hire(isolde)


def correct(table, contract, kind, place=0, **truth):
    return table.post("loyalty:correct", table.events(contract, kind=kind)[place].pk, **truth)


def test_a_voided_payday_is_owed_missed_and_refunded(table, isolde, oda):
    table.advance(28)
    correct(table, oda, EventKind.PAYDAY, paid="0")
    assert table.fresh(oda).debt == (350, 0, 1)
    assert table.purse(isolde).balance == 10_000 - 3 * 350
    assert table.scores(oda)["respect"] == 3


@pytest.mark.parametrize(
    ("truth", "debt"),
    [({"paid": "35 sp"}, (0, 0, 0)), ({"paid": "0", "agreed": "on"}, (350, 350, 0))],
)
def test_a_missed_payday_was_really_paid_or_deferred(table, oda, truth, debt):
    table.advance(choices={oda: "skip"})
    table.advance(choices={oda: 350})
    correct(table, oda, EventKind.PAYDAY, **truth)
    assert table.fresh(oda).debt == debt


def test_voiding_the_payment_of_arrears_brings_the_count_back(table, oda):
    table.advance(14, {oda: "skip"})
    table.post("loyalty:pay", oda.pk, amount="7 gp", seen_debt=700)
    correct(table, oda, EventKind.PAYMENT, paid="0")
    assert table.fresh(oda).debt == (700, 0, 2)


def test_a_correction_cannot_overdraw_the_purse(table, oda):
    table.advance()
    assert "holds 96 gp 5 sp" in words(correct(table, oda, EventKind.PAYDAY, paid="500 gp"))


def test_a_corrected_wage_is_owed_from_its_day_and_paid_from_now(table, isolde, oda):
    table.advance(17)
    correct(table, oda, EventKind.WAGE, wage="6 sp a day")
    assert (table.fresh(oda).owed, table.fresh(oda).missed) == (14 * 10, 0)
    table.advance(4)
    assert table.purse(isolde).spent == 21 * 60


def test_a_corrected_wage_stops_at_the_next_change_and_skips_leave(table, oda):
    for whereabouts in ("leave", "present"):
        table.advance(3)
        table.do(station, contracts=[table.fresh(oda)], whereabouts=whereabouts)
    table.advance(2)
    table.do(change_terms, contract=table.fresh(oda), terms=ContractTerms(wage=Wage(90)))
    table.advance(13)
    correct(table, oda, EventKind.WAGE, wage="4 sp a day")
    assert (table.fresh(oda).owed, table.fresh(oda).wage) == (5 * -10, Wage(90))


def test_a_corrected_wage_invents_no_credit_from_a_write_off(table, isolde):
    oda = table.hire(isolde, wage=Wage(500))
    table.advance(choices={oda: "skip"})
    table.post("loyalty:write-off", oda.pk, seen_debt=3500)
    correct(table, oda, EventKind.WAGE, wage="5 sp a day")
    assert table.fresh(oda).debt == (0, 0, 1)


def test_a_corrected_wage_clears_the_paydays_that_were_never_short(table, isolde):
    oda = table.hire(isolde, wage=Wage(100))
    table.advance(21, {oda: 350})
    table.advance(choices={oda: "skip"})
    correct(table, oda, EventKind.WAGE, wage="5 sp a day")
    assert table.fresh(oda).debt == (350, 0, 1)


@pytest.mark.parametrize(
    ("terms", "debt"),
    [
        ({"wage": Wage(500), "opening": Opening(paid_through=42)}, (-1400, 0, 0)),
        ({"wage": Wage(10), "deferring": True}, (700, 700, 0)),
        ({"wage": Wage()}, (700, 0, 0)),
    ],
)
def test_a_corrected_wage_reaches_advances_deferrals_and_volunteers(table, isolde, terms, debt):
    oda = table.hire(isolde, **terms)
    table.advance(14)
    for wage in ("9 sp a day", "5 sp a day"):
        correct(table, oda, EventKind.WAGE, wage=wage)
    assert table.fresh(oda).debt == debt


def test_a_refund_to_the_dead_goes_to_their_heir(table, isolde, oda):
    heir = table.character(purse=0, name="Corvin")
    table.advance()
    table.post("loyalty:heir", isolde.pk, heir=heir.pk)
    table.post("loyalty:settle-estate", isolde.pk)
    inherited = table.purse(heir).balance
    correct(table, oda, EventKind.PAYDAY, paid="0")
    assert (table.purse(isolde).balance, table.purse(heir).balance) == (0, inherited + 350)


def test_a_voided_treatment_replays_its_line_and_leaves_rolls_alone(table, oda):
    table.treat(oda, "poor", "step", 4)
    table.treat(oda, "good", "step", 2)
    table.roll("obedience", oda, 20, 1)
    rolled = list(Roll.objects.values())
    table.advance(70)
    correct(table, oda, EventKind.TREATMENT, treatment="poor", void="on")
    assert table.fresh(oda).bond.lines == {"conduct": -2}
    assert list(Roll.objects.values()) == rolled
    history = table.get("loyalty:hireling", oda.bond.npc_id, topic="treatment")
    assert history.text.count('class="struck"') == 1


def test_a_treatment_can_be_amended_to_another(table, oda):
    table.treat(oda, "risked")
    correct(table, oda, EventKind.TREATMENT, treatment="saved")
    assert table.fresh(oda).bond.lines == {"saved": -4}
