"""Treasure, who may leave, what would help, and the payroll."""

from fractions import Fraction

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st
from hypothesis.extra.django import TestCase

from campaign.core.rules.money import Wage
from loyalty.downtime.reads.payroll import read_payrolls
from loyalty.models import EventKind
from loyalty.rules.fear_respect import forecast
from loyalty.rules.old_school import LoyaltyScore, RetainerLoyalty
from loyalty.rules.standing import Gauge
from loyalty.services.terms import Opening
from tests.factories import CORVIN, PELL
from tests.table import Table, words


def test_a_haul_is_divided_to_the_last_coin_and_a_mean_share_is_felt(table):
    isolde, corvin = table.character(purse=0), table.character(purse=0, name="Corvin")
    band = table.hire(isolde, {"name": "Band"}, share=25, headcount=4)
    oda, pell = table.hire(isolde, share=50), table.hire(corvin, PELL)
    shares = {table.purse(isolde): 100, table.purse(corvin): 100, band: 25, oda: 0, pell: 100}
    fields = {f"share-{claimant.pk}": share for claimant, share in shares.items()}
    table.post("downtime:treasure", haul="10 gp 1 cp", as_treatment="on", **fields)
    assert sorted(table.purse(each).balance for each in (isolde, corvin)) == [250, 251]
    [share] = table.events(band, kind=EventKind.SHARE)
    assert table.campaign.worded(share.detail) == "2 gp 5 sp"
    lines = [table.fresh(each).bond.lines for each in (band, oda, pell)]
    assert lines == [{}, {"conduct": 1}, {"conduct": -1}]


def test_forecasts_under_fear_and_respect():
    # +9 against 3 + 2 holds 70%; a +4 tempter needs 13 to reach DC 17.
    assert forecast(3, 8, 9, 0) == (Fraction(30, 100), Fraction(8, 20), False)
    # Held by fear: +0 against −1 + 2 − 5 holds 70%; +4 beats 10 − 5 in 171 ways.
    assert forecast(16, -1, 0, 0) == (Fraction(30, 100), Fraction(171, 400), True)


@pytest.mark.parametrize(
    ("preset", "scores", "odds"),
    [("oldschool", {"loyalty": 5}, "72%"), ("bx", {"retainer": 6}, "58%")],
)
def test_forecasts_under_the_old_school_rules(db, preset, scores, odds):
    table = Table(preset)
    table.hire(table.character(), opening=Opening(scores=scores))
    assert f"If tested, fails {odds}" in words(table.get("home"))


def test_home_lists_only_those_with_cause_and_the_worst_standing_first(table):
    isolde = table.character()
    oda = table.hire(isolde)
    table.hire(isolde, {"name": "Squire"}, cohort=True)
    table.hire(table.character(name="Maren"), {"name": "Cook"})  # dutiful, and deserts 62%
    table.hire(table.character(**CORVIN), PELL, wage=Wage(15))
    table.advance(35, {oda: "skip"})
    home = table.get("home")
    assert [(row.name, row.causes) for row in home.context["worrying"]] == [
        ("Pell", ["Wretched pay", "Held only by fear"]),
        ("Oda", ["5 paydays missed", "Getting worse"]),
    ]
    assert "If given the chance, deserts 30% . If threatened, betrays 43%" in words(home)


def test_a_grievance_is_a_cause_while_it_is_fresh_and_not_made_good(table):
    oda = table.hire(table.character())
    assert "Good news: nobody has cause to leave." in words(table.get("home"))

    def causes():
        return [row.causes for row in table.get("home").context["worrying"]]

    table.treat(oda, "denied")
    assert causes() == [["Denied what they needed"]]
    table.treat(oda, "denied", "lift")
    assert causes() == []
    table.treat(oda, "risked")
    table.advance(35)
    assert causes() == []


