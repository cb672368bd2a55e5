"""What every loyalty rule and every morale rule must do, alone and in any mix."""

from fractions import Fraction
from itertools import product

import pytest
from hypothesis import given
from hypothesis import strategies as st

from campaign.core.models import Roll
from campaign.core.rules.checks import total
from campaign.core.rules.people import ALIGNMENTS, Traits
from loyalty.checks.registry import checks_of
from loyalty.rules.morale import Situation, Troop
from loyalty.rules.registry import LOYALTY_RULES, MORALE_RULES
from loyalty.rules.standing import Facts, Nerve
from loyalty.rules.treatment import TREATMENTS, Shift
from tests.table import Table

each_loyalty = pytest.mark.parametrize("rules", LOYALTY_RULES.values(), ids=list(LOYALTY_RULES))
each_morale = pytest.mark.parametrize("rules", MORALE_RULES.values(), ids=list(MORALE_RULES))
people = st.builds(
    lambda **known: Traits(**known),
    level=st.none() | st.integers(0, 20),
    charisma=st.none() | st.integers(1, 30),
    alignment=st.sampled_from(["", *ALIGNMENTS]),
)
facts = st.builds(
    lambda *people, **known: Facts(*people, **known),
    people,
    people,
    missed=st.integers(0, 9),
    pay_ratio=st.none() | st.fractions(0, 4, max_denominator=8),
)


def hold(rules, known):
    return rules.gauges(known)[0].hold


def chance_to_hold(rules, nerve):
    odds = rules.check(Troop("Oda", nerve), Situation()).odds()
    assert sum(odds.values()) == 1
    return sum(chance for outcome, chance in odds.items() if outcome.key not in rules.failures)


@each_loyalty
@given(facts)
def test_every_gauge_is_the_sum_of_its_terms_and_has_words(rules, known):
    gauges = rules.gauges(known)
    assert tuple(gauge.scale for gauge in gauges) == rules.scales
    assert all(gauge.value == total(gauge.terms) and gauge.words for gauge in gauges)


@each_loyalty
@given(facts)
def test_missed_pay_never_helps_and_better_pay_never_hurts(rules, known):
    assert hold(rules, known._replace(missed=known.missed + 1)) <= hold(rules, known)
    assert hold(rules, known._replace(pay_ratio=Fraction(4))) >= hold(rules, known)


@each_loyalty
@pytest.mark.parametrize("key", TREATMENTS)
def test_a_treatment_moves_a_gauge_just_when_the_rule_counts_it(rules, key):
    plain = Facts(Traits(), Traits())
    treated = plain._replace(lines={TREATMENTS[key].line: Shift(key).applied_to(0)})
    assert (rules.gauges(treated) != rules.gauges(plain)) == rules.counts(key)
    if hold(rules, treated) != hold(rules, plain):
        assert (hold(rules, treated) > hold(rules, plain)) == TREATMENTS[key].is_welcome


@each_morale
def test_always_and_never_flees_need_no_dice(rules):
    assert [chance_to_hold(rules, Nerve(always_holds=fixed)) for fixed in (False, True)] == [0, 1]


@each_morale
@pytest.mark.parametrize("loyalty", LOYALTY_RULES.values(), ids=list(LOYALTY_RULES))
def test_morale_falls_with_loyalty(rules, loyalty):
    standings = [loyalty.gauges(Facts(Traits(), Traits(), missed=missed)) for missed in range(9)]
    chances = [chance_to_hold(rules, loyalty.nerve(gauges)) for gauges in standings]
    assert chances == sorted(chances, reverse=True)
    assert chances[0] > chances[-1]


@pytest.mark.parametrize(("loyalty", "morale"), list(product(LOYALTY_RULES, MORALE_RULES)))
def test_every_check_can_be_rolled_and_ruled_in_every_mix(db, loyalty, morale):
    table = Table(loyalty_rules=loyalty, morale_rules=morale)
    oda = table.hire(table.character())
    kinds = checks_of(table.campaign).keys() - {"offer", "retry"}
    assert {"obedience", "temptation", "desertion", "morale"} <= kinds
    for kind in sorted(kinds):
        panel = table.get("loyalty:check", kind, who=oda.bond.npc_id).context["panel"]
        worst = panel.form.forecasts[0].check.outcomes[-1].key
        assert table.roll(kind, oda).status_code == 200
        assert table.roll(kind, oda, ruling=worst).status_code == 200
        assert Roll.objects.latest("sequence").outcome == worst
    assert 'class="chart"' in table.get("loyalty:hireling", oda.bond.npc_id).text
    assert table.fresh(oda).ended is None


def test_changing_rules_in_the_fortieth_week_loses_nothing(table):
    def switch(rules):
        table.post("rules", sheet="d20", morale_rules="2d6", loyalty_rules=rules)
        return table.scores(oda)

    oda = table.hire(table.character())
    table.treat(oda, "saved")
    table.roll("obedience", oda, ruling="hostile")
    table.advance(38 * 7)
    table.advance(choices={oda: "skip"})
    saves, score = table.scores(oda), switch("score")
    dice = table.fresh(oda).bond.loyalty_dice
    assert len(dice) == 3
    assert score == {"loyalty": sum(dice) + 2 + 1 + 2 - 1}  # Charisma, wage, life, payday
    assert switch("retainer") == {"retainer": 9 + 2 - 1}
    assert switch("fear-respect") == saves
    assert switch("score") == score
