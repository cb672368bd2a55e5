from fractions import Fraction
from random import Random

import icepool
import pytest
from hypothesis import given
from hypothesis import strategies as st

from campaign.core.rules.notation import parse_notation
from campaign.core.rules.refusal import Refusal
from combat.rules.cleaving import FEATS, Attacker, attacks_against_horde, cut_through
from combat.rules.hordes import Blast, Horde, blast, dropped_by
from combat.rules.volleys import (
    Target,
    chance_to_hurt,
    expected_damage,
    loose_volley,
    lucky_shot,
    mean_damage,
    parse_damage,
)

from .scene import script

D6 = parse_notation("1d6")
FOUR = parse_notation("4")


def test_only_a_single_hit_of_four_drops_one():
    assert dropped_by([3, 3, 3]) == 0
    assert dropped_by([4, 40, 3]) == 2


def test_each_damage_die_explodes_by_itself():
    assert lucky_shot(D6, script(6, 6, 2))[0] == 14
    assert lucky_shot(parse_notation("2d4+1"), script(4, 1, 3))[0] == 9


def test_one_attack_hurts_ac_20_seven_times_in_a_hundred():
    assert chance_to_hurt(Target(20)) == Fraction(7, 100)
    assert chance_to_hurt(Target(20, dodging=True)) == Fraction(6, 100)
    assert chance_to_hurt(Target(20, defenceless=True)) == Fraction(10, 100)
    assert chance_to_hurt(Target(5)) == Fraction(95, 1000)  # a natural 20 passes
    assert chance_to_hurt(Target(60)) == Fraction(5, 1000)  # a natural 1 fails


def test_a_volley_hits_on_19_and_then_meets_the_armour_check():
    roll = script(18, 19, 15, 20, 14, 3)
    assert loose_volley(3, Target(20), D6, roll).wounds == [3]
    assert roll.waiting == []


def test_deflect_arrows_is_tried_once_after_a_failed_armour_check():
    roll = script(19, 20, 19, 2, 10, 19, 2, 5)
    volley = loose_volley(3, Target(14, deflects_with=5), D6, roll)
    assert (volley.wounds, volley.tried_deflecting, roll.waiting) == ([5], True, [])
    assert loose_volley(1, Target(14, deflects_with=5), D6, script(19, 2, 9, 1)).wounds == [1]


def test_the_helpless_get_no_check_of_any_kind():
    target = Target(40, defenceless=True, deflects_with=20)
    assert loose_volley(1, target, D6, script(19, 4)).wounds == [4]


@pytest.mark.parametrize("text", ["1d6", "2d4+1", "1d4-2", "2d3-7", "3"])
def test_mean_damage_agrees_with_icepool(text):
    damage = parse_damage(text)
    dice = sum(icepool.d(die.sides).explode(depth=30) for die in damage.dice)
    exact = (icepool.Die([damage.constant]) + dice).map(lambda total: max(total, 1)).mean()
    assert float(mean_damage(damage)) == pytest.approx(float(exact))


def test_expected_damage_counts_the_one_deflection():
    assert expected_damage(100, Target(20), D6) == 7 * Fraction(21, 5)
    landed = Fraction(14, 100) - (1 - Fraction(93, 100) ** 2) * Fraction(11, 20)
    assert expected_damage(2, Target(20, deflects_with=5), D6) == landed * Fraction(21, 5)


def test_a_long_volley_comes_near_its_expectation():
    chance, target = Random(1), Target(17, dodging=True)
    volley = loose_volley(100_000, target, D6, lambda sides: chance.randint(1, sides))
    assert sum(volley.wounds) == pytest.approx(100_000 * 0.1 * 0.75 * 4.2, rel=0.04)


@pytest.mark.parametrize("text", ["1d1", "1d6-1d4", "11d6", "1d6+21"])
def test_damage_that_cannot_explode_sanely_is_refused(text):
    with pytest.raises(Refusal):
        parse_damage(text)


@pytest.mark.parametrize(
    ("bonus", "attacks", "generous"),
    [(-1, 1, 1), (0, 1, 1), (4, 1, 2), (6, 2, 2), (9, 2, 3), (11, 3, 3), (16, 4, 5), (20, 5, 6)],
)
def test_the_number_of_attacks(bonus, attacks, generous):
    assert attacks_against_horde(bonus) == attacks
    assert attacks_against_horde(bonus, generous=True) == generous


def felled(feats, *faces, attacks=1, in_reach=5, beyond=5, damage=FOUR):
    roll = script(*faces)
    attacker = Attacker(attacks, 9, damage, feats, reflex=5)
    turn = cut_through(attacker, 14, in_reach=in_reach, beyond=beyond, roll=roll)
    assert roll.waiting == []
    return turn.felled


def test_each_feat_acts_as_the_next_and_no_further():
    assert felled([], 5) == 1
    assert felled(["Power Attack"], 5, 5) == 2
    assert felled(["Power Attack"], 5, 5, 5, attacks=2) == 3
    assert felled(["Cleave"], 5, 5, 5, 4) == 3
    assert felled(["Cleave"], 5, 5, in_reach=2) == 2


def test_a_hit_under_four_ends_the_chain():
    assert felled(["Cleave"], 5, 4, 5, 3, damage=D6) == 1


def test_great_cleave_needs_reflex_20_for_each_one_beyond_reach():
    assert felled(["Great Cleave"], 5, 5, 15, 5, 15, 5, 14, in_reach=2) == 4
    assert felled(["Great Cleave"], 5, 15, 5, in_reach=1, beyond=1) == 2
    # The second attack falls on the one whom the cleave missed.
    assert felled(["Great Cleave"], 5, 15, 4, 5, 14, in_reach=1, attacks=2) == 2


@given(st.randoms(), st.sets(st.sampled_from(FEATS)), *[st.integers(1, 6)] * 3)
def test_nobody_fells_more_than_there_are(chance, feats, attacks, in_reach, beyond):
    attacker = Attacker(attacks, 30, FOUR, feats, reflex=30)
    turn = cut_through(
        attacker, 14, in_reach=in_reach, beyond=beyond, roll=lambda n: chance.randint(1, n)
    )
    assert turn.felled <= in_reach + beyond * ("Great Cleave" in feats)


def test_an_area_effect_tests_each_member_caught():
    assert blast(Horde(), Blast(7, "reflex", 15), 3, script(13, 12, 20))[0] == 1
    assert blast(Horde(), Blast(8, "reflex", 15), 2, script(13, 12))[0] == 2
    assert blast(Horde(), Blast(80, "will", 15, negates=True), 2, script(15, 14))[0] == 1
    assert blast(Horde(), Blast(3), 9, script())[0] == 0


def test_the_undead_shrug_off_poison_but_not_fire():
    zombies = Horde(traits=["undead"])
    assert blast(zombies, Blast(9, effect="poison"), 5, script())[0] == 0
    assert blast(zombies, Blast(9, effect="fire"), 5, script())[0] == 5