def test_a_raise_that_changes_no_odds_is_not_offered(table):
    """Fear holds Pell, at −1. Normal pay would bring his Respect only from +16 to +12."""
    pell = table.hire(table.character(**CORVIN), PELL, wage=Wage(15))
    page = table.get("loyalty:hireling", pell.bond.npc_id)
    assert page.context["remedies"] == []
    assert "No raise or amends would change those odds" in words(page)


@pytest.mark.parametrize("rules", [LoyaltyScore(), RetainerLoyalty()])
def test_every_standing_that_fails_more_often_than_not_is_troubling(rules):
    for value in range(2, 21):
        gauges = [Gauge(rules.scales[0], value, ())]
        fails = rules.risk(None, gauges).desert
        assert gauges[0].is_troubling == (fails > Fraction(1, 2)), value
        assert gauges[0].words != "Steady" or fails < Fraction(1, 2)


def test_what_would_help_gives_each_levers_cost_and_new_odds(table):
    oda = table.hire(table.character())
    table.treat(oda, "risked", "set", 3)
    table.treat(oda, "saved")
    table.advance(14, {oda: "skip"})
    remedies = table.get("loyalty:hireling", oda.bond.npc_id).context["remedies"]
    assert [(remedy.text, remedy.risk.turned * 100) for remedy in remedies] == [
        ("Pay their arrears (7 gp)", 30),
        ("Raise them to 6 sp a day (7 sp more a week)", 35),
        ("Make amends: life put at risk", 25),
    ]
    assert 'value="6 sp a day"' in table.client.get(remedies[1].url).text


def test_the_payroll_says_how_long_a_purse_lasts(table):
    isolde = table.character(purse=5000)
    oda = table.hire(isolde)
    table.hire(isolde, {"name": "Band"}, wage=Wage(10), headcount=5)
    table.advance(14, {oda: "skip"})
    [payroll] = read_payrolls(table.campaign)
    assert (payroll.weekly, payroll.owed, payroll.weeks_left) == (700, 700, (4300 - 700) // 700)
    assert [(bar.week, bar.spent) for bar in payroll.bars] == [(1, 350), (2, 350)]


weeks = st.lists(
    st.tuples(
        st.integers(1, 20),
        st.sampled_from(["", "part", "skip"]),
        st.integers(0, 400),
        st.integers(0, 400),
    ),
    min_size=1,
    max_size=5,
)


class TestEveryCoin(TestCase):
    @settings(max_examples=20)
    @given(weeks, st.integers(0, 6000), st.integers(0, 999), st.sampled_from([1, 7, 30]))
    def test_every_coin_is_accounted_for_and_undo_restores_it(self, weeks, purse, wage, per):
        table = Table()
        isolde = table.character(purse=purse)
        staff = [table.hire(isolde, wage=Wage(wage, per)), table.hire(isolde, PELL, period=14)]
        for days, pay, amount, bonus in weeks:
            table.post(
                "downtime:order",
                staff[0].pk,
                task="dig",
                pay=pay,
                amount=f"{amount} cp" * bool(pay),
                bonus=f"{bonus} cp",
            )
            before = table.snapshot()
            table.advance(days)
            table.undo()
            assert table.snapshot() == before
            table.advance(days)
        paid = 0
        for contract, daily in zip(map(table.fresh, staff), (Fraction(wage, per), 50), strict=True):
            events = table.events(contract)
            wages = sum(event.paid for event in events if event.kind == EventKind.PAYDAY)
            unbilled = contract.accrual.until(table.campaign.day, daily).unbilled
            assert wages + contract.owed + unbilled == daily * table.campaign.day
            paid += sum(event.paid for event in events)
        assert table.purse(isolde).balance == purse - paid >= 0


def test_a_slip_of_one_point_is_no_trend_unless_it_changes_the_word(table):
    oda = table.hire(table.character(), opening=Opening(scores={"respect": 4}))
    for falling in ([], ["Oda"]):  # to +5, which is still Loyal, and then to +6
        table.advance(35)
        table.roll("obedience", oda, ruling="curt")
        assert [row.name for row in table.get("home").context["worrying"]] == falling
