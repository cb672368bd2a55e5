"""The Fear and Respect checks as pure rules: their odds, and the edges of their bands."""

from fractions import Fraction

import icepool
import pytest
from hypothesis import given
from hypothesis import strategies as st

from campaign.core.rules.checks import Contender, Term, total
from campaign.core.rules.dice import D20
from loyalty.rules import influence, orders


def side(bonus):
    return Contender("Someone", D20, (Term("Bonus", bonus),))


def percents(check):
    return [chance * 100 for chance in check.odds().values()]


def earning(strict=False, earlier_tries=0):
    return influence.earning_respect(side(5), side(7), earlier_tries=earlier_tries, strict=strict)


def test_the_right_odds():
    assert percents(orders.obedience(side(9), side(3 + 2))) == [70, 16.25, 10, 3.75]
    assert percents(orders.obedience(side(5), side(7 + 2))) == [30, 27.25, 20, 22.75]
    assert percents(earning()) == [19.5, 46.5, 34]
    works, _, backfires = percents(influence.generating_fear(side(4), side(10), tried_today=False))
    assert (works, backfires) == (42.75, 13.75)


def test_the_dc_to_betray():
    assert [total(orders.bribe(side(0), save).target) for save in (-10, 3)] == [30, 17]
    assert orders.bribe(side(4), 3).resolve([13]).key == "turned"
    assert orders.bribe(side(4), 3).resolve([12]).key == "resists"


def test_a_threat_is_resisted_by_reaching_the_tempters_total():
    threat = orders.threat(side(6), "Pell", fear_of_tempter=8)
    assert [threat.resolve([10], [face]).key for face in (12, 13)] == ["turned", "resists"]


@pytest.mark.parametrize(
    ("face", "outcome"),
    [(4, "obeys"), (5, "polite"), (10, "polite"), (11, "curt"), (15, "curt"), (16, "hostile")],
)
def test_degrees_of_refusal(face, outcome):
    assert orders.obedience(side(3), side(3)).resolve([5], [face]).key == outcome


def test_a_tie_goes_to_the_higher_modifier():
    assert orders.obedience(side(4), side(3)).resolve([5], [6]).key == "obeys"
    assert orders.obedience(side(3), side(4)).resolve([6], [5]).key == "polite"


def test_a_natural_one_matters_only_in_generating_fear():
    assert orders.obedience(side(30), side(0)).resolve([1], [20]).key == "obeys"
    frightening = influence.generating_fear(side(30), side(0), tried_today=False)
    assert frightening.resolve([1], [1]).key == "unmoved"


@pytest.mark.parametrize(
    ("face", "usual", "strict"),
    [(2, "won-over", "won-over"), (3, "unmoved", "unmoved"), (7, "unmoved", "unmoved"),
     (8, "unmoved", "annoyed"), (13, "unmoved", "annoyed"), (14, "annoyed", "annoyed")],
)  # fmt: skip
def test_earning_respect_against_a_total_of_15(face, usual, strict):
    assert earning().resolve([10], [face]).key == usual
    assert earning(strict=True).resolve([10], [face]).key == strict


@given(st.integers(-10, 25), st.integers(-10, 25))
def test_obedience_agrees_with_icepool(skill, save):
    lead = (icepool.d20 + skill) - (icepool.d20 + save)
    odds = orders.obedience(side(skill), side(save)).odds()
    assert odds[orders.OBEYS] == lead.probability(">=" if skill > save else ">", 0)
    assert odds[orders.HOSTILE] == lead.probability("<=", -11)
    assert sum(odds.values()) == Fraction(1)


def test_tasks():
    assert [term.value for term in orders.TASKS.values()] == [-5, 0, 2, 5, 8, 10]
    assert total(orders.Task("hard", "deadly", 4).terms) == 8 + 5 + 4
    assert orders.Task("average").needs_no_roll(9, 15)
    assert not orders.Task("average").needs_no_roll(10, 10)
    assert not orders.Task("difficult").needs_no_roll(0, 0)
    assert not orders.Task("easy", "risky").needs_no_roll(0, 0)
